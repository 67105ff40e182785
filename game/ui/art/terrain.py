"""Paints any rectangle of a chart at any resolution. Lengths are in inches.

Open water is left partly clear, for the moving waves to show through.
"""

import numpy as np
from pygame import Surface

from game.ui.art import landmarks
from game.ui.art.coast import MARGIN, Coast, Shore
from game.ui.art.fields import SUN, Field, ramp, rgb, step, sunlight, tint, to_surface
from game.ui.art.grain import Grain, on_grid, resample
from game.ui.art.palette import DEEP, FOAM, INK
from game.ui.art.relief import hill_height, inland, wander

WOBBLE = 0.08  # The most that the drawn waterline strays from the true one.
WAVE_SHARE = 0.26  # How much of open water's colour comes from the waves beneath the chart.

_WATER = (
    (0, "#c9efd6"),
    (0.3, "#86dfcb"),
    (1, "#45c4c0"),
    (2, "#27a0b2"),
    (3.6, "#1f86a6"),
    (6.3, "#1a7097"),
    (10.6, DEEP),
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
        _add_reef(image, patch, reef)
    if shore.min() < 3:
        _add_surf(image, patch, shore, depth)
    if shore.min() < 0.5:
        dry = step(0.8 / scale, -0.8 / scale, shore)
        image += (_land(patch, shore, loose) - image) * dry[..., None]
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
    grain = patch.grain
    image = ramp(depth, _WATER)
    across = (patch.x[:, None] / coast.width - 0.47).astype(np.float32)
    down = (patch.y[None, :] / coast.height - 0.44).astype(np.float32)
    from_middle, open_sea = np.hypot(across, down), step(0.5, 4, depth)
    tint(image, "#38b0c0", (step(0.5, 0, from_middle) * 0.22 + grain(11, 22) * 0.035) * open_sea)
    tint(image, "#0a2848", step(0.36, 0.85, from_middle) * 0.3 * open_sea)
    if depth.min() < 3.6:
        weed = step(0.7, 1.2, grain(1.6, 30) + patch.detail(0.7, 31) / 2 + patch.detail(0.3, 32) / 4)
        tint(image, "#17788a", weed * step(0.4, 1, depth) * step(3.5, 1.5, depth) * 0.4)
        caustics = patch.line(grain(0.7, 40), 0.36) + patch.line(grain(0.95, 41), 0.32)
        tint(image, "#e2fff0", caustics * step(2.8, 0.2, depth) * min(0.13, patch.scale / 200))
    return image


def _add_reef(image: Field, patch: _Patch, reef: Field) -> None:
    grain = patch.grain
    reef = reef + np.tanh(grain(1.4, 43) + patch.detail(0.5, 49) * 0.5) * WOBBLE * 1.5
    inside = step(0.12, -0.2, reef)
    tint(image, "#8fe0c8", inside * (0.4 + 0.12 * grain(2.5, 42)))
    coral = grain(1.5, 44) + patch.detail(0.55, 45) * 0.5 + patch.detail(0.22, 46) * 0.22
    coral = (coral + 1.5 + step(-0.9, -0.2, reef) * 0.5) * inside - 1.5
    tint(image, "#17808c", step(-0.3, 0.3, coral) * 0.62)
    tint(image, "#7a9a78", step(0.4, 0.9, coral) * 0.6)
    tint(image, "#ee9a94", step(0.4, 0.9, coral) * step(0.1, 1, grain(1.5, 47)) * 0.65)
    tint(image, FOAM, step(1.3, 1.65, coral) * 0.85)
    rock = step(1.7, 1.8, coral)
    light = sunlight(coral * patch.scale * 0.14) - SUN[2]
    tint(image, "#75685c", rock)
    tint(image, "#f0dcb0", rock * light * 1.6)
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
