"""Advancing a whole fleet: every ready unit makes the same way, as far as it safely can."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from game.engine.danger.attacks import in_reach
from game.engine.danger.risk import endangers, threats_to
from game.engine.danger.threats import ready_enemies
from game.engine.helm import after_passages, course_to, plan_move, preview_move
from game.geometry.legs import cut, length_of
from game.geometry.pose import Point
from game.model.battle import Battle
from game.model.inputs import Course, IllegalInput, Move
from game.model.state import State
from game.rules.movement import Passage
from game.rules.units import ready_units, vessels_of
from game.rules.waters import EDGE, LAND

# Shares of a course, tried in turn until one is safe.
_SHARES = (1, 0.75, 0.5)


@dataclass(frozen=True, slots=True)
class Leap:
    """One unit's part in an advance. With no `move` it is left to the player, for the reason `why`."""

    unit: str
    move: Move | None
    passages: tuple[Passage, ...]
    why: str = ""


def movers(battle: Battle, state: State, fleet: str) -> list[str]:
    return [unit for unit in ready_units(battle, state, fleet) if not battle.units[unit].ship.anchored]


def may_advance(battle: Battle, state: State, fleet: str) -> bool:
    """Whether several units are still to sail, and no ready enemy is near enough to harm any of them."""
    units, enemies = movers(battle, state, fleet), ready_enemies(battle, state, fleet)
    vessels = [vessel.id for unit in units for vessel in vessels_of(battle, state, unit)]
    return len(units) > 1 and not any(
        in_reach(battle, state, enemy, each) for enemy in enemies for each in vessels
    )


def middle_of(battle: Battle, state: State, fleet: str) -> Point:
    """Of the units that would advance."""
    places = [vessels_of(battle, state, unit)[0].pose for unit in movers(battle, state, fleet)]
    return sum(each.x for each in places) / len(places), sum(each.y for each in places) / len(places)


def goals_for(battle: Battle, state: State, fleet: str, point: Point) -> dict[str, Point]:
    """Where each unit would be, were the fleet's middle at a point. The foremost goes first."""
    x, y = middle_of(battle, state, fleet)
    east, south = point[0] - x, point[1] - y
    places = {unit: vessels_of(battle, state, unit)[0].pose for unit in movers(battle, state, fleet)}
    order = sorted(places, key=lambda unit: -places[unit].x * east - places[unit].y * south)
    return {unit: (places[unit].x + east, places[unit].y + south) for unit in order}


def leaps(battle: Battle, state: State, goals: dict[str, Point]) -> Iterator[Leap]:
    """As they would be if the units went in order, and no enemy moved between them."""
    for unit, goal in goals.items():
        yield (each := leap(battle, state, unit, goal))
        state = after_passages(state, each.passages) if each.move else state


def leap(battle: Battle, state: State, unit: str, goal: Point) -> Leap:
    lead = vessels_of(battle, state, unit)[0]
    legs, refused = course_to(battle, state, lead.id, goal).legs, []
    for share in _SHARES:
        try:
            move = plan_move(battle, state, Course(lead.id, cut(legs, length_of(legs) * share)))
            sailed, after = preview_move(battle, state, move)
        except IllegalInput:
            refused.append(Leap(unit, None, (), "no room"))
            continue
        if not (why := _trouble(battle, after, unit, sailed)):
            return Leap(unit, move, sailed)
        refused.append(Leap(unit, None, sailed, why))
    return refused[0]


def _trouble(battle: Battle, after: State, unit: str, sailed: tuple[Passage, ...]) -> str:
    if any(each.reef for each in sailed):
        return "a reef"
    for obstacle, words in ((LAND, "the shore"), (EDGE, "the edge")):
        if any(each.stopped_by == obstacle for each in sailed):
            return words
    if all(math.dist(each.start.point, each.end.point) < 0.5 for each in sailed):
        return "no room"
    if any(endangers(battle, after, hazard, each) for hazard in after.hazards.values() for each in sailed):
        return "marked water"
    enemies = ready_enemies(battle, after, battle.units[unit].fleet)
    return "the enemy" if any(threats_to(battle, after, unit, enemies)) else ""
