"""Finding a fleet's last decision among the events. A question with one answer is never asked."""

from collections.abc import Sequence
from typing import Protocol

from game.engine.targets import can_attack, may_move
from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.state import State
from game.model.turn import HALF
from game.rules.boarding import boardings
from game.rules.units import ready_units, vessels_of


class PastEvent(Protocol):
    """An event, and the state before it."""

    @property
    def event(self) -> e.Event: ...

    @property
    def before(self) -> State: ...


def last_decided(battle: Battle, past: Sequence[PastEvent], fleet: str) -> int:
    """The place in `past` from which the events follow the fleet's last decision. It reads no further."""
    # Declining to board leaves no event. It comes just before those who board later, or the end phase.
    declined: int | None = None
    for index in reversed(range(len(past))):
        event, before = past[index].event, past[index].before
        if event == t.PhaseStarted("end") or _boards_later(before, event, fleet):
            declined = index
        elif declined is not None and isinstance(event, e.BoardingFought | t.PhaseStarted):
            if boardings(battle, past[declined].before, fleet):
                return declined
            declined = None
        if _chosen(battle, before, event, fleet):
            return index
    return 0


def _boards_later(state: State, event: e.Event, fleet: str) -> bool:
    order = state.turn.order
    if not isinstance(event, e.BoardingFought) or fleet not in order:
        return False
    return state.vessels[event.vessel].fleet in order[order.index(fleet) + 1 :]


def _chosen(battle: Battle, state: State, event: e.Event, fleet: str) -> bool:
    match event:
        case e.UnitMoved() | e.VolleyFired() | e.FireshipIgnited():
            return battle.units[event.unit].fleet == fleet
        case e.ActivationEnded() if battle.units[event.unit].fleet == fleet and state.activation:
            could_act = may_move(battle, state.activation) or can_attack(battle, state)
            return could_act and bool(vessels_of(battle, state, event.unit))
        case e.BoardingFought():
            return state.vessels[event.vessel].fleet == fleet
        case t.ChallengeDeclined() | t.PlayerTurnStopped():
            return event.fleet == fleet
        case t.ChallengeRolled():
            return event.challenger == fleet
        case t.UnitsNominated():
            return event.fleet == fleet and len(ready_units(battle, state, fleet)) > 1
        case t.UnitActivated():
            return event.fleet == fleet and _had_a_choice(battle, state, event)
    return False


def _had_a_choice(battle: Battle, state: State, event: t.UnitActivated) -> bool:
    turn, ready = state.turn, ready_units(battle, state, event.fleet)
    if event.drawer == event.fleet and turn.nominees:
        cubes = {event.fleet, HALF}.intersection(turn.hand)
        return len(cubes) * sum(unit in ready for unit in turn.nominees) > 1
    least = battle.rules.stop_after
    others = any(ready_units(battle, state, each) for each in turn.order if each != event.fleet)
    return len(ready) > 1 or (turn.sequencer == "command" and turn.used >= least and others)
