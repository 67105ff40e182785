"""Islands for a voyage's chart, grown round its routes so that no route crosses land. Lengths are inches."""

from collections.abc import Sequence
from random import Random

import shapely
from pygame import Vector2
from shapely.geometry.base import BaseGeometry

from game.geometry.pose import Point
from game.ui.art.coast import Coast, Outline
from game.ui.art.svg import polar

Course = tuple[Point, ...]

_STEPS = 24
_SEA_ROOM = 1.0
_ANCHORAGE = 2.1
# How many islands of each size are tried, largest first.
_SIZES = ((7, 6.5, 9.5), (22, 3.2, 5), (40, 1.5, 2.6), (26, 0.5, 0.9))


def course(start: Point, end: Point) -> Course:
    """A route that leaves and arrives heading east, as points evenly spaced in time."""
    a, d = Vector2(start), Vector2(end)
    pull = Vector2((d.x - a.x) * 0.4, 0)
    b, c = a + pull, d - pull
    shares = (index / _STEPS for index in range(_STEPS + 1))
    points = (a * (1 - t) ** 3 + b * 3 * t * (1 - t) ** 2 + c * 3 * t**2 * (1 - t) + d * t**3 for t in shares)
    return tuple((point.x, point.y) for point in points)


def _blob(luck: Random, centre: Vector2, radius: float) -> BaseGeometry:
    """A ragged shape: each halving of its sides roughens it by less."""
    stretch, turn = luck.uniform(1, 1.5), luck.uniform(0, 180)
    reaches, rough = [luck.uniform(0.6, 1.25) for _ in range(6)], 0.24
    while len(reaches) < min(90, 20 * radius):
        pairs = zip(reaches, reaches[1:] + reaches[:1], strict=True)
        reaches = [each for a, b in pairs for each in (a, (a + b) / 2 + luck.uniform(-rough, rough))]
        rough *= 0.55
    ring = (polar(radius * reach, 360 * index / len(reaches)) for index, reach in enumerate(reaches))
    shape = [tuple(centre + Vector2(each.x * stretch, each.y / stretch).rotate(turn)) for each in ring]
    return shapely.Polygon(shape).buffer(0)


def _outlines(region: BaseGeometry) -> list[Outline]:
    parts = (part for part in shapely.get_parts(region.simplify(0.05)) if part.area > 0.5)
    return [list(part.exterior.coords)[:-1] for part in parts]


def archipelago(
    seed: int, size: Point, courses: Sequence[Course], harbours: Sequence[Point], lair: Point
) -> Coast:
    """A sea in which each of `harbours` has a shore close by, and the `lair` has open water."""
    luck, (width, height) = Random(seed), size
    fairway = shapely.union_all(
        [
            *(shapely.LineString(each).buffer(_SEA_ROOM, 3) for each in courses),
            *(shapely.Point(end).buffer(_ANCHORAGE, 4) for each in courses for end in (each[0], each[-1])),
            shapely.Point(lair).buffer(6),
        ]
    )
    land: BaseGeometry = shapely.Polygon()
    for harbour in harbours:
        places = [Vector2(harbour) + polar(4.6, angle) for angle in range(0, 360, 30)]
        best = max(places, key=lambda at: fairway.distance(shapely.Point(at.x, at.y)))
        land = land.union(_blob(luck, best, 3.4))
    for tries, least, most in _SIZES:
        for _ in range(tries):
            at, radius = Vector2(luck.uniform(0, width), luck.uniform(0, height)), luck.uniform(least, most)
            if least > 6:  # the mainland lies along the north and south
                at.y = luck.choice((-1.5, height - 1))
            shape = _blob(luck, at, radius)
            if shape.intersection(fairway).area < shape.area * 0.3 and not shape.dwithin(land, 1.3):
                land = land.union(shape)
    land = land.difference(fairway).buffer(-0.4, 3).buffer(0.4, 3)
    spots = (Vector2(luck.uniform(0, width), luck.uniform(0, height)) for _ in range(14))
    reefs = [reef for at in spots if not (reef := _blob(luck, at, 1.5)).intersects(fairway)]
    return Coast(width, height, _outlines(land), _outlines(shapely.union_all(reefs)))


def cove(seed: str, size: Point) -> Coast:
    """A shore seen from close by, with open water to its west."""
    luck, (width, height) = Random(seed), size
    shapes = [_blob(luck, Vector2(width - 3, height * luck.uniform(0.3, 0.7)), 6.5)]
    shapes.append(_blob(luck, Vector2(width - 14, luck.choice((0.3, height - 0.3))), 1.3))
    return Coast(width, height, _outlines(shapely.union_all(shapes)), [])
