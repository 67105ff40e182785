"""The side of the big display: the bag and its odds, or Command and its."""

from collections.abc import Mapping, Sequence
from itertools import compress

from pygame import FRect

from game.engine.table import sides_at_table
from game.model.requests import AskChallenge, AskNominate
from game.model.table import Pause, Roster, TableEvent, TableState
from game.model.turn import HALF, SPECIAL
from game.model.turn_events import ChallengeRolled
from game.sequencers.forecast import challengers, next_holder
from game.sequencers.odds import challenge_odds, hand_odds
from game.story.words import percent
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, MIST, SLATE
from game.ui.table.cubes import cube_picture
from game.ui.table.names import draw_name
from game.ui.table.terms import cube_name
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

CUBE_SECONDS = 0.35
"""How long each cube of a draw takes to come out."""


def _army_name(ui: Ui, roster: Roster, fleet: str, row: FRect) -> None:
    cube = ui.image(cube_picture(roster, fleet, ui.px(39)), row.midleft, "midleft")
    room = FRect(cube.right + 8, row.centery - 27, row.w - cube.w - 8, 54)
    draw_name(ui, roster.name_of(fleet), room, 28, IVORY, "bold")


def at_least_one(bag: Mapping[str, int], fleet: str, count: int) -> list[float]:
    """The chances of drawing any own, any enemy, any half and any special cube."""
    odds = hand_odds(bag, fleet, count).items()
    return [float(sum(chance for hand, chance in odds if hand[kind])) for kind in range(4)]


def bag_panel(ui: Ui, rect: FRect, roster: Roster, at: TableState, nominated: int, since_draw: float) -> None:
    turn = at.turn
    total = sum(turn.bag.values())
    bag = ui.image(icons.bag(ui.px(108)), rect.topleft, "topleft")
    ui.text(str(total), (bag.centerx, bag.y + 70), 40, IVORY, "bold", anchor="center")
    ui.text("Last draw" if turn.drawn else "No draw yet", (bag.right + 16, rect.y + 14), 18, MIST)
    size = min(72, (rect.right - bag.right - 16) / max(1, len(turn.drawn)))
    for index, cube in enumerate(turn.drawn):
        out = min(1, since_draw / CUBE_SECONDS - index)
        if out > 0:
            # It leaves by the bag's mouth and drops into its place.
            x = bag.centerx + (bag.right + 16 + (index + 0.5) * size - bag.centerx) * out
            y = bag.y + 12 + 56 * out - 90 * out * (1 - out)
            ui.image(cube_picture(roster, cube, ui.px(size - 4)), (x, y))
    y = ui.heading("In the bag", (rect.x, bag.bottom + 6), rect.w, "next cube")
    ask = at.awaiting if isinstance(at.awaiting, AskNominate) else None
    kinds = {cube: left for cube, left in turn.bag.items() if turn.filled.get(cube)}
    rows = len(kinds) + (ask.most + 1 if ask else 0)
    tall = min(44, (rect.bottom - y - (46 if ask else 0)) / max(1, rows))
    size = min(24, tall * 0.75)
    for cube, left in kinds.items():
        middle, colour = y + tall / 2 - 4, IVORY if left else MIST
        ui.image(cube_picture(roster, cube, ui.px(tall - 4)), (rect.x + 18, middle))
        ui.text(str(left), (rect.x + 62, middle), size, colour, "bold", anchor="center")
        room = FRect(rect.x + 88, middle - tall / 2, rect.w - 160, tall)
        draw_name(ui, cube_name(roster, cube), room, min(18, round(size)), MIST)
        ui.text(percent(left / max(1, total)), (rect.right, middle), size, colour, "bold", anchor="midright")
        y += tall
    if ask:
        y = ui.heading("Nominate", (rect.x, y), rect.w, "chance of at least one")
        _draw_odds(ui, FRect(rect.x, y - 6, rect.w, tall), kinds, ask, nominated)


def _draw_odds(ui: Ui, row: FRect, bag: Mapping[str, int], ask: AskNominate, nominated: int) -> None:
    size = min(22, row.h * 0.72)
    table = [["", "own", "enemy", "half", "event"]]
    table += [[str(n), *map(percent, at_least_one(bag, ask.fleet, n))] for n in range(1, ask.most + 1)]
    wanted = (True, True, True, HALF in bag, SPECIAL in bag)
    table = [list(compress(cells, wanted)) for cells in table]
    for count, (first, *rest) in enumerate(table):
        if count and count == nominated:
            ui.box(row.inflate(12, 0), SLATE, BRASS, radius=5)
        ui.text(first, (row.x + 18, row.centery), size, BRASS, "bold", anchor="center")
        for words, cell in zip(
            rest, columns((row.x + 40, row.y, row.w - 40, row.h), len(rest), 0), strict=True
        ):
            ui.text(words, cell.center, size if count else 16, IVORY if count else MIST, anchor="center")
        row.y += row.h


def command_panel(ui: Ui, rect: FRect, roster: Roster, at: TableState, events: Sequence[TableEvent]) -> None:
    turn = at.turn
    if roster.sequencer == "command" and at.awaiting == Pause("round_end"):
        _next_initiative(ui, rect, roster, at)
        return
    contested = roster.sequencer == "command" and not turn.order
    bonus = f"+{roster.rules.holder_bonus(at.round)} to hold it" if contested else "this round"
    y = ui.heading("Initiative", rect.topleft, rect.w, bonus)
    if turn.holder:
        _army_name(ui, roster, turn.holder, FRect(rect.x, y, rect.w, 40))
    y += 56
    if isinstance(ask := at.awaiting, AskChallenge):
        y = ui.heading("Challenge", (rect.x, y), rect.w, "the holder wins ties")
        odds = challenge_odds(ask.command, ask.holder_command, ask.bonus)
        chance = ui.text(percent(odds), (rect.x, y + 36), 64, BRASS, "bold")
        ui.text(f"{odds * 36} in 36", (chance.right + 16, y + 44), 24, MIST)
        sums = f"d6 + {ask.command} must beat d6 + {ask.holder_command} + {ask.bonus}"
        ui.text(sums, (rect.x, y + 96), 22, width=rect.w)
        return
    if turn.allowance:
        ready = next(side for side in sides_at_table(roster, at) if side.id == turn.fleet).units
        left = min(turn.allowance - turn.used, sum(unit not in turn.marks for unit in ready))
        y = ui.heading("Activations left", (rect.x, y), rect.w, f"{left} of {turn.allowance}")
        size = min(64, rect.w / turn.allowance)
        for index in range(turn.allowance):
            picture = (
                cube_picture(roster, turn.fleet, ui.px(size))
                if index < left
                else icons.empty_slot(ui.px(size), SLATE)
            )
            ui.image(picture, (rect.x + size * (index + 0.5), y + 34))
        y += 84
    if rolls := [event for event in events if isinstance(event, ChallengeRolled)]:
        _challenge_dice(ui, rect.x, ui.heading("Challenge", (rect.x, y), rect.w), rect.w, roster, rolls)
    elif roster.sequencer == "command" and turn.order and not at.over:
        _next_initiative(ui, FRect(rect.x, y, rect.w, rect.bottom - y), roster, at)


def _next_initiative(ui: Ui, rect: FRect, roster: Roster, at: TableState) -> None:
    sides, bonus = sides_at_table(roster, at), roster.rules.holder_bonus(at.round + 1)
    holder = next_holder(sides, at.turn)
    y = ui.heading("Next initiative", rect.topleft, rect.w, f"+{bonus} to hold it" if holder else "open")
    if not holder:
        ui.paragraph("Whoever activates the last unit hands it on.", (rect.x, y), rect.w, 20, MIST)
        return
    _army_name(ui, roster, holder, FRect(rect.x, y, rect.w, 40))
    for row, (fleet, odds) in enumerate(challengers(sides, holder, bonus).items()):
        middle = y + 60 + 32 * row
        ui.image(cube_picture(roster, fleet, ui.px(26)), (rect.x + 14, middle))
        words = f"{roster.colour_of(fleet).title()} may challenge"
        ui.text(words, (rect.x + 36, middle), 20, MIST, width=rect.w - 96)
        ui.text(percent(odds), (rect.right, middle), 22, IVORY, "bold", anchor="midright")


def _challenge_dice(
    ui: Ui, x: float, y: float, width: float, roster: Roster, rolls: list[ChallengeRolled]
) -> None:
    held = rolls[0]
    throws: list[tuple[str, int, tuple[int, ...], bool]] = [
        (each.challenger, each.challenger_die, (each.challenger_command,), each.won) for each in rolls
    ]
    throws.append(
        (held.holder, held.holder_die, (held.holder_command, held.bonus), not any(r.won for r in rolls))
    )
    for fleet, die, added, won in throws:
        ui.image(cube_picture(roster, fleet, ui.px(32)), (x + 16, y + 20))
        ui.image(icons.die(die, ui.px(40)), (x + 62, y + 20))
        ui.text(f"{''.join(f'+ {n} ' for n in added)}= {die + sum(added)}", (x + 94, y + 20), 24, role="bold")
        if won:
            ui.text("first", (x + width, y + 20), 24, BRASS, "bold", anchor="midright")
        y += 46
