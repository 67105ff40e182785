"""The small life of the sea: breakers, whitecaps, glints, spindrift and gulls.

Each is a function of the clock and its place, so nothing needs stepping.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from pygame import Vector2

from game.ui.art.coast import Coast
from game.ui.art.fields import Field
from game.ui.sea.render.pen import Crowd, Pen

_BREAKER_PITCH = 1.25


@lru_cache(maxsize=4)
def _cells(left: int, top: int, right: int, bottom: int) -> Field:
    return np.mgrid[left : right + 1, top : bottom + 1].reshape(2, -1).T


def _shoreline(coast: Coast) -> tuple[Field, Field]:
    """Points just off the shore, and the way to the land from each."""
    found = [np.empty((0, 3, 2))]
    offshore = shapely.orient_polygons(coast.land.region.buffer(0.45).buffer(-0.1))
    for ring in shapely.get_rings(shapely.get_parts(offshore)):
        count = min(600, max(3, int(ring.length / _BREAKER_PITCH)))
        points = shapely.line_interpolate_point(
            ring, (np.arange(count)[:, None] + (0, 0.25, 0.5)).ravel() / count, normalized=True
        )
        found.append(shapely.get_coordinates(points).reshape(-1, 3, 2))
    before, at, after = np.concatenate(found).swapaxes(0, 1)
    along = after - before
    inward = along[:, ::-1] * (-1, 1) / (np.hypot(*along.T)[:, None] + 1e-9)
    on_table = coast.beyond(*at.T) < -0.6
    return at[on_table], inward[on_table]


class Ambience:
    def __init__(self, coast: Coast) -> None:
        dice = np.random.default_rng(5)
        self._table = np.array((coast.width, coast.height))
        self._surf, self._inward = _shoreline(coast)
        self._surf_angles = np.rint(np.degrees(np.arctan2(*self._inward.T[::-1])) / 20).astype(int) * 20 % 360
        self._surf_phases = self._surf[:, 0] * 0.13 + dice.random(len(self._surf)) * 0.4
        self._roosts = [Vector2(at) for at in dice.permutation(self._surf)[:3].tolist()]
        self._luck = dice.random((997, 2))
        # Which cells of a coarse grid have sea for an inch or so all round.
        self._cell = max(1.0, math.sqrt(coast.width * coast.height / 4000))
        x, y = (np.indices(tuple((self._table / self._cell).astype(int) + 1)) + 0.5) * self._cell
        self._open = (coast.land.distance(x, y) > 1 + self._cell * 0.7) & (coast.beyond(x, y) < -1.4)

    def painting(self, pen: Pen, weather: str) -> Iterator[None]:
        for make in (self._breakers, self._crests, self._glints):
            pen.surface.fblits(make(pen, weather))
            yield

    def _breakers(self, pen: Pen, weather: str) -> Crowd:
        if pen.camera.scale < 11:
            return []
        age = (pen.clock / 3.6 + self._surf_phases) % 1
        strength = (0.72 + 0.28 * (self._inward * tuple(pen.wind)).sum(1)) * (0.5 if weather == "calm" else 1)
        places = self._surf + self._inward * (age * 0.75 - 0.6)[:, None]
        return pen.crowd("breaker", places, 1.5, np.sin(age * math.pi) * strength, self._surf_angles)

    def _crests(self, pen: Pen, weather: str) -> Crowd:
        strength, drift = {"fair": (0.42, 1.2), "calm": (0.1, 0.3), "gale": (0.95, 2.6)}[weather]
        places, alphas = self._scatter(pen, 4.5, drift, 150)
        return pen.crowd("crest", places, 1.5, alphas * strength, pen.downwind % 180)

    def _glints(self, pen: Pen, weather: str) -> Crowd:
        """In a gale, spindrift takes their place."""
        if weather == "gale":
            places, alphas = self._scatter(pen, 1.4, 4, 220)
            return pen.crowd("streak", places, 3.5, alphas * 0.6, pen.downwind)
        places, alphas = self._scatter(pen, 1.1, 0.2, 150)
        return pen.crowd("spark", places, 0.34, alphas * (1 if weather == "calm" else 0.8), 0)

    def _scatter(self, pen: Pen, life: float, drift: float, apart: float) -> tuple[Field, Field]:
        """One to each cell of a grid, born again somewhere else in it whenever it has faded."""
        camera = pen.camera
        pitch = 2.0 ** math.ceil(math.log2(pen.px(apart) / camera.scale))
        (left, top), (right, bottom) = (
            camera.to_world(camera.rect.topleft),
            camera.to_world(camera.rect.bottomright),
        )
        cells = _cells(int(left // pitch), int(top // pitch), int(right // pitch), int(bottom // pitch))
        seeds = cells[:, 0] * 37 + cells[:, 1] * 101 + int(life * 210)
        births, age = np.divmod(pen.clock / life + self._luck[seeds % 997, 0], 1)
        places = (cells + self._luck[(seeds + 1 + births.astype(int) * 13) % 997]) * pitch
        places += (age[:, None] - 0.5) * tuple(pen.wind * drift)
        x, y = (np.minimum(np.maximum(places, 0), self._table) / self._cell).astype(int).T
        return places, np.sin(age * math.pi) ** 2 * self._open[x, y]

    def draw_gulls(self, pen: Pen) -> None:
        for flock, roost in enumerate(self._roosts):
            for bird in range(3):
                turn = pen.clock * (16 + 3 * bird) + flock * 100 + bird * 47
                at = roost + Vector2(1.6 + bird * 0.7, 0).rotate(turn)
                flapping = (pen.clock * 0.3 + bird * 0.4) % 1 < 0.4 and pen.clock * 4 % 1 < 0.5
                pen.puff("glow#04182e", at + Vector2(0.35, 0.5), 0.36, 0.3)
                pen.puff(f"gull{int(flapping)}", at, 0.55, 1, turn + 90, 15)
