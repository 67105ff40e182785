"""Table mode's data: a sequencer alone, for a game played with real miniatures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from game.model.battle import Battle
from game.model.copying import changed
from game.model.inputs import Outcome, TurnDecision
from game.model.names import Named, told_apart
from game.model.numbers import HouseRules
from game.model.record import Luck
from game.model.requests import Chance, TurnAsk
from game.model.turn import HALF, SPECIAL, Turn
from game.model.turn_events import RoundStarted, TurnEvent, UnitActivated, turn_after

CubeColour = Literal[
    "black", "red", "white", "green", "blue", "orange", "yellow", "violet", "pink", "brown", "tan", "grey"
]


@dataclass(frozen=True, slots=True)
class TableUnit:
    id: str
    name: str
    command: int


@dataclass(frozen=True, slots=True)
class TableFleet:
    id: str
    name: str
    colour: CubeColour
    units: tuple[TableUnit, ...]


@dataclass(frozen=True)
class Roster:
    """Who plays, and under which rules. `initiative` is the fleet that holds it first; empty to roll."""

    fleets: tuple[TableFleet, ...]
    sequencer: str = "bag"
    rules: HouseRules = HouseRules()  # noqa: RUF009 (frozen)
    initiative: str = ""
    #: Whether the players say who goes first, wherever the sequencer would roll for it.
    players_say: bool = False
    #: Whether to speak of fleets that move and fire, as a battle does.
    naval: bool = False
    half_colour: CubeColour = "yellow"
    special_colour: CubeColour = "violet"
    #: An event for each face of a die. With none, the players see to events themselves.
    event_table: tuple[str, ...] = ()

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Every fleet's and unit's name as it was entered, by id."""
        units = {unit.id: unit.name for fleet in self.fleets for unit in fleet.units}
        return units | {fleet.id: fleet.name for fleet in self.fleets}

    @cached_property
    def _shown(self) -> Mapping[str, str]:
        fleets = [Named(fleet.colour, {fleet.id: fleet.name}) for fleet in self.fleets]
        units = [Named(fleet.colour, {unit.id: unit.name}) for fleet in self.fleets for unit in fleet.units]
        return told_apart(fleets, units)

    def name_of(self, subject: str) -> str:
        """What to call a fleet or unit: no other is called the same."""
        return self._shown.get(subject, subject)

    @cached_property
    def colours(self) -> Mapping[str, CubeColour]:
        """By fleet id, "half" and "special"."""
        shared = {HALF: self.half_colour, SPECIAL: self.special_colour}
        return {fleet.id: fleet.colour for fleet in self.fleets} | shared

    def colour_of(self, cube: str) -> CubeColour:
        return self.colours[cube]


def roster_of(battle: Battle) -> Roster:
    """A scenario's fleets and rules, without its ships and its sea."""
    fleets = tuple(
        TableFleet(f.id, f.name, f.colour, tuple(TableUnit(u.id, u.name, u.ship.command) for u in f.units))
        for f in battle.fleets
    )
    marked = {zone.id for zone in battle.zones if zone.initiative}
    holder = next((fleet.id for fleet in battle.fleets if fleet.zone in marked), "")
    return Roster(fleets, battle.sequencer, battle.rules, holder, naval=True)


@dataclass(frozen=True, slots=True)
class Pause:
    """The players have something to do on the table. After "over", one fleet at most is left."""

    why: Literal["act", "event", "round_end", "over"]
    acting: UnitActivated | None = None


@dataclass(frozen=True, slots=True)
class Done:
    """The players have done what the pause was for."""

    type: Literal["done"] = "done"


@dataclass(frozen=True, slots=True)
class MarkLoss:
    """A unit is lost; or, between rounds, is back in the game."""

    unit: str
    lost: bool = True
    type: Literal["loss"] = "loss"


@dataclass(frozen=True, slots=True)
class LossMarked:
    unit: str
    lost: bool
    type: Literal["loss_marked"] = "loss_marked"


@dataclass(frozen=True, slots=True)
class SayOrder:
    """In place of a roll for the initiative. Fleets left out follow in the roster's order."""

    order: tuple[str, ...]
    type: Literal["say_order"] = "say_order"


@dataclass(frozen=True, slots=True)
class OrderSaid:
    order: tuple[str, ...]
    type: Literal["order_said"] = "order_said"


@dataclass(frozen=True, slots=True)
class EventRolled:
    """`row` counts from 1 down the roster's event table."""

    row: int
    type: Literal["event_rolled"] = "event_rolled"


TableInput = TurnDecision | Outcome | Done | MarkLoss | SayOrder
TableEvent = TurnEvent | LossMarked | OrderSaid | EventRolled


@dataclass(frozen=True)
class TableState:
    turn: Turn
    round: int = 0
    lost: frozenset[str] = frozenset()
    #: The order that the players gave for this round, if they did.
    said: tuple[str, ...] = ()
    #: The row of the latest event; 0 before any.
    event_row: int = 0

    #: The engine's own place, as in a battle's state. `awaiting` is None for a question yet to be asked.
    awaiting: TurnAsk | Chance | Pause | None = Pause("round_end")
    pending: TurnDecision | None = None
    outcomes: tuple[Outcome, ...] = ()

    @property
    def over(self) -> bool:
        return self.awaiting == Pause("over")


def apply_at_table(state: TableState, event: TableEvent) -> TableState:
    """The state once `event` has happened."""
    if isinstance(event, LossMarked):
        return changed(state, lost=state.lost | {event.unit} if event.lost else state.lost - {event.unit})
    if isinstance(event, OrderSaid):
        return changed(state, said=event.order)
    if isinstance(event, EventRolled):
        return changed(state, event_row=event.row)
    if isinstance(event, RoundStarted):
        state = changed(state, round=event.round, said=())
    return changed(state, turn=turn_after(state.turn, event))


@dataclass(frozen=True, slots=True)
class TableMove:
    """One thing that the players did: the events that followed, and where it left the game."""

    events: tuple[TableEvent, ...]
    state: TableState
    luck: Luck


@dataclass(frozen=True, slots=True)
class TableRecord:
    """What a table game's file holds. The first move starts round 1."""

    roster: Roster
    by_hand: bool
    moves: tuple[TableMove, ...]
    #: The faces or cubes of a roll or a draw that is partly entered.
    entered: tuple[str, ...] = ()
