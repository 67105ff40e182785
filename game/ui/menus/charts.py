"""The result screen's figures."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import pygame
from pygame import FRect

from game.model.ships import Fleet
from game.story.statistics import Tally
from game.story.words import listed
from game.ui.art import icons
from game.ui.art.palette import INK, IVORY, ON_PAPER, RULE, SEPIA
from game.ui.widgets.canvas import Canvas


def losses_chart(
    ui: Canvas,
    rect: FRect,
    fleets: Sequence[Fleet],
    lost: Mapping[str, Sequence[int]],
    withdraws_at: Mapping[str, int],
) -> None:
    """A line for each fleet, marked with its cube, that climbs to the dashes at which it withdraws."""
    plot = FRect(rect.x + 36, rect.y + 16, rect.w - 56, rect.h - 46)
    steps = max(1, *(len(values) - 1 for values in lost.values()))
    most = max(1, *withdraws_at.values(), *(max(values, default=0) for values in lost.values()))
    rows = max(1, min(5, plot.h // 24))
    tick = next(
        (size for size in (1, 2, 5, 10, 20, 50, 100, 200, 500) if most / size <= rows), round(most / rows)
    )

    def point(step: float, value: float) -> pygame.Vector2:
        return pygame.Vector2(plot.x + plot.w * step / steps, plot.bottom - plot.h * value / most)

    for value in range(0, int(most) + 1, tick):
        if value < max(withdraws_at.values()):  # above the dashes is their label
            ui.box((plot.x, point(0, value).y, plot.w, 1), RULE if value else SEPIA)
        ui.text(str(value), (plot.x - 14, point(0, value).y), 16, SEPIA, anchor="midright")
    every = 1 + int(steps * 44 / plot.w)
    for step in range(0, steps + 1, every):
        ui.text(str(step or "Start"), (point(step, 0).x, plot.bottom + 22), 16, SEPIA, anchor="center")
    for index, fleet in enumerate(fleets):
        # The dashes take turns, so that fleets with the same limit do not hide each other.
        for x in range(index * 10, int(plot.w) - 6, 10 * len(fleets)):
            ui.box((plot.x + x, point(0, withdraws_at[fleet.id]).y - 1, 7, 2), ON_PAPER[fleet.colour])
    limits = listed(map(str, dict.fromkeys(withdraws_at[fleet.id] for fleet in fleets)), "or")
    ui.text(f"Withdraws at {limits}", (plot.x, point(0, max(withdraws_at.values())).y - 12), 16, SEPIA)
    lines = {fleet: [point(*each) for each in enumerate(lost[fleet.id])] for fleet in fleets}
    for fleet, points in lines.items():
        for start, end in pairwise(points):
            _stroke(ui, start, end, ON_PAPER[fleet.colour])
    for index, (fleet, points) in enumerate(lines.items()):
        # Side by side, so that fleets of equal losses do not hide each other.
        aside = pygame.Vector2((index - (len(lines) - 1) / 2) * 8, 0)
        for at in points[::every]:
            ui.image(icons.cube(fleet.colour, ui.px(20)), at + aside)


def _stroke(ui: Canvas, start: pygame.Vector2, end: pygame.Vector2, colour: str) -> None:
    across = (end - start).normalize().rotate(90) * 1.4
    corners = [at * ui.scale for at in (start + across, end + across, end - across, start - across)]
    pygame.draw.polygon(ui.surface, colour, corners)
    pygame.draw.aalines(ui.surface, colour, True, corners)


def luck_gauge(ui: Canvas, rect: FRect, tally: Tally, colour: str) -> None:
    """What came against what was expected. The dark band is ordinary luck: one standard deviation."""
    ui.box((rect.x, rect.centery - 3, rect.w, 6), RULE, radius=3)
    ui.box((rect.centerx - rect.w / 6, rect.centery - 3, rect.w / 3, 6), "#a08c60")
    ui.box((rect.centerx - 1, rect.centery - 8, 2, 16), SEPIA)
    deviations = (tally.got - tally.expected) / tally.spread if tally.spread else 0
    at = ui.px(rect.centerx + min(max(deviations, -3), 3) * rect.w / 6), ui.px(rect.centery)
    for radius, paint in ((8, INK), (7, IVORY), (5, colour)):
        pygame.draw.aacircle(ui.surface, paint, at, ui.px(radius))
