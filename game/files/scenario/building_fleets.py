"""From a scenario's tables to its classes, fleets and units."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args

from game.files import limits
from game.files.problems import Place, shown
from game.files.scenario.catalogue import ready_made_fleets, ship_classes
from game.files.scenario.findings import Findings
from game.files.scenario.schema import ClassSection, FleetSection, ShipNumbers, UnitSection
from game.files.values import key_of
from game.model.ships import Colour, Fleet, ShipClass, Unit
from game.model.turn import HALF, SPECIAL

#: Words that the log uses where it would otherwise give an id.
RESERVED = (HALF, SPECIAL, "land", "edge", "referee")
_USUAL_LOOKS = {"flagship": "galleon", "independent": "frigate", "squadron": "sloop"}

Classes = Mapping[str, ShipClass | None]


@dataclass(frozen=True, slots=True)
class Origin:
    """The table that a fleet or unit came from."""

    place: Place
    unit: UnitSection | None = None


def id_for(name: str) -> str:
    """The id that a unit gets, unless it gives one or that is taken.

    >>> id_for("Night Regent"), id_for("Ωκεανός")
    ('night-regent', 'ωκεανός')
    """
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))[:30].strip("-") or "unit"


def build_classes(tables: Mapping[str, ClassSection], found: Findings) -> Classes:
    """The shipped classes with the scenario's changes; None for one that is wrong."""
    classes: dict[str, ShipClass | None] = dict(ship_classes())
    for key, table in tables.items():
        place: Place = ("classes", key)
        like = key if table.like is None else found.refer((*place, "like"), table.like, classes, "class")
        given = table.given() | table.model_dump(include={"name", "role"}, exclude_none=True)
        if key not in classes:
            given.setdefault("name", key.replace("_", " ").capitalize()[: limits.NAME_LENGTH] or "Ship")
        if like not in classes:
            classes[key] = _new_class(key, given, place, found) if like else None
        elif (base := classes[like]) is not None:
            classes[key] = _shipshape(replace(base, id=key, **given), place, found)
        else:
            classes[key] = None
    return classes


def _new_class(key: str, given: dict[str, Any], place: Place, found: Findings) -> ShipClass | None:
    missing = [
        name
        for name in ("role", *ShipNumbers.model_fields)
        if name not in given and name not in ("look", "traits")
    ]
    if not missing:
        return _shipshape(ShipClass(id=key, **{"look": _USUAL_LOOKS[given["role"]], **given}), place, found)
    if unreported := [name for name in missing if name not in found.lost]:
        hint = 'Give them, or start from another class with like = "frigate".'
        found.add(place, f"the new class {shown(key)} lacks {', '.join(unreported)}", hint)
    return None


def _shipshape(ship: ShipClass, place: Place, found: Findings) -> ShipClass | None:
    if ship.beam > ship.length:
        found.add(place, f"the beam, {ship.beam:g}, is more than the length, {ship.length:g}")
        return None
    return ship


def build_ship(entry: UnitSection, place: Place, classes: Classes, found: Findings) -> ShipClass | None:
    """A unit's class with its own changes; None if either is wrong."""
    key = found.refer((*place, "class"), entry.ship_class, classes, "class")
    base = classes[key] if key else None
    return base and _shipshape(replace(base, **entry.given()), place, found)


def build_fleets(
    tables: tuple[FleetSection, ...], classes: Classes, zones: Mapping[str, object], found: Findings
) -> tuple[tuple[Fleet, ...], dict[str, Origin]]:
    """The fleets, not yet deployed, and where each fleet and unit came from."""
    least, most = limits.FLEETS
    if len(tables) > most or (len(tables) < least and "fleets" not in found.lost):
        found.add(("fleets",), f"a battle needs {least} to {most} fleets, not {len(tables)}")
    tables = tables[:most]
    ids = _given_ids(tables, found)
    colours, teams = _colours(tables, found), _teams(tables, found)
    fleets: dict[str, Fleet] = {}
    origins: dict[str, Origin] = {}
    for index, table in enumerate(tables):
        place: Place = ("fleets", index)
        units = []
        for where, entry in _entries(table, place, found):
            ship = build_ship(entry, where, classes, found)
            unit = entry.id or fresh_id(entry.name, table.id, ids)
            if ship and unit not in origins and table.id not in fleets:
                units.append(Unit(unit, entry.name, table.id, ship, arrives=entry.arrives))
                origins[unit] = Origin(where, entry)
            else:
                found.lost = {*found.lost, key_of(entry.name), key_of(unit)}
        zone = found.refer((*place, "zone"), table.zone, zones, "zone") or ""
        name = table.name or table.id.capitalize()
        fleets.setdefault(table.id, Fleet(table.id, name, colours[index], zone, tuple(units), teams[index]))
        origins.setdefault(table.id, Origin(place))
    return tuple(fleets.values()), origins


def _given_ids(tables: tuple[FleetSection, ...], found: Findings) -> set[str]:
    given: list[tuple[Place, str]] = [(("fleets", i, "id"), table.id) for i, table in enumerate(tables)]
    for i, table in enumerate(tables):
        given += [(("fleets", i, "units", j, "id"), unit.id) for j, unit in enumerate(table.units) if unit.id]
    ids: set[str] = set()
    for place, name in given:
        if name in RESERVED:
            found.add(place, f"the id {shown(name)} is reserved", "Choose another.")
        else:
            found.once(place, name, ids, "id")
    return ids | set(RESERVED)


def fresh_id(name: str, fleet: str, taken: set[str]) -> str:
    plain = id_for(name)
    unit, number = plain if plain not in taken else f"{id_for(fleet)}-{plain}", 1
    while unit in taken:
        number += 1
        unit = f"{id_for(fleet)}-{plain}-{number}"
    taken.add(unit)
    return unit


def _colours(tables: tuple[FleetSection, ...], found: Findings) -> list[Colour]:
    taken: set[str] = set()
    for index, table in enumerate(tables):
        if table.colour:
            found.once(("fleets", index, "colour"), table.colour, taken, "colour")
    free: list[Colour] = [colour for colour in get_args(Colour) if colour not in taken]
    named = {table.id for table in tables if not table.colour}
    spare = (colour for colour in free if colour not in named)
    return [
        table.colour or next((colour for colour in free if colour == table.id), None) or next(spare, "black")
        for table in tables
    ]


def _teams(tables: tuple[FleetSection, ...], found: Findings) -> list[str]:
    """Each fleet's team, as it was first spelt."""
    spellings: dict[str, str] = {}
    teams = [spellings.setdefault(key_of(table.team), table.team) if table.team else "" for table in tables]
    if len(teams) > 1 and teams[0] and len(set(teams)) == 1 and "fleets" not in found.lost:
        place: Place = ("fleets", len(teams) - 1, "team")
        found.add(place, "every fleet is in one team, so there is no enemy", "Give a fleet another team.")
    return teams


def _entries(table: FleetSection, place: Place, found: Findings) -> list[tuple[Place, UnitSection]]:
    """A ready-made fleet's units, then the fleet's own."""
    entries: list[tuple[Place, UnitSection]] = []
    if table.ready_made:
        where = (*place, "ready_made")
        if key := found.refer(where, table.ready_made, ready_made_fleets(), "ready-made fleet"):
            entries += [(where, unit) for unit in ready_made_fleets()[key].units]
    elif not table.units and not {"units", "ready_made"} & found.lost:
        found.add(place, "the fleet has no units", 'List its units, or give ready_made = "crown".')
    return entries + [((*place, "units", index), unit) for index, unit in enumerate(table.units)]
