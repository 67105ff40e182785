"""The cards over the entry screen: a cube's colour, and the saved armies."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.files.problems import FileError
from game.files.save.armies import ArmyShelf
from game.match.lineup import COLOURS, Lineup
from game.model.table import TableFleet
from game.model.turn import HALF, SPECIAL
from game.story.words import counted, listed
from game.ui.art.palette import INK, IVORY, MIST, SEPIA
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, card
from game.ui.table.cubes import painted_cube
from game.ui.table.terms import terms
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_ROW = 60


class ColourPicker(Dialog):
    """Its buttons have the ids "pick.COLOUR"."""

    def __init__(self, app: App, lineup: Lineup, cube: str) -> None:
        super().__init__(app, "The colour of your cubes", "", {"Cancel": None})
        self.lineup, self.cube = lineup, cube
        self.controls.set_focus(f"pick.{lineup.roster.colour_of(cube)}")

    def draw(self, ui: Ui) -> None:
        inside, roster = card(ui, self.title, 780, 2 * 138 + 56), self.lineup.roster
        shared = {HALF: "half cubes", SPECIAL: "special cubes"}
        holders = {
            colour: shared.get(cube) or roster.name_of(cube) for cube, colour in roster.colours.items()
        }
        for index, colour in enumerate(COLOURS):
            cell = columns((inside.x, inside.y + index // 6 * 138, inside.w, 130), 6)[index % 6]
            choose = partial(self._answer, partial(self.lineup.recolour, self.cube, colour))
            dark = ui.row(f"pick.{colour}", cell, choose, selected=colour == roster.colour_of(self.cube))
            ui.image(painted_cube(colour, ui.px(68), self.cube), (cell.centerx, cell.y + 42))
            ui.text(
                colour.title(),
                (cell.centerx, cell.y + 92),
                18,
                IVORY if dark else INK,
                "bold",
                anchor="center",
            )
            holder, faint = holders.get(colour, ""), MIST if dark else SEPIA
            ui.text(holder, (cell.centerx, cell.y + 114), 16, faint, anchor="center", width=cell.w - 8)
        ui.text("Take a colour that is in use, and the two swap.", (inside.x, inside.bottom - 22), 16, SEPIA)
        self._buttons(ui, inside)


class SavedArmies(Dialog):
    """For one army of the lineup. `origins` has the file that each was last loaded from or saved to."""

    def __init__(
        self, app: App, lineup: Lineup, fleet: str, shelf: ArmyShelf, origins: dict[str, Path]
    ) -> None:
        super().__init__(app, f"Saved {terms(lineup.roster).sides}", "")
        self.lineup, self.fleet, self.shelf, self.origins = lineup, lineup.fleet(fleet), shelf, origins
        for warning in shelf.refresh():
            app.warn(warning)
        # Enter once too often must not write over an army.
        self.controls.set_focus("dialog.0" if shelf.find(self.fleet.name) else "save")

    def _change(self, change: Callable[[], object], done: str, focus: str) -> None:
        if self.controls.double_click:
            return  # the rows have moved up, and another's button may be under the pointer
        try:
            change()
        except FileError as error:
            self.app.warn(str(error))
        else:
            self.message = done
            self.controls.set_focus(focus)

    def _save(self, over: Path | None = None) -> None:
        self.origins[self.fleet.id] = self.shelf.save(self.fleet, over)

    def _load(self, path: Path) -> None:
        self.lineup.take_army(self.fleet.id, self.shelf.armies[path])
        self.origins[self.fleet.id] = path

    def draw(self, ui: Ui) -> None:
        armies = self.shelf.listed()
        inside = card(ui, self.title, 840, min(ui.rect.h - 170, 94 + _ROW * max(3, len(armies))))
        with ui.scroll(
            "armies", (inside.x - 4, inside.y - 8, inside.w + 16, inside.h - 84), _ROW * len(armies)
        ) as area:
            for index, (path, army) in enumerate(armies):
                self._row(ui, FRect(area.x, area.y + _ROW * index, area.w, _ROW - 4), path, army)
        if not armies:
            ui.text(
                "Nothing is saved yet.", (inside.centerx, inside.centery - 50), 22, SEPIA, anchor="center"
            )
        hint = f"Choose one to play in place of {self.fleet.name}." if armies else ""
        ui.text(self.message or hint, (inside.x, inside.bottom - 68), 18, SEPIA, width=inside.w)
        self._foot(ui, FRect(inside.x, inside.bottom - 44, 250, 44))
        self._buttons(ui, inside)

    def _row(self, ui: Ui, row: FRect, path: Path, army: TableFleet) -> None:
        face = FRect(row.x, row.y, row.w - 46, row.h)
        ui.row(f"load.{path.stem}", face, partial(self._answer, partial(self._load, path)))
        ui.image(painted_cube(army.colour, ui.px(40)), (row.x + 28, row.centery))
        ui.text(army.name, (row.x + 58, row.centery - 11), role="bold", width=face.w - 66)
        units = f"{counted(len(army.units), 'unit')}: {listed(unit.name for unit in army.units[:12])}"
        ui.text(
            units + "…" * (len(army.units) > 12), (row.x + 58, row.centery + 13), 16, SEPIA, width=face.w - 66
        )
        delete = partial(self._change, partial(self.shelf.delete, path), f"Deleted {army.name}.", "undo")
        ui.button(f"delete.{path.stem}", (row.right - 40, row.y + 8, 40, 40), "×", delete, tip="Delete it")

    def _foot(self, ui: Ui, cell: FRect) -> None:
        shelf, name = self.shelf, self.fleet.name.strip()
        taken, origin = shelf.find(name), self.origins.get(self.fleet.id)
        save = partial(self._change, self._save, f"Saved {name}.", "dialog.0")
        label = f"{'Save over' if taken else 'Save'} {name}"
        ui.button("save", cell, label, save, refusal="" if name else "First give it a name.")
        if name and not taken and origin in shelf.armies:
            old = shelf.armies[origin].name
            rename = partial(self._change, partial(self._save, origin), f"{old} is now {name}.", "dialog.0")
            ui.button(
                "rename", cell.move(258, 0), f"Rename {old}", rename, tip=f"Save {name} in place of {old}."
            )
        if shelf.can_undo:
            undo = partial(self._change, shelf.undo, "Undone.", "dialog.0")
            ui.button("undo", (cell.x + 516, cell.y, 160, 44), "Undo", undo, key="Ctrl+Z")
