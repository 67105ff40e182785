"""The whole sea, shaded by danger."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pygame
from pygame import Color, Rect, Surface

from game.engine.danger.chart import CELL, blank_chart, charting
from game.engine.danger.threats import enemies_of, ready_enemies
from game.geometry.arrays import Flags, Floats
from game.model.battle import Battle
from game.model.state import State
from game.ui.battle.danger.spread import Spread
from game.ui.sea.camera import Camera

_LEAST = 0.15  # hits
_OPACITY = (0, 50, 100, 155)
_THIS_ROUND, _NEXT_ROUND = "#c4140c", "#24103f"
_PIXELS = 7  # across a cell
_STEPS_A_FRAME = 4
_WHOLE_FRAME = (None,) * _STEPS_A_FRAME


class Shading:
    """It shows this round's danger or, once every enemy has acted, the next round's."""

    def __init__(self, battle: Battle) -> None:
        self.on = False
        self.words = ""
        self._battle = battle
        self._work = Spread[tuple[Surface, str]](_STEPS_A_FRAME)
        self._scaled: tuple[object, Surface, Rect] | None = None

    def toggle(self) -> None:
        self.on, self.words = not self.on, ""
        self._work.forget()

    def prepare(self, state: State, vessel: str) -> None:
        """The danger is to this vessel, wherever it might be."""
        if self.on and vessel:
            key = vessel, state.vessels, state.turn.marks, state.hazards, state.wind_from
            self._work.work(key, lambda: self._charting(state, vessel))
            self.words = self._work.found[0][1] if self._work.found else ""

    def _charting(self, state: State, vessel: str) -> Iterator[tuple[Surface, str] | None]:
        battle, chart = self._battle, blank_chart(self._battle)
        enemies = enemies_of(battle, state, state.vessels[vessel].fleet)
        ready = ready_enemies(battle, state, state.vessels[vessel].fleet)
        later = enemies if state.round < battle.rounds else []
        yield from charting(battle, state, ready or later, vessel, chart)
        name, third = battle.name_of(vessel), max(2, round(battle.ships[vessel].hull / 3))
        scale = f"for under {third} hull, for {third} to {2 * third}, and where it is darkest for more."
        if ready:
            words = f"Red water is where {name} can be hit this round: {scale}"
        elif later:
            words = f"Every enemy has acted. Dark water is where {name} can be hit next round: {scale}"
        else:
            words = "No enemy will act again."
        yield from _WHOLE_FRAME
        fine = _refined(chart) * self._afloat
        yield from _WHOLE_FRAME
        yield _picture(fine, (_LEAST, third, 2 * third), _THIS_ROUND if ready else _NEXT_ROUND), words

    @cached_property
    def _afloat(self) -> Flags:
        columns, rows = blank_chart(self._battle).shape
        x, y = (np.mgrid[: columns * _PIXELS, : rows * _PIXELS] + 0.5) * CELL / _PIXELS
        return ~self._battle.land.within(x, y, 0)

    def underlay(self, surface: Surface, camera: Camera) -> None:
        if not (self.on and self._work.found):
            return
        picture, sea = self._work.found[0][0], self._battle.sea
        if self._scaled is None or self._scaled[0] != (picture, *camera.origin, camera.scale, camera.rect):
            grain, zoom = _PIXELS / CELL, camera.scale * CELL / _PIXELS
            part = camera.view_at(grain).inflate(4, 4).clip(0, 0, sea.width * grain, sea.height * grain)
            place = Rect(
                camera.origin + pygame.Vector2(part.topleft) * zoom, pygame.Vector2(part.size) * zoom
            )
            resize = pygame.transform.scale if camera.moving else pygame.transform.smoothscale
            view = picture, *camera.origin, camera.scale, camera.rect.copy()
            self._scaled = view, resize(picture.subsurface(part), place.size), place
        surface.blit(*self._scaled[1:])


def _refined(chart: Floats) -> Floats:
    """A value for each pixel, with the cells' corners rounded off."""
    fine = chart
    for axis, cells in enumerate(chart.shape):
        beside = (fine.take(np.arange(cells) + side, axis, mode="clip") for side in (-1, 1))
        fine = fine * 0.6 + sum(beside) * 0.2
        at = np.clip((np.arange(cells * _PIXELS) + 0.5) / _PIXELS - 0.5, 0, cells - 1)
        low, share = at.astype(int), np.expand_dims(at % 1, 1 - axis).astype(np.float32)
        fine = fine.take(low, axis) * (1 - share) + fine.take(np.minimum(low + 1, cells - 1), axis) * share
    return fine


def _picture(fine: Floats, levels: tuple[float, ...], colour: str) -> Surface:
    """Shades with a line between each two, so that they can be told apart without colour."""
    level = sum((fine >= each).view(np.uint8) for each in levels)
    opacity = np.array(_OPACITY, np.uint8)[level]
    opacity[1:, 1:][np.diff(level, axis=0)[:, 1:] | np.diff(level, axis=1)[1:] != 0] = 230
    picture = Surface(fine.shape, pygame.SRCALPHA)
    picture.fill(Color(colour))
    pygame.surfarray.pixels_alpha(picture)[:] = opacity
    return picture
