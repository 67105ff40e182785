"""One mode for each thing that a player can be asked: it turns clicks and keys into a decision."""
