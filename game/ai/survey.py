"""The table as arrays, and what every vessel could do to every other."""

import math
from functools import cached_property

import numpy as np

from game.ai.fan import Floats
from game.ai.threat import Arms, arms_of, bank_of, cells, stretch_of
from game.ai.worth import SHAKEN_LOSS, bounty_of, worth_of
from game.geometry.capsule import Capsule
from game.geometry.pose import bearing, direction, offset
from game.model.battle import Battle
from game.model.state import State, Vessel
from game.rules.movement import allowance
from game.rules.units import crippled

#: Hitting one better lands about this share more.
ONE_BETTER = 0.42


def loss(hits: Floats, hull: Floats, worth: Floats) -> Floats:
    """The worth that expected hits take from a target, which can lose no more than it has."""
    return np.asarray(worth * np.tanh(hits / hull))


class Survey:
    """A row for each vessel afloat, then one for each risen monster. Headings are radians.

    With `around`, it holds only what is near enough to matter to that vessel.
    """

    def __init__(self, battle: Battle, state: State, around: Vessel | None = None) -> None:
        self.battle, self.state = battle, state
        self.stretch = stretch_of(battle.numbers)
        self.vessels = list(state.afloat())
        if around and len(self.vessels) > 24:
            self.vessels = [
                v
                for v in self.vessels
                if v.unit == around.unit or math.dist(v.pose[:2], around.pose[:2]) < 30 * self.stretch
            ]
        self.monsters = [hazard for hazard in state.hazards.values() if hazard.solid]
        self.row = {vessel.id: i for i, vessel in enumerate(self.vessels)}
        self._teams = {fleet: i for i, team in enumerate(battle.teams) for fleet in team}
        self.downwind = direction(state.wind_from + 180)
        rows = [self._describe(vessel) for vessel in self.vessels]
        for monster in self.monsters:
            worth = bounty_of(battle, monster) * monster.hull / monster.full_hull
            worth *= 1.0 if monster.acts_left is None else 0.5
            rows.append((*monster.at, 0, 0, monster.radius, monster.hull, worth, -1, 0, 0, 0, 0, 0, 0))
        columns = np.array(rows, np.float32).reshape(-1, 14).T.copy()
        self.x, self.y, self.heading, self.spine, self.radius, self.hull, self.worth = columns[:7]
        self.team, self.ready, self.power, self.rigged, self.rakeable, self.speed = columns[7:13]
        self.lobs = columns[13] > 0
        self.exposed = 1 + ONE_BETTER * (self.rigged + self.ready)

    def _describe(self, vessel: Vessel) -> tuple[float, ...]:
        ship = self.battle.ships[vessel.id]
        power = 0.55 if crippled(ship, vessel.hull) else 1.0
        if "shaken" in vessel.conditions:
            power *= 1 - SHAKEN_LOSS
        if self.state.weather == "gale":
            power *= 1 - SHAKEN_LOSS
        x, y, heading = vessel.pose
        ready = vessel.unit not in self.state.turn.marks
        return (
            x, y, math.radians(heading), (ship.length - ship.beam) / 2, ship.beam / 2, vessel.hull,
            worth_of(self.battle, vessel), self._teams[vessel.fleet], ready,
            power, vessel.speed < ship.speed, "armoured" not in ship.traits,
            0 if ship.anchored else vessel.speed, "lob" in ship.traits,
        )  # fmt: skip

    def screened(self, firer: int, target: int) -> bool:
        """Whether land lies between the middle of one row and the rim of another."""
        here, there = ((float(self.x[row]), float(self.y[row])) for row in (firer, target))
        rim = offset(there, bearing(there, here), float(self.radius[target]))
        return self.battle.land.touches(Capsule(*here, *rim, 0.0))

    def gauge(self, dx: Floats, dy: Floats) -> Floats | float:
        """How likely a firer is to have the weather gauge of a target that way, once it has moved."""
        if not self.battle.numbers.gauge_angle:
            return 0.0
        away = np.hypot(dx, dy) + 1e-3
        downwind = (dx * self.downwind[0] + dy * self.downwind[1]) / away
        return np.asarray(np.maximum(0.15 + 0.4 * downwind, 0) * (away < self.battle.numbers.gauge_range + 7))

    def _tables(self, moving: bool) -> tuple[Floats, np.ndarray]:
        """The vessels' tables end to end, and where each vessel's starts."""
        battle = self.battle
        arms: dict[int, Arms] = {}
        keys = []
        for vessel in self.vessels:
            ship = battle.ships[vessel.id]
            if id(ship) not in arms:
                arms[id(ship)] = arms_of(ship, battle.numbers)
            reach = allowance(battle, self.state, vessel.id) * moving
            limit = max(1, round(reach)) if reach else 0
            keys.append((arms[id(ship)], limit))
        return bank_of(keys)

    @cached_property
    def tables(self) -> tuple[Floats, np.ndarray]:
        return self._tables(moving=True)

    @cached_property
    def _cells(self) -> np.ndarray:
        n = len(self.vessels)
        return cells(
            self.x - self.x[:n, None],
            self.y - self.y[:n, None],
            self.heading[:n, None],
            self.heading,
            self.stretch,
        )

    def _harm(self, tables: Floats, starts: np.ndarray) -> Floats:
        n = len(self.vessels)
        gauge = self.gauge(self.x - self.x[:n, None], self.y - self.y[:n, None])
        hits = (
            tables[self._cells + starts[:, None]] * self.power[:n, None] * (self.exposed + ONE_BETTER * gauge)
        )
        return np.asarray(loss(hits, self.hull, self.worth) * (self.team != self.team[:n, None]))

    @cached_property
    def harm(self) -> Floats:
        """[firer, target]: the worth that a full activation could take."""
        return self._harm(*self.tables)

    @cached_property
    def harm_standing(self) -> Floats:
        """The same without moving."""
        return self._harm(*self._tables(moving=False))

    def imminence(self, later: float) -> Floats:
        """How much each vessel's threat counts: in full while it is ready, and then by `later`."""
        n = len(self.vessels)
        later *= self.state.round < self.battle.rounds
        return np.asarray(later + (1 - later) * self.ready[:n])
