"""What table mode keeps between games: saved armies, and the entry screen as it was left."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from game.files import limits, paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, first_bytes, read_bounded, why_not
from game.files.save.codec import from_data, to_json
from game.files.save.tables import check_roster, is_table
from game.model.table import Roster, TableFleet

T = TypeVar("T")
_FORMAT = 1


@dataclass(frozen=True, slots=True)
class _Army:
    format: int
    army: TableFleet


@dataclass(frozen=True, slots=True)
class _Entry:
    format: int
    by_hand: bool
    rosters: tuple[Roster, ...]


def _read(kind: type[T], path: Path, most: int) -> T:
    data = read_bounded(path, most)
    try:
        document = json.loads(data)
        if document["format"] <= _FORMAT:
            return from_data(kind, document)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise FileError(path, "it is damaged") from None
    raise FileError(path, "it was saved by a newer Blindtide. Update the game")


def _write(path: Path, value: object | None) -> None:
    """None deletes the file."""
    try:
        if value is None:
            path.unlink(missing_ok=True)
        else:
            write_atomic(path, to_json(value))
    except OSError as error:
        raise FileError(path, f"it could not be changed: {why_not(error)}") from None


def _entry_file() -> Path:
    return paths.data_dir() / "table-entry.json"


def write_entry(rosters: tuple[Roster, ...], by_hand: bool) -> None:
    """The last roster is the one on screen, and undo leads back through the rest. Raises FileError."""
    _write(_entry_file(), _Entry(_FORMAT, by_hand, rosters))


def read_entry() -> tuple[tuple[Roster, ...], bool]:
    """Raises FileError, having moved the file to where the next write will spare it."""
    path = _entry_file()
    if not path.is_file():
        return (), False
    try:
        entry = _read(_Entry, path, limits.TABLE_GAME_BYTES)
        for roster in entry.rosters:
            check_roster(roster)
    except ValueError as error:
        aside = paths.unused_path(path.parent, path.stem, ".damaged")
        with suppress(OSError):
            path.rename(aside)
        cause = error.problems[0].cause if isinstance(error, FileError) else str(error)
        raise FileError(path, f"{cause}. It is kept as {aside.name}") from None
    return entry.rosters, entry.by_hand


def is_army(path: Path) -> bool:
    return is_table(path) and bool(re.search(rb'"army"\s*:', first_bytes(path, 256)))


def read_army(path: Path) -> TableFleet:
    """Raises FileError."""
    army = _read(_Army, path, limits.ARMY_BYTES).army
    commands = [unit.command for unit in army.units]
    if not (0 < len(commands) <= limits.VESSELS and 0 <= min(commands) <= max(commands) <= limits.COMMAND):
        raise FileError(path, "its units are impossible")
    return army


class ArmyShelf:
    """The saved armies, a file each. Every change can be undone, and raises FileError if it fails."""

    def __init__(self) -> None:
        self.armies: dict[Path, TableFleet] = {}
        self._before: list[tuple[Path, TableFleet | None]] = []
        self._folder = paths.data_dir() / "armies"

    def refresh(self) -> list[str]:
        """Read the folder. Returns a warning for each file that will not do."""
        self.armies, warnings = {}, []
        for path in self._folder.glob("*.json"):
            try:
                self.armies[path] = read_army(path)
            except FileError as error:
                warnings.append(str(error))
        return warnings

    def listed(self) -> list[tuple[Path, TableFleet]]:
        return sorted(self.armies.items(), key=lambda pair: (pair[1].name.casefold(), pair[0]))

    def find(self, name: str) -> Path | None:
        wanted = name.strip().casefold()
        return next((path for path, army in self.listed() if army.name.strip().casefold() == wanted), None)

    def save(self, army: TableFleet, over: Path | None = None) -> Path:
        """In place of the army at `over`, or of its namesake."""
        path = over or self.find(army.name) or paths.unused_path(self._folder, army.name, ".json")
        self._change(path, army)
        return path

    def delete(self, path: Path) -> None:
        self._change(path, None)

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    def undo(self) -> None:
        self._put(*self._before[-1])
        self._before.pop()

    def _change(self, path: Path, army: TableFleet | None) -> None:
        before = self.armies.get(path)
        self._put(path, army)
        self._before.append((path, before))

    def _put(self, path: Path, army: TableFleet | None) -> None:
        _write(path, army and _Army(_FORMAT, army))
        if army:
            self.armies[path] = army
        else:
            self.armies.pop(path, None)
