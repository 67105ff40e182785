"""Grids of the sea: how far the shore is, and how far it is by water to a goal."""

import math
from functools import lru_cache

import numpy as np
import shapely

from game.ai.fan import Floats
from game.geometry.pose import Outline, Point
from game.model.battle import Edge, Sea

_MOST_CELLS = 30_000
# Goals are rounded to this many inches, so that their fields can be kept.
_GOAL_GRID = 3
_FAR = 1e4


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
        self.field = lru_cache(maxsize=256)(self._field)

    def _distances(self, outlines: tuple[Outline, ...]) -> Floats:
        """To the nearest outline, negative inside one."""
        distance = np.full(self._x.shape, 6, np.float32)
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

    def read(self, grid: Floats, x: Floats, y: Floats, coarse: int = 1) -> Floats:
        scale = 1 / (self.cell * coarse)
        i = np.minimum(np.maximum((x * scale + 0.5).astype(np.intp), 0), grid.shape[0] - 1)
        j = np.minimum(np.maximum((y * scale + 0.5).astype(np.intp), 0), grid.shape[1] - 1)
        return np.asarray(grid[i, j])

    def by_water(self, goal: Point | Edge, beam: float, x: Floats, y: Floats) -> Floats:
        """How far a hull of that beam must sail from each point to the goal."""
        if not isinstance(goal, str):
            goal = round(goal[0] / _GOAL_GRID) * _GOAL_GRID, round(goal[1] / _GOAL_GRID) * _GOAL_GRID
        return self.read(self.field(goal, math.ceil(beam / 2 * 2) / 2 + 0.4), x, y, coarse=2)

    def _field(self, goal: Point | Edge, room: float) -> Floats:
        x, y, shore = self._x[::2, ::2], self._y[::2, ::2], self.shore[::2, ::2]
        step = self.cell * 2
        if isinstance(goal, str):
            away = {"N": y, "S": self.height - y, "W": x, "E": self.width - x}[goal]
        else:
            away = np.hypot(x - goal[0], y - goal[1])
        # Land is only very dear, so that a field also leads off a shore and into a closed bay.
        cost = np.where(shore < room, 25.0, np.where(shore < room + 1, 1.5, 1.0)) * step
        cost += (self.reef[::2, ::2] < room) * 2 * step
        seeds = away <= max(float(away[shore >= room].min(initial=_FAR)) % _FAR, float(away.min())) + step
        field = np.where(seeds, np.abs(away), _FAR)
        while True:
            before = field.copy()
            for view, dear in (
                (field, cost),
                (field[::-1], cost[::-1]),
                (field.T, cost.T),
                (field.T[::-1], cost.T[::-1]),
            ):
                _sweep(view, dear)
            if np.allclose(before, field, atol=0.3):
                return field.astype(np.float32)


def _sweep(field: np.ndarray, cost: np.ndarray) -> None:
    """Carry distances from each row into the next, straight and diagonally."""
    diagonal = cost * math.sqrt(2)
    for i in range(1, len(field)):
        row, last = field[i], field[i - 1]
        np.minimum(row, last + cost[i], out=row)
        np.minimum(row[1:], last[:-1] + diagonal[i, 1:], out=row[1:])
        np.minimum(row[:-1], last[1:] + diagonal[i, :-1], out=row[:-1])


_pilot = lru_cache(maxsize=4)(Pilot)


def pilot_of(sea: Sea) -> Pilot:
    return _pilot(sea.width, sea.height, sea.islands, sea.reefs)
