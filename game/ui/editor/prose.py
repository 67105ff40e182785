"""A field for text of several lines, which grows to hold it."""

import re
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect
from pygame.typing import Point

from game.files import limits
from game.ui.art import text
from game.ui.art.palette import INK, RULE, SEPIA
from game.ui.widgets.controls import pressed
from game.ui.widgets.editing import composed, edit
from game.ui.widgets.ui import Ui

_SIZE, _LINE, _MARGIN = 16, 22, 8


@lru_cache(maxsize=8)
def _lines(words: str, size: int, room: int) -> list[tuple[int, int]]:
    """Where each line starts and ends. Unlike `text.wrap`, it keeps every character's place."""
    lines, start = [], 0
    for word in re.finditer(r"\S{1,14}|\n|\Z", words):
        if not word[0].strip():
            lines.append((start, word.start()))
            start = word.end()
        elif word.start() > start and text.width(words[start : word.end()], size) > room:
            lines.append((start, word.start() - (words[word.start() - 1] == " ")))
            start = word.start()
    return lines


def prose_field(
    ui: Ui, id: str, area: FRect, value: str, change: Callable[[str], object], least: int
) -> float:
    """At least `least` lines tall, from the top of `area`. Returns the y below it."""
    controls, active = ui.controls, ui.controls.focus == id
    # Unlike a line, a long text is not all selected on taking the focus: one key would wipe it.
    caret = min(controls.caret[1], len(value)) if active and controls.caret else len(value)
    whole = caret < 0
    caret = len(value) if whole else caret
    shown, begun, cursor = composed(value, None if whole else caret, controls.composition if active else "")
    lines = _lines(shown, ui.px(_SIZE), ui.px(area.w - 2 * _MARGIN))
    box = area.move_to(h=max(least, len(lines)) * _LINE + 2 * _MARGIN)
    left, top = box.x + _MARGIN, box.y + _MARGIN
    row = max(index for index, (start, _) in enumerate(lines) if start <= cursor)
    x = ui.measure(shown[lines[row][0] : cursor], _SIZE)

    def nearest(row: int, x: float) -> int:
        start, end = lines[min(max(row, 0), len(lines) - 1)]
        return min(range(start, end + 1), key=lambda index: abs(ui.measure(shown[start:index], _SIZE) - x))

    def keys(event: pygame.Event) -> bool:
        moves = {"↑": nearest(row - 1, x), "↓": nearest(row + 1, x)} if event.type == pygame.KEYDOWN else {}
        moves |= {"Home": lines[row][0], "End": lines[row][1], "Ctrl+Home": 0, "Ctrl+End": len(value)}
        move = next((place for key, place in moves.items() if pressed(event, key)), None)
        result: tuple[str, int | None] | None
        if move is not None:
            result = None if move == caret and event.key in (pygame.K_UP, pygame.K_DOWN) else (value, move)
        elif pressed(event, "Enter") or pressed(event, "Ctrl+V"):
            parts = ["", ""] if pressed(event, "Enter") else pygame.scrap.get_text().splitlines()
            before, after = ("", "") if whole else (value[:caret], value[caret:])
            added = ("\n" if least > 2 else " ").join(map(text.clean, parts))
            added = added[: limits.PROSE_LENGTH - len(before + after)]
            result = before + added + after, len(before + added)
        else:
            result = edit(value, None if whole else caret, event, limits.PROSE_LENGTH)
        if result is None:
            return False
        controls.caret = id, -1 if result[1] is None else result[1]
        controls.reveal(f"{id}.caret")
        if result[0] != value:
            change(result[0])
        return True

    def point_at(point: Point) -> None:
        controls.caret = id, nearest(int((point[1] - top) // _LINE), point[0] - left)

    ui.hotspot(f"{id}.caret", (left + x, top + row * _LINE, 2, _LINE))
    hot = ui.hotspot(id, box, label=value, keys=keys, drag=point_at)
    controls.by_id[id].typing = True
    ui.box(box, "#fffaf0", SEPIA if hot or active else RULE, radius=5)
    for index, (start, end) in enumerate(lines):
        y = top + index * _LINE
        if whole and begun == cursor:
            ui.box((left, y, ui.measure(value[start:end], _SIZE), _LINE), "#f0d9a0")
        ui.text(shown[start:end], (left, y + _LINE / 2), _SIZE)
        if max(start, begun) < min(end, cursor):
            since, until = (
                ui.measure(shown[start:at], _SIZE) for at in (max(start, begun), min(end, cursor))
            )
            ui.box((left + since, y + _LINE - 2, until - since, 2), INK)
    if active:
        controls.by_id[id].cursor = ui.pixels((left + x, top + row * _LINE, 2, _LINE))
        ui.box((min(left + x, box.right - 4), top + row * _LINE + 1, 2, _LINE - 2), INK)
    return box.bottom
