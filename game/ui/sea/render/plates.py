"""Whatever lies beneath the ships and changes slowly: waves, chart, surf, marks, any wash, and the wakes
and hazards of what is at rest.

None of it moves much more than a pixel a frame. So one plate is shown while the next is painted, as an
errand. A plate takes in the water that the camera is heading for, and is shifted or stretched to fit. Where
the camera outruns it, the outskirts show. A patient pen gets a whole new plate in every frame.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.pose import Pose
from game.ui.art.coast import Coast
from game.ui.sea.camera import Camera
from game.ui.sea.render.ambience import Ambience
from game.ui.sea.render.errands import ASKED, AWAITED, IDLE, PRESSING
from game.ui.sea.render.fleet import HullSprites
from game.ui.sea.render.hazards import Hazards
from game.ui.sea.render.marks import Marks
from game.ui.sea.render.outskirts import Outskirts, stretch
from game.ui.sea.render.pen import Pen
from game.ui.sea.render.wash import Wash
from game.ui.sea.render.water import Water

_MOST_STRETCH = 3.2
_MOST_SPARE = 1.4  # A plate is at most this many times as wide, and as tall, as the view.
_MARGIN = 24  # Design pixels beyond the view, which the start of a drag may uncover.
_LEAD = 24  # Frames of a drag that a plate is painted ahead for.
_FURTHER = 1.5  # A wheel that is zooming out will probably go on.
_FRAMES_APART, _STALE, _PATIENCE = 4, 15, 24
_WORTH_SHOWING, _GOOD_ENOUGH = 0.4, 0.85  # shares of the view


@dataclass
class _Plate:
    camera: Camera
    surface: Surface
    #: The hazards that are on it, and their stances. One that is moving is drawn over it instead.
    hazards: dict[str, object] = field(default_factory=dict)
    #: The vessels whose wakes and shadows are on it, and where they lay.
    wakes: dict[str, Pose] = field(default_factory=dict)
    wash: Wash | None = None
    #: Its chart is as fine as it will get.
    sharp: bool = False

    def cover(self, view: Rect, scale: float) -> float:
        """The share that it can show of a view, given as by `Camera.view_at(scale)`."""
        zoom = self.camera.scale / scale
        if not 1 / _MOST_STRETCH <= zoom <= _MOST_STRETCH:
            return 0
        part = Rect(Vector2(view.topleft) * zoom + self.camera.origin, Vector2(view.size) * zoom)
        seen = part.clip(self.camera.rect)
        return seen.w * seen.h / max(1, part.w * part.h)


class Plates:
    def __init__(
        self, coast: Coast, water: Water, hazards: Hazards, fleet: HullSprites, marks: Marks, pen: Pen
    ) -> None:
        self.wash: Wash | None = None
        self._water, self._marks, self._pen = water, marks, pen
        self._hazards, self._fleet = hazards, fleet
        self.outskirts = Outskirts(water, pen.camera)
        self._ambience = Ambience(coast)
        self._plate_pen = Pen(pen.camera, pen.sprites, patient=pen.patient)
        self._sheets = [Surface((1, 1)), Surface((1, 1))]
        self._shown: _Plate | None = None
        self._coming: _Plate | None = None
        self._job: Iterator[None] | None = None
        self._age = 0  # frames since a plate was begun
        self._weather = "fair"
        self._stances: dict[str, object] | None = None
        self._steady: dict[str, object] = {}
        self._showing: object = None
        self._seen = 0.0, Vector2()
        self._drag = Vector2()

    def draw_gulls(self) -> None:
        self._ambience.draw_gulls(self._pen)

    @property
    def ready(self) -> bool:
        """False while a plate for the camera's coming move is still being painted."""
        if self._shown is None:
            return True
        held, area = self._shown.camera, self._area()
        return held.scale == self._pen.camera.goal_scale and held.rect.contains(area.move(held.origin))

    @property
    def sharp(self) -> bool:
        """Whether the plate that is shown has the finest chart for the view, and all of it."""
        return self._shown is not None and self._shown.sharp and self.ready

    @property
    def share(self) -> float:
        """Of the errands' time."""
        if not (self.sharp or self._pen.camera.moving or self._water.tiles_on_order):
            return ASKED
        return PRESSING if self._pressing else AWAITED * (1 if self.ready else 3) if self._awaited else IDLE

    @property
    def _awaited(self) -> bool:
        """Whether the next plate will bring more than the water's motion, or that is overdue."""
        changed = self._shown is not None and self._shown.wash is not self.wash
        return changed or not self.sharp or self._age > _STALE

    @property
    def _pressing(self) -> bool:
        """Whether the camera has outrun the plate, or is about to, or a hazard has left its place on it."""
        camera, plate = self._pen.camera, self._shown
        if plate and any(self._steady.get(key) != stance for key, stance in plate.hazards.items()):
            return True
        if camera.moving and not camera.rushing:
            return not self.ready and self._job is not None
        return plate is None or plate.cover(camera.goal_view, camera.goal_scale) < _GOOD_ENOUGH

    def forget(self) -> None:
        """After a jump, nothing of the old picture may be seen even for a frame."""
        self._shown = self._coming = self._job = self._stances = None
        self.outskirts.forget()

    def draw(self, weather: str) -> Mapping[str, Pose]:
        """Returns the vessels whose wakes it drew, and where."""
        pen, camera, marks = self._pen, self._pen.camera, self._marks
        if pen.patient:
            self._weather, self._steady = weather, self._hazards.stances()
            whole = self._new_plate(camera.held_here())
            deque(self._paint(whole), 0)
            self._show(whole)
            return whole.wakes
        showing = marks.show_objectives, marks.show_zones, camera.ui_scale, camera.rect
        if showing != self._showing:
            self._showing = showing
            self.forget()
        now = self._hazards.stances()
        before, self._stances = now if self._stances is None else self._stances, now
        self._steady = {key: stance for key, stance in now.items() if before.get(key) == stance}
        self._weather, self._age = weather, self._age + 1
        self.outskirts.wash = self.wash
        self._note_drag()
        self._turn_over()
        plate = self._shown
        at_once = plate is None or camera.instant
        if at_once and not camera.moving and self._cover(plate) < _WORTH_SHOWING:
            self._begin()
            deque(self._job or (), 0)
            self._job = None
            self._turn_over()
            plate = self._shown
        if plate is None or self._cover(plate) < _WORTH_SHOWING / 2:
            plate = None
            self.outskirts.draw(pen.surface, [camera.rect])
            deque(marks.painting(pen), 0)
        else:
            self._show(plate)
        deque(self._hazards.painting_below(pen, now.keys() - (plate.hazards if plate else ())), 0)
        return plate.wakes if plate else {}

    def errand(self) -> bool:
        """Paint a little of the next plate."""
        if self._coming and self._overtaken(self._coming):
            self._coming = None
        if self._coming is None and (self._age >= _FRAMES_APART or (self._age and self._awaited)):
            self._begin()
        if self._coming is None or self._job is None or self._waits_for_tiles(self._coming):
            return False
        if next(self._job, True):
            self._job = None
        return True

    def _overtaken(self, coming: _Plate) -> bool:
        """Whether the camera is leaving it behind, or zooming away from the scale of both plates."""
        camera, shown = self._pen.camera, self._shown
        if camera.zooming and shown and shown.camera.scale == coming.camera.scale != camera.goal_scale:
            return True
        return coming.cover(camera.goal_view, camera.goal_scale) < _WORTH_SHOWING

    def _waits_for_tiles(self, coming: _Plate) -> bool:
        """While the last plate can be stretched, one sharp plate comes sooner than a coarse and a sharp."""
        camera, shown = self._pen.camera, self._shown
        return (
            self._water.tiles_on_order
            and self._age < _PATIENCE
            and shown is not None
            and shown.camera.scale != coming.camera.scale
            and shown.cover(camera.goal_view, camera.goal_scale) == 1
            and not self._pressing
        )

    def _note_drag(self) -> None:
        camera = self._pen.camera
        (scale, origin), self._seen = self._seen, (camera.scale, camera.origin)
        if camera.moving or scale != camera.scale or self._shown is None:
            self._drag = Vector2()
        else:
            drag = self._drag.lerp(origin - camera.origin, 0.4)
            self._drag = drag if drag.length() > 0.2 else Vector2()

    def _cover(self, plate: _Plate | None) -> float:
        camera = self._pen.camera
        return plate.cover(camera.view_at(camera.scale), camera.scale) if plate else 0

    def _turn_over(self) -> None:
        """Show the finished plate, once the camera has come near enough to it."""
        if self._coming is None or self._job is not None:
            return
        better = self._cover(self._coming) >= min(self._cover(self._shown), _GOOD_ENOUGH)
        if better:
            self._shown = self._coming
            self._sheets.reverse()
        if better or not self._pen.camera.moving:
            self._coming = None

    def _area(self) -> Rect:
        """All that will be in view until the camera rests; or, if that is too much, where it rests."""
        camera = self._pen.camera
        goal, view = camera.goal_view, camera.view_at(camera.goal_scale)
        if camera.rushing and view.contains(goal):  # the last plate has the way in
            return goal
        journey = goal.union(view)
        return journey if journey.w <= goal.w * _MOST_SPARE and journey.h <= goal.h * _MOST_SPARE else goal

    def _begin(self) -> None:
        camera, area = self._pen.camera, self._area()
        most, margin = Rect((0, 0), Vector2(camera.rect.size) * _MOST_SPARE), 2 * self._pen.px(_MARGIN)
        wanted = area.union(area.move(self._drag * _LEAD)).inflate(margin, margin)
        area = wanted.clip(most.move_to(center=area.center))
        held = camera.held_on(area, _FURTHER if camera.rushing and camera.goal_scale < camera.scale else 1)
        self._coming, self._age = self._new_plate(held), 0
        self._job = self._paint(self._coming)

    def _new_plate(self, held: Camera) -> _Plate:
        most = Rect((0, 0), Vector2(self._pen.camera.rect.size) * _MOST_SPARE)
        size = most.w // 16 * 16 + 16, most.h
        for index in (1,) if self._pen.patient else (0, 1):
            if self._sheets[index].size != size:
                self._sheets[index] = Surface(size, 0, 32)
                self._sheets[index].fill(0)  # so that the system finds the memory now, and not in mid-move
        return _Plate(held, self._sheets[1].subsurface(held.rect))

    def _paint(self, plate: _Plate) -> Iterator[None]:
        pen, live, camera = self._plate_pen, self._pen, plate.camera
        plate.sharp = yield from self._water.painting(plate.surface, camera)
        pen.camera, pen.clock, pen.wind, pen.downwind = camera, live.clock, live.wind, live.downwind
        pen.begin(plate.surface)
        yield from self._ambience.painting(pen, self._weather)
        plate.hazards = self._steady
        yield from self._hazards.painting_below(pen, plate.hazards)
        yield from self._marks.painting(pen)
        yield from self._fleet.painting_wakes(pen, plate.wakes)
        plate.wash = self.wash
        if self._shown and self._shown.wash and self._shown.wash is not plate.wash:
            self._shown.wash.forget()
        if plate.wash:
            yield from plate.wash.painting(plate.surface, camera)

    def _show(self, plate: _Plate) -> None:
        surface, camera, held = self._pen.surface, self._pen.camera, plate.camera
        wanted = camera.view_at(held.scale).move(held.origin)
        part, view = wanted.clip(held.rect), camera.rect
        if part != wanted:
            zoom = camera.scale / held.scale
            corner = view.topleft + round((Vector2(part.topleft) - wanted.topleft) * zoom)
            inset = round((Vector2(wanted.bottomright) - part.bottomright) * zoom)
            view = Rect(corner, view.bottomright - inset - corner)
            self.outskirts.draw(surface, _surround(view, camera.rect))
        source = plate.surface.subsurface(part)
        direct = surface.get_clip().contains(view) and surface.get_masks() == source.get_masks()
        if source.size != view.size:
            stretch(source, surface, view)
        elif direct and (part.x % 4 or view.x % 4) and surface.get_bytesize() == 4:
            # SDL takes three times as long over rows that do not start on a multiple of 16 bytes.
            pixels = pygame.surfarray.pixels2d
            pixels(surface.subsurface(view))[:] = pixels(source)
        else:
            surface.blit(source, view)


def _surround(inner: Rect, outer: Rect) -> list[Rect]:
    """The parts of `outer` above, below and on either side of `inner`."""
    parts = (
        Rect(outer.x, outer.y, outer.w, inner.top - outer.top),
        Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        Rect(outer.x, inner.y, inner.left - outer.left, inner.h),
        Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    )
    return [part for part in parts if part]
