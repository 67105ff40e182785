"""Writes that a crash, a full disk or a second copy of the game cannot leave half done."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_PARTIAL = ".blindtide-{}.partial"
_ABANDONED_AFTER = 3600


def write_atomic(path: Path, data: bytes, *, keep_as: Path | None = None) -> None:
    """Replace `path` with `data`, or raise OSError and lose nothing.

    A link is followed, and stays a link. With `keep_as`, the file that was there moves to that name.
    """
    with open_atomic(path, keep_as=keep_as) as file:
        file.write(data)


@contextmanager
def open_atomic(path: Path, *, keep_as: Path | None = None) -> Iterator[BinaryIO]:
    """As `write_atomic`, a piece at a time. If the block raises anything, nothing of it is left."""
    path = real_path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = _partial_in(path.parent)
    try:
        with partial.open("xb") as file:
            yield file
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


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises for a loop of links


def try_folder(folder: Path) -> None:
    """Make the folder, and raise OSError unless a file can be written in it.

    `tempfile` will not do: on Windows it takes a refusal for a name in use, and tries two billion more.
    """
    folder.mkdir(parents=True, exist_ok=True)
    partial = _partial_in(folder)
    partial.open("xb").close()
    with suppress(OSError):
        partial.unlink()


def sweep(folder: Path) -> None:
    """Delete what killed writes left behind, sparing any that another copy may still be writing."""
    for partial in folder.glob(_PARTIAL.format("*")):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()


def _partial_in(folder: Path) -> Path:
    return folder / _PARTIAL.format(os.urandom(8).hex())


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
