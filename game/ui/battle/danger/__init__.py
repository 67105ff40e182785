"""Danger on screen: what a ship that is pointed at could do, the shaded sea, and the words for threats."""
