"""Command: C1 to C13."""

from game.model.inputs import Activate, Challenge, TurnDecision
from game.model.requests import AskActivate, AskChallenge, TurnAsk
from game.model.turn_events import (
    ChallengeDeclined,
    ChallengeRolled,
    InitiativeHeld,
    InitiativeSet,
    PlayerTurnStarted,
    PlayerTurnStopped,
    UnitActivated,
)
from game.sequencers.forecast import heir_of
from game.sequencers.initiative import first_holder
from game.sequencers.protocol import Cue, TurnDraft
from game.sequencers.specials import next_trigger, roll_specials


class Command:
    def advance(self, draft: TurnDraft) -> Cue | TurnAsk:
        match draft.turn.stage:
            case "":
                draft.emit(_holder(draft))
                roll_specials(draft)
                draft.note(stage="start", waiting=draft.rotation(draft.turn.holder)[1:])
                return Cue.CONTINUE
            case "start":
                return next_trigger(draft) or _offer_challenge(draft) or _settle_challenges(draft)
        return _player_turn(draft)

    def decide(self, draft: TurnDraft, ask: TurnAsk, decision: TurnDecision) -> Cue:
        turn = draft.turn
        if isinstance(decision, Activate):
            draft.emit(UnitActivated(ask.fleet, decision.unit, half=False))
            return Cue.ACT
        if isinstance(ask, AskActivate):
            draft.emit(PlayerTurnStopped(ask.fleet, turn.used))
            return Cue.CONTINUE
        if isinstance(decision, Challenge):
            draft.note(challengers=(*turn.challengers, ask.fleet))
        else:
            draft.emit(ChallengeDeclined(ask.fleet))
        draft.note(waiting=tuple(fleet for fleet in turn.waiting if fleet != ask.fleet))
        return Cue.CONTINUE


def _holder(draft: TurnDraft) -> InitiativeHeld:
    """C4, C12: the next fleet in play after the last activator."""
    last = draft.turn.last_activator
    return InitiativeHeld(heir_of([*draft.sides.values()], last), "handed") if last else first_holder(draft)


def _offer_challenge(draft: TurnDraft) -> AskChallenge | None:
    holder, bonus = draft.sides[draft.turn.holder], draft.rules.holder_bonus(draft.round)
    for fleet in draft.turn.waiting:
        side = draft.sides[fleet]
        if side.units and holder.id not in side.allies:
            return AskChallenge(fleet, holder.id, side.command, holder.command, bonus)
    return None


def _settle_challenges(draft: TurnDraft) -> Cue:
    """C6, C12: the holder rolls once, last, and wins ties. Among challengers the earlier wins a tie."""
    holder = draft.sides[draft.turn.holder]
    dice = {fleet: draft.chance.roll(1, "challenge", fleet)[0] for fleet in draft.turn.challengers}
    if dice:
        bonus = draft.rules.holder_bonus(draft.round)
        holder_die = draft.chance.roll(1, "challenge", holder.id)[0]
        totals = {fleet: die + draft.sides[fleet].command for fleet, die in dice.items()}
        best = max(totals, key=totals.__getitem__)
        beaten = totals[best] > holder_die + holder.command + bonus
        for fleet, die in dice.items():
            command = draft.sides[fleet].command
            won = beaten and fleet == best
            draft.emit(
                ChallengeRolled(fleet, holder.id, die, holder_die, command, holder.command, bonus, won)
            )
    draft.emit(InitiativeSet(draft.rotation(draft.turn.holder)))
    draft.note(stage="turns")
    return Cue.OPEN


def _player_turn(draft: TurnDraft) -> Cue | TurnAsk:
    """C2, C3, C8."""
    turn = draft.turn
    if turn.used < turn.allowance and (ready := draft.ready(turn.fleet)):
        # With nobody else ready, stopping would only hand the turn straight back.
        may_stop = turn.used >= draft.rules.stop_after and draft.next_ready() != turn.fleet
        return AskActivate(turn.fleet, tuple(Activate(unit) for unit in ready), "turn", may_stop)
    fleet = draft.next_ready()
    if fleet is None:
        return Cue.DONE
    penalty = draft.rules.failed_challenge_penalty if fleet in turn.failed else 0
    command = max(0, draft.sides[fleet].command - penalty)
    draft.emit(PlayerTurnStarted(fleet, command, draft.rules.allowance(command)))
    return Cue.CONTINUE
