"""The first tab: the map and briefing, the sequencer, and who sits where."""

import secrets
from functools import partial

from pygame import FRect

from game.match.plan import Plan
from game.match.seats import HUMAN, SEATS
from game.model.battle import Battle
from game.story.company import alliances, reinforcements
from game.story.rulebook import sequencer_lines
from game.story.tips import event_tip, objective_tip
from game.story.words import compass, counted
from game.ui.art import icons
from game.ui.art.palette import INK, SEPIA
from game.ui.menus.setup.deployment_tab import DeploymentTab
from game.ui.menus.setup.selection import GENERATED, SEED_DIGITS, Selection
from game.ui.pages.choices import sequencer_choice
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_LEVELS = {seat: f"{seat.title()} AI" for seat in SEATS if seat != HUMAN}
_SEAT_NOTES = {
    HUMAN: "A person at this computer",
    "random": "Plays any legal move",
    "ensign": "Easy: makes a beginner's mistakes",
    "captain": "Medium: plays sensibly",
    "admiral": "Hard: looks ahead",
}
_PLAYER, _COMPUTER = 72, 156


def draw(ui: Ui, page: FRect, selection: Selection, plan: Plan, deployment: DeploymentTab) -> None:
    battle, wide = plan.battle, min(420, page.w * 0.42)
    left = FRect(page.x, page.y, page.w - wide - 28, page.h)
    picture = FRect(left.topleft, (left.w, min(left.w * battle.sea.height / battle.sea.width, page.h * 0.56)))
    deployment.preview(ui, picture, plan)
    top = picture.bottom + 10
    if selection.chosen == GENERATED:
        _generator(ui, FRect(left.x, top, left.w, 40), selection)
        top += 48
    _briefing(ui, FRect(left.x - 4, top, left.w + SCROLL_MARGIN, left.bottom - top), battle)
    _choices(ui, FRect(page.right - wide, page.y - 8, wide - 4, page.h + 8), selection, plan)


def _generator(ui: Ui, row: FRect, selection: Selection) -> None:
    seed, another, fleets = columns(row, 3)
    label = ui.text("Seed", seed.midleft, role="bold")
    count, again = selection.generated_fleets, selection.regenerate
    box = (label.right + 8, seed.y, seed.w - label.w - 8, seed.h)
    ui.field("seed", box, selection.seed, selection.type_seed, limit=SEED_DIGITS, hint="0")
    ui.button("another", another, "Another map", lambda: again(str(secrets.randbelow(10_000)), count))
    ui.stepper("fleets", fleets, {n: f"{n} fleets" for n in (2, 3, 4)}, count, partial(again, selection.seed))


def _briefing(ui: Ui, view: FRect, battle: Battle) -> None:
    goals = dict.fromkeys(objective_tip(battle, goal) for goal in battle.objectives)
    sea = battle.sea
    facts = f"{counted(battle.rounds, 'round')}. Wind from the {compass(sea.wind_from)}."
    facts += f" {counted(len(battle.ships), 'vessel')} on {sea.width:g} by {sea.height:g} inches."
    parts = [
        (battle.summary, 24, INK),
        (battle.briefing, 18, INK),
        *((f"{goal.title}: {goal.text}", 16, SEPIA) for goal in goals),
        (f"{alliances(battle)} {reinforcements(battle)}".strip(), 16, SEPIA),
        (facts, 16, SEPIA),
        (battle.credit, 16, SEPIA),
    ]
    width = view.w - SCROLL_MARGIN
    parts = [part for part in parts if part[0]]
    tall = sum(
        ui.height(words, width, size, "title" if size > 18 else "body") + 6 for words, size, _ in parts
    )
    with ui.scroll(f"briefing.{battle.id}", view, tall) as area:
        y = area.y
        for words, size, colour in parts:
            y = ui.paragraph(words, (area.x, y), width, size, colour, "title" if size > 18 else "body") + 6


def _choices(ui: Ui, rect: FRect, selection: Selection, plan: Plan) -> None:
    battle = plan.battle
    y = ui.heading("Who acts next", rect.topleft, rect.w)
    sequencer_choice(ui, FRect(rect.x, y, rect.w, 79), battle.sequencer, partial(plan.change, "sequencer"))
    ui.paragraph(sequencer_lines()[battle.sequencer].text, (rect.x, y + 85), rect.w, 16, SEPIA, lines=3)
    y = _seats(ui, FRect(rect.x, y + 150, rect.w, 0), selection, battle)
    tip = "For showing the game: rewind, choose the next cubes or dice, call up an event, move a ship."
    ui.toggle(
        "referee",
        (rect.x - 6, y + 2, 240, 40),
        "Referee tools",
        selection.referee,
        partial(setattr, selection, "referee"),
        tip=tip,
    )
    _events(ui, FRect(rect.x, y + 52, rect.w, rect.bottom - y - 52), battle)


def _seats(ui: Ui, rect: FRect, selection: Selection, battle: Battle) -> float:
    """Returns the y below them. The heading explains a seat, since a tooltip would hide the next."""
    y, note = rect.y + 46, ""
    for index, fleet in enumerate(battle.fleets):
        id, seat = f"seat.{fleet.id}", selection.seats[index]
        sit = partial(selection.seats.__setitem__, index)
        computer = FRect(rect.right - _COMPUTER, y, _COMPUTER, 40)
        player = FRect(computer.x - _PLAYER - 4, y, _PLAYER, 40)
        left = ui.image(icons.cube(fleet.colour, ui.px(25)), (rect.x, y + 20), "midleft").right + 6
        room = player.x - left - 4
        top = y + 20 - min(44, ui.height(fleet.name, room, 16, "bold")) / 2
        ui.paragraph(fleet.name, (left, top), room, 16, role="bold", lines=2)
        ui.button(
            f"player.{fleet.id}", player, "Player", partial(sit, HUMAN), selected=seat == HUMAN, size=16
        )
        if seat == HUMAN:
            ui.button(id, computer, "Computer", partial(sit, "captain"), size=16)
        else:
            ui.dark = True  # as a chosen button is
            ui.stepper(id, computer, _LEVELS, seat, sit, wrap=True, size=16)
            ui.dark = False
        if player.union(computer).collidepoint(ui.pointer) or ui.has_focus(id):
            note = _SEAT_NOTES.get(seat, "")
        y += 46
    ui.heading("Seats", rect.topleft, rect.w)
    if note:
        ui.text(note, (rect.right, rect.y + 20), 16, SEPIA, anchor="midright")
    elif alliances(battle):
        _teams(ui, battle, rect.right, rect.y + 18)
    return y


def _teams(ui: Ui, battle: Battle, right: float, y: float) -> None:
    """Who is with whom, as cubes that end at `right`."""
    for index, team in enumerate(reversed(battle.teams)):
        if index:
            right = ui.text("against", (right - 6, y), 16, SEPIA, anchor="midright").left - 6
        for fleet in reversed(team):
            right = ui.image(icons.cube(battle.fleet(fleet).colour, ui.px(26)), (right, y), "midright").left


def _events(ui: Ui, rect: FRect, battle: Battle) -> None:
    """What the special cubes may bring, as far as there is room for it."""
    names = list(dict.fromkeys(battle.sea.possible_events))
    rows = (len(names) + 1) // 2
    if not names or rect.h < 84:
        return
    y = ui.heading("The sea may bring", rect.topleft, rect.w)
    roomy = rows * 38 <= rect.bottom - y
    for index, name in enumerate(names):
        line = event_tip(battle, name)
        cell = columns((rect.x, y + index // 2 * 38, rect.w, 36), 2)[index % 2]
        if roomy:
            ui.text(line.title, (cell.x + 44, cell.centery), width=cell.w - 44)
        else:
            cell = columns((rect.x, y, min(rect.w, 44 * len(names)), 36), len(names), 0)[index]
        ui.image(icons.weather_icon(name, ui.px(min(34, cell.w))), cell.midleft, "midleft")
        ui.hotspot(f"event.{name}", cell, tip=f"{line.title}. {line.text}", focusable=True)
