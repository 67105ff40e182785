"""Choosing targets and shot."""

from dataclasses import dataclass

from game.ai.worth import blast_value, volley_value
from game.engine.targets import ignitions, volleys
from game.model.battle import Battle
from game.model.inputs import Fire, Ignite
from game.model.numbers import Shot
from game.model.state import State


@dataclass(frozen=True)
class Attack:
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
