"""What the sea does for each event."""
