"""Steering the active unit: from a point and a heading to a whole move, and what would follow from it."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from game.engine.helm import course_to, plan_move, preview_move, reach, warp_to
from game.geometry.legs import length_of, pose_along, turn_then_run
from game.geometry.pose import Point, Pose
from game.model.battle import Battle
from game.model.inputs import Course, IllegalInput, Move
from game.model.state import State, Vessel
from game.model.steps import Steps
from game.rules.movement import AHEAD, Passage, allowance, may_warp, turn_radius
from game.rules.unit_moves import drift
from game.rules.units import vessels_of
from game.rules.waters import obstacle_name
from game.story.stops import for_sea_room
from game.ui.battle.modes.settling import Settling
from game.ui.battle.plotting import rim
from game.ui.widgets.player_keys import KEY

_TURN, _RUN, _SWING, _NUDGE = 10.0, 1.0, 15.0, 0.5
_NEAR = 0.6  # inches within which a ship has got where it was sent


@dataclass(frozen=True, eq=False)
class MovePlan:
    """The move as it stands. With a `problem` there is no `move`, and `end` is where the steered vessel
    was sent."""

    course: Course
    end: Pose
    after: State
    move: Move | None = None
    passages: tuple[Passage, ...] = ()
    problem: str = ""
    #: The steered vessel does not get to where it was sent.
    falls_short: bool = False


class Helm:
    """Steers one `vessel` at a time, at first the command ship. Courses that are `pinned` stay as set."""

    def __init__(self, battle: Battle, state: State, unit: str, *, settles: bool = False) -> None:
        """If it `settles`, a course with no heading set gives way to a better one that ends close by."""
        self.battle, self.state, self._settles = battle, state, settles
        self._settlings: dict[str, Settling] = {}
        self.vessels = vessels_of(battle, state, unit)
        self.vessel = self.vessels[0]
        self.pinned: dict[str, Course] = {}
        self.warp = False
        self.goal: Point | None = None
        self.heading: float | None = None
        self._tiller: tuple[float, float] | None = None
        self._fans: dict[str, list[Point]] = {}
        self._warps: dict[str, bool] = {}
        self._planned: tuple[object, MovePlan | None] = None, None

    @property
    def allowance(self) -> float:
        return allowance(self.battle, self.state, self.vessel.id)

    @property
    def may_warp(self) -> bool:
        if self.vessel.id not in self._warps:
            self._warps[self.vessel.id] = may_warp(self.battle, self.state, self.vessel)
        return self._warps[self.vessel.id]

    @property
    def blocked(self) -> bool:
        """Whether the steered vessel cannot keep its way straight ahead."""
        return bool(self.battle.numbers.way) and self.may_warp

    @cached_property
    def drift(self) -> tuple[Passage, ...]:
        """Where the sea would carry the unit, were it to finish now."""
        acting = self.state.activation
        return drift(self.battle, self.state, self.vessel.unit) if acting and not acting.moved else ()

    def take(self, vessel: Vessel) -> None:
        self.vessel = vessel
        self.warp = self.warp and self.may_warp
        self.aim(None)
        self.heading = None

    def aim(self, goal: Point | None) -> None:
        self.goal, self._tiller = goal, None

    def steer(self, across: int, along: int) -> None:
        """An arrow key: it turns and lengthens a course, or nudges a warp across the chart."""
        start = self.vessel.pose
        if self.warp:
            x, y = self.plan.end.point if self.plan and self.goal else start.point
            self.goal = x + across * _NUDGE, y + along * _NUDGE
            return
        radius, limit = turn_radius(self.battle, self.vessel), self.allowance
        legs = self.plan.course.legs if self.plan and self.goal else ()
        way = self.battle.numbers.way * limit
        plotted = (sum(leg.turn for leg in legs), length_of(legs)) if legs else (0, way or limit)
        turn, run = self._tiller or plotted
        run = max(way or _RUN, run - along * _RUN)
        if way and across:  # a short course would otherwise hardly turn
            run = max(run, radius * math.radians(abs(turn + across * _TURN)))
        run = min(limit, run)
        most = math.degrees(run / radius)
        turn = max(-most, min(most, turn + across * _TURN))
        self.goal = pose_along(start, turn_then_run(turn, radius, run)).point
        self._tiller = turn, run

    def swing(self, side: int) -> None:
        """Turn the final heading a step to port (-1) or starboard."""
        if self.goal is None:
            self.steer(0, 0)
        assert self.plan is not None
        self.heading = (self.plan.end.heading + side * _SWING) % 360

    def pin(self) -> None:
        if self.plan is not None and self.goal is not None:
            self.pinned = {**self.pinned, self.vessel.id: self.plan.course}

    @property
    def wish(self) -> object:
        """All that the plan depends on. None if no course is set."""
        unset = self.goal is None and not self.pinned
        return None if unset else (self.vessel.id, self.goal, self.heading, self.warp, self.pinned)

    @property
    def plan(self) -> MovePlan | None:
        """Worked out only when asked for, however fast the pointer moves."""
        deque(self.planning(), 0)
        return self._planned[1]

    def planning(self) -> Iterator[None]:
        """Works out the plan in short steps, between which the helm must be left alone."""
        if (wish := self.wish) != self._planned[0]:
            self._planned = wish, (yield from self._plan()) if wish else None
            yield

    def _plan(self) -> Steps[MovePlan]:
        battle, state, vessel = self.battle, self.state, self.vessel
        courses = dict(self.pinned)
        if self.goal is not None and self._tiller and self.heading is None and not self.warp:
            turn, run = self._tiller
            courses[vessel.id] = Course(vessel.id, turn_then_run(turn, turn_radius(battle, vessel), run))
        elif self.goal is not None:
            find = warp_to if self.warp else course_to
            courses[vessel.id] = find(battle, state, vessel.id, self.goal, self.heading)
        course = wished = courses.get(vessel.id, Course(vessel.id))
        if self._settles and self.goal is not None and self.heading is None and not self.warp:
            if vessel.id not in self._settlings:
                settling = Settling(battle, state, vessel)
                yield from settling.surveying()
                self._settlings[vessel.id] = settling  # only now, since the steps may be given up
            settling, acting = self._settlings[vessel.id], state.activation
            course = wished if self._tiller else settling.around(wished, self.goal)
            yield
            if acting and not (acting.half or acting.fired):
                course = yield from settling.near(course)
            courses[vessel.id] = course
        lead = courses.pop(self.vessels[0].id, Course(self.vessels[0].id))
        try:
            move = plan_move(battle, state, lead, tuple(courses.values()))
            passages, after = preview_move(battle, state, move)
            if all(passage.end == passage.start for passage in passages):
                raise IllegalInput(self._stuck(passages))
        except IllegalInput as refusal:
            return MovePlan(
                course, course.warp or pose_along(vessel.pose, course.legs), state, problem=str(refusal)
            )
        end = after.vessels[vessel.id].pose
        sent = next((each.steered_to for each in passages if each.vessel == vessel.id), end)
        short = self.goal is not None and course is wished and math.dist(sent.point, self.goal) > _NEAR
        return MovePlan(course, end, after, move, passages, falls_short=short)

    def _stuck(self, passages: tuple[Passage, ...]) -> str:
        battle, name = self.battle, self.battle.name_of(self.vessel.id)
        if self.warp:
            return f"That leaves {name} where it is. Shift it, or drag to pivot it."
        stop = next((passage for passage in passages if passage.stopped_by), None)
        if stop is None:
            warp = f", or warp ({KEY['warp']})" * self.may_warp
            return f"{name} cannot turn so tightly. Sail forwards{warp}."
        room = for_sea_room(battle, self.state, stop.vessel, stop.end, stop.stopped_by)
        trouble = "must keep sea room from" if room else "is hard against"
        way_out = f"Warp ({KEY['warp']}) to get clear." if self.may_warp else "Try another course."
        return f"{name} {trouble} {obstacle_name(battle, stop.stopped_by)}. {way_out}"

    def water(self) -> list[Point]:
        """The outline of what the steered vessel can reach."""
        if self.warp:
            start = self.vessel.pose
            sweep = rim(
                start.point, self.battle.numbers.warp_distance, start.heading + AHEAD, 360 - 2 * AHEAD
            )
            return [start.point, *sweep]
        if self.vessel.id not in self._fans:
            self._fans[self.vessel.id] = reach(self.battle, self.state, self.vessel.id)
        return self._fans[self.vessel.id]
