"""A scenario's own naval numbers: every key of assets/rules.toml, and its bounds."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, reduce
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from game.files.problems import MOST_SHOWN, Place, Problem, shown, suggest
from game.files.scenario.catalogue import event_keys, naval_numbers
from game.files.scenario.causes import cause_of
from game.files.scenario.findings import Findings
from game.files.values import Mistake, Number, Whole, key_of, shaped
from game.model.numbers import SHOTS, NavalRules

_NEEDS, _DICE, _RANGE = (2, 6), (1, 40), (0, 60)
_MOST_BANDS = 8
#: The least and the most. Dice, faces and counts must be whole.
_BOUNDS: Mapping[str, tuple[float, float]] = {
    "way": (0, 1),
    "sea_room": (0, 6),
    "warp_distance": (0, 12),
    "warp_pivot": (0, 180),
    "reef_needs": _NEEDS,
    "reef_length_per_die": (0.5, 20),
    "command_range": _RANGE,
    **{f"shot_reach.{shot}": (1, 60) for shot in SHOTS},
    "rake_angle": (0, 45),
    "gauge_angle": (0, 90),
    "gauge_range": _RANGE,
    "fog_sight": _RANGE,
    "repair_needs": _NEEDS,
    "boarding_range": (0, 12),
    "boarding_needs": _NEEDS,
    "last_crew": (0, 60),
    "escape_range": (0, 24),
    "ram_run": _RANGE,
    "ram_dice": _DICE,
    "ram_needs": _NEEDS,
    "lob_needs": _NEEDS,
    "blast_range": (0.5, 24),
    "blast_dice": _DICE,
    "blast_needs": _NEEDS,
}
_EVENT_BOUNDS: Mapping[str, tuple[float, float]] = {
    "turn": (0, 180),
    "factor": (0, 3),
    "count": (1, 8),
    "radius": (0.5, 12),
    "reach": (0.5, 12),
    "speed": (1, 40),
    "push": (0, 12),
    "acts": (1, 100),
    "dice": _DICE,
    "needs": _NEEDS,
    "victims": (1, 20),
    "hull": (1, 200),
    "points": (0, 300),
}
#: A monster is solid, and must find room to rise.
_BODY = (0.5, 5)


def _within(kind: Any, least: float, most: float) -> Any:
    return Annotated[kind, Field(ge=least, le=most)]


def _rising(bands: tuple[tuple[float, float], ...]) -> Any:
    if any(near[0] >= far[0] for near, far in pairwise(bands)):
        raise Mistake("each pair must start with a higher number than the pair before")
    return bands


def _all_round(bands: tuple[tuple[float, float], ...]) -> Any:
    if bands[-1][0] != 180:
        raise Mistake("the last pair must start with 180, so that every heading has a speed")
    return bands


def _ordered(pair: tuple[float, float]) -> Any:
    if pair[0] > pair[1]:
        raise Mistake(f"the first number, {pair[0]:g}, must not be more than the second, {pair[1]:g}")
    return pair


def _pair(form: str, first: Any, second: Any) -> Any:
    return Annotated[tuple[first, second], shaped(2, form)]


def _bands(pair: Any) -> Any:
    return Annotated[tuple[pair, ...], Field(min_length=1, max_length=_MOST_BANDS), AfterValidator(_rising)]


_LISTS: Mapping[str, Any] = {
    "points_of_sail": Annotated[
        _bands(_pair("[degrees, share of speed]", _within(Number, 1, 180), _within(Number, 0, 2))),
        AfterValidator(_all_round),
    ],
    "range_bands": _bands(_pair("[inches, die needed]", _within(Number, 1, 60), _within(Whole, *_NEEDS))),
    "withdraw_share": Annotated[
        _pair("[numerator, denominator]", _within(Whole, 1, 100), _within(Whole, 1, 100)),
        AfterValidator(_ordered),
    ],
    "lob_range": Annotated[
        _pair("[least, most]", _within(Number, *_RANGE), _within(Number, 1, 60)), AfterValidator(_ordered)
    ],
}


@cache
def number_bounds() -> Mapping[str, tuple[float, float]]:
    """Of each key that is a single number, with dots between its parts."""
    events = {
        f"events.{name}.{key}": _BODY if key == "radius" and "hull" in keys else _EVENT_BOUNDS[key]
        for name, keys in event_keys().items()
        for key in keys
    }
    return {**_BOUNDS, **events}


def number_keys() -> list[str]:
    return [*_LISTS, *number_bounds()]


def number_at(numbers: NavalRules, key: str) -> Any:
    return reduce(_part, key.split("."), numbers)


def _part(holder: Any, name: str) -> Any:
    return holder[name] if isinstance(holder, Mapping) else getattr(holder, name)


def _changed(holder: Any, path: list[str], value: Any) -> Any:
    name, *rest = path
    value = _changed(_part(holder, name), rest, value) if rest else value
    return {**holder, name: value} if isinstance(holder, Mapping) else replace(holder, **{name: value})


@cache
def _reader(key: str) -> TypeAdapter[Any]:
    if key in _LISTS:
        return TypeAdapter(_LISTS[key])
    whole = isinstance(number_at(naval_numbers(), key), int)
    return TypeAdapter(_within(Whole if whole else Number, *number_bounds()[key]))


def leaves(table: Mapping[str, Any], place: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value that is no table, with the keys that lead to it."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from leaves(value, (*place, key))
        else:
            yield (*place, key), value


def read_numbers(table: Mapping[str, Any], problems: list[Problem]) -> dict[str, Any]:
    """The sound values of a [numbers] table, by their dotted keys. The others join `problems`."""
    known = {key_of(key): key for key in number_keys()}
    read = {}
    for path, value in leaves(table):
        place: Place = ("numbers", *path)
        written = ".".join(path)
        if len(problems) > MOST_SHOWN:
            break
        if (key := known.get(key_of(written))) is None:
            problems.append(_unknown(written, place))
            continue
        try:
            read[key] = _reader(key).validate_python(value)
        except ValidationError as error:
            fault = error.errors(include_url=False)[0]
            cause, hint = cause_of(fault)
            problems.append(Problem(cause, (*place, *fault["loc"]), hint))
    return read


def _unknown(written: str, place: Place) -> Problem:
    keys = number_keys()
    if inside := [key for key in keys if key.startswith(f"{written}.")]:
        return Problem("this is a table of numbers", place, f"Name one of them, such as {inside[0]}.")
    # An event's own keys are a better choice than a like-named key of another event.
    holder, _, last = written.rpartition(".")
    if own := [key.rpartition(".")[2] for key in keys if holder and key.rpartition(".")[0] == holder]:
        return Problem(f"unknown key {shown(last)}", place, suggest(last, own))
    return Problem(f"unknown key {shown(written)}", place, suggest(written, keys))


def build_numbers(table: Mapping[str, Any], found: Findings) -> NavalRules:
    """The shipped numbers, with the sound changes of a [numbers] table."""
    numbers = naval_numbers()
    for key, value in read_numbers(table, found.problems).items() if table else ():
        numbers = _changed(numbers, key.split("."), value)
    return numbers


def numbers_table(numbers: NavalRules) -> dict[str, Any]:
    """The [numbers] table that gives these: only what differs from the shipped numbers."""
    table: dict[str, Any] = {}
    for key in number_keys():
        *holders, last = key.split(".")
        try:
            value = number_at(numbers, key)
        except KeyError:  # an event that came after a save was made
            continue
        if value != number_at(naval_numbers(), key):
            reduce(lambda inner, name: inner.setdefault(name, {}), holders, table)[last] = value
    return table
