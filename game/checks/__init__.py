"""What the makers run: benchmarks, the soak, the balance table and the AI ladder."""
