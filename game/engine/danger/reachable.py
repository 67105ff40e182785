"""A few hundred of the poses that a vessel's next move could end in, and roughly which are open to it."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import chain

import numpy as np

from game.geometry.arrays import Flags, Floats, Poses, distances_to
from game.geometry.capsule import Capsule, distance_to
from game.geometry.legs import Leg, Legs, arc, cut, pose_along, turn_then_run
from game.geometry.pose import Point, Pose, offset, to_world
from game.geometry.terrain import Terrain
from game.model.battle import Battle
from game.model.inputs import Course
from game.model.state import State, Vessel
from game.rules.movement import AHEAD, allowance, may_warp, turn_radius
from game.rules.waters import solids_near

_STEPS = 10
_ORIGIN = Pose(0, 0, 0)
# Rounding must not make a warp too long.
_INSIDE = 0.999


@lru_cache(maxsize=128)
def _paths(radius: float, limit: float) -> tuple[tuple[Legs, ...], Floats]:
    """Whole moves, and the pose at each step of each in the vessel's own frame."""
    if not limit:
        return (), np.empty((0, 3), np.float32)
    most = min(240.0, math.degrees(limit / radius))
    paths = [turn_then_run(most * i / 7, radius, limit) for i in range(-7, 8)]
    for side in (-1, 1):
        hard = arc(side * 360, radius)
        paths += [(Leg(limit * part), hard) for part in (0.15, 0.3, 0.45, 0.6, 0.75)]
        for part in (0.12, 0.25, 0.4, 0.55):
            swerve = arc(-side * min(most, 150) * part, radius)
            paths += [(swerve, hard), (swerve, Leg(limit * (1 - part) / 2), hard)]
    steps = [pose_along(_ORIGIN, path, limit * (i + 1) / _STEPS) for path in paths for i in range(_STEPS)]
    return tuple(paths), np.fromiter(chain(*steps), np.float32).reshape(-1, 3)


class Reachable:
    """`poses` are the steps of each path, then any warps, and last where it lies now."""

    def __init__(
        self,
        land: Terrain,
        table: Point,
        vessel: str,
        start: Pose,
        size: Point,
        sailing: tuple[float, float, float],
        warps: tuple[Pose, ...],
    ) -> None:
        radius, self._limit, way = sailing
        self._vessel, self._start, self._warps, (self._length, self._beam) = vessel, start, warps, size
        self._paths, local = _paths(radius, self._limit)
        self._sailed = len(local)
        (aside, astern, turn), angle = local.T, math.radians(start.heading)
        x = start.x + aside * math.cos(angle) - astern * math.sin(angle)
        y = start.y + aside * math.sin(angle) + astern * math.cos(angle)
        others = np.array([*warps, start], np.float32).T
        x, y, heading = np.concatenate([(x, y, turn + start.heading), others], 1)
        self.poses = Poses(x, y, np.radians(heading))
        self._kept_way = np.arange(1, _STEPS + 1) / _STEPS >= way - 1e-6

        ends = np.array([[-1], [0], [1]], np.float32) * (self._length - self._beam) / 2
        self._x, self._y = x + ends * np.sin(self.poses.heading), y - ends * np.cos(self.poses.heading)
        edge = np.minimum(np.minimum(self._x, table[0] - self._x), np.minimum(self._y, table[1] - self._y))
        self._aground = (edge < self._beam / 2).any(0)
        if land.distance(start.point, self.span) < self.span:
            self._aground |= land.within(self._x, self._y, self._beam / 2).any(0)
        # Most hulls are where they were at the last question.
        self._meeting = lru_cache(maxsize=24)(partial(_meeting, self._x, self._y, self._beam / 2))

    @property
    def span(self) -> float:
        """No part of its hull can get further from where its centre is."""
        return (
            max(self._limit, *(math.dist(self._start.point, w.point) for w in self._warps), 0)
            + self._length / 2
        )

    def ends(self, hulls: Iterable[Capsule]) -> tuple[Flags, Flags]:
        """The poses at which a move can end among these hulls, and those after which it would be stopped."""
        blocked = self._aground.copy()
        for hull in hulls:
            if distance_to(hull, *self._start.point) < self.span:
                blocked |= self._meeting(hull)
        paths = blocked[: self._sailed].reshape(-1, _STEPS)
        np.logical_or.accumulate(paths, 1, out=paths)
        stopped, open = np.zeros_like(blocked), ~blocked
        stopped[: self._sailed].reshape(-1, _STEPS)[:, :-1] = paths[:, 1:] & ~paths[:, :-1]
        open[: self._sailed].reshape(-1, _STEPS)[:] &= self._kept_way
        open[-1] = False
        return open | stopped, stopped

    def course(self, index: int, stopped: bool) -> Course:
        """The order for a pose. One that is `stopped` holds on until it touches."""
        if index >= self._sailed:
            return Course(self._vessel, warp=self._warps[index - self._sailed])
        path, step = divmod(index, _STEPS)
        return Course(self._vessel, cut(self._paths[path], self._limit * (step + 1 + stopped) / _STEPS))


def _meeting(x: Floats, y: Floats, radius: float, hull: Capsule) -> Flags:
    return np.asarray((distances_to(hull, x, y) < radius).any(0))


_shared = lru_cache(maxsize=128)(Reachable)


def reachable(battle: Battle, state: State, vessel: Vessel) -> tuple[Reachable, Flags, Flags]:
    """A vessel's poses, and its `Reachable.ends` among the hulls of this state."""
    ship, numbers, start = battle.ships[vessel.id], battle.numbers, vessel.pose
    warps: tuple[Pose, ...] = ()
    if not ship.anchored and may_warp(battle, state, vessel):
        shift, pivot = numbers.warp_distance * _INSIDE, numbers.warp_pivot * _INSIDE
        spots = [(0.0, 0.0), *(offset((0, 0), way, shift) for way in range(AHEAD + 1, 360 - AHEAD, 67))]
        warps = tuple(
            Pose(*to_world(start, -astern, aside), (start.heading + turn) % 360)
            for aside, astern in spots
            for turn in (-pivot, 0, pivot)
        )
    sailing = turn_radius(battle, vessel), allowance(battle, state, vessel.id), numbers.way
    table, size = (battle.sea.width, battle.sea.height), (ship.length, ship.beam)
    found = _shared(battle.land, table, vessel.id, start, size, sailing, warps)
    near = solids_near(battle, state, *start.point, found.span, lambda other: other.unit == vessel.unit)
    return found, *found.ends(hull for _, hull in near)
