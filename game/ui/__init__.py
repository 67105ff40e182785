"""The window: scenes, widgets, drawing, animation and sound."""
