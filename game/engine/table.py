"""Table mode's step function: a sequencer, with a pause wherever a battle would play its rules."""

from functools import partial

from game.engine.loop import run, take
from game.model.chance import Outcomes
from game.model.copying import changed
from game.model.inputs import IllegalInput
from game.model.requests import Ask, Chance, Roll, TurnAsk
from game.model.table import (
    Done,
    EventRolled,
    LossMarked,
    MarkLoss,
    OrderSaid,
    Pause,
    Roster,
    SayOrder,
    TableEvent,
    TableInput,
    TableState,
    apply_at_table,
)
from game.model.turn_events import RoundStarted, UnitActivated
from game.sequencers import proceed
from game.sequencers.protocol import Cue, Side, TurnDraft

Stepped = tuple[TableState, list[TableEvent]]


def sides_at_table(roster: Roster, state: TableState) -> list[Side]:
    """The fleets as a sequencer sees them."""
    sides = []
    for fleet in roster.fleets:
        afloat = [unit for unit in fleet.units if unit.id not in state.lost]
        command = max((unit.command for unit in afloat), default=0)
        sides.append(
            Side(fleet.id, command, tuple(unit.id for unit in afloat), fleet.id == roster.initiative)
        )
    return sides


def may_say_order(state: TableState) -> bool:
    """Whether the initiative is about to be rolled for."""
    ask = state.awaiting
    return isinstance(ask, Roll) and ask.purpose == "initiative" and not state.outcomes


def ask_afresh(roster: Roster, state: TableState) -> Stepped:
    """Run until today's sequencer needs an input, unless the players are busy on the table."""
    return (state, []) if isinstance(state.awaiting, Pause) else run(state, partial(_sequence, roster))


def step(roster: Roster, state: TableState, given: TableInput) -> Stepped:
    """Take an input, and run until the next is needed. Raises `IllegalInput` with the reason."""
    awaiting = state.awaiting
    if isinstance(given, MarkLoss) and not isinstance(awaiting, Chance):
        return _after(roster, state, _loss(roster, state, given))
    if isinstance(given, SayOrder):
        return _after(roster, state, _order(roster, state, given))
    if isinstance(given, Done) and isinstance(awaiting, Ask):
        raise IllegalInput(f"{roster.name_of(awaiting.fleet)} must decide first.")
    if not isinstance(awaiting, Pause):
        return ask_afresh(roster, take(state, given, roster.name_of))
    if state.over:
        raise IllegalInput("The game is over.")
    if not isinstance(given, Done):
        raise IllegalInput("First finish on the table, and say that it is done.")
    state = changed(state, awaiting=None)
    units = {side.id: side.units for side in sides_at_table(roster, state) if side.units}
    if awaiting.why == "round_end" and len(units) > 1:
        return _after(roster, state, RoundStarted(state.round + 1, units, roster.sequencer))
    return ask_afresh(roster, state)


def _after(roster: Roster, state: TableState, event: TableEvent) -> Stepped:
    state, events = ask_afresh(roster, apply_at_table(state, event))
    return state, [event, *events]


def _order(roster: Roster, state: TableState, given: SayOrder) -> OrderSaid:
    if not may_say_order(state):
        raise IllegalInput("Who goes first can be said only in place of rolling for it.")
    in_play = {side.id for side in sides_at_table(roster, state) if side.units}
    if not given.order or len(in_play.intersection(given.order)) < len(given.order):
        raise IllegalInput("Name those still in play, each once.")
    return OrderSaid(given.order)


def _loss(roster: Roster, state: TableState, loss: MarkLoss) -> LossMarked:
    name = roster.name_of(loss.unit)
    if all(unit.id != loss.unit for fleet in roster.fleets for unit in fleet.units):
        raise IllegalInput(f"There is no unit called {name}.")
    if loss.lost == (loss.unit in state.lost):
        raise IllegalInput(f"{'Already' if loss.lost else 'Not'} lost: {name}.")
    if not loss.lost and state.awaiting != Pause("round_end"):
        # Its cube may be gone from the bag, and then the round could not end.
        raise IllegalInput(f"{name} can come back only between rounds. To mend a slip, undo.")
    return LossMarked(loss.unit, loss.lost)


def _sequence(roster: Roster, state: TableState) -> Stepped:
    sides = sides_at_table(roster, state)
    if sum(bool(side.units) for side in sides) < 2:
        return changed(state, awaiting=Pause("over")), []
    draft = TurnDraft(sides, roster.rules, state.round, state.turn, Outcomes(state.outcomes))
    draft.said = state.said
    cue = proceed(draft, state.pending, roster.name_of)
    awaiting: TurnAsk | Pause | None = None
    if not isinstance(cue, Cue):
        awaiting = cue
    elif cue is Cue.ACT and isinstance(acting := draft.events[-1], UnitActivated):
        awaiting = Pause("act", acting)
    elif cue in (Cue.TRIGGER, Cue.DONE):
        awaiting = Pause("event" if cue is Cue.TRIGGER else "round_end")
    state = changed(state, turn=draft.turn, awaiting=awaiting)
    if cue is Cue.TRIGGER and (rows := len(roster.event_table)):
        event = EventRolled(draft.chance.roll(1, "which_event", sides=rows)[0] if rows > 1 else 1)
        return apply_at_table(state, event), [*draft.events, event]
    return state, [*draft.events]
