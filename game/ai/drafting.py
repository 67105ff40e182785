"""The computer's choice of a fleet."""

from collections.abc import Sequence
from random import Random

from game.model.ships import FleetLimits, ShipClass
from game.rules.fleet_lists import cost, limits_at, refusal

_ATTEMPTS = 24
#: A list that leaves no more than this share of the budget, or one point, is as good as full.
_SPARE = 0.03


def draft_fleet(
    classes: Sequence[ShipClass], budget: int, limits: FleetLimits, rng: Random
) -> list[ShipClass]:
    """A list that spends nearly all the budget: one entry a unit, the flagship first.

    `limits` are the standard ones, which `limits_at` scales to the budget. Where no flagship can be
    afforded the list has none, and below the price of the cheapest unit it is empty.
    """
    return finish_fleet([], classes, budget, limits, rng)


def finish_fleet(
    begun: Sequence[ShipClass], classes: Sequence[ShipClass], budget: int, limits: FleetLimits, rng: Random
) -> list[ShipClass]:
    """The units to add to a list that is already begun, the dearest first after any flagship."""
    scaled = limits_at(limits, budget)
    # One taste for the whole fleet, so that fleets differ in character and not only by chance.
    taste = {ship.id: 0.3 + rng.random() for ship in classes}
    warships = [ship for ship in classes if _is_warship(ship)]
    attempts = []
    for _ in range(_ATTEMPTS):
        attempts.append(_filled(begun, warships, scaled, taste, rng))
        if budget - cost([*begun, *attempts[-1]]) <= max(1, _SPARE * budget):
            break
    added = max(attempts, key=cost)
    added += _filled([*begun, *added], classes, scaled, taste, rng)
    return sorted(added, key=lambda ship: (ship.role != "flagship", ship.vessels, -ship.points, ship.id))


def _is_warship(ship: ShipClass) -> bool:
    """Others are taken only with points that would buy nothing better."""
    return bool(ship.traits) or ship.role != "independent" or ship.broadside + ship.bow > 2


def _filled(
    begun: Sequence[ShipClass],
    classes: Sequence[ShipClass],
    limits: FleetLimits,
    taste: dict[str, float],
    rng: Random,
) -> list[ShipClass]:
    units = list(begun)
    while choices := [ship for ship in classes if not refusal(limits, units, ship)]:
        choices = [ship for ship in choices if ship.role == "flagship"] or choices
        if not units:  # a fireship cannot fight alone
            choices = [ship for ship in choices if "fireship" not in ship.traits] or choices
        weights = [taste[ship.id] * (limits.most[ship.id] - units.count(ship)) for ship in choices]
        units += rng.choices(choices, weights)
    return units[len(begun) :]
