"""One round of a battle, played again under another sequencer."""

from collections import Counter
from dataclasses import replace

from game.match.match import Match
from game.model.events import VolleyFired
from game.model.inputs import Decision, SwitchSequencer
from game.model.record import Record
from game.model.turn_events import RoundStarted


def hottest_round(record: Record) -> int:
    """The one with the most volleys."""
    volleys, now = Counter[int](), 0
    for event in record.events:
        now = event.round if isinstance(event, RoundStarted) else now
        volleys[now] += isinstance(event, VolleyFired)
    return max((each for each in volleys if each), key=volleys.__getitem__)


def round_start(record: Record, round: int) -> int:
    """How many events came before it."""
    return next(
        i for i, each in enumerate(record.events) if isinstance(each, RoundStarted) and each.round == round
    )


def replayed_under(record: Record, round: int, sequencer: str) -> Match | None:
    """A match in which that round has just begun, from the same position; None if a referee began it."""
    if round == 1:
        return Match(replace(record.battle, sequencer=sequencer), record.seats, len(record.events))
    match = Match.resume(record, round_start(record, round))
    last = record.inputs[len(match.record().inputs)]
    if not isinstance(last, Decision):
        return None
    match.submit(SwitchSequencer(sequencer))
    match.submit(last)
    return match if match.state.round == round else None
