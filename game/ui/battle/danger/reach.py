"""What the ship that is pointed at could do: the water that it can reach, and the ships."""

from collections.abc import Iterator
from dataclasses import replace

from pygame import Surface

from game.engine.danger.risk import threats_by
from game.engine.danger.threats import Threat, is_ready
from game.engine.helm import fan, reach
from game.geometry.pose import Point
from game.model.battle import Battle
from game.model.state import State
from game.rules.units import vessels_of
from game.ui.art.palette import DANGER, IVORY
from game.ui.battle import plotting
from game.ui.battle.danger.spread import Spread
from game.ui.battle.danger.words import could_do, worst_by_unit
from game.ui.sea.camera import Camera
from game.ui.sea.highlights import Highlights
from game.ui.sea.render.errands import AWAITED, Errands

_STEPS_A_FRAME = 10


class Reach:
    def __init__(self, battle: Battle, errands: Errands | None) -> None:
        self.words = ""
        self._battle = battle
        self._work = Spread[Threat | list[Point]](_STEPS_A_FRAME, errands, 2 * AWAITED)
        self._subject: object = None
        self._since = 0.0
        self._waters: list[list[Point]] = []
        self._targets: list[Threat] = []
        self._hostile = False

    def point_at(self, state: State, unit: str, viewer: str, clock: float, dwell: float) -> None:
        """`unit` may be none. It is shown once it has been pointed at for `dwell` seconds."""
        battle, key = self._battle, (unit, state.vessels, state.turn.marks, state.hazards, state.wind_from)
        if key != self._subject:
            self._subject, self._since = key, clock
            self._work.forget()
            self.words, self._waters, self._targets = "", [], []
        if not unit or self.words or not vessels_of(battle, state, unit):
            return
        if self._work.work(key, lambda: self._finding(state, unit)) and clock - self._since >= dwell:
            found = [each for each in self._work.found if isinstance(each, Threat)]
            self._waters = plotting.merged([each for each in self._work.found if isinstance(each, list)])
            self._targets, ready = worst_by_unit(battle, found), is_ready(state, unit)
            self._hostile = bool(viewer) and battle.hostile(viewer, battle.units[unit].fleet)
            self.words = could_do(battle, unit, ready, found)
            if not ready and state.round >= battle.rounds:
                self.words, self._waters = f"{battle.name_of(unit)} will not act again.", []

    def _finding(self, state: State, unit: str) -> Iterator[Threat | list[Point] | None]:
        for vessel in () if self._battle.units[unit].ship.anchored else vessels_of(self._battle, state, unit):
            # Its waters remember the paths, so the outline then costs little.
            yield from (None for _ in fan(self._battle, state, vessel.id))
            yield reach(self._battle, state, vessel.id)
        yield from threats_by(self._battle, state, unit)

    def light(self, lit: Highlights, state: State) -> Highlights:
        """Adds its targets. They take the place of any others, but for the one that is aimed at."""
        if not self.words:
            return lit
        targets = [each.target for each in self._targets]
        units = [state.vessels[each].unit for each in targets if each in state.vessels]
        return replace(lit, targetable=frozenset(targets), named=frozenset((*lit.named, *units)))

    def underlay(self, surface: Surface, camera: Camera, scale: float) -> None:
        for outline in self._waters:
            plotting.water(surface, camera, outline, scale, DANGER if self._hostile else IVORY)
