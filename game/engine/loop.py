"""The run loop, for a battle and for table mode."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from game.model.chance import ChanceNeeded, check_outcome
from game.model.copying import changed
from game.model.inputs import IllegalInput, Outcome
from game.model.requests import Ask, Chance
from game.model.state import State
from game.model.table import TableState

S = TypeVar("S", State, TableState)
E = TypeVar("E")


def take(state: S, given: Any, name_of: Callable[[str], str]) -> S:
    """The state with an input in hand, ready to `run`. Raises `IllegalInput` for the wrong kind."""
    awaiting = state.awaiting
    if isinstance(awaiting, Chance):
        if not isinstance(given, Outcome):
            raise IllegalInput("The dice or the draw come first.")
        check_outcome(awaiting, given)
        return changed(state, outcomes=(*state.outcomes, given))
    if isinstance(given, Outcome) and isinstance(awaiting, Ask):
        raise IllegalInput(f"{name_of(awaiting.fleet)} must decide first.")
    return changed(state, pending=given)


def run(state: S, work: Callable[[S], tuple[S, Sequence[E]]]) -> tuple[S, list[E]]:
    """Do one piece of `work` after another, until one leaves the state awaiting something, or over.

    A piece that needs chance is dropped, to be done again with the outcome.
    """
    events: list[E] = []
    while True:
        try:
            state, emitted = work(state)
        except ChanceNeeded as need:
            return changed(state, awaiting=need.request), events
        events += emitted
        if state.pending or state.outcomes:
            state = changed(state, pending=None, outcomes=())
        if state.awaiting or state.over:
            return state, events
