"""The strip above the sea in which a lesson speaks."""

from typing import NamedTuple

from pygame import FRect

from game.ui.art.palette import BRASS, INK, RULE, SEPIA
from game.ui.lessons.script import Lesson
from game.ui.widgets.controls import Action
from game.ui.widgets.player_keys import KEY
from game.ui.widgets.ui import Ui

HEIGHT = 104
_TITLE, _BUTTON, _MARGIN = 190, 200, 20


class Button(NamedTuple):
    label: str
    action: Action
    primary: bool = True


def draw_card(
    ui: Ui, strip: FRect, lesson: Lesson, step: int, words: str, button: Button | None, *, live: bool
) -> None:
    """`step` counts from 1. The words fade unless they are `live`, to send the eye to the sea."""
    ui.paper(strip)
    ui.box((strip.x, strip.bottom - 3, strip.w, 3), BRASS)
    left, count = strip.x + _MARGIN, len(lesson.steps)
    ui.text(lesson.title, (left, strip.centery - 16), 30, INK, "title", width=_TITLE - _MARGIN)
    pitch = min(22, (_TITLE - _MARGIN) / count)
    for index in range(count):
        ui.box(
            (left + index * pitch, strip.centery + 14, pitch - 4, 8), INK if index < step else RULE, radius=2
        )
    ui.box((left + _TITLE - 8, strip.y + 16, 1, strip.h - 35), RULE)

    width = strip.w - _TITLE - _BUTTON - 4 * _MARGIN
    size = next((size for size in (29, 25, 23, 21, 19) if ui.height(words, width, size) <= strip.h - 14), 16)
    top = strip.centery - ui.height(words, width, size) / 2
    ui.paragraph(words, (left + _TITLE + 14, top), width, size, INK if live else SEPIA)

    if button is not None:
        rect = (strip.right - _BUTTON - _MARGIN, strip.centery - 26, _BUTTON, 48)
        if button.primary:
            ui.button("lesson.next", rect, button.label, button.action, key="Enter", style="primary")
        else:
            ui.button(
                "lesson.show",
                rect,
                button.label,
                button.action,
                key=KEY["advance"],
                tip="Do this one for me.",
            )
