"""Where things go on the table, and what the map calls them."""

import math
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase

import shapely

from game.geometry.pose import Outline, Point
from game.model.battle import Battle, Hold, Sea
from game.story.tips import objective_tip
from game.story.words import Line

# The most inches of paper that the sea may take, across and down.
_MAP = 6.4, 4.7


@dataclass(frozen=True, slots=True)
class Ground:
    """An island or a reef. `box` is (west, north, east, south) of what lies on the table."""

    letter: str
    kind: str
    outline: Outline
    box: tuple[float, float, float, float]
    middle: Point


def tags(battle: Battle) -> dict[str, str]:
    """By id: a unit's number, and a vessel's, which in a squadron has a letter too."""
    found = {}
    for number, unit in enumerate(battle.units.values(), 1):
        found[unit.id] = str(number)
        for berth, letter in zip(unit.berths, ascii_lowercase, strict=False):
            found[berth.id] = f"{number}{letter if len(unit.berths) > 1 else ''}"
    return found


def map_scale(sea: Sea) -> float:
    """Inches of paper to an inch of table."""
    return min(_MAP[0] / sea.width, _MAP[1] / sea.height)


def grid_step(sea: Sea) -> int:
    """Six inches, or the least multiple whose figures have room."""
    return 6 * math.ceil(0.3 / (6 * map_scale(sea)))


def grounds(sea: Sea) -> list[Ground]:
    found: list[Ground] = []
    for kind, outlines in (("island", sea.islands), ("reef", sea.reefs)):
        for outline in outlines:
            shape = shapely.Polygon(outline).buffer(0) & shapely.box(0, 0, sea.width, sea.height)
            if not shape.is_empty:
                again, place = divmod(len(found), len(ascii_uppercase))
                middle = shape.representative_point()
                letter = f"{ascii_uppercase[place]}{again or ''}"
                found.append(Ground(letter, kind, outline, shape.bounds, (middle.x, middle.y)))
    return found


def holds(battle: Battle) -> list[Hold]:
    return [objective for objective in battle.objectives if isinstance(objective, Hold)]


def aims(battle: Battle) -> list[Line]:
    """The objectives other than circles, which the map and its table give."""
    others = (objective for objective in battle.objectives if not isinstance(objective, Hold))
    return [objective_tip(battle, objective) for objective in others]
