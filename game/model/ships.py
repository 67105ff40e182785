"""Ship classes, and the vessels, units and fleets built from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from game.geometry.pose import Pose

Role = Literal["flagship", "independent", "squadron"]
Colour = Literal["black", "red", "white", "green", "blue", "orange"]
Look = Literal[
    "galleon", "frigate", "sloop", "ketch", "merchantman",
    "galleass", "galley", "felucca", "fireship",
    "turtle", "junk", "sampan",
    "ark", "wraith", "nautilus",
    "fort",
]  # fmt: skip
Trait = Literal[
    "oared",  # ignores the wind
    "ram",  # damages the enemy that its bow runs into
    "lob",  # its bow battery is a mortar, which fires over land and hulls
    "fireship",  # may blow itself up instead of firing
    "flame",  # a hit from its bow battery starts a fire
    "armoured",  # cannot be raked, and suffers no criticals
    "regrowth",  # mends one hull each end phase
    "mistborn",  # sees through fog
    "shallow",  # crosses reefs unharmed
    "anchored",  # never moves or warps, and is not pushed
    "ashore",  # anchored, and may stand partly on land
]

SQUADRON_SIZE = 3


@dataclass(frozen=True, slots=True)
class ShipClass:
    """One vessel's numbers. `id` is the class's key, and `look` names its picture."""

    id: str
    name: str
    role: Role
    look: Look
    length: float
    beam: float
    speed: float
    turn_radius: float
    hull: int
    crew: int
    broadside: int
    bow: int
    command: int
    points: int
    traits: tuple[Trait, ...] = ()

    @property
    def vessels(self) -> int:
        """In one unit."""
        return SQUADRON_SIZE if self.role == "squadron" else 1

    @property
    def anchored(self) -> bool:
        return "anchored" in self.traits or "ashore" in self.traits


@dataclass(frozen=True, slots=True)
class FleetLimits:
    """The numbers of assets/fleet_limits.toml, which explains each."""

    budget: int
    most: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Berth:
    """A vessel as deployed. It starts the battle short of `damage` hull and `casualties` crew."""

    id: str
    name: str
    pose: Pose
    damage: int = 0
    casualties: int = 0


@dataclass(frozen=True, slots=True)
class Unit:
    """What gets activated. `ship` has the unit's overrides applied; the first berth commands.

    A squadron that has lost vessels in an earlier battle has fewer berths.
    """

    id: str
    name: str
    fleet: str
    ship: ShipClass
    berths: tuple[Berth, ...] = ()
    #: The first round in which it is on the table.
    arrives: int = 1


@dataclass(frozen=True, slots=True)
class Fleet:
    id: str
    name: str
    colour: Colour
    zone: str
    units: tuple[Unit, ...]
    #: Fleets of one team are allies. With none, a fleet fights alone.
    team: str = ""

    @property
    def points(self) -> int:
        return sum(unit.ship.points * len(unit.berths) for unit in self.units)
