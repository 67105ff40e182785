"""Grids of the sea: how far it is to the shore, and to a reef."""

import math
from functools import lru_cache

import numpy as np
import shapely

from game.ai.fan import Floats
from game.geometry.pose import Outline
from game.model.battle import Battle, Edge

_MOST_CELLS = 30_000
#: The grids hold no greater distance.
FURTHEST = 6


class Pilot:
    """One sea's grids, indexed [x, y]."""

    def __init__(
        self, width: float, height: float, islands: tuple[Outline, ...], reefs: tuple[Outline, ...]
    ) -> None:
        self.width, self.height = width, height
        self.cell = max(0.5, math.sqrt(width * height / _MOST_CELLS))
        columns, rows = (np.arange(0, size + self.cell, self.cell) for size in (width, height))
        self._x, self._y = np.meshgrid(columns, rows, indexing="ij")
        self.has_land, self.has_reefs = bool(islands), bool(reefs)
        self.shore = self._distances(islands)
        self.reef = self._distances(reefs)

    def _distances(self, outlines: tuple[Outline, ...]) -> Floats:
        """To the nearest outline, negative inside one."""
        distance = np.full(self._x.shape, FURTHEST, np.float32)
        for outline in outlines:
            polygon = shapely.Polygon(outline).simplify(0.1)
            left, top, right, bottom = polygon.bounds
            near = (self._x > left - 6) & (self._x < right + 6) & (self._y > top - 6) & (self._y < bottom + 6)
            x, y = self._x[near], self._y[near]
            found = np.where(
                shapely.contains_xy(polygon, x, y), -1, shapely.distance(polygon, shapely.points(x, y))
            )
            distance[near] = np.minimum(distance[near], found)
        return distance

    def read(self, grid: Floats, x: Floats, y: Floats) -> Floats:
        scale = 1 / self.cell
        place = (x * scale + 0.5).astype(np.intp), (y * scale + 0.5).astype(np.intp)
        return grid.take(np.ravel_multi_index(place, grid.shape, "clip"))

    def to_edge(self, edge: Edge, x: Floats, y: Floats) -> Floats:
        return {"N": y, "S": self.height - y, "W": x, "E": self.width - x}[edge]

    def room(self, x: Floats, y: Floats) -> Floats:
        """To the shore or the table's edge, whichever is nearer."""
        edge = np.minimum(np.minimum(x, self.width - x), np.minimum(y, self.height - y))
        return np.asarray(np.minimum(edge, self.read(self.shore, x, y)))


_pilot = lru_cache(maxsize=4)(Pilot)


def pilot_of(battle: Battle) -> Pilot:
    pilot: Pilot | None = battle.memo.get(Pilot)
    if pilot is None:
        sea = battle.sea
        pilot = battle.memo[Pilot] = _pilot(sea.width, sea.height, sea.islands, sea.reefs)
    return pilot
