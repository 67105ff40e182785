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
    """A field read between its samples, at every pairing of rising columns x and rows y. It wraps."""
    (column, across), (row, down) = _split(x), _split(y)
    # Picking within a column is slow and copying one is quick, so it is done for as few as are needed.
    needed = np.arange(column[0], column[-1] + 2)
    if len(needed) > 2 * len(column):
        needed, column = np.stack([column, column + 1], 1).ravel(), np.arange(0, 2 * len(column), 2)
    columns, row = field.take(needed % len(field), 0), row % field.shape[1]
    low, high = columns.take(row, 1), columns.take(row + 1, 1, mode="wrap")
    high -= low
    high *= down
    low += high
    column -= column[0]
    result = (low[1:] - low[:-1]).take(column, 0)
    result *= across[:, None]
    result += low.take(column, 0)
    return np.asarray(result)


def _split(places: Field) -> tuple[Field, Field]:
    whole = np.floor(places)
    return whole.astype(np.intp), (places - whole).astype(np.float32)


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
