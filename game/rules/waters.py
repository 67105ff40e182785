"""What a hull can run into, and where it first touches."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from game.geometry.capsule import Capsule, circle, edge_gap, gap, hull_at
from game.geometry.legs import Legs, length_of, pose_along
from game.geometry.pose import Point, Pose
from game.geometry.terrain import Terrain
from game.model.battle import Battle
from game.model.state import State, Vessel

LAND = "land"
EDGE = "edge"
# Near an obstacle a path is checked this often: far less than the narrowest hull.
_STRIDE = 0.15
_REMEMBERED = 64
# Most hulls have not moved since they were last asked for.
_resting_hull = lru_cache(maxsize=2048)(hull_at)


def obstacle_name(battle: Battle, obstacle: str) -> str:
    return {LAND: "the land", EDGE: "the edge of the table"}.get(obstacle) or battle.name_of(obstacle)


def solids_near(
    battle: Battle, state: State, x: float, y: float, reach: float, ignore: Callable[[Vessel], bool]
) -> list[tuple[str, Capsule]]:
    """The hulls and risen monsters that may come within `reach` of a point."""
    ships = battle.ships
    near = []
    for other in state.vessels.values():
        pose = other.pose
        ship = ships[other.id]
        if math.hypot(pose[0] - x, pose[1] - y) < reach + ship.length / 2 and (
            other.fate == "afloat" and not ignore(other)
        ):
            near.append((other.id, _resting_hull(pose, ship.length, ship.beam)))
    near += [(each.id, circle(each.at, each.radius)) for each in state.hazards.values() if each.solid]
    return near


def waters_around(
    battle: Battle, state: State, vessel: Vessel, reach: float, mates: bool = False
) -> "Waters":
    """The obstacles within `reach` of one vessel. Its mates count only if `mates` is set."""
    ship, sea = battle.ships[vessel.id], battle.sea
    room = battle.numbers.sea_room
    reach += ship.length / 2 + room + 0.1
    ignore = (lambda v: v.id == vessel.id) if mates else (lambda v: v.unit == vessel.unit)
    near = tuple(solids_near(battle, state, vessel.pose.x, vessel.pose.y, reach, ignore))
    team, vessels = battle.team_of[vessel.fleet], state.vessels
    friends = tuple(hull for hull in near if room and hull[0] in vessels and vessels[hull[0]].fleet in team)
    table, size = (sea.width, sea.height), (ship.length, ship.beam)
    return _shared(battle.land, table, vessel.pose, size, reach, near, friends, room)


class Waters:
    """What a hull at `start` can meet. It remembers its latest runs."""

    def __init__(
        self,
        land: Terrain,
        table: Point,
        start: Pose,
        size: Point,
        reach: float,
        near: tuple[tuple[str, Capsule], ...],
        friends: tuple[tuple[str, Capsule], ...],
        room: float,
    ) -> None:
        self._friends, self._room = friends, room
        self._table, self._start = table, start
        self._length, self._beam = size
        self._land = land if land.distance(start.point, reach) < reach else None
        self._solids = [
            (name, hull, *hull.centre, math.dist(hull[:2], hull[2:4]) / 2 + hull.radius + self._length / 2)
            for name, hull in near
        ]
        self._runs: dict[Legs, tuple[float, str]] = {}

    def clearance(self, pose: Pose) -> tuple[float, str]:
        """No more than the water around the hull, negative on contact, and the nearest obstacle."""
        hull = hull_at(pose, self._length, self._beam)
        x, y, _ = pose
        least, nearest = edge_gap(hull, *self._table), EDGE
        for name, solid, cx, cy, span in self._solids:
            if math.hypot(cx - x, cy - y) - span < least and (water := gap(hull, solid)) < least:
                least, nearest = water, name
        if self._land is not None and least >= 0:
            water = self._land.distance((x, y), least + self._length) - self._length / 2
            if water <= 0:
                water = -1.0 if self._land.touches(hull) else 0.0
            if water < least:
                least, nearest = water, LAND
        return least, nearest

    def obstacle_at(self, pose: Pose) -> str:
        """What the hull would overlap there, if anything."""
        water, obstacle = self.clearance(pose)
        return obstacle if water < 0 else ""

    def obstacle_towards(self, point: Point) -> str:
        """What lies on the straight line from the hull's centre to a point, if anything."""
        line = Capsule(*self._start.point, *point, 0.0)
        if self._land is not None and self._land.touches(line):
            return LAND
        return next((name for name, solid, *_ in self._solids if gap(line, solid) < 0), "")

    def crowded_by(self, pose: Pose) -> str:
        """A friend that would be left too little sea room, if there is one."""
        hull = hull_at(pose, self._length, self._beam)
        return next((name for name, friend in self._friends if gap(hull, friend) < self._room), "")

    def sweep(self, pose_at: Callable[[float], Pose], length: float, swing: float) -> tuple[float, str]:
        """How far a hull gets, and what stops it. `swing` is its greatest turn, in radians an inch."""
        # No point of the hull moves faster than this, so a stride within the clearance is safe.
        pace = 1 + swing * (self._length - self._beam) / 2
        done, water = 0.0, self.clearance(self._start)[0]
        while done < length:
            ahead = min(length, done + max(_STRIDE, water) / pace)
            water, obstacle = self.clearance(pose_at(ahead))
            if water < 0:
                return self._back_off(pose_at, done, ahead), obstacle
            done = ahead
        return length, ""

    def _back_off(self, pose_at: Callable[[float], Pose], clear: float, blocked: float) -> float:
        while blocked - clear > 0.02:
            middle = (clear + blocked) / 2
            if self.clearance(pose_at(middle))[0] < 0:
                blocked = middle
            else:
                clear = middle
        return clear

    def run(self, legs: Legs) -> tuple[float, str]:
        """How far the vessel gets along its legs, and what stops it."""
        if legs not in self._runs:
            if len(self._runs) > _REMEMBERED:
                self._runs.clear()
            swing = max((1 / leg.radius for leg in legs), default=0.0)
            self._runs[legs] = self.sweep(partial(pose_along, self._start, legs), length_of(legs), swing)
        return self._runs[legs]

    def run_with_room(self, legs: Legs) -> tuple[float, str]:
        """The same, but stopping where it last had sea room. If it never has any, it goes on regardless."""
        if not length_of(legs):
            return 0.0, ""
        distance, stopped_by = self.run(legs)
        if self._friends and (friend := self.crowded_by(pose_along(self._start, legs, distance))):
            for strides in range(1, math.ceil(distance / _STRIDE) + 1):
                short = max(0.0, distance - strides * _STRIDE)
                if not self.crowded_by(pose_along(self._start, legs, short)):
                    return short, friend
        return distance, stopped_by


# A course is tried, previewed and then sailed in the same waters.
_shared = lru_cache(maxsize=_REMEMBERED)(Waters)
