"""Seamless squares of waves, which slide beneath the chart."""

import math
from functools import lru_cache

import numpy as np
from pygame import Surface

from game.ui.art.fields import Field, noise, rgb, step, tint, to_surface
from game.ui.art.palette import DEEP

SIDE = 512


def _slope(height: Field, angle: float) -> Field:
    dx, dy = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (0, 1))
    slope = dx * math.cos(math.radians(angle)) + dy * math.sin(math.radians(angle))
    return np.asarray(slope / slope.std())


@lru_cache(maxsize=3)
def waves(wind_from: float, roughness: float) -> tuple[Surface, Surface]:
    """A swell, and a chop to add to it. Their crests lie across the wind; fair weather is roughness 1."""
    angle = wind_from + 80

    def crests(size: float, seed: int) -> Field:
        return noise((SIDE, SIDE), size, seed, 2.6, angle)

    swell = _slope(2.4 * crests(84, 50) - 2.0 * np.hypot(crests(40, 51), 0.07), angle) * roughness
    chop = _slope(1.6 * crests(46, 53) - np.hypot(crests(19, 52), 0.12), angle + 14) * roughness
    under = np.zeros((SIDE, SIDE, 3), np.float32) + rgb(DEEP) - np.array((10, 19, 18), np.float32) * roughness
    under -= np.array((0, 40, 50), np.float32) * max(0.0, roughness - 1)
    tint(under, "#58c0d8", swell * 0.23)
    tint(under, "#001c48", -swell * 0.3)
    glints = step(1.1, 2.0, chop) * step(1.2, 2.1, crests(5, 55)) * step(-0.3, 1.2, crests(110, 54))
    over = np.clip(chop * 0.62 + roughness, 0, 4)[..., None] * np.array((10, 19, 18), np.float32)
    return to_surface(under), to_surface(over + glints[..., None] * 255)
