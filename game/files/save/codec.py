"""The model's dataclasses to JSON and back."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar, cast, get_args

from pydantic import ConfigDict, TypeAdapter, ValidationError

from game.model.events import Event
from game.model.inputs import Input

T = TypeVar("T")
_CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False)


@lru_cache(maxsize=256)
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # A plain dataclass takes its configuration from the type around it.
    return TypeAdapter(kind | None, config=_CONFIG)


@lru_cache(maxsize=2)
def _by_type(union: Any) -> dict[str, Any]:
    return {kind.__dataclass_fields__["type"].default: kind for kind in get_args(union)}


def prepare() -> None:
    """Make now the schemas of every event and input, each of which would otherwise wait for its first use."""
    for kind in (*get_args(Event), *get_args(Input)):
        _adapter(kind)


def to_json(value: object) -> bytes:
    """One dataclass as one line of UTF-8, with its newline."""
    kind: Any = type(value)
    return _adapter(kind).dump_json(value) + b"\n"


def event_log(events: Iterable[Event]) -> bytes:
    """Events as JSON Lines."""
    return b"".join(map(to_json, events))


def from_data(kind: type[T], data: object) -> T:
    """Raises ValueError, with the first fault, if parsed JSON is no `kind`."""
    if not isinstance(data, dict):
        raise ValueError("it is not an object")
    try:
        return cast(T, _adapter(cast(Any, kind)).validate_python(data))
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(str(part)[:40] for part in first["loc"][:8])
        raise ValueError(f"{field}: {first['msg'][:200].lower()}") from None


def event_from(data: object) -> Event:
    return cast(Event, _tagged(Event, data))


def input_from(data: object) -> Input:
    return cast(Input, _tagged(Input, data))


def _tagged(union: Any, data: object) -> Any:
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in _by_type(union):
        raise ValueError("its type is unknown")
    return from_data(_by_type(union)[name], data)
