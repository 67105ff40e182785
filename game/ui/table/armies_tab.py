"""The entry screen's columns of armies. Each control's id ends with its army's or its unit's."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.files import limits
from game.files.save.armies import ArmyShelf
from game.match.lineup import Lineup
from game.model.table import TableFleet, TableUnit
from game.story.words import counted
from game.ui.art.palette import SEPIA
from game.ui.shell.app import App
from game.ui.table.cubes import cube_picture
from game.ui.table.pasting import paste_list, take_army_list
from game.ui.table.pickers import ColourPicker, SavedArmies
from game.ui.table.terms import terms
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_ROW = 44
_COMMANDS = range(11)


class ArmiesTab:
    def __init__(self, app: App, controls: Controls, lineup: Lineup) -> None:
        self.app, self.controls, self.lineup = app, controls, lineup
        self._shelf = ArmyShelf()
        self._origins: dict[str, Path] = {}

    def paste(self) -> None:
        """Into the army that has the focus, if one has."""
        ids = (self.controls.focus or "").split(".")[1:]
        held = (f.id for f in self.lineup.roster.fleets if f.id in ids or any(u.id in ids for u in f.units))
        self._paste(next(held, ""))

    def _paste(self, fleet: str) -> None:
        paste_list(self.app, partial(take_army_list, self.app, self.lineup, fleet=fleet))

    def _colour(self, fleet: str) -> None:
        self.app.push(ColourPicker(self.app, self.lineup, fleet))

    def _saved(self, fleet: str) -> None:
        self.app.push(SavedArmies(self.app, self.lineup, fleet, self._shelf, self._origins))

    def _add_unit(self, fleet: str) -> None:
        self.controls.set_focus(f"name.{self.lineup.add_unit(fleet)}")

    def _remove(self, fleet: TableFleet, unit: TableUnit | None = None) -> None:
        """The next row's button takes this one's place, so a second click or Enter must not reach it."""
        if self.controls.double_click:
            return
        if unit is None:
            self.lineup.remove_fleet(fleet.id)
            self._origins.pop(fleet.id, None)
            self.controls.set_focus("tab.fleets")
        else:
            self.lineup.remove_unit(fleet.id, unit.id)
            left = self.lineup.fleet(fleet.id).units
            self.controls.set_focus(f"name.{left[min(fleet.units.index(unit), len(left) - 1)].id}")

    def draw(self, ui: Ui, rect: FRect) -> None:
        fleets = self.lineup.roster.fleets
        for fleet, column in zip(fleets, columns(rect, len(fleets), 10), strict=True):
            self._head(ui, fleet, FRect(column.x + 4, column.y + 2, column.w - SCROLL_MARGIN, 40))
            view = (column.x, column.y + 112, column.w, column.h - 112)
            with ui.scroll(f"units.{fleet.id}", view, _ROW * (len(fleet.units) + 1)) as area:
                for place in range(len(fleet.units)):
                    self._unit(ui, fleet, place, FRect(area.x, area.y + place * _ROW, area.w, _ROW - 6))
                row = (area.x, area.bottom - _ROW, area.w, _ROW - 6)
                full = f"The limit is {limits.VESSELS} units." if len(fleet.units) >= limits.VESSELS else ""
                ui.button(
                    f"add.{fleet.id}", row, "Add a unit", partial(self._add_unit, fleet.id), refusal=full
                )

    def _head(self, ui: Ui, fleet: TableFleet, row: FRect) -> None:
        roster, id, paste = self.lineup.roster, fleet.id, partial(self._paste, fleet.id)
        tip = f"{fleet.colour.title()} cubes. Change the colour."
        ui.button(f"colour.{id}", (row.x, row.y, 42, 40), "", partial(self._colour, id), tip=tip)
        ui.image(cube_picture(roster, id, ui.px(34)), (row.x + 21, row.centery))
        name, rename = (row.x + 46, row.y, row.w - 86, 40), partial(self.lineup.rename_fleet, id)
        ui.field(f"name.{id}", name, fleet.name, rename, limit=limits.TABLE_NAME_LENGTH, paste_list=paste)
        few = f"A game needs two {terms(roster).sides}." if len(roster.fleets) == limits.FLEETS[0] else ""
        remove, tip = partial(self._remove, fleet), f"Remove this {terms(roster).side}"
        ui.button(f"remove.{id}", (row.right - 34, row.y, 34, 40), "×", remove, tip=tip, refusal=few)
        left, right = columns((row.x, row.bottom + 6, row.w, 36), 2, 6)
        tip = "Copy a list with a unit on each line, then press this or Ctrl+V. Or drop a text file here."
        ui.button(f"paste.{id}", left, "Paste a list", paste, tip=tip, size=16)
        ui.button(f"saved.{id}", right, "Save or load…", partial(self._saved, id), size=16)
        ui.text(counted(len(fleet.units), "unit"), (row.x + 2, row.y + 99), 16, SEPIA)
        ui.text("Command", (row.right - 83, row.y + 99), 16, SEPIA, anchor="center")

    def _unit(self, ui: Ui, fleet: TableFleet, place: int, row: FRect) -> None:
        unit = fleet.units[place]
        edit = partial(self.lineup.edit_unit, fleet.id, unit.id)
        ui.field(
            f"name.{unit.id}",
            (row.x, row.y, row.w - 132, row.h),
            unit.name,
            partial(edit, "name"),
            limit=limits.TABLE_NAME_LENGTH,
            accept=partial(self.controls.set_focus, f"add.{fleet.id}") if unit is fleet.units[-1] else None,
            paste_list=partial(self._paste, fleet.id),
        )
        commands = {number: str(number) for number in sorted({unit.command, *_COMMANDS})}
        rect = (row.right - 126, row.y, 86, row.h)
        ui.stepper(f"command.{unit.id}", rect, commands, unit.command, partial(edit, "command"))
        last = "There must be one unit at least." if len(fleet.units) == 1 else ""
        rect, remove = (row.right - 34, row.y, 34, row.h), partial(self._remove, fleet, unit)
        ui.button(f"remove.{unit.id}", rect, "×", remove, tip="Remove this unit", refusal=last)
