"""A round stone fort. Its guns and gate turn with its heading, while its towers stay lit from one side."""

import math
import random
from dataclasses import replace

from game.ui.art.hulls import GUN, LIFT, Hull, Part, barrel
from game.ui.art.icons import emblem_shape
from game.ui.art.palette import BRASS, INK, SPAR, TIMBER, badge_ink, blend, shade
from game.ui.art.svg import box, circle, line, path, place, polar, polygon

_STONE = "#cdbfa2"
STAFF = -0.36  # Where the flagstaff stands, as a share of the length from the middle.
_MORTAR, _SOOT = "#3a3430", "#1c1614"
_WALL, _PARAPET, _KEEP = 56, 47, 25  # radii
_KEEP_HEIGHT = 13
_BATTERIES = (-90, 0, 90)
# Each stretch of parapet, from one bearing to another. It is open where the batteries fire.
_MERLONS = [
    (middle + i * 13.5 - 6, middle + i * 13.5 + 6) for middle in (-135, -45, 45, 135) for i in (-1, 0, 1)
]
_MERLONS += [(155.5, 168), (-168, -155.5)]
# For each degree of wear, the bearings at which the parapet is down.
_BREACHES = ((), (-135, 45), (-135, 45, -45, 128, 146))


def _sector(inner: float, outer: float, start: float, end: float, *paint: str, alpha: float = 1) -> str:
    angles = [start + (end - start) * i / 8 for i in range(9)]
    corners = [polar(outer, a) for a in angles] + [polar(inner, a) for a in angles[::-1]]
    return polygon(corners, paint[0], paint[-1], 0.8 * (len(paint) - 1), alpha)


def _boulder(dice: random.Random, size: float, colour: str) -> str:
    corners = [polar(size * dice.uniform(0.75, 1.15), a) for a in range(0, 360, 60)]
    lit = polygon([corner * 0.62 - (size * 0.2, size * 0.26) for corner in corners], shade(colour, 0.28))
    return polygon(corners, colour, _MORTAR, 0.9) + lit


def _drum(radius: float, tall: float, foot: float, courses: int) -> str:
    """The near face of a round tower, hanging `tall` below its top and spreading to `foot`."""
    dice, pitch = random.Random(courses), 180 / round(radius / 3.6)

    def at(angle: float, down: float) -> tuple[float, float]:
        x, y = polar(radius + (foot - radius) * down, min(180, max(0, angle)))
        return x, y + tall * down

    body = circle((0, tall), foot, _MORTAR, _MORTAR, 2)
    for course in range(courses):
        top, low = course / courses, (course + 1) / courses
        for block in range(round(180 / pitch) + course % 2):
            start = (block - course % 2 / 2) * pitch
            light = -0.34 - 0.26 * math.cos(math.radians(start)) - 0.1 * top + dice.uniform(-0.05, 0.05)
            corners = [at(start, top), at(start + pitch, top), at(start + pitch, low), at(start, low)]
            body += polygon(corners, shade(_STONE, light), _MORTAR, 0.55)
    return body


def _foundations(hull: Hull, tall: float) -> str:
    """The rocks, and the outer wall hung with the fleet's colours."""
    dice = random.Random(3)
    rocks = "".join(
        place(_boulder(dice, dice.uniform(4, 7), shade("#7c7a74", dice.uniform(-0.25, 0.1))), at)
        for at in (polar(_WALL + dice.uniform(2, 5), a + dice.uniform(-3, 3)) for a in range(0, 360, 9))
    )
    cloth = [(-5, 0), (5, 0), (5, tall * 0.7), (0, tall), (-5, tall * 0.7)]
    banner = polygon(cloth, hull.livery.cloth[1], INK)
    banner += line([(-4.4, tall * 0.66), (0, tall * 0.93), (4.4, tall * 0.66)], hull.livery.hem, 1.1)
    banners = "".join(place(banner, polar(_WALL + 1, angle)) for angle in (52, 128))
    return rocks + place(_drum(_WALL, tall, _WALL + 2, 3) + banners, (0, -tall))


def _landing() -> str:
    """Steps down from the gate, on the side that has no guns."""
    return "".join(
        box((-_WALL - out, -half, out + 6, half * 2), shade(_STONE, light), _MORTAR, 0.9)
        for out, half, light in ((13, 13, -0.15), (10, 11.5, 0), (7, 10, 0.15))
    )


def _platform(hull: Hull) -> str:
    dice = random.Random(5)
    body = circle((0, 0), _WALL, shade(_STONE, -0.4), _MORTAR, 1.8)
    for inner, outer, pitch in ((20, 34, 24), (34, _PARAPET, 15)):
        for start in range(0, 360, pitch):
            slab = shade(_STONE, dice.uniform(-0.2, -0.04))
            body += _sector(inner, outer, start, start + pitch, slab, shade(_STONE, -0.42))
    body += circle((0, 0), _PARAPET - 1, "none", hull.livery.hull, 2.6)
    for side in _BATTERIES:
        planks = "".join(
            box((32, y, 21, 5), shade(hull.livery.deck, dice.uniform(0, 0.3)), "#6a4a28", 0.6)
            for y in range(-20, 20, 5)
        )
        sill = _sector(_WALL - 5, _WALL + 1, -24, 24, shade(_STONE, 0.1), _MORTAR)
        body += place(planks + sill, angle=side)
    shot = "".join(circle(at, 2, "#1b1c22", "#8c98a4", 0.5) for at in ((-2, -2), (-2, 2), (1.5, 0)))
    body += "".join(place(shot, polar(39, angle), angle) for angle in (-45, 45))
    body += "".join(place(barrel((0, 0), radius=3.6), polar(40, a)) for a in (-146, -134, 134, 146))
    return body


def _battlements(hull: Hull, wear: int) -> str:
    dice, body = random.Random(7), ""
    for start, end in _MERLONS:
        stone = shade(_STONE, dice.uniform(0.15, 0.42))
        if all(abs((start + end) / 2 - breach) > 10 for breach in _BREACHES[wear]):
            body += _sector(_PARAPET, _WALL + 1, start, end, stone, _MORTAR)
    body += box((-_WALL - 3, -14, 22, 28), shade(_STONE, 0.3), _MORTAR, 1.1)
    body += box((-_WALL + 0.5, -10.5, 15, 21), hull.livery.cloth[1], _MORTAR, 0.9)
    body += box((-_WALL + 0.5, 0, 15, 10.5), INK, alpha=0.22)
    return body + circle((hull.length * STAFF, 0), 2.4, SPAR, TIMBER, 1.1)


def _guns(wear: int) -> str:
    battery = "".join(place(GUN, (x, _WALL + 1 - abs(x) / 6), 0, (1.45, 1.9)) for x in (-13, 0, 13))
    body = "".join(place(battery, angle=side - 90) for side in _BATTERIES)
    dice = random.Random(11)
    for breach in _BREACHES[wear]:
        scar = [polar(dice.uniform(7, 13), a) for a in range(0, 360, 30)]
        heap = polygon(scar, _SOOT, alpha=0.7) + "".join(
            place(
                _boulder(dice, dice.uniform(1.8, 3.8), shade(_STONE, dice.uniform(-0.3, 0.1))),
                polar(dice.uniform(2, 12), dice.uniform(0, 360)),
            )
            for _ in range(10)
        )
        body += place(heap, polar(_PARAPET + 2, breach))
    return body


def _keep(hull: Hull, colour: str, tall: float, wear: int) -> str:
    """A tower under a conical roof, which bears the emblem."""
    dark, middle, bright = hull.livery.cloth
    eaves = _KEEP + 3
    body = circle((5, tall + 3), _KEEP + 2, "#04101e", alpha=0.3) + _drum(_KEEP, tall + 2, _KEEP, 2)
    body += circle((0, 0), eaves + 0.6, hull.livery.hem, "#160e12", 1.4)
    for start in range(0, 360, 15):
        sun = math.cos(math.radians(start + 7.5 - 228))
        tile = blend(middle, bright if sun > 0 else dark, abs(sun) * 0.7)
        body += _sector(0, eaves - 2, start, start + 15, tile, blend(tile, dark, 0.45))
    body += circle((0, 0), eaves - 2, "none", dark, 0.9) + circle((0, 0), 18.5, middle, BRASS, 1.1)
    body += place(emblem_shape(colour, badge_ink(colour)), scale=1.42)
    # The holes keep to the eaves, so that a battered fort still shows whose it is.
    hole = path("M-5 -7 L1 -5 L5 -8 L6 -1 L4 7 L-1 4 L-6 6 L-4 0Z", _SOOT, "#5a4642", 1.2)
    hole += line([(-4, -2.5), (5, -3)], SPAR, 1) + line([(-4, 2), (4.5, 2.6)], SPAR, 1)
    return body + "".join(place(hole, polar(23, a), a, 0.9) for a in (-40, 150, 70)[: max(0, wear * 2 - 1)])


def fort(hull: Hull, colour: str) -> list[Part]:
    reach, wears = (_WALL + 22, _WALL + 22), range(len(_BREACHES))
    top = hull.height
    keep = tuple(_keep(hull, colour, _KEEP_HEIGHT * LIFT, wear) for wear in wears)
    battlements = Part("masonry", tuple(_battlements(hull, wear) for wear in wears), top + 4, reach, depth=4)
    return [
        Part("masonry", (_landing(),), 0, reach),
        Part("tower", (_foundations(hull, top * LIFT),), 0, reach),
        Part("deck", (_platform(hull),), top, reach),
        battlements,
        replace(battlements, frames=tuple(map(_guns, wears)), z=top + 3, depth=0),
        Part("tower", keep, top + _KEEP_HEIGHT, reach),
    ]
