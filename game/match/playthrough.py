"""What a match and a table game share: stepping the engine, and answering its chance from seeded streams."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from game.match.luck import luck_after, outcome_for
from game.model.record import Luck
from game.model.requests import Chance
from game.model.state import State
from game.model.table import TableState

S = TypeVar("S", State, TableState)
E = TypeVar("E")


class Playthrough(ABC, Generic[S, E]):
    state: S
    _luck: Luck

    @abstractmethod
    def _step(self, given: Any) -> tuple[S, list[E]]: ...

    def _give(self, given: object) -> list[E]:
        """Raises `IllegalInput`, and then changes nothing."""
        awaited = self.state.awaiting
        self.state, events = self._step(given)
        self._luck = luck_after(self._luck, awaited, given)
        return events

    def _left_to_players(self) -> bool:
        """Whether the chance that is awaited will come from people."""
        return False

    def _roll(self) -> list[E]:
        """Roll and draw until something else is awaited."""
        events: list[E] = []
        while isinstance(request := self.state.awaiting, Chance) and not self._left_to_players():
            events += self._give(outcome_for(self._luck, request))
        return events
