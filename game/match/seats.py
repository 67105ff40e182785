"""Who sits at a fleet, and putting a question to a bot."""

import pickle
from copy import deepcopy
from dataclasses import asdict, dataclass
from random import Random
from reprlib import repr as brief

from game.ai import BOTS, Bot
from game.files.save.codec import input_from
from game.model.battle import Battle
from game.model.inputs import Decision, IllegalInput
from game.model.own_code import CodeError, OwnCode
from game.model.state import State

HUMAN = "human"
SEATS = (HUMAN, *BOTS)
DECISION_SECONDS = 30
#: "human", an AI level, or a bot of your own: a function, or an `OwnCode` from the command line.
Seat = str | Bot


class OwnBot:
    """A bot of your own in one seat of one match. It sees only copies, so it can change nothing."""

    def __init__(self, seat: OwnCode | Bot) -> None:
        self.seat = seat
        self._battle: Battle | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return OwnBot, (self.seat,)

    def __call__(self, battle: Battle, state: State, rng: Random) -> Decision:
        self._battle = self._battle or deepcopy(battle)
        given = self._battle, pickle.loads(pickle.dumps(state)), rng
        if isinstance(self.seat, OwnCode):
            with self.seat.running("bot", DECISION_SECONDS):
                return self._checked(self.seat.target()(*given))
        try:
            answer = self.seat(*given)
        except Exception as error:  # a program gets its own exception back, as it may be waiting for it
            error.add_note(str(OwnCode.of(self.seat).blamed("bot", "failed", error)))
            raise
        return self._checked(answer)

    def _checked(self, answer: object) -> Decision:
        """Built anew from plain values, as if it came from a save. A referee's act is no decision."""
        if not isinstance(answer, Decision):
            raise self.refusal(f"answered {brief(answer)}, which is not a decision")
        try:
            decision = input_from(asdict(answer))
        except (ValueError, TypeError) as error:
            raise self.refusal(f"answered with a malformed {type(answer).__name__}: {error}") from None
        if not isinstance(decision, Decision):
            raise self.refusal(f"answered {decision.type}, which is not a decision")
        return decision

    def refusal(self, cause: str) -> CodeError | IllegalInput:
        if isinstance(self.seat, OwnCode):
            return self.seat.blamed("bot", cause)
        return IllegalInput(f"{OwnCode.of(self.seat).blamed('bot', cause)}.")


def checked_seat(seat: Seat | OwnBot) -> str | OwnBot:
    """A level's own bot becomes the level's name, which a save can hold. Raises ValueError."""
    if isinstance(seat, OwnBot):
        return OwnBot(seat.seat)
    if isinstance(seat, OwnCode) or not isinstance(seat, str):
        return next((level for level, bot in BOTS.items() if bot is seat), None) or OwnBot(seat)
    if seat not in SEATS:
        raise ValueError(f"There is no seat '{seat}': choose from {', '.join(SEATS)}.")
    return seat


def seat_name(seat: str | OwnBot) -> str:
    """A function has no name that a window could seat again, so it is listed as human."""
    name = seat.seat if isinstance(seat, OwnBot) else seat
    return name if isinstance(name, str) else HUMAN


@dataclass(frozen=True)
class Question:
    """All that a bot gets to see. It can be sent to another process and answered there."""

    battle: Battle
    state: State
    seat: str | OwnBot
    key: str

    def answer(self) -> Decision:
        bot = BOTS[self.seat] if isinstance(self.seat, str) else self.seat
        return bot(self.battle, self.state, Random(self.key))
