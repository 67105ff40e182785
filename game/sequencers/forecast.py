"""Who will hold the initiative next round under Command (C4, C12), and who may challenge for it."""

from collections.abc import Sequence
from fractions import Fraction

from game.model.turn import Turn
from game.sequencers.odds import challenge_odds
from game.sequencers.protocol import Side, rotate


def ready_counts(sides: Sequence[Side], turn: Turn) -> dict[str, int]:
    """Of the fleets that have any ready unit."""
    counts = {side.id: sum(unit not in turn.marks for unit in side.units) for side in sides}
    return {fleet: count for fleet, count in counts.items() if count}


def heir_of(sides: Sequence[Side], fleet: str) -> str:
    """The next fleet in play after `fleet`; empty if none is."""
    units = {side.id: side.units for side in sides}
    return next((each for each in rotate(tuple(units), fleet, 1) if units[each]), "")


def next_holder(sides: Sequence[Side], turn: Turn, coming: Sequence[Side] | None = None) -> str:
    """Empty while several fleets have ready units. Only further losses can make it wrong.

    `coming` has the fleets as they will start the next round, if that is not as they are.
    """
    ready = list(ready_counts(sides, turn))
    last = ready[0] if ready else turn.last_activator
    return heir_of(coming or sides, last) if last and len(ready) < 2 else ""


def challengers(sides: Sequence[Side], holder: str, bonus: int) -> dict[str, Fraction]:
    """The fleets that may challenge `holder`, each with its chance if it does so alone."""
    held = next(side for side in sides if side.id == holder)
    return {
        side.id: challenge_odds(side.command, held.command, bonus)
        for side in sides
        if side.units and side is not held and holder not in side.allies
    }
