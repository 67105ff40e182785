"""Saves and table games: their formats, checks and migrations."""
