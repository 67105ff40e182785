"""What the demo's boards share: a heading, the steps of a turn, a legend, and things in flight."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from game.model.turn import BAGGED
from game.story.rulebook import sequencer_lines
from game.ui.art import icons
from game.ui.art.palette import BRASS, INK, IVORY, MIST, SLATE
from game.ui.sea.script import ease
from game.ui.widgets.canvas import Canvas

HEADING, ROW, ICON = 122, 68, 50
#: Larger than any window allows, so that the demo is always laid out for 1280 by 720 units.
FILL_THE_WINDOW = 100.0


class LegendRow(NamedTuple):
    icons: Sequence[Surface]
    title: str
    words: str
    lit: bool = False


def sign_of(sequencer: str, size: int) -> Surface:
    if sequencer in BAGGED:
        return icons.bag(size)
    return icons.baton(size) if sequencer == "command" else icons.pennant("white", size)


def draw_heading(ui: Canvas, area: FRect, sequencer: str, steps: Sequence[str], now: int) -> None:
    """The system's name, and its steps with the one that is `now` lit."""
    ui.panel(area)
    ui.box((area.x, area.y, 2, area.h), BRASS)
    ui.text(
        sequencer_lines()[sequencer].title, (area.centerx, area.y + 34), 52, BRASS, "title", anchor="center"
    )
    widths = [ui.measure(step, 26, "bold") + 26 for step in steps]
    x = area.centerx - (sum(widths) + 20 * (len(steps) - 1)) / 2
    for index, (step, width) in enumerate(zip(steps, widths, strict=True)):
        pill = FRect(x, area.y + 72, width, 42)
        ui.box(pill, IVORY if index == now else SLATE, radius=21)
        ui.text(step, pill.center, 26, INK if index == now else MIST, "bold", anchor="center")
        if index:
            ui.arrow((x - 10, pill.centery), "right", MIST)
        x += width + 20


def legend_places(area: FRect, count: int) -> list[FRect]:
    return [
        FRect(area.x + 12, area.bottom - 6 - ROW * (count - i), area.w - 22, ROW - 4) for i in range(count)
    ]


def icon_place(row: FRect) -> Vector2:
    return Vector2(row.x + 38, row.centery)


def draw_legend(ui: Canvas, area: FRect, rows: Sequence[LegendRow]) -> None:
    for row, place in zip(rows, legend_places(area, len(rows)), strict=True):
        ui.box(place, IVORY if row.lit else "#1a2c3d", radius=8)
        for index, icon in enumerate(row.icons):
            ui.image(icon, icon_place(place) + Vector2(12, 5) * (index - (len(row.icons) - 1) / 2))
        x, width = place.x + 80, place.w - 86
        ui.text(row.title, (x, place.y + 18), 27, INK if row.lit else IVORY, "bold", width=width, least=22)
        ui.text(row.words, (x, place.y + 46), 24, INK if row.lit else MIST, width=width, least=20)


def fly(
    ui: Canvas, picture: Surface, way: Sequence[Vector2], share: float, sizes: tuple[float, float]
) -> None:
    """Along a curve from the first point to the last, drawn towards those between, and turning once."""
    gone, points = ease(share), list(way)
    while len(points) > 1:
        points = [a.lerp(b, gone) for a, b in pairwise(points)]
    size = ui.px(sizes[0] + (sizes[1] - sizes[0]) * gone)
    ui.image(pygame.transform.rotozoom(picture, 360 * gone, size / picture.width), points[0])


def arc(start: Vector2, end: Vector2) -> list[Vector2]:
    return [start, start.lerp(end, 0.5) - Vector2(0, 110), end]
