"""Blindtide."""
