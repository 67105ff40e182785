"""Finding the decisions in a record, to rewind to or play on from."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import reduce

from game.engine.step import ask_afresh, step
from game.geometry.legs import Legs
from game.geometry.pose import Point, Pose
from game.match.luck import luck_after
from game.model.apply import apply
from game.model.events import Event, HazardMarked
from game.model.inputs import IllegalInput
from game.model.own_code import CodeError
from game.model.record import Checkpoint, Record
from game.model.requests import Ask
from game.model.state import State, with_place_of

_MEASURES = (float, Point, Pose, Legs)


def decisions_after(record: Record, start: Checkpoint) -> Iterator[Checkpoint]:
    """Each point that awaited a decision, from a checkpoint on.

    Playing the inputs again finds the engine's place; the sea is always what the recorded events make it.
    It stops early where today's rules no longer give those events.
    """
    battle, state, luck, seen = record.battle, start.state, start.luck, start.events
    for index in range(start.inputs, len(record.inputs) + 1):
        try:
            if index == start.inputs:
                played, events = ask_afresh(battle, state)
            else:
                luck = luck_after(luck, state.awaiting, record.inputs[index - 1])
                played, events = step(battle, state, record.inputs[index - 1])
        except (IllegalInput, CodeError, LookupError):  # the last if a save's notes on its place are damaged
            return
        end = _end_of(events, record.events, seen, state)
        if end is None:
            return
        state, seen = with_place_of(reduce(apply, record.events[seen:end], state), played), end
        if isinstance(state.awaiting, Ask):
            yield Checkpoint(seen, index, state, luck)


def _end_of(events: Sequence[Event], recorded: Sequence[Event], index: int, state: State) -> int | None:
    """Where the events end in the recorded ones, which should have them from `index` on."""

    def optional(event: Event) -> bool:
        # A hazard marks its next threat only if that has changed, even in a last digit.
        return isinstance(event, HazardMarked) and event.hazard.id in state.hazards

    def passing_over(index: int) -> int:
        while index < len(recorded) and optional(recorded[index]):
            index += 1
        return index

    for event in events:
        if not optional(event):
            if index == len(recorded) or _unmeasured(event) != _unmeasured(recorded[index]):
                return None
            index = passing_over(index + 1)
    return index


def _unmeasured(value: object) -> object:
    """All of a value but its distances and angles: trigonometry differs a little between systems."""
    if not is_dataclass(value):
        return value
    return [_unmeasured(getattr(value, field.name)) for field in fields(value) if field.type not in _MEASURES]
