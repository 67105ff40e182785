"""The things on the editor's map, as shapes that can be picked, moved, turned and reshaped."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import shapely

from game.files import limits
from game.files.problems import Place
from game.geometry.capsule import Capsule, distance_to, hull_at
from game.geometry.pose import Outline, Point, Pose
from game.model.ships import ShipClass
from game.rules.deployment import formation

PieceKind = Literal["island", "reef", "zone", "ship", "monster", "fog", "hold", "escort", "sink", "slay"]
LAND = ("island", "reef")
_SMALLEST = 0.5


def snapped(point: Sequence[float]) -> Point:
    """To a tenth of an inch, as people would type it, and no further off than a file may say."""
    x, y = (round(min(max(each, -limits.TABLE_SIDE[1]), 2 * limits.TABLE_SIDE[1]), 1) + 0.0 for each in point)
    return x, y


def corners(one: Point, other: Point) -> Outline:
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return (left, top), (right, top), (right, bottom), (left, bottom)


@dataclass(frozen=True, slots=True)
class Piece:
    """`points` is an outline, a zone's corners, or one spot. `subject` is a unit's or a monster's id."""

    place: Place
    kind: PieceKind
    title: str
    points: Outline
    heading: float = 0
    radius: float = 0
    subject: str = ""
    ship: ShipClass | None = None

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    @property
    def pose(self) -> Pose:
        return Pose(*self.centre, self.heading)

    @property
    def hulls(self) -> list[Capsule]:
        ship = self.ship
        return [hull_at(pose, ship.length, ship.beam) for pose in formation(ship, self.pose)] if ship else []

    @property
    def movable(self) -> bool:
        """An order to sink or slay goes where its quarry does."""
        return self.kind not in ("sink", "slay")

    @property
    def turnable(self) -> bool:
        return self.kind in (*LAND, "zone", "ship")

    @property
    def handles(self) -> Outline:
        """The points by which it is reshaped."""
        if self.kind == "hold":
            return ((self.centre[0] + self.radius, self.centre[1]),)
        return self.points if self.kind in (*LAND, "zone") else ()

    def moved(self, dx: float, dy: float) -> Self:
        if self.kind in LAND:  # a real coast's finer points keep their shape
            dx, dy = round(dx, 1), round(dy, 1)
            return replace(self, points=tuple((round(x + dx, 4), round(y + dy, 4)) for x, y in self.points))
        return replace(self, points=tuple(snapped((x + dx, y + dy)) for x, y in self.points))

    def brought_onto(self, width: float, height: float) -> Self:
        """Moved as little as puts it on a table. Land may run off the edge, so long as some of it is on."""
        reach = max(self.radius if self.kind == "monster" else 0, self.ship.length * 1.5 if self.ship else 0)
        xs, ys = zip(*self.points, strict=True)
        if self.kind in LAND and min(xs) < width and max(xs) > 0 and min(ys) < height and max(ys) > 0:
            return self
        if min(xs) >= 0 and max(xs) <= width and min(ys) >= 0 and max(ys) <= height:
            return self
        dx = max(reach - min(xs), min(0, width - reach - max(xs)))
        moved = self.moved(dx, max(reach - min(ys), min(0, height - reach - max(ys))))
        if self.kind == "zone":  # it may be larger than the table
            return replace(moved, points=tuple((min(x, width), min(y, height)) for x, y in moved.points))
        return moved

    def turned(self, degrees: float) -> Self:
        if self.kind not in LAND:
            return replace(self, heading=(self.heading + degrees) % 360)
        return self._times(complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))))

    def scaled(self, factor: float) -> Self:
        if self.kind == "hold":
            return self.pulled(
                0, (self.centre[0] + self.radius + math.copysign(0.5, factor - 1), self.centre[1])
            )
        return self._times(factor)

    def _times(self, factor: complex) -> Self:
        centre = complex(*self.centre)
        points = (centre + (complex(*point) - centre) * factor for point in self.points)
        return replace(self, points=tuple((round(each.real, 2), round(each.imag, 2)) for each in points))

    def pulled(self, handle: int, to: Point) -> Self:
        """With one of its `handles` somewhere else."""
        to = snapped(to)
        if self.kind == "hold":
            radius = min(max(round(math.dist(to, self.centre), 1), _SMALLEST), limits.TABLE_SIDE[1])
            return replace(self, radius=radius)
        if self.kind == "zone":
            return replace(self, points=corners(to, self.points[handle - 2]))
        return replace(self, points=(*self.points[:handle], to, *self.points[handle + 1 :]))

    def midway(self, handle: int) -> Point:
        """Half way from a point of an outline to the next."""
        (x, y), (u, v) = self.points[handle], self.points[(handle + 1) % len(self.points)]
        return round((x + u) / 2, 2), round((y + v) / 2, 2)

    def with_point_after(self, handle: int) -> Self:
        points = *self.points[: handle + 1], self.midway(handle), *self.points[handle + 1 :]
        return replace(self, points=points)

    def without_point(self, handle: int) -> Self:
        return replace(self, points=(*self.points[:handle], *self.points[handle + 1 :]))

    def smoothed(self) -> Self:
        """With every corner cut off."""
        pairs = zip(self.points, (*self.points[1:], self.points[0]), strict=True)
        cut = [
            (round(x + (u - x) * share, 2), round(y + (v - y) * share, 2))
            for (x, y), (u, v) in pairs
            for share in (0.25, 0.75)
        ]
        return replace(
            self, points=_outline(shapely.Polygon(cut).simplify(0.03)) if len(cut) > 4 else self.points
        )

    def distance(self, at: Point) -> float:
        """Inches from a point to it, and 0 or less inside."""
        if self.ship:
            return min(distance_to(hull, *at) for hull in self.hulls)
        if len(self.points) < 3:
            return min(math.dist(point, at) for point in self.points) - self.radius
        return float(shapely.Polygon(self.points).distance(shapely.Point(at)))

    @property
    def area(self) -> float:
        return shapely.Polygon(self.points).envelope.area if len(self.points) > 2 else 4 * self.radius**2


def piece_at(pieces: Iterable[Piece], at: Point, slack: float) -> Piece | None:
    """The smallest that is there, so that a ship can be picked out of its zone."""
    near = [(piece.area, gap, piece) for piece in pieces if (gap := piece.distance(at)) <= slack]
    return min(near, key=lambda each: each[:2])[2] if near else None


def _outline(shape: shapely.Geometry) -> Outline:
    ring = shapely.get_coordinates(shapely.get_exterior_ring(shape))[:-1]
    return tuple((round(x, 4), round(y, 4)) for x, y in ring.tolist())


def _parts(shape: shapely.Geometry) -> list[shapely.Polygon]:
    """Largest first."""
    parts = [
        each for each in shapely.get_parts(shape) if isinstance(each, shapely.Polygon) and each.area > 0.05
    ]
    return sorted(parts, key=lambda each: -each.area)


def _solid(points: Sequence[Point]) -> shapely.Geometry:
    return shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)


def traced(stroke: Sequence[Point], tolerance: float) -> Outline:
    """A freehand loop as an outline of few points that never cross. Empty if it encloses nothing."""
    if len(stroke) < 3:
        return ()
    parts = _parts(shapely.set_precision(shapely.simplify(_solid(stroke), tolerance), 0.1))
    return _outline(parts[0]) if parts else ()


def carved(outline: Outline, water: Outline) -> list[Outline] | None:
    """What is left of an outline, largest first. None if the water does not reach its shore."""
    if len(outline) < 3 or not shapely.intersects(shapely.LinearRing(outline), _solid(water)):
        return None
    left = shapely.difference(_solid(outline), _solid(water), grid_size=0.01)
    return [_outline(part) for part in _parts(left)]
