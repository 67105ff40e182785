import itertools
from collections import deque

import pygame
import pytest

from game.ui.art import terrain
from game.ui.art.coast import Coast
from game.ui.sea.render.lulls import Lulls
from game.ui.sea.render.tile_store import TileStore
from game.ui.sea.render.tiles import SIDE, TileMaker, TileOrder, around, extent

COAST = Coast(16, 12, [[(2, 3), (6, 3), (4, 8)]], [])
TILES = around(COAST, (4, 5), range(1))[:2]


def steps(count):
    return (n < count for n in itertools.count()).__next__


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


def test_a_tile_painted_ahead_in_short_lulls_is_the_tile_and_is_not_painted_again(tmp_path, monkeypatch):
    wanted = pixels(TileMaker(TileStore(tmp_path / "other", SIDE)).picture(COAST, TILES[0]))
    maker, tiles, lulls = TileMaker(TileStore(tmp_path / "own", SIDE)), deque(TILES), 0
    while tiles:
        maker.stock(COAST, tiles, steps(2))
        lulls += 1
    maker.stock(COAST, tiles, steps(999))
    assert lulls > 5 and len(list((tmp_path / "own").iterdir())) == 2
    monkeypatch.delattr(terrain, "painting")
    assert pixels(maker.picture(COAST, TILES[0])) == wanted


def test_what_is_in_view_comes_before_painting_ahead(tmp_path):
    maker = TileMaker(TileStore(tmp_path / "own", SIDE))
    maker.orders.append(TileOrder(COAST, TILES[1], (90, 90), None))
    maker.stock(COAST, deque(TILES), steps(999))
    assert not (tmp_path / "own").exists()
    maker.fill_orders()
    assert not maker.orders and [fitted.size for _, _, fitted in maker.made] == [(90, 90)]


def test_painting_ahead_stops_at_half_of_the_store(tmp_path):
    maker, tiles = TileMaker(TileStore(tmp_path / "own", SIDE, limit=2)), deque(TILES)
    maker.stock(COAST, tiles, steps(999))
    assert not tiles and len(list((tmp_path / "own").iterdir())) == 1


@pytest.mark.parametrize("middle", [(-40, -40), (8, 6), (90, 90)])
def test_only_tiles_of_the_chart_are_painted_ahead(middle):
    for level, *place in around(COAST, middle, range(-1, 3)):
        assert all(0 <= index < count for index, count in zip(place, extent(COAST, level), strict=True))


@pytest.mark.parametrize(("work", "rest", "used"), [(6, 10, True), (14, 3, False), (6, 0, False)])
def test_a_lull_is_the_rest_after_a_quick_frame_and_ends_before_the_next(work, rest, used):
    now = [0.0]
    lulls = Lulls(lambda: now[0] / 1000)
    for _ in range(2):
        now[0] += rest
        lulls.begin_frame()
        now[0] += work
        lull = lulls.end_frame()
    assert bool(lull and lull()) == used
    now[0] += rest
    assert not (lull and lull())
