"""Next round's initiative under Command: the forecast for a battle, and what a fleet can do about it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from game.engine.readout import readout_of
from game.engine.round import sides_of
from game.model.battle import Battle
from game.model.readout import Readout
from game.model.state import State
from game.rules.units import highest_command, to_come
from game.sequencers.forecast import challengers, heir_of, next_holder, ready_counts
from game.sequencers.protocol import Side
from game.story.words import spelt


@dataclass(frozen=True, slots=True)
class Forecast:
    """The next contest for the initiative. `holder` is empty while that is open."""

    holder: str
    #: The chance of each fleet that may challenge.
    odds: Mapping[str, Fraction]


def forecast(battle: Battle, state: State, readout: Readout) -> Forecast | None:
    """This round's contest until it is settled, and then the next round's. None if there is to be none."""
    turn, sides = state.turn, sides_of(battle, state)
    if turn.sequencer != "command":
        return None
    if turn.order:
        coming = _next_round(battle, state, readout)
        if coming is None:
            return None
        # Reinforcements come on before the next round starts, and would pass for ready units.
        done = state.phase == "end" and turn.last_activator
        holder = heir_of(coming, turn.last_activator) if done else next_holder(sides, turn, coming)
        sides = coming
    elif state.phase == "end" and turn.last_activator:
        holder = heir_of(sides, turn.last_activator)  # a round has begun, but the turn has the old holder
    else:
        holder = turn.holder
    return Forecast(holder, challengers(sides, holder, readout.bonus) if holder else {})


def _next_round(battle: Battle, state: State, readout: Readout) -> list[Side] | None:
    """The fleets less those that must withdraw, and with their reinforcements."""
    if state.over or state.round >= battle.rounds or state.next_sequencer not in ("", "command"):
        return None
    sides, staying = [], set()
    for side in sides_of(battle, state):
        standing = readout.fleets[side.id]
        awaited = [unit for unit in battle.fleet(side.id).units if to_come(state, unit)]
        units = (*side.units, *(unit.id for unit in awaited if unit.arrives <= state.round + 1))
        if awaited or (units and standing.lost < standing.withdraws_at):
            staying.add(side.allies)
        else:
            units = ()
        sides.append(replace(side, units=units, command=highest_command(battle, units)))
    return sides if len(staying) > 1 else None


def initiative_advice(battle: Battle, state: State, fleet: str) -> str:
    """What `fleet` should know before it activates a unit, ends its turn or gives orders. Often nothing."""
    turn = state.turn
    if turn.sequencer != "command" or state.phase != "activations" or turn.fleet != fleet:
        return ""
    coming = _next_round(battle, state, readout_of(battle, state))
    if coming is None or not (heir := heir_of(coming, fleet)):
        return ""

    def called(holder: str) -> str:
        return "you" if holder == fleet else battle.name_of(holder)

    others = ready_counts(sides_of(battle, state), turn)
    own = others.pop(fleet, 0)
    if not others:
        last = own + bool(state.activation) == 1
        why = "This is the round's last unit" if last else "Only you have units left to act"
        return f"{why}, so next round's initiative goes to {called(heir)}."
    # The holder if this fleet finishes first.
    after = heir_of(coming, next(iter(others))) if len(others) == 1 else ""
    if not own:
        return f"This is your last unit, so next round's initiative goes to {called(after)}." * bool(after)
    if state.activation or after == heir:
        return ""
    least = battle.rules.stop_after
    # Nobody may pass, so with this few units the others all finish in their next turns.
    forced = max(others.values()) <= min(least, battle.rules.least_allowance)
    if own > turn.allowance - turn.used:
        return f"You will have to act last, so next round's initiative goes to {called(heir)}." * forced
    units = {1: "your last unit", 2: "both units"}.get(own, f"all {spelt(own)} units")
    if not after:
        return f"Activate {units} now, or next round's initiative goes to {called(heir)}." * forced
    gain = "win" if after == fleet else f"give {called(after)}"
    advice = f"Activate {units} now to {gain} next round's initiative"
    if turn.used + own <= least:
        return f"{advice}."
    return f"{advice}; end the turn early and {called(heir)} {'will' if forced else 'may'} get it."
