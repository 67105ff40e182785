"""Two sheets of waves sliding with the wind, under the chart."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.pose import Point, direction
from game.model.steps import Steps
from game.ui.art import waves
from game.ui.art.coast import Coast
from game.ui.art.palette import DEEP
from game.ui.sea.camera import Camera, Lens
from game.ui.sea.render.baker import Baker
from game.ui.sea.render.chart import Chart, Layout
from game.ui.sea.render.lulls import Lull

# For each weather: how high the waves are, and how many inches a second they run.
_SEAS = {"fair": (1.0, 0.42), "calm": (0.35, 0.12), "gale": (1.7, 1.1)}
_STRIP = 96  # Rows painted together, few enough to stay in the processor's cache.
_CHANGE = 0.8  # Seconds over which one sea gives way to another.


class _Sheet:
    """A seamless square, repeated over the view at a size that follows the zoom."""

    def __init__(self, image: Surface, inches: float, *, patient: bool) -> None:
        self._image, self._inches, self._patient = image, inches, patient
        self._sized, self._smooth = image, False

    def laid(self, lens: Lens, drift: Vector2, *, keep: bool) -> Layout:
        """Where its copies go. A size that is asked for twice to `keep` is then made smooth."""
        size, least = self._inches * lens.scale, max(330 / lens.grain, lens.tall / 3.3)
        # Far out the pattern would repeat too plainly, and close in it would blur.
        while size < least:
            size *= 2
        while size > least * 2.4:
            size /= 2
        side = int(size) | 1  # With an odd side SDL copies by its quick route, wherever the square lands.
        image = self._sized
        if self._patient:
            if side != image.width:
                self._sized = image = pygame.transform.smoothscale(self._image, (side, side))
        elif side != image.width:
            image = pygame.transform.scale(self._image, (side, side))
        elif keep and not self._smooth:
            image = pygame.transform.smoothscale(self._image, image.size)
        if keep:
            self._sized, self._smooth = image, side == self._sized.width
        middle = Vector2(lens.size) // 2
        left, top = (
            round((lens.origin[i] + drift[i] * lens.scale - middle[i]) % size + middle[i]) for i in (0, 1)
        )
        columns, rows = (
            range(left % side - side, lens.size[0], side),
            range(top % side - side, lens.size[1], side),
        )
        return [(image, Rect(x, y, side, side)) for x in columns for y in rows]


class _Layer(NamedTuple):
    layout: Layout
    flags: int = 0
    alpha: float = 1


def _compose(canvas: Surface, area: Rect, layers: Sequence[_Layer]) -> None:
    canvas.set_clip(area)
    for layout, flags, alpha in layers:
        seen = [each for each in layout if area.colliderect(each[1])]
        if alpha >= 1:
            canvas.fblits(seen, flags)
            continue
        for image, place in seen:
            image.set_alpha(int(alpha * 255))
            canvas.blit(image, place)
            image.set_alpha(None)


def _halved(area: Rect) -> Rect:
    """The pixels of a half-size picture that cover an area."""
    left, top = area.left // 2, area.top // 2
    return Rect(left, top, (area.right + 1) // 2 - left, (area.bottom + 1) // 2 - top)


def _double(small: Surface, large: Surface) -> None:
    """Each pixel becomes four. This is several times quicker than `transform.scale`."""
    source, target = pygame.surfarray.pixels2d(small).T, pygame.surfarray.pixels2d(large).T
    pairs = large.width // 2
    # Multiplying by 2**32 + 1 lays a 32-bit pixel twice, side by side.
    np.multiply(source[:, :pairs], np.uint64(2**32 + 1), out=target[::2, : pairs * 2].view(np.uint64))
    target[::2, -1] = source[:, -1]
    target[1::2] = target[:-1:2]


class Water:
    def __init__(self, coast: Coast, baker: Baker, *, patient: bool) -> None:
        self._baker, self._patient = baker, patient
        self._chart = Chart(coast, baker)
        flat = Surface((waves.SIDE, waves.SIDE), 0, 32)
        flat.fill(DEEP)
        self._swell = self._old_swell = _Sheet(flat, 20, patient=patient)
        self._chop: _Sheet | None = None
        self._sea: tuple[float, float] | None = None
        self._wanted = (0.0, 1.0)
        self._change = 1.0
        self._drift = [Vector2(), Vector2()]
        self._half = Surface((1, 1), 0, 32)

    def redraw(self, coast: Coast, changed_at: Point | None) -> None:
        """Take another coast of the same size."""
        if self._patient:
            self._chart = Chart(coast, self._baker)
        else:
            self._chart.redraw(coast, changed_at)

    def update(self, dt: float, wind_from: float, weather: str) -> None:
        self._chart.fetch()
        roughness, speed = _SEAS[weather]
        self._wanted = round(wind_from / 15) * 15 % 180, roughness
        if self._patient and self._sea != self._wanted:
            self._receive(self._wanted, waves.waves(*self._wanted))
        self._change = min(1.0, self._change + dt / _CHANGE) if dt else 1.0
        self._drift[0] += Vector2(direction(wind_from + 172)) * speed * dt
        self._drift[1] += Vector2(direction(wind_from + 205)) * speed * 1.7 * dt

    @property
    def tiles_on_order(self) -> bool:
        return self._chart.on_order

    def paint_ahead(self, lull: Lull) -> None:
        self._chart.paint_ahead(lull)

    def _receive(self, sea: tuple[float, float], sheets: tuple[Surface, Surface]) -> None:
        self._sea, self._change, self._old_swell = sea, 0.0, self._swell
        self._swell = _Sheet(sheets[0], 22, patient=self._patient)
        self._chop = _Sheet(sheets[1], 17, patient=self._patient)

    def _waves(self, lens: Lens, *, keep: bool) -> Iterator[_Layer]:
        (swell_drift, chop_drift), chop, change = self._drift, self._chop, self._change
        if change < 1:
            yield _Layer(self._old_swell.laid(lens, swell_drift, keep=keep))
        yield _Layer(self._swell.laid(lens, swell_drift, keep=keep), alpha=change)
        if chop is not None:
            yield _Layer(chop.laid(lens, chop_drift, keep=keep), pygame.BLEND_RGB_ADD)

    def painting(self, surface: Surface, camera: Camera) -> Steps[bool]:
        """Fill a surface with what a camera of its size sees, in steps. Says if its chart is at its best."""
        if self._sea != self._wanted:
            self._baker.ask(
                "waves", partial(waves.waves, *self._wanted), partial(self._receive, self._wanted)
            )
        lens, layers = camera.lens, []
        tiles = (
            self._chart.finished(lens)
            if self._patient
            else (yield from self._chart.fitting(lens, rough=camera.rushing))
        )
        sharp = self._patient or self._chart.sharp
        for layer in self._waves(lens, keep=True):
            layers.append(layer)
            yield
        for top in range(0, surface.height, _STRIP):
            self._fill(surface, Rect(0, top, surface.width, _STRIP), lens, [*layers, _Layer(tiles)])
            yield
        return sharp

    def sketch(self, surface: Surface, camera: Camera, areas: Sequence[Rect], grain: int = 2) -> None:
        """Paint parts of the camera's view at once, from whatever is at hand. A `grain` of 2 is quicker."""
        lens, corner = camera.lens_of(grain), Vector2(camera.rect.topleft)
        view = surface.subsurface(camera.rect.clip(surface.get_rect()))
        areas = [area.move(-corner) for area in areas]
        tiles = self._chart.sketch(
            lens, camera.lens.scale, [_halved(area) for area in areas] if grain > 1 else areas
        )
        layers = [*self._waves(lens, keep=False), _Layer(tiles)]
        for area in areas:
            self._fill(view, area, lens, layers)

    def _fill(self, view: Surface, area: Rect, lens: Lens, layers: Sequence[_Layer]) -> None:
        if lens.grain == 1:
            _compose(view, area, layers)
            view.set_clip(None)
            return
        if not self._half.get_rect().contains((0, 0), lens.size):
            self._half = Surface(self._half.get_rect().union((0, 0), lens.size).size, 0, 32)
        small = _halved(area.clip(view.get_rect()))
        large = Rect(small.x * 2, small.y * 2, small.w * 2, small.h * 2).clip(view.get_rect())
        if not large:
            return
        _compose(self._half, small, layers)
        if view.get_masks() == self._half.get_masks() and view.get_bytesize() == 4:
            _double(self._half.subsurface(small), view.subsurface(large))
        else:
            view.blit(pygame.transform.scale_by(self._half.subsurface(small), 2), large)
