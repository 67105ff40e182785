"""What a rewind or an undo took back, in a sentence."""

from collections.abc import Sequence

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.story.ship_telling import name
from game.story.words import hazard_name, listed, spelt_out

_MOST_NAMED = 2
_REFEREE = {"place_vessel": "moving", "repair_vessel": "repair", "sink_vessel": "sinking"}


def events_undone(before: Sequence[e.Event], after: Sequence[e.Event]) -> Sequence[e.Event]:
    """From a match's events as they were, and as they are now with the referee's marks at their end."""
    pairs = enumerate(zip(before, after, strict=False))
    return before[next((index for index, (old, new) in pairs if old != new), len(after)) :]


def tell_undone(battle: Battle, events: Sequence[e.Event]) -> str:
    """`events` are those taken back: one decision or intervention, and all that came of it."""
    first = events[0] if events else None
    for event in events:
        if isinstance(event, e.FleetWithdrew) and event.conceded:
            return f"Took back the concession by {battle.name_of(event.fleet)}."
    lost = [
        each.vessel for each in events if isinstance(each, e.VesselLost) and each.fate in ("sunk", "taken")
    ]
    if isinstance(first, e.RefereeIntervened):
        lost = [vessel for vessel in lost if vessel != first.subject]
    who = listed(map(battle.name_of, lost)) if len(lost) <= _MOST_NAMED else spelt_out(len(lost), "vessel")
    return f"Took back {_deed(battle, first)}{f', and the loss of {who}' * bool(lost)}."


def _deed(battle: Battle, event: e.Event | None) -> str:
    name_of = battle.name_of
    match event:
        case t.UnitsNominated():
            return f"the draw of {spelt_out(len(event.units), 'cube')} by {name_of(event.fleet)}"
        case t.UnitActivated():
            return f"the activation of {name_of(event.unit)}"
        case t.PlayerTurnStopped():
            return f"the end of the turn for {name_of(event.fleet)}"
        case t.ChallengeRolled():
            return "the challenge for the initiative"
        case t.ChallengeDeclined():
            return f"the choice by {name_of(event.fleet)} not to challenge"
        case e.UnitMoved():
            return f"the move by {name_of(event.unit)}"
        case e.VesselCarried() | e.ActivationEnded():
            return f"the end of the activation of {name_of(event.unit)}"
        case e.VolleyFired():
            return f"the volley from {name_of(event.vessel)} at {name(battle, event.target)}"
        case e.FireshipIgnited():
            return f"the blowing up of {name_of(event.vessel)}"
        case e.BoardingFought():
            return f"the boarding of {name_of(event.target)} by {name_of(event.vessel)}"
        case e.RefereeIntervened(action="trigger_event"):
            return f"the calling up of {hazard_name(event.subject)}"
        case e.RefereeIntervened(action="set_wind"):
            return "the change of wind"
        case e.RefereeIntervened(action="switch_sequencer"):
            return "the switch of activation system"
        case e.RefereeIntervened() if event.action in _REFEREE:
            return f"the {_REFEREE[event.action]} of {name_of(event.subject)}"
    # Declining to board leaves no event of its own, nor does a challenge while others have yet to answer.
    return "the last decision"
