"""A scenario, or an activation system alone, as pages to print. The templates are in assets/paper."""
