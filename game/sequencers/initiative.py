"""Rolling for initiative."""

from game.model.turn_events import InitiativeHeld, InitiativeRolled
from game.sequencers.protocol import TurnDraft


def roll_order(draft: TurnDraft, fleets: tuple[str, ...], again: bool = False) -> tuple[str, ...]:
    """B11: d6 + Command, highest first. Tied fleets roll again for the places they share."""
    if len(fleets) < 2:
        return fleets
    if draft.said:
        return tuple(fleet for fleet in dict.fromkeys(draft.said + fleets) if fleet in fleets)
    rolls = tuple(
        (fleet, draft.chance.roll(1, "initiative", fleet)[0], draft.sides[fleet].command) for fleet in fleets
    )
    draft.emit(InitiativeRolled(rolls, again))
    totals = {fleet: die + command for fleet, die, command in rolls}
    order: tuple[str, ...] = ()
    for total in sorted(set(totals.values()), reverse=True):
        order += roll_order(draft, tuple(fleet for fleet in fleets if totals[fleet] == total), again=True)
    return order


def first_holder(draft: TurnDraft) -> InitiativeHeld:
    """C5, C10: the fleet in the marked zone, or else the best roll."""
    for fleet in draft.in_play():
        if draft.sides[fleet].initiative:
            return InitiativeHeld(fleet, "zone")
    return InitiativeHeld(roll_order(draft, draft.in_play())[0], "roll")
