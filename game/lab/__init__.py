"""Batches of battles, comparisons and reports."""
