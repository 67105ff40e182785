"""What each unit could do with its next activation. `threats` is the query, and the rest serves it."""
