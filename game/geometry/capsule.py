"""Capsules: a segment with a radius. Hulls are capsules, and a circle is one of no length.

Constants here are floats, because Python is slower to compare a float with an int.
"""

import math
from typing import NamedTuple

from game.geometry.pose import DEGREE, Point, Pose, direction


class Capsule(NamedTuple):
    ax: float
    ay: float
    bx: float
    by: float
    radius: float

    @property
    def centre(self) -> Point:
        return (self.ax + self.bx) / 2, (self.ay + self.by) / 2


#: A capsule, or its bare numbers, which are quicker to make and to unpack.
Segment = tuple[float, float, float, float, float]


def hull_at(pose: Pose, length: float, beam: float) -> Capsule:
    """A hull whose `a` end is its bow."""
    x, y, heading = pose
    angle, half = heading * DEGREE, (length - beam) * 0.5 if length > beam else 0.0
    dx, dy = math.sin(angle) * half, -math.cos(angle) * half
    return tuple.__new__(Capsule, (x + dx, y + dy, x - dx, y - dy, beam * 0.5))  # half the cost of Capsule()


def circle(centre: Point, radius: float) -> Capsule:
    x, y = centre
    return Capsule(x, y, x, y, radius)


def nearest_on_spine(capsule: Segment, x: float, y: float) -> Point:
    """The point of the capsule's centre line nearest to (x, y)."""
    ax, ay, bx, by, _ = capsule
    dx, dy = bx - ax, by - ay
    along = (x - ax) * dx + (y - ay) * dy
    if along <= 0.0:
        return ax, ay
    squared = dx * dx + dy * dy
    if along >= squared:
        return bx, by
    return ax + dx * along / squared, ay + dy * along / squared


def distance_to(capsule: Segment, x: float, y: float) -> float:
    """From a point to the capsule's rim; negative inside."""
    px, py = nearest_on_spine(capsule, x, y)
    return math.hypot(px - x, py - y) - capsule[4]


def gap(one: Segment, other: Segment) -> float:
    """The water between two capsules; negative when they overlap.

    >>> gap(Capsule(0, 0, 4, 0, 1), circle((2, 5), 1))
    3.0
    """
    ax, ay, bx, by, r = one
    cx, cy, dx, dy, s = other
    ux, uy, vx, vy, wx, wy = bx - ax, by - ay, dx - cx, dy - cy, ax - cx, ay - cy
    uu, vv = ux * ux + uy * uy, vx * vx + vy * vy
    if uu == 0.0:
        return distance_to(other, ax, ay) - r
    if vv == 0.0:
        return distance_to(one, cx, cy) - s
    uv, uw, vw = ux * vx + uy * vy, ux * wx + uy * wy, vx * wx + vy * wy
    skew = uu * vv - uv * uv
    # Closest points of two segments: solve for the lines, then clamp each in turn.
    p = (uv * vw - uw * vv) / skew if skew > 1e-12 else 0.0
    p = 0.0 if p < 0.0 else 1.0 if p > 1.0 else p
    q = (uv * p + vw) / vv
    if q < 0.0 or q > 1.0:
        q = 0.0 if q < 0.0 else 1.0
        p = (uv * q - uw) / uu
        p = 0.0 if p < 0.0 else 1.0 if p > 1.0 else p
    return math.hypot(wx + ux * p - vx * q, wy + uy * p - vy * q) - r - s


def ray_distance(capsule: Capsule, origin: Point, heading: float) -> float:
    """How far a ray travels before it meets the capsule; infinite if it misses."""
    ax, ay, bx, by, radius = capsule
    x, y = origin
    dx, dy = direction(heading)
    best = math.inf
    for cx, cy in ((ax - x, ay - y), (bx - x, by - y)):
        along = cx * dx + cy * dy
        inside = radius * radius - (cx * dy - cy * dx) ** 2
        if inside >= 0.0 and along > 0.0 and (travel := along - math.sqrt(inside)) < best:
            best = travel if travel > 0.0 else 0.0
    length = math.hypot(bx - ax, by - ay)
    if length > 0.0:
        ux, uy = (bx - ax) / length, (by - ay) / length
        aside = (x - ax) * uy - (y - ay) * ux
        closing = dx * uy - dy * ux
        if aside * closing < 0.0 and abs(aside) >= radius:
            travel = (abs(aside) - radius) / abs(closing)
            if travel < best and 0.0 <= (x + dx * travel - ax) * ux + (y + dy * travel - ay) * uy <= length:
                best = travel
    return best


def edge_gap(capsule: Segment, width: float, height: float) -> float:
    """The water between a capsule and the table's nearest edge."""
    ax, ay, bx, by, radius = capsule
    if ax > bx:
        ax, bx = bx, ax
    if ay > by:
        ay, by = by, ay
    across, down = width - bx, height - by
    across, down = ax if ax < across else across, ay if ay < down else down
    return (across if across < down else down) - radius
