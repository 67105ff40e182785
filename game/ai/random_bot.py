"""Legal decisions at random."""

import math
from random import Random

from game.engine.helm import plan_move, warp_to
from game.engine.targets import fire_orders, ignitions
from game.geometry.legs import Leg, arc, cut
from game.geometry.pose import offset
from game.model.battle import Battle
from game.model.inputs import Challenge, Course, Decision, IllegalInput, Move, Nominate, Pass
from game.model.requests import AskActivate, AskBoard, AskChallenge, AskNominate, AskOrders
from game.model.state import State
from game.rules.movement import allowance, sail, turn_radius
from game.rules.units import vessels_of


def decide(battle: Battle, state: State, rng: Random) -> Decision:
    match ask := state.awaiting:
        case AskNominate():
            return Nominate(tuple(rng.sample(ask.ready, rng.randint(1, ask.most))))
        case AskActivate():
            stop: list[Decision] = [Pass()] if ask.may_stop else []
            return rng.choice([*ask.options, *stop])
        case AskChallenge():
            return Challenge() if rng.random() < 0.5 else Pass()
        case AskBoard():
            boardings: list[Decision] = [*ask.options, Pass()]
            return rng.choice(boardings)
        case AskOrders():
            return _order(battle, state, ask, rng)
    raise IllegalInput("There is no decision to make.")


def _order(battle: Battle, state: State, ask: AskOrders, rng: Random) -> Decision:
    if rng.random() < 0.05:
        return Pass()
    if not ask.may_move or rng.random() < 0.3:
        attacks: list[Decision] = [*fire_orders(battle, state), *ignitions(battle, state)]
        if attacks:
            return rng.choice(attacks)
    return (_move(battle, state, ask.unit, rng) if ask.may_move else None) or Pass()


def _move(battle: Battle, state: State, unit: str, rng: Random) -> Move | None:
    lead = vessels_of(battle, state, unit)[0]
    radius, limit = turn_radius(battle, lead), allowance(battle, state, lead.id)
    most = math.degrees(limit / radius) / 2
    for _ in range(3):
        if rng.random() < 0.15:
            point = offset(lead.pose.point, rng.uniform(0, 360), rng.uniform(0, battle.numbers.warp_distance))
            course = warp_to(battle, state, lead.id, point, rng.uniform(0, 360))
        else:
            first, last = (arc(rng.uniform(-most, most) * rng.random(), radius) for _ in range(2))
            course = Course(lead.id, cut((first, Leg(rng.uniform(0, limit)), last), limit))
        try:
            if course.warp:
                sail(battle, state, course)
            return plan_move(battle, state, course)
        except IllegalInput:
            continue
    return None
