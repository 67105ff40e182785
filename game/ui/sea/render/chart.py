"""The chart as a pyramid of tiles: the coarsest painted at once, finer ones as the camera wants them."""

import math
from collections import OrderedDict, deque
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product

import pygame
from pygame import Rect, Surface, Vector2

from game.files.paths import cache_dir
from game.geometry.pose import Point
from game.model.steps import Steps
from game.ui.art.coast import MARGIN, Coast
from game.ui.art.palette import INK
from game.ui.art.picture import halfway
from game.ui.sea.camera import Lens
from game.ui.sea.render.baker import Baker
from game.ui.sea.render.lulls import Lull
from game.ui.sea.render.tile_store import TileStore
from game.ui.sea.render.tiles import FINEST, SIDE, Tile, TileMaker, TileOrder, around, extent, scale_of

Layout = list[tuple[Surface, Rect]]

_KEPT = 110
_NEAR = 4  # Inches that the camera may move before other tiles are painted ahead.


class Chart:
    def __init__(self, coast: Coast, baker: Baker) -> None:
        #: Whether the last `fitting` left nothing to improve.
        self.sharp = False
        self._coast, self._baker = coast, baker
        self._maker = TileMaker(TileStore(cache_dir() / "charts", SIDE))
        self._coarsest = next(level for level in range(-1, -20, -1) if math.prod(extent(coast, level)) <= 6)
        columns, rows = extent(coast, self._coarsest)
        base = [(self._coarsest, i, j) for i in range(columns) for j in range(rows)]
        self._base = {tile: self._maker.picture(coast, tile) for tile in base}
        self._tiles: OrderedDict[Tile, Surface] = OrderedDict()
        # Tiles at the size they have on screen, and whether that was done smoothly.
        self._fitted: dict[Tile, tuple[Surface, bool]] = {}
        self._fitted_scale = 0.0
        # For a tile just painted: what stood in for it.
        self._fading: dict[Tile, Surface] = {}
        # The last layout's tiles, with those that a drag is heading for, and its origin.
        self._laid: dict[Tile, Rect] = {}
        self._origin = 0, 0
        # The level in view and roughly its middle; and what that was when the tiles `_ahead` were listed.
        self._looking_at: tuple[int, Point] | None = None
        self._listed_at: tuple[int, Point] | None = None
        self._ahead: deque[Tile] = deque()
        # Tiles of an earlier coast, shown until they are painted again, and the spot to begin at.
        self._stale: set[Tile] = set()
        self._changed_at: Point | None = None

    @property
    def on_order(self) -> bool:
        """Whether the baker has yet to make some of the tiles of the last `fitting`."""
        return bool(self._maker.orders)

    def redraw(self, coast: Coast, changed_at: Point | None) -> None:
        """Turn, a tile at a time, into another coast of the same size."""
        if coast.key != self._coast.key:
            self._coast, self._changed_at, self._stale = coast, changed_at, {*self._tiles, *self._base}

    def _collect(self) -> None:
        while self._maker.made:
            (coast, tile, _, _), image, fitted = self._maker.made.popleft()
            if coast is not self._coast:
                continue
            new, place = self._lacks(tile), self._laid.get(tile)
            if new:
                (self._base if tile in self._base else self._tiles)[tile] = image
                self._stale.discard(tile)
                if (coarse := self._fitted.pop(tile, None)) is not None:
                    self._fading[tile] = coarse[0]
            if place is not None and place.size == fitted.size:
                self._fitted[tile] = fitted, True
        while len(self._tiles) > max(_KEPT, len(self._laid)):
            self._tiles.popitem(last=False)

    def _best(self, tile: Tile) -> Surface:
        """The tile; or what finer ones there are, as after zooming out, over part of a coarser one."""
        if tile in self._tiles or tile in self._base:
            return self._coarser(tile)
        (level, column, row), half, image = tile, SIDE // 2, self._coarser(tile)
        finer = {
            (i * half, j * half): part
            for i, j in product((0, 1), repeat=2)
            if (part := self._tiles.get((level + 1, column * 2 + i, row * 2 + j))) is not None
        }
        if finer:
            image = pygame.transform.scale(image, (SIDE, SIDE))
            for corner, part in finer.items():
                pygame.transform.scale(part, (half, half), image.subsurface(corner, (half, half)))
        return image

    def _coarser(self, tile: Tile) -> Surface:
        """The tile, or its part of the nearest coarser one."""
        level, column, row = tile
        for up in range(level - self._coarsest + 1):
            parent = level - up, column >> up, row >> up
            if (image := self._tiles.get(parent) or self._base.get(parent)) is not None:
                x, y = (((index % 2**up) * SIDE) >> up for index in (column, row))
                return image.subsurface(x, y, max(1, SIDE >> up), max(1, SIDE >> up))
        blank = Surface((1, 1), 0, 32)
        blank.fill(INK)
        return blank

    def _places(self, lens: Lens, detail: float) -> dict[Tile, Rect]:
        """Where each tile in view lies, at the level that has about `detail` pixels an inch."""
        level = max(self._coarsest, min(FINEST, math.ceil(math.log2(detail * 0.84 / 30))))
        side, shift = SIDE / scale_of(level) * lens.scale, MARGIN * lens.scale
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

    def fitting(self, lens: Lens, *, rough: bool = False) -> Steps[Layout]:
        """What to blit where, with a pause after each slow step. A new tile is half faded in at first."""
        self._collect()
        places, rescaled = self._places(lens, lens.scale), lens.scale != self._fitted_scale
        self._order(places, lens, rescaled)
        yield
        layout, sharp = {}, True
        # From the outside in, to meet the baker.
        for tile in reversed(self._outwards(places, lens)):
            self._collect()
            # What only stands in for a tile is smoothed only if it outlasts one layout.
            place, charted = places[tile], self._charted(tile)
            waiting = charted and self._lacks(tile)
            polish = charted and not (rough or (waiting and (rescaled or tile not in self._fitted)))
            image, smooth = self._fitted.get(tile, (None, False))
            coarse = self._fading.pop(tile, None)
            slow = image is None or (polish and not smooth)
            if image is None or slow:
                stretch = pygame.transform.smoothscale if polish else pygame.transform.scale
                self._fitted[tile] = image, smooth = (
                    stretch(self._best(tile), place.size),
                    polish or not charted,
                )
            if coarse is not None and coarse.size == place.size and not rough:
                image, smooth, slow = halfway(coarse, image), False, True
            layout[tile] = image
            sharp &= smooth and not waiting
            if slow:
                yield
        self.sharp, self._fading = sharp, {tile: self._fading[tile] for tile in places.keys() & self._fading}
        return [(layout[tile], place) for tile, place in places.items()]

    def _order(self, places: dict[Tile, Rect], lens: Lens, rescaled: bool) -> None:
        """In place of all earlier orders: the tiles in view, and then those that a drag is heading for."""
        heading = Vector2() if rescaled else Vector2(lens.origin) - self._origin
        self._fitted_scale, self._origin, self._laid = lens.scale, lens.origin, places
        if heading:
            x, y = lens.origin + heading.normalize() * next(iter(places.values())).w
            self._laid = self._places(lens._replace(origin=(round(x), round(y))), lens.scale) | places
        self._fitted = {} if rescaled else {t: self._fitted[t] for t in self._laid.keys() & self._fitted}
        orders: deque[TileOrder] = deque()
        for tile in sorted(self._outwards(self._laid, lens), key=lambda tile: tile not in places):
            if tile in self._tiles:
                self._tiles.move_to_end(tile)
            if self._charted(tile) and (self._lacks(tile) or not self._fitted.get(tile, (None, False))[1]):
                image = None if self._lacks(tile) else self._tiles.get(tile) or self._base[tile]
                orders.append(TileOrder(self._coast, tile, self._laid[tile].size, image))
        unseen = (tile for tile in self._base if tile in self._stale and tile not in self._laid)
        orders.extend(TileOrder(self._coast, tile, (1, 1), None) for tile in unseen)
        self._maker.orders = orders
        self._fetch()
        middle = (Vector2(lens.size) / 2 - lens.origin) / lens.scale
        self._looking_at = next(iter(places))[0], (middle.x // _NEAR * _NEAR, middle.y // _NEAR * _NEAR)

    def finished(self, lens: Lens) -> Layout:
        """What to blit where, at its best, however long that takes."""
        places = self._places(lens, lens.scale)
        for tile in filter(self._charted, places):
            if self._lacks(tile):
                self._tiles[tile] = self._maker.picture(self._coast, tile)
            elif tile in self._tiles:
                self._tiles.move_to_end(tile)
        self._laid = places
        self._collect()
        if lens.scale != self._fitted_scale:
            self._fitted, self._fitted_scale = {}, lens.scale
        self._fitted = {
            tile: self._fitted.get(tile) or (pygame.transform.smoothscale(self._best(tile), place.size), True)
            for tile, place in places.items()
        }
        return [(self._fitted[tile][0], place) for tile, place in places.items()]

    def _outwards(self, places: dict[Tile, Rect], lens: Lens) -> list[Tile]:
        """From the middle of the view, or from where the coast has changed."""
        middle = [lens.size[0] / 2, lens.size[1] / 2]
        if self._stale and self._changed_at:
            middle = [lens.origin[axis] + self._changed_at[axis] * lens.scale for axis in (0, 1)]
        return sorted(places, key=lambda tile: math.dist(places[tile].center, middle))

    def _charted(self, tile: Tile) -> bool:
        columns, rows = extent(self._coast, tile[0])
        return 0 <= tile[1] < columns and 0 <= tile[2] < rows

    def _lacks(self, tile: Tile) -> bool:
        return tile in self._stale or (tile not in self._tiles and tile not in self._base)

    def fetch(self) -> None:
        """Between layouts, take what the baker has made, and keep it at work."""
        self._collect()
        self._fetch()

    def _fetch(self) -> None:
        # With a second stint queued, it need not wait for the next frame.
        for stint in range(2 if self._maker.orders else 0):
            self._baker.ask(("tiles", stint), self._maker.fill_orders, lambda _: None)

    def paint_ahead(self, lull: Lull) -> None:
        """While it lasts, have the baker paint the tiles round the view, and finer ones."""
        if self._baker.busy or self._looking_at is None:
            return
        if self._ahead or self._looking_at != self._listed_at:
            self._baker.ask("stock", partial(self._stock, *self._looking_at, lull), lambda _: None)

    def _stock(self, level: int, middle: Point, lull: Lull) -> None:
        if (level, middle) != self._listed_at:
            levels = range(self._coarsest + 1, min(FINEST, level + 1) + 1)
            self._listed_at, self._ahead = (level, middle), deque(around(self._coast, middle, levels))
        self._maker.stock(self._coast, self._ahead, lull)
