"""Arms and coils, painted as strings of beads so that they can take any shape."""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.ui.art import puffs
from game.ui.art.fields import Field
from game.ui.art.palette import blend
from game.ui.art.picture import Picture


class Hide(NamedTuple):
    root: str
    tip: str
    belly: str
    gleam: str


@lru_cache(maxsize=32)
def _master(name: str) -> Surface:
    return pygame.transform.smoothscale(puffs.puff(name), (64, 64))


@lru_cache(maxsize=1024)
def _bead(name: str, across: int) -> Surface:
    return pygame.transform.smoothscale(_master(name), (across, across))


@lru_cache(maxsize=4)
def _tones(hide: Hide) -> list[str]:
    return [blend(hide.root, hide.tip, i / 7) for i in range(8)]


def _string(canvas: Surface, strings: list[tuple[str, list[str], Field, Field]]) -> None:
    """Each is a kind of bead, colours to spread evenly along it, and a spine and radii in pixels."""
    sizes = np.maximum(2, np.rint(np.concatenate([string[3] for string in strings]) * 2)).astype(int)
    corners = np.rint(np.concatenate([string[2] for string in strings]) - sizes[:, None] / 2)
    names = chain.from_iterable(
        _names(kind, tuple(colours), len(radii)) for kind, colours, _, radii in strings
    )
    canvas.fblits(zip(map(_bead, names, sizes.tolist()), corners.tolist(), strict=True))


@lru_cache(maxsize=32)
def _names(kind: str, colours: tuple[str, ...], count: int) -> list[str]:
    return [kind + colours[i * len(colours) // count] for i in range(count)]


def limb(spine: Field, radii: Field, hide: Hide, inward: float, height: Field, scale: float) -> Picture:
    """A tapering tube through points in inches, with a pale belly on its `inward` side."""
    spine, radii = spine * scale, radii * scale
    margin = radii.max() * 1.6 + 3
    corner = np.floor(spine.min(0) - margin)
    spine -= corner
    canvas = Surface((spine.max(0) + margin + height.max() * scale).tolist(), pygame.SRCALPHA)
    along = np.concatenate([spine[1:], spine[-1:]]) - np.concatenate([spine[:1], spine[:-1]])
    aside = along[:, ::-1] * (-inward, inward) / (np.hypot(*along.T)[:, None] + 1e-9) * radii[:, None]
    back = spine - aside * 0.17
    strings = [
        ("glow", ["#123058"], (spine + height[:, None] * scale * (0.7, 0.9))[::3], radii[::3] * 1.5),
        ("disc", ["#1a0c30"], spine, radii + max(1.2, scale / 22)),
        ("disc", [hide.belly], spine + aside * 0.3, radii * 0.72),
        ("disc", _tones(hide), back, radii * 0.84),
        ("glow", [hide.gleam], back - radii[:, None] * 0.27, radii * 0.42),
        ("disc", ["#ffe6d0"], (spine + aside * 0.8)[6::4], radii[6::4] * 0.25),
    ]
    _string(canvas, strings)
    return Picture(canvas, -Vector2(*corner))
