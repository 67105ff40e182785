"""Naming and deleting the player's saves. Both raise FileError."""

import json
import os
from contextlib import suppress
from pathlib import Path

from game.files import limits, paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, printable, why_not
from game.files.save.archive import Archive, pack
from game.files.save.headers import AUTOSAVE, PREVIOUS, SUFFIX, stored_header


def name_save(path: Path, title: str) -> Path:
    """Give a save a title, and move it to an unused file name like it. An autosave is then kept for good."""
    title = printable(" ".join(title.split()))
    if not 0 < len(title) <= limits.NAME_LENGTH:
        raise FileError("", f"a save's name needs 1 to {limits.NAME_LENGTH} characters")
    archive = Archive(path)
    parts = {name: archive.read(name) for name in archive.names}
    parts["header.json"] = json.dumps(stored_header(archive) | {"title": title}, indent=2).encode()
    stem = paths.file_stem(title)
    if f"{stem}-".startswith(AUTOSAVE):  # it would be pruned as one
        stem = f"my-{stem}"
    target = path if path.stem == stem else paths.unused_path(path.parent, stem, SUFFIX)
    try:
        before = path.stat()
        write_atomic(target, pack(parts))
    except OSError as error:
        raise FileError(path, f"the save could not be renamed: {why_not(error)}") from None
    with suppress(OSError):  # it keeps its place in the list
        os.utime(target, ns=(before.st_atime_ns, before.st_mtime_ns))
    if target != path:
        delete_save(path)
    return target


def delete_save(path: Path) -> None:
    """An autosave's forerunner goes too, or it would take its place."""
    try:
        if path.name.startswith(AUTOSAVE):
            path.with_name(path.stem + PREVIOUS).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"the file could not be deleted: {why_not(error)}") from None
