"""How hard and how long a scenario is, and the order in which to try the shipped ones."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache

from game.data import ASSETS
from game.model.battle import Battle

_SHORT, _MEDIUM = 50, 110  # units times rounds: the most activations that a battle can have
_ODDS = 1.2  # points to one, at which a fight is no longer even
_CROWD = 20  # units


@lru_cache(maxsize=1)
def suggested() -> Mapping[str, str]:
    """Each shipped scenario's difficulty, in the suggested order."""
    return tomllib.loads((ASSETS / "scenario_order.toml").read_text("utf-8"))


def length(battle: Battle) -> str:
    activations = sum(battle.rounds - unit.arrives + 1 for unit in battle.units.values())
    return "short" if activations <= _SHORT else "medium" if activations <= _MEDIUM else "long"


def difficulty(battle: Battle) -> str:
    """For the first seat. A player's scenario is judged by its odds and its size."""
    if battle.id in suggested():
        return suggested()[battle.id]
    first = battle.fleets[0].id
    theirs = sum(each.points for each in battle.fleets if battle.hostile(first, each.id))
    ours = sum(each.points for each in battle.fleets) - theirs
    if ours >= theirs * _ODDS:
        return "easy"
    return "hard" if theirs >= ours * _ODDS or len(battle.units) > _CROWD else "fair"
