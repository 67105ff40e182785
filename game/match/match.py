"""A battle being played: seats, dice, history, undo and the referee's hand."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Self

from game.engine.readout import readout_of
from game.engine.step import ask_afresh, opening, step
from game.match.history import decisions_after
from game.match.luck import Streams, ai_key, luck_after, storable
from game.match.playthrough import Playthrough
from game.match.readouts import ReadoutLog
from game.match.seats import HUMAN, OwnBot, Question, Seat, checked_seat, seat_name
from game.model.battle import Battle
from game.model.chance import check_in_bag
from game.model.events import ActivationEnded, Event
from game.model.inputs import (
    Decision,
    ForceCubes,
    ForceDice,
    IllegalInput,
    Input,
    Intervention,
    Move,
    NewRolls,
    Outcome,
    Pass,
    Remark,
    Rewound,
    SetSeat,
)
from game.model.own_code import CodeError
from game.model.record import Checkpoint, Luck, Record
from game.model.requests import Ask
from game.model.state import Result, State
from game.sequencers import SEQUENCERS, sequencer_named


class Match(Playthrough[State, Event]):
    """Rolls the dice and draws the cubes, so its state always awaits a decision, or is over.

    One seed and the same decisions give the same battle. `ai_seed` defaults to `seed`.
    """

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
        seeds = storable(seed), storable(seed if ai_seed is None else ai_seed)
        start = Checkpoint(0, 0, opening(battle), Luck(*seeds, {}, tuple(forced_cubes), tuple(forced_dice)))
        readouts = (readout_of(battle, start.state),)
        self._load(Record(battle, (), (), readouts, (), (start,), start.state, start.luck, referee), seats)
        try:
            self._restart(start)
        except CodeError as error:
            raise self.dated(error) from error.__cause__

    @classmethod
    def resume(cls, record: Record, at: int | None = None, seats: Sequence[Seat] | None = None) -> Self:
        """Play on from a record's end, or from the last decision `at` or before an event.

        The question is asked afresh, so under other rules it may be another. Raises `IllegalInput` if the
        record has no such point to play on from, and `CodeError` if its sequencer is missing or fails.
        """
        match = cls.__new__(cls)
        match._load(record, record.seats if seats is None else seats)
        point = match._here() if at is None else match._last_decision(lambda each: each.events <= at)
        try:
            match._restart(point)
        except CodeError:
            raise
        except Exception as error:  # the engine trusts its states, and may fail in any way on a false one
            raise IllegalInput("The record of this battle has no decision that can come next.") from error
        if at is None and not match.over:
            match._keep_in_reach()
        return match

    def _keep_in_reach(self) -> None:
        """Under other rules the inputs no longer lead here, and what follows could not be gone back over."""
        here = self._here()
        if not any(map(here.reached_by, decisions_after(self.record(), self._checkpoints[-1]))):
            self._checkpoints.append(here)

    def _load(self, record: Record, seats: Sequence[Seat]) -> None:
        battle = record.battle
        if len(seats) != len(battle.fleets):
            raise ValueError(
                f"{battle.name} has {len(battle.fleets)} fleets, but {len(seats)} seats were given."
            )
        self.battle = battle
        self.referee = record.referee
        self.state = record.state
        self.events = list(record.events)
        self._seats = {fleet.id: checked_seat(seat) for fleet, seat in zip(battle.fleets, seats, strict=True)}
        self._luck = record.luck
        self._inputs: list[Input] = list(record.inputs)
        self._checkpoints = list(record.checkpoints)
        self._readouts = ReadoutLog(record)
        self._undo: list[tuple[Checkpoint, Decision]] = []
        self._undo_fleet = ""
        # If dice or cubes followed the last decision that can be undone, the first event that tells of them.
        self._luck_shows: int | None = None
        self._redo: list[Decision] = []

    def record(self) -> Record:
        """A snapshot, safe to hand to another thread."""
        return Record(
            self.battle, self.seats, tuple(self.events), self._readouts.of(self.events), tuple(self._inputs),
            tuple(self._checkpoints), self.state, self._luck, self.referee,
        )  # fmt: skip

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(map(seat_name, self._seats.values()))

    @property
    def over(self) -> bool:
        return self.state.over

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
        try:
            certain = self._give(given)
            self._settle(certain)
        except CodeError as error:
            self._go_back(before)
            raise self.dated(error) from error.__cause__
        asked, now, rolled = before.state.awaiting, self.state.awaiting, len(self._inputs) > before.inputs + 1
        assert asked is not None
        ended = isinstance(given, (Move, Pass)) and ActivationEnded in map(type, certain)
        if (
            not isinstance(given, Decision)
            or now is None
            or not (ended or (asked.fleet == now.fleet and not rolled))
        ):
            self._undo.clear()
        else:
            same_run = self._undo_fleet == asked.fleet and self._luck_shows is None
            self._undo = [*(self._undo if same_run else ()), (before, given)]
            self._undo_fleet, self._luck_shows = asked.fleet, before.events + len(certain) if rolled else None
        return self.events[before.events :]

    def _step(self, given: Input) -> tuple[State, list[Event]]:
        stepped = step(self.battle, self.state, given)
        self._inputs.append(given)
        return stepped

    def _settle(self, events: list[Event]) -> None:
        self.events += events + self._roll()
        if self.state.round > self._checkpoints[-1].state.round and not self.over:
            self._checkpoints.append(self._here())

    def _here(self) -> Checkpoint:
        return Checkpoint(len(self.events), len(self._inputs), self.state, self._luck)

    def _go_back(self, point: Checkpoint) -> None:
        self.state, self._luck = point.state, point.luck
        del self.events[point.events :], self._inputs[point.inputs :]
        self._checkpoints = [each for each in self._checkpoints if each.reached_by(point)]
        self._readouts.go_back(point.events, point.state)

    def _restart(self, point: Checkpoint) -> None:
        """Go to a point that may have been recorded under other rules."""
        if not point.state.over:
            sequencer_named(point.state.turn.sequencer, self.battle.sequencer)  # or it fails in mid-round
        state, events = ask_afresh(self.battle, point.state)
        self._go_back(point)
        self.state = state
        self._settle(events)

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
        return self._take_answer(question, decision) if current else []

    def _take_answer(self, question: Question, decision: Decision) -> list[Event]:
        try:
            return self.submit(decision)
        except IllegalInput as reason:
            if not isinstance(question.seat, OwnBot):
                raise
            refused = f"made an illegal {type(decision).__name__}: {reason}"
            raise question.seat.refusal(refused) from None

    def dated(self, error: CodeError) -> CodeError:
        """With what it takes to see it again."""
        seed = self._checkpoints[0].luck.seed
        error.when = f"round {max(1, self.state.round)}, seed {seed}"
        return error

    def play_out(self) -> Result | None:
        """Let the bots play until the battle is over, or a person must decide."""
        while (ask := self.state.awaiting) and self._seats[ask.fleet] != HUMAN:
            question = self.question()
            try:
                if isinstance(question.seat, str) and self.battle.sequencer in SEQUENCERS:
                    self._play_for_good(question.answer())
                else:
                    self._take_answer(question, question.answer())
            except CodeError as error:
                raise self.dated(error) from error.__cause__
        return self.result

    def _play_for_good(self, decision: Decision) -> None:
        """`submit` in one step, where no user's code needs checking and nobody may undo."""
        streams = Streams(luck_after(self._luck, self.state.awaiting, decision))
        self.state, events = step(self.battle, self.state, decision, streams.next)
        self._luck, self._undo, self._redo = streams.luck, [], []
        self._inputs += decision, *streams.given
        self._settle(events)

    # Undo reaches back to the last draw, roll, or decision of another seat.

    @property
    def can_undo(self) -> bool:
        return self.can_undo_after(len(self.events))

    def can_undo_after(self, seen: int) -> bool:
        """For a player who has seen only so many events, and so perhaps not the dice that followed a move."""
        unseen = self._luck_shows is None or seen <= self._luck_shows
        return bool(self._undo) and unseen and self.seats[list(self._seats).index(self._undo_fleet)] == HUMAN

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self, seen: int | None = None) -> None:
        if not self.can_undo_after(len(self.events) if seen is None else seen):
            raise IllegalInput("Undo stops at the last draw, roll, or decision of another fleet.")
        (point, decision), self._luck_shows = self._undo.pop(), None
        self._go_back(point)
        self._redo.append(decision)

    def redo(self) -> list[Event]:
        if not self._redo:
            raise IllegalInput("There is nothing to redo.")
        return self._play(self._redo.pop())

    def branch(self, event_index: int) -> Self:
        """A new match that plays on from the last decision at or before an event."""
        return self.resume(self.record(), event_index, list(self._seats.values()))

    def _last_decision(self, early_enough: Callable[[Checkpoint], bool]) -> Checkpoint:
        """The latest point that awaited a decision and is early enough, or else the very first."""
        starts = self._checkpoints[1:]
        if not starts:
            raise IllegalInput("This battle had no decision to go back to.")
        start = [starts[0], *takewhile(early_enough, starts)][-1]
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
        marks = [
            each for each in self._inputs[point.inputs :] if isinstance(each, Rewound | NewRolls | SetSeat)
        ]
        self._restart(point)
        for mark in (*marks, Rewound(), *[NewRolls()] * new_rolls):
            self.submit(mark)
        return self.events[point.events :]

    def force_cubes(self, cubes: Sequence[str]) -> list[Event]:
        """Choose the next cubes out of the bag: fleet ids, "half" or "special"."""
        turn = self.state.turn
        if not turn.filled:
            raise IllegalInput("There is no bag in this round.")
        check_in_bag(turn.bag, tuple(cubes))
        return self.submit(ForceCubes(tuple(cubes)))

    def force_dice(self, faces: Sequence[int]) -> list[Event]:
        """Choose the next dice, whoever rolls them. Which event is drawn stays blind."""
        if not all(face in range(1, 7) for face in faces):
            raise IllegalInput("A die shows 1 to 6.")
        return self.submit(ForceDice(tuple(faces)))

    def set_seat(self, fleet: str, seat: str) -> list[Event]:
        if fleet not in self._seats:
            raise IllegalInput(f"There is no fleet '{fleet}'.")
        try:
            checked_seat(seat)
        except ValueError as error:
            raise IllegalInput(str(error)) from None
        events = self.submit(SetSeat(fleet, seat))
        self._seats[fleet] = seat
        return events
