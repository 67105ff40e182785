"""Convention mode: battles that play by themselves until a visitor takes over."""
