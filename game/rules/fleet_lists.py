"""Which fleets a player may choose."""

from collections.abc import Iterator, Sequence

from game.model.ships import FleetLimits, ShipClass

#: Past the standard budget, each so many points grant the class limits once more, in proportion.
POINTS_PER_QUOTA = 30
#: From this budget a fleet must have a flagship.
FLAGSHIP_FROM = 20
MOST_UNITS = 60


def cost(units: Sequence[ShipClass]) -> int:
    return sum(ship.points * ship.vessels for ship in units)


def limits_at(standard: FleetLimits, budget: int) -> FleetLimits:
    """The limits for another budget. They grow with it, and never shrink.

    >>> limits_at(FleetLimits(40, {"frigate": 3}), 70)
    FleetLimits(budget=70, most={'frigate': 6})
    """
    share = POINTS_PER_QUOTA + max(0, budget - standard.budget)
    half = POINTS_PER_QUOTA // 2
    return FleetLimits(
        budget, {key: (most * share + half) // POINTS_PER_QUOTA for key, most in standard.most.items()}
    )


def most_of(limits: FleetLimits, ship: ShipClass) -> int:
    """How many units of a class a fleet may have."""
    most = limits.most.get(ship.id, 0)
    return min(most, 1) if ship.role == "flagship" else most


def objections(limits: FleetLimits, units: Sequence[ShipClass]) -> Iterator[str]:
    """Each way in which a list of units breaks the limits."""
    if cost(units) > limits.budget:
        yield f"It costs {cost(units)} points, and the budget is {limits.budget}."
    flagships = sum(ship.role == "flagship" for ship in units)
    if flagships > 1 or (not flagships and limits.budget >= FLAGSHIP_FROM):
        yield f"It has {flagships} flagships, and needs one."
    ids = [ship.id for ship in units]
    for key, ship in {ship.id: ship for ship in units}.items():
        if ids.count(key) > (most := most_of(limits, ship)):
            yield f"It has {ids.count(key)} of the class {ship.name}, and the most is {most}."


def refusal(limits: FleetLimits, units: Sequence[ShipClass], ship: ShipClass) -> str:
    """Why one more unit of a class cannot join a list, or "" if it can."""
    most, left = most_of(limits, ship), limits.budget - cost(units)
    if not most:
        return f"A {ship.name} cannot be chosen."
    if ship.role == "flagship" and any(each.role == "flagship" for each in units):
        return "A fleet has only one flagship."
    if sum(each.id == ship.id for each in units) >= most:
        return f"{ship.name}: at most {most} in a fleet of {limits.budget} points."
    if cost([ship]) > left:
        return f"{ship.name} costs {cost([ship])} points, and you have {max(0, left)} left."
    return f"A fleet has at most {MOST_UNITS} units." if len(units) >= MOST_UNITS else ""
