"""Scenarios from real coastlines."""
