"""Keeping a battle safe: autosaves, saves by hand, and the rescue after a crash."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from game.files.autosave import Autosaver
from game.files.problems import FileError
from game.files.saves import save_battle
from game.match.match import Match
from game.ui.art.png import png

if TYPE_CHECKING:
    from game.ui.app import App

_PICTURE = 320


def _png(glimpse: Surface | None) -> bytes | None:
    return None if glimpse is None else png(pygame.transform.smoothscale_by(glimpse, 0.5))


class Keeper:
    def __init__(self, app: "App", match: Match) -> None:
        self._app, self._match = app, match
        self._autosaver = Autosaver()
        self._autosaver.prepare(match.record())
        self._saved: object = None
        self._glimpse: Surface | None = None
        self._glimpsed: object = None

    def glimpse(self, surface: Surface, moment: object, *, clear: bool) -> None:
        """Offer the sea, within the surface's clip, as a save's picture: once for each `moment`, and
        while it is `clear` of orders if there is a choice. Smoothing it is left to the writer's thread."""
        rect = surface.get_clip()
        if rect and (self._glimpse is None or (clear and moment != self._glimpsed)):
            size = 2 * _PICTURE, max(2, min(2 * _PICTURE, 2 * _PICTURE * rect.h // rect.w))
            self._glimpse, self._glimpsed = pygame.transform.scale(surface.subsurface(rect), size), moment

    def autosave(self) -> None:
        if self._saved is not self._match.state:
            self._saved = self._match.state
            self._autosaver.save(self._match.record(), partial(_png, self._glimpse))

    def save(self) -> None:
        try:
            self._app.toast(f"Saved as {save_battle(self._match.record(), _png(self._glimpse)).name}")
        except FileError as error:
            self._app.warn(str(error))

    def rescue(self) -> Path:
        return save_battle(self._match.record())

    def pass_on_warnings(self) -> None:
        for warning in self._autosaver.warnings():
            self._app.warn(warning)

    def close(self) -> None:
        self.autosave()
        self._autosaver.close()
        self.pass_on_warnings()
