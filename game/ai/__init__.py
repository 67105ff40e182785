"""The computer's seats."""
