"""The dark band that announcements stand on."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.ui.art.palette import BRASS, INK
from game.ui.sea.script import ease
from game.ui.widgets.canvas import Canvas


@lru_cache(maxsize=12)
def _band(size: tuple[int, int]) -> Surface:
    """Ink between brass rules, that fades away at both ends."""
    small = Surface((128, 1), pygame.SRCALPHA)
    small.fill(INK)
    pygame.surfarray.pixels_alpha(small)[:, 0] = [232 * ease(min(x, 127 - x) / 20) for x in range(128)]
    line = pygame.transform.smoothscale(small, (size[0], 1))
    image, rule = pygame.transform.scale(line, size), max(1, round(size[0] / 600))
    for top in (0, size[1] - rule):
        image.fill(BRASS, (0, top, size[0], rule), pygame.BLEND_RGB_MAX)
    return image


@contextmanager
def banded(ui: Canvas, area: FRect, opacity: float) -> Iterator[Canvas]:
    """A canvas on a ruled band, with its own origin, that fades as one."""
    place = ui.pixels(area)
    layer = Surface(place.size, pygame.SRCALPHA)
    layer.blit(_band(place.size), special_flags=pygame.BLEND_RGBA_ADD)  # faster than `copy`
    yield Canvas(layer, ui.scale)
    if opacity < 1:
        layer.set_alpha(round(max(opacity, 0) * 255))
    ui.surface.blit(layer, place)
