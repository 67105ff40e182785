"""Cubes in the colours that people have at their table."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Surface

from game.model.table import Roster
from game.model.turn import HALF, SPECIAL
from game.ui.art.icons import cube_shape, emblem_shape
from game.ui.art.palette import CUBE, FLEET, INK, IVORY, ON_CUBE
from game.ui.art.svg import Point, circle, polar, polygon, sprite

#: The colours that no battle has: the paint, the ink that reads on it, and the emblem's corners.
_MORE: dict[str, tuple[str, str, Sequence[Point]]] = {
    "yellow": (CUBE[HALF], INK, [polar(6.5 if i % 2 else 11, i * 22.5) for i in range(16)]),
    "violet": (CUBE[SPECIAL], IVORY, [(0, -11), (8, 0), (0, 11), (-8, 0)]),
    "pink": ("#f59ac0", INK, []),
    "brown": ("#74441f", IVORY, [(0, -9), (10, 8), (-10, 8)]),
    "tan": ("#d8b884", INK, [(-8, -9), (8, -9), (8, 3), (0, 10), (-8, 3)]),
    "grey": ("#969ca4", INK, [(-8, -9), (8, -9), (2, 0), (8, 9), (-8, 9), (-2, 0)]),
}
PAINT = FLEET | {colour: paint for colour, (paint, _, _) in _MORE.items()}
ON_PAINT = ON_CUBE | {colour: ink for colour, (_, ink, _) in _MORE.items()}


def _symbol(name: str, ink: str) -> str:
    if name not in _MORE:
        return emblem_shape(name, ink)
    corners = _MORE[name][2]
    return polygon(corners, ink) if corners else "".join(circle(polar(6, i * 72), 4, ink) for i in range(5))


@lru_cache(maxsize=64)
def army_emblem(colour: str, size: int) -> Surface:
    """To go on a field of that colour."""
    return sprite(_symbol(colour, ON_PAINT[colour]), size, 23)


@lru_cache(maxsize=256)
def painted_cube(colour: str, size: int, cube: str = "") -> Surface:
    """A half or special `cube` keeps its own sign in any colour."""
    symbol = _symbol(cube if cube in (HALF, SPECIAL) else colour, ON_PAINT[colour])
    return sprite(cube_shape(PAINT[colour], symbol), size, 52)


def cube_picture(roster: Roster, cube: str, size: int) -> Surface:
    return painted_cube(roster.colour_of(cube), size, cube)
