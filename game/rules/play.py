"""What a rule works on."""

from game.model.apply import apply, with_turn
from game.model.battle import Battle
from game.model.chance import Outcomes, Source, wait_for
from game.model.copying import changed
from game.model.events import Event
from game.model.state import State
from game.model.turn import Turn
from game.model.turn_events import TurnEvent


class Play:
    """A draft of the next state. A rule reads `state`, rolls through `chance`, and emits what happened."""

    def __init__(self, battle: Battle, state: State, source: Source = wait_for) -> None:
        self.battle = battle
        self.state = state
        self.chance = Outcomes(state.outcomes, source)
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.state = apply(self.state, event)
        self.events.append(event)

    def adopt(self, turn: Turn, events: list[TurnEvent]) -> None:
        """Emit a sequencer's events, which it has already applied to `turn`."""
        for event in events:
            self.state = with_turn(self.state, event, turn)
        if self.state.turn is not turn:
            self.state = changed(self.state, turn=turn)
        self.events += events


def half(number: int) -> int:
    """Halves round up."""
    return (number + 1) // 2


def count_hits(dice: tuple[int, ...], needs: int) -> int:
    return sum(die >= needs for die in dice)
