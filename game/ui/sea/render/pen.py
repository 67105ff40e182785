"""Drawing in inches: soft sprites at any size, and lines and areas on the water."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Rect, Surface, Vector2

from game.geometry.capsule import Capsule
from game.ui.art.fields import Field, stamp
from game.ui.art.palette import INK
from game.ui.art.svg import Point
from game.ui.sea.camera import Camera
from game.ui.sea.render.sprite_cache import STRENGTHS, SpriteCache
from game.ui.sea.render.strokes import dashed

_LARGEST = 1800  # pixels across


Crowd = list[tuple[Surface, tuple[float, float]]]


@lru_cache(maxsize=64)
def outline_of(area: Capsule) -> Field:
    """A closed ring of points round a capsule, in inches."""
    a, b = Vector2(area.ax, area.ay), Vector2(area.bx, area.by)
    side = ((b - a).normalize() if a != b else Vector2(1, 0)).rotate(90) * area.radius
    ring = [
        tuple(end + side.rotate(start + turn))
        for end, start in ((a, 0), (b, 180))
        for turn in range(0, 181, 6)
    ]
    return np.array([*ring, ring[0]])


@lru_cache(maxsize=2048)
def _stepped(pixels: int) -> int:
    """Rounded to one of eight sizes an octave, so that sprites repeat."""
    if pixels < 16:
        return pixels
    coarse = pixels.bit_length() - 4
    return min(_LARGEST, (pixels + (1 << coarse >> 1)) >> coarse << coarse)


class Pen:
    """`clock` is the seconds of ambient motion so far, and `wind` the way it blows."""

    def __init__(self, camera: Camera, sprites: SpriteCache, *, patient: bool = False) -> None:
        self.camera, self.sprites = camera, sprites
        #: Nothing is left for a later frame to paint.
        self.patient = patient
        self.surface = Surface((1, 1))
        self.clock = 0.0
        self.wind = Vector2(0, 1)
        #: The same as an angle from east, to the nearest 15 degrees.
        self.downwind = 90
        self._areas: dict[object, Surface] = {}
        self._areas_used: dict[object, Surface] = {}

    def begin(self, surface: Surface) -> None:
        """Start a frame, forgetting the areas that the last one did not draw."""
        self.surface, self._areas, self._areas_used = surface, self._areas_used, {}

    def px(self, design: float) -> int:
        return max(1, round(design * self.camera.ui_scale))

    def pulse(self, period: float, phase: float = 0) -> float:
        """Swings between 0 and 1."""
        return 0.5 + 0.5 * math.cos((self.clock / period + phase) * math.tau)

    def sees(self, at: Point, reach: float) -> bool:
        camera = self.camera
        x, y, reach = (
            camera.origin.x + at[0] * camera.scale,
            camera.origin.y + at[1] * camera.scale,
            reach * camera.scale,
        )
        rect = camera.rect
        return rect.left - reach < x < rect.right + reach and rect.top - reach < y < rect.bottom + reach

    def puff(
        self, name: str, at: Point, size: float, alpha: float = 1, angle: float = 0, steps: int = 10
    ) -> None:
        """A sprite `size` inches across, turned to the nearest of `steps` degrees."""
        camera = self.camera
        scale, origin = camera.scale, camera.origin
        x, y, reach = origin.x + at[0] * scale, origin.y + at[1] * scale, size * scale
        if (
            alpha > 0.02
            and reach >= 2
            and camera.rect.colliderect(x - reach / 2, y - reach / 2, reach, reach)
        ):
            turn = round(angle / steps) * steps % 360 if angle else 0
            image = self.sprites.sprite(name, _stepped(int(reach)), turn)
            corner = x - image.width / 2, y - image.height / 2
            if alpha >= 1:
                self.surface.blit(image, corner)
            else:
                image.set_alpha(int(alpha * 255))
                self.surface.blit(image, corner)
                image.set_alpha(255)

    def cloud(self, name: str, at: Point, size: float, density: float, alpha: float) -> None:
        """A large puff that is always thin. Fading it once halves the cost of drawing it."""
        if (pixels := _stepped(int(size * self.camera.scale))) >= 2 and self.sees(at, size / 2):
            image = self.sprites.sprite(name, pixels, 0, density * STRENGTHS)
            stamp(self.surface, image, self.camera.to_screen(at), alpha)

    def crowd(self, name: str, places: Field, size: float, alphas: Field, angles: Field | int) -> Crowd:
        """Many puffs of one size, ready for `fblits`. Angles are whole degrees."""
        camera, pixels = self.camera, max(2, _stepped(int(size * self.camera.scale)))
        places, strengths = places * camera.scale, (alphas * STRENGTHS + 0.5).astype(int)
        middle, reach = (
            camera.rect.center - camera.origin,
            Vector2(camera.rect.size) / 2 + Vector2(pixels + 40),
        )
        seen = (abs(places - tuple(middle)) < tuple(reach)).all(1) & (strengths > 0)
        kinds = (angles * 100 + strengths)[seen].tolist()
        images = {kind: self.sprites.sprite(name, pixels, *divmod(kind, 100)) for kind in set(kinds)}
        left, top = camera.origin
        return [
            (image := images[kind], (left + x - image.width / 2, top + y - image.height / 2))
            for (x, y), kind in zip(places[seen].tolist(), kinds, strict=True)
        ]

    def on_screen(self, points: ArrayLike) -> Field:
        return np.asarray(np.asarray(points, float) * self.camera.scale + tuple(self.camera.origin))

    def stroke(self, a: Vector2, b: Vector2, colour: str, width: float) -> None:
        """A smooth line between two points of the screen."""
        pygame.draw.aaline(self.surface, colour, a, b, max(1, round(width)))

    def dashes(
        self, points: ArrayLike, colour: str, width: float = 3, dash: float = 16, march: float = 0
    ) -> None:
        """A dashed line through points in inches, whose dashes creep along at `march` a second."""
        dashed(
            self.surface, self.on_screen(points), colour, self.px(width), self.px(dash), self.clock * march
        )

    def area(self, ring: ArrayLike, colour: str, alpha: float, hatch: str = "") -> None:
        """Wash a closed, convex ring given in inches; `hatch` also rules it in another colour."""
        corners = self.on_screen(ring)
        low, high = corners.min(0), corners.max(0)
        whole = Rect(low.tolist(), (high - low + 2).tolist())
        seen = whole.clip(self.camera.rect)
        if not seen:
            return
        # A small area is kept whole from frame to frame; a large one is painted as far as it is seen.
        part = whole if whole.w * whole.h < 400_000 else seen
        key = (
            np.asarray(ring).tobytes(),
            colour,
            alpha,
            self.camera.scale,
            part is whole or tuple(whole.move(-part.x, -part.y)) + part.size,
        )
        if key not in self._areas:
            sheet = self._areas[key] = Surface(part.size, pygame.SRCALPHA)
            corners -= part.topleft
            pygame.draw.polygon(sheet, (*tuple(pygame.Color(colour))[:3], int(alpha * 255)), corners.tolist())
            if hatch:
                self._rule(sheet, corners[:-1], hatch)
        self._areas_used[key] = self._areas[key]
        self.surface.blit(self._areas[key], part)

    def _rule(self, sheet: Surface, corners: Field, colour: str) -> None:
        """Diagonals across a convex polygon, the other way from those of a gun's arc."""
        across = corners[:, 0] - corners[:, 1]
        order = np.roll(np.arange(len(across)), -int(across.argmin()))
        turn = int(across[order].argmax())
        rules = np.arange(across.min() + self.px(11), across.max(), self.px(22))
        sides = order[: turn + 1], np.append(order[turn:], order[0])[::-1]
        one, other = (np.interp(rules, across[side], corners[side, 0]).tolist() for side in sides)
        paint, width, bounds = (*tuple(pygame.Color(colour))[:3], 105), self.px(3), sheet.get_rect()
        for rule, a, b in zip(rules.tolist(), one, other, strict=True):
            if seen := bounds.clipline(a, a - rule, b, b - rule):
                pygame.draw.line(sheet, paint, seen[0], seen[1], width)

    def brackets(self, rect: Rect, colour: str, arm: float, width: float) -> None:
        """The four corners of a rectangle of the screen."""
        long, thick = min(self.px(arm), rect.w // 3, rect.h // 3), self.px(width)
        bars = []
        for corner in ("topleft", "topright", "bottomleft", "bottomright"):
            for size in ((long, thick), (thick, long)):
                bars.append(Rect((0, 0), size).move_to(**{corner: getattr(rect, corner)}))
        for paint, grow in ((INK, 2 * self.px(width * 0.3)), (colour, 0)):
            for bar in bars:
                pygame.draw.rect(self.surface, paint, bar.inflate(grow, grow), border_radius=thick // 2)
