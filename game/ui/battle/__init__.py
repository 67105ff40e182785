"""The battle and replay screens."""
