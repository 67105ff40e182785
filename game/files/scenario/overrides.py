"""`numbers.KEY` and `classes.NAME.KEY`, as flags give them: the same as typing them in the scenario."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from game.files import limits
from game.files.problems import FileError, Problem, shown, suggest
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.causes import cause_of
from game.files.scenario.numbers import leaves, read_numbers
from game.files.scenario.schema import ShipNumbers
from game.files.values import Mistake, key_of, pick
from game.model.battle import Battle
from game.rules.fleet_lists import FleetList


@dataclass
class Overrides:
    #: By dotted key.
    numbers: dict[str, Any] = field(default_factory=dict)
    classes: dict[str, dict[str, Any]] = field(default_factory=dict)

    def written_into(self, document: Mapping[str, Any]) -> dict[str, Any]:
        """`document` must be a sound scenario, with its keys respelled."""
        data = dict(document)
        data["numbers"] = read_numbers(data.get("numbers", {}), []) | self.numbers
        for name, changes in self.classes.items():
            own = data.setdefault("classes", {})
            # A shipped class that the file leaves alone comes first, so that those `like` it follow.
            data["classes"] = own | {name: own[name] | changes} if name in own else {name: changes} | own
        return data


def class_changes_in(rules: Mapping[str, object], battle: Battle) -> dict[str, dict[str, Any]]:
    """By class, of the dotted `rules` that `battle` was loaded with."""
    named = [key.split(".")[1] for key in rules if key.startswith("classes.")]
    return read_overrides(
        rules, [*named, *ship_classes(), *(ship.id for ship in battle.ships.values())]
    ).classes


def refitted(fleet: FleetList, classes: Mapping[str, Mapping[str, Any]]) -> FleetList:
    """A fleet file's ships with their classes' changes. Each keeps any number of its own."""
    units = []
    for unit in fleet.units:
        ship, usual = unit.ship, ship_classes()[unit.ship.id]
        changes = classes.get(ship.id, {}).items()
        ship = replace(
            ship, **{key: new for key, new in changes if getattr(ship, key) == getattr(usual, key)}
        )
        if ship.beam > ship.length:
            raise FileError("", f"the beam of {shown(unit.name)} would be more than its length")
        units.append(replace(unit, ship=ship))
    return replace(fleet, units=tuple(units))


def is_override(key: str) -> bool:
    return key_of(key.partition(".")[0]) in ("numbers", "classes")


def split_commas(text: str) -> list[str]:
    """At the commas that are in no brackets.

    >>> split_commas("[4, 12], [5,18]"), split_commas("1,2")
    (['[4, 12]', '[5,18]'], ['1', '2'])
    """
    parts, depth, start = [], 0, 0
    for index, letter in enumerate(text):
        depth += (letter == "[") - (letter == "]")
        if letter == "," and depth <= 0:
            parts.append(text[start:index])
            start = index + 1
    return [part.strip() for part in (*parts, text[start:])]


def _value(given: Any, depth: int = 0) -> Any:
    """A list may come as text, with or without quotes round its words."""
    if not isinstance(given, str):
        return given
    text = given.strip()
    if text[:1] + text[-1:] == "[]" and depth < limits.NESTING:
        return [_value(item, depth + 1) for item in split_commas(text[1:-1]) if item]
    return text.strip("\"'")


def read_overrides(rules: Mapping[str, object], classes: Iterable[str]) -> Overrides:
    """Those among `rules`. `classes` are the names that they may use. Raises FileError."""
    read, known = Overrides(), list(classes)
    problems: list[Problem] = []
    for parts, value in leaves({key: value for key, value in rules.items() if is_override(key)}):
        kind, *path = (key_of(word) for part in parts for word in part.split(".") if word.strip())
        if kind == "numbers" and path:
            read.numbers |= read_numbers({".".join(path): _value(value)}, problems)
        elif kind == "numbers":
            problems.append(Problem("say which number", (kind,), "For example, numbers.warp_distance."))
        elif len(path) != 2:
            hint = "For example, classes.frigate.hull."
            problems.append(Problem("write it as classes.NAME.KEY", (kind, *path), hint))
        else:
            _read_class(path[0], path[1], _value(value), known, read, problems)
    if problems:
        raise FileError("", problems)
    return read


def _read_class(
    name: str, key: str, value: Any, known: list[str], read: Overrides, problems: list[Problem]
) -> None:
    place = "classes", name, key
    if key not in ShipNumbers.model_fields:
        problems.append(Problem(f"unknown key {shown(key)}", place, suggest(key, ShipNumbers.model_fields)))
        return
    try:
        ship = pick(name, known, "class")
        read.classes.setdefault(ship, {}).update(ShipNumbers.model_validate({key: value}).given())
    except ValidationError as error:
        cause, hint = cause_of(error.errors(include_url=False)[0])
        problems.append(Problem(cause, place, hint))
    except Mistake as mistake:
        problems.append(Problem(str(mistake), place, mistake.suggestion))
