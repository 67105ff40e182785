"""A coarse, translucent picture laid over the whole table."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.sea.camera import Camera

_BLOCK = 224  # pixels of the screen, roughly


class Wash:
    """`grain` is the picture's pixels an inch. It is stretched in blocks, which are kept through a drag."""

    def __init__(self, picture: Surface, grain: float) -> None:
        self._picture, self._grain = picture, grain
        self._blocks: dict[tuple[float, int, int], Surface | None] = {}
        self._plain: dict[tuple[int, ...], Surface] = {}

    def forget(self) -> None:
        """Give up the blocks, which are as large as the view."""
        self._blocks, self._plain = {}, {}

    def _part(self, camera: Camera, area: Rect) -> Rect:
        """The pixels of the picture that cover an area of the screen."""
        zoom = self._grain / camera.scale
        part = Rect((area.topleft - camera.origin) * zoom, Vector2(area.size) * zoom)
        return part.inflate(4, 4).clip(self._picture.get_rect())

    def painting(self, surface: Surface, camera: Camera) -> Iterator[None]:
        """Over all that a camera sees, with a pause after each block."""
        zoom, seen = camera.scale / self._grain, self._part(camera, camera.rect)
        side = math.ceil(_BLOCK / zoom)
        columns = range(seen.left // side * side, seen.right, side)
        rows = range(seen.top // side * side, seen.bottom, side)
        self._blocks = {
            key: self._blocks[key] for key in product([zoom], columns, rows) if key in self._blocks
        }
        self._plain = {}
        for x, y in product(columns, rows):
            # Blocks run from the middle of one pixel to the middle of another, and so meet with no seam.
            part = Rect(x, y, side + 1, side + 1).clip(self._picture.get_rect())
            near, far = (
                round((Vector2(part.topleft) + Vector2(0.5)) * zoom),
                round((Vector2(part.bottomright) - Vector2(0.5)) * zoom),
            )
            if (zoom, x, y) not in self._blocks:
                source = self._picture.subsurface(part)
                self._blocks[zoom, x, y] = self._stretched(source, far - near)
            if block := self._blocks[zoom, x, y]:
                surface.blit(block, camera.origin + near)
                yield

    def _stretched(self, source: Surface, size: Vector2) -> Surface | None:
        """Most blocks are of one colour, and those share a picture."""
        pixels, colour = pygame.image.tobytes(source, "RGBA"), source.get_at((0, 0))
        plain = pixels == pixels[:4] * (len(pixels) // 4)
        if min(size) < 1 or (plain and not colour.a):
            return None
        if not plain:
            return pygame.transform.smoothscale(source, size)
        if (key := (int(size.x), int(size.y), *pixels[:4])) not in self._plain:
            self._plain[key] = pygame.transform.smoothscale(source, size)
        return self._plain[key]

    def sketch(self, surface: Surface, camera: Camera, areas: Sequence[Rect]) -> None:
        """Over parts of the view, roughly and at once."""
        zoom = camera.scale / self._grain
        for area in areas:
            if part := self._part(camera, area):
                place = Rect(camera.origin + Vector2(part.topleft) * zoom, Vector2(part.size) * zoom)
                image, seen = (
                    pygame.transform.scale(self._picture.subsurface(part), place.size),
                    place.clip(area),
                )
                surface.blit(image, seen, seen.move(-place.x, -place.y))
