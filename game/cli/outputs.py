"""The files that commands write. Every command that writes one calls `guard` before it starts work."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.machinery import all_suffixes
from itertools import permutations
from pathlib import Path

from game.cli.terminal import BadInput
from game.files.atomic import real_path, try_folder, write_atomic
from game.files.problems import why_not


@dataclass(frozen=True, slots=True)
class Folder:
    """An output that is a folder. `writes` says whether a file of that name will be written in it."""

    path: Path
    writes: Callable[[str], bool] = lambda _: False
    #: Whether the command must be able to make it. If not, it is only checked against the other names.
    needed: bool = True


def guard(outputs: Mapping[str, Path | Folder | None], inputs: Iterable[Path]) -> None:
    """Refuse outputs, by flag, that would replace an input or each other, or that cannot be written."""
    folders = {flag: each for flag, each in outputs.items() if isinstance(each, Folder)}
    files = {flag: each for flag, each in outputs.items() if isinstance(each, Path) and not is_stream(each)}
    places = files | {flag: folder.path for flag, folder in folders.items()}

    def replaces(flag: str, path: Path) -> bool:
        if flag in files:
            return _same(files[flag], path)
        folder = folders[flag]
        return any(
            _same(folder.path, each.parent) and folder.writes(_folded(each.name))
            for each in (path, real_path(path))
        )

    for source in inputs:
        for flag, path in places.items():
            if replaces(flag, source):
                raise BadInput(
                    f"{flag} {path} would overwrite {source}, which this command reads. Give another name."
                )
            # What a user's code will import cannot be known until it has run.
            if flag in files and _is_code(source) and _is_code(path):
                raise BadInput(
                    f"{flag} {path} would overwrite code that {source} may import. Give another name."
                )
    for flag, other in permutations(places, 2):
        both = f"{flag} {places[flag]} and {other} {places[other]}"
        if other in files and replaces(flag, files[other]):
            raise BadInput(f"{both} would write the same file. Give each its own name.")
        if flag in files and any(
            _same(files[flag], each) for each in (real_path(places[other]) / "_").parents
        ):
            raise BadInput(f"{both} need one name for a file and for a folder. Give each its own name.")
    for flag, path in files.items():
        if _is_printed_to(path):
            raise BadInput(f"{flag} {path} is where the printed output goes too. Give each its own name.")
    for flag, path in places.items():
        if flag in files or folders[flag].needed:
            _check_writable(path, folder=flag in folders)


def sources(scenario: str | None, fleets: Iterable[str] = (), code: Iterable[str | None] = ()) -> list[Path]:
    """The files behind a SCENARIO, each --fleet, and any FILE.py:NAME among the values in `code`."""
    from game.files.fleet.reading import find_fleet
    from game.files.scenario.loading import find_scenario

    def at_home(name: str) -> str:
        return os.path.expanduser(name)  # noqa: PTH111 (it never raises)

    words = [word.strip() for value in filter(None, code) for word in (value, *value.split(","))]
    return [
        *([] if scenario is None else [find_scenario(scenario)]),
        *(find_fleet(at_home(each.partition("=")[2])) for each in fleets),
        *(Path(at_home(found[1])) for word in words if (found := re.fullmatch(r"(.+?)\s*:[^:/\\]+", word))),
    ]


def is_stream(path: Path) -> bool:
    """Such as /dev/stdout, which is written to and never replaced."""
    with suppress(OSError):
        return path.exists() and not (path.is_file() or path.is_dir())
    return False


def write_output(path: Path, data: bytes) -> None:
    try:
        if is_stream(path):
            with suppress(BrokenPipeError):
                path.write_bytes(data)
        else:
            write_atomic(path, data)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {why_not(error)}.") from None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _same(one: Path, other: Path) -> bool:
    """The system knows of files that exist. New names that differ only in case are one on most disks."""
    one, other = real_path(one), real_path(other)
    with suppress(OSError):
        if one.exists() or other.exists():
            return one.samefile(other)
        if one == one.parent:  # a drive that is not there
            return one == other
        return _folded(one.name) == _folded(other.name) and _same(one.parent, other.parent)
    return False


def _is_code(path: Path) -> bool:
    names = (each.name.lower() for each in (path, real_path(path)))
    return os.path.exists(path) and any(name.endswith(tuple(all_suffixes())) for name in names)  # noqa: PTH110


def _is_printed_to(path: Path) -> bool:
    """As after `> FILE`. /dev/stdout asks for that by name."""
    with suppress(OSError):
        return not path.is_relative_to("/dev") and os.path.samestat(path.stat(), os.fstat(1))
    return False


def _check_writable(path: Path, *, folder: bool) -> None:
    try:
        if not folder and real_path(path).is_dir():
            raise BadInput(f"{path}: this is a folder; give a file's name.")
        if folder and path.exists() and not path.is_dir():
            raise BadInput(f"{path}: this is a file; give a folder.")
        try_folder(path if folder else real_path(path).parent)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {why_not(error)}.") from None
    if sys.platform == "win32" and path.is_file():
        # There a file cannot be replaced while, say, a spreadsheet has it open.
        try:
            path.open("r+b").close()
        except OSError:
            raise BadInput(f"{path}: it cannot be written: it is read-only, or open in a program.") from None
