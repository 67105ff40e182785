"""What goes in the bag, and the tracks on a unit's card."""

import math

from game.model.battle import Battle
from game.model.numbers import HouseRules
from game.model.ships import ShipClass
from game.rules.damage import least_speed
from game.sequencers.bag import fill_bag
from game.story.paper.example import Cast


def bags(battle: Battle) -> dict[int, dict[str, int]]:
    """The cubes by colour, with no unit lost: in round 1, and in each round that brings reinforcements."""
    rounds = sorted({1, *(unit.arrives for unit in battle.units.values())})
    return {
        round: fill_bag(
            {fleet.colour: sum(unit.arrives <= round for unit in fleet.units) for fleet in battle.fleets},
            battle.rules,
            battle.sequencer,
        )
        for round in rounds
    }


def bag_for(cast: Cast, rules: HouseRules) -> dict[str, int]:
    return fill_bag({cast.colour(side.id): len(side.units) for side in cast.sides}, rules)


def speeds(ship: ShipClass) -> list[float]:
    """Its speed after each hit on its rigging, down to the least."""
    least = least_speed(ship.speed)
    return [max(least, ship.speed - lost) for lost in range(math.ceil(ship.speed - least) + 1)]
