"""Making a booth on screen. It edits a booth file, which is saved on the way out."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Surface

from game.files import booth, paths
from game.files.booth import BoothFile
from game.files.problems import FileError
from game.files.scenario.loading import is_scenario, list_scenarios, load_battle
from game.sequencers import SEQUENCERS
from game.story.rulebook import sequencer_lines
from game.story.words import counted, sentence
from game.ui.art.palette import DEEP, ON_PAPER
from game.ui.demo import bill
from game.ui.demo.booth import Booth
from game.ui.demo.branding import Branding
from game.ui.pages.page import Page, describe
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.canvas import Canvas, columns
from game.ui.widgets.ui import Ui

_ROW, _LABEL = 48, 76
_KEYS = "In the demo, F5 moves on. Ctrl+Shift with: C compares systems, R referees, Y says why, T leaves."


class BoothForm(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        listed = list_scenarios()
        self._battles = {each.id: each.battle for each in listed if each.battle}
        shipped = (each.battle for each in listed if each.battle and each.shipped)
        self._standard = tuple(battle.id for battle in booth.standard_battles(shipped))
        self._preview: Surface | None = None
        self._take(BoothFile(), booth.own_booth())
        self._unread = booth.own_booth() if booth.own_booth().exists() else None
        self.controls.set_focus("booth.start")

    def enter(self) -> None:
        path, self._unread = self._unread, None
        if path and not self.open(path):
            # What is typed now must not replace a file that its owner can still mend.
            self.path = paths.unused_path(path.parent, path.stem, path.suffix)

    def open(self, path: Path) -> bool:
        try:
            file = booth.read_booth(path)
        except FileError as error:
            self.app.push(Dialog(self.app, "This booth cannot be opened", str(error)))
            return False
        self._save()
        self._take(file, path)
        return True

    def _take(self, file: BoothFile, path: Path) -> None:
        self.file = self._saved = file
        self.path = path
        self._named = list(dict.fromkeys((*self._battles, *file.scenarios, file.visitor_scenario)))
        self._load_logo()

    def _load_logo(self) -> None:
        self._logo, self._logo_fault, self._preview = None, "", None
        try:
            name = self.file.logo.strip().strip('"')
            self._logo = booth.load_logo(name, self.path.parent) if name else None
        except FileError as error:
            self._logo_fault = sentence(str(error.problems[0]))

    def _set(self, key: str, value: object) -> None:
        self.file, self._preview = self.file.model_copy(update={key: value}), None
        if key == "logo":
            self._load_logo()

    def _tick(self, key: str, name: str, on: bool) -> None:
        now = getattr(self.file, key) or self._standard
        chosen = (*now, name) if on else tuple(each for each in now if each != name)
        if not chosen:
            self.app.refuse("The demo needs at least one.")
        elif len(chosen) > booth.MOST_SCENARIOS:
            self.app.refuse(f"A booth shows at most {booth.MOST_SCENARIOS} scenarios.")
        else:
            self._set(key, chosen)

    def dropped(self, path: Path) -> bool:
        if self.app.scene is not self:
            return True
        if booth.is_booth(path):
            self.open(path)
            return True
        try:
            if is_scenario(path):
                self._battles[str(path)] = load_battle(path)
                self._named = list(dict.fromkeys((str(path), *self._named)))
                if str(path) not in self.file.scenarios:
                    self._tick("scenarios", str(path), True)
            else:
                booth.load_logo(str(path), path.parent)
                self._set("logo", str(path))
        except FileError as error:
            self.app.push(Dialog(self.app, "This file cannot be used", str(error)))
        return True

    def _save(self) -> None:
        if self.file != self._saved:
            try:
                booth.save_booth(self.file, self.path)
                self._saved = self.file
            except FileError as error:
                self.app.warn(str(error))

    def leave(self) -> None:
        self._save()

    def _start(self) -> None:
        try:
            plan = booth.plan_of(BoothFile.model_validate(self.file.model_dump()), self.path)
        except FileError as error:
            self.app.push(Dialog(self.app, "The demo cannot start", "\n".join(map(str, error.problems))))
            return
        self.app.replace(Booth(self.app, plan))

    def draw(self, ui: Ui) -> None:
        body = self.frame(ui, "Your booth", describe(self.path), size=(1240, 640))
        ui.paper(body, framed=True)
        left, right = columns(body.inflate(-56, -28), 2, 48)
        self._looks(ui, left)
        self._programme(ui, right)
        self.back(ui)
        self.action(ui, "booth.start", "Start the demo", self._start, key="F5", style="primary")
        ui.text(
            _KEYS,
            (self.actions_end - 8, ui.rect.bottom - 31),
            16,
            ui.faint,
            anchor="midright",
            width=self.actions_end - 170,
        )

    def _looks(self, ui: Ui, column: FRect) -> None:
        y = ui.heading("Its looks", column.topleft, column.w)
        fields = (
            ("title", "Title", booth.TITLE_LENGTH, "Blindtide"),
            ("link", "Link", booth.LINK_LENGTH, "A web address, shown as a QR code"),
            ("logo", "Logo", booth.PATH_LENGTH, "Drop a picture on the window, or type its path"),
        )
        for key, label, limit, hint in fields:
            ui.text(label, (column.x, y + 20), role="bold")
            place, value = (column.x + _LABEL, y, column.w - _LABEL, 40), getattr(self.file, key)
            ui.field(f"booth.{key}", place, value, partial(self._set, key), limit=limit, hint=hint)
            y += _ROW
        ui.text(self._logo_fault, (column.x + _LABEL, y + 4), 16, ON_PAPER["red"], width=column.w - _LABEL)
        frame = FRect((0, 0), bill.SIZE).fit(FRect(column.x, y + 22, column.w, column.bottom - y - 26))
        ui.image(self._picture(ui.pixels(frame).size), frame.center)

    def _picture(self, size: tuple[int, int]) -> Surface:
        """The card between battles, small."""
        if self._preview is None or self._preview.size != size:
            file, whole = self.file, Surface(bill.SIZE)
            whole.fill(DEEP)
            known = (
                self._battles[name] for name in (*file.scenarios, *self._standard) if name in self._battles
            )
            branding = Branding(
                file.title or BoothFile().title, self._logo, booth.full_link(file.link.strip())
            )
            bill.draw_bill(Canvas(whole, 1), branding, replace(next(known), sequencer=file.sequencers[0]), 0)
            self._preview = pygame.transform.smoothscale(whole, size)
        return self._preview

    def _title(self, name: str) -> str:
        return self._battles[name].name if name in self._battles else name

    def _programme(self, ui: Ui, column: FRect) -> None:
        y = ui.heading("What it shows", column.topleft, column.w)
        for name, cell in zip(
            SEQUENCERS, columns((column.x, y, column.w, 40), len(SEQUENCERS), 5), strict=True
        ):
            on, line = name in self.file.sequencers, sequencer_lines()[name]
            tick = partial(self._tick, "sequencers", name, not on)
            ui.button(f"booth.sequencer.{name}", cell, line.title, tick, selected=on, tip=line.text, size=16)
        chosen, floor = self.file.scenarios or self._standard, column.bottom - 48
        room = (column.x - 4, y + _ROW, column.w + 12, floor - y - _ROW - 8)
        with ui.scroll("booth.scenarios", room, 38 * len(self._named)) as area:
            for index, name in enumerate(self._named):
                row, battle = FRect(area.x, area.y + 38 * index, area.w, 36), self._battles.get(name)
                tick_off = partial(self._tick, "scenarios", name)
                ui.toggle(
                    f"booth.scenario.{name}",
                    row.move_to(w=row.w - 90),
                    self._title(name),
                    name in chosen,
                    tick_off,
                )
                if battle:
                    ui.text(counted(len(battle.units), "unit"), row.midright, 16, ui.faint, anchor="midright")
        ui.text("Visitors play", (column.x, floor + 22), role="bold")
        options, place = (
            {name: self._title(name) for name in self._named},
            (column.x + 130, floor + 2, column.w - 130, 40),
        )
        choose = partial(self._set, "visitor_scenario")
        ui.stepper("booth.visitor", place, options, self.file.visitor_scenario, choose, wrap=True)
