"""Choosing targets and shot."""

from operator import itemgetter
from typing import NamedTuple

from game.ai.worth import blast_value, volley_value
from game.engine.targets import ignitions, volleys
from game.model.battle import Battle
from game.model.inputs import Fire, Ignite
from game.model.numbers import Shot
from game.model.state import State


class Attack(NamedTuple):
    """The best first order, and the value of every battery's best."""

    first: Fire | Ignite | None
    value: float


def best_attack(battle: Battle, state: State, shots: tuple[Shot, ...]) -> Attack:
    best: dict[tuple[str, str], tuple[float, Fire]] = {}
    for volley in volleys(battle, state, shots):
        value, fire = volley_value(battle, state, volley), volley.fire
        if value > best.get((fire.vessel, fire.battery), (0.0,))[0]:
            best[fire.vessel, fire.battery] = value, fire
    total, seen = 0.0, set()
    ranked = sorted(best.values(), key=itemgetter(0), reverse=True)
    for value, fire in ranked:
        # A second volley at one target may find it sunk, shaken or dismasted already.
        total += value * (1.0 if fire.target not in seen else 0.7)
        seen.add(fire.target)
    for ignite in ignitions(battle, state):
        if (value := blast_value(battle, state, state.vessels[ignite.vessel])) > total:
            return Attack(ignite, value)
    # Chain goes first, since it opens the target to the rest.
    first = [fire for _, fire in ranked if fire.shot == "chain"] or [fire for _, fire in ranked]
    return Attack(first[0] if first else None, total)
