"""The sea under a voyage's chart. It is painted on another thread, roughly at first, so it opens at once."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.art import terrain, waves
from game.ui.art.coast import Coast
from game.ui.art.palette import DEEP
from game.ui.sea.render.baker import Baker

_TILE = 256
_ROUGH = 5  # pixels an inch
_DRIFT = Vector2(7, 3), Vector2(12, -2)  # pixels a second


class SeaPicture:
    def __init__(self) -> None:
        self._baker = Baker()
        self._key: object = None
        self._land: Surface | None = None
        self._waves: tuple[Surface, ...] = ()
        self._jobs: list[tuple[Callable[[], object], Callable[..., object]]] = []

    def release(self) -> None:
        self._baker.drop()
        self._key, self._land, self._jobs = None, None, []

    def prepare(self, size: tuple[int, int], survey: Callable[[], Coast]) -> None:
        """Paint some more of the coast that `survey` makes, to fill `size` pixels."""
        if size != self._key:
            self._baker.drop()
            self._key, self._land = size, self._land and pygame.transform.scale(self._land, size)
            self._jobs = [(partial(_sketch, survey, size), self._begin), (_small_waves, self._stir)]
        self._baker.collect()
        if not self._baker.busy:
            for index, (make, deliver) in enumerate(self._jobs[:3]):
                self._baker.ask(index, make, deliver)
            del self._jobs[:3]

    def _stir(self, sheets: tuple[Surface, ...]) -> None:
        self._waves = sheets

    def _begin(self, sketched: tuple[Coast, Surface]) -> None:
        coast, land = sketched
        self._land, scale = land, land.width / coast.width
        for x in range(0, land.width, _TILE):
            for y in range(0, land.height, _TILE):
                tile = Rect(x, y, _TILE, _TILE).clip(land.get_rect())
                paint = partial(terrain.paint, coast, (x / scale, y / scale), tile.size, scale)
                self._jobs.append((paint, partial(_lay, land, tile)))

    def draw(self, surface: Surface, area: Rect, clock: float) -> None:
        view = surface.subsurface(area.clip(surface.get_rect()))
        if not self._waves:
            view.fill(DEEP)
        for sheet, drift, flags in zip(self._waves, _DRIFT, (0, pygame.BLEND_RGB_ADD), strict=False):
            side = sheet.width
            left, top = (int(along * clock) % side - side for along in drift)
            places = [(x, y) for x in range(left, area.w, side) for y in range(top, area.h, side)]
            view.fblits([(sheet, place) for place in places], flags)
        if self._land is not None:
            view.blit(self._land)


def _sketch(survey: Callable[[], Coast], size: tuple[int, int]) -> tuple[Coast, Surface]:
    coast = survey()
    small = terrain.paint(coast, (0, 0), (round(coast.width * _ROUGH), round(coast.height * _ROUGH)), _ROUGH)
    return coast, pygame.transform.smoothscale(small, size)


def _small_waves() -> tuple[Surface, ...]:
    return tuple(pygame.transform.smoothscale(sheet, (385, 385)) for sheet in waves.waves(90, 1.0))


def _lay(land: Surface, tile: Rect, picture: Surface) -> None:
    land.fill((0, 0, 0, 0), tile)
    land.blit(picture, tile, special_flags=pygame.BLEND_RGBA_ADD)
