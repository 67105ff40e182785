"""Arms and coils, painted as strings of beads so that they can take any shape."""

from functools import lru_cache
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
def _bead(kind: str, colour: str, across: int) -> Surface:
    return pygame.transform.smoothscale(_master(kind + colour), (across, across))


@lru_cache(maxsize=4)
def _tones(hide: Hide) -> list[str]:
    return [blend(hide.root, hide.tip, i / 7) for i in range(8)]


def _string(canvas: Surface, kind: str, colours: list[str], spine: Field, radii: Field) -> None:
    """Beads along a spine in pixels, their colours spread evenly along it."""
    sizes = np.maximum(2, np.rint(radii * 2)).astype(int)
    corners = np.rint(spine - sizes[:, None] / 2).tolist()
    pace = len(colours) / len(corners)
    canvas.fblits(
        [(_bead(kind, colours[int(i * pace)], size), corners[i]) for i, size in enumerate(sizes.tolist())]
    )


def limb(spine: Field, radii: Field, hide: Hide, inward: float, height: Field, scale: float) -> Picture:
    """A tapering tube through points in inches, with a pale belly on its `inward` side."""
    spine, radii = spine * scale, radii * scale
    margin = radii.max() * 1.6 + 3
    corner = np.floor(spine.min(0) - margin)
    spine -= corner
    canvas = Surface((spine.max(0) + margin + height.max() * scale).tolist(), pygame.SRCALPHA)
    along = np.gradient(spine, axis=0)
    aside = along[:, ::-1] * (-inward, inward) / (np.hypot(*along.T)[:, None] + 1e-9) * radii[:, None]
    _string(
        canvas, "glow", ["#123058"], (spine + height[:, None] * scale * (0.7, 0.9))[::3], radii[::3] * 1.5
    )
    _string(canvas, "disc", ["#1a0c30"], spine, radii + max(1.2, scale / 22))
    _string(canvas, "disc", [hide.belly], spine + aside * 0.3, radii * 0.72)
    _string(canvas, "disc", _tones(hide), spine - aside * 0.17, radii * 0.84)
    _string(canvas, "glow", [hide.gleam], (spine - aside * 0.17 - radii[:, None] * 0.27), radii * 0.42)
    _string(canvas, "disc", ["#ffe6d0"], (spine + aside * 0.8)[6::4], radii[6::4] * 0.25)
    return Picture(canvas, -Vector2(*corner))
