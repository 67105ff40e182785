"""Painted tiles of chart kept on disk. It is only a cache: any failure just means painting again."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Surface

from game.ui.art.picture import duplicate

LIMIT = 48_000_000  # bytes


class TileStore:
    def __init__(self, folder: Path, side: int, limit: int = LIMIT) -> None:
        self._folder, self._side, self._limit = folder, side, limit
        self._room = self._written = 0

    @property
    def roomy(self) -> bool:
        """Whether tiles that may never be seen can still be saved, without crowding out those that were."""
        return self._written < self._limit / 2

    def has(self, name: str) -> bool:
        return os.path.exists(self._folder / name)  # noqa: PTH110  (`Path.exists` raises if it may not look)

    def load(self, name: str) -> Surface | None:
        try:
            unpacker = zlib.decompressobj()
            pixels = unpacker.decompress((self._folder / name).read_bytes(), self._side**2 * 4 + 1)
            tile = duplicate(pygame.image.frombuffer(pixels, (self._side, self._side), "BGRA"))
        except (OSError, ValueError, zlib.error):
            return None
        return tile if unpacker.eof else None

    def save(self, name: str, tile: Surface) -> None:
        packed = zlib.compress(pygame.image.tobytes(tile, "BGRA"), 1)
        self._written += len(packed)
        with suppress(OSError):
            if self._room < len(packed):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._trim()
            self._room -= len(packed)
            draft = self._folder / f"{name}.{os.getpid()}"
            draft.write_bytes(packed)
            draft.replace(self._folder / name)

    def _trim(self) -> None:
        """Drop the oldest tiles until a quarter of the limit is free."""
        found = sorted(((path.stat(), path) for path in self._folder.iterdir()), key=lambda f: f[0].st_mtime)
        used = sum(facts.st_size for facts, _ in found)
        for facts, path in found:
            if used <= self._limit * 0.75:
                break
            path.unlink(missing_ok=True)
            used -= facts.st_size
        self._room = self._limit // 4
