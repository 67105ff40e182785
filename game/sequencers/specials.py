"""C13: special cubes where there is no bag."""

from game.model.turn import SPECIAL
from game.model.turn_events import SpecialsRolled
from game.sequencers.protocol import Cue, Desk

TRIGGER_NEEDS = 2


def roll_specials(desk: Desk) -> None:
    dice = desk.chance.roll(desk.rules.special_cubes, "specials")
    triggers = sum(die >= TRIGGER_NEEDS for die in dice)
    if dice:
        desk.emit(SpecialsRolled(dice, TRIGGER_NEEDS, triggers))
    desk.note(counted={SPECIAL: triggers})


def next_trigger(desk: Desk) -> Cue | None:
    """Use up one of the triggers that were rolled, if any is left."""
    left = desk.turn.counted[SPECIAL]
    if not left:
        return None
    desk.note(counted={SPECIAL: left - 1})
    return Cue.TRIGGER
