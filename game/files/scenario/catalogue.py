"""The shipped ship classes, ready-made fleets, fleet limits and naval numbers, validated once."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from game.data import ASSETS
from game.files.problems import FileError, Problem, read_bounded
from game.files.scenario.schema import ClassSection, Section, Units
from game.files.values import Line, Name
from game.model.numbers import NavalRules
from game.model.ships import FleetLimits, ShipClass

T = TypeVar("T")
_STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


class ReadyMade(Section):
    name: Name
    character: Line
    units: Units


@lru_cache(maxsize=1)
def ship_classes() -> Mapping[str, ShipClass]:
    tables = _validated("classes.toml", dict[str, ClassSection], _read("classes.toml"))
    whole = {key: {"id": key, **table.model_dump(exclude_none=True)} for key, table in tables.items()}
    return MappingProxyType(_validated("classes.toml", dict[str, ShipClass], whole))


@lru_cache(maxsize=1)
def ready_made_fleets() -> Mapping[str, ReadyMade]:
    return MappingProxyType(_validated("fleets.toml", dict[str, ReadyMade], _read("fleets.toml")))


@lru_cache(maxsize=1)
def naval_numbers() -> NavalRules:
    # A plain dataclass takes its configuration from the type around it.
    return _validated("rules.toml", dict[str, NavalRules], {"rules": _read("rules.toml")})["rules"]


@lru_cache(maxsize=1)
def event_keys() -> Mapping[str, tuple[str, ...]]:
    """The numbers that each event uses."""
    return MappingProxyType({name: tuple(table) for name, table in _read("rules.toml")["events"].items()})


@lru_cache(maxsize=1)
def fleet_limits() -> FleetLimits:
    name = "fleet_limits.toml"
    return _validated(name, dict[str, FleetLimits], {"limits": _read(name)})["limits"]


def _read(name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_bounded(ASSETS / name, 1_000_000).decode())
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise FileError(ASSETS / name, str(error)) from None


def _validated(name: str, kind: type[T], data: object) -> T:
    try:
        return TypeAdapter(kind, config=_STRICT).validate_python(data)
    except ValidationError as error:
        raise FileError(
            ASSETS / name, [Problem(each["msg"], each["loc"]) for each in error.errors()]
        ) from None
