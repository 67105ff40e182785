"""Points and poses, in inches. x runs east, y south; headings are degrees clockwise from north."""

import math
from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]

#: A degree in radians. Multiplying by it is `math.radians`, without the call.
DEGREE = math.pi / 180
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


class Pose(NamedTuple):
    """Where a hull's centre is, and where its bow points."""

    x: float
    y: float
    heading: float

    @property
    def point(self) -> Point:
        return self[:2]


def direction(heading: float) -> Point:
    """The unit vector of a heading."""
    angle = heading * DEGREE
    return math.sin(angle), -math.cos(angle)


def offset(point: Point, heading: float, distance: float) -> Point:
    """The point `distance` away along `heading`."""
    angle = heading * DEGREE
    return point[0] + math.sin(angle) * distance, point[1] - math.cos(angle) * distance


def bearing(origin: Point, point: Point) -> float:
    """The heading from `origin` to `point`.

    >>> bearing((0, 0), (5, 0))
    90.0
    """
    return math.degrees(math.atan2(point[0] - origin[0], origin[1] - point[1])) % 360.0


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one heading to another; positive is to starboard.

    >>> turn_between(350, 10)
    20
    """
    return (end - start + 180) % 360 - 180


def to_local(pose: Pose, point: Point) -> Point:
    """A point as (inches ahead, inches to starboard) of a pose."""
    fx, fy = direction(pose.heading)
    dx, dy = point[0] - pose.x, point[1] - pose.y
    return dx * fx + dy * fy, dy * fx - dx * fy


def to_world(pose: Pose, ahead: float, starboard: float) -> Point:
    """The inverse of `to_local`."""
    fx, fy = direction(pose.heading)
    return pose.x + ahead * fx - starboard * fy, pose.y + ahead * fy + starboard * fx


def compass_point(heading: float) -> str:
    """The nearest of the eight compass points.

    >>> compass_point(224)
    'SW'
    """
    return COMPASS[round(heading / 45) % 8]
