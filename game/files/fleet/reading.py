"""Finding and reading fleet files, as forgivingly as scenarios."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.files import paths, toml_text
from game.files.problems import FileError, Problem
from game.files.scenario.building_fleets import build_ship
from game.files.scenario.catalogue import fleet_limits, ready_made_fleets, ship_classes
from game.files.scenario.findings import Findings
from game.files.scenario.loading import id_of, is_scenario, located, read_typed, top_keys
from game.files.scenario.schema import Section, Units
from game.files.scenario.validation import newer_format, validate_as
from game.files.values import Name, Whole
from game.rules.fleet_lists import MOST_BUDGET, MOST_UNITS, FleetList, Recruit, limits_at, objections

FORMAT = 1
MOST_BYTES = 100_000
MOST_LISTED = 200
_SCENARIO_KEYS = {"sea", "zones", "fleets"}


class FleetFile(Section):
    format: Annotated[Whole, Field(ge=1, le=FORMAT)] = FORMAT
    name: Name | None = None
    budget: Annotated[Whole, Field(ge=1, le=MOST_BUDGET)] | None = None
    units: Annotated[Units, Field(min_length=1)]


@dataclass(frozen=True, slots=True)
class SavedFleet:
    """A fleet file: either its fleet, or what is wrong with it."""

    path: Path
    fleet: FleetList | None
    error: FileError | None = None


def load_fleet(path: Path) -> FleetList:
    """Raises FileError with every mistake in the file."""
    return parse_fleet(read_typed(path, MOST_BYTES), path)


def parse_fleet(text: str, path: Path) -> FleetList:
    document, text = toml_text.parse(text, str(path))
    salvage = validate_as(FleetFile, document, _refusal)
    file, found = salvage.file, Findings(salvage.lost)
    units = _recruits(file.units, found) if file else ()
    # A list that is empty only because its units were wrong is no further mistake.
    problems = [each for each in salvage.problems if each.place != ("units",) or not salvage.lost]
    problems = problems or salvage.problems
    problems += [replace(each, place=salvage.in_file(each.place)) for each in found.problems]
    if problems or file is None:
        raise FileError(path, located(problems, text))
    return FleetList(file.name or id_of(path).strip() or "Fleet", units, file.budget or fleet_limits().budget)


def _refusal(data: dict[str, Any]) -> Problem | None:
    if newer := newer_format(data, FORMAT):
        return newer
    if _SCENARIO_KEYS & data.keys():
        return Problem("this is a scenario, not a fleet", (), "A fleet file has only a name and units.")
    if isinstance(units := data.get("units"), list) and len(units) > MOST_UNITS:
        return Problem(f"there are {len(units):,} units: the limit is {MOST_UNITS}", ("units",))
    return None


def _recruits(entries: Units, found: Findings) -> tuple[Recruit, ...]:
    ships = (build_ship(entry, ("units", i), ship_classes(), found) for i, entry in enumerate(entries))
    return tuple(
        Recruit(entry.name, ship, entry.arrives, entry.id or "", (entry.at, entry.heading) != (None, None))
        for entry, ship in zip(entries, ships, strict=True)
        if ship
    )


def ready_made_list(key: str) -> FleetList:
    made = ready_made_fleets()[key]
    return FleetList(made.name, _recruits(made.units, Findings()), fleet_limits().budget)


def fleet_warnings(fleet: FleetList, budget: int) -> list[str]:
    """What is allowed, but makes a list unfair at this budget or is not used."""
    warnings = list(objections(limits_at(fleet_limits(), budget), fleet.ships))
    for unit in fleet.units:
        if unit.ship != ship_classes()[unit.ship.id]:
            warnings.append(f"The numbers of {unit.name} are not standard for the class {unit.ship.name}.")
        if unit.placed:
            warnings.append(f"The place given for {unit.name} is not used: a fleet is drawn up in its zone.")
    return warnings


def is_fleet(path: Path) -> bool:
    """Whether a file is meant as a fleet, sound or not."""
    keys = top_keys(path)
    meant = path.parent == paths.fleets_dir() or bool({"units", "unit", "ships"} & keys)
    return meant and not _SCENARIO_KEYS & keys


def _fleet_files() -> list[Path]:
    try:
        found = sorted(paths.fleets_dir().iterdir(), key=id_of)
    except OSError:
        return []
    return [path for path in found if is_scenario(path) and not path.name.startswith(".")]


def find_fleet(name: str) -> Path:
    """A path as given, or else the player's fleet of that file name."""
    path = Path(name)
    if path.name != name or path.is_file():
        return path
    return next((each for each in _fleet_files() if name in (each.name, id_of(each))), path)


def saved_fleets() -> list[SavedFleet]:
    listing = []
    for path in _fleet_files()[:MOST_LISTED]:
        try:
            listing.append(SavedFleet(path, load_fleet(path)))
        except FileError as error:
            listing.append(SavedFleet(path, None, error))
    return listing
