"""The battle at a stop, with the player's ships as they are."""

from dataclasses import replace
from typing import get_args

from game.campaign.ships import flag_command
from game.campaign.state import Ship, Voyage
from game.files.campaign.schema import PLAYER, sides_of
from game.files.campaign.staging import Comer, stage
from game.files.problems import FileError
from game.match.match import Match
from game.match.seats import HUMAN
from game.model.battle import Battle
from game.model.ships import Colour, Unit
from game.model.state import State

__all__ = ["PLAYER", "as_in_battle", "battle_for", "match_for", "seats_for", "seed_for"]

_COLOURS: tuple[Colour, ...] = ("red", "black", *get_args(Colour))


def battle_for(voyage: Voyage) -> Battle:
    stop = voyage.stop
    kind = voyage.campaign.battles[stop.kind]
    mine = [Comer(ship.id, ship.name, ship.ship) for ship in voyage.ships]
    mine[0] = mine[0]._replace(ship=replace(mine[0].ship, command=flag_command(voyage)))
    comers = {PLAYER: mine}
    for side, force in zip(sides_of(kind)[1:], stop.forces, strict=True):
        comers[side.id] = [
            Comer(f"{side.id}-{index}", name, ship, side.late if 2 * index >= len(force.units) else 1)
            for index, (ship, name) in enumerate(zip(force.units, force.names, strict=True))
        ]
    try:
        battle = stage(kind, comers)
    except FileError:  # a fleet has outgrown its zone
        battle = stage(kind, comers, anywhere=True)
    ships = {ship.id: ship for ship in voyage.ships}
    colours = dict.fromkeys((voyage.campaign.fleets[voyage.fleet].colour, *_COLOURS))
    names = (voyage.name, *(force.name for force in stop.forces))
    fleets = tuple(
        replace(fleet, name=name, colour=colour, units=tuple(_worn(u, ships.get(u.id)) for u in fleet.units))
        for fleet, name, colour in zip(battle.fleets, names, colours, strict=False)
    )
    return replace(battle, name=stop.name, sequencer=voyage.sequencer, rules=stop.house_rules, fleets=fleets)


def _worn(unit: Unit, ship: Ship | None) -> Unit:
    if ship is None:
        return unit
    berths = tuple(
        replace(berth, damage=unit.ship.hull - hull, casualties=unit.ship.crew - crew)
        for berth, hull, crew in zip(unit.berths, ship.hulls, ship.crews, strict=False)
    )
    return replace(unit, berths=berths)


def as_in_battle(ship: Ship, state: State) -> Ship:
    """With the hull and crew that it has now, and without the vessels that it has lost."""
    left = [
        each for each in state.vessels.values() if each.unit == ship.id and each.fate not in ("sunk", "taken")
    ]
    return replace(ship, hulls=tuple(each.hull for each in left), crews=tuple(each.crew for each in left))


def seats_for(voyage: Voyage, seat: str) -> tuple[str, ...]:
    return (seat, *[voyage.campaign.difficulties[voyage.difficulty].level] * len(voyage.stop.forces))


def seed_for(voyage: Voyage) -> int:
    """A battle that is started again has the same cubes and dice."""
    return int(voyage.rng("battle").random() * 2**48)


def match_for(voyage: Voyage, seat: str = HUMAN) -> Match:
    return Match(battle_for(voyage), seats_for(voyage, seat), seed_for(voyage))
