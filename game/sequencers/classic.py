"""The baseline: a whole fleet acts, then the next, in the same order every round."""

from game.model.inputs import Activate
from game.model.requests import AskActivate
from game.model.turn_events import FleetTurnStarted, InitiativeHeld, InitiativeSet, UnitActivated
from game.sequencers.initiative import first_holder
from game.sequencers.protocol import Cue, Desk, TurnAsk, TurnDecision
from game.sequencers.specials import next_trigger, roll_specials


class Classic:
    def advance(self, desk: Desk) -> Cue | TurnAsk:
        turn = desk.turn
        match turn.stage:
            case "":
                kept = turn.holder and InitiativeHeld(desk.rotation(turn.holder)[0], "kept")
                desk.emit(kept or first_holder(desk))
                roll_specials(desk)
                desk.note(stage="start")
                return Cue.CONTINUE
            case "start":
                if trigger := next_trigger(desk):
                    return trigger
                desk.emit(InitiativeSet(desk.rotation(turn.holder)))
                desk.note(stage="turns")
                return Cue.OPEN
        if turn.fleet and (ready := desk.ready(turn.fleet)):
            return AskActivate(turn.fleet, tuple(Activate(unit) for unit in ready), "turn")
        fleet = desk.next_ready()
        if fleet is None:
            return Cue.DONE
        desk.emit(FleetTurnStarted(fleet, len(desk.ready(fleet))))
        return Cue.CONTINUE

    def decide(self, desk: Desk, ask: TurnAsk, decision: TurnDecision) -> Cue:
        assert isinstance(decision, Activate)
        desk.emit(UnitActivated(ask.fleet, decision.unit, half=False))
        return Cue.ACT
