"""The computer's seats. A bot sees the battle and the state, and never the cubes or dice to come."""

from collections.abc import Callable, Mapping
from random import Random

from game.ai import ensign, random_bot
from game.ai.admiral import Admiral
from game.ai.captain import Captain
from game.model.battle import Battle
from game.model.inputs import Decision
from game.model.state import State

#: Answers what the state awaits. The generator is the bot's own.
Bot = Callable[[Battle, State, Random], Decision]

BOTS: Mapping[str, Bot] = {
    "random": random_bot.decide,
    "ensign": ensign.decide,
    "captain": Captain(),
    "admiral": Admiral(),
}


def bot(level: str) -> Bot:
    """A built-in level as a bot function. Raises ValueError for any other name."""
    if level not in BOTS:
        raise ValueError(f"There is no level {level!r}: choose from {', '.join(BOTS)}.")
    return BOTS[level]
