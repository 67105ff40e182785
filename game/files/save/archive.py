"""A save's container: a ZIP archive of JSON parts, read within limits."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.files import limits
from game.files.problems import FileError, read_bounded

MAGIC = b"PK\x03\x04"
FOREIGN = "this is not a Blindtide save"
_MOST_PARTS = 50


def pack(parts: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts.items():
            part = zipfile.ZipInfo(name)
            part.external_attr = 0o644 << 16
            archive.writestr(
                part, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


class Archive:
    """An open save. Every method raises FileError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = read_bounded(path, limits.SAVE_BYTES)
        if not data:
            raise FileError(path, "the file is empty")
        if not MAGIC.startswith(data[:4]) or data.count(b"PK\x01\x02") > _MOST_PARTS:
            raise FileError(path, FOREIGN)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise FileError(path, "the file is cut short or damaged") from None
        if sum(part.file_size for part in self._zip.infolist()) > limits.SAVE_UNPACKED_BYTES:
            raise self._too_large(f"{limits.SAVE_UNPACKED_BYTES / 1e6:g} MB")

    def __contains__(self, name: str) -> bool:
        return name in self._zip.namelist()

    @property
    def names(self) -> list[str]:
        return self._zip.namelist()

    def read(self, name: str, most: int = limits.SAVE_UNPACKED_BYTES) -> bytes:
        if name not in self:
            raise self.damaged(f"{name} is missing")
        part = self._zip.getinfo(name)
        if part.file_size > most:
            raise self._too_large(f"{most / 1e6:g} MB for {name}")
        # zipfile bounds its output for these methods only.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged(f"{name} is packed in an unknown way")
        try:
            with self._zip.open(part) as file:
                return file.read(part.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
            raise self.damaged(f"{name} cannot be unpacked") from None

    def parsed(self, *names: str, most: int = limits.SAVE_UNPACKED_BYTES) -> list[Any]:
        """For each name, a .json part's value or the list of a .jsonl part's."""
        parts = {name: self.read(name, most) for name in names}
        if limit := limit_passed(parts):
            raise self._too_large(limit)
        return [self._parse(name, data) for name, data in parts.items()]

    def _parse(self, name: str, data: bytes) -> Any:
        try:
            if name.endswith(".jsonl"):
                return [json.loads(line) for line in data.split(b"\n") if line.strip()]
            return json.loads(data)
        except RecursionError:
            raise self.damaged(f"{name} is nested too deeply") from None
        except ValueError:
            raise self.damaged(f"{name} is not JSON") from None

    def damaged(self, cause: str) -> FileError:
        return FileError(self.path, f"the save is damaged: {cause}")

    def _too_large(self, limit: str) -> FileError:
        return FileError(self.path, f"the save is too large when unpacked: the limit is {limit}")


def limit_passed(parts: Mapping[str, bytes]) -> str:
    """The limit that JSON parts are over, if any. These bound the time and memory that reading takes."""
    if sum(map(len, parts.values())) > limits.SAVE_UNPACKED_BYTES - limits.PICTURE_BYTES:
        return f"{limits.SAVE_UNPACKED_BYTES / 1e6:g} MB"
    if sum(data.count(b"\n") for data in parts.values()) > limits.SAVE_LINES:
        return f"{limits.SAVE_LINES:,} lines"
    if sum(map(_values, parts.values())) > limits.SAVE_VALUES:
        return f"{limits.SAVE_VALUES:,} values"
    for name, data in parts.items():
        lines = data.split(b"\n") if name.endswith(".jsonl") else [data]
        if any(
            len(line) > limits.SAVE_LINE_VALUES and _values(line) > limits.SAVE_LINE_VALUES for line in lines
        ):
            return f"{limits.SAVE_LINE_VALUES:,} values in one state or event"
    return ""


def _values(data: bytes) -> int:
    """No fewer than JSON text holds."""
    return data.count(b",") + data.count(b"[") + data.count(b"{")
