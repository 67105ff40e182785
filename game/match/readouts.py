"""A match's readouts, worked out only when its record is wanted, so that a batch pays nothing for them."""

from collections.abc import Sequence

from game.engine.readout import readout_of
from game.model.apply import apply
from game.model.events import Event
from game.model.readout import Readout
from game.model.record import Record
from game.model.state import State


class ReadoutLog:
    """Those that were recorded stay as they are, whatever the rules have become."""

    def __init__(self, record: Record) -> None:
        self._battle, self._recorded = record.battle, list(record.readouts)
        self._events, self._state = len(record.events), record.state
        self._latest = self._recorded[0].updated(self._recorded, self._events, self._state)

    def go_back(self, events: int, state: State) -> None:
        if events < self._events:
            self._recorded = [each for each in self._recorded if each.events <= events]
            self._events, self._state = events, state
            self._latest = self._recorded[0].updated(self._recorded, events, state)

    def of(self, events: Sequence[Event]) -> tuple[Readout, ...]:
        for event in events[self._events :]:
            self._events, self._state = self._events + 1, apply(self._state, event)
            before, self._latest = self._latest, readout_of(self._battle, self._state, self._events)
            if changes := self._latest.changes_since(before):
                self._recorded.append(changes)
        return tuple(self._recorded)
