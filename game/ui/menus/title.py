"""The first screen."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from game.ui.art import icons
from game.ui.art.palette import BRASS, INK, IVORY, MIST, SLATE
from game.ui.pages.page import Page, chart_edge
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, Picker
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import Action, pressed
from game.ui.widgets.ui import Ui

_COLUMN = 440
_CREDITS = (
    "The bag is from the experimental activation rules published for GRAVETIDES.\n"
    "Command is from the alternating activations published on Faeit 212.\n"
    "This game is unofficial, and its movement, gunnery, boarding and events are its own."
)
_WELCOME = (
    "In Blindtide nobody knows who acts next: a bag of cubes decides. Three short lessons teach you to sail, "
    "fire, draw and keep out of danger. They are always on the title screen."
)


class MenuItem(NamedTuple):
    id: str
    label: str
    key: str
    line: str
    action: Action


class TitleScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished: MenuItem | None = None
        self._frames = 0

    def enter(self) -> None:
        self._frames = 0

    def update(self, dt: float) -> None:
        self._frames += 1
        if self._frames == 1:
            return  # the first picture goes up before anything slow is imported
        super().update(dt)
        if self._frames == 2:
            self._look_around()

    def _look_around(self) -> None:
        app, self._unfinished = self.app, self._left_unfinished()
        if self.controls.focus in (None, "new"):
            self.controls.set_focus("continue" if self._unfinished else "new")
        if not app.settings.lessons_offered:
            app.configure(lessons_offered=True)
            app.store_settings()
            answers = {"Start the lessons": app.navigator.lessons, "Not now": None}
            app.push(Dialog(app, "Welcome aboard", _WELCOME, answers))

    def _left_unfinished(self) -> MenuItem | None:
        """The battle or the voyage that was played last."""
        from game.files import paths
        from game.files.save import autosave

        go, save = self.app.navigator, autosave.latest()
        if paths.voyages_dir().exists():  # the campaign is slow to import
            from game.campaign.logbook import voyage_under_way

            if voyage := voyage_under_way(since=save.saved_at if save else None):
                return MenuItem("continue", "Continue", "C", f"The voyage of {voyage.name}.", go.campaign)
        if save is None:
            return None
        return MenuItem(
            "continue", "Continue", "C", f"{save.name}, round {save.round} of {save.rounds}.", go.resume
        )

    def dropped(self, path: Path) -> bool:
        from game.files.booth import is_booth
        from game.files.fleet.reading import is_fleet
        from game.files.scenario.loading import is_scenario

        if not all(isinstance(scene, Page) for scene in self.app.scenes):
            return False
        if is_booth(path):
            self.app.navigator.booth(path)
        elif is_fleet(path):
            self.app.navigator.fleets(path)
        elif is_scenario(path):
            self.app.navigator.setup(path)
        elif path.suffix.lower() == ".geojson":
            self.app.navigator.editor(dropped=path)
        else:
            self.app.navigator.open_save(path)
        return True

    def _groups(self) -> list[list[MenuItem]]:
        go = self.app.navigator
        play = [
            MenuItem("new", "New battle", "N", "Against the computer or your friends.", go.setup),
            MenuItem("quick", "Quick battle", "B", "A fresh map and a new enemy, at once.", go.quick_battle),
            MenuItem("campaign", "Campaign", "V", "A voyage of battles, with one fleet.", go.campaign),
            MenuItem("fleets", "Fleets", "F", "Build a fleet of your own.", go.fleets),
            MenuItem("lessons", "Lessons", "L", "Learn to play in five minutes.", go.lessons),
            MenuItem("load", "Load", "O", "Resume or watch a saved battle.", go.load),
        ]
        if self._unfinished is not None:
            play.insert(0, self._unfinished)
        tools = [
            MenuItem("table", "Table mode", "T", "The bag or Command, for real miniatures.", go.table),
            MenuItem(
                "more", "More…", "A", "The rulebook, examples, the demo and the editor.", self._offer_more
            ),
        ]
        rest = [
            MenuItem("settings", "Settings", "S", "Display, sound, pace and keys.", go.settings),
            MenuItem("quit", "Quit", "Q", "Fair winds.", self.app.quit),
        ]
        return [play, tools, rest]

    def _more(self) -> list[MenuItem]:
        go = self.app.navigator
        examples = partial(go.load, examples=True)
        return [
            MenuItem("rulebook", "Rulebook", "R", "Every rule, and where it comes from.", go.rulebook),
            MenuItem("examples", "Examples", "E", "Watch a recorded battle from start to end.", examples),
            MenuItem("demo", "Demo", "D", "A convention booth that plays by itself.", go.booth),
            MenuItem("editor", "Editor", "M", "Draw a map, and make a scenario of it.", go.editor),
        ]

    def _offer_more(self) -> None:
        items = {item.id: item for item in self._more()}
        labels = {id: f"{item.label}\n{item.line}" for id, item in items.items()}
        self.app.push(Picker(self.app, "More", labels, lambda id: items[id].action()))

    def handle(self, event: pygame.Event) -> bool:
        """What is under More keeps its key on the title itself."""
        item = next((item for item in self._more() if pressed(event, item.key)), None)
        if item is not None:
            item.action()
        return item is not None

    def draw(self, ui: Ui) -> None:
        column = FRect(0, 0, _COLUMN, ui.rect.h)
        sea = FRect(column.right, 0, ui.rect.w - column.w, ui.rect.h)
        self.backdrop.draw(ui)
        tall = ui.height(_CREDITS, sea.w - 56, 16) + 22
        ui.panel((sea.x, sea.bottom - tall, sea.w, tall + 1), alpha=0.82)
        ui.paragraph(_CREDITS, (sea.x + 28, sea.bottom - tall + 12), sea.w - 56, 16, MIST, align="centre")
        ui.panel(column)
        chart_edge(ui, FRect(column.right - 3, 0, 3, column.h))
        spare = min(1.0, (column.h - 720) / 180)
        top = max(0, (column.h - 900) / 2)
        self._emblem(ui, column.centerx, top + 18 + 14 * spare, 64 + 52 * spare)
        self._menu(ui, FRect(48, top + 208 + 92 * spare, column.w - 96, 42 + 6 * spare))

    def _emblem(self, ui: Ui, x: float, top: float, size: float) -> None:
        ui.image(icons.bag(ui.px(size)), (x, top), "midtop")
        for colour, along in (("black", -1.12), ("half", -0.74), ("special", 0.74), ("red", 1.12)):
            ui.image(icons.cube(colour, ui.px(size * 0.36)), (x + along * size, top + size * 0.76))
        ui.text("Blindtide", (x, top + size + 38), 92, BRASS, "title", anchor="center")
        ui.text("Draw blind. Fight the tide.", (x, top + size + 96), 24, MIST, "title", anchor="center")

    def _menu(self, ui: Ui, row: FRect) -> None:
        """The ways to play in a list, and the rest in smaller columns below."""
        play, *others = self._groups()
        faces = [(entry, row.move(0, index * row.h).inflate(0, -4)) for index, entry in enumerate(play)]
        top, tall = row.y + row.h * len(play) + 14, row.h - 6
        ui.box((row.x + 18, top - 8, row.w - 36, 1), SLATE)
        for group, cell in zip(others, columns((row.x, top, row.w, tall - 2), len(others), 0), strict=True):
            faces += [(entry, cell.move(0, index * tall)) for index, entry in enumerate(group)]
        line = next((entry.line for entry, _ in faces if entry.id == self.controls.focus), "")
        for index, (entry, face) in enumerate(faces):
            self._item(ui, entry, face, 30 if index < len(play) else 22, first=not index)
            if face.collidepoint(ui.pointer) and not self.controls.focus_visible:
                line = entry.line
        foot = max(face.bottom for _, face in faces)
        ui.text(line, (row.centerx, foot + 22), 16, MIST, anchor="center", width=row.w + 48)

    def _item(self, ui: Ui, entry: MenuItem, face: FRect, size: float, *, first: bool) -> None:
        hot = ui.hotspot(entry.id, face, entry.action, label=entry.label, key=entry.key)
        if first or hot:
            ui.box(face, ("#efcb80" if hot else BRASS) if first else SLATE, radius=5)
        ui.text(entry.label, (face.x + 18, face.centery), size, INK if first else IVORY, "title")
        ui.text(
            entry.key, (face.right - 22, face.centery), 16, INK if first else MIST, "bold", anchor="center"
        )
