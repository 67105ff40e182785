"""Table mode: a sequencer alone, for a game played with real miniatures."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from game.model.battle import Battle
from game.model.chance import ChanceNeeded, Outcomes, check_outcome
from game.model.inputs import Drawn, IllegalInput, Outcome, Rolled
from game.model.numbers import HouseRules
from game.model.requests import Chance, Draw, Roll
from game.model.ships import Colour
from game.model.turn import Turn
from game.model.turn_events import RoundStarted, TurnEvent, UnitActivated, turn_after
from game.sequencers import proceed
from game.sequencers.protocol import Cue, Desk, Side, TurnAsk, TurnDecision


@dataclass(frozen=True, slots=True)
class TableUnit:
    id: str
    name: str
    command: int


@dataclass(frozen=True, slots=True)
class TableFleet:
    id: str
    name: str
    colour: Colour
    units: tuple[TableUnit, ...]


@dataclass(frozen=True)
class Roster:
    """Who plays, and under which rules. `initiative` is the fleet that holds it first; empty to roll."""

    fleets: tuple[TableFleet, ...]
    sequencer: str = "bag"
    rules: HouseRules = HouseRules()  # noqa: RUF009 (frozen)
    initiative: str = ""

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Every fleet's and unit's name, by id."""
        units = {unit.id: unit.name for fleet in self.fleets for unit in fleet.units}
        return units | {fleet.id: fleet.name for fleet in self.fleets}

    def name_of(self, subject: str) -> str:
        return self.names.get(subject, subject)

    def colour_of(self, cube: str) -> str:
        """A fleet's colour; "half" and "special" are their own."""
        return next((fleet.colour for fleet in self.fleets if fleet.id == cube), cube)

    def sides(self, lost: frozenset[str]) -> list[Side]:
        sides = []
        for fleet in self.fleets:
            afloat = [unit for unit in fleet.units if unit.id not in lost]
            command = max((unit.command for unit in afloat), default=0)
            sides.append(
                Side(fleet.id, command, tuple(unit.id for unit in afloat), fleet.id == self.initiative)
            )
        return sides


def roster_of(battle: Battle) -> Roster:
    """A scenario's fleets and rules, without its ships and its sea."""
    fleets = tuple(
        TableFleet(f.id, f.name, f.colour, tuple(TableUnit(u.id, u.name, u.ship.command) for u in f.units))
        for f in battle.fleets
    )
    marked = {zone.id for zone in battle.zones if zone.initiative}
    holder = next((fleet.id for fleet in battle.fleets if fleet.zone in marked), "")
    return Roster(fleets, battle.sequencer, battle.rules, holder)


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


TableInput = TurnDecision | Outcome | Done | MarkLoss


@dataclass(frozen=True, slots=True)
class Position:
    turn: Turn
    awaiting: TurnAsk | Chance | Pause
    round: int = 0
    lost: frozenset[str] = frozenset()
    #: What the latest move brought about, each event with the turn before it.
    events: tuple[tuple[Turn, TurnEvent], ...] = ()
    #: The step that awaits chance, and its outcomes so far.
    pending: TurnDecision | None = None
    outcomes: tuple[Outcome, ...] = ()


def step(roster: Roster, at: Position, given: TableInput) -> Position:
    """The position after an input. Raises IllegalInput with the reason."""
    if isinstance(given, MarkLoss):
        return _mark(roster, at, given)
    if isinstance(at.awaiting, Roll | Draw):
        if not isinstance(given, Rolled | Drawn):
            raise IllegalInput("First enter the dice or the cubes.")
        check_outcome(at.awaiting, given)
        return _run(roster, replace(at, outcomes=(*at.outcomes, given)))
    if isinstance(at.awaiting, Pause):
        if at.awaiting.why == "over":
            raise IllegalInput("The game is over.")
        if not isinstance(given, Done):
            raise IllegalInput("First finish on the table, and say that it is done.")
        return _run(roster, _next_round(roster, at) if at.awaiting.why == "round_end" else at)
    if isinstance(given, Rolled | Drawn | Done):
        raise IllegalInput(f"{roster.name_of(at.awaiting.fleet)} must decide first.")
    return _run(roster, replace(at, pending=given))


def _mark(roster: Roster, at: Position, loss: MarkLoss) -> Position:
    name = roster.name_of(loss.unit)
    if all(unit.id != loss.unit for fleet in roster.fleets for unit in fleet.units):
        raise IllegalInput(f"There is no unit called {name}.")
    if isinstance(at.awaiting, Roll | Draw):
        raise IllegalInput("First enter the dice or the cubes.")
    if loss.lost == (loss.unit in at.lost):
        raise IllegalInput(f"{name} is {'already' if loss.lost else 'not'} lost.")
    if not loss.lost and at.awaiting != Pause("round_end"):
        # Its cube may be gone from the bag, and then the round could not end.
        raise IllegalInput(f"{name} can come back only between rounds. To mend a slip, undo.")
    at = replace(at, lost=at.lost ^ {loss.unit})
    return at if isinstance(at.awaiting, Pause) else _run(roster, at)


def _next_round(roster: Roster, at: Position) -> Position:
    units = {side.id: side.units for side in roster.sides(at.lost) if side.units}
    if len(units) < 2:
        return at
    event = RoundStarted(at.round + 1, units, roster.sequencer)
    return replace(
        at, round=event.round, turn=turn_after(at.turn, event), events=(*at.events, (at.turn, event))
    )


def _run(roster: Roster, at: Position) -> Position:
    """Let the sequencer proceed until it needs the players or chance."""
    sides = roster.sides(at.lost)
    if sum(bool(side.units) for side in sides) < 2:
        return replace(at, awaiting=Pause("over"))
    while True:
        desk = Desk(sides, roster.rules, at.round, at.turn, Outcomes(at.outcomes))
        try:
            cue = proceed(desk, at.pending, roster.name_of)
        except ChanceNeeded as needed:
            return replace(at, awaiting=needed.request)
        events, turn = list(at.events), at.turn
        for event in desk.events:
            events.append((turn, event))
            turn = turn_after(turn, event)
        at = replace(at, turn=desk.turn, events=tuple(events), pending=None, outcomes=())
        if not isinstance(cue, Cue):
            return replace(at, awaiting=cue)
        if cue is Cue.ACT and isinstance(acting := desk.events[-1], UnitActivated):
            return replace(at, awaiting=Pause("act", acting))
        if cue in (Cue.TRIGGER, Cue.DONE):
            return replace(at, awaiting=Pause("event" if cue is Cue.TRIGGER else "round_end"))


Move = tuple[TableInput, ...]
"""One thing that the players did, with the dice and cubes that followed it by themselves."""


class Table:
    """A game in progress. The first move starts round 1 and cannot be undone.

    Unless `by_hand`, dice and cubes come from `seed`, and the same ones come again after an undo.
    """

    def __init__(self, roster: Roster, seed: int, by_hand: bool = False, moves: Iterable[Move] = ()) -> None:
        self.roster = roster
        self.seed = seed
        self.by_hand = by_hand
        self.moves: list[Move] = []
        self.positions = [Position(Turn(roster.sequencer), Pause("round_end"))]
        self._undone: list[Move] = []
        for move in moves:
            self._play(move)
        if not self.moves:
            self.submit(Done())

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def can_undo(self) -> bool:
        return len(self.moves) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def submit(self, given: TableInput) -> None:
        """Raises IllegalInput, and then changes nothing."""
        move = [given]
        at = step(self.roster, replace(self.position, events=()), given)
        while not self.by_hand and isinstance(at.awaiting, Roll | Draw):
            move.append(self.chance(at.awaiting, sum(isinstance(each, Rolled | Drawn) for each in move)))
            at = step(self.roster, at, move[-1])
        self.moves.append(tuple(move))
        self.positions.append(at)
        self._undone.clear()

    def chance(self, request: Chance, ahead: int = 0) -> Outcome:
        """What the computer would roll or draw, `ahead` outcomes from now."""
        count = ahead + sum(isinstance(each, Rolled | Drawn) for move in self.moves for each in move)
        rng = random.Random(f"{self.seed}:{count}")
        if isinstance(request, Roll):
            return Rolled(tuple(rng.randint(1, request.sides) for _ in range(request.count)))
        cubes = [cube for cube, left in request.bag for _ in range(left)]
        rng.shuffle(cubes)
        return Drawn(tuple(cubes[: request.count]))

    def undo(self) -> None:
        if not self.can_undo:
            raise IllegalInput("There is nothing to undo.")
        self.positions.pop()
        self._undone.append(self.moves.pop())

    def redo(self) -> None:
        if not self.can_redo:
            raise IllegalInput("There is nothing to redo.")
        self._play(self._undone.pop())

    def _play(self, move: Move) -> None:
        at = replace(self.position, events=())
        for given in move:
            at = step(self.roster, at, given)
        self.moves.append(move)
        self.positions.append(at)
