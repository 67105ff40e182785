"""Units and fleets as they stand."""

from game.model.battle import Battle
from game.model.ships import ShipClass, Unit
from game.model.state import State, Vessel
from game.rules.play import half


def vessels_of(battle: Battle, state: State, unit: str) -> list[Vessel]:
    """A unit's vessels afloat, the command ship first."""
    vessels = state.vessels
    return [vessel for berth in battle.units[unit].berths if (vessel := vessels[berth.id]).fate == "afloat"]


def command_ship(battle: Battle, state: State, unit: str) -> Vessel | None:
    """B19: a survivor takes command."""
    for berth in battle.units[unit].berths:
        if (vessel := state.vessels[berth.id]).fate == "afloat":
            return vessel
    return None


def to_come(state: State, unit: Unit) -> bool:
    return state.vessels[unit.berths[0].id].fate == "to_come"


def units_afloat(state: State, fleet: str) -> tuple[str, ...]:
    return tuple({v.unit: 0 for v in state.vessels.values() if v.fleet == fleet and v.fate == "afloat"})


def ready_units(battle: Battle, state: State, fleet: str) -> tuple[str, ...]:
    return tuple(unit for unit in units_afloat(state, fleet) if unit not in state.turn.marks)


def fleet_command(battle: Battle, state: State, fleet: str) -> int:
    return highest_command(battle, units_afloat(state, fleet))


def highest_command(battle: Battle, units: tuple[str, ...]) -> int:
    return max((battle.units[unit].ship.command for unit in units), default=0)


def crippled(ship: ShipClass, hull: int) -> bool:
    """At half hull or less."""
    return hull <= half(ship.hull) and hull < ship.hull
