"""Islands or reefs as a pymunk space that is only ever queried."""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pymunk
import shapely

from game.geometry.arrays import Flags, Floats
from game.geometry.capsule import Segment
from game.geometry.pose import Outline, Point

_ANY = pymunk.ShapeFilter()
# Soundings are taken in the middle of squares of this side, this far out, and so many are kept.
_SQUARE, _SOUNDED, _KEPT = 2.0, 24.0, 20_000
_TO_CORNER = _SQUARE * 0.71
_STRIDES = 6


class Terrain:
    """Simple polygons, convex or not. Not to be shared between threads."""

    def __init__(self, outlines: Iterable[Outline]) -> None:
        self._space = pymunk.Space()
        self._outlines = tuple(outlines)
        self._widened: dict[float, shapely.Geometry] = {}
        self._offings: dict[Point, float] = {}
        self.empty = True
        for outline in self._outlines:
            # pymunk's own decomposition fails on some valid coasts, and Poly takes the convex hull.
            triangles = shapely.constrained_delaunay_triangles(shapely.Polygon(outline))
            for triangle in shapely.get_parts(triangles):
                self._space.add(pymunk.Poly(self._space.static_body, list(triangle.exterior.coords)[:3]))
                self.empty = False

    def offing(self, x: float, y: float) -> float:
        """Somewhat less than the distance to the shore, and far quicker to find."""
        square = x // _SQUARE, y // _SQUARE
        if (offing := self._offings.get(square)) is None:
            if len(self._offings) >= _KEPT:
                self._offings.clear()
            middle = (square[0] + 0.5) * _SQUARE, (square[1] + 0.5) * _SQUARE
            offing = self._offings[square] = self._measured(middle, _SOUNDED) - _TO_CORNER
        return offing

    def surely_within(self, x: float, y: float, reach: float) -> bool:
        """As quick. If not, the shore may still be that near."""
        return max(0.0, self.offing(x, y) + _TO_CORNER) + _TO_CORNER < min(reach, _SOUNDED)

    def distance(self, point: Point, limit: float) -> float:
        """From a point to the nearest shore, at most `limit`; zero or less inland."""
        return limit if self.empty or self.offing(*point) > limit else self._measured(point, limit)

    def _measured(self, point: Point, limit: float) -> float:
        nearest = self._space.point_query_nearest(point, limit, _ANY)
        return limit if nearest is None else nearest.distance

    def touches(self, capsule: Segment) -> bool:
        """Whether a hull, or with no radius a line of sight, meets the shore."""
        if self.empty:
            return False
        ax, ay, bx, by, radius = capsule
        if ax == bx and ay == by:
            return self.offing(ax, ay) <= radius and (
                self.surely_within(ax, ay, radius) or self._measured((ax, ay), radius + 1) <= radius
            )
        # Stride along it for as long as there is plainly room.
        dx, dy, done = bx - ax, by - ay, 0.0
        length = math.hypot(dx, dy)
        for _ in range(_STRIDES):
            if (room := self.offing(ax + dx * done, ay + dy * done) - radius) < 0.5:
                break
            done += room / length
            if done > 1:
                return False
        return self._space.segment_query_first((ax, ay), (bx, by), radius, _ANY) is not None

    def within(self, x: Floats, y: Floats, margin: float) -> Flags:
        """Which of many points are inland, or within about `margin` of the shore."""
        if margin not in self._widened:
            shapes = [shapely.Polygon(outline).buffer(margin, 3) for outline in self._outlines]
            shapely.prepare(self._widened.setdefault(margin, shapely.union_all(shapes)))
        return np.asarray(shapely.contains_xy(self._widened[margin], x, y))

    @cached_property
    def _shores(self) -> Floats:
        rings = [np.array(outline, np.float32) for outline in self._outlines]
        return np.concatenate([np.hstack([ring, np.roll(ring, -1, 0) - ring]) for ring in rings])

    def rays(self, origin: Point, east: Floats, south: Floats, near: float, far: float) -> Floats:
        """How far rays of these unit vectors get before they meet a shore between `near` and `far`."""
        if self.distance(origin, far) >= far:
            return np.full(east.shape, far, np.float32)
        x, y, dx, dy = self._shores.T
        x, y = x - origin[0], y - origin[1]
        close = np.hypot(x, y) < far + np.hypot(dx, dy)
        x, y, dx, dy = (each[close, None] for each in (x, y, dx, dy))
        with np.errstate(divide="ignore", invalid="ignore"):
            across = east * dy - south * dx
            run, along = (x * dy - y * dx) / across, (x * south - y * east) / across
        return np.asarray(np.where((run >= near) & (along >= 0) & (along <= 1), run, far).min(0, initial=far))
