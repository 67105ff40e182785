"""Entering the fleets for table mode."""

import secrets
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, get_args

from pygame import FRect

from game.files import limits
from game.files.problems import FileError
from game.files.save.tables import new_path
from game.files.scenario.loading import is_scenario, list_scenarios, load_battle
from game.match.saving import latest_table
from game.match.table import Table
from game.model.battle import Battle
from game.model.ships import Colour
from game.model.table import Roster, TableFleet, TableUnit, roster_of
from game.ui.art import icons
from game.ui.art.palette import SEPIA
from game.ui.pages.choices import house_rules, sequencer_choice
from game.ui.pages.page import Page
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, Picker
from game.ui.table.screen import TableScreen
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_ROW = 44
_COMMANDS = range(11)


class EntryScreen(Page):
    def __init__(self, app: App, battle: Battle | None = None) -> None:
        super().__init__(app)
        self.roster = roster_of(battle) if battle else Roster(())
        while len(self.roster.fleets) < limits.FLEETS[0]:
            self._add_fleet()
        self.by_hand = False
        self.tab = "fleets"
        self.saved: tuple[Table, Path] | None = None
        self._given = battle is not None

    def enter(self) -> None:
        self.saved, warnings = latest_table()
        for warning in warnings:
            self.app.warn(warning)
        if self.controls.focus in (None, "start"):
            self.controls.set_focus("resume" if self.saved and not self._given else "start")
        self._given = False

    def dropped(self, path: Path) -> bool:
        if self.app.scene is not self or not is_scenario(path):
            return False
        try:
            self.roster = roster_of(load_battle(path))
        except FileError as error:
            self.app.push(Dialog(self.app, "This scenario cannot be used", str(error)))
        return True

    def _change(self, key: str, value: Any) -> None:
        self.roster = replace(self.roster, **{key: value})

    def _unused_id(self, kind: str) -> str:
        return next(f"{kind}{n}" for n in count(1) if f"{kind}{n}" not in self.roster.names)

    def _edit_fleet(self, index: int, key: str, value: Any) -> None:
        fleets = list(self.roster.fleets)
        fleets[index] = replace(fleets[index], **{key: value})
        self._change("fleets", tuple(fleets))

    def _edit_unit(self, index: int, unit: TableUnit, key: str, value: Any) -> None:
        units = (replace(u, **{key: value}) if u == unit else u for u in self.roster.fleets[index].units)
        self._edit_fleet(index, "units", tuple(units))

    def _recolour(self, index: int) -> None:
        """Take the next colour that is free. Names that only told the old colour follow it."""
        fleet, colours = self.roster.fleets[index], get_args(Colour)
        taken, at = {each.colour for each in self.roster.fleets}, colours.index(fleet.colour)
        colour = next(each for each in colours[at:] + colours[:at] if each not in taken)

        def renamed(name: str) -> str:
            first, _, rest = name.partition(" ")
            new = f"{colour.title()} {rest}"
            plain = first == fleet.colour.title() and (rest == "fleet" or rest.isdigit())
            return new if plain and new not in self.roster.names.values() else name

        units = tuple(replace(unit, name=renamed(unit.name)) for unit in fleet.units)
        for key, value in (("name", renamed(fleet.name)), ("units", units), ("colour", colour)):
            self._edit_fleet(index, key, value)

    def _add_fleet(self) -> None:
        fleets = self.roster.fleets
        colour = next(each for each in get_args(Colour) if all(fleet.colour != each for fleet in fleets))
        self._change(
            "fleets", (*fleets, TableFleet(self._unused_id("fleet"), f"{colour.title()} fleet", colour, ()))
        )
        for command in (3, 2, 2, 1, 1):
            self._add_unit(len(fleets), command)

    def _remove_fleet(self, fleet: TableFleet) -> None:
        self._change("fleets", tuple(each for each in self.roster.fleets if each != fleet))
        if self.roster.initiative == fleet.id:
            self._change("initiative", "")

    def _add_unit(self, index: int, command: int = 1) -> str:
        fleet = self.roster.fleets[index]
        names = (f"{fleet.colour.title()} {n}" for n in count(1))
        name = next(name for name in names if name not in self.roster.names.values())
        unit = TableUnit(self._unused_id("unit"), name, command)
        self._edit_fleet(index, "units", (*fleet.units, unit))
        return unit.id

    def _add_and_name_unit(self, index: int) -> None:
        self.controls.set_focus(f"name.{self._add_unit(index)}")

    def _pick_scenario(self) -> None:
        battles = {each.id: each.battle for each in list_scenarios() if each.battle}
        options = {id: f"{battle.name} ({len(battle.fleets)} fleets)" for id, battle in battles.items()}

        def take(id: str) -> None:
            self.roster = roster_of(battles[id])

        self.app.push(Picker(self.app, "Take the fleets of a scenario", options, take))

    def _start(self) -> None:
        if nameless := [id for id, name in self.roster.names.items() if not name.strip()]:
            self.tab = "fleets"
            self.controls.set_focus(f"name.{nameless[0]}")
            self.app.refuse("Every fleet and unit needs a name.")
            return
        self.app.push(
            TableScreen(self.app, Table(self.roster, secrets.randbits(32), self.by_hand), new_path())
        )

    def draw(self, ui: Ui) -> None:
        body = self.frame(ui, "Table mode", "The bag or Command, for miniatures in any game system")
        ui.paper(body, framed=True)
        self._options(ui, FRect(body.x, body.y, body.w, 64))
        ui.dark = False
        inside = FRect(body.x + 20, body.y + 76, body.w - 32, body.h - 88)
        fleets = self.roster.fleets
        if self.tab == "rules":
            house_rules(ui, inside, self.roster.rules, partial(self._change, "rules"))
        else:
            for index, column in enumerate(columns(inside, len(fleets), 10)):
                self._fleet(ui, index, column)
        self.back(ui)
        self.action(ui, "start", "Start", self._start, style="primary")
        if saved := self.saved:
            table, path = saved
            who = " against ".join(table.roster.name_of(fleet.id) for fleet in table.roster.fleets)
            label = f"Resume round {table.state.round}"
            self.action(
                ui, "resume", label, lambda: self.app.push(TableScreen(self.app, table, path)), tip=who
            )
        self.action(ui, "scenario", "From a scenario…", self._pick_scenario)
        full = "Four fleets is the most." if len(fleets) == limits.FLEETS[1] else ""
        self.action(ui, "add_fleet", "Add a fleet", self._add_fleet, refusal=full)

    def _options(self, ui: Ui, bar: FRect) -> None:
        ui.panel(bar)
        y, roster = bar.y + 12, self.roster
        tabs = {"fleets": "Fleets", "rules": "House rules"}
        ui.choice("tab", (bar.x + 20, y, 270, 40), tabs, self.tab, partial(setattr, self, "tab"))
        sequencer_choice(
            ui, FRect(bar.x + 320, y, 345, 40), roster.sequencer, partial(self._change, "sequencer")
        )
        if roster.sequencer != "bag":
            holders = {"": "Roll for initiative"} | {
                f.id: f"{roster.name_of(f.id)} first" for f in roster.fleets
            }
            tip = "Who holds the initiative in round 1."
            change = partial(self._change, "initiative")
            ui.stepper(
                "initiative",
                (bar.x + 680, y, 240, 40),
                holders,
                roster.initiative,
                change,
                tip=tip,
                wrap=True,
            )
        tip = "Draw from a real bag and roll real dice, then enter what came out."
        rect = (bar.right - 306, y, 296, 40)
        ui.toggle(
            "by_hand",
            rect,
            "Cubes and dice by hand",
            self.by_hand,
            partial(setattr, self, "by_hand"),
            tip=tip,
        )

    def _fleet(self, ui: Ui, index: int, rect: FRect) -> None:
        fleet, right = self.roster.fleets[index], rect.right - SCROLL_MARGIN + 4
        recolour, tip = partial(self._recolour, index), f"{fleet.colour.title()} cubes. Change the colour."
        ui.button(f"colour.{fleet.id}", (rect.x, rect.y + 2, 42, 40), "", recolour, tip=tip)
        ui.image(icons.cube(fleet.colour, ui.px(34)), (rect.x + 21, rect.y + 22))
        rename = partial(self._edit_fleet, index, "name")
        ui.field(f"name.{fleet.id}", (rect.x + 46, rect.y + 2, right - rect.x - 86, 40), fleet.name, rename)
        few = "A game needs two fleets." if len(self.roster.fleets) == limits.FLEETS[0] else ""
        remove = partial(self._remove_fleet, fleet)
        ui.button(
            f"remove.{fleet.id}",
            (right - 34, rect.y + 2, 34, 40),
            "×",
            remove,
            tip="Remove this fleet",
            refusal=few,
        )
        ui.text(f"Units: {len(fleet.units)}", (rect.x + 6, rect.y + 62), 16, SEPIA)
        ui.text("Command", (right - 83, rect.y + 62), 16, SEPIA, anchor="center")
        view = (rect.x, rect.y + 74, rect.w, rect.h - 74)
        with ui.scroll(f"units.{fleet.id}", view, _ROW * (len(fleet.units) + 1)) as area:
            for place, unit in enumerate(fleet.units):
                self._unit(ui, index, unit, FRect(area.x, area.y + place * _ROW, area.w, _ROW - 6))
            row = (area.x, area.bottom - _ROW, area.w, _ROW - 6)
            full = "There is no room for more." if len(fleet.units) >= limits.VESSELS else ""
            ui.button(
                f"add.{fleet.id}", row, "Add a unit", partial(self._add_and_name_unit, index), refusal=full
            )

    def _unit(self, ui: Ui, index: int, unit: TableUnit, row: FRect) -> None:
        units, edit = self.roster.fleets[index].units, partial(self._edit_unit, index, unit)
        ui.field(f"name.{unit.id}", (row.x, row.y, row.w - 132, row.h), unit.name, partial(edit, "name"))
        commands = {number: str(number) for number in sorted({unit.command, *_COMMANDS})}
        rect = (row.right - 126, row.y, 86, row.h)
        ui.stepper(f"command.{unit.id}", rect, commands, unit.command, partial(edit, "command"))
        remove = partial(self._edit_fleet, index, "units", tuple(each for each in units if each != unit))
        last = "A fleet needs a unit." if len(units) == 1 else ""
        ui.button(
            f"remove.{unit.id}",
            (row.right - 34, row.y, 34, row.h),
            "×",
            remove,
            tip="Remove this unit",
            refusal=last,
        )
