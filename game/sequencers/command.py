"""Command: C1 to C13."""

from game.model.inputs import Activate, Challenge
from game.model.requests import AskActivate, AskChallenge
from game.model.turn_events import (
    ChallengeDeclined,
    ChallengeRolled,
    InitiativeHeld,
    InitiativeSet,
    PlayerTurnStarted,
    PlayerTurnStopped,
    UnitActivated,
)
from game.sequencers.initiative import first_holder
from game.sequencers.protocol import Cue, Desk, TurnAsk, TurnDecision
from game.sequencers.specials import next_trigger, roll_specials

LEAST_ALLOWANCE = 2


def holder_bonus(round: int) -> int:
    """C7."""
    return 1 if round <= 6 else 2


class Command:
    def advance(self, desk: Desk) -> Cue | TurnAsk:
        match desk.turn.stage:
            case "":
                desk.emit(_holder(desk))
                roll_specials(desk)
                desk.note(stage="start", waiting=desk.rotation(desk.turn.holder)[1:])
                return Cue.CONTINUE
            case "start":
                return next_trigger(desk) or _offer_challenge(desk) or _settle_challenges(desk)
        return _player_turn(desk)

    def decide(self, desk: Desk, ask: TurnAsk, decision: TurnDecision) -> Cue:
        turn = desk.turn
        if isinstance(decision, Activate):
            desk.emit(UnitActivated(ask.fleet, decision.unit, half=False))
            return Cue.ACT
        if isinstance(ask, AskActivate):
            desk.emit(PlayerTurnStopped(ask.fleet, turn.used))
            return Cue.CONTINUE
        if isinstance(decision, Challenge):
            desk.note(challengers=(*turn.challengers, ask.fleet))
        else:
            desk.emit(ChallengeDeclined(ask.fleet))
        desk.note(waiting=tuple(fleet for fleet in turn.waiting if fleet != ask.fleet))
        return Cue.CONTINUE


def _holder(desk: Desk) -> InitiativeHeld:
    """C4, C12: the next fleet in play after the last activator."""
    last = desk.turn.last_activator
    return InitiativeHeld(desk.rotation(last, skip=1)[0], "handed") if last else first_holder(desk)


def _offer_challenge(desk: Desk) -> AskChallenge | None:
    holder = desk.sides[desk.turn.holder]
    for fleet in desk.turn.waiting:
        side = desk.sides[fleet]
        if side.units:
            return AskChallenge(fleet, holder.id, side.command, holder.command, holder_bonus(desk.round))
    return None


def _settle_challenges(desk: Desk) -> Cue:
    """C6, C12: the holder rolls once, last, and wins ties. Among challengers the earlier wins a tie."""
    holder = desk.sides[desk.turn.holder]
    dice = {fleet: desk.chance.roll(1, "challenge", fleet)[0] for fleet in desk.turn.challengers}
    if dice:
        bonus = holder_bonus(desk.round)
        holder_die = desk.chance.roll(1, "challenge", holder.id)[0]
        totals = {fleet: die + desk.sides[fleet].command for fleet, die in dice.items()}
        best = max(totals, key=totals.__getitem__)
        beaten = totals[best] > holder_die + holder.command + bonus
        for fleet, die in dice.items():
            command = desk.sides[fleet].command
            won = beaten and fleet == best
            desk.emit(ChallengeRolled(fleet, holder.id, die, holder_die, command, holder.command, bonus, won))
    desk.emit(InitiativeSet(desk.rotation(desk.turn.holder)))
    desk.note(stage="turns")
    return Cue.OPEN


def _player_turn(desk: Desk) -> Cue | TurnAsk:
    """C2, C3, C8."""
    turn = desk.turn
    if turn.used < turn.allowance and (ready := desk.ready(turn.fleet)):
        least = LEAST_ALLOWANCE if desk.rules.must_activate_two else 1
        # With nobody else ready, stopping would only hand the turn straight back.
        may_stop = turn.used >= least and desk.next_ready() != turn.fleet
        return AskActivate(turn.fleet, tuple(Activate(unit) for unit in ready), "turn", may_stop)
    fleet = desk.next_ready()
    if fleet is None:
        return Cue.DONE
    penalty = desk.rules.failed_challenge_penalty if fleet in turn.failed else 0
    command = max(0, desk.sides[fleet].command - penalty)
    desk.emit(PlayerTurnStarted(fleet, command, max(LEAST_ALLOWANCE, command)))
    return Cue.CONTINUE
