"""The fleet builder, and the other places where a fleet is chosen."""
