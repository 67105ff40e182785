"""Events as words and figures."""
