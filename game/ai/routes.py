"""Routes for a hull that must turn in a circle and mind the wind.

The sea is a lattice of places and headings, joined by short arcs and by warps. The cost of reaching a goal is
worked out for all of them at once, so that any candidate pose can then be looked up.
"""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from game.ai.fan import Floats
from game.ai.pilot import Pilot
from game.geometry.legs import Leg, cut, pose_along
from game.geometry.pose import Point, Pose, offset
from game.model.battle import Edge
from game.model.ships import ShipClass

HEADINGS = 16
_STEP = 360 / HEADINGS
_MOST_PLACES = 2000
_KEPT = 24
_MARGIN = 1.0
# In inches of plain sailing. A warp takes a whole move, and the next is slow. A reef costs half as much.
_WARP = 14.0
_OUT_OF_REACH, _BARRED = 1e3, 1e5


class Handling(NamedTuple):
    """All of a class that a route depends on."""

    radius: float
    length: float
    beam: float
    shallow: bool


class Goal(NamedTuple):
    """Within `near` inches of a point or an edge and, unless it may be `hidden`, in sight of it."""

    place: Point | Edge
    near: float
    hidden: bool = False


def handling_of(ship: ShipClass) -> Handling:
    # A squadron needs water for the vessels on either side of its command ship.
    beam = ship.beam + (ship.role == "squadron") * ship.length / 2
    return Handling(min(ship.turn_radius, 10), min(ship.length, 10), beam, "shallow" in ship.traits)


class Lattice:
    """One hull's lattice on one sea. Arrays are flat, by [x, y, heading]."""

    def __init__(self, pilot: Pilot, handling: Handling) -> None:
        self._pilot, self._handling = pilot, handling
        self._cell = max(1.5, math.sqrt(pilot.width * pilot.height / _MOST_PLACES))
        columns, rows = (
            np.arange(0, size + self._cell / 2, self._cell).astype(np.float32)
            for size in (pilot.width, pilot.height)
        )
        self._x, self._y = columns[:, None, None], rows[None, :, None]
        self._shape = len(columns), len(rows), HEADINGS
        run = max(2 * self._cell, handling.radius * math.pi / 4)
        hardest = min(HEADINGS // 4, round(math.degrees(run / handling.radius) / _STEP))
        arcs = [self._arc(Leg(run, steps * _STEP)) for steps in (0, -1, 1, -hardest, hardest)]
        self._next, self._lengths, water, reefs = (np.stack(each) for each in zip(*arcs, strict=True))
        # A real hull is never just on the lattice, so a tight passage may prove to be shut.
        self._risks = np.maximum(np.clip(1 - water / _MARGIN, 0, 1) * 0.6, reefs * 0.5).astype(np.float32)
        self._barred = water < 0
        warps = [self._warp(0, 0, turn) for turn in (-45, 45)]
        warps += [self._warp(way, self._cell, 0) for way in (90, 180, 270)]
        self._warped, self._warp_costs = (np.stack(each) for each in zip(*warps, strict=True))
        self._warp_costs[:, water[0] > _MARGIN] = _BARRED
        self._kept: dict[tuple[Goal, tuple[float, ...]], Floats] = {}

    def index(self, x: Floats, y: Floats, degrees: Floats) -> np.ndarray:
        place = x / self._cell + 0.5, y / self._cell + 0.5, np.rint(degrees / _STEP)
        return np.ravel_multi_index(
            [each.astype(np.intp) for each in place], self._shape, ("clip", "clip", "wrap")
        )

    def _everywhere(self, poses: list[Pose]) -> tuple[Floats, Floats, Floats]:
        """Poses relative to each heading, at every place."""
        x, y, degrees = np.array(poses, np.float32).T
        return self._x + x, self._y + y, degrees

    def _arc(self, leg: Leg) -> tuple[np.ndarray, Floats, Floats, np.ndarray]:
        """Where it leads, its length by heading, the least water beside it, and whether it meets a reef."""
        pilot, hull = self._pilot, self._handling
        starts = [Pose(0, 0, _STEP * i) for i in range(HEADINGS)]
        water, reef = np.full(self._shape, 9, np.float32), np.zeros(self._shape, bool)
        bow = Leg(max(0.0, hull.length - hull.beam) / 2)
        for run in np.linspace(0, leg.length, 1 + math.ceil(leg.length / max(0.8, pilot.cell))).tolist():
            x, y, _ = self._everywhere([pose_along(start, (*cut((leg,), run), bow)) for start in starts])
            np.minimum(water, pilot.room(x, y) - hull.beam / 2, out=water)
            if pilot.has_reefs and not hull.shallow:
                reef |= pilot.read(pilot.reef, x, y) < hull.beam / 2 + 0.3
        np.minimum(water, pilot.room(self._x, self._y), out=water)
        ends = [pose_along(start, (leg,)) for start in starts]
        # Rounding to the lattice must not make any arc a short cut.
        rounded = [self._cell * math.hypot(round(x / self._cell), round(y / self._cell)) for x, y, _ in ends]
        lengths = np.maximum(np.array(rounded, np.float32), np.float32(leg.length))
        return self.index(*self._everywhere(ends)).ravel(), lengths, water.ravel(), reef.ravel()

    def _warp(self, way: float, shift: float, turn: float) -> tuple[np.ndarray, Floats]:
        """A warp may lead off a shore, but never onto or across one."""
        ends = [Pose(*offset((0, 0), _STEP * i + way, shift), _STEP * i + turn) for i in range(HEADINGS)]
        x, y, degrees = self._everywhere(ends)
        room, here = self._pilot.room, self._pilot.room(self._x, self._y)
        least = np.minimum(here, self._handling.beam / 2)
        free = (room(x, y) >= least) & (room((x + self._x) / 2, (y + self._y) / 2) >= least)
        return self.index(x, y, degrees).ravel(), np.where(free, _WARP, _BARRED).astype(np.float32).ravel()

    @cached_property
    def trouble(self) -> Floats:
        """From 0 to 1: how soon a hull must run into something, however it is steered."""
        trouble = np.zeros(self._next.shape[1], np.float32)
        for _ in range(3):
            ahead = np.maximum(0.6 * trouble[self._next], self._risks)
            trouble = np.where(self._barred, np.float32(1), ahead).min(0)
        return trouble

    def costs(self, goal: Goal, paces: tuple[float, ...]) -> Floats:
        """Inches of plain sailing to a goal. `paces` are the shares of its speed on each heading."""
        # An lru_cache of a bound method would be a cycle, and keep an old sea's arrays in memory.
        if (costs := self._kept.get((goal, paces))) is None:
            if len(self._kept) >= _KEPT:
                self._kept.clear()
            costs = self._kept[goal, paces] = self._work_out(goal, paces)
        return costs

    def _work_out(self, goal: Goal, paces: tuple[float, ...]) -> Floats:
        steps = np.tile(self._lengths / np.array(paces, np.float32), self._shape[0] * self._shape[1])
        steps += np.float32(_BARRED) * self._barred + np.float32(_WARP) * self._risks
        costs = np.repeat(self._arrival(goal).ravel(), HEADINGS).astype(np.float32)
        before = math.inf
        while (total := float(costs.sum(dtype=float))) < before - 1:
            before = total
            for _ in range(4):
                np.minimum(costs, (costs.take(self._next) + steps).min(0), out=costs)
            np.minimum(costs, (costs.take(self._warped) + self._warp_costs).min(0), out=costs)
        return costs

    def _arrival(self, goal: Goal) -> Floats:
        """Nothing where the goal is reached. One that cannot be still draws a hull as near as it can get."""
        pilot, (x, y) = self._pilot, np.broadcast_arrays(self._x, self._y)
        if isinstance(goal.place, str):
            away = pilot.to_edge(goal.place, x, y)
            reached = away <= goal.near
        else:
            dx, dy = goal.place[0] - x, goal.place[1] - y
            away = np.hypot(dx, dy)
            reached = away <= max(goal.near, self._cell)
            if not goal.hidden:
                along = np.linspace(0, 1, 3 * math.ceil(goal.near) + 2, dtype=np.float32)[:, None]
                line = x[reached] + dx[reached] * along, y[reached] + dy[reached] * along
                reached[reached] = (pilot.read(pilot.shore, *line) > 0.25).all(0)
        return np.where(reached, 0, _OUT_OF_REACH + 3 * away)


routes_of = lru_cache(maxsize=16)(Lattice)
