"""Pictures that are slow to make: those in view are made one a frame, so a long list opens at once."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame
from pygame import FRect, Surface

from game.ui.art.palette import DEEP, FIRE, INK, SLATE
from game.ui.widgets.canvas import Canvas

Size = tuple[int, int]
Maker = Callable[[Size], Surface | None]

_KEPT = 32


class Pictures:
    def __init__(self) -> None:
        self._made: OrderedDict[Hashable, tuple[Size, Surface | None]] = OrderedDict()
        self._wanted: tuple[Hashable, Size, Maker] | None = None

    def draw(self, ui: Canvas, key: Hashable, frame: FRect, make: Maker | None) -> None:
        """Fill a frame with the picture known by `key`. With no `make`, it shows a warning sign."""
        area = ui.pixels(frame)
        if not area.colliderect(ui.surface.get_clip()):
            return
        size, picture = self._made.get(key, (None, None))
        if size is not None:
            self._made.move_to_end(key)
        if make is not None and size != area.size:
            # The largest is the one being looked at.
            if self._wanted is None or area.w > self._wanted[1][0]:
                self._wanted = key, area.size, make
            picture = picture and pygame.transform.scale(picture, area.size)
        if picture is None:
            ui.box(frame, DEEP if make else SLATE)
        else:
            ui.surface.blit(picture, area)
        if make is None:
            x, y, reach = *frame.center, frame.h / 4
            ui.polygon([(x, y - reach), (x + reach * 1.15, y + reach), (x - reach * 1.15, y + reach)], FIRE)
            ui.text("!", (x, y + reach / 4), reach * 1.3, INK, "bold", anchor="center")
        ui.box(frame, edge=INK, line=2)

    def make_one(self) -> None:
        if self._wanted is not None:
            (key, size, make), self._wanted = self._wanted, None
            picture = make(size)
            self._made[key] = size, picture and _cover(picture, size)
            if len(self._made) > _KEPT:
                self._made.popitem(last=False)


def _cover(picture: Surface, size: Size) -> Surface:
    """The middle of a picture, scaled to fill `size`."""
    crop = pygame.Rect((0, 0), size).fit(picture.get_rect())
    middle = Surface((max(1, crop.w), max(1, crop.h)), 0, 32)
    middle.blit(picture, (0, 0), crop)
    return pygame.transform.smoothscale(middle, size)
