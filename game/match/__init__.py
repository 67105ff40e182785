"""A match in progress: seats, dice, history, undo and playback."""
