"""The small JSON files in which the game remembers things between launches. No fault in one stops play."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from game.files import paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, read_bounded, why_not

T = TypeVar("T")

PROGRESS, SET_UP = "progress.json", "set-up.json"
_FORMAT = 1
_MOST_BYTES = 100_000


def _read(path: Path) -> dict[str, Any] | None:
    """None if the file is damaged."""
    try:
        stored = json.loads(read_bounded(path, _MOST_BYTES)) if path.exists() else {}
    except (FileError, OSError, ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) else None


def recall(name: str) -> dict[str, Any]:
    """What a file holds, unchecked."""
    return _read(paths.data_dir() / name) or {}


def part(stored: Mapping[str, Any], key: str, default: T) -> T:
    """A stored value, if it has the type of `default`."""
    value: T = stored.get(key, default)
    return value if type(value) is type(default) else default


def remember(name: str, changes: Mapping[str, object]) -> str:
    """Store some keys and keep the rest, known or not. Returns a warning if that fails."""
    path = paths.data_dir() / name
    stored = _read(path)
    aside = paths.unused_path(path.parent, path.stem, ".damaged") if stored is None else None
    try:
        whole = {"format": _FORMAT, **(stored or {}), **changes}
        write_atomic(path, json.dumps(whole, indent=1).encode(), keep_as=aside)
    except (OSError, RecursionError) as error:
        return f"{name} could not be saved: {why_not(error) if isinstance(error, OSError) else error}."
    return ""
