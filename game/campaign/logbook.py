"""All the saving and resuming of voyages. Each has a folder of its own, apart from the ordinary saves."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self, TypeVar

from game.campaign.battles import match_for, seed_for
from game.campaign.course import conclude, take
from game.campaign.state import Voyage
from game.campaign.storing import NewerFormat, encode, read_voyage
from game.files import paths
from game.files.atomic import sweep, write_atomic
from game.files.problems import FileError, why_not
from game.files.save.autosave import Autosaver, Picture
from game.files.save.saves import SUFFIX, read_save
from game.match.match import Match
from game.match.saving import load_match
from game.model.record import Record

T = TypeVar("T")
VOYAGE_FILE = "voyage.jsonl"
MOST_LISTED = 50


def _previous(path: Path) -> Path:
    return path.with_name(f"{path.stem}.previous{path.suffix}")


def _latest(path: Path, read: Callable[[Path], T]) -> tuple[T, list[str]]:
    """A file or, failing that, the one that it replaced, with a warning. Raises FileError."""
    try:
        return read(path), []
    except NewerFormat:
        raise
    except FileError as error:
        try:
            return read(_previous(path)), [f"{error} The step before it was opened instead."]
        except FileError:
            raise error from None


def _set_aside(path: Path) -> None:
    """Keep a damaged file from taking the place of the good one before it, at the next write."""
    with suppress(OSError):
        path.replace(paths.unused_path(path.parent, f"damaged {path.stem}", path.suffix))


class _BattleWriter(Autosaver):
    """Writes one battle's file in the background."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.parent)
        self.path = self._target = path

    def _write(self, record: Record, picture: Picture) -> None:
        write_atomic(self._target, self._encoder.encode(record), keep_as=_previous(self._target))


class Logbook:
    """A voyage and its files. A write that fails is a warning, and play goes on."""

    def __init__(self, folder: Path, voyage: Voyage) -> None:
        self.folder, self.voyage = folder, voyage
        self._warnings: list[str] = []
        self._writer: _BattleWriter | None = None
        self._kept: object = None

    @classmethod
    def start(cls, voyage: Voyage) -> Self:
        book = cls(paths.dated_path(paths.voyages_dir(), voyage.name, ""), voyage)
        book._advance(voyage)
        return book

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Raises FileError."""
        voyage, warnings = _latest(folder / VOYAGE_FILE, read_voyage)
        book = cls(folder, voyage)
        sweep(folder)
        if warnings:
            book._warnings += warnings
            _set_aside(folder / VOYAGE_FILE)
            book._advance(voyage)
        return book

    def take(self, key: str) -> None:
        """Raises `IllegalInput`."""
        self._advance(take(self.voyage, key))

    def match(self) -> Match:
        """The battle at this stop, where it was left. It may be over, and then wants only `finish`."""
        self.close()
        path = self._battle_file(len(self.voyage.path))
        match = None
        warnings: list[str] = []
        if path.exists() or _previous(path).exists():
            try:
                match, warnings = _latest(path, self._resumed)
            except FileError as error:
                warnings = [f"{error} The battle starts again, with the same dice."]
        if warnings:
            self._warnings += warnings
            _set_aside(path)
        match = match or match_for(self.voyage)
        self._open_writer().prepare(match.record())
        return match

    def _resumed(self, path: Path) -> Match:
        match = load_match(path)
        if match.record().luck.ai_seed != seed_for(self.voyage):
            raise FileError(path, "it is the save of another battle")
        return match

    def keep(self, match: Match) -> None:
        """Save the battle in the background, if it has changed."""
        if match.state is not self._kept and self.voyage.stage == "battle":
            self._kept = match.state
            self._open_writer().save(match.record())

    def finish(self, match: Match) -> None:
        """Raises `IllegalInput` unless this is the stop's battle, and over."""
        after = conclude(self.voyage, match.record())
        self.keep(match)
        self.close()
        self._advance(after)

    def record(self, leg: int) -> Record:
        """A finished battle. Raises FileError."""
        return _latest(self._battle_file(leg), read_save)[0]

    def warnings(self) -> list[str]:
        """What has gone wrong since the last call."""
        warnings, self._warnings = self._warnings, []
        return warnings + (self._writer.warnings() if self._writer else [])

    def close(self) -> None:
        """Wait until everything is written. The logbook may be used again."""
        if writer := self._writer:
            writer.close()
            self._warnings += writer.warnings()
        self._writer = None

    def delete(self) -> None:
        self.close()
        try:
            shutil.rmtree(self.folder)
        except OSError as error:
            self._warnings.append(f"{self.folder} could not be deleted: {why_not(error)}.")

    def _battle_file(self, leg: int) -> Path:
        return self.folder / f"battle-{leg}{SUFFIX}"

    def _open_writer(self) -> _BattleWriter:
        self._writer = self._writer or _BattleWriter(self._battle_file(len(self.voyage.path)))
        return self._writer

    def _advance(self, voyage: Voyage) -> None:
        self.voyage, path = voyage, self.folder / VOYAGE_FILE
        try:
            write_atomic(path, encode(voyage), keep_as=_previous(path))
        except OSError as error:
            self._warnings.append(
                f"The voyage was not saved in {self.folder}: {why_not(error)}. Play goes on."
            )


@dataclass(frozen=True, slots=True)
class ListedVoyage:
    """A voyage's folder: either its voyage, or what is wrong with it."""

    folder: Path
    voyage: Voyage | None
    error: str = ""


def _folders() -> list[Path]:
    """The most lately played first."""
    try:
        folders = [each for each in paths.voyages_dir().iterdir() if each.is_dir()]
        return sorted(folders, key=lambda each: each.stat().st_mtime_ns, reverse=True)[:MOST_LISTED]
    except OSError:
        return []


def _listed(folder: Path) -> ListedVoyage:
    try:
        return ListedVoyage(folder, _latest(folder / VOYAGE_FILE, read_voyage)[0])
    except FileError as error:
        return ListedVoyage(folder, None, str(error))


def read_voyages() -> Iterator[ListedVoyage]:
    """The most lately played first. Each is read only when it is reached."""
    return map(_listed, _folders())


def voyage_under_way(since: datetime | None = None) -> Voyage | None:
    """The voyage that was played last, if that was `since` then and it is not over. No other is read."""
    with suppress(OSError):
        for folder in _folders()[:1]:
            if since is None or folder.stat().st_mtime > since.timestamp():
                voyage = _listed(folder).voyage
                return voyage if voyage and not voyage.over else None
    return None
