"""The table as arrays, and what every vessel could do to every other."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.ai.fan import Floats
from game.ai.ledger import COLUMNS, ROW, ledger_of
from game.ai.threat import TABLE_SIZE, cells
from game.ai.worth import bounty_of
from game.geometry.capsule import Capsule
from game.geometry.pose import bearing, direction, offset
from game.model.battle import Battle
from game.model.state import State, Vessel

#: Hitting one better lands about this share more.
ONE_BETTER = 0.42
# With more vessels than this, it pays to leave out those that are far away.
_FEW = 24


def loss(hits: Floats, hull: Floats, worth: Floats) -> Floats:
    """The worth that expected hits take from a target, which can lose no more than it has."""
    lost: Floats = worth * np.tanh(hits / hull)
    return lost


class Pairs(NamedTuple):
    """Each vessel with each enemy that its table may reach: their rows, and the hits that it can expect."""

    firer: np.ndarray
    target: np.ndarray
    moving: Floats
    standing: Floats
    #: What the weather gauge adds, as a share.
    gauge: Floats | float


class Survey:
    """A row for each vessel afloat, then one for each risen monster. Headings are radians.

    With `around`, it holds only what is near enough to matter to that vessel.
    """

    def __init__(self, battle: Battle, state: State, around: Vessel | None = None) -> None:
        self.battle, self.state = battle, state
        self.ledger = ledger_of(battle)
        self.stretch = self.ledger.stretch
        #: Of every vessel afloat, near or not.
        self.entries = entries = self.ledger.entries(battle, state)
        if around and len(entries) > _FEW:
            here, far = around.pose[:2], 30 * self.stretch
            entries = [
                each
                for each in entries
                if math.dist(each[0].pose[:2], here) < far or each[0].unit == around.unit
            ]
        self.vessels, rows = [each[0] for each in entries], [each[1] for each in entries]
        marks = state.turn.marks
        ready = [vessel.unit not in marks for vessel in self.vessels]
        for monster in state.hazards.values():
            if monster.solid:
                worth = bounty_of(battle, monster) * monster.hull / monster.full_hull
                worth *= 1.0 if monster.acts_left is None else 0.5
                rows.append(ROW.pack(*monster.at, 0, 0, monster.radius, monster.hull, worth, -1, *[0] * 7))
                ready.append(False)
        self.downwind = direction(state.wind_from + 180)
        self._rows = b"".join(rows)
        self.columns = columns = np.frombuffer(self._rows, np.float32).reshape(-1, COLUMNS).T.copy()
        self.x, self.y, self.heading, self.spine, self.radius, self.hull, self.worth, self.team = columns[:8]
        self.power, self.rigged, self.rakeable, self.speed, self.lobs = columns[8:13]
        #: [moving or standing, row]: where each vessel's table starts among the ledger's.
        self.starts = columns[13:].astype(np.intp) * TABLE_SIZE
        self.ready = np.array(ready, np.float32)

    def row(self, vessel: Vessel) -> int:
        return [each.id for each in self.vessels].index(vessel.id)

    def screened(self, firer: int, target: int) -> bool:
        """Whether land lies between the middle of one row and the rim of another."""
        x, y = self.x.item, self.y.item
        here, there = (x(firer), y(firer)), (x(target), y(target))
        rim = offset(there, bearing(there, here), self.radius.item(target))
        return self.battle.land.touches(Capsule(*here, *rim, 0.0))

    def gauges(self, dx: Floats, dy: Floats) -> tuple[Floats | float, Floats | float]:
        """How likely a firer is to have the weather gauge of a target that way once it has moved, and the
        target of the firer."""
        if not self.battle.numbers.gauge_angle:
            return 0.0, 0.0
        away = np.hypot(dx, dy) + 1e-3
        downwind = 0.4 * ((dx * self.downwind[0] + dy * self.downwind[1]) / away)
        near = away < self.battle.numbers.gauge_range + 7
        return np.maximum(0.15 + downwind, 0) * near, np.maximum(0.15 - downwind, 0) * near

    @cached_property
    def pairs(self) -> Pairs:
        # Nominating, activating and planning a move all look at the same table.
        key = self.ledger, self.downwind, self._rows
        last: tuple[object, Pairs] | None = self.battle.memo.get(Pairs)
        if last is None or last[0] != key:
            last = self.battle.memo[Pairs] = key, self._pairs()
        return last[1]

    def _pairs(self) -> Pairs:
        n, tables = len(self.vessels), self.ledger.tables()
        near = self.team != self.team[:n, None]
        if n > _FEW:
            # A first sieve, the long way of the sea.
            along = self.x if self.battle.sea.width > self.battle.sea.height else self.y
            near &= np.abs(along - along[:n, None]) < self.ledger.reach
        firer, target = np.divmod(near.ravel().nonzero()[0], len(self.x))
        dx, dy = self.x[target] - self.x[firer], self.y[target] - self.y[firer]
        if n > _FEW:
            kept = (dx * dx + dy * dy < self.ledger.reach**2).nonzero()[0]
            firer, target, dx, dy = firer[kept], target[kept], dx[kept], dy[kept]
        places = cells(dx, dy, self.heading[firer], self.heading[target], self.stretch) + self.starts.take(
            firer, 1
        )
        hits = tables.take(places) * self.power[firer]
        return Pairs(firer, target, hits[0], hits[1], ONE_BETTER * self.gauges(dx, dy)[0])

    def losses(self, hits: Floats) -> Floats:
        """For each of the `pairs`, the worth that its hits take."""
        target = self.pairs.target
        exposed = 1 + ONE_BETTER * (self.rigged + self.ready)
        return loss(hits * (exposed[target] + self.pairs.gauge), self.hull[target], self.worth[target])

    @cached_property
    def harm(self) -> Floats:
        """[firer, target]: the worth that a full activation could take."""
        harm = np.zeros((len(self.vessels), len(self.x)), np.float32)
        harm[self.pairs.firer, self.pairs.target] = self.losses(self.pairs.moving)
        return harm

    def imminence(self, later: float) -> Floats:
        """How much each vessel's threat counts: in full while it is ready, and then by `later`."""
        n = len(self.vessels)
        later *= self.state.round < self.battle.rounds
        return np.asarray(later + (1 - later) * self.ready[:n])
