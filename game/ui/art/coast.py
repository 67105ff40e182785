"""The shape of a table's land and reefs, and how far any point is from them."""

import hashlib
import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.model.battle import Climate
from game.ui.art.fields import Field

Outline = Sequence[Sequence[float]]

FAR = 12.0  # Beyond this many inches, distance changes nothing in the picture.
MARGIN = 14.0  # How far the picture runs past the table's edge before it is plain ink.


class Shore:
    """Signed distance in inches to a region's edge: positive outside it, and at most FAR."""

    def __init__(self, region: BaseGeometry) -> None:
        self.region = region
        rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(region))]
        edges = [np.hstack([ring[:-1], np.diff(ring, axis=0)]) for ring in rings]
        self._edges = np.vstack([np.empty((0, 4)), *edges]).astype(np.float32)

    def distance(self, x: Field, y: Field) -> Field:
        """For arrays of points, which are measured fastest when they lie close together."""
        if not len(self._edges) or not x.size:
            return np.full(x.shape, FAR, np.float32)
        flat_x, flat_y = x.astype(np.float32).ravel(), y.astype(np.float32).ravel()
        left, right, top, bottom = flat_x.min(), flat_x.max(), flat_y.min(), flat_y.max()
        spread = math.hypot(right - left, bottom - top) / 2
        middle = np.array([[(left + right) / 2], [(top + bottom) / 2]])
        from_middle = np.sqrt(_squared_distances(self._edges, *middle))[:, 0]
        nearest = from_middle.min()
        near = self._edges[from_middle <= min(nearest + spread, FAR) + spread]
        squared = np.full(flat_x.shape, FAR**2, np.float32)
        for start in range(0, len(near), 8):
            np.minimum(
                squared, _squared_distances(near[start : start + 8], flat_x, flat_y).min(0), out=squared
            )
        # With no edge among them, the points are all on one side.
        inside = shapely.contains_xy(self.region, *(middle if nearest > spread else (flat_x, flat_y)))
        distance = np.sqrt(squared)
        return np.asarray(np.where(inside, -distance, distance).reshape(x.shape))


def _squared_distances(edges: Field, x: Field, y: Field) -> Field:
    left, top, run, rise = edges.T[..., None]
    dx, dy, length = x - left, y - top, run**2 + rise**2 + 1e-12
    along = dx * (run / length)
    along += dy * (rise / length)
    along.clip(0, 1, out=along)
    dx -= along * run
    dy -= along * rise
    dx *= dx
    dy *= dy
    dx += dy
    return np.asarray(dx)


class Coast:
    """A table's geography. Only one thread at a time may measure with it."""

    def __init__(
        self,
        width: float,
        height: float,
        islands: Sequence[Outline],
        reefs: Sequence[Outline],
        climate: Climate = "tropical",
    ) -> None:
        self.width, self.height, self.climate = width, height, climate
        self._islands = [[(float(p[0]), float(p[1])) for p in outline] for outline in islands]
        self._reefs = [[(float(p[0]), float(p[1])) for p in outline] for outline in reefs]
        facts = width, height, self._islands, self._reefs, climate
        self.key = hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    @cached_property
    def land(self) -> Shore:
        return Shore(_union([*self._islands, *(more for o in self._islands for more in self._hinterland(o))]))

    @cached_property
    def reef(self) -> Shore:
        return Shore(_union(self._reefs))

    def beyond(self, x: Field, y: Field) -> Field:
        """How far outside the table points lie; negative on it."""
        return np.asarray(np.maximum(np.maximum(-x, x - self.width), np.maximum(-y, y - self.height)))

    def _hinterland(self, outline: Outline) -> list[Outline]:
        """Land cut by the table's edge carries on past it, so that the cut gets no beach."""
        sides = ((0, 0.0, -1), (0, self.width, 1), (1, 0.0, -1), (1, self.height, 1))
        found: list[Outline] = []
        for a, b in pairwise([*outline, outline[0]]):
            for axis, edge, way in sides:
                if max(abs(a[axis] - edge), abs(b[axis] - edge)) > 0.02:
                    continue
                low, high = sorted((a[1 - axis], b[1 - axis]))
                limit = (self.height, self.width)[axis]
                far_low, far_high = low - MARGIN * 2 * (low < 0.02), high + MARGIN * 2 * (high > limit - 0.02)
                inner, outer = edge - way * 0.03, edge + way * MARGIN * 2
                corners = [(inner, low), (inner, high), (outer, far_high + 0.5), (outer, far_low - 0.5)]
                found.append([corner[::-1] if axis else corner for corner in corners])
        return found


def _union(outlines: Sequence[Outline]) -> BaseGeometry:
    region = shapely.union_all([shapely.Polygon(outline).buffer(0) for outline in outlines]).simplify(0.02)
    shapely.prepare(region)
    return region
