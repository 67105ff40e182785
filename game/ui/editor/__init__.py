"""The scenario editor's screen."""
