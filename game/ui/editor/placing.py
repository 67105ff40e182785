"""What the tools put on the map."""

from game.editing import operations
from game.editing.pieces import Piece, piece_at, snapped
from game.geometry.capsule import circle
from game.geometry.pose import Point, bearing, offset
from game.model.ships import Fleet
from game.rules.sea_events import SEA_EVENTS
from game.ui.editor.bench import Bench

MONSTERS = tuple(name for name, event in SEA_EVENTS.items() if event.can_start and event.family == "monster")
_FORT = "fort"


class Stock:
    """The choices of the tools that place things. With no `fleet`, a ship joins that of the nearest zone."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.fleet, self.ship_class, self.monster, self.objective = "", "frigate", MONSTERS[0], "hold"

    def fleet_at(self, at: Point) -> Fleet | None:
        sketch = self._bench.sketch
        chosen = (fleet for fleet in sketch.battle.fleets if fleet.id == self.fleet)
        return next(chosen, None) or operations.nearest_fleet(sketch, at)

    def ship_at(self, tool: str, at: Point, heading: float | None = None) -> Piece | None:
        """What the ship or the fort tool would place. A fort faces the water, and a ship as its zone does."""
        sketch, fleet = self._bench.sketch, self.fleet_at(at)
        if (ship := sketch.classes.get(_FORT if tool == _FORT else self.ship_class)) is None:
            return None
        if heading is None:
            zones = (zone for zone in sketch.of_kind("zone") if fleet and zone.subject == fleet.zone)
            heading = self._seaward(at) if tool == _FORT else None
            heading = next((zone.heading for zone in zones), 0) if heading is None else heading
        return Piece((), "ship", ship.name, (snapped(at),), heading, ship=ship)

    def _seaward(self, at: Point) -> float | None:
        land = self._bench.sketch.battle.land
        dry = [way for way in range(0, 360, 15) if land.touches(circle(offset(at, way, 2), 0))]
        inland = tuple(sum(offset((0, 0), way, 1)[axis] for way in dry) for axis in (0, 1))
        return round(bearing((inland[0], inland[1]), (0, 0)) / 45) * 45 % 360 if dry else None

    def place(self, tool: str, at: Point, slack: float, heading: float | None = None) -> None:
        bench = self._bench
        if tool == "monster":
            bench.do(operations.add_monster, self.monster, at)
        elif tool == "fog":
            bench.do(operations.add_fog, at)
        elif tool == "objective":
            targets = bench.sketch.of_kind("monster" if self.objective == "slay" else "ship")
            bench.do(operations.add_objective, self.objective, at, piece_at(targets, at, max(slack, 1)))
        elif (new := self.ship_at(tool, at, heading)) and new.ship:
            fleet = self.fleet_at(at)
            bench.do(operations.add_ship, fleet.id if fleet else "", new.ship.id, at, new.heading)
