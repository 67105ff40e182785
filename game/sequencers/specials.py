"""C13: special cubes where there is no bag."""

from game.model.turn import SPECIAL
from game.model.turn_events import SpecialsRolled
from game.sequencers.protocol import Cue, TurnDraft

TRIGGER_NEEDS = 2


def roll_specials(draft: TurnDraft) -> None:
    dice = draft.chance.roll(draft.rules.special_cubes, "specials")
    triggers = sum(die >= TRIGGER_NEEDS for die in dice)
    if dice:
        draft.emit(SpecialsRolled(dice, TRIGGER_NEEDS, triggers))
    draft.note(counted={SPECIAL: triggers})


def next_trigger(draft: TurnDraft) -> Cue | None:
    """Use up one of the triggers that were rolled, if any is left."""
    left = draft.turn.counted[SPECIAL]
    if not left:
        return None
    draft.note(counted={SPECIAL: left - 1})
    return Cue.TRIGGER
