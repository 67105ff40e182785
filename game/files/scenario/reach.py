"""Where a battle's vessels could ever get to. Every doubt is settled in favour of getting there."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.pose import Outline, Point
from game.model.battle import Battle, Edge
from game.model.ships import Berth, Unit

# A shore is simplified by this much, and a hull is taken to be narrower by as much again.
_ROUGH = 0.02
_BEARINGS = np.linspace(0, math.tau, 120, endpoint=False)


# The editor asks after every change, and most changes leave the land alone.
@lru_cache(maxsize=2)
def _land(islands: tuple[Outline, ...]) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(outline) for outline in islands]).simplify(_ROUGH)


@lru_cache(maxsize=32)
def _basins(islands: tuple[Outline, ...], size: Point, margin: float) -> tuple[BaseGeometry, ...]:
    """The separate waters in which a point can stay `margin` from the shore and the table's edge."""
    table = shapely.box(margin, margin, size[0] - margin, size[1] - margin)
    basins = shapely.get_parts(table.difference(_land(islands).buffer(margin, 4)))
    shapely.prepare(basins)
    return tuple(basins)


@dataclass(frozen=True, slots=True)
class Roamer:
    """A vessel, the `water` that its centre can get to, and how far it could `run` in the whole battle."""

    unit: Unit
    start: Point
    water: BaseGeometry
    run: float
    gunshot: float

    def can_enter(self, at: Point, radius: float) -> bool:
        return bool(shapely.dwithin(self.water, shapely.Point(at), radius))

    def short_of(self, at: Point, radius: float) -> float:
        """What is left of the straight way into a circle when the battle ends."""
        return math.dist(self.start, at) - radius - self.run


class Passages:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.vessels = [self._roamer(unit, berth) for unit in battle.units.values() for berth in unit.berths]

    def of(self, subjects: Iterable[str]) -> list[Roamer]:
        """The vessels of some fleets or units."""
        ids = set(subjects)
        return [each for each in self.vessels if each.unit.id in ids or each.unit.fleet in ids]

    def _roamer(self, unit: Unit, berth: Berth) -> Roamer:
        battle, ship = self._battle, unit.ship
        sea, numbers = battle.sea, battle.numbers
        start = shapely.Point(berth.pose.point)
        gunshot = max(*numbers.shot_reach.values(), numbers.lob_range[1] * ("lob" in ship.traits))
        water: BaseGeometry = start
        run = 0.0
        if not ship.anchored and (ship.speed or not numbers.way):
            # Beams are rounded down, so that a fleet of many sizes needs few charts.
            margin = math.floor(ship.beam * 10 + 1e-6) / 20 - 2 * _ROUGH
            basins = _basins(sea.islands, (sea.width, sea.height), margin)
            water = next((basin for basin in basins if basin.intersects(start)), start)
            weathers = (numbers.events[name].factor for name in ("gale", "calm") if name in sea.events)
            wind = max([1.0, *weathers]) * max(1.0, *(share for _, share in numbers.points_of_sail))
            run = max(ship.speed * wind, numbers.warp_distance) * (battle.rounds - unit.arrives + 1)
        return Roamer(unit, berth.pose.point, water, run, gunshot + ship.length / 2)

    def can_strike(self, vessels: Iterable[Roamer], at: Point, radius: float) -> bool:
        """Whether any of them could get a shot at something of that radius which stayed there."""
        target = shapely.Point(at)
        alike = {(id(each.water), each.gunshot, "lob" in each.unit.ship.traits): each for each in vessels}
        near = [each for each in alike.values() if each.can_enter(at, each.gunshot + radius)]
        if any("lob" in each.unit.ship.traits or each.water.intersects(target) for each in near):
            return True
        return any(self._in_sight(each, at, radius) for each in near)

    def _in_sight(self, vessel: Roamer, at: Point, radius: float) -> bool:
        battle, origin = self._battle, shapely.Point(at)
        if vessel.water.geom_type == "Point":
            # Either may be a fort, whose own ground hides nothing.
            ground = origin.buffer(radius) | vessel.water.buffer(vessel.unit.ship.length / 2)
            return (
                not shapely.LineString([at, vessel.start])
                .difference(ground)
                .intersects(_land(battle.sea.islands))
            )
        ways = np.column_stack([np.cos(_BEARINGS), np.sin(_BEARINGS)])
        own_ground = radius if battle.land.distance(at, 1) <= 0 else 0
        runs = battle.land.rays(at, ways[:, 0], ways[:, 1], own_ground, vessel.gunshot + radius)
        lines = shapely.linestrings(np.stack([at + ways * own_ground, at + ways * runs[:, None]], 1))
        return bool(shapely.intersects(vessel.water, lines).any())

    def off_edge(self, vessel: Roamer, edge: Edge) -> tuple[float, float]:
        """How far outside the strip from which it would leave by an edge it starts, and could ever get."""
        sea = self._battle.sea
        strip = self._battle.numbers.escape_range + vessel.unit.ship.length / 2

        def outside(left: float, top: float, right: float, bottom: float) -> float:
            return {"N": top, "S": sea.height - bottom, "W": left, "E": sea.width - right}[edge] - strip

        return outside(*vessel.start, *vessel.start), outside(*vessel.water.bounds)
