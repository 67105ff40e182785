"""Checks a document against the schema, and salvages it so that later checks find their mistakes too."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.files import limits
from game.files.problems import MOST_SHOWN, Place, Problem, closest, shown, suggest
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.causes import cause_of
from game.files.scenario.numbers import number_keys
from game.files.scenario.schema import (
    FORMAT,
    OBJECTIVES,
    RulesSection,
    ScenarioFile,
    Section,
    ShipNumbers,
    keys_of,
    section_with,
)
from game.files.values import key_of

File = TypeVar("File", bound=Section)

# What stands in for a missing or wrong value, where that can cause no false complaint.
_STAND_INS: Mapping[str, Any] = {
    "name": "?",
    "wind_from": 0,
    "points": 0,
    "width": limits.TABLE_SIDE[1],
    "height": limits.TABLE_SIDE[1],
    "zones": (),
    "fleets": (),
}


@dataclass
class Salvage(Generic[File]):
    """What could be read of a document."""

    file: File | None = None
    problems: list[Problem] = field(default_factory=list)
    #: The names in the tables that had to be left out, and the keys of the lists that held them.
    #: "any zones" means that a zone was left out whose id is not known.
    lost: set[str] = field(default_factory=set)
    #: Where each table that was kept stood in the file.
    moved: dict[Place, Place] = field(default_factory=dict)

    def in_file(self, place: Place) -> Place:
        for length in range(len(place), 0, -1):
            if place[:length] in self.moved:
                return self.moved[place[:length]] + place[length:]
        return place


def validate(document: Mapping[str, Any]) -> Salvage[ScenarioFile]:
    return validate_as(ScenarioFile, document, _refusal)


def validate_as(
    top: type[File], document: Mapping[str, Any], refuse: Callable[[dict[str, Any]], Problem | None]
) -> Salvage[File]:
    """For any file that is made of a scenario's tables. `refuse` gives a reason to look no further."""
    salvage: Salvage[File] = Salvage()
    data = respelled(document, (), salvage.problems)
    if refusal := refuse(data):
        return Salvage(problems=[refusal])
    # The tables are kept here so that their ids stay their own.
    origins = {id(table): (place, table) for place, table in _tables(data)}
    reported: set[Place] = set()
    for _ in range(limits.NESTING):
        salvage.moved = {place: origins[id(table)][0] for place, table in _tables(data)}
        try:
            salvage.file = top.model_validate(data)
            break
        except ValidationError as error:
            faults = error.errors(include_url=False)
        # Unknown keys come first, since a misspelt key is also a missing one.
        faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
        doomed: list[Place] = []
        for fault in faults[: 4 * MOST_SHOWN]:
            place, section = _place(fault["loc"], data)
            known = salvage.in_file(place)
            if known not in reported:
                salvage.problems.append(problem_of(fault, known, section, top))
            reported.update(known[:length] for length in range(1, len(known) + 1))
            if meant := _mend(data, fault, place, section, top, doomed):
                reported.add((*known[:-1], meant))
        if len(faults) > 4 * MOST_SHOWN or () in doomed or ("sea",) in doomed:
            break
        _leave_out(data, doomed, salvage.lost)
    return salvage


def check_rules(rules: Mapping[str, object]) -> tuple[dict[str, Any], list[Problem]]:
    """House rules given as flags or at set-up: their proper keys and values, or what is wrong."""
    try:
        table = RulesSection.model_validate({key_of(key): value for key, value in rules.items()})
    except ValidationError as error:
        return {}, [_rule_problem(fault) for fault in error.errors()]
    return table.model_dump(exclude_unset=True), []


def _rule_problem(fault: ErrorDetails) -> Problem:
    problem = problem_of(fault, fault["loc"], "rules")
    if fault["type"] == "extra_forbidden" and not closest(key := str(fault["loc"][0]), keys_of("rules")):
        dotted = [
            *number_keys(),
            *(f"{ship}.{key}" for ship in ship_classes() for key in ShipNumbers.model_fields),
        ]
        if meant := closest(key, dotted):
            table = "numbers" if meant in number_keys() else "classes"
            return replace(problem, suggestion=f'Did you mean "{table}.{meant}"?')
    return problem


def respelled(value: Any, place: Place, problems: list[Problem]) -> Any:
    if isinstance(value, list | tuple):
        return [respelled(item, (*place, index), problems) for index, item in enumerate(value)]
    if not isinstance(value, Mapping):
        return value
    table: dict[str, Any] = {}
    for written, item in value.items():
        key = key_of(written)
        item = respelled(item, (*place, key), problems)
        if key not in table:
            table[key] = item
        elif isinstance(item, dict) and isinstance(table[key], dict):
            # [Sea] and [[sea.islands]] are two tables to TOML, and one to their author.
            table[key] = _merged(table[key], item, (*place, key), problems)
        else:
            problems.append(_given_twice((*place, key)))
    return table


def _merged(one: dict[str, Any], other: dict[str, Any], place: Place, problems: list[Problem]) -> Any:
    problems.extend(_given_twice((*place, key)) for key in other if key in one)
    return other | one


def _given_twice(place: Place) -> Problem:
    return Problem("this key is given twice, in different spellings", place, "Spell it one way throughout.")


def newer_format(data: Mapping[str, Any], known: int) -> Problem | None:
    """For any kind of typed file, whose latest format is `known`."""
    version = data.get("format")
    if isinstance(version, int | float) and known + 1 <= version < float("inf"):
        cause = f"it is in a newer format, {shown(version)}, and this Blindtide reads format {known}"
        return Problem(cause, ("format",), "Update the game.")
    return None


def _refusal(data: dict[str, Any]) -> Problem | None:
    """A reason to look no further."""
    if newer := newer_format(data, FORMAT):
        return newer
    if not {"sea", "zones", "fleets"} & data.keys():
        hint = "If it is a fleet, give it to a scenario with --fleet, or in set-up." * ("units" in data)
        return Problem("this is not a Blindtide scenario: it has no [sea], [[zones]] or [[fleets]]", (), hint)
    points = sum(len(each) for _, table in _tables(data) if isinstance(each := table.get("outline"), list))
    if points > limits.OUTLINE_POINTS:
        cause = f"there are {points:,} outline points: the limit is {limits.OUTLINE_POINTS:,}"
        return Problem(cause, ("sea",), "Simplify the coasts.")
    units = sum(place[:1] == ("fleets",) and len(place) == 4 for place, _ in _tables(data))
    if units > limits.VESSELS:
        return Problem(f"there are {units:,} units: the limit is {limits.VESSELS} vessels", ("fleets",))
    return None


def _tables(value: Any, place: Place = ()) -> Iterator[tuple[Place, dict[str, Any]]]:
    if isinstance(value, dict):
        yield place, value
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list) and key != "outline":
            yield from _tables(item, (*place, key))


def _place(loc: Place, data: Any) -> tuple[Place, str]:
    """Where in `data` pydantic's location is, and the kind of table that holds it."""
    place: list[str | int] = []
    section = ""
    for depth, part in enumerate(loc):
        if loc[0] == "objectives" and depth == 2:
            section = str(part)
        elif isinstance(part, int) and not isinstance(data, list):
            continue  # a single item that stood for a list
        else:
            place.append(part)
            if depth < len(loc) - 1:
                data = data[part]
                section = part if isinstance(part, str) and section != "classes" else section
    return tuple(place), section


def _keys(section: str, top: type[Section]) -> list[str]:
    return keys_of(section) if section else list(top.model_fields)


def problem_of(fault: ErrorDetails, place: Place, section: str, top: type[Section] = ScenarioFile) -> Problem:
    kind = fault["type"]
    if kind == "missing":
        return Problem(f'the key "{place[-1]}" is missing', place[:-1])
    if kind == "extra_forbidden":
        key = str(place[-1])
        home = section_with(key) if top is ScenarioFile else None
        hint = suggest(key, _keys(section, top))
        if home is not None and home not in OBJECTIVES:
            hint = f'It belongs in "{home}".' if home else "It belongs at the top, before any [table]."
        elif (
            top is ScenarioFile
            and section in ("", "rules")
            and any(key == each.partition(".")[0] != "events" for each in number_keys())
        ):
            hint = 'It belongs in "numbers".'
        return Problem(f"unknown key {shown(key)}", place, hint)
    cause, hint = cause_of(fault)
    # Only its kind is checked on an objective as a whole.
    whole = place[0] == "objectives" and isinstance(fault["input"], dict) and len(place) <= 2
    return Problem(cause, (*place, "kind") if whole and kind == "value_error" else place, hint)


def _at(data: Any, place: Place) -> Any:
    for part in place:
        data = data[part]
    return data


def _mend(
    data: Any, fault: ErrorDetails, place: Place, section: str, top: type[Section], doomed: list[Place]
) -> str | None:
    """Work round a fault, or doom what holds it. Returns the key that a misspelt one was taken for."""
    if fault["type"] == "extra_forbidden":
        table = _at(data, place[:-1])
        value = table.pop(place[-1])
        meant = closest(str(place[-1]), [key for key in _keys(section, top) if key not in table])
        if meant:
            table[meant] = value
        return meant
    if fault["type"] == "missing":
        table = _at(data, place[:-1])
        if place[-1] in _STAND_INS:
            table.setdefault(place[-1], _STAND_INS[str(place[-1])])
        elif place[-1] not in table:
            doomed.append(place[:-1])
        return None
    while len(place) > 1 and isinstance(place[-1], int) and {"at", "area", "outline"} & set(place):
        place = place[:-1]
    doomed.append(place)
    return None


def _leave_out(data: Any, doomed: list[Place], lost: set[str]) -> None:
    # Deepest and last first, so that the other places stay right.
    for place in sorted(set(doomed), key=lambda each: (len(each), isinstance(each[-1], int) and each[-1]))[
        ::-1
    ]:
        gone = _at(data, place[:-1]).pop(place[-1])
        section = next(part for part in reversed(place) if isinstance(part, str))
        lost.add(section)
        if not (isinstance(gone, dict) and "id" in gone):
            lost.add(f"any {section}")
        for _, table in _tables([gone]):
            lost.update(
                key_of(name) for name in map(table.get, ("id", "name", "kind")) if isinstance(name, str)
            )
