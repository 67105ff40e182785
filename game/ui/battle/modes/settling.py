"""Letting the ghost settle close to where it was sent: on a better shot, or by a clearer way."""

import math
from collections.abc import Iterator

import numpy as np

from game.engine.danger.attacks import in_reach
from game.engine.danger.estimates import expected_hits, quarry_of
from game.engine.danger.reachable import reachable
from game.engine.danger.risk import endangers
from game.engine.danger.threats import targets_of
from game.engine.helm import after_passages
from game.engine.odds import volley_worth
from game.engine.targets import volleys_of
from game.geometry.pose import Point
from game.model.battle import Battle, Hold
from game.model.inputs import Course, IllegalInput
from game.model.state import State, Vessel
from game.model.steps import Steps
from game.rules.movement import Passage, in_irons, sail
from game.rules.objectives import inside

#: The most that it is shifted, in inches, and turned, in degrees.
SHIFT, SWING = 1.2, 50
_BETTER, _TRIES = 1.2, 2
_DETOUR, _DETOURS = 2.0, 8


class Settling:
    def __init__(self, battle: Battle, state: State, vessel: Vessel) -> None:
        self._battle, self._state, self._vessel = battle, state, vessel
        self._reachable, open, stopped = reachable(battle, state, vessel)
        self._open = open & ~stopped
        self._hits = np.zeros_like(self._reachable.poses.x)
        self._tried: dict[int, tuple[float, Passage] | None] = {}

    def surveying(self) -> Iterator[None]:
        """Before `near`: estimate the shot from every place, a target at a step."""
        battle, state, vessel, poses = self._battle, self._state, self._vessel, self._reachable.poses
        for target in targets_of(battle, state, vessel.unit):
            if in_reach(battle, state, vessel.unit, target):
                yield
                hits = expected_hits(battle, state, vessel, poses, quarry_of(battle, state, target))
                self._hits = np.maximum(self._hits, hits * self._open)

    def around(self, course: Course, goal: Point) -> Course:
        """If a friend or the shore would stop the course, another that gets to the goal, if any does."""
        battle, state = self._battle, self._state
        plain = sail(battle, state, course)
        other = state.vessels.get(plain.stopped_by)
        if not plain.stopped_by or (other and battle.hostile(self._vessel.fleet, other.fleet)):
            return course
        x, y, _ = self._reachable.poses
        away = np.where(self._open, np.hypot(x - goal[0], y - goal[1]), np.inf)
        nearer = min(_DETOUR, math.dist(plain.end.point, goal) - SHIFT)
        found = (i for i in away.argsort()[:_DETOURS].tolist() if away[i] < nearer and self._try(i))
        return next((self._reachable.course(index, False) for index in found), course)

    def near(self, course: Course) -> Steps[Course]:
        """The course itself, unless one that ends close by has a much better shot and no new drawback."""
        plain = sail(self._battle, self._state, course) if self._hits.any() else None
        # Whoever sails up to a ship means to ram or board it.
        if plain is None or plain.stopped_by in self._state.vessels:
            return course
        x, y, heading = self._reachable.poses
        away = np.hypot(x - plain.end.x, y - plain.end.y)
        close = (away <= SHIFT) & (
            np.cos(heading - math.radians(plain.end.heading)) >= math.cos(math.radians(SWING))
        )
        hoped = np.where(close, self._hits * (1 - away / 20), 0)
        best, drawbacks = self._worth(plain) * _BETTER, self._drawbacks(plain)
        for index in hoped.argsort()[: -_TRIES - 1 : -1].tolist():
            yield
            tried = self._try(index) if hoped[index] > 0 else None
            if tried and tried[0] > best and self._drawbacks(tried[1]) <= drawbacks:
                best, course = tried[0], self._reachable.course(index, False)
        return course

    def _try(self, index: int) -> tuple[float, Passage] | None:
        if index not in self._tried:
            course, self._tried[index] = self._reachable.course(index, False), None
            try:
                passage = sail(self._battle, self._state, course)
            except IllegalInput:
                return None
            if not (course.warp or passage.stopped_by):
                self._tried[index] = self._worth(passage), passage
        return self._tried[index]

    def _worth(self, passage: Passage) -> float:
        battle, state = self._battle, after_passages(self._state, [passage])
        best: dict[str, float] = {}
        for volley in volleys_of(battle, state, state.vessels[passage.vessel], ("round",)):
            best[volley.fire.battery] = max(
                best.get(volley.fire.battery, 0), volley_worth(battle, state, volley)
            )
        return sum(best.values())

    def _drawbacks(self, passage: Passage) -> set[object]:
        battle, state = self._battle, after_passages(self._state, [passage])
        vessel = state.vessels[passage.vessel]
        found: set[object] = {
            each.id for each in state.hazards.values() if endangers(battle, state, each, passage)
        }
        found |= {each for each in battle.objectives if isinstance(each, Hold) and not inside(each, vessel)}
        flags = {
            "reef": passage.reef,
            "head to wind": in_irons(battle, state, vessel.id, passage.end.heading),
        }
        return found | {name for name, flag in flags.items() if flag}
