"""Islands or reefs as a pymunk space that is only ever queried."""

from collections.abc import Iterable

import pymunk
import shapely

from game.geometry.capsule import Capsule
from game.geometry.pose import Outline, Point

_ANY = pymunk.ShapeFilter()


class Terrain:
    """Simple polygons, convex or not. Not to be shared between threads."""

    def __init__(self, outlines: Iterable[Outline]) -> None:
        self._space = pymunk.Space()
        self.empty = True
        for outline in outlines:
            # pymunk's own decomposition fails on some valid coasts, and Poly takes the convex hull.
            triangles = shapely.constrained_delaunay_triangles(shapely.Polygon(outline))
            for triangle in shapely.get_parts(triangles):
                self._space.add(pymunk.Poly(self._space.static_body, list(triangle.exterior.coords)[:3]))
                self.empty = False

    def distance(self, point: Point, limit: float) -> float:
        """From a point to the nearest shore, at most `limit`; zero or less inland."""
        if self.empty:
            return limit
        nearest = self._space.point_query_nearest(point, limit, _ANY)
        return limit if nearest is None else nearest.distance

    def touches(self, capsule: Capsule) -> bool:
        """Whether a hull, or with no radius a line of sight, meets the shore."""
        if self.empty:
            return False
        ax, ay, bx, by, radius = capsule
        if ax == bx and ay == by:
            return self.distance((ax, ay), radius + 1) <= radius
        return self._space.segment_query_first((ax, ay), (bx, by), radius, _ANY) is not None
