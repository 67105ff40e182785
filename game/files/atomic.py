"""Writes that a crash, a full disk or a second copy of the game cannot leave half done."""

import os
import time
from contextlib import suppress
from pathlib import Path

_PARTIAL = ".blindtide-{}.partial"
_ABANDONED_AFTER = 3600


def write_atomic(path: Path, data: bytes, *, keep_as: Path | None = None) -> None:
    """Replace `path` with `data`, or raise OSError and lose nothing.

    With `keep_as`, the file that was there moves to that name.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(_PARTIAL.format(os.urandom(8).hex()))
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if keep_as is not None:
            with suppress(FileNotFoundError):
                _replace(path, keep_as)
        _replace(partial, path)
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise


def sweep(folder: Path) -> None:
    """Delete what killed writes left behind, sparing any that another copy may still be writing."""
    for partial in folder.glob(_PARTIAL.format("*")):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()


def _replace(source: Path, target: Path) -> None:
    # Windows refuses while a reader or a virus scanner has either file open.
    for pause in (0.01, 0.05, 0.2):
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
