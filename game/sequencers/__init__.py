"""Who acts next."""
