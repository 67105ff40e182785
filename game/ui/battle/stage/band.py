"""The dark band that announcements stand on."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface

from game.ui.art.palette import BRASS, INK
from game.ui.widgets.canvas import Canvas


def ease(share: float) -> float:
    """From 0 to 1, gently at both ends."""
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


@lru_cache(maxsize=8)
def band(size: tuple[int, int], ruled: bool) -> Surface:
    """Ink that fades away at both ends: between brass rules, or else fading above and below too."""
    width, height = size
    image = Surface(size, pygame.SRCALPHA)
    image.fill(INK)

    def faded(length: int, over: float) -> "np.ndarray":
        ramp = np.clip(np.minimum(np.arange(length), np.arange(length)[::-1]) / over, 0, 1)
        return np.asarray(ramp * ramp * (3 - 2 * ramp), np.float32)

    down = faded(height, height * 0.4) * 175
    if ruled:
        rule = max(1, round(width / 600))
        image.fill(BRASS, (0, 0, width, rule))
        image.fill(BRASS, (0, height - rule, width, rule))
        down[:] = 232
    pygame.surfarray.pixels_alpha(image)[:] = faded(width, width * 0.16)[:, None] * down
    return image


@contextmanager
def banded(ui: Canvas, area: FRect, opacity: float) -> Iterator[Canvas]:
    """A canvas on a ruled band, with its own origin, that fades as one."""
    place = ui.pixels(area)
    layer = band(place.size, True).copy()
    yield Canvas(layer, ui.scale)
    if opacity < 1:
        layer.set_alpha(round(max(opacity, 0) * 255))
    ui.surface.blit(layer, place)
