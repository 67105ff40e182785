"""What is drawn on the chart's ground: woods, heather, villages, lights, rhumb lines and the border."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.model.battle import Climate
from game.model.steps import Steps
from game.ui.art import northern
from game.ui.art.coast import Coast
from game.ui.art.fields import Field, stamp
from game.ui.art.grain import Grain, at_points, scatter
from game.ui.art.icons import compass_shape
from game.ui.art.palette import BRASS, INK, IVORY, SLATE, shade
from game.ui.art.relief import heath, hill_height, inland, wander
from game.ui.art.svg import box, circle, path, place, polar, polygon, render, sprite

_Thing = tuple[str, int, float, float]  # kind, variant, x, y

_REACH = 3.5  # Inches from its middle, beyond which neither the rose nor a building shows.
_UNITS = 30  # Drawing units to the inch.
_TREE_PITCH = 0.23
_LEAVES = ("#3f8444", "#57984a", "#2f7346", "#6aa548")
_VARIANTS = {"tree": 16, "heather": 8}
_SITE_PITCH = 1.5
_CLEARING = {"village": 1.25, "lighthouse": 0.5, "crofts": 1.35, "ring": 1.05, "broch": 0.75}
# For each building: its range of distances from the shore, negative inland, and its spacing.
_BUILT: dict[Climate, tuple[tuple[str, float, float, float], ...]] = {
    "tropical": (("village", -2, -1.3, 22), ("lighthouse", -0.75, -0.4, 26)),
    "northern": (
        ("ring", -3, -1.3, 40),
        ("crofts", -2.2, -1.45, 11),
        ("lighthouse", -0.75, -0.4, 26),
        ("broch", -1.2, -0.8, 18),
    ),
}
_STREWN = {"heather": northern.heather, "boulder": northern.boulder, "sheep": northern.sheep}


def _tree(radius: float, leaf: str) -> str:
    body = circle((radius * 0.6, radius * 0.7), radius, "#12302c", alpha=0.4)
    for lift, size, light in ((0, 1, -0.3), (0.16, 0.8, 0), (0.38, 0.42, 0.2)):
        for angle in range(0, 360, 72):
            centre = polar(radius * size * 0.45, angle + radius * 90) - Vector2(radius * lift)
            body += circle(centre, radius * size * 0.6, shade(leaf, light))
    return body


def _palm(turn: float) -> str:
    def crown(fill: str, stroke: str, alpha: float) -> str:
        leaf = path("M0 0 Q5 -5 11 1 Q5 0 0 1Z", fill, stroke, 0.6, alpha)
        return "".join(place(leaf, angle=turn + i * 51) for i in range(7))

    return place(crown("#27402c", "none", 0.3), (4, 5)) + crown("#55a047", "#24582f", 1)


def _lighthouse() -> str:
    body = polygon([(-6, 4), (24, 24), (30, 16), (6, -3)], INK, alpha=0.28)
    body += circle((0, 0), 12, "#c4b79c", "#6c604e")
    for z in range(28):
        colour = SLATE if z // 7 % 2 else IVORY
        body += circle((0, -z), 8 - z * 0.09, shade(colour, -0.25)) + circle(
            (-1.6, -z), 6.2 - z * 0.09, colour
        )
    body += "".join(circle((0, -31), r, "#ffe9a0", alpha=0.13) for r in (11, 15, 20))
    return (
        body
        + circle((0, -28), 8, IVORY, INK)
        + circle((0, -31), 5, "#ffd65a", INK)
        + circle((0, -34), 3.6, SLATE)
    )


def _house(roof: str) -> str:
    body = polygon([(-6, 7), (12, 11), (12, 0), (6, -4)], INK, alpha=0.3)
    body += box((-6, -1, 12, 8), IVORY, "#5a4028", 0.6) + box((-1, 3, 2.4, 4), "#5a4028")
    body += box((-7.5, -8, 15, 10), roof, "#4a2818", 0.8)
    return body + polygon([(-7.5, 2), (-3, -3), (3, -3), (7.5, -8), (-7.5, -8)], shade(roof, 0.3))


def _village() -> str:
    body = path("M-32 14 Q-10 -2 8 6 T32 22 M-4 4 Q-8 -14 -2 -30", "none", "#d9c690", 4.5, 0.9)
    homes = ((-18, -22, -8, 0.9), (12, -20, 10, 1), (-22, -3, -24, 1.1), (10, -4, 14, 1.25), (29, 4, 30, 0.9))
    for i, (x, y, angle, size) in enumerate((*homes, (-4, 16, 0, 0.9), (15, 24, 28, 1))):
        body += place(_house("#c0683c" if i % 3 else "#9c5436"), (x, y), angle, size)
    return body


_BUILDINGS = {
    "village": _village,
    "lighthouse": _lighthouse,
    "crofts": northern.crofts,
    "ring": northern.stone_ring,
    "broch": northern.broch,
}


@lru_cache(maxsize=160)
def _picture(kind: str, variant: int, scale: float) -> Surface:
    if kind == "tree":
        body, across = _tree(4 + variant // 4 * 1.15, _LEAVES[variant % 4]), 30
    elif kind == "palm":
        body, across = _palm(variant * 13), 34
    elif kind in _STREWN:
        body, across = _STREWN[kind](variant), 18
    else:
        body, across = _BUILDINGS[kind](), 110
    return sprite(body, math.ceil(across * scale / _UNITS), across)


@lru_cache(maxsize=4)
def _sites(coast: Coast) -> list[tuple[str, Vector2]]:
    """Where people live, well apart, and where the compass rose has the most open water."""
    pitch = max(_SITE_PITCH, math.sqrt(coast.width * coast.height / 3000))
    column, row = np.indices((int(coast.width / pitch) + 1, int(coast.height / pitch) + 1)).reshape(2, -1)
    x, y = (column + scatter(column, row, 1)) * pitch, (row + scatter(column, row, 2)) * pitch
    shore, edge = coast.land.distance(x, y), -coast.beyond(x, y)
    sites: list[tuple[str, Vector2]] = []
    for kind, low, high, apart in _BUILT[coast.climate]:
        for i in sorted(
            np.flatnonzero((shore > low) & (shore < high) & (edge > 1.5)), key=lambda i: -edge[i]
        ):
            at = Vector2(x[i], y[i])
            if all(at.distance_to(other) > (apart if its == kind else 3) for its, other in sites):
                sites.append((kind, at))
    room = np.minimum(np.minimum(shore, coast.reef.distance(x, y)) - 1, edge)
    best = np.argmax(np.minimum(room, 4) * 30 - np.hypot(x - 4, y - coast.height + 4))
    return [*sites, ("rose", Vector2(x[best], y[best]))]


def _woodland(up: Field, grain: Grain, luck: Field) -> dict[str, Field]:
    return {
        "tree": (up > 0.72) & (grain(2.5, 100) > -0.75 + hill_height(up, grain) * 1.2),
        "palm": (up > 0.38) & (up < 0.64) & (luck < 0.1),
    }


def _moorland(up: Field, grain: Grain, luck: Field) -> dict[str, Field]:
    heather = heath(up, grain)
    return {
        "boulder": luck > np.where(up < 0.45, 0.93, 0.992),
        "heather": (up > 0.7) & (heather > -0.1) & (luck < 0.24 + 0.2 * grain(1.4, 93)),
        "sheep": (up > 0.7) & (heather < -0.3) & (grain(2.5, 100) > 0.8) & (luck < 0.13),
    }


def _plants(coast: Coast, corner: Vector2, extent: Vector2) -> Steps[Iterable[_Thing]]:
    low, high = (corner - (0.8, 0.8)) / _TREE_PITCH, (corner + extent + (0.8, 0.8)) / _TREE_PITCH
    row, column = np.mgrid[int(low.y) : int(high.y), int(low.x) : int(high.x)].reshape(2, -1)
    x, y = ((axis + scatter(column, row, seed) * 1.3) * _TREE_PITCH for axis, seed in ((column, 3), (row, 4)))
    shore = coast.land.distance(x, y)
    column, row, x, y, shore = (values[shore < -0.25] for values in (column, row, x, y, shore))
    yield
    grain, luck = at_points(x, y), scatter(column, row, 5)
    up = inland(shore, coast.land.distance(*wander(x, y, grain)), grain)
    free: Field = np.ones(x.shape, bool)
    for kind, at in _sites(coast):
        free &= np.hypot(x - at.x, y - at.y) > _CLEARING.get(kind, 0)
    cover = _moorland(up, grain, luck) if coast.climate == "northern" else _woodland(up, grain, luck)
    kinds, variants = np.select(list(cover.values()), list(cover), ""), (luck * 1000).astype(int)
    chosen = (kinds != "") & free
    return zip(*(values[chosen].tolist() for values in (kinds, variants, x, y)), strict=True)


def _rhumbs(size: tuple[int, int], rose: Vector2, scale: float, length: float) -> Surface:
    """Sixteen lines through the rose, which is given in pixels. Only the pixels near them are looked at."""
    sheet, half = Surface(size, pygame.SRCALPHA), scale / _UNITS / 2
    sheet.fill((*pygame.Color(IVORY)[:3], 0))
    alpha, away = pygame.surfarray.pixels_alpha(sheet), Vector2(size) / 2 - rose
    for i in range(16):
        way = polar(1, i * 11.25)
        if abs(way.cross(away)) > (abs(way.y) * size[0] + abs(way.x) * size[1]) / 2 + half + 1:
            continue
        main = int(abs(way.y) > abs(way.x))
        plane, run = alpha.T if main else alpha, abs(way[main])
        along = np.arange(plane.shape[0])[:, None]
        reach = (along + 0.5 - rose[main]) / way[main]
        middle = rose[1 - main] + reach * way[1 - main]
        across = (np.floor(middle - half / run) + np.arange(math.ceil(2 * half / run) + 1)).astype(int)
        covered = np.minimum(across + 1, middle + half / run) - np.maximum(across, middle - half / run)
        seen = (covered > 0) & (across >= 0) & (across < plane.shape[1]) & (abs(reach) < length * scale)
        plane[seen.nonzero()[0], across[seen]] = covered[seen] * 255 * (0.07 if i % 2 else 0.14)
    return sheet


def drawing(
    picture: Surface, coast: Coast, corner: tuple[float, float], scale: float, wooded: bool
) -> Iterator[None]:
    """Add everything that stands on one piece of the chart, in short steps."""
    origin, (*built, (_, rose)) = Vector2(corner), _sites(coast)
    rose = (rose - origin) * scale
    picture.blit(_rhumbs(picture.size, rose, scale, coast.width + coast.height))
    near = picture.get_rect().inflate(2 * _REACH * scale, 2 * _REACH * scale)
    if near.collidepoint(rose):
        picture.blit(render(compass_shape(72, "#62a6ba", "#1a6c94"), picture.size, rose, scale / _UNITS))
    yield
    plants = (
        (yield from _plants(coast, origin, Vector2(picture.size) / scale)) if wooded and scale > 7 else ()
    )
    buildings = [(kind, 0, at.x, at.y) for kind, at in built if near.collidepoint((at - origin) * scale)]
    for count, (kind, variant, x, y) in enumerate(chain(plants, buildings)):
        image = _picture(kind, variant % _VARIANTS.get(kind, 4), scale)
        stamp(picture, image, ((x - corner[0]) * scale, (y - corner[1]) * scale))
        if count % 100 == 0:
            yield


def draw_border(picture: Surface, coast: Coast, corner: tuple[float, float], scale: float) -> None:
    """A chart's scale round the table, in bars two inches long."""
    weight = max(0.26, 1 / scale)

    def bar(colour: str, x: float, y: float, w: float, h: float, width: int = 0) -> None:
        left, top = round((x - corner[0]) * scale), round((y - corner[1]) * scale)
        right, bottom = round((x + w - corner[0]) * scale), round((y + h - corner[1]) * scale)
        pygame.draw.rect(picture, colour, (left, top, right - left, bottom - top), width)

    w, h, rule = coast.width, coast.height, max(1, round(scale / 30))
    bar(INK, -weight, -weight, w + 2 * weight, h + 2 * weight, round(weight * scale))
    for start in range(0, math.ceil(max(w, h)), 4):
        for far in (0, 1):
            if start < w:
                bar("#a58a52", start, h if far else -weight, min(2, w - start), weight)
            if start < h:
                bar("#a58a52", w if far else -weight, start, weight, min(2, h - start))
    for out in (rule / scale, weight + rule / scale):
        bar(BRASS, -out, -out, w + 2 * out, h + 2 * out, rule)
