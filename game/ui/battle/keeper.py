"""Keeping a battle safe: autosaves, saves by hand, and the rescue after a crash."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.files.autosave import Autosaver
from game.files.problems import FileError
from game.files.saves import save_battle
from game.match.match import Match
from game.ui.sea.view import SeaView

if TYPE_CHECKING:
    from game.ui.app import App

_PICTURE = 320


class Keeper:
    def __init__(self, app: "App", match: Match, sea: SeaView) -> None:
        self._app, self._match, self._sea = app, match, sea
        self._autosaver = Autosaver()
        self._saved = match.state
        self._picture: bytes | None = None
        self._pictured_round = -1

    def autosave(self) -> None:
        if self._saved is not self._match.state:
            self._saved = self._match.state
            if self._pictured_round != self._saved.round:
                self._take_picture()
            self._autosaver.save(self._match.record(), self._picture)

    def _take_picture(self) -> None:
        """It costs most of a frame, so autosaves take only one a round."""
        rect = self._sea.camera.rect
        whole = pygame.Surface(rect.bottomright, 0, self._app.surface)
        self._sea.draw(whole)
        small = pygame.transform.smoothscale(
            whole.subsurface(rect), (_PICTURE, max(1, _PICTURE * rect.h // rect.w))
        )
        file = io.BytesIO()
        pygame.image.save(small, file, "png")
        self._picture, self._pictured_round = file.getvalue(), self._match.state.round

    def save(self) -> None:
        self._take_picture()
        try:
            self._app.toast(f"Saved as {save_battle(self._match.record(), self._picture).name}")
        except FileError as error:
            self._app.warn(str(error))

    def rescue(self) -> Path:
        return save_battle(self._match.record(), self._picture)

    def pass_on_warnings(self) -> None:
        for warning in self._autosaver.warnings():
            self._app.warn(warning)

    def close(self) -> None:
        self._pictured_round = self._match.state.round  # after a crash, drawing may be what failed
        self.autosave()
        self._autosaver.close()
        self.pass_on_warnings()
