"""Painting the water, and all that is on it."""
