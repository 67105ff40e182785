"""What the big display says."""

from game.match.table import MarkLoss, Pause, Position, Roster, Table, TableInput
from game.model.requests import AskActivate, AskChallenge, AskNominate, Draw, Roll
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
    for move, at in zip(table.moves[::-1], table.positions[::-1], strict=False):
        if news := _news(table.roster, move[0], at):
            return news
    return ""


def _news(roster: Roster, given: TableInput, at: Position) -> str:
    tellings = (
        tell_turn(roster.name_of, turn, event, roster.rules, roster.colour_of)
        for turn, event in at.events
        if event.type in _NEWS or len(at.events) == 1
    )
    told = [each for each in tellings if not each.minor][-3:]
    lines = [(each.caption if len(told) == 1 else "") or each.line for each in told]
    if isinstance(given, MarkLoss):
        lines.insert(0, f"{roster.name_of(given.unit)} is {'lost' if given.lost else 'back'}.")
    return " ".join(lines)


def prompt(roster: Roster, at: Position) -> tuple[str, str]:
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
    left = [side.id for side in roster.sides(at.lost) if side.units]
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
