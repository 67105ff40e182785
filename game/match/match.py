"""A battle being played: seats, dice, history, undo and the referee's hand."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Self

from game.engine.step import begin, opening, step
from game.match.history import decisions_after
from game.match.luck import FORCE_CUBES, FORCE_DICE, NEW_ROLLS, ai_key, luck_after, outcome_for
from game.match.seats import HUMAN, Question, Seat, check_seat
from game.model.battle import Battle
from game.model.chance import check_in_bag
from game.model.events import Event
from game.model.inputs import Decision, IllegalInput, Input, Intervention, Outcome, Remark
from game.model.record import Checkpoint, Luck, Record
from game.model.requests import Ask, Chance
from game.model.state import Result, State

REWIND = "rewind"
SET_SEAT = "set_seat"


class Match:
    """Rolls the dice and draws the cubes, so its state always awaits a decision, or is over.

    One seed and the same decisions give the same battle. `ai_seed` defaults to `seed`.
    """

    state: State
    events: list[Event]

    def __init__(
        self,
        battle: Battle,
        seats: Sequence[Seat],
        seed: int = 0,
        referee: bool = False,
        *,
        ai_seed: int | None = None,
        forced_cubes: Sequence[str] = (),
        forced_dice: Sequence[int] = (),
    ) -> None:
        if len(seats) != len(battle.fleets):
            raise ValueError(
                f"{battle.name} has {len(battle.fleets)} fleets, but {len(seats)} seats were given."
            )
        luck = Luck(seed, seed if ai_seed is None else ai_seed, {}, tuple(forced_cubes), tuple(forced_dice))
        start = Checkpoint(0, 0, opening(battle), luck)
        self._load(Record(battle, (), (), (), (start,), start.state, luck, referee), seats)
        self.state, self.events = begin(battle)
        self._settle()

    @classmethod
    def resume(cls, record: Record) -> Self:
        match = cls.__new__(cls)
        match._load(record, record.seats)
        return match

    def _load(self, record: Record, seats: Sequence[Seat]) -> None:
        for seat in seats:
            check_seat(seat)
        self.battle = record.battle
        self.referee = record.referee
        self.state = record.state
        self.events = list(record.events)
        self._seats = dict(zip((fleet.id for fleet in record.battle.fleets), seats, strict=True))
        self._luck = record.luck
        self._inputs: list[Input] = list(record.inputs)
        self._checkpoints = list(record.checkpoints)
        self._undo: list[tuple[Checkpoint, Decision]] = []
        self._redo: list[Decision] = []

    def record(self) -> Record:
        """A snapshot, safe to hand to another thread."""
        return Record(
            self.battle, self.seats, tuple(self.events), tuple(self._inputs), tuple(self._checkpoints),
            self.state, self._luck, self.referee,
        )  # fmt: skip

    @property
    def seats(self) -> tuple[str, ...]:
        """A bot of your own cannot be saved, so it is listed as human."""
        return tuple(seat if isinstance(seat, str) else HUMAN for seat in self._seats.values())

    @property
    def over(self) -> bool:
        return self.state.result is not None

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def seat_to_act(self) -> str | None:
        ask = self.state.awaiting
        return self.seats[list(self._seats).index(ask.fleet)] if isinstance(ask, Ask) else None

    def submit(self, given: Decision | Intervention) -> list[Event]:
        """Take a decision or an intervention, and return the events that follow. Raises `IllegalInput`."""
        events = self._play(given)
        self._redo.clear()
        return events

    def _play(self, given: Decision | Intervention) -> list[Event]:
        before = self._here()
        self._give(given)
        self._settle()
        asked, now = before.state.awaiting, self.state.awaiting
        same_seat = asked is not None and now is not None and asked.fleet == now.fleet
        if isinstance(given, Decision) and same_seat and len(self._inputs) == before.inputs + 1:
            self._undo.append((before, given))
        else:
            self._undo.clear()
        return self.events[before.events :]

    def _give(self, given: Input) -> None:
        awaited = self.state.awaiting
        self.state, events = step(self.battle, self.state, given)
        assert awaited is not None
        self._luck = luck_after(self._luck, awaited, given)
        self._inputs.append(given)
        self.events += events

    def _settle(self) -> None:
        while isinstance(self.state.awaiting, Chance):
            self._give(outcome_for(self._luck, self.state.awaiting))
        if self.state.round > self._checkpoints[-1].state.round and not self.over:
            self._checkpoints.append(self._here())

    def _here(self) -> Checkpoint:
        return Checkpoint(len(self.events), len(self._inputs), self.state, self._luck)

    def _go_back(self, point: Checkpoint) -> None:
        self.state, self._luck = point.state, point.luck
        del self.events[point.events :], self._inputs[point.inputs :]
        self._checkpoints = [each for each in self._checkpoints if each.inputs <= point.inputs]

    # Bots

    def question(self) -> Question:
        """What the bot whose decision it is must answer."""
        ask = self.state.awaiting
        if not isinstance(ask, Ask) or self._seats[ask.fleet] == HUMAN:
            raise IllegalInput("No bot has a decision to make.")
        return Question(self.battle, self.state, self._seats[ask.fleet], ai_key(self._luck, ask.fleet))

    def accept(self, question: Question, decision: Decision) -> list[Event]:
        """Submit a bot's answer, unless the match has moved on since the question."""
        ask = self.state.awaiting
        current = (
            ask is not None and self._seats.get(ask.fleet) == question.seat and question == self.question()
        )
        return self.submit(decision) if current else []

    def play_out(self) -> Result | None:
        """Let the bots play until the battle is over, or a person must decide."""
        while (ask := self.state.awaiting) and self._seats[ask.fleet] != HUMAN:
            self.submit(self.question().answer())
        return self.result

    # Undo reaches back to the last draw, roll or change of seat.

    @property
    def can_undo(self) -> bool:
        return bool(self._undo) and self.seat_to_act == HUMAN

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if not self.can_undo:
            raise IllegalInput("Undo stops at the last draw, roll or change of seat.")
        point, decision = self._undo.pop()
        self._go_back(point)
        self._redo.append(decision)

    def redo(self) -> list[Event]:
        if not self._redo:
            raise IllegalInput("There is nothing to redo.")
        return self._play(self._redo.pop())

    def branch(self, event_index: int) -> Self:
        """A new match that plays on from the last decision at or before an event."""
        other = self.resume(self.record())
        other._seats = dict(self._seats)
        other._go_back(self._last_decision(lambda point: point.events <= event_index))
        return other

    def _last_decision(self, early_enough: Callable[[Checkpoint], bool]) -> Checkpoint:
        """The latest point that awaited a decision and is early enough, or else the very first."""
        rounds = self._checkpoints[1:]
        if not rounds:
            raise IllegalInput("This battle had no decision to go back to.")
        start = [rounds[0], *takewhile(early_enough, rounds)][-1]
        return [start, *takewhile(early_enough, decisions_after(self.record(), start))][-1]

    # The referee

    def rewind(self, new_rolls: bool = False) -> list[Event]:
        """Take back the last decision or intervention, past any dice. Returns the marks left in the log.

        The same rolls come again unless `new_rolls` is set.
        """
        taken = [i for i, given in enumerate(self._inputs) if not isinstance(given, Outcome | Remark)]
        if not taken:
            raise IllegalInput("There is nothing to rewind.")
        point = self._last_decision(lambda each: each.inputs <= taken[-1])
        lasting = (REWIND, NEW_ROLLS, SET_SEAT)
        marks = [
            each
            for each in self._inputs[point.inputs :]
            if isinstance(each, Remark) and each.action in lasting
        ]
        self._go_back(point)
        for mark in (*marks, Remark(REWIND), *([Remark(NEW_ROLLS)] if new_rolls else [])):
            self.submit(mark)
        return self.events[point.events :]

    def force_cubes(self, cubes: Sequence[str]) -> list[Event]:
        """Choose the next cubes out of the bag: fleet ids, "half" or "special"."""
        turn = self.state.turn
        if not turn.filled:
            raise IllegalInput("There is no bag in this round.")
        check_in_bag(turn.bag, tuple(cubes))
        return self.submit(Remark(FORCE_CUBES, " ".join(cubes)))

    def force_dice(self, faces: Sequence[int]) -> list[Event]:
        """Choose the next dice, whoever rolls them. Which event is drawn stays blind."""
        if not all(face in range(1, 7) for face in faces):
            raise IllegalInput("A die shows 1 to 6.")
        return self.submit(Remark(FORCE_DICE, " ".join(map(str, faces))))

    def set_seat(self, fleet: str, seat: str) -> list[Event]:
        if fleet not in self._seats:
            raise IllegalInput(f"There is no fleet '{fleet}'.")
        try:
            check_seat(seat)
        except ValueError as error:
            raise IllegalInput(str(error)) from None
        events = self.submit(Remark(SET_SEAT, f"{self.battle.name_of(fleet)}: {seat}"))
        self._seats[fleet] = seat
        return events
