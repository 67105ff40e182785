"""What a sequencer is, and all that it can see: fleets, units and Command."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import filterfalse
from typing import Any, Protocol

from game.model.chance import Outcomes
from game.model.copying import changed
from game.model.inputs import TurnDecision
from game.model.numbers import HouseRules
from game.model.requests import TurnAsk
from game.model.turn import Turn
from game.model.turn_events import TurnEvent, turn_after


@dataclass(frozen=True, slots=True)
class Side:
    """A fleet as a sequencer knows it. `units` are those afloat; `initiative` is its zone's mark."""

    id: str
    command: int
    units: tuple[str, ...]
    initiative: bool = False
    allies: tuple[str, ...] = ()


class Cue(Enum):
    """What the caller must do before it lets the sequencer proceed again."""

    CONTINUE = auto()  # nothing
    TRIGGER = auto()  # play a special event
    OPEN = auto()  # the start phase is over
    ACT = auto()  # play the unit named by the last event
    DONE = auto()  # no unit is ready: go on to boarding


class TurnDraft:
    """The turn as one step of a sequencer changes it. `sides` has every fleet, in the scenario's order.

    A round starts from the turn that `turn_after` gives for its `RoundStarted`.
    """

    def __init__(
        self, sides: Sequence[Side], rules: HouseRules, round: int, turn: Turn, chance: Outcomes
    ) -> None:
        self.sides = {side.id: side for side in sides}
        self.rules = rules
        self.round = round
        self.turn = turn
        self.chance = chance
        self.events: list[TurnEvent] = []
        #: What was awaited, if this step is being run again to take its answer.
        self.asked: object = None
        self.said: tuple[str, ...] = ()
        """The order that people at a table have chosen, in place of rolling for it."""

    def emit(self, event: TurnEvent) -> None:
        self.turn = turn_after(self.turn, event)
        self.events.append(event)

    def note(self, **changes: Any) -> None:
        """Change the sequencer's own notes in the turn."""
        self.turn = changed(self.turn, **changes)

    def ready(self, fleet: str) -> tuple[str, ...]:
        return tuple(filterfalse(self.turn.marks.__contains__, self.sides[fleet].units))

    def in_play(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.sides.values() if side.units)

    def rotation(self, first: str) -> tuple[str, ...]:
        """The fleets in play in the scenario's order, starting from `first`."""
        return tuple(fleet for fleet in rotate(tuple(self.sides), first) if self.sides[fleet].units)

    def next_ready(self) -> str | None:
        """Whose player turn comes next. A fleet with no ready unit is skipped (B12, C9)."""
        order = rotate(self.turn.order, self.turn.fleet, 1) if self.turn.fleet else self.turn.order
        return next((fleet for fleet in order if self.ready(fleet)), None)


class Sequencer(Protocol):
    """Decides who acts next. It keeps nothing itself: its place is in the draft's turn."""

    def advance(self, draft: TurnDraft) -> Cue | TurnAsk:
        """Take one step, or ask. Asking changes nothing, so the same question can be asked again."""

    def decide(self, draft: TurnDraft, ask: TurnAsk, decision: TurnDecision) -> Cue:
        """Carry out a legal answer."""


def rotate(order: tuple[str, ...], first: str, skip: int = 0) -> tuple[str, ...]:
    index = order.index(first) + skip
    return order[index:] + order[:index]
