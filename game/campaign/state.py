"""A voyage at one moment, and what it offers. Nothing here is ever changed in place."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from game.files.campaign.schema import Campaign, Deed, Effect, Icon
from game.model.numbers import HouseRules
from game.model.ships import ShipClass

#: Where the voyage starts, on the chart.
HOME = (0.03, 0.5)

Stage = Literal["chart", "battle", "prize", "refit", "promotion", "port", "encounter", "over"]
Ending = Literal["", "won", "drawn", "lost", "broke_off"]


@dataclass(frozen=True, slots=True)
class Ship:
    """A unit of the player's. `ship` has its upgrades applied; `hulls` and `crews` are by vessel."""

    id: str
    name: str
    ship: ShipClass
    hulls: tuple[int, ...]
    crews: tuple[int, ...]
    refits: tuple[str, ...] = ()
    trait: str = ""
    battles: int = 0
    history: tuple[str, ...] = ()
    deeds: Mapping[Deed, int] = field(default_factory=dict)

    @property
    def points(self) -> int:
        return self.ship.points * len(self.hulls)


@dataclass(frozen=True, slots=True)
class Force:
    """One of the computer's fleets at a stop, and the units drafted for it."""

    fleet: str
    name: str
    units: tuple[ShipClass, ...]
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Stop:
    """A battle on the chart, and the port or encounter that follows it."""

    id: str
    leg: int
    x: float
    y: float
    links: tuple[str, ...]
    name: str
    kind: str
    title: str
    icon: Icon
    forces: tuple[Force, ...]
    #: Of all that is hostile.
    points: int
    house_rules: HouseRules
    winnings: Effect
    then: Literal["port", "encounter", ""]
    #: The port's name, or the encounter's key.
    landfall: str
    enemy: str
    weather: str
    objective: str
    reward: str
    rules: str


@dataclass(frozen=True, slots=True)
class LogEntry:
    leg: int
    stop: str
    kind: Literal["battle", "port", "encounter"]
    title: str
    lines: tuple[str, ...]
    outcome: Ending = ""


@dataclass(frozen=True, slots=True)
class Task:
    """Something to settle before sailing on. `subject` is a refit, or the ship to be promoted."""

    stage: Stage
    subject: str = ""
    prize: Ship | None = None
    #: What a refit in port will cost once a ship is chosen for it.
    price: int | None = None


@dataclass(frozen=True, slots=True)
class Voyage:
    campaign: Campaign
    #: The classes that can be bought or drafted, as they were when it began.
    classes: Mapping[str, ShipClass]
    seed: int
    sequencer: str
    difficulty: str
    fleet: str
    gold: int
    morale: int
    #: The flagship is first.
    ships: tuple[Ship, ...]
    stops: Mapping[str, Stop]
    #: Added to the flagship's Command.
    admiral: int = 0
    lost: tuple[Ship, ...] = ()
    path: tuple[str, ...] = ()
    #: With none, the next stop is to be chosen.
    agenda: tuple[Task, ...] = ()
    #: The offers that the port here has sold out of.
    bought: tuple[str, ...] = ()
    #: Ships that have ever joined, which numbers them.
    joined: int = 0
    log: tuple[LogEntry, ...] = ()
    #: What the last step did.
    news: tuple[str, ...] = ()
    result: Literal["", "won", "lost"] = ""

    @property
    def name(self) -> str:
        return self.campaign.fleets[self.fleet].name

    @property
    def over(self) -> bool:
        return bool(self.result)

    @property
    def stage(self) -> Stage:
        return "over" if self.over else self.agenda[0].stage if self.agenda else "chart"

    @property
    def legs(self) -> int:
        return len(self.campaign.budgets)

    @property
    def here(self) -> Stop | None:
        return self.stops[self.path[-1]] if self.path else None

    @property
    def stop(self) -> Stop:
        """Where it is, once it has left home."""
        return self.stops[self.path[-1]]

    @property
    def onward(self) -> tuple[str, ...]:
        return self.stop.links if self.path else tuple(key for key, s in self.stops.items() if s.leg == 1)

    def rng(self, purpose: str) -> Random:
        """The same for one seed, stop and purpose, whatever has been done or reloaded."""
        return Random(f"voyage/{self.seed}/{self.path[-1] if self.path else ''}/{purpose}")


@dataclass(frozen=True, slots=True)
class Offer:
    key: str
    label: str
    #: Its consequence.
    detail: str = ""
    price: int = 0
    refusal: str = ""
    #: The player's ship that it concerns.
    ship: str = ""
    #: A ship that is on offer.
    picture: ShipClass | None = None
    stop: str = ""
    group: Literal["", "repair", "ships", "refits", "shore", "leave"] = ""


@dataclass(frozen=True, slots=True)
class Situation:
    kind: Stage
    title: str
    text: str
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True, slots=True)
class Fork:
    """A situation's words, and each offer with the voyage that follows from it once it is paid for."""

    title: str
    text: str
    options: tuple[tuple[Offer, Voyage], ...] = ()
