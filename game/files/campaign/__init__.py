"""Campaign files."""
