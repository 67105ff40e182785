"""A match as plain data: what a save holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.model.battle import Battle
from game.model.events import Event
from game.model.inputs import Input
from game.model.readout import Readout
from game.model.state import State


@dataclass(frozen=True, slots=True)
class Luck:
    """Where a match's random streams stand: "bag", "dice", and one for each AI seat."""

    #: Seeds the bag and the dice. The AI has its own, so that it learns nothing of them.
    seed: int | str
    ai_seed: int | str
    counters: Mapping[str, int] = field(default_factory=dict)
    #: What a referee or a lesson has chosen to come next.
    forced_cubes: tuple[str, ...] = ()
    forced_dice: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A state to play on from, as it was after `events` events and `inputs` inputs."""

    events: int
    inputs: int
    state: State
    luck: Luck

    def reached_by(self, other: "Checkpoint") -> bool:
        return self.events <= other.events and self.inputs <= other.inputs


@dataclass(frozen=True, slots=True)
class Record:
    """`checkpoints` has the opening, each round's first decision, and where other rules took over.

    Replays read only the opening, `events` and `readouts`, and resuming reads only `state` and `luck`.
    `inputs` lets "play on from here" start between checkpoints, as long as today's rules give the same
    events.
    """

    battle: Battle
    #: "human" or an AI level, for each fleet in order.
    seats: tuple[str, ...]
    events: tuple[Event, ...]
    readouts: tuple[Readout, ...]
    inputs: tuple[Input, ...]
    checkpoints: tuple[Checkpoint, ...]
    state: State
    luck: Luck
    #: Whether the referee's tools are switched on.
    referee: bool = False

    @property
    def opening(self) -> State:
        return self.checkpoints[0].state
