"""What the big display says."""

from collections.abc import Sequence

from game.engine.table import sides_at_table
from game.match.table import Table
from game.model.requests import AskActivate, AskChallenge, AskNominate, Draw, Roll
from game.model.table import (
    LossMarked,
    Pause,
    Roster,
    TableEvent,
    TableState,
    apply_at_table,
)
from game.model.turn import Turn
from game.sequencers.forecast import ready_counts
from game.story.skips import skip_notice, skipped_by
from game.story.turn_telling import tell_turn
from game.story.words import dice, spelt, spelt_out

_PURPOSES = {"initiative": "for the initiative", "challenge": "for the challenge", "specials": "for events"}
# Of the events of one move, these are the ones that the players need to hear.
_NEWS = (
    "initiative_rolled", "initiative_set", "initiative_held", "specials_rolled", "challenge_rolled",
    "cubes_drawn", "cube_set_aside", "cubes_removed", "hand_resolved", "player_turn_started",
    "fleet_turn_started", "unit_activated",
)  # fmt: skip


def caption(table: Table) -> str:
    """What happened last."""
    moves, opening = table.record().moves, TableState(Turn(table.roster.sequencer))
    for index in reversed(range(len(moves))):
        if news := _news(table.roster, moves[index - 1].state if index else opening, moves[index].events):
            return news
    return ""


def _news(roster: Roster, state: TableState, events: Sequence[TableEvent]) -> str:
    losses, told = [], []
    skipped: list[str] = []
    alone = sum(not isinstance(event, LossMarked) for event in events) == 1
    for event in events:
        if isinstance(event, LossMarked):
            losses.append(f"{roster.name_of(event.unit)} is {'lost' if event.lost else 'back'}.")
        elif event.type in _NEWS or alone:
            told.append(tell_turn(roster.name_of, state.turn, event, roster.rules, roster.colour_of))
        skipped += skipped_by(state.turn, event, ready_counts(sides_at_table(roster, state), state.turn))
        state = apply_at_table(state, event)
    told = [each for each in told if not each.minor][-2 if skipped else -3 :]
    news = [(each.caption if len(told) == 1 and not skipped else "") or each.line for each in told]
    return " ".join(losses + [skip_notice(roster.name_of, skipped)] * bool(skipped) + news)


def prompt(roster: Roster, at: TableState) -> tuple[str, str]:
    """The fleet that must act, if one must, and what is to be done."""
    match ask := at.awaiting:
        case AskNominate():
            return (
                ask.fleet,
                f"Nominate {'one unit' if ask.most == 1 else f'up to {spelt(ask.most)} units'}, then draw.",
            )
        case AskActivate():
            return ask.fleet, _activation(ask)
        case AskChallenge():
            return ask.fleet, f"Challenge {roster.name_of(ask.holder)} for the initiative?"
        case Roll():
            return ask.fleet, f"Roll {dice(ask.count)} {_PURPOSES.get(ask.purpose, '')}, and enter it."
        case Draw():
            return ask.fleet, f"Draw {spelt_out(ask.count, 'cube')} blind, and enter what came out."
        case Pause(acting=acting) if acting is not None:
            may = "move or fire" if acting.half else "move and fire"
            return acting.fleet, f"{roster.name_of(acting.unit)} may {may}. Mark any losses."
        case Pause(why="event"):
            return "", "An event! Play it on the table, and mark any losses."
        case Pause(why="round_end"):
            return "", "Every unit has acted. Play boarding and the end phase, and mark any losses."
    left = [side.id for side in sides_at_table(roster, at) if side.units]
    return (left[0], "The last fleet on the table. The game is over.") if left else ("", "No fleet is left.")


def _activation(ask: AskActivate) -> str:
    halves = {option.half for option in ask.options}
    if ask.why == "enemy_draw":
        return "Your cube was drawn: choose any ready unit to act."
    if ask.why == "turn":
        return "Choose a unit to act, or end the turn." if ask.may_stop else "Choose a unit to act."
    if len(halves) == 2:
        return "Choose who acts in full, or give the half cube."
    return f"Choose the nominee that takes {'the half cube' if True in halves else 'your cube'}."
