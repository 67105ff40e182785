"""The screens of a voyage. Its rules are in `game.campaign`."""
