"""A surface with an anchor, and the quick things that can be done to one."""

from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.art.fields import blit_faded
from game.ui.art.svg import Point


def duplicate(image: Surface, area: Rect | None = None) -> Surface:
    """A copy, or a copy of an area that may overhang. `Surface.copy` is several times slower."""
    area = area or image.get_rect()
    copy = Surface(area.size, pygame.SRCALPHA)
    copy.blit(image, (-area.x, -area.y), special_flags=pygame.BLEND_RGBA_ADD)
    return copy


def halfway(one: Surface, other: Surface) -> Surface:
    """The mean of two pictures of one size and format, alpha and all."""
    mean = Surface(one.size, one.get_flags() & pygame.SRCALPHA, one)
    a, b = pygame.surfarray.pixels2d(one), pygame.surfarray.pixels2d(other)
    # All four bytes of a pixel at once; the mask keeps each from spilling into the next.
    pygame.surfarray.pixels2d(mean)[:] = (a & b) + (((a ^ b) & 0xFEFEFEFE) >> 1)
    return mean


def _recolour(image: Surface, colour: str, alpha: float = 1) -> Surface:
    image.fill((0, 0, 0, int(alpha * 255)), special_flags=pygame.BLEND_RGBA_MULT)
    image.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return image


class Picture(NamedTuple):
    """`anchor` is where in the surface the thing's own centre is."""

    surface: Surface
    anchor: Vector2

    def draw(self, surface: Surface, at: Point, alpha: float = 1) -> None:
        blit_faded(surface, self.surface, (at[0] - self.anchor.x, at[1] - self.anchor.y), alpha)

    def _moved_to(self, image: Surface, degrees: float, zoom: float) -> "Picture":
        offset = (self.anchor - Vector2(self.surface.size) / 2).rotate(degrees) * zoom
        return Picture(image, Vector2(image.size) / 2 + offset)

    def turned(self, degrees: float, zoom: float = 1) -> "Picture":
        """Smoothly turned clockwise, and scaled."""
        return self._moved_to(pygame.transform.rotozoom(self.surface, -degrees, zoom), degrees, zoom)

    def twisted(self, degrees: float) -> "Picture":
        """Roughly turned, which is three times quicker."""
        return self._moved_to(pygame.transform.rotate(self.surface, -degrees), degrees, 1)

    def scaled(self, zoom: float, smooth: bool = True) -> "Picture":
        width, height = self.surface.size
        size = max(1, round(width * zoom)), max(1, round(height * zoom))
        image = (pygame.transform.smoothscale if smooth else pygame.transform.scale)(self.surface, size)
        return Picture(image, Vector2(self.anchor.x * size[0] / width, self.anchor.y * size[1] / height))

    def padded(self, margin: int) -> "Picture":
        return self._cut(self.surface.get_rect().inflate(2 * margin, 2 * margin))

    def cropped(self, margin: int = 0) -> "Picture":
        # Finding the bounds is slow, so a large picture's are found on a small copy.
        by = 1 + min(self.surface.size) // 90
        x, y, w, h = pygame.transform.smoothscale_by(self.surface, 1 / by).get_bounding_rect(2)
        spare = 2 * (margin + by - 1)
        return self._cut(Rect(x * by, y * by, max(1, w * by), max(1, h * by)).inflate(spare, spare))

    def _cut(self, area: Rect) -> "Picture":
        return Picture(duplicate(self.surface, area), self.anchor - area.topleft)

    def silhouette(self, colour: str, alpha: float = 1) -> "Picture":
        return Picture(_recolour(duplicate(self.surface), colour, alpha), self.anchor)

    def outlined(self, colour: str, alpha: float = 1) -> "Picture":
        """Inside a rim one pixel wide."""
        image = Surface((self.surface.width + 2, self.surface.height + 2), pygame.SRCALPHA)
        image.fblits([(self.surface, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2))], pygame.BLEND_RGBA_MAX)
        _recolour(image, colour, alpha).blit(self.surface, (1, 1))
        return Picture(image, self.anchor + Vector2(1))

    def blurred(self, colour: str, by: float, alpha: float = 1, doublings: int = 0) -> "Picture":
        """A silhouette softened over about `by` pixels. Each doubling of its strength makes it spread."""
        small = self.scaled(1 / by).padded(3)
        soft = _recolour(pygame.transform.box_blur(small.surface, 1), colour, alpha)
        large = Picture(soft, small.anchor).scaled(by)
        for _ in range(doublings):
            large.surface.blit(duplicate(large.surface), special_flags=pygame.BLEND_RGBA_ADD)
        if doublings:
            _recolour(large.surface, colour)
        return large

    def spectral(self, glow: tuple[int, int, int]) -> "Picture":
        """Drained of colour and lit from within."""
        image = pygame.transform.grayscale(self.surface)
        image.fill((200, 170, 140, 215), special_flags=pygame.BLEND_RGBA_MULT)
        image.fill(glow, special_flags=pygame.BLEND_RGB_ADD)
        return Picture(image, self.anchor)
