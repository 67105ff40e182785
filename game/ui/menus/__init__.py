"""The title, and the screens that lead into and out of a battle."""
