"""What a list of ships means for turn order in its first round."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.model.battle import Battle
from game.model.numbers import HouseRules
from game.model.ships import ShipClass
from game.model.turn import HALF
from game.sequencers.bag import fill_bag


@dataclass(frozen=True, slots=True)
class TurnOutlook:
    cubes: int
    #: Every other fleet's, allies' too.
    other_cubes: int
    half_cubes: int
    command: int
    #: The highest.
    enemy_command: int
    allowance: int


def against_its_like(ships: Sequence[ShipClass]) -> TurnOutlook:
    return _outlook(ships, ships, ships, HouseRules())


def in_battle(ships: Sequence[ShipClass], battle: Battle, fleet: str, round: int) -> TurnOutlook:
    """With `ships` as all that `fleet` has on the table in that round."""
    others = [unit for unit in battle.units.values() if unit.fleet != fleet and unit.arrives <= round]
    enemies = [unit.ship for unit in others if battle.hostile(fleet, unit.fleet)]
    return _outlook(ships, [unit.ship for unit in others], enemies, battle.rules)


def _outlook(
    ours: Sequence[ShipClass], others: Sequence[ShipClass], enemies: Sequence[ShipClass], rules: HouseRules
) -> TurnOutlook:
    bag = fill_bag({"ours": len(ours), "others": len(others)}, rules)
    command, enemy = (max((ship.command for ship in side), default=0) for side in (ours, enemies))
    return TurnOutlook(len(ours), len(others), bag[HALF], command, enemy, rules.allowance(command))
