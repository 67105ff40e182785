"""The sprites lately used, at the sizes and angles they were used at."""

from collections import OrderedDict

import pygame
from pygame import Surface

from game.ui.art import beasts, puffs
from game.ui.art.picture import duplicate

STRENGTHS = 12
_MOST_BYTES = 20_000_000


class SpriteCache:
    def __init__(self) -> None:
        self._sprites: OrderedDict[tuple[str, int, int, float], Surface] = OrderedDict()
        self._bytes = 0

    def sprite(self, name: str, pixels: int, angle: int = 0, strength: float = STRENGTHS) -> Surface:
        """A puff or a beast, `pixels` across before it is turned clockwise."""
        key = name, pixels, angle, strength
        image = self._sprites.get(key)
        if image is not None:
            self._sprites.move_to_end(key)
            return image
        if strength < STRENGTHS:
            image = duplicate(self.sprite(name, pixels, angle))
            image.fill((255, 255, 255, int(255 * strength / STRENGTHS)), special_flags=pygame.BLEND_RGBA_MULT)
        elif angle:
            image = self.sprite(name, pixels)
            image = (
                pygame.transform.rotozoom(image, -angle, 1)
                if pixels < 200
                else pygame.transform.rotate(image, -angle)
            )
        else:
            master = beasts.beast(name) if name in beasts.NAMES else puffs.puff(name)
            # Only soft things are ever this large, and they hide the rough stretch.
            stretch = (
                pygame.transform.scale
                if pixels > 520 and name not in beasts.NAMES
                else pygame.transform.smoothscale
            )
            image = stretch(master, (pixels, pixels))
        self._sprites[key] = image
        self._bytes += image.width * image.height * 4 + 300
        while self._bytes > _MOST_BYTES:
            _, old = self._sprites.popitem(last=False)
            self._bytes -= old.width * old.height * 4 + 300
        return image
