"""A game of table mode in progress."""

from dataclasses import replace
from typing import Self

from game.engine.table import ask_afresh, step
from game.match.luck import outcome_for
from game.match.playthrough import Playthrough
from game.model.inputs import IllegalInput, Outcome
from game.model.record import Luck
from game.model.requests import Chance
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
        return table

    def _load(self, record: TableRecord) -> None:
        self.roster, self.by_hand, self.moves = record.roster, record.by_hand, list(record.moves)
        self._undone: list[TableMove] = []

    def record(self) -> TableRecord:
        moves = list(self.moves)
        moves[-1] = self._latest
        return TableRecord(self.roster, self.by_hand, tuple(moves))

    @property
    def events(self) -> tuple[TableEvent, ...]:
        """What the latest move brought about."""
        return self._latest.events

    @property
    def can_undo(self) -> bool:
        return len(self.moves) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def _step(self, given: TableInput) -> tuple[TableState, list[TableEvent]]:
        return step(self.roster, self.state, given)

    def submit(self, given: TableInput) -> None:
        """Raises `IllegalInput`, and then changes nothing."""
        events = self._give(given)
        if not self.by_hand:
            events += self._roll()
        if self.moves:
            self.moves[-1] = self._latest
        self._latest = TableMove(tuple(events), self.state, self._luck)
        self.moves.append(self._latest)
        self._undone.clear()

    def chance(self, request: Chance) -> Outcome:
        """What the computer would roll or draw."""
        return outcome_for(self._luck, request)

    def undo(self) -> None:
        if not self.can_undo:
            raise IllegalInput("There is nothing to undo.")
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
