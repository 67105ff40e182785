"""What a hull can run into, and where it first touches."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache, partial

from game.geometry.capsule import Capsule, edge_gap, gap, hull_at
from game.geometry.legs import Legs, length_of, pose_along
from game.geometry.pose import Point, Pose
from game.geometry.terrain import Terrain
from game.model.battle import Battle
from game.model.state import State, Vessel
from game.rules.layout import layout_of

LAND = "land"
EDGE = "edge"
# Near an obstacle a path is checked this often: far less than the narrowest hull.
_STRIDE = 0.15
_REMEMBERED = 64
_HAIR = 1e-6


def obstacle_name(battle: Battle, obstacle: str) -> str:
    return {LAND: "the land", EDGE: "the edge of the table"}.get(obstacle) or battle.name_of(obstacle)


def solids_near(
    battle: Battle, state: State, x: float, y: float, reach: float, ignore: Callable[[Vessel], bool]
) -> list[tuple[str, Capsule]]:
    """The hulls and risen monsters that may come within `reach` of a point."""
    vessels = state.vessels
    near = layout_of(battle, state).near(x, y, reach)
    return [solid for solid in near if solid[0] not in vessels or not ignore(vessels[solid[0]])]


def waters_around(
    battle: Battle, state: State, vessel: Vessel, reach: float, mates: bool = False
) -> "Waters":
    """The obstacles within `reach` of one vessel. Its mates count only if `mates` is set."""
    layout, question = layout_of(battle, state), (vessel.id, vessel.pose, reach, mates)
    waters: Waters | None = layout.answers.get(question)
    if waters:
        return waters
    ship, sea, room = battle.ships[vessel.id], battle.sea, battle.numbers.sea_room
    reach += ship.length / 2 + room + 0.1
    team, near, friends = battle.team_of[vessel.fleet], [], []
    for solid in layout.near(vessel.pose[0], vessel.pose[1], reach):
        other = state.vessels.get(solid[0])
        if other is None or (other.id != vessel.id if mates else other.unit != vessel.unit):
            near.append(solid)
            if room and other and other.fleet in team:
                friends.append(solid)
    table, size = (sea.width, sea.height), (ship.length, ship.beam)
    waters = _shared(battle.land, table, vessel.pose, size, reach, tuple(near), tuple(friends), room)
    return layout.keep(question, waters)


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
        (self._width, self._height), self._start, self._room = table, start, room
        self._length, self._beam = size
        # Land beyond its reach is left out, but that is only measured if it comes to matter.
        self._shore, self._reach = land, reach
        self._solids = [_bounded(name, hull, self._length) for name, hull in near]
        self._friends = [_bounded(name, hull, self._length) for name, hull in friends]
        self._runs: dict[Legs, tuple[float, str]] = {}
        self._at_start: float | None = None

    @cached_property
    def _land(self) -> Terrain | None:
        shore, point, reach = self._shore, self._start.point, self._reach
        return shore if shore.surely_within(*point, reach) or shore.distance(point, reach) < reach else None

    def clearance(self, pose: Pose, enough: float) -> tuple[float, str]:
        """No more than the water around the hull, negative on contact, and the nearest obstacle.

        What is further off than `enough` is not measured.
        """
        length, (x, y, _), hypot = self._length, pose, math.hypot
        hull = hull_at(pose, length, self._beam)
        least, nearest = edge_gap(hull, self._width, self._height), EDGE
        if least > enough:
            least = enough
        for name, solid, cx, cy, span in self._solids:
            if hypot(cx - x, cy - y) - span < least and (water := gap(hull, solid)) < least:
                least, nearest = water, name
        matters = least + length * 0.5 + _HAIR
        if least >= 0.0 and not self._shore.empty and self._shore.offing(x, y) < matters and self._land:
            water = self._land.distance((x, y), matters) - length * 0.5
            if water <= 0.0:
                water = -1.0 if self._land.touches(hull) else 0.0
            if water < least:
                least, nearest = water, LAND
        return least, nearest

    def obstacle_at(self, pose: Pose) -> str:
        """What the hull would overlap there, if anything."""
        water, obstacle = self.clearance(pose, 0.0)
        return obstacle if water < 0 else ""

    def obstacle_towards(self, point: Point) -> str:
        """What lies on the straight line from the hull's centre to a point, if anything."""
        line = Capsule(*self._start.point, *point, 0.0)
        if self._land is not None and self._land.touches(line):
            return LAND
        return next((name for name, solid, *_ in self._solids if gap(line, solid) < 0), "")

    def crowded_by(self, pose: Pose) -> str:
        """A friend that would be left too little sea room, if there is one."""
        x, y, _ = pose
        room = self._room
        for name, friend, cx, cy, span in self._friends:
            if (
                math.hypot(cx - x, cy - y) - span < room + _HAIR
                and gap(hull_at(pose, self._length, self._beam), friend) < room
            ):
                return name
        return ""

    def sweep(self, pose_at: Callable[[float], Pose], length: float, swing: float) -> tuple[float, str]:
        """How far a hull gets, and what stops it. `swing` is its greatest turn, in radians an inch."""
        # No point of the hull moves faster than this, so a stride within the clearance is safe.
        pace = 1 + swing * (self._length - self._beam) / 2
        if self._at_start is None:
            self._at_start = self.clearance(self._start, math.inf)[0]
        done, water = 0.0, self._at_start
        while done < length and water < (length - done) * pace + _HAIR:
            ahead = done + (water if water > _STRIDE else _STRIDE) / pace
            ahead = ahead if ahead < length else length
            water, obstacle = self.clearance(pose_at(ahead), (length - ahead) * pace + _HAIR)
            if water < 0.0:
                return self._back_off(pose_at, done, ahead), obstacle
            done = ahead
        return length, ""

    def _back_off(self, pose_at: Callable[[float], Pose], clear: float, blocked: float) -> float:
        while blocked - clear > 0.02:
            middle = (clear + blocked) / 2
            if self.clearance(pose_at(middle), 0.0)[0] < 0:
                blocked = middle
            else:
                clear = middle
        return clear

    def run(self, legs: Legs) -> tuple[float, str]:
        """How far the vessel gets along its legs, and what stops it."""
        if (run := self._runs.get(legs)) is None:
            if len(self._runs) > _REMEMBERED:
                self._runs.clear()
            swing = 1 / min([leg.radius for leg in legs]) if legs else 0.0
            run = self._runs[legs] = self.sweep(
                partial(pose_along, self._start, legs), length_of(legs), swing
            )
        return run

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


def _bounded(name: str, hull: Capsule, length: float) -> tuple[str, Capsule, float, float, float]:
    """With its centre, and how near to that the centre of a hull of `length` must come to touch it."""
    ax, ay, bx, by, radius = hull
    return name, hull, (ax + bx) / 2, (ay + by) / 2, math.hypot(ax - bx, ay - by) / 2 + radius + length / 2


# A search for threats sails the same waters in states that differ only far away.
_shared = lru_cache(maxsize=_REMEMBERED)(Waters)
