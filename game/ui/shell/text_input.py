"""Text input, which is on only while a field has the focus: an input method would swallow the letter keys."""

import os

import pygame
from pygame import Rect

from game.ui.widgets.controls import Controls


class TextInput:
    """Make it before the window."""

    def __init__(self) -> None:
        # Otherwise Windows hides its list of candidates, and expects the game to draw one.
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        self._field: tuple[Controls, str | None] | None = None
        self._cursor: Rect | None = None
        self._begun = False  # SDL starts with it on

    def follow(self, controls: Controls) -> None:
        """Keep up with the focus among the top scene's controls."""
        focused = controls.focused
        field = (controls, controls.focus) if controls.typing else None
        moved = field != self._field or not self._begun
        if moved:
            if self._field is not None:
                self._field[0].composition = ""
            pygame.key.stop_text_input()  # which also drops whatever was half composed
            if field is not None:
                pygame.key.start_text_input()
        cursor = focused.cursor if focused else None
        if cursor is not None and (moved or cursor != self._cursor):
            pygame.key.set_text_input_rect(cursor)
        self._field, self._cursor, self._begun = field, cursor, True
