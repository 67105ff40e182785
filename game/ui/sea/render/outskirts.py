"""A coarse picture of the water far round the view, for the moments in which the camera outruns its plate."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.sea.camera import Camera
from game.ui.sea.render.wash import Wash
from game.ui.sea.render.water import Water

_COARSER = 3.2  # than the view
_WIDE, _WIDE_ENOUGH = 3.1, 1.8  # in views
_STRIP = 80  # rows


class _Painted(NamedTuple):
    camera: Camera
    surface: Surface
    wash: Wash | None

    def part(self, area: Rect, scale: float) -> Rect:
        """Its pixels for an area given as by `Camera.view_at(scale)`."""
        zoom = self.camera.scale / scale
        return Rect(
            round(Vector2(area.topleft) * zoom + self.camera.origin), round(Vector2(area.size) * zoom)
        )


class Outskirts:
    def __init__(self, water: Water, camera: Camera) -> None:
        self.wash: Wash | None = None
        self._water, self._camera = water, camera
        self._painted: _Painted | None = None
        self._job: Iterator[None] | None = None

    def forget(self) -> None:
        self._painted = self._job = None

    def errand(self) -> bool:
        """Paint a little of a new picture, if the camera is nearing the edge of the old."""
        if self._job is None and not self._serves():
            self._job = self._painting()
        if self._job is None:
            return False
        if next(self._job, True):
            self._job = None
        return True

    def _around(self, views: float) -> Rect:
        """So many views round the one that the camera is making for, but no more than it can ever see."""
        camera = self._camera
        whole = Rect((0, 0), Vector2(camera.rect.size) * (camera.goal_scale / camera.whole_scale))
        whole.center = round(camera.table * camera.goal_scale / 2)
        return camera.goal_view.scale_by(views).clip(
            whole.union(camera.goal_view).inflate(60 * views, 60 * views)
        )

    def _serves(self) -> bool:
        old, scale = self._painted, self._camera.goal_scale
        if old is None or old.wash is not self.wash or scale > old.camera.scale * _COARSER * 1.5:
            return False
        return old.camera.rect.contains(old.part(self._around(_WIDE_ENOUGH), scale))

    def _painting(self) -> Iterator[None]:
        area, wash = self._around(_WIDE), self.wash
        # Near the whole table there is less to cover, and so it can be finer.
        held = self._camera.held_over(area, max(2, _COARSER * area.w / self._camera.rect.w / _WIDE))
        surface = Surface(held.rect.size, 0, 32)
        for top in range(0, surface.height, _STRIP):
            yield
            strip = [Rect(0, top, surface.width, _STRIP).clip(held.rect)]
            self._water.sketch(surface, held, strip, grain=1)
            if wash:
                wash.sketch(surface, held, strip)
        self._painted = _Painted(held, surface, wash)

    def draw(self, surface: Surface, areas: Sequence[Rect]) -> None:
        """Fill parts of the view. Where it cannot, the water is sketched afresh, which is slower."""
        camera, painted, left = self._camera, self._painted, []
        for area in areas:
            if painted and (painted.wash is None) == (self.wash is None):
                part = painted.part(area.move(-camera.origin), camera.scale)
                part.size = max(1, part.w), max(1, part.h)
                if painted.camera.rect.contains(part):
                    stretch(painted.surface.subsurface(part), surface, area)
                    continue
            left.append(area)
        if left:
            self._water.sketch(surface, camera, left)
            if self.wash:
                self.wash.sketch(surface, camera, left)


def stretch(source: Surface, surface: Surface, area: Rect) -> None:
    """Roughly, to fill an area."""
    if surface.get_clip().contains(area) and surface.get_masks() == source.get_masks():
        pygame.transform.scale(source, area.size, surface.subsurface(area))
    else:
        surface.blit(pygame.transform.scale(source, area.size), area)
