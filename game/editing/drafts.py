"""Unsaved work, kept on disk from change to change so that a crash or a kill loses none of it."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil
from pydantic import TypeAdapter

from game.files import limits, paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, read_bounded

_MOST_BYTES = 16 * limits.SCENARIO_BYTES


@dataclass(frozen=True, slots=True)
class KeptDraft:
    """`path` is the file that was being edited, if any, and `saved` what it then held."""

    name: str
    text: str
    path: str
    saved: str
    #: The number and the age of the process that is editing it.
    owner: str = ""


def _folder() -> Path:
    return paths.data_dir() / "drafts"


def _owner(pid: int) -> str:
    """Empty once it has gone. Numbers are used again, so its birth is part of its name."""
    try:
        process = psutil.Process(pid)
        return "" if process.status() == psutil.STATUS_ZOMBIE else f"{pid} {process.create_time():.0f}"
    except (psutil.Error, ValueError, OverflowError):
        return ""


def new_draft_path() -> Path:
    return _folder() / f"{os.urandom(6).hex()}.json"


def keep_draft(where: Path, draft: KeptDraft, *, in_use: bool = True) -> None:
    """Raises OSError."""
    draft = replace(draft, owner=_owner(os.getpid()) if in_use else "")
    write_atomic(where, json.dumps(asdict(draft)).encode())


def drop_draft(where: Path) -> None:
    with suppress(OSError):
        where.unlink()


def abandoned_drafts() -> dict[Path, KeptDraft]:
    """Newest first, without those that a running game is editing. A damaged one is left where it is."""
    found = []
    for path in _folder().glob("*.json"):
        with suppress(FileError, OSError, ValueError, RecursionError):
            draft = TypeAdapter(KeptDraft).validate_python(json.loads(read_bounded(path, _MOST_BYTES)))
            if not draft.owner or _owner(int(draft.owner.partition(" ")[0])) != draft.owner:
                found.append((-path.stat().st_mtime, path, draft))
    return {path: draft for _, path, draft in sorted(found)}
