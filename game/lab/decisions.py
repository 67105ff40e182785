"""What the players chose when the sequencer asked them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.model import turn_events as t
from game.model.events import Event


@dataclass(frozen=True, slots=True)
class Decisions:
    nominations: int
    nominees: int
    #: Nominees that were still afloat and had no cube when their draw was over.
    nominees_waiting: int
    player_turns: int
    early_stops: int
    challenges_declined: int
    #: How many nominations there were of each size.
    sizes: Mapping[int, int]


def decisions_of(events: Sequence[Event]) -> Decisions:
    kinds = Counter(map(type, events))
    sizes = Counter(len(event.units) for event in events if isinstance(event, t.UnitsNominated))
    return Decisions(
        nominations=sizes.total(),
        nominees=sum(size * count for size, count in sizes.items()),
        nominees_waiting=sum(len(event.unserved) for event in events if isinstance(event, t.HandResolved)),
        player_turns=kinds[t.PlayerTurnStarted],
        early_stops=kinds[t.PlayerTurnStopped],
        challenges_declined=kinds[t.ChallengeDeclined],
        sizes=dict(sizes),
    )
