"""The chart's tiles: where they lie, and the making of them on the baker's thread."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pygame
from pygame import Surface

from game.geometry.pose import Point
from game.model.steps import Steps, finished
from game.ui.art import terrain
from game.ui.art.coast import MARGIN, Coast
from game.ui.sea.render.lulls import Lull
from game.ui.sea.render.tile_store import TileStore

Tile = tuple[int, int, int]  # level, column, row

SIDE = 256
FINEST = 2
_EDITION = 4  # Raise it when the painting changes, so that tiles on disk are not reused.
_STINT = 8  # Orders after which the baker's other jobs get a turn.
_AROUND = 10, 7  # Columns and rows on each side of the view's middle that are painted ahead.
_PAST_EDGE = 5  # Inches; the camera seldom sees further off the table.


def scale_of(level: int) -> float:
    return float(30 * 2.0**level)


def extent(coast: Coast, level: int) -> tuple[int, int]:
    """Columns and rows."""
    inches = SIDE / scale_of(level)
    return math.ceil((coast.width + 2 * MARGIN) / inches), math.ceil((coast.height + 2 * MARGIN) / inches)


def around(coast: Coast, middle: Point, levels: range) -> list[Tile]:
    """The tiles that a drag or a zoom could soon show, the nearest first."""
    found = []
    for level in levels:
        inches = SIDE / scale_of(level)
        at = [(along + MARGIN) / inches for along in middle]
        spans = [
            range(
                max(int(index) - reach, int((MARGIN - _PAST_EDGE) / inches)),
                min(int(index) + reach, int((MARGIN + length + _PAST_EDGE) / inches)) + 1,
            )
            for index, reach, length in zip(at, _AROUND, (coast.width, coast.height), strict=True)
        ]
        found += [(math.dist((i + 0.5, j + 0.5), at), (level, i, j)) for i, j in product(*spans)]
    return [tile for _, tile in sorted(found)]


class TileOrder(NamedTuple):
    coast: Coast
    tile: Tile
    #: Its size on screen.
    size: tuple[int, int]
    #: Its picture, if that only needs fitting.
    image: Surface | None


class TileMaker:
    """The frames' thread replaces `orders` and empties `made`; the baker's does the rest."""

    def __init__(self, store: TileStore) -> None:
        self.orders: deque[TileOrder] = deque()
        #: Each with the tile's picture, and that picture at the size ordered.
        self.made: deque[tuple[TileOrder, Surface, Surface]] = deque()
        self._store = store
        self._last: tuple[str, Surface] | None = None
        self._stocked: set[str] = set()
        self._stocking: Iterator[None] | None = None

    def picture(self, coast: Coast, tile: Tile) -> Surface:
        return self._store.load(_name(coast, tile)) or finished(self._painting(coast, tile))

    def _painting(self, coast: Coast, tile: Tile) -> Steps[Surface]:
        level, column, row = tile
        inches = SIDE / scale_of(level)
        corner = column * inches - MARGIN, row * inches - MARGIN
        image = yield from terrain.painting(coast, corner, (SIDE, SIDE), scale_of(level))
        self._store.save(_name(coast, tile), image)
        return image

    def fill_orders(self) -> None:
        for _ in range(_STINT):
            if not (orders := self.orders):
                return
            order = orders[0]  # and there it stays, so that no orders means all made
            name, image = _name(order.coast, order.tile), order.image
            if image is None:
                # The tile in hand is ordered again by any layout that is made meanwhile.
                if self._last is None or self._last[0] != name:
                    self._last = name, self.picture(order.coast, order.tile)
                image = self._last[1]
            self.made.append((order, image, pygame.transform.smoothscale(image, order.size)))
            orders.popleft()

    def stock(self, coast: Coast, tiles: deque[Tile], lull: Lull) -> None:
        """Paint tiles for the disk alone. It stops, even in mid-tile, at the lull's end or for an order."""
        while lull() and not self.orders:
            if self._stocking is not None:
                if next(self._stocking, True):
                    self._stocking = None
            elif not tiles or not self._store.roomy:
                tiles.clear()
                return
            elif (name := _name(coast, tiles[0])) in self._stocked:
                tiles.popleft()
            else:
                self._stocked.add(name)
                if not self._store.has(name):
                    self._stocking = self._painting(coast, tiles[0])


def _name(coast: Coast, tile: Tile) -> str:
    return "{}-{}-{}-{}-{}.tile".format(_EDITION, coast.key, *tile)
