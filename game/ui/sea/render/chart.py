"""The chart as a pyramid of tiles: the coarsest painted at once, finer ones as the camera wants them."""

import math
from collections import OrderedDict
from collections.abc import Generator, Sequence
from functools import partial
from itertools import pairwise, product

import pygame
from pygame import Rect, Surface

from game.files.paths import cache_dir
from game.geometry.pose import Point
from game.ui.art import terrain
from game.ui.art.coast import MARGIN, Coast
from game.ui.art.palette import INK
from game.ui.art.picture import halfway
from game.ui.sea.camera import Lens
from game.ui.sea.render.baker import Baker
from game.ui.sea.render.tile_store import TileStore

Tile = tuple[int, int, int]  # level, column, row
Layout = list[tuple[Surface, Rect]]

_SIDE = 256
_EDITION = 3  # Raise it when the painting changes, so that tiles on disk are not reused.
_FINEST = 2
_KEPT = 110


def _scale(level: int) -> float:
    return float(30 * 2.0**level)


class Chart:
    def __init__(self, coast: Coast, baker: Baker) -> None:
        #: Whether the last `fitting` left nothing to improve.
        self.sharp = False
        self._coast, self._baker = coast, baker
        self._store = TileStore(cache_dir() / "charts", _SIDE)
        self._coarsest = next(level for level in range(-1, -20, -1) if math.prod(self._extent(level)) <= 6)
        columns, rows = self._extent(self._coarsest)
        base = [(self._coarsest, i, j) for i in range(columns) for j in range(rows)]
        self._base = {tile: self._paint(tile) for tile in base}
        self._tiles: OrderedDict[Tile, Surface] = OrderedDict()
        # Tiles at the size they have on screen, and whether that was done smoothly.
        self._fitted: dict[Tile, tuple[Surface, bool]] = {}
        self._fitted_scale = 0.0
        # For a tile just painted: what stood in for it.
        self._fading: dict[Tile, Surface] = {}
        self._wanted: list[Tile] = []
        # Tiles of an earlier coast, shown until they are painted again, and the spot to begin at.
        self._stale: set[Tile] = set()
        self._changed_at: Point | None = None

    def redraw(self, coast: Coast, changed_at: Point | None) -> None:
        """Turn, a tile at a time, into another coast of the same size."""
        if coast.key != self._coast.key:
            self._coast, self._changed_at, self._stale = coast, changed_at, {*self._tiles, *self._base}

    def _extent(self, level: int) -> tuple[int, int]:
        inches = _SIDE / _scale(level)
        return math.ceil((self._coast.width + 2 * MARGIN) / inches), math.ceil(
            (self._coast.height + 2 * MARGIN) / inches
        )

    def _paint(self, tile: Tile) -> Surface:
        (level, column, row), coast = tile, self._coast
        name = f"{_EDITION}-{coast.key}-{level}-{column}-{row}.tile"
        image = self._store.load(name)
        if image is None:
            inches = _SIDE / _scale(level)
            corner = column * inches - MARGIN, row * inches - MARGIN
            image = terrain.paint(coast, corner, (_SIDE, _SIDE), _scale(level))
            self._store.save(name, image)
        return image

    def _receive(self, tile: Tile, coast: Coast, image: Surface) -> None:
        if coast is not self._coast:
            return
        (self._base if tile in self._base else self._tiles)[tile] = image
        self._stale.discard(tile)
        if (coarse := self._fitted.pop(tile, None)) is not None:
            self._fading[tile] = coarse[0]

    def _best(self, tile: Tile) -> Surface:
        """The tile; or what finer ones there are, as after zooming out, over part of a coarser one."""
        if tile in self._tiles or tile in self._base:
            return self._coarser(tile)
        (level, column, row), half, image = tile, _SIDE // 2, self._coarser(tile)
        finer = {
            (i * half, j * half): part
            for i, j in product((0, 1), repeat=2)
            if (part := self._tiles.get((level + 1, column * 2 + i, row * 2 + j))) is not None
        }
        if finer:
            image = pygame.transform.scale(image, (_SIDE, _SIDE))
            for corner, part in finer.items():
                pygame.transform.scale(part, (half, half), image.subsurface(corner, (half, half)))
        return image

    def _coarser(self, tile: Tile) -> Surface:
        """The tile, or its part of the nearest coarser one."""
        level, column, row = tile
        for up in range(level - self._coarsest + 1):
            parent = level - up, column >> up, row >> up
            if (image := self._tiles.get(parent) or self._base.get(parent)) is not None:
                x, y = (((index % 2**up) * _SIDE) >> up for index in (column, row))
                return image.subsurface(x, y, max(1, _SIDE >> up), max(1, _SIDE >> up))
        blank = Surface((1, 1), 0, 32)
        blank.fill(INK)
        return blank

    def _places(self, lens: Lens, detail: float) -> dict[Tile, Rect]:
        """Where each tile in view lies, at the level that has about `detail` pixels an inch."""
        level = max(self._coarsest, min(_FINEST, math.ceil(math.log2(detail * 0.84 / 30))))
        side, shift = _SIDE / _scale(level) * lens.scale, MARGIN * lens.scale
        spans = []
        for size, origin in zip(lens.size, lens.origin, strict=True):
            first, last = (math.floor((edge - origin + shift) / side) for edge in (-1, size + 1))
            edges = [round(i * side - shift) + origin for i in range(first, last + 2)]
            spans.append(list(enumerate(pairwise(edges), first)))
        return {
            (level, i, j): Rect(x0, y0, x1 - x0, y1 - y0)
            for i, (x0, x1) in spans[0]
            for j, (y0, y1) in spans[1]
        }

    def sketch(self, lens: Lens, detail: float, areas: Sequence[Rect]) -> Layout:
        """What to blit where to cover these areas, roughly and at once."""
        return [
            (pygame.transform.scale(self._coarser(tile), place.size), place)
            for tile, place in self._places(lens, detail).items()
            if place.collidelist(areas) >= 0
        ]

    def fitting(self, lens: Lens, *, rough: bool = False) -> Generator[None, None, Layout]:
        """What to blit where, with a pause after each slow step. A new tile is half faded in at first."""
        places = self._places(lens, lens.scale)
        self._wanted = self._missing(places, lens)
        self.fetch()
        rescaled, self._fitted_scale = lens.scale != self._fitted_scale, lens.scale
        self._fitted = {} if rescaled else {tile: self._fitted[tile] for tile in places.keys() & self._fitted}
        layout, sharp, (columns, rows) = [], True, self._extent(next(iter(places))[0])
        for tile, place in places.items():
            # What only stands in for a tile is smoothed only if it outlasts one layout.
            waiting = 0 <= tile[1] < columns and 0 <= tile[2] < rows and self._lacks(tile)
            polish = not (rough or (waiting and rescaled))
            image, smooth = self._fitted.get(tile, (None, False))
            coarse = self._fading.pop(tile, None)
            slow = image is None or (polish and not smooth)
            if image is None or slow:
                stretch = pygame.transform.smoothscale if polish else pygame.transform.scale
                self._fitted[tile] = image, smooth = stretch(self._best(tile), place.size), polish
            if coarse is not None and coarse.size == place.size:
                image, smooth = halfway(coarse, image), False
            layout.append((image, place))
            sharp &= smooth and not waiting
            if slow:
                yield
        self.sharp, self._fading = sharp, {tile: self._fading[tile] for tile in places.keys() & self._fading}
        return layout

    def finished(self, lens: Lens) -> Layout:
        """What to blit where, at its best, however long that takes."""
        places = self._places(lens, lens.scale)
        for tile in self._missing(places, lens):
            self._tiles[tile] = self._paint(tile)
        if lens.scale != self._fitted_scale:
            self._fitted, self._fitted_scale = {}, lens.scale
        self._fitted = {
            tile: self._fitted.get(tile) or (pygame.transform.smoothscale(self._best(tile), place.size), True)
            for tile, place in places.items()
        }
        return [(self._fitted[tile][0], place) for tile, place in places.items()]

    def _missing(self, places: dict[Tile, Rect], lens: Lens) -> list[Tile]:
        """The tiles in view that are not painted yet, from the middle outwards."""
        columns, rows = self._extent(next(iter(places))[0])
        wanted, middle = [], [lens.size[0] / 2, lens.size[1] / 2]
        if self._stale and self._changed_at:
            middle = [lens.origin[axis] + self._changed_at[axis] * lens.scale for axis in (0, 1)]
        for tile, place in places.items():
            if tile in self._tiles:
                self._tiles.move_to_end(tile)
            if 0 <= tile[1] < columns and 0 <= tile[2] < rows and self._lacks(tile):
                wanted.append((math.dist(place.center, middle), tile))
        wanted += [(math.inf, tile) for tile in self._base if tile in self._stale]
        while len(self._tiles) > max(_KEPT, len(places)):
            self._tiles.popitem(last=False)
        return [tile for _, tile in sorted(wanted)]

    def _lacks(self, tile: Tile) -> bool:
        return tile in self._stale or (tile not in self._tiles and tile not in self._base)

    def fetch(self) -> None:
        """Keep the baker at work between layouts."""
        self._wanted = [tile for tile in self._wanted if self._lacks(tile)]
        for tile in self._wanted[:4]:
            self._baker.ask(tile, partial(self._paint, tile), partial(self._receive, tile, self._coast))
