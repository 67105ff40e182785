"""Batches of AI battles, and what they show about the rules."""
