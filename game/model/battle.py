"""Everything about a battle that never changes while it is played."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, TypeVar

from game.geometry.capsule import Capsule, hull_at
from game.geometry.pose import Outline, Point, Pose
from game.geometry.terrain import Terrain
from game.model.names import Named, told_apart
from game.model.numbers import HouseRules, NavalRules
from game.model.ships import Berth, Fleet, ShipClass, Unit

Number = TypeVar("Number", int, float)
Edge = Literal["N", "E", "S", "W"]
Climate = Literal["tropical", "northern"]


@dataclass(frozen=True, slots=True)
class Presence:
    """A monster, or a bank of fog, that is on the table from the start and does not leave.

    `hull` and `points` replace the event's usual numbers.
    """

    id: str
    kind: str
    at: Point
    hull: int | None = None
    points: int | None = None


@dataclass(frozen=True, slots=True)
class Sea:
    width: float
    height: float
    wind_from: float
    events: tuple[str, ...] = ()
    islands: tuple[Outline, ...] = ()
    reefs: tuple[Outline, ...] = ()
    presences: tuple[Presence, ...] = ()
    #: How the land is painted. No rule reads it.
    climate: Climate = "tropical"

    @property
    def possible_events(self) -> tuple[str, ...]:
        """A special cube always brings something (B3), so where no event is listed the wind shifts."""
        return self.events or ("wind_shift",)


@dataclass(frozen=True, slots=True)
class Zone:
    """`area` is (left, top, right, bottom)."""

    id: str
    area: tuple[float, float, float, float]
    heading: float
    initiative: bool = False


@dataclass(frozen=True, slots=True)
class Hold:
    """Scores each end phase for the fleet with most points of vessels inside."""

    at: Point
    radius: float
    points: int
    kind: Literal["hold"] = "hold"


@dataclass(frozen=True, slots=True)
class Escort:
    """Vessels of `units` leave by `edge`, for `points` each. `needed` of them win at once; 0 never does."""

    fleet: str
    units: tuple[str, ...]
    edge: Edge
    points: int
    needed: int = 0
    kind: Literal["escort"] = "escort"


@dataclass(frozen=True, slots=True)
class Sink:
    """`fleet` scores when `unit` is sunk or taken, and wins at once if it is `decisive`."""

    fleet: str
    unit: str
    points: int
    decisive: bool = False
    kind: Literal["sink"] = "sink"


@dataclass(frozen=True, slots=True)
class Slay:
    """`points` are shared by damage done when the presence `monster` dies.

    If it is `decisive` the battle then ends, and most points win.
    """

    monster: str
    points: int
    decisive: bool = False
    kind: Literal["slay"] = "slay"


Objective = Hold | Escort | Sink | Slay


@dataclass(frozen=True)
class Battle:
    """A scenario made ready to play: classes resolved, every vessel deployed."""

    id: str
    name: str
    summary: str
    briefing: str
    rounds: int
    sequencer: str
    rules: HouseRules
    numbers: NavalRules
    sea: Sea
    zones: tuple[Zone, ...]
    fleets: tuple[Fleet, ...]
    objectives: tuple[Objective, ...] = ()
    credit: str = ""

    def __getstate__(self) -> dict[str, Any]:
        # Another process builds its own look-ups and pymunk spaces.
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def memo(self) -> dict[type, Any]:
        """Where the rules and the bots keep what they have worked out. Like `land`, it is for one thread."""
        return {}

    @cached_property
    def land(self) -> Terrain:
        return Terrain(self.sea.islands)

    @cached_property
    def reefs(self) -> Terrain:
        return Terrain(self.sea.reefs)

    @cached_property
    def units(self) -> Mapping[str, Unit]:
        return {unit.id: unit for fleet in self.fleets for unit in fleet.units}

    @cached_property
    def ships(self) -> Mapping[str, ShipClass]:
        """Each vessel's class, by the vessel's id."""
        return {berth.id: unit.ship for unit in self.units.values() for berth in unit.berths}

    @cached_property
    def berths(self) -> Mapping[str, Berth]:
        return {berth.id: berth for unit in self.units.values() for berth in unit.berths}

    @cached_property
    def team_of(self) -> Mapping[str, tuple[str, ...]]:
        """Each fleet and its allies, in the scenario's order."""
        return {
            fleet.id: tuple(f.id for f in self.fleets if f is fleet or (f.team and f.team == fleet.team))
            for fleet in self.fleets
        }

    @cached_property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """A fleet with no ally is a team of one."""
        return tuple(dict.fromkeys(self.team_of.values()))

    def by_team(self, points: Mapping[str, Number]) -> dict[tuple[str, ...], Number]:
        """Allies add their points."""
        return {team: sum(points.get(fleet, 0) for fleet in team) for team in self.teams}

    def hostile(self, fleet: str, other: str) -> bool:
        return other not in self.team_of[fleet]

    @cached_property
    def _names(self) -> Mapping[str, str]:
        fleets = [Named(fleet.colour, {fleet.id: fleet.name}) for fleet in self.fleets]
        units = [
            Named(fleet.colour, {berth.id: berth.name for berth in unit.berths} | {unit.id: unit.name})
            for fleet in self.fleets
            for unit in fleet.units
        ]
        return told_apart(fleets, units)

    def fleet(self, fleet: str) -> Fleet:
        return next(each for each in self.fleets if each.id == fleet)

    def name_of(self, subject: str) -> str:
        """What to call a fleet, unit or vessel: unlike its stored `name`, no other is called the same.

        A hazard's id is its kind, a colon and more.
        """
        return self._names.get(subject) or "the " + subject.partition(":")[0].replace("_", " ")

    def hull(self, vessel: str, pose: Pose) -> Capsule:
        ship = self.ships[vessel]
        return hull_at(pose, ship.length, ship.beam)
