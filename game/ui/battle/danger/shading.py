"""The whole sea, shaded by danger."""

from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Color, Surface

from game.engine.danger.chart import CELL, blank_chart, charting
from game.engine.danger.threats import enemies_of, ready_enemies
from game.geometry.arrays import Flags, Floats
from game.model.battle import Battle
from game.model.state import State
from game.model.steps import Steps
from game.ui.battle.danger.spread import Spread
from game.ui.sea.render.errands import ASKED, Errands
from game.ui.sea.render.wash import Wash

_LEAST = 0.15  # hits
_OPACITY, _LINE = (0, 50, 100, 155), 230
_THIS_ROUND, _NEXT_ROUND = "#c4140c", "#24103f"
_PIXELS = 7  # across a cell
_STEPS_A_FRAME = 4
_SHARE = 2  # of the errands' time: more than the waves, and less than what is pointed at
_COLUMNS = 70  # of the picture, in one step


class Shading:
    """It shows this round's danger or, once every enemy has acted, the next round's."""

    def __init__(self, battle: Battle, errands: Errands | None) -> None:
        self.on = False
        self.words = ""
        self._battle = battle
        self._work = Spread[tuple[Wash, str]](_STEPS_A_FRAME, errands, _SHARE)
        self._afloat: list[Flags] = []

    @property
    def wash(self) -> Wash | None:
        return self._work.found[0][0] if self._work.found else None

    def toggle(self) -> None:
        self.on, self.words = not self.on, ""
        self._work.forget()

    def prepare(self, state: State, vessel: str) -> None:
        """The danger is to this vessel, wherever it might be."""
        if self.on and vessel:
            key = vessel, state.vessels, state.turn.marks, state.hazards, state.wind_from
            self._work.share = _SHARE if self._work.found else ASKED
            self._work.work(key, lambda: self._charting(state, vessel))
            self.words = self._work.found[0][1] if self._work.found else "Working out the danger…"

    def _charting(self, state: State, vessel: str) -> Iterator[tuple[Wash, str] | None]:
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
        colour = _THIS_ROUND if ready else _NEXT_ROUND
        picture = yield from self._painting(chart, (_LEAST, third, 2 * third), colour)
        yield Wash(picture, _PIXELS / CELL), words

    def _painting(self, chart: Floats, levels: tuple[float, ...], colour: str) -> Steps[Surface]:
        """Shades with a line between each two, so that they can be told apart without colour."""
        wide, sea = _refined(chart, 0), self._battle.sea
        picture = Surface((len(wide), chart.shape[1] * _PIXELS), pygame.SRCALPHA)
        picture.fill(Color(colour))
        for index, left in enumerate(range(0, len(wide), _COLUMNS)):
            yield
            right = min(len(wide), left + _COLUMNS)
            columns = slice(max(0, left - 1), min(len(wide), right + 1))  # with one to spare, for slopes
            if index == len(self._afloat):
                x, y = (np.mgrid[columns, : picture.height] + 0.5) * CELL / _PIXELS
                self._afloat.append(~self._battle.land.within(x, y, 0))
                yield
            opacity = _opacity(_refined(wide[columns], 1), levels) * self._afloat[index]
            own = slice(left - columns.start, right - columns.start)
            pygame.surfarray.pixels_alpha(picture)[left:right] = opacity[own]
        return picture.subsurface(0, 0, sea.width * _PIXELS / CELL, sea.height * _PIXELS / CELL)


def _opacity(danger: Floats, levels: tuple[float, ...]) -> Floats:
    """A line is faded by each pixel's distance from it, so that it shows no steps when enlarged.

    >>> _opacity(np.full((2, 2), 2.0), (0.15, 2, 4)).tolist()
    [[100.0, 100.0], [100.0, 100.0]]
    >>> _opacity(np.array([[0, 1, 1, 1.99, 3, 3]] * 2), (0.15, 2, 4))[0, 2:].tolist()
    [50.0, 230.0, 100.0, 100.0]
    """
    danger = danger + 0.01  # or wide water at exactly a level would all be line
    across, down = np.gradient(danger)
    slope = np.sqrt(across * across + down * down) + 1e-6
    shade = np.array(_OPACITY, np.float32)[sum((danger >= each).view(np.uint8) for each in levels)]
    off_line = np.minimum.reduce([abs(danger - each) for each in levels]) / slope
    return np.asarray(shade + (_LINE - shade) * (1.15 - off_line).clip(0, 1))


def _refined(chart: Floats, axis: int) -> Floats:
    """A value for each pixel along an axis, with the cells' corners rounded off."""
    cells = chart.shape[axis]
    beside = (chart.take(np.arange(cells) + side, axis, mode="clip") for side in (-1, 1))
    soft = chart * 0.6 + sum(beside) * 0.2
    at = np.clip((np.arange(cells * _PIXELS) + 0.5) / _PIXELS - 0.5, 0, cells - 1)
    low, share = at.astype(int), np.expand_dims(at % 1, 1 - axis).astype(np.float32)
    return np.asarray(
        soft.take(low, axis) * (1 - share) + soft.take(np.minimum(low + 1, cells - 1), axis) * share
    )
