"""A battle with nothing to set up."""

from random import Random

from game.files.scenario.catalogue import fleet_limits
from game.files.scenario.generator import generate_battle
from game.match.fleet_draft import computer_fleet
from game.match.plan import Plan
from game.model.battle import Battle
from game.rules.fleet_lists import FleetList

_LEAST_ENEMY = 6


def quick_battle(ours: FleetList | None, rng: Random) -> Battle:
    """A fresh map, with `ours` or the computer's choice as its first fleet, and an enemy of equal points.

    Raises IllegalInput if the fleets do not fit their zones.
    """
    ours = ours or computer_fleet(fleet_limits().budget, rng)
    theirs = computer_fleet(max(_LEAST_ENEMY, ours.points), rng, unlike=ours.units)
    plan = Plan(generate_battle(rng.randrange(10**6)))
    for fleet, chosen in zip(plan.battle.fleets, (ours, theirs), strict=True):
        plan.use_list(fleet.id, chosen)
    return plan.battle
