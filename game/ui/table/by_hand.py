"""The side of the big display while it waits for real dice and cubes, or for who goes first."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect, Surface

from game.match.table import Table
from game.model.requests import Draw, Roll
from game.model.table import Roster
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, MIST, SLATE
from game.ui.table.cubes import cube_picture
from game.ui.table.names import draw_name
from game.ui.table.terms import cube_name
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui

WAITING = "waiting"
"""The id of the heading. It takes the focus, so that Enter once too often enters nothing."""

Enter = Callable[[str], object]


def _heading(ui: Ui, rect: FRect, title: str, note: str = "") -> float:
    ui.hotspot(WAITING, (rect.x, rect.y, rect.w, 34), focusable=True)
    return ui.heading(title, rect.topleft, rect.w, note)


def _option(ui: Ui, id: str, row: FRect, action: Action, place: int, refusal: str = "") -> None:
    """A row's ground and its number key, to write on."""
    key = str(place) if place < 10 else ""
    hot = ui.hotspot(id, row, action, refusal=refusal, key=key) and not refusal
    ui.box(row, SLATE if hot else None, BRASS if hot else SLATE, radius=6)
    if key:
        ui.key_cap(key, (row.right - 12, row.centery), "midright")


def order_panel(
    ui: Ui, rect: FRect, roster: Roster, fleets: Sequence[str], said: Sequence[str], say: Enter
) -> None:
    y = _heading(ui, rect, f"Who goes {('first', 'second', 'third')[len(said)]}?")
    for index, fleet in enumerate(fleets):
        row = FRect(rect.x, y + 8 + index * 72, rect.w, 64)
        refusal = "That place is settled. Undo takes it back." if fleet in said else ""
        _option(ui, f"first.{fleet}", row, partial(say, fleet), index + 1, refusal)
        ui.image(cube_picture(roster, fleet, ui.px(48)), (row.x + 34, row.centery))
        name = f"{said.index(fleet) + 1}. {roster.name_of(fleet)}" if refusal else roster.name_of(fleet)
        draw_name(ui, name, FRect(row.x + 70, row.y + 4, row.w - 118, 56), 24, MIST if refusal else IVORY)


def chance_panel(ui: Ui, rect: FRect, table: Table, request: Roll | Draw, enter: Enter) -> None:
    if isinstance(request, Roll) and request.purpose == "which_event":
        _events(ui, rect, table.roster.event_table, enter)
        return
    entered, rolling = table.entered, isinstance(request, Roll)
    y = _heading(
        ui, rect, "Your roll" if rolling else "Your draw", f"{len(entered)} of {request.count} entered"
    )
    size = ui.px(min(56, rect.w / request.count))
    pictures: list[Surface] = [
        icons.die(int(value), size) if rolling else cube_picture(table.roster, value, size)
        for value in entered
    ]
    for index, picture in enumerate(
        pictures + [icons.empty_slot(size, SLATE)] * (request.count - len(entered))
    ):
        ui.image(picture, (rect.x + index * size / ui.scale, y + 30), "midleft")
    below = FRect(rect.x, y + 72, rect.w, rect.bottom - y - 72)
    if isinstance(request, Roll):
        _dice(ui, below, enter)
    else:
        _cubes(ui, below, table, request, enter)


def _dice(ui: Ui, rect: FRect, enter: Enter) -> None:
    for face in range(1, 7):
        cell = columns((rect.x, rect.y + (face - 1) // 3 * 108, rect.w, 100), 3)[(face - 1) % 3]
        if ui.hotspot(f"die.{face}", cell, partial(enter, str(face)), key=str(face)):
            ui.box(cell, SLATE, BRASS, radius=8)
        ui.image(icons.die(face, ui.px(80)), cell.center)


def _cubes(ui: Ui, rect: FRect, table: Table, request: Draw, enter: Enter) -> None:
    roster = table.roster
    bag = [(cube, count) for cube, count in request.bag if table.state.turn.filled.get(cube)]
    step = min(62, rect.h / max(1, len(bag)))
    for index, (cube, count) in enumerate(bag):
        row, left = FRect(rect.x, rect.y + index * step, rect.w, step - 6), count - table.entered.count(cube)
        refusal = "" if left else "There is no such cube left in the bag."
        _option(ui, f"cube.{cube}", row, partial(enter, cube), index + 1, refusal)
        ui.image(cube_picture(roster, cube, ui.px(44)), (row.x + 30, row.centery))
        colour = IVORY if left else MIST
        draw_name(ui, cube_name(roster, cube), FRect(row.x + 62, row.y, row.w - 176, row.h), 20, colour)
        ui.text(f"{left} left", (row.right - 52, row.centery), 18, MIST, anchor="midright")


def _events(ui: Ui, rect: FRect, events: Sequence[str], enter: Enter) -> None:
    y = _heading(ui, rect, "Your roll", f"d{len(events)}")
    with ui.scroll("event_rows", (rect.x - 4, y, rect.w + 24, rect.bottom - y), 46 * len(events)) as area:
        for face, words in enumerate(events, 1):
            row = FRect(area.x, area.y + 46 * (face - 1), area.w, 42)
            # With ten rows or more, the 1 of "12" would be taken for a 1.
            key = str(face) if len(events) < 10 else ""
            if ui.hotspot(f"die.{face}", row, partial(enter, str(face)), key=key, tip=words):
                ui.box(row, SLATE, BRASS, radius=6)
            ui.text(str(face), (row.x + 22, row.centery), 24, BRASS, "bold", anchor="center")
            ui.text(words, (row.x + 48, row.centery), 18, width=row.w - 54)
