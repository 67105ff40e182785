"""How events are shown: the draw and banners over the sea, and captions and dice in the strip under it."""
