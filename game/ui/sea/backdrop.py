"""Whatever lies beneath the ships and changes slowly: waves, chart, surf, marks, and hazards at rest.

None of it moves much more than a pixel a frame. So one plate is shown while the next is painted, a part in
each frame. A plate takes in the water that the camera is heading for, and is shifted or stretched to fit.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.art.coast import Coast
from game.ui.sea.ambience import Ambience
from game.ui.sea.camera import Camera
from game.ui.sea.hazards import Hazards
from game.ui.sea.marks import Marks
from game.ui.sea.pen import Pen
from game.ui.sea.water import Water

_MOST_STRETCH = 1.4
_NEARLY_THERE = 0.04  # Until the wheel's zoom is this near its end, frames are busy stretching ships.
_MOST_SPARE = 1.4  # A plate is at most this many times as wide, and as tall, as the view.
_MARGIN, _DRAG_MARGIN = 32, 72  # Design pixels beyond the view, which a drag may uncover.
_DRAG_FRAMES = 20  # The margin outlasts a drag's short pauses.


@dataclass
class _Plate:
    camera: Camera
    surface: Surface
    #: Whether hazards and marks are on it. While a hazard moves they are drawn over it instead.
    marked: bool = False


class Backdrop:
    def __init__(self, coast: Coast, water: Water, hazards: Hazards, marks: Marks, pen: Pen) -> None:
        self._water, self._hazards, self._marks, self._pen = water, hazards, marks, pen
        self._ambience = Ambience(coast)
        self._plate_pen = Pen(pen.camera, pen.shelf)
        self._sheets = [Surface((1, 1)), Surface((1, 1))]
        self._shown: _Plate | None = None
        self._coming: Camera | None = None
        self._job: Iterator[None] | None = None
        self._stance: object = None
        self._steady = True
        self._showing: object = None
        self._seen: tuple[float, Vector2] | None = None
        self._dragged = 0

    def draw_gulls(self) -> None:
        self._ambience.draw_gulls(self._pen)

    @property
    def ready(self) -> bool:
        """False while a plate for the camera's coming move is still being painted."""
        return self._shown is None or self._lasts(self._shown.camera) or self._next_camera() is None

    def forget(self) -> None:
        """After a jump, nothing of the old picture may be seen even for a frame."""
        self._shown = self._job = self._stance = None

    def draw(self, weather: str) -> None:
        pen, camera, marks = self._pen, self._pen.camera, self._marks
        showing = marks.show_objectives, marks.show_zones, camera.ui_scale, camera.rect
        if showing != self._showing:
            self._showing = showing
            self.forget()
        stance, self._stance = self._stance, self._hazards.stance()
        self._steady = stance in (None, self._stance)
        self._note_drag()
        self._advance(weather)
        if self._shown is not None:
            self._show(self._shown)
        else:
            deque(self._water.painting(pen.surface, camera), 0)
            if not camera.rushing:
                self._ambience.draw(pen, weather)
        if self._shown is None or not self._shown.marked:
            self._hazards.draw_below(pen)
            marks.draw(pen)

    def _note_drag(self) -> None:
        camera = self._pen.camera
        seen, self._seen = self._seen, None if camera.moving else (camera.scale, camera.origin)
        if seen and self._seen and seen[0] == camera.scale and seen[1] != camera.origin:
            self._job = self._job if self._dragged else None
            self._dragged = _DRAG_FRAMES
        else:
            self._dragged = max(0, self._dragged - 1)

    def _advance(self, weather: str) -> None:
        """Paint part of the next plate, or all of it if the one on show has stopped serving."""
        camera = self._pen.camera
        if self._shown is not None and not self._serves(self._shown):
            self._shown = None
        if camera.rushing and abs(camera.scale / camera.goal_scale - 1) > _NEARLY_THERE:
            return
        if self._job is None or self._coming is None or not self._lasts(self._coming):
            self._coming = self._next_camera()
            self._job = self._paint(weather, self._coming) if self._coming else None
        if self._job is None:
            return
        if self._shown is None and not camera.rushing:
            deque(self._job, 0)
            self._job = None
        elif not self._pen.hurried and next(self._job, True):
            self._job = None

    def _lasts(self, held: Camera) -> bool:
        """Whether a plate takes in the whole of the camera's move."""
        camera = self._pen.camera
        journey = camera.view_at(held.scale).union(camera.goal_view)
        return held.scale == camera.goal_scale and held.rect.contains(journey.move(held.origin))

    def _serves(self, plate: _Plate) -> bool:
        camera, held = self._pen.camera, plate.camera
        stretch = max(camera.scale / held.scale, held.scale / camera.scale)
        return stretch <= (_MOST_STRETCH if camera.moving else 1) and held.rect.contains(self._part_of(plate))

    def _part_of(self, plate: _Plate) -> Rect:
        return self._pen.camera.view_at(plate.camera.scale).move(plate.camera.origin)

    def _next_camera(self) -> Camera | None:
        """One that sees all that will be in view until the camera rests, unless that is too much."""
        camera = self._pen.camera
        area = camera.view_at(camera.goal_scale).union(camera.goal_view)
        margin = 2 * self._pen.px(_DRAG_MARGIN if self._dragged else _MARGIN)
        spare = [
            int(most * _MOST_SPARE) - side for most, side in zip(camera.rect.size, area.size, strict=True)
        ]
        if min(spare) < 0 or camera.scale > camera.goal_scale * _MOST_STRETCH:
            return None
        return camera.held_on(area.inflate(min(margin, spare[0]), min(margin, spare[1])))

    def _paint(self, weather: str, camera: Camera) -> Iterator[None]:
        """Paint the spare sheet, pausing between its parts, and then put it on show."""
        pen, live = self._plate_pen, self._pen
        size = tuple(int(side * _MOST_SPARE) // 16 * 16 + 16 for side in live.camera.rect.size)
        if self._sheets[1].size != size:
            self._sheets[1] = Surface(size, 0, 32)
            self._sheets[1].fill(0)  # so that the system finds the memory now, and not in mid-move
        plate = _Plate(camera, self._sheets[1].subsurface(camera.rect))
        yield from self._water.painting(plate.surface, camera)
        pen.camera, pen.clock, pen.wind, pen.downwind = camera, live.clock, live.wind, live.downwind
        pen.begin(plate.surface)
        self._ambience.draw(pen, weather)
        yield
        plate.marked, half = self._steady, (len(self._hazards.sprites) + 1) // 2
        if plate.marked:
            self._hazards.draw_below(pen, slice(half))
        yield
        if plate.marked:
            self._hazards.draw_below(pen, slice(half, None))
            self._marks.draw(pen)
        if self._serves(plate):
            self._shown = plate
            self._sheets.reverse()

    def _show(self, plate: _Plate) -> None:
        surface, view, part = self._pen.surface, self._pen.camera.rect, self._part_of(plate)
        source = plate.surface.subsurface(part.clip(plate.camera.rect))
        direct = surface.get_clip() == view and surface.get_masks() == source.get_masks()
        if source.size != view.size and direct:
            pygame.transform.scale(source, view.size, surface.subsurface(view))
        elif source.size != view.size:
            surface.blit(pygame.transform.scale(source, view.size), view)
        elif direct and part.x % 4 and surface.get_bytesize() == 4:
            # SDL takes three times as long over rows that do not start on a multiple of 16 bytes.
            pixels = pygame.surfarray.pixels2d
            pixels(surface.subsurface(view))[:] = pixels(source)
        else:
            surface.blit(source, view)
