"""Table mode's autosaves. Each game has a file of its own, so a new game never replaces an old one.

A file holds each move's events, and the sequencer's place after it. docs/saves.md describes the format.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.files import limits, paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, first_bytes, read_bounded, why_not
from game.files.save.codec import from_data, to_json
from game.files.save.migrations import TABLE_FORMAT, TABLE_STEPS, migrate
from game.files.save.value_checker import Inconsistent, ValueChecker, check_notes, require
from game.files.scenario.validation import check_rules
from game.model.copying import changed
from game.model.inputs import Outcome, TurnDecision
from game.model.record import Luck
from game.model.table import (
    EventRolled,
    Pause,
    Roster,
    TableEvent,
    TableMove,
    TableRecord,
    TableState,
    apply_at_table,
)
from game.model.turn import HALF, NOTES, SPECIAL, Turn, notes_of

_KEPT = 10
_OPENING = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')
_TAGGED = Field(discriminator="type")
_TOO_LONG = f"the limit is {limits.TABLE_GAME_MOVES:,} moves and {limits.TABLE_GAME_BYTES / 1e6:g} MB"


@dataclass(frozen=True, slots=True)
class _Move:
    """Its events, and all that they do not report."""

    events: tuple[Annotated[TableEvent, _TAGGED], ...]
    pause: Pause | None
    pending: Annotated[TurnDecision, _TAGGED] | None
    outcomes: tuple[Annotated[Outcome, _TAGGED], ...]
    counters: Mapping[str, int]
    stage: str
    waiting: tuple[str, ...]
    challengers: tuple[str, ...]
    counted: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class _End:
    """What the events must lead to."""

    turn: Turn
    round: int
    lost: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Saved:
    format: int
    roster: Roster
    seed: int | str
    by_hand: bool
    moves: tuple[_Move, ...]
    end: _End
    entered: tuple[str, ...] = ()


def _folder() -> Path:
    return paths.data_dir() / "tables"


def table_files() -> list[Path]:
    """Newest first."""
    try:
        return sorted(
            _folder().glob("*.json"), key=lambda path: (path.stat().st_mtime_ns, path), reverse=True
        )
    except OSError:
        return []


def new_path() -> Path:
    """Where to keep a new game. It makes room by dropping all but the latest few."""
    for old in table_files()[_KEPT - 1 :]:
        with suppress(OSError):
            old.unlink()
    return paths.dated_path(_folder(), "table", ".json")


def is_table(path: Path) -> bool:
    """Whether a file is meant as a table game. It begins as JSON does, and as TOML cannot."""
    return bool(_OPENING.match(first_bytes(path, 64)))


def _end_of(state: TableState) -> _End:
    return _End(state.turn, state.round, tuple(sorted(state.lost)))


def _stored(move: TableMove) -> _Move:
    state = move.state
    pause = state.awaiting if isinstance(state.awaiting, Pause) else None
    return _Move(
        move.events, pause, state.pending, state.outcomes, move.luck.counters, **notes_of(state.turn)
    )


def write_table(path: Path, record: TableRecord) -> None:
    """Raises FileError."""
    last, moves = record.moves[-1], tuple(map(_stored, record.moves))
    end = _end_of(last.state)
    data = to_json(
        _Saved(TABLE_FORMAT, record.roster, last.luck.seed, record.by_hand, moves, end, record.entered)
    )
    if len(moves) > limits.TABLE_GAME_MOVES or len(data) > limits.TABLE_GAME_BYTES:
        raise FileError(path, f"the game has grown too long to be saved: {_TOO_LONG}")
    try:
        write_atomic(path, data)
    except OSError as error:
        raise FileError(path, f"the game could not be saved: {why_not(error)}") from None


def read_table(path: Path) -> TableRecord:
    """Read a table game of any format so far. It runs no sequencer of today's. Raises FileError."""
    document = _document(path)
    try:
        saved = from_data(_Saved, migrate(document, document["format"], TABLE_STEPS))
        check_roster(saved.roster)
        return TableRecord(saved.roster, saved.by_hand, _moves(saved), saved.entered)
    except ValueError as error:
        raise FileError(path, f"the table game is damaged: {error}") from None


def _document(path: Path) -> dict[str, Any]:
    data = read_bounded(path, limits.TABLE_GAME_BYTES)
    try:
        document: dict[str, Any] = json.loads(data)
        version = document["format"]
        known = type(version) is int and version >= 1
        count = len(document["moves"]) if known and version <= TABLE_FORMAT else 0
    except (ValueError, LookupError, TypeError, RecursionError):
        known = False
    if not known:
        raise FileError(path, "it is damaged, or is not a game of table mode")
    if version > TABLE_FORMAT:
        raise FileError(path, "it was saved by a newer Blindtide. Update the game")
    if count > limits.TABLE_GAME_MOVES:
        raise FileError(path, f"the game is too long: {_TOO_LONG}")
    return document


def check_roster(roster: Roster) -> None:
    """Raises `Inconsistent`."""
    units = [unit for fleet in roster.fleets for unit in fleet.units]
    ids = [HALF, SPECIAL, "", *(fleet.id for fleet in roster.fleets), *(unit.id for unit in units)]
    rules = {**asdict(roster.rules), "sequencer": roster.sequencer}
    sound = (
        limits.FLEETS[0] <= len(roster.fleets) <= limits.FLEETS[1]
        and all(0 < len(fleet.units) <= limits.VESSELS for fleet in roster.fleets)
        and all(0 <= unit.command <= limits.COMMAND for unit in units)
        and len(roster.event_table) <= limits.TABLE_EVENTS
        and len(ids) == len(set(ids))
        and check_rules(rules)[0] == rules
    )
    require(sound, "its fleets or rules are impossible")


def _moves(saved: _Saved) -> tuple[TableMove, ...]:
    """Each with the state that its events lead to. A question is left for the sequencer to ask afresh."""
    fleets = saved.roster.fleets
    values = ValueChecker([fleet.id for fleet in fleets], {u.id for fleet in fleets for u in fleet.units})
    state, moves = TableState(Turn(saved.roster.sequencer)), []
    for number, move in enumerate(saved.moves, 1):
        values.check(move, f"move {number}")
        rows = (event.row for event in move.events if isinstance(event, EventRolled))
        require(
            all(0 < row <= len(saved.roster.event_table) for row in rows), f"move {number} has no such event"
        )
        try:
            state = reduce(apply_at_table, move.events, state)
        except LookupError:
            raise Inconsistent(f"move {number} cannot have happened") from None
        turn = changed(state.turn, **{name: getattr(move, name) for name in NOTES})
        state = changed(state, turn=turn, awaiting=move.pause, pending=move.pending, outcomes=move.outcomes)
        check_notes(turn, saved.roster.rules, f"move {number}")
        moves.append(TableMove(move.events, state, Luck(saved.seed, saved.seed, move.counters)))
    require(bool(moves) and _end_of(state) == saved.end, "its moves do not lead to its last position")
    return tuple(moves)
