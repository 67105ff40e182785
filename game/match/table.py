"""A game of table mode in progress."""

from collections import Counter
from dataclasses import replace
from typing import Self

from game.engine.table import ask_afresh, may_say_order, step
from game.match.luck import outcome_for
from game.match.playthrough import Playthrough
from game.model.inputs import Drawn, IllegalInput, Outcome, Rolled
from game.model.record import Luck
from game.model.requests import Chance, Draw, Roll
from game.model.table import Done, Roster, TableEvent, TableInput, TableMove, TableRecord, TableState
from game.model.turn import Turn


class Table(Playthrough[TableState, TableEvent]):
    """The first move starts round 1 and cannot be undone.

    Unless `by_hand`, dice and cubes come from `seed`, and the same ones come again after an undo.
    """

    _latest: TableMove

    def __init__(self, roster: Roster, seed: int, by_hand: bool = False) -> None:
        self._load(TableRecord(roster, by_hand, ()))
        self.state, self._luck = TableState(Turn(roster.sequencer)), Luck(seed, seed)
        self.submit(Done())

    @classmethod
    def resume(cls, record: TableRecord) -> Self:
        """Raises `IllegalInput` if no question can be asked where the record ends."""
        table = cls.__new__(cls)
        table._load(record)
        table._go_to(table.moves)
        for value in record.entered:
            if value in table.enterable():  # today's sequencer may ask for something else
                table.enter(value)
        return table

    def _load(self, record: TableRecord) -> None:
        self.roster, self.by_hand, self.moves = record.roster, record.by_hand, list(record.moves)
        self._undone: list[TableMove] = []
        self.entered: tuple[str, ...] = ()
        """The faces or cubes of a roll or a draw by hand, so far."""

    def record(self) -> TableRecord:
        moves = list(self.moves)
        moves[-1] = self._latest
        return TableRecord(self.roster, self.by_hand, tuple(moves), self.entered)

    @property
    def events(self) -> tuple[TableEvent, ...]:
        """What the latest move brought about."""
        return self._latest.events

    @property
    def can_undo(self) -> bool:
        return len(self.moves) > 1 or bool(self.entered)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self.entered

    def _step(self, given: TableInput) -> tuple[TableState, list[TableEvent]]:
        return step(self.roster, self.state, given)

    def submit(self, given: TableInput) -> None:
        """Raises `IllegalInput`, and then changes nothing."""
        events = self._give(given)
        self.entered = ()
        events += self._roll()
        if self.moves:
            self.moves[-1] = self._latest
        self._latest = TableMove(tuple(events), self.state, self._luck)
        self.moves.append(self._latest)
        self._undone.clear()

    def _left_to_players(self) -> bool:
        return self.by_hand or (self.roster.players_say and may_say_order(self.state))

    def enterable(self) -> list[str]:
        """The faces or cubes that could be entered next."""
        match request := self.state.awaiting:
            case Roll():
                return [str(face) for face in range(1, request.sides + 1)]
            case Draw():
                return [cube for cube, count in request.bag if count > self.entered.count(cube)]
        return []

    def enter(self, value: str) -> None:
        """One real die or cube. The last of a roll or a draw makes the move. Raises `IllegalInput`."""
        request = self.state.awaiting
        if not isinstance(request, Chance) or value not in self.enterable():
            raise IllegalInput("That cannot have come out.")
        self.entered += (value,)
        if len(self.entered) == request.count:
            self.submit(self.chance(request))

    def chance(self, request: Chance) -> Outcome:
        """What has been entered, and the computer's roll or draw for the rest."""
        rest = replace(request, count=request.count - len(self.entered))
        if isinstance(rest, Draw):
            taken = Counter(self.entered)
            rest = replace(rest, bag=tuple((cube, count - taken[cube]) for cube, count in rest.bag))
        outcome = outcome_for(self._luck, rest)
        if isinstance(outcome, Drawn):
            return Drawn(self.entered + outcome.cubes)
        return Rolled((*map(int, self.entered), *outcome.faces))

    def undo(self) -> None:
        if not self.can_undo:
            raise IllegalInput("There is nothing to undo.")
        if self.entered:
            self.entered = self.entered[:-1]
            return
        last = self.moves[-1]
        self._go_to(self.moves[:-1])
        self._undone.append(last)

    def redo(self) -> None:
        if not self.can_redo:
            raise IllegalInput("There is nothing to redo.")
        self._go_to([*self.moves, self._undone[-1]])
        self._undone.pop()

    def _go_to(self, moves: list[TableMove]) -> None:
        """Today's sequencer may go further from a move than the one that made it.

        That shows in `_latest`, but joins the moves only once play goes on, or redo would not fit.
        """
        move = moves[-1]
        try:
            state, events = ask_afresh(self.roster, move.state)
        except Exception as error:  # a sequencer trusts its notes, and may fail in any way on false ones
            raise IllegalInput("The record of this game has no decision that can come next.") from error
        self.moves, self.state, self._luck = moves, state, move.luck
        self._latest = replace(move, events=(*move.events, *events), state=state)
