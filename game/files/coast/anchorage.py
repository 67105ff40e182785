"""Finding open water for two fleets, and a ring that both have an equal way to."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.arrays import Flags, Floats
from game.geometry.pose import Outline, Point, turn_between

#: How far a route keeps from the shore: room to manoeuvre if there is any, else to pass in single file.
_CLEARANCES = (2.5, 1.5)
_RINGS_TRIED = 40
_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Berthing(NamedTuple):
    """The zone that a fleet of some `units` needs: `depth` by `front`, or a `square` to face a corner."""

    units: int
    depth: int
    front: int
    square: int
    merit: float

    def size(self, heading: int) -> tuple[int, int]:
        if heading % 90:
            return self.square, self.square
        return (self.depth, self.front) if heading % 180 else (self.front, self.depth)


_BERTHINGS = (
    Berthing(5, 8, 18, 14, 15),
    Berthing(3, 6, 10, 12, 10),
    Berthing(2, 6, 4, 8, 3),
    Berthing(1, 6, 2, 4, -20),
)


class Anchorage(NamedTuple):
    """A zone, and its `way` to the ring by water."""

    area: tuple[int, int, int, int]
    heading: int
    way: float


@dataclass(frozen=True, slots=True)
class Meeting:
    units: int
    ring: Point
    radius: float
    zones: tuple[Anchorage, Anchorage]
    wind_from: int
    merit: float


class _Soundings:
    """The table at every whole inch, indexed [x, y]."""

    def __init__(self, islands: tuple[Outline, ...], width: float, height: float) -> None:
        self.size = width, height
        self.x, self.y = np.mgrid[: int(width) + 1, : int(height) + 1]
        land = shapely.union_all([shapely.Polygon(outline) for outline in islands])
        edge = np.minimum.reduce([self.x, self.y, width - self.x, height - self.y])
        #: By clearance, the points with that much water round them.
        self.clear: dict[float, Flags] = {}
        for margin in (0.75, *_CLEARANCES, 4.0, 14.0):
            shapely.prepare(shoal := land.buffer(margin, 4))
            self.clear[margin] = ~shapely.contains_xy(shoal, self.x, self.y) & (edge >= min(margin, 4))
        self._wet = np.pad(self.clear[0.75].cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        self._fits: dict[tuple[int, int], Flags] = {}

    def fits(self, size: tuple[int, int]) -> Flags:
        """The middles of the zones of an even size that are all open water."""
        if size not in self._fits:
            w, h, wet = size[0] + 1, size[1] + 1, self._wet
            fits = self._fits[size] = np.zeros(self.x.shape, bool)
            if w <= fits.shape[0] and h <= fits.shape[1]:
                sums = wet[w:, h:] - wet[:-w, h:] - wet[w:, :-h] + wet[:-w, :-h]
                fits[w // 2 : -(w // 2), h // 2 : -(h // 2)] = sums == w * h
        return self._fits[size]

    def rings(self, clearance: float) -> Iterator[tuple[int, int, float]]:
        """Places for the ring, well apart, each with its appeal: central, roomy, and in sight of land."""
        width, height = self.size
        appeal = -14 * np.hypot(self.x / width - 0.5, self.y / height - 0.5)
        appeal += 2.0 * self.clear[4.0] - 5.0 * self.clear[14.0]
        appeal[~self.clear[clearance]] = -np.inf
        apart = max(3.0, math.sqrt(self.clear[clearance].sum() / _RINGS_TRIED) * 0.6)
        for _ in range(_RINGS_TRIED):
            x, y = map(int, np.unravel_index(appeal.argmax(), appeal.shape))
            if appeal[x, y] == -np.inf:
                return
            yield x, y, float(appeal[x, y])
            appeal[np.hypot(self.x - x, self.y - y) < apart] = -np.inf


def find_meeting(islands: tuple[Outline, ...], width: float, height: float) -> Meeting | None:
    """The best that the water allows. Larger fleets and wider channels count for most."""
    soundings = _Soundings(islands, width, height)
    way = min(max(0.36 * max(width, height), 10), 24)
    # In a small sea the fleets start closer, rather than not at all.
    for share in (1, 0.6, 0.35):
        found = [
            meeting
            for clearance in _CLEARANCES
            for ring in soundings.rings(clearance)
            for meeting in _meetings(soundings, ring, clearance, max(6, way * share))
        ]
        if best := max(found, key=lambda meeting: round(meeting.merit, 6), default=None):
            return best
    return None


def _ways(open_water: Flags, start: tuple[int, int], steps: int) -> Floats:
    """The distance by water from a point to each that is within some steps of it."""
    ways = np.full((open_water.shape[0] + 2, open_water.shape[1] + 2), np.inf, np.float32)
    inner, barred = ways[1:-1, 1:-1], np.where(open_water, 0, np.inf).astype(np.float32)
    inner[start] = 0
    width, height = inner.shape
    costs = [
        (ways[1 + dx : 1 + dx + width, 1 + dy : 1 + dy + height], barred + np.float32(math.hypot(dx, dy)))
        for dx, dy in _STEPS
    ]
    for _ in range(steps):
        for neighbour, cost in costs:
            np.minimum(inner, neighbour + cost, out=inner)
    return inner


def _meetings(
    soundings: _Soundings, ring: tuple[int, int, float], clearance: float, way: float
) -> Iterator[Meeting]:
    """The best pair of zones round one ring, for each size of fleet. `way` is the ideal sail to it."""
    ring_x, ring_y, appeal = ring
    span = int(way) + 8
    left, top = max(0, ring_x - span), max(0, ring_y - span)
    window = np.s_[left : ring_x + span + 1, top : ring_y + span + 1]
    ways = _ways(soundings.clear[clearance][window], (ring_x - left, ring_y - top), span)
    x, y = np.nonzero((ways >= 0.45 * way) & (ways <= way + 6))
    sail = ways[x, y]
    # The way to the ring starts downhill.
    padded = np.pad(ways, 2, constant_values=np.inf)
    west, east, north, south = (
        np.minimum(padded[x + 2 + dx, y + 2 + dy], sail + 2) for dx, dy in ((-2, 0), (2, 0), (0, -2), (0, 2))
    )
    course = np.degrees(np.arctan2(west - east, south - north))
    x, y = x + left, y + top
    detour = sail - np.hypot(x - ring_x, y - ring_y)
    for berthing in _BERTHINGS:
        off = np.full((8, len(x)), np.inf)
        for point in range(8):
            fits = soundings.fits(berthing.size(point * 45))[x, y]
            off[point, fits] = np.abs((course[fits] - point * 45 + 180) % 360 - 180)
        askew, heading = off.min(0), off.argmin(0) * 45
        usable = np.flatnonzero(askew <= 50)
        if len(usable) < 2:
            continue
        usable = usable[:: len(usable) // 200 + 1]
        zx, zy, zsail = x[usable], y[usable], sail[usable]
        own = -0.25 * np.abs(zsail - way) - askew[usable] / 25 - 0.3 * detour[usable]
        sizes = np.array([berthing.size(each) for each in heading[usable]])
        dx, dy = np.abs(zx - zx[:, None]), np.abs(zy - zy[:, None])
        between = np.maximum(dx - (sizes[:, 0] + sizes[:, :1]) / 2, dy - (sizes[:, 1] + sizes[:, 1:]) / 2)
        merit = own + own[:, None] + 0.45 * np.minimum(np.hypot(dx, dy), 2 * way)
        merit -= 1.5 * np.abs(zsail - zsail[:, None])
        merit[between < max(4, 0.55 * way)] = -np.inf
        if (best := float(merit.max())) == -np.inf:
            continue
        zones = []
        for index in np.unravel_index(merit.argmax(), merit.shape):
            (w, h), cx, cy = sizes[index] // 2, zx[index], zy[index]
            area = int(cx - w), int(cy - h), int(cx + w), int(cy + h)
            zones.append(Anchorage(area, int(heading[usable[index]]), float(zsail[index])))
        one, other = sorted(zones)
        radius = min(7 if berthing.units > 3 else 6, round(min(one.way, other.way) * 0.4))
        best += appeal + berthing.merit + 4 * clearance
        yield Meeting(berthing.units, (ring_x, ring_y), radius, (one, other), _wind(one, other), best)


def _wind(one: Anchorage, other: Anchorage) -> int:
    """Across the line between the fleets, so that neither has the weather gauge, and heading neither."""
    (x1, y1), (x2, y2) = (((z.area[0] + z.area[2]), (z.area[1] + z.area[3])) for z in (one, other))
    line = math.degrees(math.atan2(x2 - x1, y1 - y2))

    def unfairness(wind: int) -> float:
        off = [abs(turn_between(wind, zone.heading)) for zone in (one, other)]
        return abs(abs(turn_between(wind, line)) - 90) + max(0, 90 - min(off)) / 3 + 90 * (min(off) < 45)

    return min(range(0, 360, 45), key=lambda wind: round(unfairness(wind), 3))
