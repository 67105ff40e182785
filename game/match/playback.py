"""Looking back through a record."""

from bisect import bisect_right
from collections.abc import Iterator

from game.engine.step import step
from game.match.luck import luck_after
from game.model.apply import apply
from game.model.inputs import IllegalInput
from game.model.record import Checkpoint, Record
from game.model.requests import Ask
from game.model.state import State


class Playback:
    """The state after any number of a record's events. It runs no rules."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._starts = [checkpoint.events for checkpoint in record.checkpoints]

    def state_at(self, event_index: int) -> State:
        """The state once the first `event_index` events have happened."""
        index = max(0, min(event_index, len(self.record.events)))
        checkpoint = self.record.checkpoints[bisect_right(self._starts, index) - 1]
        state = checkpoint.state
        for event in self.record.events[checkpoint.events : index]:
            state = apply(state, event)
        return state


def decisions_after(record: Record, checkpoint: Checkpoint) -> Iterator[Checkpoint]:
    """Each point that awaited a decision, from a checkpoint on, found by playing the inputs again.

    It stops early where today's rules no longer give the recorded events.
    """
    battle, state, luck, seen = record.battle, checkpoint.state, checkpoint.luck, checkpoint.events
    for index in range(checkpoint.inputs, len(record.inputs) + 1):
        if isinstance(state.awaiting, Ask):
            yield Checkpoint(seen, index, state, luck)
        if index == len(record.inputs) or state.awaiting is None:
            return
        luck = luck_after(luck, state.awaiting, record.inputs[index])
        try:
            state, events = step(battle, state, record.inputs[index])
        except IllegalInput:
            return
        if tuple(events) != record.events[seen : seen + len(events)]:
            return
        seen += len(events)
