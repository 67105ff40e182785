"""Writing fleet files. One that is saved again keeps its author's comments and layout."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from game.files import paths
from game.files.atomic import write_atomic
from game.files.fleet.reading import MOST_BYTES, parse_fleet
from game.files.problems import FileError, why_not
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.loading import read_toml
from game.files.scenario.writing import class_changes
from game.files.values import spelling_in
from game.rules.fleet_lists import FleetList, Recruit


def save_fleet(fleet: FleetList, source: Path | None = None, *, copy: bool = False) -> Path:
    """Write a fleet over the file that it came from, and say where it is. Raises FileError.

    It becomes a new file among the player's if it is a `copy`, or if the source can no longer be read.
    """
    revised = _revised(source, fleet) if source else None
    replacing = source if revised and not copy else None
    path = replacing or paths.unused_path(paths.fleets_dir(), fleet.name, ".toml")
    text = revised or _fresh(fleet)
    parse_fleet(text, path)
    try:
        write_atomic(path, text.encode())
    except OSError as error:
        raise FileError(path, f"the fleet could not be saved: {why_not(error)}") from None
    return path


def delete_fleet(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"the fleet could not be deleted: {why_not(error)}") from None


def _fresh(fleet: FleetList) -> str:
    return tomlkit.dumps({"name": fleet.name, "budget": fleet.budget, "units": _array(fleet.units)})


def _array(units: Sequence[Recruit]) -> Any:
    array = tomlkit.array().multiline(True)
    array.extend(_entry(unit, tomlkit.inline_table()) for unit in units)
    return array


def _entry(unit: Recruit, table: Any) -> Any:
    table.update({"name": unit.name, "class": unit.ship.id})
    table.update(class_changes(unit.ship, ship_classes()[unit.ship.id]))
    table.update({"id": unit.id} if unit.id else {})
    table.update({"arrives": unit.arrives} if unit.arrives > 1 else {})
    return table


def _revised(source: Path, fleet: FleetList) -> str | None:
    """The file's text with only what differs changed."""
    try:
        text = read_toml(source, MOST_BYTES)[1]
        before, document = parse_fleet(text, source), tomlkit.parse(text)
        for key in ("name", "budget"):
            if getattr(before, key) != getattr(fleet, key) or spelling_in(document, key) not in document:
                document[spelling_in(document, key)] = getattr(fleet, key)
        if isinstance(entries := document[spelling_in(document, "units")], list):
            _revise_units(entries, before.units, fleet.units)
        elif before.units != fleet.units:  # one table stood for the list
            del document[spelling_in(document, "units")]
            document["units"] = _array(fleet.units)
        text = tomlkit.dumps(document)
        return text if parse_fleet(text, source) == fleet else None
    except ValueError:
        return None


def _revise_units(entries: Any, before: Sequence[Recruit], after: Sequence[Recruit]) -> None:
    blank = tomlkit.table if isinstance(entries, AoT) else tomlkit.inline_table
    for kind, start, end, first, last in SequenceMatcher(None, before, after, False).get_opcodes()[::-1]:
        if kind == "equal":
            continue
        new = list(after[first:last])
        while start < end and new and before[start].named(new[0].name) == new[0]:
            entries[start][spelling_in(entries[start], "name")] = new.pop(0).name
            start += 1
        for index in reversed(range(start, end)):
            del entries[index]
        for index, unit in enumerate(new, start):
            entries.insert(index, _entry(unit, blank()))
