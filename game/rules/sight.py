"""Arcs, range and line of sight."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.geometry.capsule import Capsule, Segment, circle, distance_to, gap, nearest_on_spine, ray_distance
from game.geometry.pose import Point, Pose, bearing, direction, offset, turn_between
from game.geometry.terrain import Terrain
from game.model.battle import Battle
from game.model.numbers import Battery
from game.model.state import State, Vessel
from game.rules.layout import Layout
from game.rules.waters import LAND

#: Each battery's middle, in degrees to starboard of the bow, and how far it trains to either side.
ARC_CENTRES: dict[Battery, float] = {"port": -90, "starboard": 90, "bow": 0}
HALF_ARC = 45
OUT_OF_ARC = "out:arc"
OUT_OF_REACH = "out:reach"
_RAYS = 8
# A ray more than this many degrees outside a solid's outline cannot touch it.
_GRAZING = 3.0
_Named = tuple[tuple[str, Capsule], ...]
# A solid as seen from one point: the bearing of its nearest point, and its edges either side.
_Outline = tuple[float, float, float]


class Sighting(NamedTuple):
    """The nearest point of a target that is in arc and in sight."""

    range: float
    at: Point


def sightlines(battle: Battle, state: State, layout: Layout, vessel: Vessel, reach: float) -> "Sightlines":
    """What a vessel can see within `reach`. Its mates never block its fire."""
    mates = [berth.id for berth in battle.units[vessel.unit].berths]
    solids = [solid for solid in layout.near(vessel.pose[0], vessel.pose[1], reach) if solid[0] not in mates]
    fog, walls = fog_before(battle, state, vessel), walls_of(battle, vessel)
    return _shared(battle.land, vessel.pose, reach, tuple(solids), fog, battle.numbers.fog_sight, walls)


def fog_before(battle: Battle, state: State, vessel: Vessel) -> _Named:
    """The banks that a vessel cannot see through."""
    if not state.hazards or "mistborn" in battle.ships[vessel.id].traits:
        return ()
    return tuple(
        [(bank.id, circle(bank.at, bank.radius)) for bank in state.hazards.values() if bank.kind == "fog"]
    )


def walls_of(battle: Battle, vessel: Vessel) -> float:
    """How far it sees over the land that it stands on."""
    ship = battle.ships[vessel.id]
    return ship.length / 2 if "ashore" in ship.traits else 0.0


def _facing(pose: Pose, solids: _Named) -> dict[Battery, list[str]]:
    """By the circle round each solid, against arcs that are quarters of the compass."""
    x, y, heading = pose
    fx, fy = direction(heading)
    port, starboard, bow = [], [], []
    for name, (ax, ay, bx, by, radius) in solids:
        dx, dy = (ax + bx) * 0.5 - x, (ay + by) * 0.5 - y
        ahead, aside = dx * fx + dy * fy, dy * fx - dx * fy
        slack = (math.hypot(bx - ax, by - ay) * 0.5 + radius) * 1.42
        abeam = abs(ahead) - slack
        if -aside > abeam:
            port.append(name)
        if aside > abeam:
            starboard.append(name)
        if ahead + slack > abs(aside):
            bow.append(name)
    return {"port": port, "starboard": starboard, "bow": bow}


class Sightlines:
    """The view from one pose, over any land within its own `walls`. It remembers what it has worked out."""

    def __init__(
        self,
        land: Terrain,
        pose: Pose,
        reach: float,
        solids: _Named,
        fog: _Named,
        fog_sight: float,
        walls: float,
    ) -> None:
        self._pose, self._origin, self._reach = pose, pose.point, reach
        self._land, self._fog, self._fog_sight, self._walls = land, fog, fog_sight, walls
        self.solids = dict(solids)
        self._ranges: dict[str, float] = {}
        #: For each battery, the solids that may be in its arc. The others certainly are not.
        self.facing = _facing(pose, solids)
        self._outlines: dict[str, _Outline] = {}
        self._seen: dict[tuple[str, Battery, bool], Sighting | str] = {}

    def sight(self, target: str, battery: Battery, reach: float, lob: bool = False) -> Sighting | str:
        """A sighting; or else OUT_OF_REACH, OUT_OF_ARC, or what is in the way."""
        if target not in self.solids or self._range(target) > reach:
            return OUT_OF_REACH
        # The search ignores the reach, so every kind of shot finds the same point.
        if (seen := self._seen.get((target, battery, lob))) is None:
            seen = self._seen[target, battery, lob] = self._search(target, battery, lob)
        return OUT_OF_REACH if isinstance(seen, Sighting) and seen.range > reach else seen

    def _range(self, name: str) -> float:
        if (distance := self._ranges.get(name)) is None:
            distance = self._ranges[name] = distance_to(self.solids[name], *self._origin)
        return distance

    def _search(self, target: str, battery: Battery, lob: bool) -> Sighting | str:
        hull, (towards, low, high) = self.solids[target], self._outline(target)
        centre = self._pose.heading + ARC_CENTRES[battery]
        nearest = turn_between(centre, towards)
        low, high = max(nearest + low, -HALF_ARC), min(nearest + high, HALF_ARC)
        if low > high:
            return OUT_OF_ARC
        screens = []
        furthest = self._range(target) + math.dist(hull[:2], hull[2:4]) + 2 * hull.radius
        for name in () if lob else self.facing[battery]:
            if name != target and self._range(name) < furthest:
                towards, left, right = self._outline(name)
                middle = turn_between(centre, towards)
                if middle + left <= high and middle + right >= low:
                    screens.append((name, middle + left - _GRAZING, middle + right + _GRAZING))

        def look(angle: float) -> Sighting | str:
            distance = ray_distance(hull, self._origin, centre + angle)
            if distance > self._reach:
                return OUT_OF_REACH
            at = offset(self._origin, centre + angle, distance)
            line = (*self._origin, *at, 0.0)
            for name, left, right in screens:
                if left <= angle <= right and gap(line, self.solids[name]) < 0.0:
                    return name
            return self._veil(line, distance, lob) or Sighting(distance, at)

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

    def _outline(self, name: str) -> _Outline:
        if outline := self._outlines.get(name):
            return outline
        origin, hull = self._origin, self.solids[name]
        towards = bearing(origin, nearest_on_spine(hull, *origin))
        low = high = 0.0
        for end in (hull[:2], hull[2:4]):
            middle = turn_between(towards, bearing(origin, end))
            # Just inside the tangent, so that the outermost ray still meets the hull.
            width = math.degrees(math.asin(0.999 * hull.radius / max(hull.radius, math.dist(origin, end))))
            low = middle - width if middle - width < low else low
            high = middle + width if middle + width > high else high
        outline = self._outlines[name] = towards, low, high
        return outline

    def _veil(self, line: Segment, distance: float, lob: bool) -> str:
        """The land or the fog that lies across a line of sight, if any."""
        outside = line
        if self._walls:
            at = line[2:4]
            outside = Capsule(*offset(self._origin, bearing(self._origin, at), self._walls), *at, 0.0)
        if not lob and self._land.touches(outside):
            return LAND
        if distance > self._fog_sight:
            for name, bank in self._fog:
                if gap(line, bank) < 0:
                    return name
        return ""


# A preview of a move, and the state once it is made, look from the same pose at the same hulls.
_shared = lru_cache(maxsize=64)(Sightlines)
