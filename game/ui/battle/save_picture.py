"""The picture of the sea that goes into a save."""

from functools import partial

import pygame
from pygame import Surface

from game.match.saver import PngMaker
from game.ui.art.png import png

_SIDE = 640  # pixels, before it is halved


def _png(taken: Surface | None) -> bytes | None:
    return None if taken is None else png(pygame.transform.smoothscale_by(taken, 0.5))


class SavePicture:
    def __init__(self) -> None:
        self._taken: Surface | None = None
        self._moment: object = None

    def take(self, surface: Surface, moment: object, *, clear: bool) -> None:
        """Copy the sea, within the surface's clip: once for each `moment`, and while it is `clear` of
        orders if there is a choice."""
        rect = surface.get_clip()
        if rect and (self._taken is None or (clear and moment != self._moment)):
            size = _SIDE, max(2, min(_SIDE, _SIDE * rect.h // rect.w))
            self._taken, self._moment = pygame.transform.scale(surface.subsurface(rect), size), moment

    def latest(self) -> PngMaker:
        """Smoothing it is left to the writer's thread."""
        return partial(_png, self._taken)
