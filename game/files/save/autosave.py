"""Autosaves, written in the background, and Continue.

Each sitting at a battle has its own pair of files, the latest and the one before, so two copies of the
game never write the same file.
"""

from __future__ import annotations

import os
import threading
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from game.files import paths
from game.files.atomic import sweep, write_atomic
from game.files.problems import FileError, why_not
from game.files.save.headers import AUTOSAVE, PREVIOUS, SUFFIX, Header, read_header, save_files

if TYPE_CHECKING:
    from game.model.record import Record

T = TypeVar("T")

BATTLES_KEPT = 10
SITTINGS_KEPT = 2

#: PNG, or a function that makes it on the writer's thread.
Picture = bytes | Callable[[], bytes | None] | None


class Autosaver:
    """Writes the newest record that it has been given; one overtaken while waiting is skipped."""

    def __init__(self, folder: Path | None = None) -> None:
        from game.files.save.saves import Encoder

        self._folder = folder or paths.saves_dir()
        self._sitting = os.urandom(4).hex()
        self._encoder = Encoder()
        self._lock = threading.Lock()
        self._waiting: tuple[Record, Picture] | None = None
        self._writer: threading.Thread | None = None
        self._warnings: list[str] = []
        self._failure = ""
        #: The last autosave that was completed.
        self.path: Path | None = None

    def prepare(self, record: Record) -> None:
        """Before the first `save`: do at once the slow part of it, which would hold up frames later."""
        self._encoder.prepare(record)

    def save(self, record: Record, picture: Picture = None) -> None:
        """Returns at once."""
        with self._lock:
            self._waiting = record, picture
            if self._writer is None:
                # Not a daemon: the last autosave is finished even if the game is closing.
                self._writer = threading.Thread(target=self._drain, name="autosave")
                self._writer.start()

    def warnings(self) -> list[str]:
        """What has gone wrong since the last call. A failure that keeps repeating is told once."""
        with self._lock:
            warnings, self._warnings = self._warnings, []
        return warnings

    def close(self) -> None:
        """Wait until everything given so far is written. The autosaver may be used again."""
        if writer := self._writer:
            writer.join()

    def _drain(self) -> None:
        while True:
            with self._lock:
                job, self._waiting = self._waiting, None
                if job is None:
                    self._writer = None
                    return
            failure = ""
            try:
                self._write(*job)
            except OSError as error:
                failure = f"Autosave failed in {self._folder}: {why_not(error)}. Play goes on."
            except Exception as error:  # a dead writer would lose every later autosave in silence
                failure = f"Autosave failed: {str(error).rstrip('.')}. Play goes on."
            with self._lock:
                if failure not in ("", self._failure):
                    self._warnings.append(failure)
                self._failure = failure

    def _write(self, record: Record, picture: Picture) -> None:
        battle = zlib.crc32(f"{record.battle.name} {record.luck.ai_seed}".encode())
        stem = f"{AUTOSAVE}{battle:08x}-{self._sitting}"
        path = self._folder / f"{stem}{SUFFIX}"
        data = self._encoder.encode(record, picture() if callable(picture) else picture)
        write_atomic(path, data, keep_as=self._folder / f"{stem}{PREVIOUS}")
        if path != self.path:
            self.path = path
            _prune(self._folder)


def latest(folder: Path | None = None) -> Header | None:
    """The autosave that Continue offers: the newest of an unfinished battle."""
    return next((header for header in _unfinished(folder) if not header.error), None)


def resume(load: Callable[[Path], T], folder: Path | None = None) -> tuple[T, list[str]]:
    """The newest autosave that `load` opens, and a warning for each one passed over. Raises FileError."""
    errors: list[FileError] = []
    for header in _unfinished(folder):
        try:
            loaded = load(header.path)
        except FileError as error:
            errors.append(error)
        else:
            return loaded, [f"{error} An earlier autosave was opened instead." for error in errors]
    raise errors[0] if errors else FileError("", "There is no battle to continue")


def _autosaves(folder: Path | None) -> Iterator[tuple[str, str, Path]]:
    """(battle, sitting, file), newest first. A file that its owner has renamed is no autosave."""
    for path in save_files(folder):
        stem = path.name.removesuffix(PREVIOUS).removesuffix(SUFFIX)
        battle, _, sitting = stem.removeprefix(AUTOSAVE).partition("-")
        if stem.startswith(AUTOSAVE) and len(battle) == len(sitting) == 8:
            yield battle, sitting, path


def _unfinished(folder: Path | None) -> Iterator[Header]:
    finished = set()
    for battle, _, path in _autosaves(folder):
        if battle not in finished:
            header = read_header(path)
            if header.over:
                finished.add(battle)
            else:
                yield header


def _prune(folder: Path) -> None:
    kept: set[tuple[str, str]] = set()
    sittings: Counter[str] = Counter()
    for battle, sitting, path in _autosaves(folder):
        if (battle, sitting) in kept:
            continue
        if sittings[battle] < SITTINGS_KEPT and (battle in sittings or len(sittings) < BATTLES_KEPT):
            kept.add((battle, sitting))
            sittings[battle] += 1
        elif not read_header(path).error:  # it may be a newer version's
            with suppress(OSError):
                path.unlink()
    sweep(folder)
