"""Paths made of legs, and finding the legs that lead somewhere."""

import math
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from game.geometry.pose import DEGREE, Point, Pose, to_local, turn_between

_SHORTEST = 1e-6
_LENGTH: Callable[["Leg"], float] = itemgetter(0)


class Leg(NamedTuple):
    """A straight run or an arc: `length` inches while turning `turn` degrees to starboard."""

    length: float
    turn: float = 0.0

    @property
    def radius(self) -> float:
        turn = abs(self.turn)
        return self.length / (turn * DEGREE) if turn > 1e-9 else math.inf


Legs = tuple[Leg, ...]


def length_of(legs: Iterable[Leg]) -> float:
    return sum(map(_LENGTH, legs))


def pose_along(start: Pose, legs: Iterable[Leg], distance: float = math.inf) -> Pose:
    """The pose after sailing `distance` along the legs; by default, at their end.

    >>> pose_along(Pose(0, 0, 0), [Leg(4)], 3)
    Pose(x=0.0, y=-3.0, heading=0.0)
    """
    x, y, heading = start
    for length, turn in legs:
        if distance <= 0.0:
            break
        if distance < length:
            length, turn = distance, turn * distance / length
        distance -= length
        half = turn * DEGREE * 0.5
        chord = length * math.sin(half) / half if half else length
        angle = heading * DEGREE + half
        x, y, heading = x + chord * math.sin(angle), y - chord * math.cos(angle), heading + turn
    return tuple.__new__(Pose, (x, y, heading % 360))  # half the cost of Pose()


def cut(legs: Iterable[Leg], distance: float) -> Legs:
    """The first `distance` inches of a path."""
    kept = []
    for length, turn in legs:
        part = distance if distance < length else length
        if part > _SHORTEST:
            kept.append(tuple.__new__(Leg, (part, turn * part / length)))
        distance -= part
    return tuple(kept)


def trace(start: Pose, legs: Sequence[Leg], spacing: float = 0.5) -> list[Pose]:
    """Evenly spaced poses along a path, both ends included."""
    length = length_of(legs)
    steps = max(1, math.ceil(length / spacing))
    return [pose_along(start, legs, length * i / steps) for i in range(steps + 1)]


def arc(turn: float, radius: float) -> Leg:
    return Leg(math.radians(abs(turn)) * radius, turn)


def turn_then_run(turn: float, radius: float, length: float) -> Legs:
    """A tightest turn, then straight on, `length` inches in all."""
    return cut((arc(turn, radius), Leg(length)), length)


def legs_to_point(start: Pose, point: Point, radius: float, limit: float) -> Legs:
    """Turn towards a point and run at it, getting as near as `radius` and `limit` allow."""
    ahead, aside = to_local(start, point)
    side = math.copysign(1, aside)
    across = radius - abs(aside)
    from_pivot = math.hypot(ahead, across)
    run = math.sqrt(max(0.0, from_pivot**2 - radius**2))
    turn = math.degrees(math.atan2(ahead, across) - math.atan2(run, radius))
    if turn < -1e-6 and run == 0 and across > 0:
        return ()  # Inside the turning circle and astern: any move leads away.
    turn = turn % 360 if turn < -1e-6 else max(0.0, turn)
    return cut((arc(turn * side, radius), Leg(run)), limit)


def legs_to_pose(start: Pose, goal: Pose, radius: float, limit: float, passes: int = 5) -> Legs:
    """Arc, run and arc that end on the goal's heading, as near to its point as they can.

    A heading beyond reach gets the furthest turn towards it. Each pass refines the answer fourfold.
    """
    most = min(limit / radius, math.tau)
    ahead, aside = to_local(start, goal.point)
    shorter = math.radians(turn_between(start.heading, goal.heading))
    longer = shorter - math.copysign(math.tau, shorter)
    totals = [max(-most, min(most, shorter))] + ([longer] if abs(longer) <= most else [])

    def attempt(first: float, total: float) -> tuple[float, float, float, float]:
        last = total - first
        a, b = math.copysign(radius, first), math.copysign(radius, last)
        sin, cos = math.sin(first), math.cos(first)
        dx = ahead - a * sin - b * (math.sin(total) - sin)
        dy = aside - a * (1 - cos) - b * (cos - math.cos(total))
        turning = radius * (abs(first) + abs(last))
        run = max(0.0, min(limit - turning, dx * cos + dy * sin))
        # The slight cost of length prefers the plain way to a loop.
        return math.hypot(dx - run * cos, dy - run * sin) + (turning + run) * 1e-3, first, run, total

    found = []
    for total in totals:
        spare = (most - abs(total)) / 2
        floor, ceiling = min(0.0, total) - spare, max(0.0, total) + spare
        low, high = floor, ceiling
        for _ in range(passes):
            step = (high - low) / 8
            found.append(min(attempt(low + step * i, total) for i in range(9)))
            low, high = max(floor, found[-1][1] - step), min(ceiling, found[-1][1] + step)
        found += [attempt(0.0, total), attempt(total, total)]
    _, first, run, total = min(found)
    return cut((arc(math.degrees(first), radius), Leg(run), arc(math.degrees(total - first), radius)), limit)
