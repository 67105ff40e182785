"""The player's ships between battles: joining, mending, refitting and selling."""

from dataclasses import replace
from typing import Any

from game.campaign.state import Ship, Voyage
from game.files import limits
from game.files.campaign.schema import Upgrade
from game.model.ships import ShipClass

MOST_REFITS = 2
#: The numbers that an upgrade changes, each with the least and the most that a scenario allows.
BOUNDS = {
    "hull": (1, 200),
    "crew": (1, 60),
    "broadside": (0, 40),
    "bow": (0, 40),
    "speed": (1, 60),
    "turn_radius": (0.5, 60),
    "command": (0, limits.COMMAND),
}


def new_ship(name: str, ship: ShipClass, ship_id: str = "") -> Ship:
    return Ship(ship_id, name, ship, (ship.hull,) * ship.vessels, (ship.crew,) * ship.vessels)


def mended(ship: Ship, hull: int, crew: int) -> Ship:
    """Either may be negative, but nothing sinks between battles."""
    return replace(
        ship,
        hulls=tuple(max(1, min(ship.ship.hull, each + hull)) for each in ship.hulls),
        crews=tuple(max(1, min(ship.ship.crew, each + crew)) for each in ship.crews),
    )


def upgraded(ship: Ship, upgrade: Upgrade) -> Ship:
    was = ship.ship
    numbers: dict[str, Any] = {
        key: max(least, min(most, getattr(was, key) + getattr(upgrade, key)))
        for key, (least, most) in BOUNDS.items()
    }
    now = replace(was, traits=tuple(dict.fromkeys(was.traits + upgrade.traits)), **numbers)
    return mended(replace(ship, ship=now), max(0, upgrade.hull), max(0, upgrade.crew))


def suits(ship: Ship, upgrade: Upgrade) -> bool:
    """Whether it would gain anything. A squadron, which would gain thrice, gains no guns and no hull."""
    if ship.ship.vessels > 1 and max(upgrade.hull, upgrade.broadside, upgrade.bow) > 0:
        return False
    gains = [getattr(upgrade, key) * (-1 if key == "turn_radius" else 1) for key in BOUNDS]
    return max(gains) > 0 or not set(upgrade.traits) <= set(ship.ship.traits)


def refit_refusal(voyage: Voyage, ship: Ship, refit: str) -> str:
    if refit in ship.refits:
        return "She has it already."
    if len(ship.refits) >= MOST_REFITS:
        return f"She has her {MOST_REFITS} refits already."
    return "" if suits(ship, voyage.campaign.upgrades[refit]) else "It would do nothing for her."


def sale_price(voyage: Voyage, ship: Ship) -> int:
    return ship.points * voyage.campaign.prices.prize


def with_ship(voyage: Voyage, ship: Ship) -> Voyage:
    return replace(voyage, ships=tuple(ship if each.id == ship.id else each for each in voyage.ships))


def enlisted(voyage: Voyage, ship: Ship, story: str) -> Voyage:
    ship = replace(ship, id=f"ship-{voyage.joined + 1}", history=(*ship.history, story))
    return replace(voyage, ships=(*voyage.ships, ship), joined=voyage.joined + 1)


def flag_command(voyage: Voyage) -> int:
    return min(limits.COMMAND, voyage.ships[0].ship.command + voyage.admiral)


def names_in_use(voyage: Voyage) -> list[str]:
    return [ship.name for ship in (*voyage.ships, *voyage.lost)]
