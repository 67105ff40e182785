"""What is shown over the sea: the draw, dice, banners and captions."""
