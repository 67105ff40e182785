"""Which part of the table is on screen."""

import copy
import math
from collections.abc import Iterable
from typing import NamedTuple

from pygame import Rect, Vector2

from game.ui.art.svg import Point

_BORDER = 0.45  # Inches shown beyond the table when all of it is in view.
_CLOSEST = 80.0  # Pixels an inch, at a UI scale of 1.
_MOST_PIXELS = 3_600_000
_WHEEL_RATE = 16
_YIELD = 3.0  # Seconds for which the player's own move of the camera is left alone.
_HAND_ON = 0.3  # Seconds after it in which not even a shot takes the camera away.
_WELL_INSIDE = 1.0  # Inches within the view at which a point needs no move of the camera.
_PATIENCE = 0.12  # seconds


class Lens(NamedTuple):
    """The view as the water is painted: in pixels of its own, each `grain` of the screen's across."""

    size: tuple[int, int]
    origin: tuple[int, int]
    scale: float
    grain: int
    #: The height of the view on screen, which a picture painted ahead of the camera may exceed.
    tall: int


class Camera:
    """Every move but a drag is eased.

    `scale` is pixels an inch, on its way to `goal_scale`; `origin` is where (0, 0) is on screen.
    """

    def __init__(self, width: float, height: float) -> None:
        self.table = Vector2(width, height)
        self.rect = Rect(0, 0, 1616, 972)
        self._screen = self.rect
        self.ui_scale = 1.0
        self.instant = False
        #: When set, `keep_in_view` also closes in on the action, to this many design pixels an inch.
        self.close_up = 0.0
        self._centre, self._goal = self.table / 2, self.table / 2
        self.scale = self.goal_scale = self.whole_scale
        self._yielding = 0.0
        self._rate = 5.0
        self._patience = _PATIENCE
        self._place()

    @property
    def whole_scale(self) -> float:
        """The scale at which the whole table is in view."""
        return min(self.rect.w / (self.table.x + 2 * _BORDER), self.rect.h / (self.table.y + 2 * _BORDER))

    @property
    def zooming(self) -> bool:
        return self.scale != self.goal_scale

    @property
    def rushing(self) -> bool:
        """Zooming at the wheel's speed, too quickly for fine detail to be seen."""
        return self.zooming and self._rate == _WHEEL_RATE

    @property
    def moving(self) -> bool:
        return self.zooming or self._centre != self._goal

    @property
    def lens(self) -> Lens:
        """Half resolution serves for a 4K screen."""
        return self.lens_of(2 if self._screen.w * self._screen.h > _MOST_PIXELS else 1)

    def lens_of(self, grain: int) -> Lens:
        rect = self.rect
        x, y = (self.origin - rect.topleft) // grain
        return Lens(
            (-(-rect.w // grain), -(-rect.h // grain)),
            (int(x), int(y)),
            self.scale / grain,
            grain,
            self._screen.h // grain,
        )

    def view_at(self, scale: float) -> Rect:
        """What is in view, in the pixels of a picture at `scale` whose corner is the table's."""
        zoom = scale / self.scale
        corner, size = (self.rect.topleft - self.origin) * zoom, Vector2(self.rect.size) * zoom
        return Rect(round(corner), round(size))

    @property
    def goal_view(self) -> Rect:
        """What `view_at(goal_scale)` will be when the camera rests."""
        return self.rect.move(-round(Vector2(self.rect.center) - self._goal * self.goal_scale))

    def held_on(self, area: Rect, wider: float = 1) -> "Camera":
        """A camera that never moves, to paint an area given as by `view_at(goal_scale)`, or a `wider` one."""
        held = copy.copy(self)
        held.scale = max(self.whole_scale, self.goal_scale / wider)
        area = area.move_to(center=Vector2(area.center) * (held.scale / self.goal_scale))
        held.rect, held.origin = Rect((0, 0), area.size), -Vector2(area.topleft)
        return held

    def held_over(self, area: Rect, coarser: float) -> "Camera":
        """As `held_on`, but to paint the area small."""
        held = self.held_on(area)
        held.scale, held.origin = held.scale / coarser, round(held.origin / coarser)
        held.rect = Rect((0, 0), Vector2(area.size) / coarser + Vector2(2))
        return held

    def held_here(self) -> "Camera":
        """A camera that never moves, to paint just what is in view."""
        held = copy.copy(self)
        held.rect, held.origin = Rect((0, 0), self.rect.size), self.origin - self.rect.topleft
        return held

    def to_screen(self, point: Point) -> Vector2:
        return Vector2(self.origin.x + point[0] * self.scale, self.origin.y + point[1] * self.scale)

    def to_world(self, position: Point) -> tuple[float, float]:
        return (position[0] - self.origin.x) / self.scale, (position[1] - self.origin.y) / self.scale

    def resize(self, rect: Rect, ui_scale: float) -> None:
        zoom = self.goal_scale / self.whole_scale
        self.rect, self.ui_scale = Rect(rect.x, rect.y, max(1, rect.w), max(1, rect.h)), ui_scale
        self._screen = self.rect
        self._aim(self._goal, self.whole_scale * zoom)
        self.arrive()

    def pan(self, dx: float, dy: float) -> None:
        """The player drags the sea by so many pixels."""
        self._yielding = _YIELD
        self._aim(self._centre - Vector2(dx, dy) / self.scale, self.scale)
        self.arrive()

    def zoom_at(self, position: Point, factor: float) -> None:
        """The player zooms, keeping the water under `position` where it is."""
        self._yielding = _YIELD
        scale = self._limited(self.goal_scale * factor)
        away = Vector2(position[0], position[1]) - self.rect.center
        held = self._centre + away / self.scale
        self._aim(held - away / scale, scale, _WHEEL_RATE)

    def fit(self) -> None:
        """Show the whole table."""
        self._aim(self.table / 2, self.whole_scale, 8)

    def cover(self, point: Point, scale: float = 0) -> None:
        """As a backdrop: go near `point`, at least as close as keeps the table's edge out of sight."""
        scale = self._limited(max(scale, self.rect.w / self.table.x, self.rect.h / self.table.y))
        half = Vector2(self.rect.size) / 2 / scale
        self._aim(Vector2([min(max(point[i], half[i]), self.table[i] - half[i]) for i in (0, 1)]), scale, 1.2)

    def frame(self, points: Iterable[Point], margin: float = 5) -> None:
        """Go as close as shows all the points, with `margin` inches round them."""
        if (bounds := _bounds(points, margin)) is not None:
            self._aim((bounds[0] + bounds[1]) / 2, self._scale_for(*bounds))

    def keep_in_view(self, points: Iterable[Point], force: bool = False, margin: float = 4) -> bool:
        """Move as little as shows the points, unless the player just moved. Says if any was out of sight."""
        points = list(points)
        bounds = _bounds(points, margin)
        if bounds is None or (self._yielding > 0 and not force):
            return False
        low, high = bounds
        scale = self._limited(
            min(max(self.goal_scale, self.close_up * self.ui_scale), self._scale_for(low, high))
        )
        half = Vector2(self.rect.size) / 2 / scale
        centre = [min(max(self._goal[i], high[i] - half[i]), low[i] + half[i]) for i in (0, 1)]
        if scale > self.goal_scale or not self._will_show(points, _WELL_INSIDE):
            self._aim(Vector2(centre), scale)
        return not all(self.rect.collidepoint(self.to_screen(point)) for point in points)

    def would_miss(self, points: Iterable[Point]) -> bool:
        """Whether any point will be out of sight, and the player's hand is off the camera."""
        return not self._will_show(points) and self._yielding < _YIELD - _HAND_ON

    def _will_show(self, points: Iterable[Point], inset: float = 0) -> bool:
        scale = self.goal_scale
        view = self.goal_view.inflate(-2 * inset * scale, -2 * inset * scale)
        return all(view.collidepoint(point[0] * scale, point[1] * scale) for point in points)

    def arrive(self) -> None:
        """End any move at once."""
        self._centre, self.scale = self._goal.copy(), self.goal_scale
        self._place()

    def update(self, dt: float, pace: float = 1, ready: bool = True) -> None:
        """Until the picture is `ready`, a move from rest waits, but only for a moment."""
        self._yielding = max(0.0, self._yielding - dt)
        if not self.moving:
            self._patience = _PATIENCE
            return
        self._patience = 0 if ready or self.instant or self.rushing else self._patience - dt
        if self._patience > 0:
            return
        share = 1 - math.exp(-self._rate * max(1, pace) * dt)
        # Easing the view's width rather than its scale keeps its edges moving evenly.
        self.scale = 1 / (1 / self.scale + (1 / self.goal_scale - 1 / self.scale) * share)
        self._centre = self._centre.lerp(self._goal, share)
        if abs(self.scale / self.goal_scale - 1) < 0.003:
            self.scale = self.goal_scale
        if self.instant or (not self.zooming and self._centre.distance_to(self._goal) * self.scale < 1):
            self.arrive()
        self._place()

    def _place(self) -> None:
        # Whole pixels, so that the chart's tiles never shimmer against the ships.
        self.origin = round(Vector2(self.rect.center) - self._centre * self.scale)

    def _scale_for(self, low: Vector2, high: Vector2) -> float:
        return min(self.rect.w / max(1, high.x - low.x), self.rect.h / max(1, high.y - low.y))

    def _limited(self, scale: float) -> float:
        return max(self.whole_scale, min(scale, _CLOSEST * self.ui_scale))

    def _aim(self, centre: Vector2, scale: float, rate: float = 5) -> None:
        self.goal_scale, self._rate = self._limited(scale), rate
        # Closer in, the view may pass the edge, so that a ship there can be clear of the panels.
        beyond = _BORDER + min(4, 8 * (self.goal_scale / self.whole_scale - 1))
        slack = self.table / 2 + Vector2(beyond) - Vector2(self.rect.size) / 2 / self.goal_scale
        middle = self.table / 2
        self._goal = Vector2(
            [middle[i] + max(-max(0, slack[i]), min(max(0, slack[i]), centre[i] - middle[i])) for i in (0, 1)]
        )


def _bounds(points: Iterable[Point], margin: float) -> tuple[Vector2, Vector2] | None:
    pairs = [(point[0], point[1]) for point in points]
    if not pairs:
        return None
    xs, ys = zip(*pairs, strict=True)
    return Vector2(min(xs) - margin, min(ys) - margin), Vector2(max(xs) + margin, max(ys) + margin)
