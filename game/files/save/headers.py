"""What the load screen shows of a save. Reading it imports no rules and unpacks no battle."""

import os
import struct
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from game.files import limits, paths
from game.files.problems import FileError, printable, shown
from game.files.save.archive import FOREIGN, Archive
from game.files.save.migrations import FORMAT

SUFFIX = ".blindtide"
AUTOSAVE = "autosave-"
#: Ends the name of the autosave before the latest.
PREVIOUS = f".previous{SUFFIX}"
_NEVER = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Header:
    """For a file that cannot be read, `error` says why and `name` is the file's."""

    path: Path
    name: str
    saved_at: datetime
    round: int = 0
    rounds: int = 0
    sequencer: str = ""
    #: The fleets' names.
    fleets: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    over: bool = False
    #: Each fleet's team; empty for one that fights alone, and missing from older saves.
    teams: tuple[str, ...] = ()
    #: The name that the player gave it, if any.
    title: str = ""
    error: FileError | None = None

    @property
    def sides(self) -> list[list[tuple[str, str]]]:
        """Each (fleet, seat), with allies together."""
        sides: dict[str | int, list[tuple[str, str]]] = {}
        for index, pair in enumerate(zip(self.fleets, self.seats, strict=False)):
            team = self.teams[index] if index < len(self.teams) else ""
            sides.setdefault(team or index, []).append(pair)
        return list(sides.values())

    @property
    def autosave(self) -> bool:
        return self.path.name.startswith(AUTOSAVE)


def stored_header(archive: Archive) -> dict[str, Any]:
    """The header of a save whose format this version reads."""
    stored = archive.parsed("header.json", most=limits.HEADER_BYTES)[0] if "header.json" in archive else None
    if not isinstance(stored, dict) or stored.get("game") != "blindtide":
        raise FileError(archive.path, FOREIGN)
    version = stored.get("format")
    if type(version) is not int or version < 1:
        raise archive.damaged("it has no format version")
    if version > FORMAT:
        cause = (
            f"it was saved by a newer Blindtide, in format {shown(version)}; this one reads up to {FORMAT}"
        )
        raise FileError(archive.path, f"{cause}. Update the game")
    return stored


def read_header(path: Path) -> Header:
    """Never raises: see `Header.error`."""
    try:
        archive = Archive(path)
        stored = stored_header(archive)
        try:
            return Header(
                path,
                name=_text(stored["name"]),
                saved_at=datetime.fromisoformat(stored["saved_at"]).astimezone(),
                round=_count(stored["round"]),
                rounds=_count(stored["rounds"]),
                sequencer=_text(stored["sequencer"]),
                fleets=tuple(map(_text, stored["fleets"][: limits.FLEETS[1]])),
                seats=tuple(map(_text, stored["seats"][: limits.FLEETS[1]])),
                over=stored["over"] is True,
                teams=tuple(map(_text, stored.get("teams", [])[: limits.FLEETS[1]])),
                title=_text(stored["title"]) if isinstance(stored.get("title"), str) else "",
            )
        except (KeyError, TypeError, ValueError, OverflowError, OSError):
            raise archive.damaged("its header is incomplete") from None
    except FileError as error:
        changed = modified(path)
        when = datetime.fromtimestamp(changed / 1e9, UTC) if changed > 0 else _NEVER
        return Header(path, printable(path.name), when.astimezone(), error=error)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return printable(value[: limits.NAME_LENGTH])


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value < 10_000:
        raise ValueError
    return value


def read_picture(path: Path) -> bytes | None:
    """A save's picture as PNG, if it has one of a sane size."""
    try:
        picture = Archive(path).read("picture.png", limits.PICTURE_BYTES)
    except FileError:
        return None
    if len(picture) < 24 or not picture.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        return None
    return picture if max(struct.unpack(">II", picture[16:24])) <= limits.PICTURE_SIDE else None


def modified(path: Path) -> int:
    """In nanoseconds; 0 for a file that another copy of the game has just moved."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def save_files(folder: Path | None = None) -> list[Path]:
    """The saves in a folder, newest first."""
    try:
        files = [path for path in (folder or paths.saves_dir()).iterdir() if path.suffix.lower() == SUFFIX]
    except OSError:
        return []
    return sorted(files, key=lambda path: (-modified(path), path.name.endswith(PREVIOUS), path.name))


def list_saves(folder: Path | None = None) -> list[Header]:
    """The player's saves, newest first. A previous autosave is listed only if its successor is unusable."""
    files = save_files(folder)
    headers = {path: read_header(path) for path in files if not path.name.endswith(PREVIOUS)}
    for path in files:
        if path not in headers:
            latest = headers.get(path.with_name(path.name.removesuffix(PREVIOUS) + SUFFIX))
            if latest is None or latest.error:
                headers[path] = read_header(path)
    return [headers[path] for path in files if path in headers and os.path.lexists(path)]
