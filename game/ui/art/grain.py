"""Noise fixed to the world, so that a piece of chart matches its neighbours at any resolution."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from game.ui.art.fields import Field, noise

# Noise for a feature size in inches and a seed.
Grain = Callable[[float, int], Field]

_SIDE, _FEATURE = 768, 28


@lru_cache(maxsize=1)
def _texture() -> Field:
    return noise((_SIDE, _SIDE), _FEATURE, 7)


def _texels(x: Field, y: Field, size: float, seed: int) -> tuple[Field, Field]:
    return x * (_FEATURE / size) + seed * 131, y * (_FEATURE / size) + seed * 293


def resample(field: Field, x: Field, y: Field) -> Field:
    """A field read between its samples, at every pairing of the columns x and rows y. It wraps."""
    for axis, places in enumerate((x, y)):
        whole = np.floor(places)
        index, part = whole.astype(np.intp), (places - whole).astype(np.float32)
        low, high = (field.take((index + i) % field.shape[axis], axis) for i in (0, 1))
        field = low + (high - low) * (part if axis else part[:, None])
    return field


def on_grid(x: Field, y: Field) -> Grain:
    return lambda size, seed: resample(_texture(), *_texels(x, y, size, seed))


def at_points(x: Field, y: Field) -> Grain:
    def grain(size: float, seed: int) -> Field:
        u, v = (np.rint(axis).astype(np.intp) % _SIDE for axis in _texels(x, y, size, seed))
        return np.asarray(_texture()[u, v])

    return grain


def scatter(column: Field, row: Field, seed: int) -> Field:
    """A number from 0 to 1 for each cell of a grid, always the same."""
    return np.asarray(np.sin(column * 127.1 + row * 311.7 + seed * 74.7) * 43758.5453 % 1)
