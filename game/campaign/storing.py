"""A voyage to its file and back. docs/campaigns.md describes the format."""

import hashlib
import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from game.campaign.state import Voyage
from game.files.problems import FileError, printable, read_bounded, shown
from game.files.save import codec

FORMAT = 1
MOST_BYTES = 5_000_000
_KIND = "blindtide voyage"


class NewerFormat(FileError):
    """The file is sound, and an earlier step must not be played over it."""


@lru_cache(maxsize=1)
def _adapter() -> TypeAdapter[Voyage]:
    return TypeAdapter(Voyage)


def encode(voyage: Voyage) -> bytes:
    """Two lines of JSON: a header with the checksum of the second, and the voyage."""
    body = _adapter().dump_json(voyage, by_alias=True) + b"\n"
    header = {"game": _KIND, "format": FORMAT, "sha256": hashlib.sha256(body).hexdigest()}
    return json.dumps(header).encode() + b"\n" + body


def read_voyage(path: Path) -> Voyage:
    """Raises FileError."""
    first, _, body = read_bounded(path, MOST_BYTES).partition(b"\n")
    try:
        header = json.loads(first[:1000])
        if not isinstance(header, dict) or header.get("game") != _KIND:
            raise ValueError("it has no header")
        if isinstance(version := header.get("format"), int) and version > FORMAT:
            raise NewerFormat(path, f"the voyage is in a newer format, {shown(version)}. Update the game")
        if header.get("sha256") != hashlib.sha256(body).hexdigest():
            raise ValueError("it is cut short or has been changed")
        data = json.loads(body)
        if any(printable(text) != text for text in _texts(data)):
            raise ValueError("it holds control characters")
        voyage = codec.from_data(Voyage, data)
        _check(voyage)
    except NewerFormat:
        raise
    except (ValueError, RecursionError) as error:
        cause = "it is not JSON" if isinstance(error, json.JSONDecodeError | UnicodeError) else error
        raise FileError(path, f"the voyage is damaged: {cause}") from None
    return voyage


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)


def _check(voyage: Voyage) -> None:
    campaign, stops = voyage.campaign, voyage.stops
    named = [*voyage.path, *(link for stop in stops.values() for link in stop.links)]
    sound = voyage.fleet in campaign.fleets and voyage.difficulty in campaign.difficulties
    sound = sound and set(named) <= stops.keys() and all(s.kind in campaign.battles for s in stops.values())
    if not (sound and (voyage.over or voyage.ships) and (voyage.path or not voyage.agenda)):
        raise ValueError("its parts do not fit together")
