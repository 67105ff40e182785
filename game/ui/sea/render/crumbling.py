"""A building that falls in, in a cloud of dust."""

import random
from itertools import product

from pygame import Rect, Vector2

from game.ui.art.picture import Picture, duplicate
from game.ui.art.svg import polar
from game.ui.sea.render.pen import Pen

_BLOCKS = 8  # across the picture


def draw_crumbling(pen: Pen, picture: Picture, at: Vector2, length: float, fallen: float) -> None:
    """`at` is in pixels and `length` in inches. `fallen` runs from 0 to 1, when nothing is left."""
    dice, side = random.Random(1), picture.surface.width // _BLOCKS + 1
    for top, left in product(range(0, picture.surface.height, side), range(0, picture.surface.width, side)):
        area = Rect(left, top, side, side)
        place, spin = area.center - picture.anchor, dice.uniform(-70, 70)
        gone = min(1.0, max(0.0, (fallen - dice.uniform(0, 0.45)) / 0.55))
        block = Picture(duplicate(picture.surface, area), Vector2(side // 2))
        if gone:
            block = block.turned(spin * gone, 1 - 0.45 * gone)
        drop = Vector2(0, side * 0.9 * gone**2)
        block.draw(pen.surface, at + place * (1 + 0.12 * gone) + drop, 1 - gone**3)
    middle = Vector2(pen.camera.to_world(at))
    for i in range(7):
        spot = middle + polar(length * (0.25 + 0.25 * fallen), i * 360 / 7)
        pen.puff(f"smoke{i % 3}", spot, length * (0.3 + 0.45 * fallen), 2.6 * fallen * (1 - fallen))
