"""Arcs, range and line of sight."""

import math
from typing import NamedTuple

from game.geometry.capsule import Capsule, circle, distance_to, gap, nearest_on_spine, ray_distance
from game.geometry.pose import Point, bearing, offset, turn_between
from game.model.battle import Battle
from game.model.numbers import Battery
from game.model.state import State, Vessel
from game.rules.waters import LAND, solids_near

#: Each battery's middle, in degrees to starboard of the bow, and how far it trains to either side.
ARC_CENTRES: dict[Battery, float] = {"port": -90, "starboard": 90, "bow": 0}
HALF_ARC = 45
OUT_OF_ARC = "out:arc"
OUT_OF_REACH = "out:reach"
_RAYS = 8


class Sighting(NamedTuple):
    """The nearest point of a target that is in arc and in sight."""

    range: float
    at: Point


class Lookout:
    """What one vessel can see within `reach`. Its mates never block its fire."""

    def __init__(self, battle: Battle, state: State, vessel: Vessel, reach: float) -> None:
        self._battle = battle
        self._pose = vessel.pose
        self._reach = reach
        self._origin = x, y = vessel.pose.point
        self.solids = dict(solids_near(battle, state, x, y, reach, lambda other: other.unit == vessel.unit))
        self.ranges = {name: distance_to(solid, x, y) for name, solid in self.solids.items()}
        banks = [] if "mistborn" in battle.ships[vessel.id].traits else state.hazards.values()
        self._fog = [(bank.id, circle(bank.at, bank.radius)) for bank in banks if bank.kind == "fog"]

    def sight(self, target: str, battery: Battery, reach: float, lob: bool = False) -> Sighting | str:
        """A sighting; or else OUT_OF_REACH, OUT_OF_ARC, or what is in the way."""
        if self.ranges.get(target, math.inf) > reach:
            return OUT_OF_REACH
        # The search ignores the reach, so every kind of shot finds the same point.
        seen = self._search(target, battery, lob)
        return OUT_OF_REACH if isinstance(seen, Sighting) and seen.range > reach else seen

    def _search(self, target: str, battery: Battery, lob: bool) -> Sighting | str:
        hull = self.solids[target]
        centre = self._pose.heading + ARC_CENTRES[battery]
        nearest, low, high = self._span(hull, centre)
        low, high = max(low, -HALF_ARC), min(high, HALF_ARC)
        if low > high:
            return OUT_OF_ARC

        def look(angle: float) -> Sighting | str:
            distance = ray_distance(hull, self._origin, centre + angle)
            if distance > self._reach:
                return OUT_OF_REACH
            at = offset(self._origin, centre + angle, distance)
            return self._blocker(target, at, distance, lob) or Sighting(distance, at)

        best = min(high, max(low, nearest))
        first = look(best)
        if isinstance(first, Sighting) or first == OUT_OF_REACH:
            return first
        # Range only grows away from the best ray, so on each side the first clear ray is the nearest.
        found = []
        for limit in (low, high):
            rays = math.ceil(_RAYS * abs(limit - best) / (high - low or 1))
            hidden = best
            for i in range(1, rays + 1):
                clear = best + (limit - best) * i / rays
                if isinstance(seen := look(clear), Sighting):
                    for _ in range(4):
                        middle = (hidden + clear) / 2
                        if isinstance(nearer := look(middle), Sighting):
                            seen, clear = nearer, middle
                        else:
                            hidden = middle
                    found.append(seen)
                    break
                hidden = clear
        return min(found) if found else first

    def _span(self, hull: Capsule, centre: float) -> tuple[float, float, float]:
        """The bearings, from `centre`, of a hull's nearest point and of its two outer edges."""
        origin = self._origin
        towards = bearing(origin, nearest_on_spine(hull, *origin))
        nearest = turn_between(centre, towards)
        low = high = 0.0
        for end in (hull[:2], hull[2:4]):
            middle = turn_between(towards, bearing(origin, end))
            # Just inside the tangent, so that the outermost ray still meets the hull.
            width = math.degrees(math.asin(0.999 * hull.radius / max(hull.radius, math.dist(origin, end))))
            low, high = min(low, middle - width), max(high, middle + width)
        return nearest, nearest + low, nearest + high

    def _blocker(self, target: str, at: Point, distance: float, lob: bool) -> str:
        line = Capsule(*self._origin, *at, 0.0)
        if not lob:
            for name, solid in self.solids.items():
                if self.ranges[name] < distance and name != target and gap(line, solid) < 0:
                    return name
            if self._battle.land.touches(line):
                return LAND
        if distance > self._battle.numbers.fog_sight:
            for name, bank in self._fog:
                if gap(line, bank) < 0:
                    return name
        return ""
