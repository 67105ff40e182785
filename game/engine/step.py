"""The pure step function."""

from functools import partial

from game.engine.loop import run, take
from game.engine.referee import intervene
from game.engine.round import CHORES
from game.model.battle import Battle
from game.model.chance import Source, wait_for
from game.model.copying import changed
from game.model.events import Event
from game.model.inputs import IllegalInput, Input, Intervention
from game.model.state import Chore, State, Vessel
from game.model.turn import Turn
from game.rules.play import Play
from game.rules.sea_events import SEA_EVENTS


def _deployed(battle: Battle) -> dict[str, Vessel]:
    """Every vessel at its berth, with whatever damage it brought."""
    return {
        berth.id: Vessel(
            berth.id, unit.id, unit.fleet, berth.pose,
            ship.hull - berth.damage, ship.crew - berth.casualties, ship.speed,
            fate="afloat" if unit.arrives == 1 else "to_come",
        )
        for unit in battle.units.values()
        for ship in (unit.ship,)
        for berth in unit.berths
    }  # fmt: skip


def opening(battle: Battle) -> State:
    """The table as deployed, before any event."""
    vessels, fleets = _deployed(battle), tuple(fleet.id for fleet in battle.fleets)
    turn = Turn(str(battle.sequencer))  # only the battle carries a sequencer's code
    state = State(turn, vessels, fleets, battle.sea.wind_from, agenda=(Chore("round"),))
    hazards = {each.id: SEA_EVENTS[each.kind].present(battle, state, each) for each in battle.sea.presences}
    return changed(state, hazards=hazards)


def ask_afresh(battle: Battle, state: State) -> tuple[State, list[Event]]:
    """Forget what a state awaited, and run until today's rules need an input."""
    state = changed(state, awaiting=None, pending=None, outcomes=())
    return (state, []) if state.over else run(state, partial(_do_chore, battle, wait_for))


def step(battle: Battle, state: State, given: Input, source: Source = wait_for) -> tuple[State, list[Event]]:
    """Take what the state awaits, and run until the next input is needed.

    An intervention may be given in place of any decision. Raises `IllegalInput` with the reason.
    With a `source` of outcomes it runs on to the next decision, and no rule is run twice.
    """
    if state.awaiting is None:
        raise IllegalInput("The battle is over.")
    if not isinstance(given, Input):
        raise IllegalInput(f"{given!r} is not a decision.")
    return run(take(state, given, battle.name_of), partial(_do_chore, battle, source))


def _do_chore(battle: Battle, source: Source, state: State) -> tuple[State, list[Event]]:
    """The first on the agenda. A chore gives a question, or the chores that take its place."""
    play, agenda, pending, ask = Play(battle, state, source), state.agenda, state.pending, None
    if isinstance(pending, Intervention):
        agenda = intervene(play, pending) + agenda
    else:
        result = CHORES[agenda[0].name](play, agenda[0].subject, pending)
        if isinstance(result, tuple):
            agenda = result + agenda[1:]
        else:
            ask = result
    return changed(play.state, awaiting=ask, agenda=agenda, pending=None, outcomes=()), play.events
