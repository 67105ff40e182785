"""The bar under an exported picture: the caption, and the cubes that have gone to units this round."""

from collections.abc import Sequence

from pygame import FRect

from game.model.battle import Battle
from game.model.state import State
from game.ui.art.palette import BRASS, IVORY, MIST
from game.ui.battle.panels.marks import draw_cube
from game.ui.widgets.canvas import Canvas

HEIGHT = 78
_MARGIN, _CUBE, _SLOT = 14, 22, 21


def draw_caption_bar(ui: Canvas, battle: Battle, state: State, cubes: Sequence[str], caption: str) -> None:
    bar = FRect(0, ui.rect.bottom - HEIGHT, ui.rect.w, HEIGHT)
    ui.panel(bar)
    ui.box((0, bar.y, bar.w, 1.5), BRASS)
    width, y = bar.w - 2 * _MARGIN, bar.bottom - 16
    size = 20 if ui.measure(caption, 20) <= width else 16
    tall = min(ui.height(caption, width, size), 45)
    ui.paragraph(caption, (_MARGIN, bar.y + 28 - tall / 2), width, size, IVORY, lines=2)
    mark = ui.text("Blindtide", (bar.right - _MARGIN, y - 1), 22, BRASS, "title", anchor="midright")
    name = ui.text(battle.name, (mark.left - 12, y), 16, MIST, anchor="midright", width=width / 4)
    left = ui.text(f"Round {max(state.round, 1)}", (_MARGIN, y), 16, IVORY, "bold").right + 10 + _CUBE / 2
    # In a large battle they overlap, and in a huge one only the latest are shown.
    room = name.left - 20 - left
    cubes = cubes[-int(room / 8) :]
    pitch = min(_SLOT, room / max(1, len(cubes)))
    for index, cube in enumerate(cubes):
        draw_cube(ui, battle, cube, (left + index * pitch, y), _CUBE)
