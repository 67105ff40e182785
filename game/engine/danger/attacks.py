"""The search for the orders with which a unit would do a target most harm.

Estimates say which moves to try. Every figure is the real rules' for the orders that are returned.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np

from game.engine.danger.estimates import expected_hits, gun_reach, quarry_of
from game.engine.danger.reachable import reachable
from game.engine.helm import after_passages, course_to
from game.engine.losses import LossOdds, volley_losses
from game.engine.odds import hit_odds
from game.engine.targets import volleys_of
from game.geometry.arrays import Flags, Floats, Poses, distances_to
from game.geometry.capsule import Capsule, circle, distance_to, gap, nearest_on_spine
from game.model.battle import Battle
from game.model.inputs import Board, Course, Decision, Ignite, IllegalInput, Move
from game.model.state import State, Vessel
from game.model.steps import Steps
from game.rules.boarding import crew_at_stake
from game.rules.movement import Passage, allowance, sail
from game.rules.unit_moves import passages
from game.rules.units import vessels_of

Means = Literal["fire", "ram", "blast"]

_TRIES, _CONTACTS = 16, 3
# A move is taken once no other is thought to be much better.
_GOOD_ENOUGH = 0.85
# Poses so many inches apart are taken to have the same things in their way.
_ALIKE = 1.2
_STRAGGLING = 0.7


@dataclass(frozen=True, slots=True)
class BestAttack:
    """What a unit's `orders`, given in turn in one full activation, would do to the hull of `target`."""

    target: str
    orders: tuple[Decision, ...]
    means: tuple[Means, ...]
    losses: LossOdds


class _Trial(NamedTuple):
    hits: float
    course: Course
    passage: Passage


def _hull_of(battle: Battle, state: State, target: str) -> Capsule:
    monster = state.hazards.get(target)
    return circle(monster.at, monster.radius) if monster else battle.hull(target, state.vessels[target].pose)


def _within(battle: Battle, state: State, vessel: Vessel, hull: Capsule, reach: float) -> bool:
    """Whether a move could bring its centre so near to a hull, were nothing in the way."""
    move = max(allowance(battle, state, vessel.id), battle.numbers.warp_distance)
    return distance_to(hull, *vessel.pose.point) <= move + reach


def in_reach(battle: Battle, state: State, unit: str, target: str) -> bool:
    """A quick test by distance alone. A unit that fails it is no threat."""
    hull, vessels = _hull_of(battle, state, target), vessels_of(battle, state, unit)
    return any(_within(battle, state, vessel, hull, gun_reach(battle, vessel)) for vessel in vessels)


class Search:
    """For one unit against one vessel or monster, in a state in which that unit is about to act."""

    def __init__(self, battle: Battle, state: State, unit: str, target: str) -> None:
        self._battle, self._state, self._target = battle, state, target
        self._vessels, self._ship = vessels_of(battle, state, unit), battle.units[unit].ship
        self._hull = _hull_of(battle, state, target)

    def best(self) -> Steps[BestAttack | None]:
        attacks = [self._outcome(self._state, self._vessels, ())]
        if not self._ship.anchored and (moved := (yield from self._move({}, armed=True))):
            move, sailed = moved
            yield
            attacks.append(self._outcome(after_passages(self._state, sailed), self._vessels, sailed, move))
        yield
        best = max(attacks, key=lambda attack: attack.losses.expected)
        return best if best.means else None

    def boarding(self) -> Steps[tuple[Decision, ...]]:
        """The move, if one is needed, and the order to board that it allows; nothing if there is none."""
        battle, state = self._battle, self._state
        if not crew_at_stake(battle, state, state.vessels[self._target]):
            return ()
        for vessel in self._vessels:
            if self._ship.anchored and self._alongside(vessel):
                return (Board(vessel.id, self._target),)
            for course in chain(self._runs(vessel), [Course(vessel.id)] * self._alongside(vessel)):
                passage = self._sail(course)
                yield
                if passage is None or not self._touching(passage):
                    continue
                moved = yield from self._move({vessel.id: course}, armed=False)
                if moved and any(each.vessel == vessel.id and self._touching(each) for each in moved[1]):
                    return moved[0], Board(vessel.id, self._target)
        return ()

    def _alongside(self, vessel: Vessel) -> bool:
        return self._touching(Passage(vessel.id, vessel.pose, vessel.pose, (), 0))

    def _sail(self, course: Course) -> Passage | None:
        try:
            return sail(self._battle, self._state, course)
        except IllegalInput:
            return None

    def _touching(self, passage: Passage) -> bool:
        water = gap(self._battle.hull(passage.vessel, passage.end), self._hull)
        return water <= self._battle.numbers.boarding_range

    def _within(self, vessel: Vessel, reach: float) -> bool:
        return _within(self._battle, self._state, vessel, self._hull, reach)

    def _outcome(
        self, state: State, vessels: list[Vessel], sailed: tuple[Passage, ...], move: Move | None = None
    ) -> BestAttack:
        """What these vessels do from where `state` has them."""
        battle, numbers, target = self._battle, self._battle.numbers, self._target
        vessels = [state.vessels[vessel.id] for vessel in vessels]
        volleys = [
            each for vessel in vessels for each in volleys_of(battle, state, vessel, ("round",), target)
        ]
        rams = [
            hit_odds(numbers.ram_dice, numbers.ram_needs) for p in sailed if p.rams and p.stopped_by == target
        ]
        blasts = [
            Ignite(vessel.id)
            for vessel in vessels
            if "fireship" in self._ship.traits
            and target in state.vessels
            and distance_to(self._hull, *vessel.pose.point) <= numbers.blast_range
        ][:1]  # the first may sink its mates
        blows = rams + [hit_odds(numbers.blast_dice, numbers.blast_needs)] * len(blasts)
        used: dict[Means, object] = {"ram": rams, "fire": volleys, "blast": blasts}
        return BestAttack(
            target,
            (*([move] if move else []), *(volley.fire for volley in volleys), *blasts),
            tuple(means for means, any_used in used.items() if any_used),
            volley_losses(battle, state, target, volleys).plus(blows),
        )

    def _move(
        self, fixed: dict[str, Course], *, armed: bool
    ) -> Steps[tuple[Move, tuple[Passage, ...]] | None]:
        """Each vessel in turn takes the best water that its mates have left; if not `armed`, any will do."""
        battle, state, courses = self._battle, self._state, dict(fixed)
        taken = [sail(battle, state, course) for course in fixed.values()]
        for vessel in self._vessels:
            if vessel.id not in courses and (found := (yield from self._course(vessel, taken, armed))):
                courses[vessel.id] = found[0]
                taken.append(found[1])
        move = Move(tuple(courses.values()))
        yield
        try:
            return move, passages(battle, state, move)
        except IllegalInput:
            return None

    def _course(
        self, vessel: Vessel, taken: list[Passage], armed: bool
    ) -> Steps[tuple[Course, Passage] | None]:
        found, open, stopped = reachable(self._battle, self._state, vessel)
        yield
        hoped, tried = self._hopes(vessel, found.poses, open, taken, armed), list[_Trial]()
        for course in self._runs(vessel) if armed and "ram" in self._ship.traits else ():
            yield
            tried += self._try(course, taken, armed)
        x, y, _ = found.poses
        for _attempt in range(_TRIES):
            index = int(hoped.argmax())
            if hoped[index] < 0 or any(each.hits >= _GOOD_ENOUGH * hoped[index] for each in tried):
                break
            yield
            for trial in self._try(found.course(index, bool(stopped[index])), taken, armed):
                tried.append(trial)
                if trial.hits < hoped[index] / 2:
                    alike = np.hypot(x - x[index], y - y[index]) < _ALIKE
                    hoped[alike] = np.minimum(hoped[alike], trial.hits)
            hoped[index] = -1
        return max(tried, key=lambda each: each.hits)[1:] if tried else None

    def _hopes(self, vessel: Vessel, poses: Poses, open: Flags, taken: list[Passage], armed: bool) -> Floats:
        """The hits to hope for from each pose; -1 where it cannot go."""
        battle, state, (x, y, _) = self._battle, self._state, poses
        hoped = np.zeros_like(x)
        if armed and self._within(vessel, gun_reach(battle, vessel)):
            hoped = expected_hits(battle, state, vessel, poses, quarry_of(battle, state, self._target))
        for mate in taken:
            open = open & (distances_to(battle.hull(mate.vessel, mate.end), x, y) > self._ship.length / 2)
        if taken:
            straggling = np.hypot(x - taken[0].end.x, y - taken[0].end.y) > battle.numbers.command_range
            hoped[straggling] *= _STRAGGLING
        # Of poses as good, a near one is likelier to have a clear shot.
        return np.where(open, hoped * (1 - distances_to(self._hull, x, y) / 500), -1)

    def _try(self, course: Course, taken: list[Passage], armed: bool) -> list[_Trial]:
        """Nothing if the course is refused, or ends on a mate."""
        hull, passage = self._battle.hull, self._sail(course)
        if passage is None or any(
            gap(hull(passage.vessel, passage.end), hull(m.vessel, m.end)) < 0 for m in taken
        ):
            return []
        if not armed:
            return [_Trial(0, course, passage)]
        after = after_passages(self._state, [*taken, passage])
        losses = self._outcome(after, [after.vessels[passage.vessel]], (passage,)).losses
        return [_Trial(LossOdds(losses.chances, math.inf).expected, course, passage)]

    def _runs(self, vessel: Vessel) -> Iterator[Course]:
        """Courses that may end against the target."""
        battle, state, hull = self._battle, self._state, self._hull
        if self._ship.anchored or not self._within(
            vessel, self._ship.length / 2 + battle.numbers.boarding_range
        ):
            return
        for point in dict.fromkeys(
            (nearest_on_spine(hull, *vessel.pose.point), hull.centre, hull[:2], hull[2:4])
        ):
            yield course_to(battle, state, vessel.id, point)
        found, open, stopped = reachable(battle, state, vessel)
        (x, y, heading), bow = found.poses, self._ship.length / 2
        water = np.where(
            open, distances_to(hull, x + bow * np.sin(heading), y - bow * np.cos(heading)), np.inf
        )
        for index in islice(map(int, water.argsort()), _CONTACTS):
            if water[index] < bow:
                yield found.course(index, bool(stopped[index]))
