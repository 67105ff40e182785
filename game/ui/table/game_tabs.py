"""The entry screen's tabs that fit it to the game on the table: its options, and its events."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.files import limits
from game.match.lineup import Lineup
from game.model.turn import BAGGED, HALF, SPECIAL
from game.story.words import Line
from game.ui.art.palette import SEPIA
from game.ui.pages.choices import explained_row
from game.ui.shell.app import App
from game.ui.table.cubes import cube_picture
from game.ui.table.pasting import paste_list, take_event_table
from game.ui.table.pickers import ColourPicker
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_CONTROL, _TALL, _ROW = 300, 76, 44
_SAY = "say so"  # no fleet's id has a space


def _row(ui: Ui, rect: FRect, index: int, title: str, text: str) -> FRect:
    """Returns the place for its control."""
    row = FRect(rect.x + 4, rect.y + 4 + index * _TALL, rect.w - SCROLL_MARGIN, _TALL)
    explained_row(ui, row, Line(title, text), ruled=bool(index), control=_CONTROL)
    return FRect(row.right - _CONTROL, row.centery - 20, _CONTROL, 40)


def options_tab(ui: Ui, rect: FRect, app: App, lineup: Lineup) -> None:
    roster, bag = lineup.roster, lineup.roster.sequencer == "bag"
    ways = {"": "Roll for it", _SAY: "The players say"}
    ways |= {} if bag else {fleet.id: roster.name_of(fleet.id) for fleet in roster.fleets}

    def choose_way(way: str) -> None:
        lineup.change(players_say=way == _SAY, initiative="" if way == _SAY else way)

    def pick_colour(cube: str) -> None:
        app.push(ColourPicker(app, lineup, cube))

    text = "Settled at the start of every round." if bag else "Who holds the initiative in round 1."
    way = _SAY if roster.players_say else "" if bag else roster.initiative
    # Under `draw` the cubes say who goes first, and none is a half.
    drawn = roster.sequencer == "draw"
    if not drawn:
        ui.stepper("initiative", _row(ui, rect, 0, "Who goes first", text), ways, way, choose_way, wrap=True)
    for index, cube in [(0, SPECIAL)] if drawn else [(1, HALF), (2, SPECIAL)]:
        text = (
            "Each gives half an activation."
            if cube == HALF
            else "Each brings an event, if you play with events."
        )
        place = _row(ui, rect, index, f"Colour of the {cube} cubes", text)
        ui.button(f"colour.{cube}", place, roster.colour_of(cube).title(), partial(pick_colour, cube))
        ui.image(cube_picture(roster, cube, ui.px(34)), (place.x + 26, place.centery))
    place = _row(
        ui,
        rect,
        index + 1,
        "Naval words",
        "Speak as a battle at sea does, in place of words that suit any game.",
    )
    ui.toggle("naval", place, "On" if roster.naval else "Off", roster.naval, lineup.set_naval)


class EventsTab:
    def __init__(self, app: App, controls: Controls, lineup: Lineup) -> None:
        self.app, self.controls, self.lineup = app, controls, lineup

    def paste(self) -> None:
        paste_list(self.app, partial(take_event_table, self.app, self.lineup))

    def _set_specials(self, count: int) -> None:
        self.lineup.change(rules=replace(self.lineup.roster.rules, special_cubes=count))

    def _add(self) -> None:
        self.lineup.set_events((*self.lineup.roster.event_table, ""))
        self.controls.set_focus(f"event.{len(self.lineup.roster.event_table)}")

    def _edit(self, face: int, words: str) -> None:
        events = self.lineup.roster.event_table
        self.lineup.set_events((*events[: face - 1], words, *events[face:]), editing=face)

    def _remove(self, face: int) -> None:
        events = self.lineup.roster.event_table
        if not self.controls.double_click:
            self.lineup.set_events(events[: face - 1] + events[face:])
            self.controls.set_focus(f"event.{min(face, len(events) - 1)}" if events[1:] else "add_event")

    def draw(self, ui: Ui, rect: FRect) -> None:
        roster = self.lineup.roster
        events, specials, bag = roster.event_table, roster.rules.special_cubes, roster.sequencer in BAGGED
        text = (
            "Each that is drawn brings an event."
            if bag
            else "A die is rolled for each every round: 2+ brings an event."
        )
        counts = {
            count: str(count) if count else "None: no events" for count in sorted({specials, *range(7)})
        }
        ui.stepper("specials", _row(ui, rect, 0, "Special cubes", text), counts, specials, self._set_specials)
        text = "Leave it empty to see to events yourselves."
        if events:
            text = (
                f"Each event is rolled on a d{len(events)}."
                if events[1:]
                else "Add more, and a die picks one."
            )
        ui.button("paste_events", _row(ui, rect, 1, "Your event table", text), "Paste a list", self.paste)
        view = (rect.x, rect.y + 2 * _TALL, rect.w, rect.h - 2 * _TALL)
        with ui.scroll("events", view, _ROW * (len(events) + 1)) as area:
            for face, words in enumerate(events, 1):
                row = FRect(area.x + 52, area.y + (face - 1) * _ROW, area.w - 92, _ROW - 6)
                ui.text(str(face), (area.x + 28, row.centery), 20, SEPIA, "bold", anchor="center")
                ui.field(
                    f"event.{face}",
                    row,
                    words,
                    partial(self._edit, face),
                    limit=limits.TABLE_EVENT_LENGTH,
                    hint="What happens",
                    accept=partial(self.controls.set_focus, "add_event") if face == len(events) else None,
                    paste_list=self.paste,
                )
                place = FRect(row.right + 6, row.y, 34, row.h)
                ui.button(
                    f"remove_event.{face}", place, "×", partial(self._remove, face), tip="Remove this event"
                )
            full = f"The limit is {limits.TABLE_EVENTS} events." if len(events) >= limits.TABLE_EVENTS else ""
            place = FRect(area.x + 52, area.bottom - _ROW, area.w - 52, _ROW - 6)
            ui.button("add_event", place, "Add an event", self._add, refusal=full)
