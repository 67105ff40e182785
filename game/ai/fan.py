"""The courses that a bot considers, as arrays in the vessel's own frame."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.geometry.legs import Leg, Legs, arc, cut, pose_along, turn_then_run
from game.geometry.pose import Pose, offset

Floats = NDArray[np.float32]
_ORIGIN = Pose(0, 0, 0)


@dataclass(frozen=True)
class Fan:
    """`paths` rows of `steps` ever longer courses, then the warps, and last of all staying put.

    Where ships must keep way on, each row's first is too short to end at, and only looks for obstacles.
    """

    legs: tuple[Legs, ...]
    paths: int
    steps: int
    ahead: Floats
    aside: Floats
    turn: Floats


@lru_cache(maxsize=512)
def fan_of(radius: float, limit: float, way: float, warp: float, pivot: float, fineness: int = 1) -> Fan:
    most = min(180.0, math.degrees(limit / radius))
    turns, delays, steps = 5 * fineness, 2 * fineness, 3 + 2 * fineness
    paths = [turn_then_run(most * i / turns, radius, limit) for i in range(-turns, turns + 1)]
    for side in (-1, 1):
        hard = arc(side * 360, radius)
        paths += [(Leg(limit * i / (delays + 1)), hard) for i in range(1, delays + 1)]
        if fineness > 1:
            paths += [(arc(-side * most * part, radius), hard) for part in (0.15, 0.3, 0.5)]
    shares = (
        [way / 2, *np.linspace(way, 1, steps - 1).tolist()]
        if way
        else [i / steps for i in range(1, steps + 1)]
    )
    legs = tuple(cut(path, limit * share) for path in paths for share in shares)
    poses = [pose_along(_ORIGIN, each) for each in legs]
    shifts = (50, 110, 180, 250, 310) if fineness == 1 else (46, 90, 135, 180, 225, 270, 314)
    spots = [offset((0, 0), shift, warp * 0.999) for shift in shifts]
    poses += [Pose(*spot, turn * 0.999) for spot in spots for turn in (-pivot, 0, pivot)]
    poses += [Pose(0, 0, -pivot * 0.999), Pose(0, 0, pivot * 0.999), _ORIGIN]
    x, y, turn = np.array(poses, np.float32).T
    return Fan(legs, len(paths), steps, -y, x.copy(), turn.copy())
