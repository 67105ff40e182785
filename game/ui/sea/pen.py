"""Drawing in inches: soft sprites at any size, and lines and areas on the water."""

import math
from collections import OrderedDict
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.capsule import Capsule
from game.ui.art import beasts, puffs
from game.ui.art.palette import INK
from game.ui.art.svg import Point
from game.ui.sea.camera import Camera

_SHELF_BYTES = 28_000_000
_LARGEST = 1800  # pixels across


def outline_of(area: Capsule, steps: int = 24) -> list[Vector2]:
    """Points round a capsule, in inches."""
    a, b = Vector2(area.ax, area.ay), Vector2(area.bx, area.by)
    side = ((b - a).normalize() if a != b else Vector2(1, 0)).rotate(90) * area.radius
    return [
        end + side.rotate(start + 180 * i / steps)
        for end, start in ((a, 0), (b, 180))
        for i in range(steps + 1)
    ]


class Pen:
    """`clock` is the seconds of ambient motion so far, and `wind` the way it blows."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.surface = Surface((1, 1))
        self.clock = 0.0
        self.wind = Vector2(0, 1)
        self._shelf: OrderedDict[tuple[str, int, int], Surface] = OrderedDict()
        self._bytes = 0
        self._scratch = Surface((1, 1), pygame.SRCALPHA)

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

    def sprite(self, name: str, pixels: int, angle: int = 0) -> Surface:
        """A puff or a beast, `pixels` across before it is turned clockwise."""
        key = name, pixels, angle
        image = self._shelf.get(key)
        if image is not None:
            self._shelf.move_to_end(key)
            return image
        if angle:
            image = self.sprite(name, pixels)
            image = (
                pygame.transform.rotozoom(image, -angle, 1)
                if pixels < 330
                else pygame.transform.rotate(image, -angle)
            )
        else:
            master = beasts.beast(name) if name in beasts.NAMES else puffs.puff(name)
            image = pygame.transform.smoothscale(master, (pixels, pixels))
        self._shelf[key] = image
        self._bytes += image.width * image.height * 4 + 300
        while self._bytes > _SHELF_BYTES:
            _, old = self._shelf.popitem(last=False)
            self._bytes -= old.width * old.height * 4 + 300
        return image

    def puff(
        self, name: str, at: Point, size: float, alpha: float = 1, angle: float = 0, steps: int = 10
    ) -> None:
        """A sprite `size` inches across. Sizes and angles (to `steps`) are rounded, so that they repeat."""
        camera = self.camera
        pixels = int(size * camera.scale)
        if alpha <= 0.02 or pixels < 2 or not self.sees(at, size * 0.7):
            return
        coarse = max(0, pixels.bit_length() - 4)
        pixels = min(_LARGEST, (pixels + (1 << coarse >> 1)) >> coarse << coarse)
        image = self.sprite(name, pixels, round(angle / steps) * steps % 360)
        image.set_alpha(255 if alpha >= 1 else int(alpha * 255))
        x, y = camera.origin.x + at[0] * camera.scale, camera.origin.y + at[1] * camera.scale
        self.surface.blit(image, (x - image.width / 2, y - image.height / 2))

    def stroke(self, a: Vector2, b: Vector2, colour: str, width: float) -> None:
        """A smooth line between two points of the screen."""
        pygame.draw.aaline(self.surface, colour, a, b, max(1, round(width)))

    def dashes(
        self, points: Sequence[Point], colour: str, width: float = 3, dash: float = 16, march: float = 0
    ) -> None:
        """A dashed line through points in inches, whose dashes creep along at `march` a second."""
        period, bounds = self.px(dash) * 1.7, self.camera.rect.inflate(40, 40)
        width = self.px(width)
        run = -(self.clock * march % 1) * period
        for a, b in pairwise(map(self.camera.to_screen, points)):
            length = a.distance_to(b)
            if length and bounds.clipline(a, b):
                start = -(run % period)
                while start < length:
                    low, high = max(0.0, start), min(length, start + period * 0.6)
                    if high > low:
                        self.stroke(a.lerp(b, low / length), a.lerp(b, high / length), colour, width)
                    start += period
            run += length

    def area(self, points: Sequence[Point], colour: str, alpha: float, hatch: str = "") -> None:
        """Wash a polygon given in inches; `hatch` also rules it in another colour, as a warning."""
        corners = [self.camera.to_screen(point) for point in points]
        xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
        whole = Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2)
        seen = whole.clip(self.camera.rect)
        if not seen:
            return
        if not self._scratch.get_rect().contains((0, 0), seen.size):
            self._scratch = Surface(
                (max(seen.w, self._scratch.width), max(seen.h, self._scratch.height)), pygame.SRCALPHA
            )
        sheet = self._scratch.subsurface((0, 0), seen.size)
        sheet.fill((0, 0, 0, 0))
        paint = pygame.Color(colour)
        paint.a = int(alpha * 255)
        pygame.draw.polygon(sheet, paint, [corner - seen.topleft for corner in corners])
        if hatch:
            self._rule(sheet, [corner - seen.topleft for corner in corners], hatch)
        self.surface.blit(sheet, seen)

    def _rule(self, sheet: Surface, corners: list[Vector2], colour: str) -> None:
        """Diagonals across a convex polygon, the other way from those of a gun's arc."""
        pitch, paint = self.px(22), pygame.Color(colour)
        paint.a = 105
        first = min(corner.x - corner.y for corner in corners)
        crossings: dict[int, list[Vector2]] = {}
        for a, b in pairwise([*corners, corners[0]]):
            u, v = (a.x - a.y - first) / pitch, (b.x - b.y - first) / pitch
            for rule in range(math.ceil(min(u, v)), math.ceil(max(u, v))):
                crossings.setdefault(rule, []).append(a + (b - a) * ((rule - u) / (v - u)))
        for ends in crossings.values():
            if seen := sheet.get_rect().clipline(ends[0], ends[-1]):
                pygame.draw.line(sheet, paint, *seen, self.px(3))

    def brackets(self, rect: Rect, colour: str, arm: float, width: float) -> None:
        """The four corners of a rectangle of the screen."""
        long, thick = min(self.px(arm), rect.w // 3, rect.h // 3), self.px(width)
        bars = []
        for corner in ("topleft", "topright", "bottomleft", "bottomright"):
            for size in ((long, thick), (thick, long)):
                bars.append(Rect((0, 0), size).move_to(**{corner: getattr(rect, corner)}))
        for paint, grow in ((INK, 2 * self.px(1.5)), (colour, 0)):
            for bar in bars:
                pygame.draw.rect(self.surface, paint, bar.inflate(grow, grow), border_radius=thick // 2)
