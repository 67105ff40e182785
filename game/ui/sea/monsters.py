"""How each monster is drawn. Limbs are strings of beads, so they can writhe at any size."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.model.state import Hazard
from game.ui.art import puffs
from game.ui.art.fields import Field
from game.ui.art.palette import blend
from game.ui.art.svg import polar
from game.ui.sea.pen import Pen


@dataclass
class HazardSprite:
    """`hazard` is the state to show; animations move the rest."""

    hazard: Hazard
    at: Vector2
    #: Degrees clockwise from east.
    facing: float
    alpha: float = 1
    #: How far out of the water it is, from 0 to 1.
    risen: float = 0
    #: How far it has lunged toward `prey`, from 0 to 1.
    lunge: float = 0
    prey: Vector2 = field(default_factory=Vector2)
    #: While it charges or swims, its warning is not shown.
    acting: bool = False


class _Hide(NamedTuple):
    root: str
    tip: str
    belly: str
    gleam: str


_KRAKEN = _Hide("#62318f", "#a8489a", "#e8909c", "#b468c8")
_SERPENT = _Hide("#2a9468", "#1c7060", "#f0d888", "#6cc880")
# The kraken's arms: direction, length in body radii, and which way the tip curls.
_ARMS = (
    (238, 2.5, 1),
    (192, 2.5, 1),
    (150, 2.4, 1),
    (108, 2.0, 1),
    (62, 2.2, -1),
    (14, 2.6, -1),
    (-34, 2.6, -1),
)


@lru_cache(maxsize=1024)
def _bead(kind: str, colour: str, across: int) -> Surface:
    return pygame.transform.smoothscale(puffs.puff(kind + colour), (across, across))


@lru_cache(maxsize=4)
def _tones(hide: _Hide) -> list[str]:
    return [blend(hide.root, hide.tip, i / 7) for i in range(8)]


def _string(pen: Pen, kind: str, colours: list[str], spine: Field, radii: Field) -> None:
    """Beads along a spine in pixels, their colours spread evenly along it."""
    sizes = np.maximum(2, np.rint(radii * 2)).astype(int)
    corners = np.rint(spine - sizes[:, None] / 2).tolist()
    pace = len(colours) / len(corners)
    pen.surface.fblits(
        [(_bead(kind, colours[int(i * pace)], size), corners[i]) for i, size in enumerate(sizes.tolist())]
    )


def _limb(pen: Pen, spine: Field, radii: Field, hide: _Hide, inward: float, height: Field) -> None:
    """A tapering tube through points in inches, with a pale belly on its `inward` side."""
    scale = pen.camera.scale
    spine, radii = spine * scale + tuple(pen.camera.origin), radii * scale
    along = np.gradient(spine, axis=0)
    aside = along[:, ::-1] * (-inward, inward) / (np.hypot(*along.T)[:, None] + 1e-9) * radii[:, None]
    _string(pen, "glow", ["#123058"], (spine + height[:, None] * scale * (0.7, 0.9))[::3], radii[::3] * 1.5)
    _string(pen, "disc", ["#1a0c30"], spine, radii + max(1.2, scale / 22))
    _string(pen, "disc", [hide.belly], spine + aside * 0.3, radii * 0.72)
    _string(pen, "disc", _tones(hide), spine - aside * 0.17, radii * 0.84)
    _string(pen, "glow", [hide.gleam], (spine - aside * 0.17 - radii[:, None] * 0.27), radii * 0.42)
    _string(pen, "disc", ["#ffe6d0"], (spine + aside * 0.8)[6::4], radii[6::4] * 0.25)


def _churn(pen: Pen, at: Vector2, size: float, phase: float, alpha: float) -> None:
    """Where something breaks the surface."""
    age = (pen.clock / 2.6 + phase) % 1
    pen.puff("ring", at, size * (0.8 + age), math.sin(age * math.pi) * 0.55 * alpha)
    pen.puff("foam0", at, size * 1.25, alpha)


_ALONG = 1 - np.linspace(1, 0.02, 60) ** 1.25  # Beads crowd toward the tip, where they are small.


def _arm(sprite: HazardSprite, clock: float, index: int, striking: bool) -> tuple[Vector2, Field]:
    angle, length, curl = _ARMS[index]
    size, t = sprite.hazard.radius, _ALONG
    root = sprite.at + polar(size * 1.42, angle) + Vector2(0, size * 0.15)
    sway = math.sin(clock * 0.9 + index * 1.9)
    bend = curl * (-0.75 * np.sin(t * 6 + sway * 0.7 - 0.5) + (7.2 + sway * 1.4) * t**4.5) + math.radians(
        angle + sway * 7
    )
    steps = np.diff(t, prepend=0) * size * length * sprite.risen
    if striking:
        gap, aim = (sprite.prey - root).as_polar()
        aim = angle + (aim - angle + 180) % 360 - 180
        bend += (
            math.radians(aim) + curl * (0.45 * np.sin(t * 7 - 2.4) * (1 - t) + 6 * t**7) - bend
        ) * sprite.lunge
        steps *= 1 + ((gap + 0.6) * 1.3 / (size * length) - 1) * sprite.lunge
    return root, np.cumsum(np.stack([np.cos(bend), np.sin(bend)], 1) * steps[:, None], 0) + tuple(root)


def kraken_below(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    pen.puff("glow#1c1654", sprite.at, size * 9.5, 0.9 * sprite.risen)
    for index, (angle, _, _) in enumerate(_ARMS):
        root = sprite.at + polar(size * 1.42, angle) + Vector2(0, size * 0.15)
        _churn(pen, root, size * 1.05, index * 0.37, sprite.risen)
    _churn(pen, sprite.at + Vector2(0, size * 0.2), size * 2.2, 0, sprite.risen * 0.6)


def kraken(pen: Pen, sprite: HazardSprite) -> None:
    size, risen = sprite.hazard.radius, sprite.risen
    toward = (sprite.prey - sprite.at).as_polar()[1]
    nearest = min(range(len(_ARMS)), key=lambda i: abs((_ARMS[i][0] - toward + 180) % 360 - 180))
    radii = size * (0.03 + 0.23 * (1 - _ALONG) ** 0.9) * min(1, risen * 1.5)
    for index, (_, _, curl) in enumerate(_ARMS):
        root, spine = _arm(sprite, pen.clock, index, sprite.lunge > 0 and index == nearest)
        _limb(pen, spine, radii, _KRAKEN, curl, _ALONG**0.5 * size * 0.28)
        # Foam over the root, so that the arm comes out of the sea instead of lying on it.
        root += (sprite.at - root) * 0.09
        pen.puff("glow#3c3c90", root, size * 0.8, risen)
        pen.puff(f"foam{index % 2}", root, size * 0.8, risen * (0.8 + 0.2 * pen.pulse(1.7, index * 0.3)))
    bob = Vector2(0, size * (0.04 * pen.pulse(3.4) - 0.22))
    pen.puff("kraken", sprite.at + bob, size * 3.1 * (0.6 + 0.4 * risen), risen * 2, 20, 20)


def _coil(sprite: HazardSprite, clock: float, t: Field) -> Field:
    """Points of the serpent's body, from 0 at its neck to 1 at its tail."""
    size, turn = sprite.hazard.radius, math.radians(sprite.facing)
    back = -size * (0.2 + 6.4 * t)
    aside = size * 0.75 * np.sin(t * 9.5 - clock * (7 if sprite.acting else 1.3)) * np.minimum(1, t * 4)
    x, y = back * math.cos(turn) - aside * math.sin(turn), back * math.sin(turn) + aside * math.cos(turn)
    pull = np.maximum(0, 1 - t * 4)[:, None] * tuple((sprite.prey - sprite.at) * sprite.lunge * 0.7)
    return np.asarray(np.stack([x, y], 1) + tuple(sprite.at) + pull)


_HUMPS = ((0.84, 1.0), (0.58, 0.75), (0.31, 0.49), (0.0, 0.21))


def serpent_below(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    for at in _coil(sprite, pen.clock, np.linspace(0, 1, 22)).tolist():
        pen.puff("glow#0a4448", at, size * 1.4, 0.6 * sprite.risen)
    for i, at in enumerate(_coil(sprite, pen.clock, np.array(_HUMPS).ravel()).tolist()):
        _churn(pen, Vector2(at), size * 1.1, i * 0.29, sprite.risen)


def serpent(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    for start, end in _HUMPS:
        t = np.linspace(end, start, 30)
        arch = np.sin(np.linspace(0, math.pi if start else math.pi / 2, 30)) * size * 0.42 * sprite.risen
        spine = _coil(sprite, pen.clock, t) - arch[:, None] * (0, 1)
        radii = size * (0.5 - 0.42 * t**2.6) * sprite.risen
        _limb(pen, spine, radii, _SERPENT, 1 if abs(sprite.facing) % 360 > 90 else -1, arch * 0.8)
        for (x, y), radius in zip(spine[5:-3:6].tolist(), radii[5:-3:6].tolist(), strict=True):
            pen.puff("flame", (x, y - radius * 0.7), radius * 1.2, sprite.risen)
    for at in _coil(sprite, pen.clock, np.array(_HUMPS).ravel())[[0, 1, 2, 3, 4, 5, 7]].tolist():
        pen.puff("foam1", (at[0], at[1] + size * 0.12), size * 0.9, sprite.risen * 0.75)
    head = Vector2(spine[-1].tolist()) + polar(size * 0.4, sprite.facing)
    pen.puff("serpent", head, size * 3.2, sprite.risen * 2, sprite.facing + 10 * pen.pulse(4.8) - 5, 5)


def leviathan_below(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    for i, (along, girth) in enumerate(((-1.5, 1.1), (-0.7, 1.2), (0.1, 1.7), (0.9, 1.7))):
        at = sprite.at + polar(size * along, sprite.facing)
        pen.puff("glow#061830", at + Vector2(0.3, 0.4), size * girth * 1.7, 0.6 * sprite.risen)
        _churn(pen, at, size * girth, i * 0.27, sprite.risen)


def leviathan(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    pen.puff("leviathan", sprite.at, size * 3.7, sprite.risen * 1.3, sprite.facing, 3)
    blow = pen.clock / 5 % 1 * 4
    if blow < 1:
        hole = sprite.at + polar(size * 0.75, sprite.facing)
        pen.puff(
            "spout",
            hole - Vector2(0, size * 0.5 * blow**0.5),
            size * 1.3 * blow**0.5,
            (1 - blow**2) * sprite.risen,
        )


BELOW = {"kraken": kraken_below, "serpent": serpent_below, "leviathan": leviathan_below}
ABOVE = {"kraken": kraken, "serpent": serpent, "leviathan": leviathan}
