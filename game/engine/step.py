"""The pure step function."""

from game.engine.referee import intervene
from game.engine.round import CHORES
from game.model.battle import Battle
from game.model.chance import ChanceNeeded, check_outcome
from game.model.copying import changed
from game.model.events import Event
from game.model.inputs import Decision, IllegalInput, Input, Intervention, Outcome
from game.model.requests import Chance
from game.model.state import Chore, State, Vessel
from game.model.turn import Turn
from game.rules.play import Play
from game.rules.sea_events import SEA_EVENTS


def deployed(battle: Battle) -> dict[str, Vessel]:
    """Every vessel at its berth, unharmed."""
    return {
        berth.id: Vessel(berth.id, unit.id, unit.fleet, berth.pose, ship.hull, ship.crew, ship.speed)
        for unit in battle.units.values()
        for ship in (unit.ship,)
        for berth in unit.berths
    }


def opening(battle: Battle) -> State:
    """The table as deployed, before any event."""
    vessels, fleets = deployed(battle), tuple(fleet.id for fleet in battle.fleets)
    state = State(Turn(battle.sequencer), vessels, fleets, battle.sea.wind_from, agenda=(Chore("round"),))
    hazards = {each.id: SEA_EVENTS[each.kind].present(battle, state, each) for each in battle.sea.presences}
    return changed(state, hazards=hazards)


def begin(battle: Battle) -> tuple[State, list[Event]]:
    """Run from the opening until the first input is needed."""
    return _run(battle, opening(battle))


def step(battle: Battle, state: State, given: Input) -> tuple[State, list[Event]]:
    """Take what the state awaits, and run until the next input is needed.

    An intervention may be given in place of any decision. Raises `IllegalInput` with the reason.
    """
    awaiting = state.awaiting
    if awaiting is None:
        raise IllegalInput("The battle is over.")
    if isinstance(given, Outcome):
        if not isinstance(awaiting, Chance):
            raise IllegalInput(f"{battle.name_of(awaiting.fleet)} must decide first.")
        check_outcome(awaiting, given)
        return _run(battle, changed(state, outcomes=(*state.outcomes, given)))
    if isinstance(awaiting, Chance):
        raise IllegalInput("The dice or the draw come first.")
    if not isinstance(given, Decision | Intervention):
        raise IllegalInput(f"{given!r} is not a decision.")
    return _run(battle, changed(state, pending=given))


def _run(battle: Battle, state: State) -> tuple[State, list[Event]]:
    """Work through the agenda. A chore gives a question, or the chores that take its place."""
    events: list[Event] = []
    while True:
        play, agenda, pending = Play(battle, state), state.agenda, state.pending
        ask = None
        try:
            if isinstance(pending, Intervention):
                agenda = intervene(play, pending) + agenda
            else:
                result = CHORES[agenda[0].name](play, agenda[0].subject, pending)
                if isinstance(result, tuple):
                    agenda = result + agenda[1:]
                else:
                    ask = result
        except ChanceNeeded as need:
            return changed(state, awaiting=need.request), events
        events += play.events
        state = changed(play.state, awaiting=ask, agenda=agenda, pending=None, outcomes=())
        if ask or state.result:
            return state, events
