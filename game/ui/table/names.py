"""An army's name in a narrow place."""

from pygame import FRect
from pygame.typing import ColorLike

from game.ui.art import text
from game.ui.widgets.canvas import Canvas

_SMALLEST, _PITCH = 16, 1.1


def draw_name(
    ui: Canvas, name: str, room: FRect, size: int, colour: ColorLike, role: text.Role = "body"
) -> None:
    """As large as `room` allows, on more lines than one if that is larger. It is cut only at the smallest."""
    for points in range(size, min(size, _SMALLEST) - 1, -1):
        rows = text.wrap(name, ui.px(points), ui.px(room.w), role)
        most = max(1, int(room.h / (points * _PITCH)))
        if len(rows) <= most:
            break
    else:
        rows = (*rows[: most - 1], " ".join(rows[most - 1 :]))
    for index, row in enumerate(rows):
        y = room.centery + (index - (len(rows) - 1) / 2) * points * _PITCH
        ui.text(row, (room.x, y), points, colour, role, width=room.w)
