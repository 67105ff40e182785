"""Seeded battles, seen at each decision."""

from dataclasses import dataclass
from random import Random

from game.match.match import Match
from game.model.apply import apply
from game.model.events import Event
from game.model.inputs import Pass
from game.model.requests import AskActivate, AskBoard, AskOrders
from game.model.state import State


@dataclass(frozen=True)
class Moment:
    event: Event
    before: State


def moments_of(state, events):
    found = []
    for event in events:
        found.append(Moment(event, state))
        state = apply(state, event)
    return found


def decisions(battle, seed, *, peaceful=False):
    """The match and all its moments so far, at each decision and at the end.

    Ensigns play, but often stop early and decline to board. `peaceful` fleets give no orders.
    """
    match, rng = Match(battle, ["ensign"] * len(battle.fleets), seed), Random(seed)
    past = moments_of(match.record().opening, match.events)
    while True:
        yield match, past
        if match.over:
            return
        ask, before = match.state.awaiting, apply(past[-1].before, past[-1].event)
        may_pass = isinstance(ask, AskBoard) or (isinstance(ask, AskActivate) and ask.may_stop)
        if (may_pass and rng.random() < 0.4) or (peaceful and isinstance(ask, AskOrders)):
            decision = Pass()
        elif peaceful and isinstance(ask, AskActivate):
            decision = rng.choice(ask.options)
        else:
            decision = match.question().answer()
        past += moments_of(before, match.submit(decision))
