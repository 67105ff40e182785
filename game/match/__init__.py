"""A match in progress: seats, dice, history and undo."""
