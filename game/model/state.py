"""A battle at one moment. Nothing here is ever changed in place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from game.geometry.pose import Point, Pose
from game.model.copying import changed
from game.model.inputs import Decision, Intervention, Outcome
from game.model.numbers import Battery
from game.model.requests import Ask, Chance
from game.model.turn import Turn, notes_of

Phase = Literal["start", "activations", "boarding", "end"]
Fate = Literal["afloat", "sunk", "taken", "escaped", "withdrawn", "to_come"]
Weather = Literal["fair", "calm", "gale"]
Reason = Literal["withdrawal", "round_limit", "objective"]
Critical = Literal["fire", "leak", "rudder", "guns", "mast", "magazine"]
Condition = Literal[
    "fire", "leak", "rudder", "guns", "mast",  # criticals
    "shaken",  # hit while ready, or frightened: fires one worse until it has acted
    "held",  # by the kraken: half speed until it has acted
    "blessed",  # by St Elmo's fire: its next volley hits one better
]  # fmt: skip


@dataclass(frozen=True)
class Vessel:
    id: str
    unit: str
    fleet: str
    pose: Pose
    hull: int
    crew: int
    speed: float
    conditions: tuple[Condition, ...] = ()
    fate: Fate = "afloat"
    #: The last enemy fleet that damaged it.
    hit_by: str = ""

    @property
    def afloat(self) -> bool:
        return self.fate == "afloat"


@dataclass(frozen=True)
class Hazard:
    """What an event has put on the sea. `kind` is the event's name, and `id` starts with "kind:"."""

    id: str
    kind: str
    at: Point
    #: The size of its body, bank or cell.
    radius: float
    #: The first round in which it may act.
    due: int
    #: It leaves after this many more acts; None if it stays.
    acts_left: int | None
    #: A monster is only a warning on the water until it has risen.
    risen: bool = False
    #: A lane runs `length` inches from `at` along `heading`.
    heading: float = 0.0
    length: float = 0.0
    #: The vessel that it hunts.
    quarry: str = ""
    hull: int = 0
    full_hull: int = 0
    points: int = 0

    @property
    def solid(self) -> bool:
        """A risen monster blocks paths and sight, and can be shot."""
        return self.risen and self.full_hull > 0


@dataclass(frozen=True)
class Activation:
    """The unit that is acting, and what it has done so far."""

    unit: str
    half: bool
    moved: bool = False
    #: (vessel, battery) pairs.
    fired: tuple[tuple[str, Battery], ...] = ()
    #: It fired before it moved, so the move ends its activation.
    fired_first: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    winner: str | None
    reason: Reason
    winners: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Chore:
    """A piece of the round that is still to be played."""

    name: str
    subject: str = ""


@dataclass(frozen=True)
class State:
    turn: Turn
    #: Every vessel, those lost and those to come too, in the scenario's order.
    vessels: Mapping[str, Vessel]
    #: The fleets that have not withdrawn.
    in_play: tuple[str, ...]
    wind_from: float
    round: int = 0
    phase: Phase = "start"
    weather: Weather = "fair"
    #: Calm or gale lasts to the end of this round.
    weather_until: int = 0
    hazards: Mapping[str, Hazard] = field(default_factory=dict)
    #: Events triggered so far, which numbers the hazards.
    triggers: int = 0
    #: Points from objectives and monsters; `game.rules.victory.scores` adds those for vessels.
    scored: Mapping[str, int] = field(default_factory=dict)
    #: Damage done to each monster, by fleet. It outlives the monster.
    wounds: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    #: Indexes of the objectives that score only once and have.
    achieved: tuple[int, ...] = ()
    activation: Activation | None = None
    #: The (boarder, target) pairs that have fought this round.
    fought: tuple[tuple[str, str], ...] = ()
    next_sequencer: str = ""
    #: The fleets that withdrew by choice.
    conceded: tuple[str, ...] = ()
    result: Result | None = None

    #: The engine's own place, which no event reports. `awaiting` is None once the battle is over.
    awaiting: Ask | Chance | None = None
    agenda: tuple[Chore, ...] = ()
    pending: Decision | Intervention | None = None
    outcomes: tuple[Outcome, ...] = ()

    @property
    def over(self) -> bool:
        return self.result is not None

    def afloat(self) -> Iterator[Vessel]:
        return (vessel for vessel in self.vessels.values() if vessel.fate == "afloat")


def with_place_of(state: State, other: State) -> State:
    """`state`, with all that no event reports taken from `other`: the engine's place and the sequencer's."""
    turn = changed(state.turn, **notes_of(other.turn))
    return changed(
        state,
        turn=turn,
        awaiting=other.awaiting,
        agenda=other.agenda,
        pending=other.pending,
        outcomes=other.outcomes,
    )
