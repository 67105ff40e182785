"""Table mode's autosaves. Each game has a file of its own, so a new game never replaces an old one."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from game.files import limits, paths
from game.files.atomic import write_atomic
from game.files.codec import from_data, to_json
from game.files.problems import FileError, read_bounded
from game.files.validation import check_rules
from game.match.table import Move, Roster, Table
from game.model.inputs import IllegalInput
from game.model.turn import HALF, SPECIAL

FORMAT = 1
_KEPT = 10
_MOST_BYTES = 2_000_000


@dataclass(frozen=True, slots=True)
class _Saved:
    format: int
    roster: Roster
    seed: int
    by_hand: bool
    moves: tuple[Move, ...]


def _folder() -> Path:
    return paths.data_dir() / "tables"


def _newest_first() -> list[Path]:
    try:
        return sorted(
            _folder().glob("*.json"), key=lambda path: (path.stat().st_mtime_ns, path), reverse=True
        )
    except OSError:
        return []


def new_path() -> Path:
    """Where to keep a new game. It makes room by dropping all but the latest few."""
    for old in _newest_first()[_KEPT - 1 :]:
        with suppress(OSError):
            old.unlink()
    return paths.dated_path(_folder(), "table", ".json")


def write_table(path: Path, table: Table) -> None:
    """Raises OSError."""
    saved = _Saved(FORMAT, table.roster, table.seed, table.by_hand, tuple(table.moves))
    write_atomic(path, to_json(saved))


def read_table(path: Path) -> Table:
    """Raises FileError."""
    data = read_bounded(path, _MOST_BYTES)
    try:
        document = json.loads(data)
        newer = document["format"] > FORMAT
        saved = None if newer else from_data(_Saved, document)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise FileError(path, "it is damaged, or is not a game of table mode") from None
    if saved is None:
        raise FileError(path, "it was saved by a newer Blindtide")
    if not _playable(saved.roster):
        raise FileError(path, "its fleets or rules are damaged")
    try:
        return Table(saved.roster, saved.seed, saved.by_hand, saved.moves)
    except IllegalInput as error:
        raise FileError(path, f"one of its moves is impossible ({error})") from None


def _playable(roster: Roster) -> bool:
    ids = [HALF, SPECIAL, "", *(fleet.id for fleet in roster.fleets)]
    ids += [unit.id for fleet in roster.fleets for unit in fleet.units]
    rules = {**asdict(roster.rules), "sequencer": roster.sequencer}
    return (
        limits.FLEETS[0] <= len(roster.fleets) <= limits.FLEETS[1]
        and all(0 < len(fleet.units) <= limits.VESSELS for fleet in roster.fleets)
        and len(ids) == len(set(ids))
        and check_rules(rules)[0] == rules
    )


def latest_table() -> tuple[tuple[Table, Path] | None, list[str]]:
    """The most recent game that opens, and a warning for each newer one that does not."""
    warnings: list[str] = []
    for path in _newest_first():
        try:
            return (read_table(path), path), warnings
        except FileError as error:
            warnings.append(str(error))
    return None, warnings
