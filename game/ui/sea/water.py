"""The backdrop of every frame: two sheets of waves sliding with the wind, under the chart."""

import math
from functools import partial

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.pose import direction
from game.ui.art import waves
from game.ui.art.coast import Coast
from game.ui.art.palette import DEEP
from game.ui.sea.baker import Baker
from game.ui.sea.camera import Camera
from game.ui.sea.chart import Chart

# For each weather: how high the waves are, and how many inches a second they run.
_SEAS = {"fair": (1.0, 0.42), "calm": (0.35, 0.12), "gale": (1.7, 1.1)}
_BAND = 550_000  # Pixels of a still view that are freshened in one frame.
_CHANGE = 0.8  # Seconds over which one sea gives way to another.


class _Sheet:
    """A seamless square, repeated over the view at a size that follows the zoom."""

    def __init__(self, image: Surface, inches: float) -> None:
        self._image, self._inches = image, inches
        self._sized, self._smooth = image, True

    def draw(
        self, surface: Surface, area: Rect, camera: Camera, drift: Vector2, flags: int = 0, alpha: float = 1
    ) -> None:
        size, least = self._inches * camera.scale, 330 * max(1.0, camera.rect.h / 1080)
        # Far out the pattern would repeat too plainly, and close in it would blur.
        while size < least:
            size *= 2
        while size > least * 2.4:
            size /= 2
        side = round(size)
        # In mid zoom a sheet may be a little out, which saves stretching it every frame.
        if camera.zooming and abs(side / self._sized.width - 1) < self._inches / 400:
            side = self._sized.width
        elif side != self._sized.width or not (self._smooth or camera.zooming):
            self._smooth = side == self._sized.width
            self._sized = (pygame.transform.smoothscale if self._smooth else pygame.transform.scale)(
                self._image, (side, side)
            )
        start = camera.to_screen(drift) - camera.rect.center
        left, top = (round(start[i] % size) + camera.rect.size[i] // 2 for i in (0, 1))
        columns = range(area.left - (area.left - left) % side, area.right, side)
        rows = range(area.top - (area.top - top) % side, area.bottom, side)
        self._sized.set_alpha(int(alpha * 255) if alpha < 1 else None)
        surface.fblits([(self._sized, (x, y)) for x in columns for y in rows], flags)


class Water:
    def __init__(self, coast: Coast, baker: Baker) -> None:
        self._baker = baker
        self._chart = Chart(coast, baker)
        flat = Surface((waves.SIDE, waves.SIDE), 0, 32)
        flat.fill(DEEP)
        self._swell = self._old_swell = _Sheet(flat, 20)
        self._chop: _Sheet | None = None
        self._sea: tuple[float, float] | None = None
        self._wanted = (0.0, 1.0)
        self._change = 1.0
        self._drift = [Vector2(), Vector2()]
        self._still = Surface((1, 1), 0, 32)
        self._view: object = None
        self._stale = False
        self._band = 0

    @property
    def finished(self) -> bool:
        """Whether everything in view is at its best."""
        return self._chart.sharp and self._sea == self._wanted

    def update(self, dt: float, wind_from: float, weather: str) -> None:
        roughness, speed = _SEAS[weather]
        self._wanted = round(wind_from / 15) * 15 % 180, roughness
        self._change = min(1.0, self._change + dt / _CHANGE) if dt else 1.0
        self._drift[0] += Vector2(direction(wind_from + 172)) * speed * dt
        self._drift[1] += Vector2(direction(wind_from + 205)) * speed * 1.7 * dt

    def freshen(self) -> None:
        """Make the next frame redraw all of a still view."""
        self._stale = True

    def _receive(self, sea: tuple[float, float], sheets: tuple[Surface, Surface]) -> None:
        self._sea, self._change, self._old_swell = sea, 0.0, self._swell
        self._swell, self._chop = _Sheet(sheets[0], 22), _Sheet(sheets[1], 17)

    def draw(self, surface: Surface, camera: Camera) -> None:
        if self._sea != self._wanted:
            self._baker.ask(
                "waves", partial(waves.waves, *self._wanted), partial(self._receive, self._wanted)
            )
        tiles, rect = self._chart.layout(camera), camera.rect
        view = (tuple(camera.origin), camera.scale, tuple(rect))
        bands = math.ceil(rect.w * rect.h / _BAND)
        if view != self._view:
            self._view, self._stale = view, True
            self._compose(surface.subsurface(rect), Rect((0, 0), rect.size), camera, tiles)
            return
        # Waves move less than a pixel a frame, so a still view is kept and freshened a band at a time.
        if self._still.size != rect.size:
            self._still = Surface(rect.size, 0, 32)
        height = math.ceil(rect.h / bands)
        self._band = (self._band + 1) % bands
        band = Rect((0, 0), rect.size) if self._stale else Rect(0, self._band * height, rect.w, height)
        self._stale = False
        self._compose(self._still, band, camera, tiles)
        surface.blit(self._still, rect)

    def _compose(
        self, canvas: Surface, area: Rect, camera: Camera, tiles: list[tuple[Surface, Rect]]
    ) -> None:
        canvas.set_clip(area)
        if self._change < 1:
            self._old_swell.draw(canvas, area, camera, self._drift[0])
        self._swell.draw(canvas, area, camera, self._drift[0], alpha=self._change)
        if self._chop is not None:
            self._chop.draw(canvas, area, camera, self._drift[1], pygame.BLEND_RGB_ADD)
        canvas.fblits([(image, (place.x - camera.rect.x, place.y - camera.rect.y)) for image, place in tiles])
