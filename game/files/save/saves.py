"""Writing and reading saves. docs/saves.md describes the format."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from game.files import limits, paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, first_bytes, why_not
from game.files.save import codec
from game.files.save.archive import MAGIC, Archive, limit_passed, pack
from game.files.save.consistency import check_record
from game.files.save.headers import SUFFIX, Header, list_saves, read_header, read_picture, stored_header
from game.files.save.migrations import FORMAT, PARTS, migrate
from game.files.save.steps.misfit import Misfit
from game.files.save.value_checker import Inconsistent
from game.files.scenario.catalogue import naval_numbers
from game.model.battle import Battle
from game.model.own_code import is_own, short_name
from game.model.readout import Readout
from game.model.record import Checkpoint, Luck, Record
from game.model.state import State

__all__ = [
    "SUFFIX", "Encoder", "Header", "is_save", "list_saves", "read_header", "read_picture", "read_save",
    "save_battle", "write_save",
]  # fmt: skip

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Position:
    """Where a match stands now."""

    seats: tuple[str, ...]
    referee: bool
    luck: Luck
    state: State


class Encoder:
    """Turns records into saves, reusing what the last record shared with this one."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Sequence[object], list[bytes]]] = {}

    def prepare(self, record: Record) -> None:
        """Make ready to encode whatever may follow this record quickly."""
        codec.prepare()
        self._parts(record)

    def _parts(self, record: Record) -> dict[str, bytes]:
        position = Position(_seats(record), record.referee, record.luck, record.state)
        values = (
            (record.battle,),
            (position,),
            record.events,
            record.inputs,
            record.checkpoints,
            record.readouts,
        )
        return {name: self._lines(name, items) for name, items in zip(PARTS, values, strict=True)}

    def encode(self, record: Record, picture: bytes | None = None) -> bytes:
        """Raises FileError for a battle too long to be read back."""
        parts = {"header.json": _header(record), **self._parts(record)}
        if limit := limit_passed(parts):
            raise FileError("", f"the battle has grown too long for a save: the limit is {limit}")
        if picture and len(picture) <= limits.PICTURE_BYTES:
            parts["picture.png"] = picture
        return pack(parts)

    def _lines(self, name: str, items: Sequence[object]) -> bytes:
        before, lines = self._last.get(name, ((), []))
        shared = min(len(before), len(items))
        shared = next((index for index in range(shared) if before[index] is not items[index]), shared)
        lines = lines[:shared] + [codec.to_json(item) for item in items[shared:]]
        self._last[name] = items, lines
        return b"".join(lines)


def _seats(record: Record) -> tuple[str, ...]:
    """A bot of your own is saved as a person."""
    return tuple("human" if is_own(seat) else seat for seat in record.seats)


def _header(record: Record) -> bytes:
    header = {
        "game": "blindtide",
        "format": FORMAT,
        "saved_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "name": record.battle.name,
        "round": record.state.round,
        "rounds": record.battle.rounds,
        "sequencer": short_name(record.state.turn.sequencer),
        "fleets": [fleet.name for fleet in record.battle.fleets],
        "teams": [fleet.team for fleet in record.battle.fleets],
        "seats": _seats(record),
        "over": record.state.over,
    }
    return json.dumps(header, indent=2).encode()


def write_save(path: Path, record: Record, picture: bytes | None = None) -> None:
    """Write a save atomically. `picture` is PNG. Raises FileError."""
    try:
        write_atomic(path, Encoder().encode(record, picture))
    except FileError as error:
        raise FileError(path, error.problems) from None
    except (OSError, ValueError) as error:  # the latter for a name that no file can have
        raise FileError(path, f"the battle could not be saved: {why_not(error)}") from None


def save_battle(record: Record, picture: bytes | None = None) -> Path:
    """Write a new save in the player's folder, and say where. Raises FileError."""
    path = paths.dated_path(
        paths.saves_dir(), f"{record.battle.name[:20]} round {record.state.round}", SUFFIX
    )
    write_save(path, record, picture)
    return path


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save, by its name or its first bytes."""
    return path.suffix.lower() == SUFFIX or first_bytes(path, len(MAGIC)) == MAGIC


def read_save(path: Path | str) -> Record:
    """Read a save of any format so far, and never change the file. Raises FileError."""
    archive = Archive(Path(path))
    version = stored_header(archive)["format"]
    names = [name for name, since in PARTS.items() if since <= version]
    document = {
        name.partition(".")[0]: part for name, part in zip(names, archive.parsed(*names), strict=True)
    }
    try:
        document = migrate(document, version)
    except Misfit as error:
        raise archive.damaged(str(error)) from None

    def one(what: str, read: Callable[[Any], T], data: object) -> T:
        try:
            return read(data)
        except ValueError as error:
            raise archive.damaged(f"in {what}, {error}") from None

    def each(what: str, read: Callable[[Any], T]) -> tuple[T, ...]:
        return tuple(
            one(f"{what} {number}", read, data) for number, data in enumerate(document[f"{what}s"], 1)
        )

    position = one("the position", lambda data: codec.from_data(Position, data), document["position"])
    record = Record(
        battle=one("the battle", lambda data: codec.from_data(Battle, data), document["battle"]),
        seats=position.seats,
        events=each("event", codec.event_from),
        readouts=each("readout", lambda data: codec.from_data(Readout, data)),
        inputs=each("input", codec.input_from),
        checkpoints=each("checkpoint", lambda data: codec.from_data(Checkpoint, data)),
        state=position.state,
        luck=position.luck,
        referee=position.referee,
    )
    try:
        check_record(record)
    except Inconsistent as error:
        raise archive.damaged(str(error)) from None
    return replace(record, battle=_with_later_events(record.battle))


def _with_later_events(battle: Battle) -> Battle:
    """The rulebook and the referee know every event, so one added since the save gets today's numbers."""
    own, today = battle.numbers.events, naval_numbers().events
    if own.keys() >= today.keys():
        return battle
    return replace(battle, numbers=replace(battle.numbers, events={**today, **own}))
