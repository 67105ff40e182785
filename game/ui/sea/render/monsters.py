"""How each monster is drawn: what it stirs up, and its body, which keeps near the rules' circle."""

import math
from functools import partial

import numpy as np
import pygame
from pygame import Vector2

from game.ui.art import puffs
from game.ui.art.fields import Field, stamp
from game.ui.art.limbs import Hide, limb
from game.ui.art.picture import Picture
from game.ui.art.svg import polar
from game.ui.sea.render.hazard_sprite import HazardSprite, Painter
from game.ui.sea.render.pen import Pen

_SWAYS = 8  # Times a second that a limb is painted afresh.
_KRAKEN = Hide("#62318f", "#a8489a", "#e8909c", "#b468c8")
_SERPENT = Hide("#2a9468", "#1c7060", "#f0d888", "#6cc880")
# The kraken's arms: direction, length in body radii, and which way the tip curls.
_ARMS = (
    (238, 1.00, 1),
    (192, 1.00, 1),
    (150, 0.96, 1),
    (108, 0.80, 1),
    (62, 0.88, -1),
    (14, 1.04, -1),
    (-34, 1.04, -1),
)


def _draw_limb(pen: Pen, sprite: HazardSprite, index: int, urgent: bool, paint: Painter) -> None:
    moment = pen.clock if urgent else int(pen.clock * _SWAYS + index / len(_ARMS))
    look = moment, sprite.risen, sprite.facing, sprite.lunge * urgent
    sprite.part(index, pen, look, paint, urgent).draw(pen.surface, pen.camera.to_screen(sprite.at))


def _churn(pen: Pen, at: Vector2, size: float, phase: float, alpha: float) -> None:
    """Where something breaks the surface."""
    age = (pen.clock / 2.6 + phase) % 1
    pen.puff("ring", at, size * (0.8 + age), math.sin(age * math.pi) * 0.55 * alpha)
    pen.puff("foam0", at, size * 1.25, alpha)


_ALONG = 1 - np.linspace(1, 0.02, 60) ** 1.25  # Beads crowd toward the tip, where they are small.


def _root(sprite: HazardSprite, index: int) -> Vector2:
    """Where an arm leaves the water, from the middle of the body."""
    return (polar(0.55, _ARMS[index][0]) + Vector2(0, 0.05)) * sprite.hazard.radius


def _arm(sprite: HazardSprite, clock: float, index: int, striking: bool, scale: float) -> Picture:
    angle, length, curl = _ARMS[index]
    size, t, root = sprite.hazard.radius, _ALONG, _root(sprite, index)
    sway = math.sin(clock * 0.9 + index * 1.9)
    bend = curl * (-0.75 * np.sin(t * 6 + sway * 0.7 - 0.5) + (7.2 + sway * 1.4) * t**4.5) + math.radians(
        angle + sway * 7
    )
    steps = np.diff(t, prepend=0) * size * length * sprite.risen
    if striking:
        gap, aim = (sprite.prey - sprite.at - root).as_polar()
        aim = angle + (aim - angle + 180) % 360 - 180
        bend += (
            math.radians(aim) + curl * (0.45 * np.sin(t * 7 - 2.4) * (1 - t) + 6 * t**7) - bend
        ) * sprite.lunge
        steps *= 1 + ((gap + 0.6) * 1.3 / (size * length) - 1) * sprite.lunge
    spine = np.cumsum(np.stack([np.cos(bend), np.sin(bend)], 1) * steps[:, None], 0) + tuple(root)
    radii = size * (0.025 + 0.14 * (1 - t) ** 0.9) * min(1, sprite.risen * 1.5)
    return limb(spine, radii, _KRAKEN, curl, t**0.5 * size * 0.14, scale)


def kraken_below(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    pen.puff("glow#1c1654", sprite.at, size * 4.5, sprite.risen)
    for index in range(len(_ARMS)):
        _churn(pen, sprite.at + _root(sprite, index), size * 0.6, index * 0.37, sprite.risen)
    _churn(pen, sprite.at + Vector2(0, size * 0.2), size * 1.7, 0, sprite.risen * 0.6)


def kraken(pen: Pen, sprite: HazardSprite) -> None:
    size, risen = sprite.hazard.radius, sprite.risen
    toward = (sprite.prey - sprite.at).as_polar()[1]
    nearest = min(range(len(_ARMS)), key=lambda i: abs((_ARMS[i][0] - toward + 180) % 360 - 180))
    for index in range(len(_ARMS)):
        striking = sprite.lunge > 0 and index == nearest
        _draw_limb(pen, sprite, index, striking, partial(_arm, sprite, pen.clock, index, striking))
        # Foam over the root, so that the arm comes out of the sea instead of lying on it.
        root = sprite.at + _root(sprite, index) * 0.91
        pen.puff("glow#3c3c90", root, size * 0.45, risen)
        pen.puff(f"foam{index % 2}", root, size * 0.45, risen * (0.8 + 0.2 * pen.pulse(1.7, index * 0.3)))
    bob = Vector2(0, size * (0.04 * pen.pulse(3.4) - 0.12))
    pen.puff("kraken", sprite.at + bob, size * 1.9 * (0.6 + 0.4 * risen), risen * 2, 20, 20)


def _coil(sprite: HazardSprite, clock: float, t: Field) -> Field:
    """Points of the serpent's body, from 0 at its neck to 1 at its tail."""
    size, turn = sprite.hazard.radius, math.radians(sprite.facing)
    # It lies coiled round its own head.
    ripple = 0.06 * np.sin(t * 19 - clock * (7 if sprite.acting else 1.3))
    out, angle = size * (0.2 + (0.68 + ripple) * np.minimum(1, t * 6)), turn + math.pi + t * 5.9
    x, y = out * np.cos(angle), out * np.sin(angle)
    pull = np.maximum(0, 1 - t * 4)[:, None] * tuple((sprite.prey - sprite.at) * sprite.lunge * 0.7)
    return np.asarray(np.stack([x, y], 1) + tuple(sprite.at) + pull)


_HUMPS = ((0.84, 1.0), (0.58, 0.75), (0.31, 0.49), (0.0, 0.21))


def serpent_below(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    for at in _coil(sprite, pen.clock, np.linspace(0, 1, 22)).tolist():
        pen.puff("glow#0a4448", at, size, 0.6 * sprite.risen)
    for i, at in enumerate(_coil(sprite, pen.clock, np.array(_HUMPS).ravel()).tolist()):
        _churn(pen, Vector2(at), size * 0.7, i * 0.29, sprite.risen)


def _hump(sprite: HazardSprite, clock: float, index: int, scale: float) -> Picture:
    size, (start, end) = sprite.hazard.radius, _HUMPS[index]
    t = np.linspace(end, start, 30)
    arch = np.sin(np.linspace(0, math.pi if start else math.pi / 2, 30)) * size * 0.2 * sprite.risen
    spine = _coil(sprite, clock, t) - arch[:, None] * (0, 1) - tuple(sprite.at)
    radii = size * (0.3 - 0.23 * t**2.6) * sprite.risen
    hump = limb(spine, radii, _SERPENT, 1 if sprite.facing % 360 // 90 in (1, 2) else -1, arch * 0.8, scale)
    for (x, y), radius in zip(
        (spine[5:-3:6] * scale).tolist(), (radii[5:-3:6] * scale).tolist(), strict=True
    ):
        fin = pygame.transform.smoothscale(puffs.puff("flame"), (radius * 1.2, radius * 1.2))
        stamp(hump.surface, fin, hump.anchor + Vector2(x, y - radius * 0.7))
    return hump


def serpent(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    for index in range(len(_HUMPS)):
        _draw_limb(
            pen, sprite, index, sprite.acting or sprite.lunge > 0, partial(_hump, sprite, pen.clock, index)
        )
    for at in _coil(sprite, pen.clock, np.array(_HUMPS).ravel())[[0, 1, 2, 3, 4, 5, 7]].tolist():
        pen.puff("foam1", (at[0], at[1] + size * 0.12), size * 0.5, sprite.risen * 0.75)
    neck = Vector2(*_coil(sprite, pen.clock, np.zeros(1))[0]) - Vector2(0, size * 0.2 * sprite.risen)
    head = neck + polar(size * 0.4, sprite.facing)
    pen.puff("serpent", head, size * 2, sprite.risen * 2, sprite.facing + 10 * pen.pulse(4.8) - 5, 5)


def leviathan_below(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    for i, (along, girth) in enumerate(((-0.9, 0.7), (-0.45, 0.8), (0.05, 1.2), (0.55, 1.2))):
        at = sprite.at + polar(size * along, sprite.facing)
        pen.puff("glow#061830", at + Vector2(0.3, 0.4), size * girth * 1.7, 0.6 * sprite.risen)
        _churn(pen, at, size * girth, i * 0.27, sprite.risen)


def leviathan(pen: Pen, sprite: HazardSprite) -> None:
    size = sprite.hazard.radius
    pen.puff("leviathan", sprite.at, size * 2.5, sprite.risen * 1.3, sprite.facing, 3)
    blow = pen.clock / 5 % 1 * 4
    if blow < 1:
        hole = sprite.at + polar(size * 0.5, sprite.facing)
        pen.puff(
            "spout",
            hole - Vector2(0, size * 0.5 * blow**0.5),
            size * 1.3 * blow**0.5,
            (1 - blow**2) * sprite.risen,
        )


BELOW = {"kraken": kraken_below, "serpent": serpent_below, "leviathan": leviathan_below}
ABOVE = {"kraken": kraken, "serpent": serpent, "leviathan": leviathan}
