"""Words for a sequencer that a player wrote, of which the game knows only its name and its docstring."""

import re

from game.model.battle import Battle
from game.model.own_code import OwnCode, inner_name, short_name
from game.story.words import Line


def with_code(battle: Battle, sequencer: str) -> str:
    """A turn has only the sequencer's name. The battle may have its code, and so its docstring."""
    return battle.sequencer if sequencer == battle.sequencer else sequencer


def own_line(sequencer: str) -> Line:
    """
    >>> own_line("rules/mine.py:LastIn_FirstOut").title
    'Last In First Out'
    """
    title = re.sub(r"(?<=[a-z])(?=[A-Z])|_+", " ", inner_name(sequencer)).strip()[:40]
    about = sequencer.about if isinstance(sequencer, OwnCode) else ""
    return Line(title, about or f"The order of play is decided by {short_name(sequencer)}.")


class SequencerLines(dict[str, Line]):
    """It lists the built-in sequencers, and also answers for a player's own."""

    def __missing__(self, sequencer: str) -> Line:
        return own_line(sequencer)
