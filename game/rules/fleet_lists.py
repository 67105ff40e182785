"""Which fleets a player may choose."""

from collections.abc import Iterator, Sequence

from game.model.ships import FleetLimits, ShipClass


def cost(units: Sequence[ShipClass]) -> int:
    return sum(ship.points * ship.vessels for ship in units)


def objections(limits: FleetLimits, units: Sequence[ShipClass]) -> Iterator[str]:
    """Each way in which a list of units breaks the limits."""
    if cost(units) > limits.budget:
        yield f"It costs {cost(units)} points, and the budget is {limits.budget}."
    if (flagships := sum(ship.role == "flagship" for ship in units)) != 1:
        yield f"It has {flagships} flagships, and needs one."
    ids = [ship.id for ship in units]
    for key, name in {ship.id: ship.name for ship in units}.items():
        if ids.count(key) > (most := limits.most.get(key, 0)):
            yield f"It has {ids.count(key)} of the class {name}, and the most is {most}."
