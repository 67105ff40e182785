"""Drawing the eye to something, for a lesson or a hint."""

import math

import pygame
from pygame import FRect, Vector2

from game.model.state import State
from game.ui.art.palette import INK
from game.ui.battle.hooks import Pointer
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui

_GOLD = "#ffd65a"


def place_of(ui: Ui, sea: SeaView, state: State, pointer: Pointer) -> FRect | None:
    if pointer.spot is not None:
        x, y = sea.camera.to_screen(pointer.spot) / ui.scale
        return FRect(x - 22, y - 22, 44, 44)
    if control := ui.controls.by_id.get(pointer.control):
        return ui.units(control.rect)
    ids = [vessel.id for vessel in state.afloat() if pointer.unit in (vessel.unit, vessel.id)]
    ids += [pointer.unit] * (pointer.unit in state.hazards)
    return ui.units(sea.rect_of(ids[0])) if ids else None


def _ring(place: FRect) -> FRect:
    side = 2 * min(max(place.size) / 2 + 6, 110)
    return FRect(0, 0, side, side).move_to(center=place.center)


def _arrow(ui: Ui, ring: FRect) -> tuple[Vector2, str]:
    if ring.top > 90:
        return Vector2(ring.centerx, ring.top - 22), "down"
    if ring.left > ui.rect.w * 0.75 and ring.h > 60:
        return Vector2(ring.left - 22, ring.centery), "right"
    return Vector2(ring.centerx, ring.bottom + 22), "up"


def space_of(ui: Ui, place: FRect) -> tuple[FRect, FRect]:
    """What the ring and the arrow take, for a place on the sea."""
    ring = _ring(place)
    return ring, FRect(0, 0, 48, 48).move_to(center=_arrow(ui, ring)[0])


def point_at(ui: Ui, place: FRect, time: float, *, on_the_sea: bool, lift: float = 0) -> None:
    """A ring round the place, and an arrow that bobs beside it."""
    bob = math.sin(time * 6) * 5
    ring = _ring(place).inflate(bob, bob) if on_the_sea else place.inflate(10, 10).clip(ui.rect)
    for colour, width in ((INK, 6), (_GOLD, 4)):
        if on_the_sea:
            radius = (ring.w + width) / 2
            pygame.draw.aacircle(ui.surface, colour, ui.pixels(place).center, ui.px(radius), ui.px(width))
        else:
            ui.box(ring.inflate(width - 4, width - 4), edge=colour, radius=9, line=width)
    tip, direction = _arrow(ui, ring)
    tip += (bob - lift, 0) if direction == "right" else (0, bob + (lift if direction == "up" else -lift))
    ui.arrow(tip, direction, INK, 21)
    ui.arrow(tip, direction, _GOLD, 16)
