"""The baseline: a whole fleet acts, then the next, in the same order every round."""

from game.model.inputs import Activate, TurnDecision
from game.model.requests import AskActivate, TurnAsk
from game.model.turn_events import FleetTurnStarted, InitiativeHeld, InitiativeSet, UnitActivated
from game.sequencers.initiative import first_holder
from game.sequencers.protocol import Cue, TurnDraft
from game.sequencers.specials import next_trigger, roll_specials


class Classic:
    def allowance(self, draft: TurnDraft, fleet: str) -> int:
        return len(draft.ready(fleet))

    def advance(self, draft: TurnDraft) -> Cue | TurnAsk:
        turn = draft.turn
        match turn.stage:
            case "":
                kept = turn.holder and InitiativeHeld(draft.rotation(turn.holder)[0], "kept")
                draft.emit(kept or first_holder(draft))
                roll_specials(draft)
                draft.note(stage="start")
                return Cue.CONTINUE
            case "start":
                if trigger := next_trigger(draft):
                    return trigger
                draft.emit(InitiativeSet(draft.rotation(turn.holder)))
                draft.note(stage="turns")
                return Cue.OPEN
        if turn.used < turn.allowance and (ready := draft.ready(turn.fleet)):
            return AskActivate(turn.fleet, tuple(Activate(unit) for unit in ready), "turn")
        fleet = draft.next_ready()
        if fleet is None:
            return Cue.DONE
        draft.emit(FleetTurnStarted(fleet, self.allowance(draft, fleet)))
        return Cue.CONTINUE

    def decide(self, draft: TurnDraft, ask: TurnAsk, decision: TurnDecision) -> Cue:
        assert isinstance(decision, Activate)
        draft.emit(UnitActivated(ask.fleet, decision.unit, half=False))
        return Cue.ACT
