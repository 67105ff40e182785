"""Dashed lines in pixels, cheap enough to draw afresh every frame."""

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Surface


def dashed(
    surface: Surface, points: ArrayLike, colour: str, width: int, dash: float, shift: float = 0
) -> None:
    """Dashes `dash` pixels long through (x, y) pairs, moved along by `shift` of their period."""
    xs, ys = np.asarray(points, float).T
    run = np.zeros(len(xs))
    np.cumsum(np.hypot(xs[1:] - xs[:-1], ys[1:] - ys[:-1]), out=run[1:])
    period = dash * 1.7
    starts = np.arange((shift % 1 - 1) * period, run[-1], period)
    ends = np.empty((len(starts), 2, 2))
    for end, along in enumerate((starts, starts + dash)):
        ends[:, end, 0], ends[:, end, 1] = np.interp(along, run, xs), np.interp(along, run, ys)
    seen = surface.get_clip().inflate(dash * 2, dash * 2)
    visible = (abs(ends[:, 0] - seen.center) < (seen.w / 2, seen.h / 2)).all(1) & (starts > 1 - dash)
    paint, line = pygame.Color(colour), pygame.draw.aaline
    for a, b in ends[visible].tolist():
        line(surface, paint, a, b, width)
