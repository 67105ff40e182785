import random

import pygame
import pytest

from game.ui.sea.render.tile_store import TileStore


def tile(seed):
    return pygame.image.frombytes(random.Random(seed).randbytes(16 * 16 * 4), (16, 16), "BGRA")


def test_a_tile_comes_back_as_it_was(tmp_path):
    TileStore(tmp_path / "new", 16).save("a", tile(1))
    assert pygame.image.tobytes(TileStore(tmp_path / "new", 16).load("a"), "RGBA") == pygame.image.tobytes(
        tile(1), "RGBA"
    )


def test_the_folder_never_passes_its_limit(tmp_path):
    store = TileStore(tmp_path, 16, limit=20_000)
    for seed in range(80):
        store.save(str(seed), tile(seed))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 20_000
    assert store.load("79") is not None


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-3], lambda data: data[:40] + b"x" + data[41:]]
)
def test_a_damaged_tile_is_not_used(tmp_path, damage):
    store = TileStore(tmp_path, 16)
    store.save("a", tile(1))
    (tmp_path / "a").write_bytes(damage((tmp_path / "a").read_bytes()))
    assert store.load("a") is None


def test_a_folder_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").write_text("")
    store = TileStore(tmp_path / "file" / "charts", 16)
    store.save("a", tile(1))
    assert store.load("a") is None
