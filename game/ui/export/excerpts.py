"""The parts of a battle that can be exported, each a range of its events."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from game.model import events as e
from game.model import turn_events as t
from game.model.record import Record
from game.story.statistics import EPISODE_OPENERS, Summary


@dataclass(frozen=True, slots=True)
class Excerpt:
    """`caption` goes under its picture, which is of its end or, `at_the_blow`, of its heaviest blow."""

    name: str
    events: range
    caption: str = ""
    at_the_blow: bool = False


def whole_battle(record: Record, summary: Summary) -> Excerpt:
    return Excerpt("The whole battle", range(len(record.events)), f"{summary.headline}. {summary.reason}")


def rounds_of(record: Record) -> dict[int, Excerpt]:
    """By number. A round takes in the reinforcements that arrive for it."""
    events, starts = record.events, {}
    for index, event in enumerate(events):
        if isinstance(event, t.RoundStarted):
            while index and isinstance(events[index - 1], e.UnitArrived):
                index -= 1
            starts[event.round] = index
    rounds = {}
    for number, span in zip(starts, pairwise([*starts.values(), len(events)]), strict=True):
        unfinished = span[1] == len(events) and not record.state.over
        caption = f"Round {number}, so far." if unfinished else f"The end of round {number}."
        rounds[number] = Excerpt(f"Round {number}", range(*span), caption)
    return rounds


def turning_points(record: Record, summary: Summary) -> dict[int, Excerpt]:
    """Numbered from 1, in the order that the result screen lists them."""
    return {
        number: Excerpt(
            f"Turning point {number}", _fight(record.events, moment.index), moment.text, at_the_blow=True
        )
        for number, moment in enumerate(summary.turning_points, 1)
    }


def _fight(events: Sequence[e.Event], start: int) -> range:
    """Up to the next to act, less the draws and rolls that follow the last harm done."""
    stop = next(
        (i for i in range(start + 1, len(events)) if isinstance(events[i], EPISODE_OPENERS)), len(events)
    )
    harm = max(i for i in range(start, stop) if isinstance(events[i], e.HullDamaged | e.VesselLost))
    return range(start, next(each.stop for each in episodes(events, range(start, stop)) if harm in each))


def episodes(events: Sequence[e.Event], span: range) -> list[range]:
    """`span` cut into activations, boarding fights, hazards' acts, and what lies between them."""
    cuts = (
        index
        for index in span[1:]
        if isinstance(events[index], EPISODE_OPENERS | t.RoundStarted)
        or isinstance(events[index - 1], e.ActivationEnded)
    )
    return [range(*each) for each in pairwise([span.start, *cuts, span.stop])]


def last_look(events: Sequence[e.Event], span: range) -> int:
    """How many events have passed at the end of `span`, short of the beaten fleets leaving the table."""
    if not (span and isinstance(events[span[-1]], e.BattleEnded)):
        return span.stop
    ending = episodes(events, span)[-1]
    return next((index for index in ending if _leaves(events[index])), span.stop)


def _leaves(event: e.Event) -> bool:
    return isinstance(event, e.FleetWithdrew) or (
        isinstance(event, e.VesselLost) and event.fate == "withdrawn"
    )
