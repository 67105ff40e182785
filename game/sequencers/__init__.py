"""Who acts next. Sequencers know units, and nothing of ships."""

from collections.abc import Callable, Mapping

from game.model.inputs import Decision
from game.sequencers.answers import checked, only_answer
from game.sequencers.bag import Bag
from game.sequencers.classic import Classic
from game.sequencers.command import Command
from game.sequencers.protocol import Cue, Desk, Sequencer, TurnAsk

SEQUENCERS: Mapping[str, Sequencer] = {"bag": Bag(), "command": Command(), "classic": Classic()}


def proceed(
    desk: Desk, decision: Decision | None = None, name_of: Callable[[str], str] = str
) -> Cue | TurnAsk:
    """One step of the desk's sequencer. Give a `decision` only to answer what the last step asked.

    A question with one possible answer is not asked. If `ChanceNeeded` is raised, drop the desk and
    repeat the step with the outcome added.
    """
    sequencer = SEQUENCERS[desk.turn.sequencer]
    ask = sequencer.advance(desk)
    if isinstance(ask, Cue):
        return ask
    answer = only_answer(ask) if decision is None else checked(desk, ask, decision, name_of)
    return ask if answer is None else sequencer.decide(desk, ask, answer)
