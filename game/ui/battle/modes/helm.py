"""Steering the active unit: from a point and a heading to a whole move, and what would follow from it."""

import math
from dataclasses import dataclass

from game.engine.helm import course_to, plan_move, preview_move, reach, warp_to
from game.geometry.capsule import gap
from game.geometry.legs import length_of, pose_along, turn_then_run
from game.geometry.pose import Point, Pose, turn_between
from game.model.battle import Battle
from game.model.inputs import Course, IllegalInput, Move
from game.model.state import State, Vessel
from game.rules.movement import AHEAD, Passage, allowance, turn_radius, wind_factor
from game.rules.sea_events import marked_area
from game.rules.units import vessels_of
from game.rules.waters import obstacle_name
from game.story.words import hazard_name, inches, listed, sentence
from game.ui.battle.plotting import rim

_TURN, _RUN, _SWING, _NUDGE = 10.0, 1.0, 15.0, 0.5
_NEAR = 0.6  # inches within which a ship has got where it was sent


@dataclass(frozen=True)
class MovePlan:
    """The move as it stands. With a `problem` there is no `move`, and `end` is where the steered vessel
    was sent."""

    course: Course
    end: Pose
    after: State
    move: Move | None = None
    passages: tuple[Passage, ...] = ()
    problem: str = ""
    #: The steered vessel ends somewhere other than where it was sent.
    falls_short: bool = False


class Helm:
    """Steers one `vessel` at a time, at first the command ship. Courses that are `pinned` stay as set."""

    def __init__(self, battle: Battle, state: State, unit: str) -> None:
        self.battle, self.state = battle, state
        self.vessels = vessels_of(battle, state, unit)
        self.vessel = self.vessels[0]
        self.pinned: dict[str, Course] = {}
        self.warp = False
        self.goal: Point | None = None
        self.heading: float | None = None
        self._tiller: tuple[float, float] | None = None
        self._fans: dict[str, list[Point]] = {}
        self._planned: tuple[object, MovePlan | None] = None, None

    @property
    def allowance(self) -> float:
        return allowance(self.battle, self.state, self.vessel.id)

    def take(self, vessel: Vessel) -> None:
        self.vessel = vessel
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
        turn, run = self._tiller or ((sum(leg.turn for leg in legs), length_of(legs)) if legs else (0, limit))
        run = min(limit, max(_RUN, run - along * _RUN))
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
    def plan(self) -> MovePlan | None:
        """Worked out only when asked for, so at most once a frame however fast the pointer moves."""
        wish = self.vessel.id, self.goal, self.heading, self.warp, self.pinned
        if wish != self._planned[0]:
            self._planned = wish, self._plan() if self.goal is not None or self.pinned else None
        return self._planned[1]

    def _plan(self) -> MovePlan:
        battle, state, vessel = self.battle, self.state, self.vessel
        courses = dict(self.pinned)
        if self.goal is not None and self._tiller and self.heading is None and not self.warp:
            turn, run = self._tiller
            courses[vessel.id] = Course(vessel.id, turn_then_run(turn, turn_radius(battle, vessel), run))
        elif self.goal is not None:
            find = warp_to if self.warp else course_to
            courses[vessel.id] = find(battle, state, vessel.id, self.goal, self.heading)
        course = courses.get(vessel.id, Course(vessel.id))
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
        short = self.goal is not None and math.dist(end.point, self.goal) > _NEAR
        return MovePlan(course, end, after, move, passages, falls_short=short)

    def _stuck(self, passages: tuple[Passage, ...]) -> str:
        name = self.battle.name_of(self.vessel.id)
        if self.warp:
            return f"That leaves {name} where it is. Shift it, or drag to pivot it."
        if blocked := next((passage.stopped_by for passage in passages if passage.stopped_by), ""):
            return f"{name} is hard against {obstacle_name(self.battle, blocked)}. Warp (W) to get clear."
        return f"{name} cannot turn so tightly. Sail forwards, or warp (W)."

    def remarks(self) -> list[tuple[str, bool]]:
        """What to say beside the ghost, each with whether it is a warning."""
        plan, battle = self.plan, self.battle
        if plan is None or plan.problem:
            return [(plan.problem, True)] if plan else []
        passage = next((each for each in plan.passages if each.vessel == self.vessel.id), None)
        if passage is None:
            return []
        run = length_of(passage.legs) or math.dist(passage.start.point, passage.end.point)
        most = (
            battle.numbers.warp_distance
            if passage.start != passage.end and not passage.legs
            else passage.allowance
        )
        notes = [(f"{inches(run)} of {inches(most)}", False)]
        if plan.falls_short and not passage.stopped_by:
            notes = [(f"{inches(run)}: as near as it can get", False)]
        if self.heading is not None and abs(turn_between(plan.end.heading, self.heading)) > 5:
            notes.append(("It cannot turn further", False))
        for each in plan.passages:
            who = "" if each is passage else f"{battle.name_of(each.vessel)} "
            if each.stopped_by:
                verb = "rams" if each.rams else "stops at"
                notes.append(
                    (sentence(f"{who}{verb} {obstacle_name(battle, each.stopped_by)}"), not each.rams)
                )
            if each.reef:
                notes.append((sentence(f"{who}runs onto a reef"), True))
        if passage.stopped_by and run < _RUN:
            notes.append(("A warp (W) may get it clear", False))
        if self._in_irons(passage.end):
            share = wind_factor(battle, self.state, passage.end.heading)
            notes.append((f"Head to wind: {share:.0%} speed", True))
        elif self._in_irons(passage.start) and passage.legs:
            notes.append(("Slow, since it starts head to wind", False))
        if dangers := self._dangers(plan):
            notes.append((f"In danger from {listed(dangers)}", True))
        return notes

    def _in_irons(self, pose: Pose) -> bool:
        sails = "oared" not in self.battle.ships[self.vessel.id].traits
        return (
            sails
            and abs(turn_between(self.state.wind_from, pose.heading))
            < self.battle.numbers.points_of_sail[0][0]
        )

    def _dangers(self, plan: MovePlan) -> list[str]:
        """The hazards that have marked the water where the move ends."""
        battle = self.battle
        hulls = [battle.hull(passage.vessel, passage.end) for passage in plan.passages]
        harmful = [each for each in self.state.hazards.values() if battle.numbers.events[each.kind].dice]
        areas = [(each, marked_area(battle, self.state, each)) for each in harmful]
        return sorted(
            {hazard_name(each.id) for each, area in areas if any(gap(area, hull) <= 0 for hull in hulls)}
        )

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
