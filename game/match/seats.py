"""Who sits at a fleet, and putting a question to a bot."""

from dataclasses import dataclass
from random import Random

from game.ai import BOTS, Bot
from game.model.battle import Battle
from game.model.inputs import Decision
from game.model.state import State

HUMAN = "human"
SEATS = (HUMAN, *BOTS)
#: "human", an AI level, or a bot of your own.
Seat = str | Bot


def checked_seat(seat: Seat) -> Seat:
    """A level's own bot becomes the level's name, which a save can hold. Raises ValueError."""
    if isinstance(seat, str) and seat not in SEATS:
        raise ValueError(f"There is no seat '{seat}': choose from {', '.join(SEATS)}.")
    return next((level for level, bot in BOTS.items() if bot is seat), seat)


@dataclass(frozen=True)
class Question:
    """All that a bot gets to see. It can be sent to another process and answered there."""

    battle: Battle
    state: State
    seat: Seat
    key: str

    def answer(self) -> Decision:
        bot = BOTS[self.seat] if isinstance(self.seat, str) else self.seat
        return bot(self.battle, self.state, Random(self.key))
