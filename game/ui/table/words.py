"""What the big display says."""

from collections import Counter
from collections.abc import Mapping, Sequence

from game.engine.table import sides_at_table
from game.match.table import Table
from game.model import turn_events as t
from game.model.requests import AskActivate, AskChallenge, AskNominate, Draw, Roll
from game.model.table import (
    EventRolled,
    LossMarked,
    OrderSaid,
    Pause,
    Roster,
    TableEvent,
    TableState,
    apply_at_table,
)
from game.model.turn import HALF, SPECIAL, Turn
from game.sequencers.forecast import ready_counts
from game.story.skips import skip_notice, skipped_by
from game.story.turn_telling import cube_counts, gift, lone_cube, only_ready, tell_turn
from game.story.words import Telling, dice, faces, listed, needing, one_of, sentence, spelt, spelt_out
from game.ui.table.terms import terms

_PURPOSES = {"initiative": "for the initiative", "challenge": "for the challenge", "specials": "for events"}
# Of the events of one move, these are the ones that the players need to hear.
_NEWS = (
    "initiative_rolled", "initiative_set", "initiative_held", "specials_rolled", "challenge_rolled",
    "cubes_drawn", "cube_set_aside", "cubes_removed", "hand_resolved", "player_turn_started",
    "fleet_turn_started", "unit_activated",
)  # fmt: skip


def caption(table: Table) -> str:
    """What happened last."""
    if table.state.awaiting == Pause("event") and table.state.event_row:
        return tell_at_table(table.roster, table.state, EventRolled(table.state.event_row)).line
    moves, opening = table.record().moves, TableState(Turn(table.roster.sequencer))
    for index in reversed(range(len(moves))):
        before = moves[index - 1].state if index else opening
        if news := _news(table.roster, before, moves[index].events, table.by_hand):
            return news
    return ""


def _news(roster: Roster, state: TableState, events: Sequence[TableEvent], by_hand: bool) -> str:
    losses, told, chores = [], [], []
    removing = any(isinstance(event, t.CubesRemoved) for event in events)
    skipped: list[str] = []
    alone = sum(not isinstance(event, LossMarked) for event in events) == 1
    for event in events:
        chore = _chore(roster, state, event) if by_hand else ""
        if chore and not (removing and isinstance(event, LossMarked)):
            chores.append(chore)
        if isinstance(event, LossMarked):
            losses.append(tell_at_table(roster, state, event).line)
        elif not chore and (
            event.type in _NEWS or alone or (event.type == "bag_filled" and roster.sequencer == "draw")
        ):
            told.append(tell_at_table(roster, state, event))
        skipped += skipped_by(state.turn, event, ready_counts(sides_at_table(roster, state), state.turn))
        state = apply_at_table(state, event)
    told = [each for each in told if not each.minor][-1 if chores else -2 if skipped else -3 :]
    in_full = len(told) == 1 and not skipped and not chores
    news = [(each.caption if in_full else "") or each.line for each in told]
    # Long names may crowd out the end of a caption, so what must be done comes early.
    return " ".join(losses + chores + [skip_notice(roster.name_of, skipped)] * bool(skipped) + news)


def _chore(roster: Roster, at: TableState, event: TableEvent) -> str:
    """What an event asks of those who keep a real bag."""
    match event:
        case t.BagFilled():
            return filling(roster, event.cubes)
        case t.CubesRemoved():
            cubes = spelt_out(event.count, f"{roster.colour_of(event.fleet)} cube")
            return f"Take {cubes} out of the bag, for units lost."
        case LossMarked(lost=True) if at.turn.filled and at.awaiting != Pause("round_end"):
            if roster.rules.remove_lost_cubes:
                return "Leave the bag as it is, until you are told to take a cube out."
            return "Leave the bag as it is: a spare cube is set aside when it is drawn."
    return ""


def filling(roster: Roster, cubes: Mapping[str, int]) -> str:
    return (
        f"Fill the bag with exactly {cube_counts(cubes, roster.colour_of)}. Drawn cubes stay out this round."
    )


def tell_at_table(roster: Roster, at: TableState, event: TableEvent) -> Telling:
    """`at` is as it was before the event. What speaks of the sea or of a cube's colour is worded here."""
    name_of, colour_of = roster.name_of, roster.colour_of
    ready = ready_counts(sides_at_table(roster, at), at.turn)
    match event:
        case LossMarked():
            return Telling(f"{name_of(event.unit)}: {'lost' if event.lost else 'back in play'}.")
        case OrderSaid():
            return Telling("The players said who goes first.")
        case EventRolled():
            return Telling(f"Event {event.row}. {roster.event_table[event.row - 1]}")
        case t.SpecialsRolled():
            rolled = f"Rolled {faces(event.dice)} for events, needing {needing(event.needs)}"
            return Telling(f"{rolled}: {spelt_out(event.triggers, 'event')}.")
        case t.InitiativeHeld() if held_by_choice(at, event):
            return Telling(f"The initiative is with {name_of(event.fleet)}, as agreed.", fleet=event.fleet)
        case t.PlayerTurnStarted():
            units = spelt_out(event.allowance, "unit")
            line = f"With Command {event.command}, {name_of(event.fleet)} may activate up to {units}."
            return Telling(line + only_ready(event.allowance, ready.get(event.fleet, 0)), fleet=event.fleet)
        case t.BagFilled():
            return Telling(f"The bag holds {cube_counts(event.cubes, roster.colour_of)}.")
        case t.CubesDrawn() if event.fleet:
            hand = (f"{spelt(count)} {colour_of(cube)}" for cube, count in Counter(event.cubes).items())
            drew = f"{name_of(event.fleet)} drew {listed(hand)}"
            return Telling(f"{drew}.", f"{drew}: {_meaning(roster, event, ready)}.", fleet=event.fleet)
        case t.CubeSetAside(cube="special"):
            return Telling(f"{sentence(one_of(roster.special_colour))} cube brought an event.")
        case t.CubeSetAside():
            return Telling(
                f"{sentence(one_of(colour_of(event.cube)))} cube was set aside: no unit can take it."
            )
        case t.UnitActivated():
            return _activated(roster, event)
        case t.CubesDrawn():
            return lone_cube(name_of, colour_of, event.cubes[0])
    return tell_turn(name_of, at.turn, event, roster.rules, ready, colour_of)


def held_by_choice(at: TableState, event: t.InitiativeHeld) -> bool:
    """A table has no zones: the holder that a sequencer takes for a zone's was chosen."""
    return event.why == "zone" or (event.why == "roll" and bool(at.said))


def _meaning(roster: Roster, event: t.CubesDrawn, ready: Mapping[str, int]) -> str:
    hand, may = Counter(event.cubes), terms(roster)
    ours = ((hand.pop(event.fleet, 0), may.full), (hand.pop(HALF, 0), may.half))
    events = hand.pop(SPECIAL, 0)
    parts = [f"{spelt_out(count, 'nominee')} may {act}" for count, act in ours if count]
    parts += [
        gift(roster.name_of(fleet), roster.colour_of(fleet), count, ready.get(fleet, 0))
        for fleet, count in hand.items()
    ]
    return "; ".join(parts + [spelt_out(events, "event")] * bool(events))


def _activated(roster: Roster, event: t.UnitActivated) -> Telling:
    unit, fleet = roster.name_of(event.unit), event.fleet
    if not event.drawer:
        return Telling(f"{roster.name_of(fleet)} activated {unit}.", fleet=fleet)
    cube = f"{roster.half_colour} half" if event.half else roster.colour_of(fleet)
    theirs = "" if event.drawer == fleet else f" that {roster.name_of(event.drawer)} drew"
    return Telling(f"{unit} took {one_of(cube)} cube{theirs}.", fleet=fleet)


def prompt(roster: Roster, at: TableState) -> tuple[str, str]:
    """The fleet that must act, if one must, and what is to be done."""
    words = terms(roster)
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
        case Roll(purpose="which_event"):
            return "", f"An event! Roll a d{ask.sides}, and enter it."
        case Roll():
            return ask.fleet, f"Roll {dice(ask.count)} {_PURPOSES.get(ask.purpose, '')}, and enter it."
        case Draw(fleet=""):
            return "", "Draw one cube blind, and enter what came out."
        case Draw():
            return ask.fleet, f"Draw {spelt_out(ask.count, 'cube')} blind, and enter what came out."
        case Pause(acting=acting) if acting is not None:
            may = words.half if acting.half else words.full
            return acting.fleet, f"{roster.name_of(acting.unit)} may {may}. Mark any losses."
        case Pause(why="event"):
            return "", "An event! Play it on the table, and mark any losses."
        case Pause(why="round_end"):
            return "", f"Every unit has acted. Play {words.round_end}, and mark any losses."
    left = [side.id for side in sides_at_table(roster, at) if side.units]
    return (
        (left[0], f"The last {words.side} on the table. The game is over.")
        if left
        else ("", f"No {words.side} is left.")
    )


def _activation(ask: AskActivate) -> str:
    halves = {option.half for option in ask.options}
    if ask.why == "enemy_draw":
        return "Your cube was drawn: choose any ready unit to act."
    if ask.why == "turn":
        return "Choose a unit to act, or end the turn." if ask.may_stop else "Choose a unit to act."
    if len(halves) == 2:
        return "Choose who acts in full, or give the half cube."
    return f"Choose the nominee that takes {'the half cube' if True in halves else 'your cube'}."
