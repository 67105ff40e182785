"""From a scenario document to a deployed battle, with every mistake found in one pass."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

from game.files import limits
from game.files.problems import FileError, Place, shown
from game.files.scenario import schema
from game.files.scenario.building_fleets import Origin, build_classes, build_fleets
from game.files.scenario.building_sea import build_sea, build_zones, on_table
from game.files.scenario.crowding import why_no_room
from game.files.scenario.findings import Findings
from game.files.scenario.numbers import build_numbers
from game.files.scenario.validation import validate
from game.files.values import key_of
from game.geometry.pose import Pose
from game.model.battle import Battle, Escort, Hold, Objective, Sink, Slay
from game.model.numbers import HouseRules
from game.model.ships import Unit
from game.rules.deployment import DeploymentError, deploy

_SHAPES_A_HULL = {"at", "heading", "length", "beam"}


def build_battle(document: Mapping[str, Any], battle_id: str, source: str = "") -> Battle:
    """Raises FileError with all the document's mistakes."""
    salvage = validate(document)
    if salvage.file is None:
        raise FileError(source, salvage.problems)
    found = Findings(salvage.lost)
    battle = _battle(salvage.file, battle_id, found)
    # Where a ship lies cannot be judged if its position or size was unreadable.
    unsure = {each.place[:4] for each in salvage.problems if _SHAPES_A_HULL & set(each.place)}
    later = [replace(each, place=salvage.in_file(each.place)) for each in found.problems]
    if problems := salvage.problems + [each for each in later if each.place not in unsure]:
        raise FileError(source, problems)
    return battle


def _battle(file: schema.ScenarioFile, battle_id: str, found: Findings) -> Battle:
    sea = build_sea(file.sea, found)
    zones = build_zones(file.zones, sea, found)
    fleets, origins = build_fleets(file.fleets, build_classes(file.classes, found), zones, found)
    battle = Battle(
        id=battle_id,
        name=file.name,
        summary=file.summary,
        briefing=file.briefing,
        rounds=file.rounds,
        sequencer=file.rules.sequencer,
        rules=HouseRules(**file.rules.model_dump(exclude={"sequencer"})),
        numbers=build_numbers(file.numbers, found),
        sea=sea,
        zones=tuple(zone for zone in zones.values() if zone),
        fleets=fleets,
        credit=file.credit,
    )
    goals = [_objective(table, ("objectives", i), battle, found) for i, table in enumerate(file.objectives)]
    for unit in battle.units.values():
        if unit.arrives > battle.rounds and "rounds" not in found.lost:
            cause = f"{unit.name} would arrive in round {unit.arrives}, but the last is round {battle.rounds}"
            found.add((*origins[unit.id].place, "arrives"), cause, "Bring it sooner, or raise `rounds`.")
    vessels = sum(unit.ship.vessels for unit in battle.units.values())
    if vessels > limits.VESSELS:
        found.add(("fleets",), f"there are {vessels:,} vessels: the limit is {limits.VESSELS}")
        return battle
    sound = tuple(fleet for fleet in fleets if zones.get(fleet.zone) and fleet.units)
    battle = replace(battle, fleets=sound, objectives=tuple(goal for goal in goals if goal))
    return _deployed(battle, origins, found)


def _deployed(battle: Battle, origins: Mapping[str, Origin], found: Findings) -> Battle:
    placed: dict[str, Pose] = {}
    turned: dict[str, float] = {}
    for fleet in battle.fleets:
        zone = next(zone for zone in battle.zones if zone.id == fleet.zone)
        for unit in fleet.units:
            table = origins[unit.id].unit
            if table and table.at:
                placed[unit.id] = Pose(*table.at, zone.heading if table.heading is None else table.heading)
            elif table and table.heading not in (None, zone.heading):
                turned[unit.id] = table.heading or 0.0
    try:
        deployed = deploy(battle, placed)
        if turned:
            poses = {unit.id: unit.berths[0].pose for unit in deployed.units.values()}
            poses |= {unit: poses[unit]._replace(heading=heading) for unit, heading in turned.items()}
            deployed = deploy(battle, poses)
    except DeploymentError as error:
        for fleet_id, unit_id, reason in error.problems:
            place = origins[unit_id or fleet_id].place if fleet_id else ("sea", "monsters")
            in_zone = fleet_id and not unit_id
            found.add(place, *(why_no_room(battle, placed, fleet_id, reason) if in_zone else (reason, "")))
        return battle
    return deployed


def _objective(
    table: schema.ObjectiveSection, place: Place, battle: Battle, found: Findings
) -> Objective | None:
    if isinstance(table, schema.HoldSection):
        on_table(table.at, (*place, "at"), battle.sea, found)
        return Hold(table.at, table.radius, table.points)
    if isinstance(table, schema.SlaySection):
        monster = _monster(table.monster, (*place, "monster"), battle, found)
        return Slay(monster, table.points, table.decisive) if monster else None
    fleet = found.refer((*place, "fleet"), table.fleet, [each.id for each in battle.fleets], "fleet")
    if fleet is None:
        return None
    if isinstance(table, schema.SinkSection):
        enemies = [unit for unit in battle.units.values() if battle.hostile(fleet, unit.fleet)]
        unit = _Names.of_units("enemy unit", enemies, found).find(table.unit, (*place, "unit"))
        return Sink(fleet, unit, table.points, table.decisive) if unit else None
    own = _Names.of_units("unit of this fleet", battle.fleet(fleet).units, found)
    named = [own.find(name, (*place, "units", index)) for index, name in enumerate(table.units)]
    units = tuple(dict.fromkeys(unit for unit in named if unit))
    vessels = sum(battle.units[unit].ship.vessels for unit in units)
    if all(named) and table.needed > vessels:
        found.add((*place, "needed"), f"{table.needed} vessels are needed, but only {vessels} are escorted")
    return Escort(fleet, units, table.edge, table.points, table.needed)


class _Names:
    """Finds the id that an objective means by a name or an id."""

    def __init__(self, what: str, names: Iterable[tuple[str, str]], found: Findings) -> None:
        self._what, self._found = what, found
        self._exact: set[str] = set()
        self._ids: dict[str, dict[str, None]] = {}
        for name, subject in names:
            self._exact.add(subject)
            for key in (key_of(name), key_of(subject)):
                self._ids.setdefault(key, {})[subject] = None

    @classmethod
    def of_units(cls, what: str, units: Iterable[Unit], found: Findings) -> Self:
        return cls(what, ((unit.name, unit.id) for unit in units), found)

    def find(self, word: str, place: Place) -> str | None:
        if word in self._exact:
            return word
        key = key_of(word)
        known = key if key in self._ids else self._found.refer(place, word, self._ids, self._what)
        if known is None:
            return None
        ids = list(self._ids[known])
        if len(ids) > 1:
            hint = f"Use an id: {', '.join(ids[:8])}."
            self._found.add(place, f"{shown(word)} could be more than one {self._what}", hint)
        return ids[0]


def _monster(word: str, place: Place, battle: Battle, found: Findings) -> str | None:
    monsters = [each for each in battle.sea.presences if each.kind != "fog"]
    if not monsters and "monsters" not in found.lost:
        found.add(place, "no monster starts on the table", "Add one under [[sea.monsters]].")
        return None
    names = ((name, each.id) for each in monsters for name in each.id.split(":"))
    return _Names("monster", names, found).find(word, place)
