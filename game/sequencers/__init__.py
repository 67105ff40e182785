"""Who acts next. Sequencers know units, and nothing of ships."""

from collections.abc import Callable, Mapping

from game.model.inputs import Decision
from game.model.requests import TurnAsk
from game.sequencers.alternate import Alternate
from game.sequencers.answers import checked, only_answer
from game.sequencers.bag import Bag
from game.sequencers.classic import Classic
from game.sequencers.command import Command
from game.sequencers.draw import SingleDraw
from game.sequencers.protocol import Cue, Sequencer, TurnDraft

SEQUENCERS: Mapping[str, Sequencer] = {
    "bag": Bag(),
    "command": Command(),
    "classic": Classic(),
    "alternate": Alternate(),
    "draw": SingleDraw(),
}


def proceed(
    draft: TurnDraft, decision: Decision | None = None, name_of: Callable[[str], str] = str
) -> Cue | TurnAsk:
    """One step of the draft's sequencer. Give a `decision` only to answer what the last step asked.

    A question with one possible answer is not asked. If `ChanceNeeded` is raised, drop the draft and
    repeat the step with the outcome added.
    """
    sequencer = SEQUENCERS[draft.turn.sequencer]
    ask = sequencer.advance(draft)
    if isinstance(ask, Cue):
        return ask
    answer = only_answer(ask) if decision is None else checked(draft, ask, decision, name_of)
    return ask if answer is None else sequencer.decide(draft, ask, answer)
