"""Saved battles to resume, watch, rename or delete; or the shipped examples."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Surface

from game.data import EXAMPLE_SAVES
from game.files import paths
from game.files.problems import FileError
from game.files.save.headers import Header, list_saves, read_picture
from game.files.save.naming import delete_save, name_save
from game.files.save.saves import read_save
from game.story.rulebook import sequencer_lines
from game.story.words import listed, sentence
from game.ui.art import icons
from game.ui.art.palette import ON_PAPER, SEPIA
from game.ui.art.thumbnail import thumbnail
from game.ui.pages.page import Page, describe, rule_line
from game.ui.pages.pictures import Pictures
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, TextDialog
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_ROW = 168
_PICTURE = (240, 144)


def _picture(path: Path, size: tuple[int, int]) -> Surface | None:
    """The picture in a save, or failing that its map."""
    try:
        if png := read_picture(path):
            return pygame.image.load(io.BytesIO(png), "png")
        return thumbnail(read_save(path).battle, size)
    except (FileError, pygame.error):
        return None


class LoadScreen(Page):
    def __init__(self, app: App, *, examples: bool = False) -> None:
        super().__init__(app)
        self.examples = examples
        self.folder = EXAMPLE_SAVES if examples else paths.saves_dir()
        self.saves: list[Header] = []
        self.pictures = Pictures()

    def enter(self) -> None:
        self.saves = list_saves(self.folder)

    def _ask_to_rename(self, save: Header) -> None:
        def rename(title: str) -> None:
            self._change("The save was not renamed", partial(name_save, save.path, title))

        line = "With a name it is kept for good, and opens from here." if save.autosave else save.path.name
        self.app.push(TextDialog(self.app, "Name this save", line, save.title, "Rename", rename))

    def _ask_to_delete(self, save: Header) -> None:
        delete = partial(self._change, "The save was not deleted", partial(delete_save, save.path))
        what = save.name if save.error else f"{save.title or save.name}, round {save.round},"
        line = f"{what} will be gone for good."
        self.app.push(Dialog(self.app, "Delete this save?", line, {"Delete": delete, "Keep it": None}))

    def _change(self, failure: str, act: Callable[[], object]) -> None:
        try:
            act()
        except FileError as error:
            self.app.push(Dialog(self.app, failure, sentence(f"{str(error).rstrip('.')}.")))
        self.pictures = Pictures()
        self.enter()

    def update(self, dt: float) -> None:
        super().update(dt)
        self.pictures.make_one()

    def draw(self, ui: Ui) -> None:
        title = "Example battles" if self.examples else "Saved battles"
        tall = max(300, len(self.saves) * _ROW + 34)
        body = self.frame(ui, title, "" if self.examples else describe(self.folder), (1160, tall))
        ui.paper(body, framed=True)
        if not self.saves:
            ui.image(icons.bag(ui.px(96)), (body.centerx, body.centery - 62))
            ui.text(
                "No saved battles yet", (body.centerx, body.centery + 20), 32, role="title", anchor="center"
            )
            line = (
                "Battles save themselves, and a voyage’s are under Campaign. You can also drop a save here."
            )
            ui.text(line, (body.centerx, body.centery + 62), 18, SEPIA, anchor="center")
        with ui.scroll("saves", body.inflate(-24, -24).move(6, 0), len(self.saves) * _ROW) as area:
            for index, save in enumerate(self.saves):
                self._row(ui, index, save, FRect(area.x + 6, area.y + index * _ROW, area.w - 12, _ROW), body)
        self.back(ui)
        if not self.examples:
            self.action(ui, "reload", "Look again", self.enter, key="F5")

    def _row(self, ui: Ui, index: int, save: Header, row: FRect, view: FRect) -> None:
        frame = FRect((row.x, row.y + 12), _PICTURE)
        x, room = frame.right + 24, row.w - frame.w - 230
        if row.colliderect(view):
            if index:
                rule_line(ui, row.x, row.y, row.w)
            make = None if save.error else partial(_picture, save.path)
            self.pictures.draw(ui, (save.path, save.saved_at), frame, make)
            if save.error:
                ui.text(save.path.name, (x, row.y + 36), 20, ON_PAPER["red"], "bold", width=room)
                ui.paragraph(f"{save.error}\nThe file is left as it is.", (x, row.y + 58), room, 16, lines=4)
            else:
                self._describe(ui, save, x, row.y, room)
        watch = partial(self.app.navigator.open_save, save.path, replay=True)
        resume = partial(self.app.navigator.open_save, save.path)
        buttons = [("watch", "Watch", watch), ("resume", "Result", resume)]
        if save.error:
            buttons = [("why", "What is wrong?", resume)]
        elif not save.over:
            buttons = [("resume", "Resume", resume), ("watch", "Watch", watch)]
        for place, (name, label, action) in enumerate(buttons):
            rect = (row.right - 180, row.y + (34 if self.examples else 14) + place * 50, 180, 44)
            ui.button(
                f"{name}.{index}", rect, label, action, style="plain" if place or save.error else "primary"
            )
        if self.examples:
            return
        left, right = columns((row.right - 180, row.y + 114, 180, 40), 2, 4)
        if not save.error:
            ui.button(f"rename.{index}", left, "Rename", partial(self._ask_to_rename, save), size=16)
        ui.button(f"delete.{index}", right, "Delete", partial(self._ask_to_delete, save), size=16)

    def _describe(self, ui: Ui, save: Header, x: float, y: float, room: float) -> None:
        ui.text(save.title or save.name, (x, y + 36), 32, role="title", width=room)
        stage = f"Ended in round {save.round}" if save.over else f"Round {save.round} of {save.rounds}"
        stage = f"{save.name} · {stage}" if save.title else stage
        system = sequencer_lines().get(save.sequencer)
        ui.text(
            f"{stage} · {system.title if system else save.sequencer}",
            (x, y + 74),
            18,
            role="bold",
            width=room,
        )
        sides = " against ".join(
            listed(f"{name} ({seat.replace('human', 'player')})" for name, seat in side)
            for side in save.sides
        )
        if ui.measure(sides, 18) <= room:
            ui.text(sides, (x, y + 102))
        else:
            ui.paragraph(sides, (x, y + 87), room, 16, lines=2)
            y += 12
        when = f"{save.saved_at.astimezone():%d %B %Y, %H:%M}".lstrip("0")
        note = f"{when} · {'Autosave' if save.autosave else save.path.name}"
        ui.text(save.path.name if self.examples else note, (x, y + 130), 16, SEPIA, width=room)
