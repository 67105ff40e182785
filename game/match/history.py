"""Finding the decisions in a record, to rewind to or play on from."""

from collections.abc import Iterator

from game.engine.step import step
from game.match.luck import luck_after
from game.model.inputs import IllegalInput
from game.model.record import Checkpoint, Record
from game.model.requests import Ask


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
