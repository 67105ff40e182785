"""How far a ship has to sail to a goal."""

import math
from functools import lru_cache

import numpy as np

from game.ai.fan import Floats
from game.ai.pilot import pilot_of
from game.ai.routes import HEADINGS, Goal, handling_of, routes_of
from game.geometry.capsule import Capsule
from game.geometry.pose import Point
from game.model.battle import Battle
from game.model.ships import ShipClass
from game.model.state import State, Vessel

# A moving goal is rounded to this many inches, so that the routes to it can be kept.
_GOAL_GRID = 4
# No pose is judged more than this many inches worse than the best, though the lattice finds it stuck.
_WORST_DETOUR = 40
_COMPASS = np.arange(HEADINGS, dtype=np.float32) * (360 / HEADINGS)


def paces(battle: Battle, state: State, ship: ShipClass, degrees: Floats) -> Floats:
    """The share of its speed that a ship has on each heading, in fair weather."""
    if "oared" in ship.traits:
        return np.ones_like(degrees)
    limits, shares = _points_of_sail(battle.numbers.points_of_sail)
    off_wind = np.abs((degrees - state.wind_from + 180) % 360 - 180)
    return np.asarray(shares.take(limits.searchsorted(off_wind)))


@lru_cache(maxsize=8)
def _points_of_sail(bands: tuple[tuple[float, float], ...]) -> tuple[Floats, Floats]:
    limits, shares = np.array(bands, np.float32).T
    return limits[:-1].copy(), np.maximum(shares, 0.1)


def sailing_to(
    battle: Battle, state: State, vessel: Vessel, goal: Goal, x: Floats, y: Floats, degrees: Floats
) -> Floats:
    """From each pose, in inches of plain sailing: with its turns, tacks and ways round."""
    ship = battle.ships[vessel.id]
    if not isinstance(goal.place, str):
        line = Capsule(*vessel.pose.point, *goal.place, ship.beam)
        if not (battle.land.touches(line) or ("shallow" not in ship.traits and battle.reefs.touches(line))):
            return _over_open_water(battle, state, ship, goal.place, goal.near, x, y, degrees)
        goal = goal._replace(place=_rounded(battle, goal.place))
    routes = routes_of(pilot_of(battle), handling_of(ship))
    costs = routes.costs(goal, tuple(paces(battle, state, ship, _COMPASS).tolist()))[
        routes.index(x, y, degrees)
    ]
    return np.asarray(np.minimum(costs, costs.min() + _WORST_DETOUR))


def _rounded(battle: Battle, point: Point) -> Point:
    """The nearest point of a coarse grid, if no land lies between."""
    x, y = (round(part / _GOAL_GRID) * _GOAL_GRID for part in point)
    on_table = 0 < x < battle.sea.width and 0 < y < battle.sea.height
    if on_table and not battle.land.touches(Capsule(*point, x, y, 0.5)):
        return x, y
    return round(point[0]), round(point[1])


def _over_open_water(
    battle: Battle,
    state: State,
    ship: ShipClass,
    at: Point,
    near: float,
    x: Floats,
    y: Floats,
    degrees: Floats,
) -> Floats:
    dx, dy = at[0] - x, at[1] - y
    away, towards = np.hypot(dx, dy), np.arctan2(dx, -dy)
    turn = np.abs((towards - np.radians(degrees) + math.pi) % math.tau - math.pi)
    # Its way will take it further on before it can turn.
    onward = np.sqrt(away**2 + 4 - 4 * away * np.cos(turn) + 1e-3)
    left = np.maximum(0.5 * (away + onward) - near, 0)
    turning = min(ship.turn_radius, 10) * (turn - np.sin(turn))
    # It can tack against the wind. Its next move is by the heading that this one ends on.
    pace = np.maximum(paces(battle, state, ship, np.degrees(towards)), 0.7)
    slow = 0.5 * ship.speed * (1 - paces(battle, state, ship, degrees))
    return np.asarray(left / np.sqrt(pace) + (0.7 * turning + slow) * np.minimum(left / 8, 1))
