"""Table mode on screen: entering the fleets, and the big display."""
