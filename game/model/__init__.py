"""Frozen data: the battle, its state, inputs and events."""
