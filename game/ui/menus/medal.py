"""A medal's picture. Its stars tell the level, as well as its metal."""

from functools import lru_cache

from pygame import Surface

from game.match.medals import LEVELS
from game.ui.art.palette import INK
from game.ui.art.svg import circle, polar, polygon, sprite

_METALS = "#d09a66", "#dde3e8", "#f2c94c"


@lru_cache(maxsize=12)
def medal(level: str, size: int) -> Surface:
    stars = LEVELS.index(level) + 1
    body = polygon([(-24, -48), (24, -48), (12, -16), (-12, -16)], "#a83a32", INK, 3)
    body += circle((0, 10), 37, _METALS[stars - 1], INK, 3)
    for index in range(stars):
        x, y = polar(17 * (stars > 1), 360 * index / stars + 90 * (stars == 2))
        points = [polar((22 if stars == 1 else 15) * (0.45 if n % 2 else 1), 36 * n) for n in range(10)]
        body += polygon([(x + dx, 10 + y + dy) for dx, dy in points], INK)
    return sprite(body, size, 100)
