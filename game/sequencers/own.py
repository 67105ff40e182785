"""Running a sequencer of one's own: on a copy of the turn, with every step checked."""

from copy import deepcopy
from reprlib import repr as brief

from game.model.inputs import TurnDecision
from game.model.own_code import OwnCode
from game.model.requests import TurnAsk
from game.sequencers.conduct import check_ask, check_cue, check_event, checked_notes, insist
from game.sequencers.own_draft import OwnDraft
from game.sequencers.protocol import Cue, TurnDraft

STEP_SECONDS = 5
_SPARE_STEPS, _STEPS_A_UNIT, _MOST_TRIGGERS = 200, 20, 20
# Tallies kept among the round's notes, where the sequencer does not see them.
_STEPS, _TRIGGERS = "(steps)", "(triggers)"


class Supervised:
    """Each step has a new instance of the class, so that undo, saves and the admiral miss no memory."""

    def __init__(self, code: OwnCode) -> None:
        self._code = code

    def advance(self, draft: TurnDraft) -> Cue | TurnAsk:
        with self._code.running("sequencer", STEP_SECONDS):
            copy = _copy_of(draft)
            notes = checked_notes(draft, copy.turn)
            answer = self._code.target()().advance(copy)
            insist(
                draft.asked in (None, answer),
                "changed its question when the step was run again. It must go by the draft alone",
            )
            if not isinstance(answer, TurnAsk):
                return _take(draft, copy, answer)
            insist(
                not (copy.events or copy.chance.throws) and checked_notes(draft, copy.turn) == notes,
                "asked a question in a step that also rolled or changed something. "
                "Return game.Cue.CONTINUE first, and ask in the next step",
            )
            check_ask(draft, answer)
            return deepcopy(answer)

    def decide(self, draft: TurnDraft, ask: TurnAsk, decision: TurnDecision) -> Cue:
        with self._code.running("sequencer", STEP_SECONDS):
            copy = _copy_of(draft)
            decide = getattr(self._code.target()(), "decide", OwnDraft.carry_out)
            return _take(draft, copy, decide(copy, ask, deepcopy(decision)))


def _copy_of(draft: TurnDraft) -> OwnDraft:
    copy = OwnDraft(draft)
    for tally in (_STEPS, _TRIGGERS):
        copy.notes.pop(tally, None)
    return copy


def _take(draft: TurnDraft, copy: OwnDraft, cue: object) -> Cue:
    """Only a copy's events and notes count."""
    insist(isinstance(cue, Cue), f"returned {brief(cue)}, which is neither a game.Cue nor a question")
    assert isinstance(cue, Cue)
    for event in deepcopy(copy.events):
        check_event(draft, event)
        draft.emit(event)
    check_cue(draft, cue)
    turn = draft.turn
    steps = turn.counted.get(_STEPS, 0) + 1
    triggers = turn.counted.get(_TRIGGERS, 0) + (cue is Cue.TRIGGER)
    units = len(turn.marks) + sum(len(draft.ready(fleet)) for fleet in draft.sides)
    most = _SPARE_STEPS + _STEPS_A_UNIT * units
    insist(steps <= most, f"never ends the round: it has taken {most:,} steps")
    insist(triggers <= _MOST_TRIGGERS, f"never ends the round: it has triggered {_MOST_TRIGGERS} sea events")
    draft.note(**checked_notes(draft, copy.turn))
    draft.note(counted={**draft.turn.counted, _STEPS: steps, _TRIGGERS: triggers})
    return cue
