"""Planning one activation: rank courses in bulk, then check the best with the engine."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from game.ai.attack import Attack, best_attack
from game.ai.courses import Courses, contact_value, idling_cost, passage_value
from game.ai.fan import Floats
from game.ai.seamanship import Seamanship
from game.ai.style import Style
from game.ai.survey import Survey
from game.ai.worth import alongside
from game.engine.helm import after_passages, plan_move, preview_move
from game.geometry.pose import Pose
from game.model.battle import Battle
from game.model.inputs import Course, Decision, Fire, Ignite, IllegalInput, Move, Pass
from game.model.requests import AskOrders
from game.model.state import State
from game.rules.movement import Passage
from game.rules.unit_moves import drift
from game.rules.units import vessels_of


class OrderPlan(NamedTuple):
    """An activation. With no move, the unit goes where the sea carries it."""

    value: float
    move: Move | None
    #: What to fire before moving, if anything.
    opening: Fire | Ignite | None
    end: Pose


def give_order(battle: Battle, state: State, ask: AskOrders, style: Style, rng: Random) -> Decision:
    assert state.activation is not None
    if state.activation.fired or not ask.may_move:
        attack = best_attack(battle, state, style.shots)
        if attack.first or not ask.may_move:
            return attack.first or Pass()
    planner = Planner(battle, state, ask, style, rng)
    return planner.first_order(planner.plans(1)[0])


class Planner:
    """The choices of a unit that may still move."""

    def __init__(self, battle: Battle, state: State, ask: AskOrders, style: Style, rng: Random) -> None:
        assert state.activation is not None
        self.battle, self.state, self.style, self.rng = battle, state, style, rng
        self.mine = vessels_of(battle, state, ask.unit)
        self.survey = Survey(battle, state, self.mine[0])
        self.judge = Seamanship(self.survey, self.mine, style)
        self.fires_after = not (ask.half or state.activation.fired)
        self.standing = (
            Attack(None, 0.0) if state.activation.fired else best_attack(battle, state, style.planned_shots)
        )
        #: What it gets by firing first, whatever move follows.
        self.floor = self.standing.value if self.fires_after and style.cunning else 0.0
        near = self.judge.gunners[self.judge.away[self.judge.gunners] < 20 * self.survey.stretch]
        self._near = [self.survey.vessels[row] for row in near.tolist()]
        carried = drift(battle, state, ask.unit)
        self._carried = carried, after_passages(state, carried)

    def plans(self, wanted: int) -> list[OrderPlan]:
        """The best plans, best first, and unlike one another."""
        lead = self.mine[0]
        courses = Courses(self.battle, self.state, lead, self.judge)
        poses = courses.poses[:, None].repeat(len(self.mine), 1)
        x, y, heading = poses
        x += (self.survey.x[self.judge.rows] - lead.pose.x)[:, None]
        y += (self.survey.y[self.judge.rows] - lead.pose.y)[:, None]
        # The last pose is where the unit ends if it is given no move.
        poses[:, :, -1] = _as_arrays([self._carried[1].vessels[v.id].pose for v in self.mine])[..., 0]
        # Blocked poses are never chosen, so only the others are judged.
        free = courses.extras > -np.inf
        free[-1] = True
        judged = free.nonzero()[0]
        position = self.judge.position(x, y, heading, judged)
        hopes = position + courses.extras[judged]
        x, y, heading = poses.take(judged, 2)
        if self.fires_after and self.style.aim >= 1:
            hopes += np.maximum(self.judge.gunnery(x, y, heading), self.floor)
        elif self.fires_after:
            fire = np.maximum(self.judge.gunnery(*poses), self.floor)
            hopes += np.minimum(fire, self.style.aim * fire.max())[judged]
        if self.style.blur:
            errors = np.array([self.rng.gauss(0, self.style.blur) for _ in free], np.float32)[judged]
            position += errors
            hopes += errors

        found = [self._unsteered(float(position[-1]))]
        hopes[-1] = -np.inf
        checked = 0
        for _ in range(self.style.checks * wanted + 8):
            i = int(hopes.argmax())
            good_enough = wanted == 1 and max(plan.value for plan in found) >= hopes[i]
            if hopes[i] == -np.inf or good_enough:
                break
            hopes[i] = -np.inf
            if plan := self.check(courses.course(judged.item(i)), position.item(i), (x[:, i], y[:, i])):
                found.append(plan)
                checked += 1
                if checked >= self.style.checks * wanted or (wanted == 1 and plan.value >= hopes.max()):
                    break
                # Its near neighbours would fare much the same.
                turned = np.abs((heading[0] - heading[0, i] + math.pi) % math.tau - math.pi)
                hopes[np.hypot(x[0] - x[0, i], y[0] - y[0, i]) + turned * 3 < 0.8] = -np.inf
        return _unlike(sorted(found, key=lambda plan: -plan.value), wanted)

    def _unsteered(self, position: float) -> OrderPlan:
        sailed, after = self._carried
        value = position + self.standing.value + self._contact(after, sailed)
        if not (self.standing.first or any(passage.carried > 0.5 for passage in sailed)):
            # Lying stopped with nothing to shoot mends nothing, so any way out is better.
            value -= 5 * idling_cost(self.judge)
        return OrderPlan(value, None, self.standing.first, after.vessels[self.mine[0].id].pose)

    def first_order(self, plan: OrderPlan) -> Decision:
        if plan.opening:
            return best_attack(self.battle, self.state, self.style.shots).first or plan.opening
        return plan.move or Pass()

    def check(self, course: Course, position: float, expected: tuple[Floats, Floats]) -> OrderPlan | None:
        """A course's true value, or None if the engine refuses it."""
        try:
            return self.weigh(plan_move(self.battle, self.state, course), position, expected)
        except IllegalInput:
            return None

    def weigh(
        self, move: Move, position: float = 0.0, expected: tuple[Floats, Floats] | None = None
    ) -> OrderPlan:
        """`position` is reused if the vessels end where `expected`."""
        sailed, after = preview_move(self.battle, self.state, move)
        ends = [after.vessels[vessel.id].pose for vessel in self.mine]
        if expected is None or any(
            math.dist(end[:2], at) > 0.4
            for end, *at in zip(ends, expected[0].tolist(), expected[1].tolist(), strict=True)
        ):
            position = self.judge.position(*_as_arrays(ends)).item(0)
        fire = best_attack(self.battle, after, self.style.planned_shots).value if self.fires_after else 0.0
        opening = self.standing.first if self.floor > fire else None
        fire = max(fire, self.floor)
        if isinstance(opening, Ignite):
            position = -math.inf
        return OrderPlan(position + fire + self._contact(after, sailed), move, opening, ends[0])

    def _contact(self, after: State, sailed: tuple[Passage, ...]) -> float:
        value = sum(passage_value(self.battle, after, passage) for passage in sailed)
        lead = self.mine[0]
        if math.dist(lead.pose[:2], after.vessels[lead.id].pose[:2]) < 1 or not any(p.path for p in sailed):
            value -= idling_cost(self.judge)
        for foe in self._near:
            for vessel in self.mine:
                if alongside(self.battle, after.vessels[vessel.id], foe):
                    value += contact_value(self.battle, after, vessel, foe, self.style)
        return value


def _as_arrays(ends: list[Pose]) -> Floats:
    """[x, y or heading in radians; vessel; 1]"""
    arrays = np.array([*zip(*ends, strict=True)], np.float32)[..., None]
    np.radians(arrays[2], out=arrays[2])
    return arrays


def _unlike(plans: list[OrderPlan], wanted: int) -> list[OrderPlan]:
    kept: list[OrderPlan] = []
    for plan in plans:
        if len(kept) == wanted:
            break
        turns = (abs((plan.end.heading - other.end.heading + 180) % 360 - 180) for other in kept)
        if all(
            math.dist(plan.end[:2], other.end[:2]) + turn / 20 > 2
            for other, turn in zip(kept, turns, strict=True)
        ):
            kept.append(plan)
    return kept
