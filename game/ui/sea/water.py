"""Two sheets of waves sliding with the wind, under the chart."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.geometry.pose import direction
from game.ui.art import waves
from game.ui.art.coast import Coast
from game.ui.art.palette import DEEP
from game.ui.sea.baker import Baker
from game.ui.sea.camera import Camera, Lens
from game.ui.sea.chart import Chart

# For each weather: how high the waves are, and how many inches a second they run.
_SEAS = {"fair": (1.0, 0.42), "calm": (0.35, 0.12), "gale": (1.7, 1.1)}
_STRIP = 96  # Rows painted together, few enough to stay in the processor's cache.
_CHANGE = 0.8  # Seconds over which one sea gives way to another.


class _Sheet:
    """A seamless square, repeated over the view at a size that follows the zoom."""

    def __init__(self, image: Surface, inches: float) -> None:
        self._image, self._inches = image, inches
        self._sized = image
        self._rough_for = 0

    def draw(self, canvas: Surface, lens: Lens, drift: Vector2, flags: int = 0, alpha: float = 1) -> None:
        size, least = self._inches * lens.scale, max(330 / lens.grain, lens.tall / 3.3)
        area = canvas.get_clip()
        # Far out the pattern would repeat too plainly, and close in it would blur.
        while size < least:
            size *= 2
        while size > least * 2.4:
            size /= 2
        self._rough_for -= area.top == 0
        side = int(size) | 1  # With an odd side SDL copies by its quick route, wherever the square lands.
        if side != self._sized.width:
            self._sized = pygame.transform.scale(self._image, (side, side))
            # The end of a zoom is a busy frame, so each sheet is smoothed in a later one of its own.
            self._rough_for = round(self._inches / 5)
        elif self._rough_for == 0 and area.top == 0:
            self._sized = pygame.transform.smoothscale(self._image, self._sized.size)
        middle = Vector2(lens.size) // 2
        left, top = (
            round((lens.origin[i] + drift[i] * lens.scale - middle[i]) % size + middle[i]) for i in (0, 1)
        )
        columns = range(area.left - (area.left - left) % side, area.right, side)
        rows = range(area.top - (area.top - top) % side, area.bottom, side)
        self._sized.set_alpha(int(alpha * 255) if alpha < 1 else None)
        canvas.fblits([(self._sized, (x, y)) for x in columns for y in rows], flags)


def _double(small: Surface, large: Surface) -> None:
    """Each pixel becomes four. This is several times quicker than `transform.scale`."""
    source, target = pygame.surfarray.pixels2d(small).T, pygame.surfarray.pixels2d(large).T
    pairs = large.width // 2
    # Multiplying by 2**32 + 1 lays a 32-bit pixel twice, side by side.
    np.multiply(source[:, :pairs], np.uint64(2**32 + 1), out=target[::2, : pairs * 2].view(np.uint64))
    target[::2, -1] = source[:, -1]
    target[1::2] = target[:-1:2]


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
        self._half = Surface((1, 1), 0, 32)

    @property
    def finished(self) -> bool:
        """Whether everything in view is at its best."""
        return self._chart.sharp and self._sea == self._wanted

    def update(self, dt: float, wind_from: float, weather: str) -> None:
        self._chart.fetch()
        roughness, speed = _SEAS[weather]
        self._wanted = round(wind_from / 15) * 15 % 180, roughness
        self._change = min(1.0, self._change + dt / _CHANGE) if dt else 1.0
        self._drift[0] += Vector2(direction(wind_from + 172)) * speed * dt
        self._drift[1] += Vector2(direction(wind_from + 205)) * speed * 1.7 * dt

    def _receive(self, sea: tuple[float, float], sheets: tuple[Surface, Surface]) -> None:
        self._sea, self._change, self._old_swell = sea, 0.0, self._swell
        self._swell, self._chop = _Sheet(sheets[0], 22), _Sheet(sheets[1], 17)

    def painting(self, surface: Surface, camera: Camera) -> Iterator[None]:
        """Paint what the camera sees, with pauses that share the work among frames."""
        if self._sea != self._wanted:
            self._baker.ask(
                "waves", partial(waves.waves, *self._wanted), partial(self._receive, self._wanted)
            )
        lens, view = camera.lens, surface.subsurface(camera.rect.clip(surface.get_rect()))
        tiles = self._chart.layout(lens, camera.scale / camera.resting_grain)
        if self._chart.rescaled:
            yield
        if lens.grain > 1 and self._half.size != lens.size:
            self._half = Surface(lens.size, 0, view)
        if lens.grain == 1:
            for top in range(0, view.height, _STRIP):
                view.set_clip((0, top, view.width, _STRIP))
                self._compose(view, lens, tiles)
                if top < view.height * 0.6 <= top + _STRIP:
                    yield
            return
        self._compose(self._half, lens, tiles)
        yield
        if view.size == camera.rect.size and view.get_bytesize() == 4:
            _double(self._half, view)
        else:
            view.blit(pygame.transform.scale_by(self._half, 2))

    def _compose(self, canvas: Surface, lens: Lens, tiles: list[tuple[Surface, tuple[int, int]]]) -> None:
        if self._change < 1:
            self._old_swell.draw(canvas, lens, self._drift[0])
        self._swell.draw(canvas, lens, self._drift[0], alpha=self._change)
        if self._chop is not None:
            self._chop.draw(canvas, lens, self._drift[1], pygame.BLEND_RGB_ADD)
        canvas.fblits(tiles)
