"""Scenarios, saves and settings on disk."""
