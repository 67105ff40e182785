"""What is in the way of many poses of one unit at once. Arrays are [vessel of the unit, pose]."""

from functools import cached_property, lru_cache

import numpy as np

from game.ai.fan import Floats
from game.ai.pilot import FURTHEST, pilot_of
from game.ai.survey import Survey
from game.geometry.legs import Leg, pose_along, turn_then_run
from game.geometry.pose import Pose
from game.model.state import Vessel

_ENDS = np.array([-1, 0, 1], np.float32)[:, None]
# What it counts to have none, one, two or all three helms shut.
_SHUT = (np.arange(4, dtype=np.float32) / 3) ** 3


def spine_distance(
    x: Floats, y: Floats, cx: Floats | float, cy: Floats | float, heading: Floats, spine: Floats | float
) -> Floats:
    """From points to the centre lines of hulls."""
    dx, dy, sin, cos = x - cx, y - cy, np.sin(heading), np.cos(heading)
    return np.asarray(np.hypot(np.maximum(np.abs(dx * sin - dy * cos) - spine, 0), dx * cos + dy * sin))


def summed(values: Floats) -> Floats:
    """[something, pose] to [pose]. Added along rows, which rounds the same for any number of poses."""
    return values[0] if len(values) == 1 else np.asarray(np.add.reduce(values.T.copy(), 1))


@lru_cache(maxsize=64)
def _bows(radius: float, run: float, spine: float) -> tuple[Floats, Floats]:
    """To starboard and astern, by [half or all of the run, helm, 1, 1]."""
    bows = [
        pose_along(Pose(0, 0, 0), (*turn_then_run(turn, radius, run * part), Leg(spine)))
        for part in (0.5, 1.0)
        for turn in (-180, 0, 180)
    ]
    aside, astern, _ = np.array(bows, np.float32).T.reshape(3, 2, 3, 1, 1)
    return aside, astern


class Obstacles:
    """Land, reefs and hulls, for `mine`, which are vessels of one unit."""

    def __init__(self, survey: Survey, mine: list[Vessel]) -> None:
        self.survey, self.mine = survey, mine
        self.battle, self.state = survey.battle, survey.state
        self.ship = self.battle.ships[mine[0].id]
        self.pilot = pilot_of(self.battle)
        self.rows = np.array([*map(survey.row, mine)])
        self.spine, self.radius = (self.ship.length - self.ship.beam) / 2, self.ship.beam / 2
        lead = self.rows.item(0)
        self.friends = survey.team == survey.team[lead]
        self.away = np.hypot(survey.x - survey.x[lead], survey.y - survey.y[lead])

    def blocked(self, x: Floats, y: Floats, heading: Floats) -> tuple[np.ndarray, np.ndarray]:
        """Which poses of one vessel overlap something, and which lack sea room, by bow, middle and stern."""
        survey, r, room = self.survey, self.radius, self.battle.numbers.sea_room
        ends = _ENDS * self.spine
        px, py = x + ends * np.sin(heading), y - ends * np.cos(heading)
        hit = (self.pilot.room(px, py) < r).any(0)
        near = self.away < self.ship.speed * 1.25 + self.ship.length / 2 + room + survey.spine + survey.radius
        unit = self.mine[0].unit
        rows = [
            i
            for i in near.nonzero()[0].tolist()
            if i >= len(survey.vessels) or survey.vessels[i].unit != unit
        ]
        if not rows:
            return np.asarray(hit), np.zeros(len(x), bool)
        ox, oy, facing, spine, radius = survey.columns[:5].take(rows, 1)[..., None]
        water = spine_distance(px[:, None], py[:, None], ox, oy, facing, spine).min(0) - radius - r
        crowded = (water < room * self.friends.take(rows)[:, None]).any(0)
        return np.asarray(hit | (water < 0).any(0)), np.asarray(crowded)

    def near_shore(self, x: Floats, y: Floats) -> bool:
        reach = self.ship.speed + self.spine
        return reach > FURTHEST or bool(self.pilot.room(x, y).min() < reach)

    def cornered(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """How many of its vessels could not keep way on from each pose, hard over either way or straight."""
        aside, astern = _bows(self.ship.turn_radius, self.battle.numbers.way * self.mine[0].speed, self.spine)
        sin, cos = np.sin(heading), np.cos(heading)
        room = self.pilot.room(x - astern * sin + aside * cos, y + astern * cos + aside * sin)
        return summed(_SHUT.take((np.minimum(room[0], room[1]) < self.radius + 0.2).sum(0)))

    @cached_property
    def _traffic(self) -> tuple[Floats, ...]:
        """Of the others near. Arrays are by [their lanes or their hulls, end of ours, other, 1, 1]."""
        survey, numbers = self.survey, self.battle.numbers
        near = self.away < self.ship.speed * 1.25 + 10
        near[self.rows] = False
        rows = near.nonzero()[0]
        if not len(rows):
            return ()
        columns, friend, ready = survey.columns.take(rows, 1), self.friends[rows], survey.ready[rows]
        ox, oy, facing, spine, radius, _, worth = columns[:7]
        sin, cos, lane = np.sin(facing), np.cos(facing), numbers.way * columns[11] / 2
        lines = np.array([(ox + lane * sin, ox), (oy - lane * cos, oy), (spine + lane, spine)])
        run = numbers.way * self.mine[0].speed
        along = np.array([-self.spine, self.spine, self.spine + run / 2, self.spine + run], np.float32)
        return (
            along.reshape(2, 2, 1, 1, 1),
            lines[:, :, None, :, None, None],
            sin[:, None, None],
            cos[:, None, None],
            (radius + self.radius + numbers.sea_room * friend)[:, None, None],
            # A ship that is still ready will be gone by next round, and must get past this one now.
            (0.7 - 0.5 * ready)[:, None, None],
            (friend * (lane > 0) * (0.6 + 0.6 * ready) * worth)[:, None],
        )

    def obstruction(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """The points of ships, its own and its friends', whose next move each pose is likely to block."""
        if not self._traffic:
            return np.zeros(x.shape[1], np.float32)
        along, lines, sin, cos, width, staying, hindered = self._traffic
        dx, dy = x + along * np.sin(heading) - lines[0], y - along * np.cos(heading) - lines[1]
        beyond, aside = np.maximum(np.abs(dx * sin - dy * cos) - lines[2], 0), dx * cos + dy * sin
        distance = np.hypot(beyond, aside)
        in_theirs, in_our_way = np.minimum(distance[:, 0], distance[:, 1]) < width
        ours = summed((in_our_way * staying).max(0)) * self.ship.points
        return ours + summed(in_theirs.any(1) * hindered)

    def on_reef(self, x: Floats, y: Floats) -> np.ndarray:
        if not self.pilot.has_reefs or "shallow" in self.ship.traits:
            return np.zeros(x.shape, bool)
        return self.pilot.read(self.pilot.reef, x, y) < self.radius + self.spine / 2
