"""The window, its stack of scenes, and the way from one screen to another."""
