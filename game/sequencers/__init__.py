"""Who acts next. Sequencers know units, and nothing of ships."""

from collections.abc import Callable, Mapping

from game.model.inputs import Decision
from game.model.own_code import MissingCode, OwnCode
from game.model.requests import TurnAsk
from game.sequencers.alternate import Alternate
from game.sequencers.answers import checked, only_answer
from game.sequencers.bag import Bag
from game.sequencers.classic import Classic
from game.sequencers.command import Command
from game.sequencers.draw import SingleDraw
from game.sequencers.own import Supervised
from game.sequencers.protocol import Cue, Sequencer, TurnDraft

SEQUENCERS: Mapping[str, Sequencer] = {
    "bag": Bag(),
    "command": Command(),
    "classic": Classic(),
    "alternate": Alternate(),
    "draw": SingleDraw(),
}


def sequencer_named(name: str, first: str) -> Sequencer:
    """`first` is the one that the battle began with, which brings its code if it is a player's own."""
    if name in SEQUENCERS:
        return SEQUENCERS[name]
    if isinstance(first, OwnCode) and name == first:
        return Supervised(first)
    raise MissingCode.of(name)


def proceed(
    draft: TurnDraft, decision: Decision | None = None, name_of: Callable[[str], str] = str, first: str = ""
) -> Cue | TurnAsk:
    """One step of the draft's sequencer. Give a `decision` only to answer what the last step asked.

    A question with one possible answer is not asked. If `ChanceNeeded` is raised, drop the draft and
    repeat the step with the outcome added.
    """
    sequencer = sequencer_named(draft.turn.sequencer, first)
    # Asking changes nothing, so only a player's own sequencer is made to ask again, to check that.
    asked = None if isinstance(sequencer, Supervised) else draft.asked
    ask = asked if isinstance(asked, TurnAsk) else sequencer.advance(draft)
    if isinstance(ask, Cue):
        return ask
    answer = only_answer(ask) if decision is None else checked(draft, ask, decision, name_of)
    return ask if answer is None else sequencer.decide(draft, ask, answer)
