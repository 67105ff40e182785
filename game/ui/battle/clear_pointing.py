"""Pointing at something without hiding the words round it."""

import math
from collections.abc import Sequence

from pygame import FRect, Rect

from game.ui.battle.pointing import point_at, space_of
from game.ui.widgets.ui import Ui

#: How far a control's arrow sinks onto its ring: in the top bar, in a panel, and on the prompt line.
_ON_TOP, _IN_A_PANEL, _AT_THE_FOOT = -18, -11, -23
_LIFTS = range(0, 60, 6)


def point_clear(ui: Ui, place: FRect, time: float, names: Sequence[Rect], *, on_the_sea: bool) -> None:
    """On the sea, the ring passes under `names`, and the arrow stands above them."""
    if not on_the_sea:  # a control has words close on every side, so its arrow keeps to the ring
        at_the_foot = place.bottom > ui.rect.bottom - place.h
        lift = _IN_A_PANEL if place.h > 60 else _AT_THE_FOOT if at_the_foot else _ON_TOP
        point_at(ui, place, 0, on_the_sea=False, lift=lift + 1.5 * math.sin(time * 6))
        return
    ring, arrow = space_of(ui, place)
    away = 1 if arrow.centery > ring.centery else -1
    clear = (
        lift
        for lift in _LIFTS
        if ui.pixels(arrow.inflate(0, -10).move(0, away * lift)).collidelist(names) < 0
    )
    near = ui.pixels(ring.inflate(24, 24)).clip(ui.surface.get_rect())
    spared = [(ui.surface.subsurface(part).copy(), part) for name in names if (part := name.clip(near))]
    point_at(ui, place, time, on_the_sea=True, lift=next(clear, 0))
    ui.surface.blits(spared)
