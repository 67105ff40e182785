"""The builder's right panel: the fleet's name, its points, its units, and what they mean for turn order."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.match.fleet_draft import FleetDraft
from game.match.turn_outlook import TurnOutlook
from game.rules.fleet_lists import MOST_BUDGET, cost, objections
from game.story.words import counted
from game.ui.art import icons
from game.ui.art.palette import BRASS, FIRE, MIST, SLATE
from game.ui.menus.builder.yard import draw_afloat
from game.ui.pages.page import rule_line
from game.ui.widgets.ui import Ui

_BUDGETS = (*range(10, 60, 5), *range(60, 150, 10), *range(150, MOST_BUDGET + 1, 50))
_TURNS, _MOST_CUBES = 124, 14


def draw_head(ui: Ui, area: FRect, draft: FleetDraft, *, fixed_budget: bool) -> float:
    """Returns the y below it."""
    fleet, budget = draft.fleet, FRect(area.right - 176, area.y, 176, 38)
    ui.field(
        "name",
        (area.topleft, (area.w - 186, 38)),
        fleet.name,
        draft.set_name,
        limit=30,
        hint="The fleet's name",
    )
    if fixed_budget:
        ui.text(f"Budget {fleet.budget}", budget.center, anchor="center")
        ui.hotspot("budget", budget, tip="The points of the scenario's ships that this fleet replaces.")
    else:
        options = {each: f"Budget {each}" for each in sorted({fleet.budget, *_BUDGETS})}
        ui.stepper("budget", budget, options, fleet.budget, draft.set_budget, tip="The limits grow with it.")
    bar = FRect(area.x, area.y + 48, area.w, 8)
    ui.box(bar, SLATE, radius=4)
    if spent := min(1, fleet.points / fleet.budget):
        colour = FIRE if fleet.points > fleet.budget else BRASS
        ui.box((bar.topleft, (bar.w * spent, bar.h)), colour, radius=4)
    points = ui.text(counted(fleet.points, "point"), (area.x, bar.bottom + 16), 16, role="bold")
    fault = next(objections(draft.limits, fleet.ships), "") if fleet.units else ""
    words, at = fault or f"{fleet.budget - fleet.points} left", (area.right, points.centery)
    ui.text(words, at, 16, FIRE if fault else MIST, anchor="midright", width=area.w - points.w - 12, least=13)
    return bar.bottom + 30


def draw_units(ui: Ui, view: FRect, draft: FleetDraft, colour: str, remove: Callable[[int], object]) -> None:
    units, view = draft.fleet.units, FRect(view.x - 4, view.y, view.w + 16, view.h - _TURNS)
    if not units:
        words = "Add ships from the list,\nor let the computer choose."
        ui.paragraph(words, (view.x, view.centery - 30), view.w, 24, MIST, "title", align="centre")
    tall = min(68, max(42, (view.h - 9) // max(1, len(units))))
    with ui.scroll("units", view, tall * len(units)) as area:
        for index, unit in enumerate(units):
            row = FRect(area.x, area.y + index * tall, area.w, tall - 4)
            draw_afloat(ui, FRect(row.topleft, (88, row.h)), unit.ship, colour)
            name = FRect(row.x + 96, row.centery - 18, row.w - 286, 36)
            ui.field(f"unit.{index}", name, unit.name, partial(draft.rename, index), limit=30, hint="A name")
            ui.text(unit.ship.name, (name.right + 10, row.centery), 16, MIST, width=104, least=14)
            ui.text(str(cost([unit.ship])), (row.right - 46, row.centery), 16, role="bold", anchor="midright")
            cross = (row.right - 36, row.centery - 18, 36, 36)
            ui.button(f"remove.{index}", cross, "×", partial(remove, index), tip=f"Remove {unit.name}")


def draw_turns(ui: Ui, area: FRect, outlook: TurnOutlook, colour: str, against: str) -> None:
    x, top = area.x, area.bottom - _TURNS + 6
    rule_line(ui, x, top, area.w)
    ui.text("Turn order", (x, top + 19), 24, BRASS, "title")
    ui.text(against, (area.right, top + 21), 16, MIST, anchor="midright")
    ui.text("Bag", (x, top + 50), 16, role="bold")
    cubes = [colour] * outlook.cubes + ["half"] * outlook.half_cubes
    ours = f"{counted(outlook.cubes, 'cube')} of {outlook.cubes + outlook.other_cubes}"
    words = ui.text(f"{ours}, and {counted(outlook.half_cubes, 'half cube')}", (x + 92, top + 50), 16)
    step = min(24, (area.right - words.right - 34) / max(1, len(cubes) - 1))
    for index, cube in enumerate(cubes if len(cubes) <= _MOST_CUBES else ()):
        ui.image(
            icons.cube(cube, ui.px(26)), (area.right - (len(cubes) - 1 - index) * step, top + 50), "midright"
        )
    tip = "Each unit puts one cube in the bag. Half cubes come with the number of units in all."
    ui.hotspot("bag", (x, top + 38, area.w, 26), tip=tip)
    ui.text("Command", (x, top + 80), 16, role="bold")
    ui.text(f"{outlook.command} against {outlook.enemy_command}", (x + 92, top + 80), 16)
    ui.text("Allowance", (x, top + 108), 16, role="bold")
    ui.text(f"{counted(outlook.allowance, 'unit')} a player turn", (x + 92, top + 108), 16)
    tip = "Under Command, your best ship's Command adds to challenges, and sets how many units act together."
    ui.hotspot("command", (x, top + 68, area.w, 50), tip=tip)
