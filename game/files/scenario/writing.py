"""A battle as a scenario file that loads back to the same battle."""

from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from game.files import paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, why_not
from game.files.scenario.building import build_battle
from game.files.scenario.building_fleets import id_for
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.numbers import numbers_table
from game.files.scenario.schema import FORMAT, ShipNumbers
from game.geometry.pose import COMPASS
from game.model.battle import Battle, Sea
from game.model.ships import Fleet, ShipClass, Unit


def document_of(battle: Battle, *, positions: bool = True) -> dict[str, Any]:
    """A battle as the tables of a scenario. Without `positions`, every unit is drawn up in its zone."""
    classes = _classes(battle)
    return _without_blanks(
        format=FORMAT,
        name=battle.name,
        summary=battle.summary,
        briefing=battle.briefing,
        credit=battle.credit,
        rounds=battle.rounds,
        rules={"sequencer": battle.sequencer, **asdict(battle.rules)},
        numbers=numbers_table(battle.numbers),
        sea=_sea(battle.sea),
        classes={
            key: changes
            for key, ship in classes.items()
            if (changes := class_changes(ship, ship_classes().get(key)))
        },
        objectives=[{"kind": goal.kind, **asdict(goal)} for goal in battle.objectives],
        zones=[asdict(zone) | {"heading": written_heading(zone.heading)} for zone in battle.zones],
        fleets=[_fleet(fleet, classes, positions) for fleet in battle.fleets],
    )


def scenario_text(battle: Battle) -> str:
    """TOML for a battle. Positions are written only if drawing the fleets up would not give them."""
    from game.files.scenario.typesetting import toml_of  # tomlkit is slow to import

    document = document_of(battle, positions=False)
    try:
        drawn_up = build_battle(document, battle.id).fleets == battle.fleets
    except FileError:
        drawn_up = False
    if not drawn_up:
        document = document_of(battle)
        build_battle(document, battle.id)
    return toml_of(document)


def save_scenario(battle: Battle, name: str | None = None) -> Path:
    """Write a battle, renamed if `name` is given, as a new file among the player's. Raises FileError."""
    battle = replace(battle, name=name or battle.name)
    path = paths.unused_path(paths.scenarios_dir(), battle.name, ".toml")
    try:
        write_atomic(path, scenario_text(battle).encode())
    except OSError as error:
        raise FileError(path, f"the scenario could not be saved: {why_not(error)}") from None
    return path


def _without_blanks(**table: Any) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in (None, "", [], {})}


def written_heading(heading: float) -> str | float:
    return COMPASS[int(heading // 45) % 8] if heading % 45 == 0 else heading


def _sea(sea: Sea) -> dict[str, Any]:
    monsters = [each for each in sea.presences if each.kind != "fog"]
    return _without_blanks(
        width=sea.width,
        height=sea.height,
        wind_from=written_heading(sea.wind_from),
        climate=sea.climate if sea.climate != "tropical" else None,
        events=sea.events,
        islands=[{"outline": outline} for outline in sea.islands],
        reefs=[{"outline": outline} for outline in sea.reefs],
        monsters=[_without_blanks(**asdict(each) | {"id": each.id.partition(":")[2]}) for each in monsters],
        fog=[{"at": each.at} for each in sea.presences if each.kind == "fog"],
    )


def _classes(battle: Battle) -> dict[str, ShipClass]:
    """A class for each that is used: the shipped one where overrides can express the difference."""
    classes: dict[str, ShipClass] = {}
    for ship in (unit.ship for unit in battle.units.values()):
        shipped = ship_classes().get(ship.id)
        usable = shipped is not None and (shipped.name, shipped.role) == (ship.name, ship.role)
        classes.setdefault(ship.id, shipped if shipped and usable else ship)
    return classes


def class_changes(ship: ShipClass, base: ShipClass | None) -> dict[str, Any]:
    keys = [field.name for field in fields(ship) if field.name != "id"]
    return {
        key: getattr(ship, key) for key in keys if base is None or getattr(base, key) != getattr(ship, key)
    }


def _fleet(fleet: Fleet, classes: Mapping[str, ShipClass], positions: bool) -> dict[str, Any]:
    units = [_unit(unit, classes[unit.ship.id], positions) for unit in fleet.units]
    table = {"id": fleet.id, "name": fleet.name, "colour": fleet.colour, "zone": fleet.zone}
    return table | _without_blanks(team=fleet.team) | {"units": units}


def _unit(unit: Unit, ship: ShipClass, positions: bool) -> dict[str, Any]:
    table: dict[str, Any] = {"name": unit.name, "class": ship.id}
    if unit.id != id_for(unit.name):
        table["id"] = unit.id
    table |= {
        key: value for key, value in class_changes(unit.ship, ship).items() if key in ShipNumbers.model_fields
    }
    if unit.arrives > 1:
        table["arrives"] = unit.arrives
    if positions and unit.berths:
        table |= {"at": unit.berths[0].pose.point, "heading": written_heading(unit.berths[0].pose.heading)}
    return table
