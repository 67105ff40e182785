"""Planning one activation: rank courses in bulk, then check the best with the engine."""

import math
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from game.ai.fan import Fan, Floats, fan_of
from game.ai.seamanship import Seamanship
from game.ai.style import Style
from game.ai.survey import Survey
from game.ai.worth import alongside, blast_value, boarding_value, prize_of, share_lost, volley_value
from game.engine.helm import course_to, plan_move, preview_move
from game.engine.targets import ignitions, volleys
from game.geometry.pose import Pose, to_world
from game.model.battle import Battle
from game.model.inputs import Course, Decision, Fire, Ignite, IllegalInput, Move, Pass
from game.model.numbers import SHOTS
from game.model.requests import AskOrders
from game.model.state import State, Vessel
from game.rules.movement import Passage, allowance, reef_dice, sail, turn_radius
from game.rules.units import vessels_of


@dataclass(frozen=True)
class Attack:
    """The best first order, and the value of every battery's best."""

    first: Fire | Ignite | None
    value: float


@dataclass(frozen=True)
class Plan:
    """An activation. With no move, the unit stays put."""

    value: float
    move: Move | None
    #: What to fire before moving, if anything.
    opening: Fire | Ignite | None
    #: How much of the value is its fire.
    fire: float
    end: Pose

    @property
    def decision(self) -> Decision:
        return self.opening or self.move or Pass()


def best_attack(battle: Battle, state: State, style: Style) -> Attack:
    best: dict[tuple[str, str], tuple[float, Fire]] = {}
    for volley in volleys(battle, state, SHOTS if style.cunning else ("round",)):
        value, fire = volley_value(battle, state, volley), volley.fire
        if value > best.get((fire.vessel, fire.battery), (0.0,))[0]:
            best[fire.vessel, fire.battery] = value, fire
    total, seen = 0.0, set()
    for value, fire in sorted(best.values(), key=lambda each: -each[0]):
        # A second volley at one target may find it sunk, shaken or dismasted already.
        total += value * (1.0 if fire.target not in seen else 0.7)
        seen.add(fire.target)
    for ignite in ignitions(battle, state):
        if (value := blast_value(battle, state, state.vessels[ignite.vessel])) > total:
            return Attack(ignite, value)
    # Chain goes first, since it opens the target to the rest.
    first = max(best.values(), key=lambda each: (each[1].shot == "chain", each[0]), default=(0.0, None))[1]
    return Attack(first, total)


def give_order(battle: Battle, state: State, ask: AskOrders, style: Style, rng: Random) -> Decision:
    assert state.activation is not None
    if state.activation.fired or not ask.may_move:
        attack = best_attack(battle, state, style)
        if attack.first or not ask.may_move:
            return attack.first or Pass()
    return Planner(battle, state, ask, style, rng).plans(1)[0].decision


class Planner:
    """The choices of a unit that may still move."""

    def __init__(self, battle: Battle, state: State, ask: AskOrders, style: Style, rng: Random) -> None:
        assert state.activation is not None
        self.battle, self.state, self.style, self.rng = battle, state, style, rng
        self.mine = vessels_of(battle, state, ask.unit)
        self.survey = Survey(battle, state, self.mine[0])
        self.judge = Seamanship(self.survey, self.mine, style)
        self.half = ask.half
        self.fires_after = not (ask.half or state.activation.fired)
        self.standing = Attack(None, 0.0) if state.activation.fired else best_attack(battle, state, style)
        #: What it gets by firing first, whatever move follows.
        self.floor = self.standing.value if self.fires_after and style.cunning else 0.0

    def plans(self, wanted: int) -> list[Plan]:
        """The best plans, best first, and unlike one another."""
        lead = self.mine[0]
        courses = Courses(self.battle, self.state, lead, self.judge)
        x, y, heading = (np.repeat(part[:, None], len(self.mine), 1) for part in courses.poses)
        rows = self.judge.rows
        x += self.survey.x[rows] - lead.pose.x
        y += self.survey.y[rows] - lead.pose.y
        heading[-1] = self.survey.heading[rows]
        position = self.judge.position(x, y, heading)
        hopes = position + courses.extras
        if self.fires_after:
            hopes += np.maximum(self.judge.gunnery(x, y, heading), self.floor)
        if self.style.blur:
            position += (
                errors := np.random.default_rng(self.rng.getrandbits(32)).normal(0, self.style.blur, len(x))
            )
            hopes += errors

        stay = float(position[-1]) + self.standing.value + self._contact(self.state, ())
        found = [Plan(stay, None, self.standing.first, self.standing.value, lead.pose)]
        hopes[-1] = -np.inf
        checked = 0
        for _ in range(self.style.checks * wanted + 8):
            i = int(hopes.argmax())
            good_enough = wanted == 1 and max(plan.value for plan in found) >= hopes[i]
            if hopes[i] == -np.inf or good_enough or checked >= self.style.checks * wanted:
                break
            hopes[i] = -np.inf
            if plan := self.check(courses.course(i), float(position[i]), (x[i], y[i])):
                found.append(plan)
                checked += 1
                # Its near neighbours would fare much the same.
                turned = np.abs((heading[:, 0] - heading[i, 0] + math.pi) % math.tau - math.pi)
                hopes[np.hypot(x[:, 0] - x[i, 0], y[:, 0] - y[i, 0]) + turned * 3 < 0.8] = -np.inf
        return _unlike(sorted(found, key=lambda plan: -plan.value), wanted)

    def check(self, course: Course, position: float, expected: tuple[Floats, Floats]) -> Plan | None:
        """A course's true value, or None if the engine refuses it."""
        try:
            return self.weigh(plan_move(self.battle, self.state, course), position, expected)
        except IllegalInput:
            return None

    def weigh(self, move: Move, position: float = 0.0, expected: tuple[Floats, Floats] | None = None) -> Plan:
        """`position` is reused if the vessels end where `expected`."""
        sailed, after = preview_move(self.battle, self.state, move)
        ends = [after.vessels[vessel.id].pose for vessel in self.mine]
        if expected is None or any(
            math.dist(end[:2], at) > 0.4 for end, *at in zip(ends, *expected, strict=True)
        ):
            x, y, degrees = np.array([ends], np.float32).transpose(2, 0, 1)
            position = float(self.judge.position(x, y, np.radians(degrees))[0])
        fire = best_attack(self.battle, after, self.style).value if self.fires_after else 0.0
        opening = self.standing.first if self.floor > fire else None
        fire = max(fire, self.floor)
        if isinstance(opening, Ignite):
            position = -math.inf
        return Plan(position + fire + self._contact(after, sailed), move, opening, fire, ends[0])

    def _contact(self, after: State, sailed: tuple[Passage, ...]) -> float:
        value = sum(passage_value(self.battle, after, passage) for passage in sailed)
        for row in self.judge.gunners[self.judge.away[self.judge.gunners] < 20]:
            foe = self.survey.vessels[row]
            for vessel in self.mine:
                if alongside(self.battle, after.vessels[vessel.id], foe):
                    value += contact_value(self.battle, after, vessel, foe, self.style)
        return value


def passage_value(battle: Battle, state: State, passage: Passage) -> float:
    """A ram's gain and a reef's cost."""

    def cost(vessel: Vessel, dice: int, needs: int) -> float:
        return prize_of(battle, vessel) * share_lost(dice, needs, vessel.hull, battle.ships[vessel.id].hull)

    numbers, value = battle.numbers, 0.0
    if passage.rams:
        value += cost(state.vessels[passage.stopped_by], numbers.ram_dice, numbers.ram_needs)
    if passage.reef:
        value -= cost(state.vessels[passage.vessel], reef_dice(battle, passage.vessel), numbers.reef_needs)
    return value


def contact_value(battle: Battle, state: State, vessel: Vessel, foe: Vessel, style: Style) -> float:
    """Lying alongside an enemy, which gets away if it is still ready and would lose."""
    value = boarding_value(battle, vessel, foe)
    if value <= 0:
        return value
    return value * style.boards * (1.0 if foe.unit in state.turn.marks else 0.25)


def _unlike(plans: list[Plan], wanted: int) -> list[Plan]:
    kept: list[Plan] = []
    for plan in plans:
        turns = (abs((plan.end.heading - other.end.heading + 180) % 360 - 180) for other in kept)
        if all(
            math.dist(plan.end[:2], other.end[:2]) + turn / 20 > 2
            for other, turn in zip(kept, turns, strict=True)
        ):
            kept.append(plan)
    return kept[:wanted]


class Courses:
    """One vessel's candidates: runs at enemies, its fan, and last of all staying put.

    `extras` is what each gains or costs on the way, and minus infinity where it is blocked.
    """

    def __init__(self, battle: Battle, state: State, vessel: Vessel, judge: Seamanship) -> None:
        numbers, start = battle.numbers, vessel.pose
        limit = allowance(battle, state, vessel.id)
        self._vessel = vessel
        self._fan: Fan = fan_of(
            turn_radius(battle, vessel),
            limit,
            numbers.warp_distance,
            numbers.warp_pivot,
            judge.style.fineness,
        )
        fan, angle = self._fan, math.radians(start.heading)
        x = start.x + fan.ahead * math.sin(angle) + fan.aside * math.cos(angle)
        y = start.y - fan.ahead * math.cos(angle) + fan.aside * math.sin(angle)
        heading = np.radians(fan.turn) + angle
        blocked, reef = judge.blocked(x, y, heading), judge.on_reef(x, y)
        for flags in (blocked, reef):
            paths = flags[: len(fan.legs)].reshape(fan.paths, fan.steps)
            np.logical_or.accumulate(paths, 1, out=paths)
        blocked[-1] = False
        reef_cost = judge.worth * math.tanh(reef_dice(battle, vessel.id) / 2 / vessel.hull) * (not reef[-1])
        extras = np.where(blocked, -np.inf, -reef_cost * reef).astype(np.float32)

        self._runs: list[Course] = []
        ends, gains = [], []
        for row in judge.gunners[judge.away[judge.gunners] < limit + judge.ship.length / 2 + 3]:
            foe = judge.survey.vessels[row]
            boarding = contact_value(battle, state, vessel, foe, judge.style)
            if boarding > 0.2 or "ram" in judge.ship.traits:
                course = course_to(battle, state, vessel.id, foe.pose.point)
                passage = sail(battle, state, course)
                if passage.legs and alongside(battle, replace(vessel, pose=passage.end), foe):
                    self._runs.append(course)
                    ends.append((passage.end.x, passage.end.y, math.radians(passage.end.heading)))
                    gains.append(boarding + passage_value(battle, state, passage))
        self.poses: Floats = np.stack([x, y, heading])
        self.extras: Floats = extras
        if ends:
            self.poses = np.concatenate([np.array(ends, np.float32).T, self.poses], 1)
            self.extras = np.concatenate([np.array(gains, np.float32), extras])

    def course(self, index: int) -> Course:
        if index < len(self._runs):
            return self._runs[index]
        fan, vessel, index = self._fan, self._vessel, index - len(self._runs)
        if index < len(fan.legs):
            return Course(vessel.id, fan.legs[index])
        end = to_world(vessel.pose, float(fan.ahead[index]), float(fan.aside[index]))
        return Course(vessel.id, warp=Pose(*end, (vessel.pose.heading + float(fan.turn[index])) % 360))
