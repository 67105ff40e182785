"""What is in the way of many poses of one unit at once. Arrays are [pose, vessel of the unit]."""

import numpy as np

from game.ai.fan import Floats
from game.ai.pilot import pilot_of
from game.ai.survey import Survey
from game.geometry.legs import Leg, pose_along, turn_then_run
from game.geometry.pose import Pose
from game.model.state import Vessel

_ENDS = np.array([-1, 0, 1], np.float32)[:, None, None]


def spine_distance(
    x: Floats, y: Floats, cx: Floats | float, cy: Floats | float, heading: Floats, spine: Floats | float
) -> Floats:
    """From points to the centre lines of hulls."""
    dx, dy, sin, cos = x - cx, y - cy, np.sin(heading), np.cos(heading)
    return np.asarray(np.hypot(np.maximum(np.abs(dx * sin - dy * cos) - spine, 0), dx * cos + dy * sin))


class Obstacles:
    """Land, reefs and hulls, for `mine`, which are vessels of one unit."""

    def __init__(self, survey: Survey, mine: list[Vessel]) -> None:
        self.survey, self.mine = survey, mine
        self.battle, self.state = survey.battle, survey.state
        self.ship = self.battle.ships[mine[0].id]
        self.pilot = pilot_of(self.battle.sea)
        self.rows = np.array([survey.row[vessel.id] for vessel in mine])
        self.spine, self.radius = (self.ship.length - self.ship.beam) / 2, self.ship.beam / 2
        lead = self.rows[0]
        self.away = np.hypot(survey.x - survey.x[lead], survey.y - survey.y[lead])

    def blocked(self, x: Floats, y: Floats, heading: Floats) -> tuple[np.ndarray, np.ndarray]:
        """Which poses of one vessel overlap something, and which lack sea room, by bow, middle and stern."""
        survey, r, room = self.survey, self.radius, self.battle.numbers.sea_room
        px = x + _ENDS[:, 0] * self.spine * np.sin(heading)
        py = y - _ENDS[:, 0] * self.spine * np.cos(heading)
        hit, crowded = (self.pilot.room(px, py) < r).any(0), np.zeros(len(x), bool)
        near = self.away < self.ship.speed * 1.25 + self.ship.length / 2 + room + survey.spine + survey.radius
        near[[i for i, other in enumerate(survey.vessels) if other.unit == self.mine[0].unit]] = False
        if near.any():
            others = survey.x[near], survey.y[near], survey.heading[near], survey.spine[near]
            water = spine_distance(px[..., None], py[..., None], *others).min(0) - survey.radius[near] - r
            hit |= (water < 0).any(-1)
            crowded = (water < room * (survey.team[near] == survey.team[self.rows[0]])).any(-1)
        return np.asarray(hit), crowded

    def cornered(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """How many of its vessels could not keep way on from each pose, hard over either way or straight."""
        if not self.pilot.room(x, y).min() < self.ship.speed + self.spine:
            return np.zeros(len(x), np.float32)
        run, radius = self.battle.numbers.way * self.mine[0].speed, self.ship.turn_radius
        bows = [
            pose_along(Pose(0, 0, 0), (*turn_then_run(turn, radius, run * part), Leg(self.spine)))
            for part in (0.5, 1.0)
            for turn in (-180, 0, 180)
        ]
        aside, astern, _ = np.array(bows, np.float32).T.reshape(3, 2, 3, 1, 1)
        sin, cos = np.sin(heading), np.cos(heading)
        shut = (
            self.pilot.room(x - astern * sin + aside * cos, y + astern * cos + aside * sin)
            < self.radius + 0.2
        )
        return np.asarray((shut.any(0).mean(0, dtype=np.float32) ** 3).sum(1))

    def obstruction(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """The points of ships, its own and its friends', whose next move each pose is likely to block."""
        survey, numbers, lead = self.survey, self.battle.numbers, self.rows[0]
        near = self.away < self.ship.speed * 1.25 + 10
        near[self.rows] = False
        if not near.any():
            return np.zeros(len(x), np.float32)
        ox, oy, facing, spine = survey.x[near], survey.y[near], survey.heading[near], survey.spine[near]
        friend, ready = survey.team[near] == survey.team[lead], survey.ready[near]
        width = survey.radius[near] + self.radius + numbers.sea_room * friend
        run = numbers.way * self.mine[0].speed
        along = np.array([-self.spine, self.spine, self.spine + run / 2, self.spine + run], np.float32)
        along = along[:, None, None, None]
        px, py = (
            x[..., None] + along * np.sin(heading)[..., None],
            y[..., None] - along * np.cos(heading)[..., None],
        )
        # A ship that is still ready will be gone by next round, and must get past this one now.
        in_our_way = (spine_distance(px[2:], py[2:], ox, oy, facing, spine) < width).any(0)
        ours = (in_our_way * (0.7 - 0.5 * ready)).max(-1).sum(1) * self.ship.points
        lane = numbers.way * survey.speed[near] / 2
        lanes = ox + lane * np.sin(facing), oy - lane * np.cos(facing), facing, spine + lane
        in_theirs = (spine_distance(px[:2], py[:2], *lanes) < width).any((0, 2))
        return np.asarray(
            ours + (in_theirs * (friend * (lane > 0) * (0.6 + 0.6 * ready) * survey.worth[near])).sum(-1)
        )

    def on_reef(self, x: Floats, y: Floats) -> np.ndarray:
        if not self.pilot.has_reefs or "shallow" in self.ship.traits:
            return np.zeros(x.shape, bool)
        return self.pilot.read(self.pilot.reef, x, y) < self.radius + self.spine / 2
