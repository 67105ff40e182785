"""Drawing the eye to something, for a lesson or a hint."""

import math

import pygame
from pygame import FRect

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


def point_at(ui: Ui, place: FRect, time: float, *, on_the_sea: bool) -> None:
    """A ring round the place, and an arrow that bobs beside it."""
    bob = math.sin(time * 6) * 5
    ring = place.inflate(10, 10).clip(ui.rect)
    for colour, width in ((INK, 6), (_GOLD, 4)):
        if on_the_sea:
            radius = min(max(place.size) / 2 + 6, 110) + bob / 2 + width / 2
            pygame.draw.aacircle(ui.surface, colour, ui.pixels(place).center, ui.px(radius), ui.px(width))
            ring = FRect(place.centerx - radius, place.centery - radius, 2 * radius, 2 * radius)
        else:
            ui.box(ring.inflate(width - 4, width - 4), edge=colour, radius=9, line=width)
    if ring.top > 90:
        tip, direction = (ring.centerx, ring.top - 22 + bob), "down"
    elif ring.left > ui.rect.w * 0.75 and ring.h > 60:
        tip, direction = (ring.left - 22 + bob, ring.centery), "right"
    else:
        tip, direction = (ring.centerx, ring.bottom + 22 + bob), "up"
    ui.arrow(tip, direction, INK, 21)
    ui.arrow(tip, direction, _GOLD, 16)
