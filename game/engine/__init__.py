"""The pure step function and its queries."""
