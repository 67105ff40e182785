"""A round as chores: start, activations, boarding and end."""

from collections.abc import Callable, Mapping

from game.engine.orders import give_orders
from game.model.battle import Battle
from game.model.inputs import Board, Decision, IllegalInput, Pass
from game.model.requests import Ask, AskBoard
from game.model.state import Chore, State
from game.model.turn_events import PhaseStarted, RoundStarted
from game.rules.boarding import boardings, fight
from game.rules.damage import upkeep
from game.rules.layout import layout_of
from game.rules.objectives import score_objectives
from game.rules.play import Play
from game.rules.reinforcements import bring_reinforcements
from game.rules.sea_events import SEA_EVENTS, draw_event, hazard_acts
from game.rules.sea_events.weather import end_spell
from game.rules.units import highest_command, units_afloat
from game.rules.victory import judge
from game.sequencers import proceed
from game.sequencers.protocol import Cue, Side, TurnDraft

Chores = tuple[Chore, ...]
_SEQUENCE, _ORDERS = Chore("sequence"), Chore("orders")


def sides_of(battle: Battle, state: State) -> list[Side]:
    """The fleets as a sequencer sees them."""
    musters = layout_of(battle, state).musters
    if Side not in musters:
        musters[Side] = _sides(battle, state)
    return [*musters[Side]]


def _sides(battle: Battle, state: State) -> list[Side]:
    marked = [zone.id for zone in battle.zones if zone.initiative]
    sides = []
    for fleet in battle.fleets:
        units = units_afloat(state, fleet.id)
        command = highest_command(battle, units)
        sides.append(Side(fleet.id, command, units, fleet.zone in marked, battle.team_of[fleet.id]))
    return sides


def _round(play: Play, _subject: str, _decision: Decision | None) -> Chores:
    bring_reinforcements(play)
    state = play.state
    units = {fleet: units_afloat(state, fleet) for fleet in state.in_play}
    play.emit(RoundStarted(state.round + 1, units, state.next_sequencer or state.turn.sequencer))
    play.emit(PhaseStarted("start"))
    # With only reinforcements left to come, there is nobody to take a turn.
    return (_SEQUENCE,) if any(units.values()) else (Chore("end"),)


def _sequence(play: Play, _subject: str, decision: Decision | None) -> Ask | Chores:
    battle, state = play.battle, play.state
    draft = TurnDraft(sides_of(battle, state), battle.rules, state.round, state.turn, play.chance)
    draft.asked = state.awaiting if decision and isinstance(state.awaiting, Ask) else None
    cue = proceed(draft, decision, battle.name_of, battle.sequencer)
    if not isinstance(cue, Cue):
        return cue
    play.adopt(draft.turn, draft.events)
    match cue:
        case Cue.ACT:
            return _ORDERS, _SEQUENCE
        case Cue.TRIGGER:
            # Before the activations nobody has had the chance to get clear, so nothing wakes.
            woken = _due(state, woken=True) if state.phase == "activations" else ()
            return *woken, Chore("event"), _SEQUENCE
        case Cue.OPEN:
            play.emit(PhaseStarted("activations"))
        case Cue.DONE:
            play.emit(PhaseStarted("boarding"))
            return *(Chore("board", fleet) for fleet in draft.turn.order), Chore("end")
    return (_SEQUENCE,)


def _due(state: State, woken: bool = False) -> Chores:
    return tuple(
        Chore("hazard", hazard.id)
        for hazard in state.hazards.values()
        if hazard.due <= state.round and (SEA_EVENTS[hazard.kind].wakes or not woken)
    )


def _orders(play: Play, _subject: str, decision: Decision | None) -> Ask | Chores:
    result = give_orders(play, decision)
    if result is not None:
        return result
    return (_ORDERS,) if play.state.activation else ()


def _event(play: Play, _subject: str, _decision: Decision | None) -> Chores:
    draw_event(play)
    return ()


def _hazard(play: Play, hazard: str, _decision: Decision | None) -> Chores:
    hazard_acts(play, hazard)
    return ()


def _board(play: Play, fleet: str, decision: Decision | None) -> Ask | Chores:
    options = boardings(play.battle, play.state, fleet)
    if not options or isinstance(decision, Pass):
        return ()
    if decision is None:
        return AskBoard(fleet, options)
    if not isinstance(decision, Board):
        raise IllegalInput("Choose a vessel to board, or board no more.")
    if decision not in options:
        one, other = (play.battle.name_of(name) for name in (decision.vessel, decision.target))
        reach = play.battle.numbers.boarding_range
        raise IllegalInput(f'{one} cannot board {other}: it needs an enemy within {reach:g}", once a round.')
    fight(play, decision)
    return (Chore("board", fleet),)


def _end(play: Play, _subject: str, _decision: Decision | None) -> Chores:
    play.emit(PhaseStarted("end"))
    ships = play.battle.ships
    tended = (v.id for v in play.state.afloat() if v.conditions or "regrowth" in ships[v.id].traits)
    return *(Chore("upkeep", vessel) for vessel in tended), *_due(play.state), Chore("judge")


def _upkeep(play: Play, vessel: str, _decision: Decision | None) -> Chores:
    upkeep(play, vessel)
    return ()


def _judge(play: Play, _subject: str, _decision: Decision | None) -> Chores:
    end_spell(play)
    score_objectives(play)
    judge(play)
    return () if play.state.result else (Chore("round"),)


#: Saves hold these names, in a state's agenda.
CHORES: Mapping[str, Callable[[Play, str, Decision | None], Ask | Chores]] = {
    "round": _round,
    "sequence": _sequence,
    "orders": _orders,
    "event": _event,
    "hazard": _hazard,
    "board": _board,
    "end": _end,
    "upkeep": _upkeep,
    "judge": _judge,
}
