"""Paints any rectangle of a chart at any resolution. Lengths are in inches.

Open water is left partly clear, for the moving waves to show through.
"""

from typing import NamedTuple

import numpy as np
from pygame import Surface

from game.model.battle import Climate
from game.ui.art import landmarks
from game.ui.art.coast import MARGIN, Coast, Shore
from game.ui.art.fields import SUN, Field, Stops, ramp, rgb, step, sunlight, tint, to_surface
from game.ui.art.grain import Grain, on_grid, resample
from game.ui.art.palette import DEEP, FOAM, INK
from game.ui.art.relief import heath, hill_height, inland, moor_height, wander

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


class _Patch:
    """The pixels being painted, with one to spare all round for slopes."""

    def __init__(self, corner: tuple[float, float], size: tuple[int, int], scale: float) -> None:
        self.scale = scale
        self.x, self.y = (
            (np.arange(-1, n + 1) + 0.5) / scale + at for at, n in zip(corner, size, strict=True)
        )
        self.grain = on_grid(self.x, self.y)
        pitch = _LATTICE / scale
        self._nodes = [np.arange(a[0] // pitch - 1, a[-1] // pitch + 3) * pitch for a in (self.x, self.y)]
        self._between = [(a - n[0]) / pitch for a, n in zip((self.x, self.y), self._nodes, strict=True)]

    def distance(self, shore: Shore, loosely: bool = False) -> Field:
        """Distance to a shore; loosely, it wanders as depths and hills do."""
        x, y = np.meshgrid(*self._nodes, indexing="ij")
        if not loosely:
            return resample(shore.distance(x, y), *self._between)
        field = shore.distance(*wander(x, y, on_grid(*self._nodes)))
        field[1:-1] = (field[:-2] + field[1:-1] + field[2:]) / 3
        field[:, 1:-1] = (field[:, :-2] + field[:, 1:-1] + field[:, 2:]) / 3
        return resample(field, *self._between)

    def detail(self, size: float, seed: int) -> Field:
        """Noise that fades away when it would be finer than the pixels."""
        return self.grain(size, seed) * min(1.0, size * self.scale / 5)

    def line(self, distance: Field, width: float) -> Field:
        return np.asarray(np.clip(1 - abs(distance) / max(width, 1 / self.scale), 0, 1))


def paint(coast: Coast, corner: tuple[float, float], size: tuple[int, int], scale: float) -> Surface:
    """The chart from `corner`, `size` pixels large at `scale` pixels an inch."""
    patch = _Patch(corner, size, scale)
    grain = patch.grain
    shore = patch.distance(coast.land)
    loose = patch.distance(coast.land, loosely=True)
    reef = patch.distance(coast.reef)
    if abs(shore).min() < 3:
        shore += np.tanh(grain(1.7, 3) * 0.8 + patch.detail(0.5, 4) * 0.45) * WOBBLE
    depth = shore + (np.maximum(loose, shore * 0.4) - shore) * step(0, 1.4, shore)
    depth = np.minimum(depth, 1.0 + np.maximum(reef, 0) * 2.4 + np.maximum(reef, 0) ** 2)
    depth *= 1 + 0.15 * grain(7, 20) + 0.07 * grain(3, 21)
    image = _water(coast, patch, depth)
    if reef.min() < 1:
        _add_reef(image, patch, reef, _WATERS[coast.climate])
    if shore.min() < 3:
        _add_surf(image, patch, shore, depth)
    if shore.min() < 0.5:
        dry = step(0.8 / scale, -0.8 / scale, shore)
        ground = _moor if coast.climate == "northern" else _land
        image += (ground(patch, shore, loose) - image) * dry[..., None]
    outside = coast.beyond(patch.x[:, None], patch.y[None, :]).astype(np.float32)
    veil = step(-0.5 / scale, 0.5 / scale, outside) * (0.66 + 0.34 * step(0, MARGIN - 1, outside))
    clear = WAVE_SHARE * (0.3 * step(0.1, 0.6, shore) + 0.7 * step(0.4, 4, depth)) * (1 - veil)
    image = (image - rgb(DEEP) * clear[..., None]) / (1 - clear[..., None])
    picture = to_surface(image[1:-1, 1:-1], 1 - clear[1:-1, 1:-1])
    landmarks.draw(picture, coast, corner, scale, wooded=bool(shore.min() < 0.5))
    if outside.max() > 0:
        picture.blit(to_surface(np.broadcast_to(rgb(INK), (*size, 3)), veil[1:-1, 1:-1]))
    if abs(outside).min() < 1:
        landmarks.draw_border(picture, coast, corner, scale)
    return picture


def _water(coast: Coast, patch: _Patch, depth: Field) -> Field:
    grain, waters = patch.grain, _WATERS[coast.climate]
    image = ramp(depth, waters.depths)
    across = (patch.x[:, None] / coast.width - 0.47).astype(np.float32)
    down = (patch.y[None, :] / coast.height - 0.44).astype(np.float32)
    from_middle, open_sea = np.hypot(across, down), step(0.5, 4, depth)
    tint(image, waters.glow, (step(0.5, 0, from_middle) * 0.22 + grain(11, 22) * 0.035) * open_sea)
    tint(image, "#0a2848", step(0.36, 0.85, from_middle) * 0.3 * open_sea)
    if depth.min() < 3.6:
        weed = step(0.7, 1.2, grain(1.6, 30) + patch.detail(0.7, 31) / 2 + patch.detail(0.3, 32) / 4)
        tint(image, waters.weed, weed * step(0.4, 1, depth) * step(3.5, 1.5, depth) * 0.4)
        caustics = patch.line(grain(0.7, 40), 0.36) + patch.line(grain(0.95, 41), 0.32)
        tint(
            image, "#e2fff0", caustics * step(2.8, 0.2, depth) * min(0.13, patch.scale / 200) * waters.sparkle
        )
    return image


def _add_reef(image: Field, patch: _Patch, reef: Field, waters: _Waters) -> None:
    grain = patch.grain
    reef = reef + np.tanh(grain(1.4, 43) + patch.detail(0.5, 49) * 0.5) * WOBBLE * 1.5
    inside = step(0.12, -0.2, reef)
    tint(image, waters.shoal, inside * (0.4 + 0.12 * grain(2.5, 42)))
    coral = grain(1.5, 44) + patch.detail(0.55, 45) * 0.5 + patch.detail(0.22, 46) * 0.22
    coral = (coral + 1.5 + step(-0.9, -0.2, reef) * 0.5) * inside - 1.5
    tint(image, waters.growths[0], step(-0.3, 0.3, coral) * 0.62)
    tint(image, waters.growths[1], step(0.4, 0.9, coral) * 0.6)
    tint(image, waters.growths[2], step(0.4, 0.9, coral) * step(0.1, 1, grain(1.5, 47)) * 0.65)
    tint(image, FOAM, step(1.3, 1.65, coral) * 0.85)
    rock = step(1.7, 1.8, coral)
    light = sunlight(coral * patch.scale * 0.14) - SUN[2]
    tint(image, waters.rock[0], rock)
    tint(image, waters.rock[1], rock * light * 1.6)
    tint(image, INK, rock * -light * 0.8)
    breakers = patch.line(reef, 0.13) * step(-0.7, 0.7, grain(1.1, 48))
    tint(image, FOAM, breakers * (0.75 + 0.25 * patch.detail(0.17, 61)))


def _add_surf(image: Field, patch: _Patch, shore: Field, depth: Field) -> None:
    broken, lace = patch.grain(2, 60), patch.detail(0.17, 61)
    for fathoms, strength in ((1.15, 0.2), (1.75, 0.14), (2.5, 0.1)):
        tint(image, FOAM, patch.line(depth - fathoms, 0.05) * strength * min(1, patch.scale / 24))
    breaker = shore - 0.47 - 0.09 * patch.grain(1.5, 62)
    trailing = np.exp(-np.maximum(breaker, 0) / 0.11) * step(-0.05, 0, breaker)
    tint(image, FOAM, trailing * step(-0.4, 0.8, broken) * (0.62 + 0.2 * lace))
    tint(image, FOAM, step(0.2, 0.07, shore - 0.04 * broken - 0.025 * lace) * 0.92)


def _land(patch: _Patch, shore: Field, loose: Field) -> Field:
    grain: Grain = patch.grain
    up = inland(shore, loose, grain)
    height = hill_height(up, grain)
    image = ramp(up + 0.05 * patch.detail(0.5, 90) * step(0.1, 0.5, up), _LAND)
    tint(image, "#9dbb58", step(0.5, 1.4, height) * 0.8)
    tint(image, "#b9a888", step(1.75, 1.9, height + 0.12 * patch.detail(0.6, 95)))
    crags = (
        step(0.75, 1.0, grain(4.5, 97) + 0.25 * grain(0.8, 98)) * step(0.75, 0.5, up) * step(0.05, 0, shore)
    )
    tint(image, "#94897a", crags)
    height += crags * (0.1 - 0.07 * abs(patch.detail(0.6, 99)))
    light = sunlight(height * patch.scale) - SUN[2]
    tint(image, "#fff0b8", light * 1.15)
    tint(image, "#17464e", -light * 0.85)
    return np.asarray(image + patch.detail(0.1, 96)[..., None] * 3)


def _moor(patch: _Patch, shore: Field, loose: Field) -> Field:
    """Shingle and ledges of rock, then pasture, then heather."""
    grain: Grain = patch.grain
    up = inland(shore, loose, grain)
    height, rough = moor_height(up, grain), patch.detail(0.5, 90)
    image = ramp(up + 0.04 * rough * step(0.1, 0.4, up), _MOOR)
    turf = step(0.2, 0.5, up)
    tint(image, "#a4b064", step(0, 1.4, grain(2.2, 91) + 0.3 * rough) * turf * 0.55)
    heather = heath(up, grain) + 0.1 * rough + 0.05 * patch.detail(0.2, 92)
    tint(image, "#8a8450", step(-0.45, -0.05, heather) * turf * 0.8)
    tint(image, "#665244", step(-0.05, 0.15, heather) * turf * 0.85)
    bloom = step(-0.9, 0.8, grain(1.4, 93) + 0.5 * patch.detail(0.3, 94))
    tint(image, "#80607e", step(0, 0.35, heather) * bloom * turf * 0.8)
    crags = step(0.3, 0.6, grain(2.6, 97) + 0.25 * grain(0.8, 98)) * step(0.42, 0.3, up + 0.05 * rough)
    crags *= step(0.05, 0, shore)
    tors = step(1.6, 1.7, height + 0.07 * patch.detail(0.6, 95))
    tint(image, "#73787a", crags)
    tint(image, "#96968c", tors * 0.85)
    ledges = 0.16 * step(0, 0.3, up) - 0.06 * abs(patch.detail(0.6, 99))
    height += crags * ledges * step(0.5, 0.25, up) - tors * 0.035 * abs(rough)
    light = sunlight(height * patch.scale) - SUN[2]
    tint(image, "#f0f0d0", light * 0.9)
    tint(image, "#1a2c3c", -light * 0.85)
    pebbles = 3 + 8 * (1 - turf) * (1 - crags)
    return np.asarray(image + (patch.detail(0.1, 96) * pebbles)[..., None])
