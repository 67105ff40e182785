"""The naval rules."""
