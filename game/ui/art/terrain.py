"""Paints any rectangle of a chart at any resolution. Lengths are in inches.

Open water is left partly clear, for the moving waves to show through.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pygame import Surface

from game.model.battle import Climate
from game.model.steps import Steps, finished
from game.ui.art import landmarks
from game.ui.art.coast import FAR, MARGIN, Coast
from game.ui.art.fields import SUN, Field, Stops, ramp, rgb, step, sunlight, tint, to_surface, wash
from game.ui.art.grain import Grain
from game.ui.art.palette import DEEP, FOAM, INK
from game.ui.art.patch import Lattice, Patch
from game.ui.art.relief import heath, hill_height, inland, moor_height

WOBBLE = 0.08  # The most that the drawn waterline strays from the true one.
WAVE_SHARE = 0.26  # How much of open water's colour comes from the waves beneath the chart.

_WARM_WATER = (
    (0, "#c9efd6"),
    (0.3, "#86dfcb"),
    (1, "#45c4c0"),
    (2, "#27a0b2"),
    (3.6, "#1f86a6"),
    (6.3, "#1a7097"),
    (10.6, DEEP),
)
_COLD_WATER = (
    (0, "#b4cfcc"),
    (0.3, "#7db2b6"),
    (1, "#4c96a6"),
    (2, "#33819e"),
    (3.6, "#247398"),
    (6.3, "#1b6890"),
    (10.6, DEEP),
)
_MOOR = (
    (0, "#565c5c"),
    (0.08, "#979a94"),
    (0.17, "#b4b3a6"),
    (0.26, "#8ca064"),
    (0.55, "#709656"),
    (2.3, "#5f8450"),
)
_LAND = (
    (0, "#c9b482"),
    (0.13, "#f3e3b2"),
    (0.43, "#ecd79e"),
    (0.6, "#a9b862"),
    (1.1, "#76a04e"),
    (2.3, "#558a48"),
)
_LATTICE = 3  # Distance is measured every few pixels, and blended between.
_SMOOTH = 0.2  # So is what changes slowly, at this many inches apart.
_SHALLOWS = 3.6  # Deeper water shows nothing of its bed.
_REEF_SHOALS = 3.2  # Further from a reef, the water is no shallower for it.


class _Waters(NamedTuple):
    """A climate's sea. `sparkle` is the strength of the light on its bed."""

    depths: Stops
    glow: str
    weed: str
    sparkle: float
    #: A reef's shoal, its three growths from the deepest up, and its rocks in shade and in sun.
    shoal: str
    growths: tuple[str, str, str]
    rock: tuple[str, str]


_WATERS: dict[Climate, _Waters] = {
    "tropical": _Waters(
        _WARM_WATER,
        "#38b0c0",
        "#17788a",
        1,
        "#8fe0c8",
        ("#17808c", "#7a9a78", "#ee9a94"),
        ("#75685c", "#f0dcb0"),
    ),
    "northern": _Waters(
        _COLD_WATER,
        "#5894b0",
        "#28585c",
        0.4,
        "#94bcbc",
        ("#2c626c", "#4c5c40", "#7c6c38"),
        ("#565c60", "#d4d8d4"),
    ),
}


def paint(coast: Coast, corner: tuple[float, float], size: tuple[int, int], scale: float) -> Surface:
    """The chart from `corner`, `size` pixels large at `scale` pixels an inch."""
    return finished(painting(coast, corner, size, scale))


def painting(
    coast: Coast, corner: tuple[float, float], size: tuple[int, int], scale: float
) -> Steps[Surface]:
    """The same, with a pause about every millisecond."""
    patch = Patch(corner, size, scale)
    wide = patch.lattice(max(_LATTICE, _SMOOTH * scale))
    shore, reef = wide.distance(coast.land), wide.distance(coast.reef)
    depth = _depth(wide.grain, shore, wide.distance(coast.land, loosely=True), reef)
    nearest, unveiled = shore.min(), 1 - _veil(coast, wide.x, wide.y, _SMOOTH / 2)
    yield
    if nearest > 3 and depth.min() > _SHALLOWS:
        # Open water has no detail, so only a few of its pixels are worked out.
        few = _water(coast, depth, *_lighting(coast, wide))
        clear = _clearness(shore, depth) * unveiled
        _make_up_for_waves(few, clear)
        image = np.moveaxis(np.stack([wide.blend(few[..., i]) for i in range(3)]), 0, -1)
        clear = wide.blend(clear)
    else:
        image, clear = yield from _coastal(coast, patch, wide, reef.min())
        clear *= wide.blend(unveiled)
        _make_up_for_waves(image, clear)
    yield
    picture = to_surface(image[1:-1, 1:-1], 1 - clear[1:-1, 1:-1])
    yield from landmarks.drawing(picture, coast, corner, scale, wooded=bool(nearest < 1))
    x, y = patch.x[1:-1], patch.y[1:-1]
    if coast.beyond(x[[0, -1]], y[[0, -1]]).max() > -1:
        picture.blit(wash(INK, _veil(coast, x, y, 0.5 / scale)))
        landmarks.draw_border(picture, coast, corner, scale)
    return picture


def _coastal(coast: Coast, patch: Patch, wide: Lattice, to_reef: float) -> Steps[tuple[Field, Field]]:
    """The colour of each pixel, and how much of it is to come from the waves."""
    close, scale, waters = patch.lattice(_LATTICE), patch.scale, _WATERS[coast.climate]
    shore = close.blend(close.distance(coast.land))
    yield
    loose = close.distance(coast.land, loosely=True)
    loose[1:-1] = (loose[:-2] + loose[1:-1] + loose[2:]) / 3
    loose[:, 1:-1] = (loose[:, :-2] + loose[:, 1:-1] + loose[:, 2:]) / 3
    loose = close.blend(loose)
    yield
    if abs(shore).min() < 3:
        shore += np.tanh(patch.grain(1.7, 3) * 0.8 + patch.detail(0.5, 4) * 0.45) * WOBBLE
    nearest, ground = shore.min(), _moor if coast.climate == "northern" else _land
    if shore.max() < -0.8 / scale:
        return (yield from ground(patch, shore, loose)), np.zeros_like(shore)
    reef = (
        close.blend(close.distance(coast.reef))
        if to_reef < _REEF_SHOALS
        else np.full((1, 1), FAR, np.float32)
    )
    depth = _depth(patch.grain, shore, loose, reef)
    yield
    image = _water(coast, depth, *map(wide.blend, _lighting(coast, wide)))
    yield
    if depth.min() < _SHALLOWS:
        _add_bed(image, patch, depth, waters)
        yield
    if reef.min() < 1:
        yield from _adding_reef(image, patch, reef, waters)
    if nearest < 3:
        yield from _adding_surf(image, patch, shore, depth)
    if nearest < 0.8 / scale:
        land = yield from ground(patch, shore, loose)
        land -= image
        land *= step(0.8 / scale, -0.8 / scale, shore)[..., None]
        image += land
    return image, _clearness(shore, depth)


def _depth(grain: Grain, shore: Field, loose: Field, reef: Field) -> Field:
    depth = shore + (np.maximum(loose, shore * 0.4) - shore) * step(0, 1.4, shore)
    off = np.maximum(reef, 0)
    return np.asarray(
        np.minimum(depth, 1 + off * (2.4 + off)) * (1 + 0.15 * grain(7, 20) + 0.07 * grain(3, 21))
    )


def _clearness(shore: Field, depth: Field) -> Field:
    return WAVE_SHARE * 0.3 * step(0.1, 0.6, shore) + WAVE_SHARE * 0.7 * step(0.4, 4, depth)


def _make_up_for_waves(image: Field, clear: Field) -> None:
    """So that the colours are the same again once the waves show through."""
    image -= rgb(DEEP)
    image /= (1 - clear)[..., None]
    image += rgb(DEEP)


def _veil(coast: Coast, x: Field, y: Field, edge: float) -> Field:
    """How much a grid of points is darkened for lying off the table. Each axis is worked out alone."""
    outside = np.maximum(-x, x - coast.width), np.maximum(-y, y - coast.height)
    across, down = (
        (step(-edge, edge, out) * (0.66 + 0.34 * step(0, MARGIN - 1, out))).astype(np.float32)
        for out in outside
    )
    return np.asarray(np.maximum(across[:, None], down))


def _lighting(coast: Coast, wide: Lattice) -> tuple[Field, Field]:
    """How much open water glows, in the middle of the table, and is dimmed, towards its corners."""
    across, down = wide.x[:, None] / coast.width - 0.47, wide.y / coast.height - 0.44
    from_middle = np.hypot(across, down).astype(np.float32)
    return step(0.5, 0, from_middle) * 0.22 + wide.grain(11, 22) * 0.035, step(0.36, 0.85, from_middle) * 0.3


def _water(coast: Coast, depth: Field, glow: Field, gloom: Field) -> Field:
    waters = _WATERS[coast.climate]
    image, open_sea = ramp(depth, waters.depths), step(0.5, 4, depth)
    tint(image, waters.glow, glow * open_sea)
    tint(image, "#0a2848", gloom * open_sea)
    return image


def _add_bed(image: Field, patch: Patch, depth: Field, waters: _Waters) -> None:
    grain = patch.grain
    weed = step(0.7, 1.2, grain(1.6, 30) + patch.detail(0.7, 31) / 2 + patch.detail(0.3, 32) / 4)
    tint(image, waters.weed, weed * step(0.4, 1, depth) * step(3.5, 1.5, depth) * 0.4)
    if depth.min() < 2.8:
        caustics = patch.line(grain(0.7, 40), 0.36) + patch.line(grain(0.95, 41), 0.32)
        sparkle = min(0.13, patch.scale / 200) * waters.sparkle
        tint(image, "#e2fff0", caustics * step(2.8, 0.2, depth) * sparkle)


def _adding_reef(image: Field, patch: Patch, reef: Field, waters: _Waters) -> Iterator[None]:
    grain = patch.grain
    reef = reef + np.tanh(grain(1.4, 43) + patch.detail(0.5, 49) * 0.5) * WOBBLE * 1.5
    inside = step(0.12, -0.2, reef)
    tint(image, waters.shoal, inside * (0.4 + 0.12 * grain(2.5, 42)))
    coral = grain(1.5, 44) + patch.detail(0.55, 45) * 0.5 + patch.detail(0.22, 46) * 0.22
    coral = (coral + 1.5 + step(-0.9, -0.2, reef) * 0.5) * inside - 1.5
    yield
    tint(image, waters.growths[0], step(-0.3, 0.3, coral) * 0.62)
    tint(image, waters.growths[1], step(0.4, 0.9, coral) * 0.6)
    tint(image, waters.growths[2], step(0.4, 0.9, coral) * step(0.1, 1, grain(1.5, 47)) * 0.65)
    tint(image, FOAM, step(1.3, 1.65, coral) * 0.85)
    yield
    rock = step(1.7, 1.8, coral)
    light = sunlight(coral * patch.scale * 0.14) - SUN[2]
    tint(image, waters.rock[0], rock)
    tint(image, waters.rock[1], rock * light * 1.6)
    tint(image, INK, rock * -light * 0.8)
    breakers = patch.line(reef, 0.13) * step(-0.7, 0.7, grain(1.1, 48))
    tint(image, FOAM, breakers * (0.75 + 0.25 * patch.detail(0.17, 61)))
    yield


def _adding_surf(image: Field, patch: Patch, shore: Field, depth: Field) -> Iterator[None]:
    # Foam over foam is one tint, by what all of them leave uncovered.
    bare = np.ones_like(depth)
    for fathoms, strength in ((1.15, 0.2), (1.75, 0.14), (2.5, 0.1)):
        bare *= 1 - patch.line(depth - fathoms, 0.05) * (strength * min(1, patch.scale / 24))
    if shore.min() < 1.5:
        yield
        broken, lace = patch.grain(2, 60), patch.detail(0.17, 61)
        breaker = shore - 0.47 - 0.09 * patch.grain(1.5, 62)
        trailing = np.exp(breaker.clip(0, 2) / -0.11) * step(-0.05, 0, breaker)
        bare *= 1 - (trailing * step(-0.4, 0.8, broken) * (0.62 + 0.2 * lace)).clip(0, 1)
        bare *= 1 - step(0.2, 0.07, shore - 0.04 * broken - 0.025 * lace) * 0.92
    tint(image, FOAM, 1 - bare)
    yield


def _land(patch: Patch, shore: Field, loose: Field) -> Steps[Field]:
    grain: Grain = patch.grain
    up = inland(shore, loose, grain)
    height = hill_height(up, grain)
    yield
    image = ramp(up + 0.05 * patch.detail(0.5, 90) * step(0.1, 0.5, up), _LAND)
    tint(image, "#9dbb58", step(0.5, 1.4, height) * 0.8)
    tint(image, "#b9a888", step(1.75, 1.9, height + 0.12 * patch.detail(0.6, 95)))
    yield
    crags = (
        step(0.75, 1.0, grain(4.5, 97) + 0.25 * grain(0.8, 98)) * step(0.75, 0.5, up) * step(0.05, 0, shore)
    )
    tint(image, "#94897a", crags)
    yield
    height += crags * (0.1 - 0.07 * abs(patch.detail(0.6, 99)))
    light = sunlight(height * patch.scale) - SUN[2]
    tint(image, "#fff0b8", light * 1.15)
    tint(image, "#17464e", -light * 0.85)
    image += (patch.detail(0.1, 96) * 3)[..., None]
    return image


def _moor(patch: Patch, shore: Field, loose: Field) -> Steps[Field]:
    """Shingle and ledges of rock, then pasture, then heather."""
    grain: Grain = patch.grain
    up = inland(shore, loose, grain)
    height, rough = moor_height(up, grain), patch.detail(0.5, 90)
    image = ramp(up + 0.04 * rough * step(0.1, 0.4, up), _MOOR)
    yield
    turf = step(0.2, 0.5, up)
    tint(image, "#a4b064", step(0, 1.4, grain(2.2, 91) + 0.3 * rough) * turf * 0.55)
    heather = heath(up, grain) + 0.1 * rough + 0.05 * patch.detail(0.2, 92)
    tint(image, "#8a8450", step(-0.45, -0.05, heather) * turf * 0.8)
    tint(image, "#665244", step(-0.05, 0.15, heather) * turf * 0.85)
    yield
    bloom = step(-0.9, 0.8, grain(1.4, 93) + 0.5 * patch.detail(0.3, 94))
    tint(image, "#80607e", step(0, 0.35, heather) * bloom * turf * 0.8)
    crags = step(0.3, 0.6, grain(2.6, 97) + 0.25 * grain(0.8, 98)) * step(0.42, 0.3, up + 0.05 * rough)
    crags *= step(0.05, 0, shore)
    yield
    tors = step(1.6, 1.7, height + 0.07 * patch.detail(0.6, 95))
    tint(image, "#73787a", crags)
    tint(image, "#96968c", tors * 0.85)
    ledges = 0.16 * step(0, 0.3, up) - 0.06 * abs(patch.detail(0.6, 99))
    height += crags * ledges * step(0.5, 0.25, up) - tors * 0.035 * abs(rough)
    light = sunlight(height * patch.scale) - SUN[2]
    yield
    tint(image, "#f0f0d0", light * 0.9)
    tint(image, "#1a2c3c", -light * 0.85)
    pebbles = 3 + 8 * (1 - turf) * (1 - crags)
    image += (patch.detail(0.1, 96) * pebbles)[..., None]
    return image
