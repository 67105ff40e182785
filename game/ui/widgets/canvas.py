"""Painting in design units: one unit is a pixel at 1080p, and the window is never under 1280 by 720 units."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Rect, Surface
from pygame.typing import ColorLike, Point, RectLike

from game.ui.art import icons, text
from game.ui.art.palette import BRASS, INK, IVORY, MIST, PAPER, SEPIA
from game.ui.art.text import Role

LEADING = 1.4
_LARGEST_SMOOTH = 100_000  # pixels in a box whose corners are worth smoothing and keeping
_ALIGN = {"left": "topleft", "centre": "midtop", "right": "topright"}


@lru_cache(maxsize=12)
def _tint(size: tuple[int, int], colour: int, radius: int) -> Surface:
    image = Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(image, pygame.Color(colour), image.get_rect(), border_radius=radius)
    return image


def _box(size: tuple[int, int], radius: int, line: int, fill: int | None, edge: int | None) -> Surface:
    image = Surface(size, pygame.SRCALPHA)
    image.fill(pygame.Color((edge or fill or 0) & ~0xFF))
    for colour, width in ((fill, 0), (edge, line)):
        if colour is not None:
            pygame.draw.rect(image, pygame.Color(colour), image.get_rect(), width, radius)
    return image


@lru_cache(maxsize=128)
def _rounded(size: tuple[int, int], radius: int, line: int, fill: int | None, edge: int | None) -> Surface:
    """A box whose corners are cut from a larger one, shrunk."""
    radius = min(radius, size[0] // 2, size[1] // 2)
    image = _box(size, radius, line, fill, edge)
    large = _box((radius * 8, radius * 8), radius * 4, line * 4, fill, edge)
    corners = pygame.transform.smoothscale(large, (radius * 2, radius * 2))
    for right, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
        place = Rect(right * (size[0] - radius), down * (size[1] - radius), radius, radius)
        image.fill((0, 0, 0, 0), place)
        image.blit(corners, place, (right * radius, down * radius, radius, radius), pygame.BLEND_RGBA_ADD)
    return image


@lru_cache(maxsize=64)
def _shape(points: tuple[tuple[int, int], ...], colour: int) -> Surface:
    """A polygon given at four times its size, shrunk for smooth edges."""
    size = [max(point[axis] for point in points) // 4 + 1 for axis in (0, 1)]
    large = Surface((size[0] * 4, size[1] * 4), pygame.SRCALPHA)
    large.fill(pygame.Color(colour & ~0xFF))
    pygame.draw.polygon(large, pygame.Color(colour), points)
    return pygame.transform.smoothscale(large, size)


class Canvas:
    """`rect` is the window in units and `surface` its pixels. `dark` says whether the ground is ink or
    paper, and so which colours text and widgets take: `paper()` and `panel()` set it, and so may you."""

    def __init__(self, surface: Surface, scale: float) -> None:
        self.surface = surface
        self.scale = scale
        self.rect = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.dark = True

    @property
    def strong(self) -> ColorLike:
        """The colour of ordinary text on the present ground."""
        return IVORY if self.dark else INK

    @property
    def faint(self) -> ColorLike:
        """The colour of secondary text on the present ground."""
        return MIST if self.dark else SEPIA

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def pixels(self, rect: RectLike) -> Rect:
        """A rectangle in units as one in pixels. Rectangles that touch still touch."""
        area = FRect(rect)
        left, top = self.px(area.left), self.px(area.top)
        return Rect(left, top, self.px(area.right) - left, self.px(area.bottom) - top)

    def units(self, rect: RectLike) -> FRect:
        """A rectangle in pixels as one in units."""
        return FRect([value / self.scale for value in FRect(rect)])

    def _place(self, size: Point, at: Point, anchor: str) -> Rect:
        area = Rect((0, 0), size)
        setattr(area, anchor, (self.px(at[0]), self.px(at[1])))
        return area

    def image(self, picture: Surface, at: Point, anchor: str = "center") -> FRect:
        """Blit a picture as it is (make it `ui.px(n)` big). `anchor` is any point of a `Rect`."""
        area = self._place(picture.size, at, anchor)
        self.surface.blit(picture, area)
        return self.units(area)

    def measure(self, words: str, size: float = 18, role: Role = "body") -> float:
        return text.width(words, self.px(size), role) / self.scale

    def text(
        self,
        words: str,
        at: Point,
        size: float = 18,
        colour: ColorLike | None = None,
        role: Role = "body",
        *,
        anchor: str = "midleft",
        width: float | None = None,
        least: float | None = None,
        halo: bool = False,
    ) -> FRect:
        """Write one line, and return the space it took. To fit `width` it shrinks to `least`, then is cut."""
        pixels = self.px(size)
        if width is not None:
            while pixels > self.px(least or size) and text.width(words, pixels, role) > self.px(width) + 1:
                pixels = max(self.px(least or size), pixels - self.px(2))
            words = text.shorten(words, pixels, self.px(width) + 1, role)
        area = self._place((text.width(words, pixels, role), round(pixels * text.LINE)), at, anchor)
        margin = text.halo_margin(pixels) if halo else 0
        if area.colliderect(self.surface.get_clip()):
            picture = text.render(words, pixels, self.strong if colour is None else colour, role, halo)
            self.surface.blit(picture, area.move(-margin, -margin))
        return self.units(area)

    def height(self, words: str, width: float, size: float = 18, role: Role = "body") -> float:
        """How tall `paragraph` makes these words."""
        return len(text.wrap(words, self.px(size), self.px(width), role)) * size * LEADING

    def paragraph(
        self,
        words: str,
        at: Point,
        width: float,
        size: float = 18,
        colour: ColorLike | None = None,
        role: Role = "body",
        *,
        align: str = "left",
        lines: int | None = None,
        halo: bool = False,
    ) -> float:
        """Write at most `lines` wrapped lines from the top left corner `at`. Returns the y below them."""
        rows = text.wrap(words, self.px(size), self.px(width), role)
        if lines is not None and len(rows) > lines > 0:
            rows = (*rows[: lines - 1], " ".join(rows[lines - 1 : lines + 1]) + "…")
        x, y = at[0] + {"left": 0, "centre": width / 2, "right": width}[align], at[1]
        for row in rows:
            self.text(row, (x, y), size, colour, role, anchor=_ALIGN[align], width=width, halo=halo)
            y += size * LEADING
        return y

    def box(
        self,
        rect: RectLike,
        fill: ColorLike | None = None,
        edge: ColorLike | None = None,
        *,
        radius: float = 0,
        line: float = 1,
        alpha: float = 1,
    ) -> None:
        """A rectangle, filled (blended, when `alpha` is under 1) and edged."""
        area, corner = self.pixels(rect), self.px(radius)
        area.size = max(area.w, 1), max(area.h, 1)
        if corner > 1 and alpha >= 1 and area.w * area.h < _LARGEST_SMOOTH:
            colours = (None if each is None else int(pygame.Color(each)) for each in (fill, edge))
            self.surface.blit(_rounded(area.size, corner, max(1, self.px(line)), *colours), area)
            return
        if fill is not None and alpha < 1:
            colour = pygame.Color(fill)
            colour.a = round(max(alpha, 0) * 255)
            self._blend(area, int(colour), corner)
        elif fill is not None:
            pygame.draw.rect(self.surface, fill, area, border_radius=corner)
        if edge is not None:
            pygame.draw.rect(self.surface, edge, area, max(1, self.px(line)), corner)

    def _blend(self, area: Rect, colour: int, corner: int) -> None:
        # Large areas go in strips, so that the cache never holds a window-sized surface.
        strip = area.h if corner else min(area.h, 64)
        tint = _tint((area.w, strip), colour, corner)
        for top in range(area.top, area.bottom, strip):
            self.surface.blit(tint, (area.x, top), (0, 0, area.w, area.bottom - top))

    def polygon(self, points: Sequence[Point], colour: ColorLike) -> None:
        """A small smooth shape, such as an arrowhead."""
        left, top = (min(point[axis] for point in points) for axis in (0, 1))
        large = tuple((self.px((p[0] - left) * 4), self.px((p[1] - top) * 4)) for p in points)
        self.image(_shape(large, int(pygame.Color(colour))), (left, top), "topleft")

    def arrow(self, at: Point, direction: str, colour: ColorLike, size: float = 6) -> None:
        """An arrowhead pointing "left", "right", "up" or "down"."""
        angle = {"right": 0, "down": 90, "left": 180, "up": 270}[direction]
        corners = ((0.7, 0), (-0.6, 1), (-0.6, -1))
        self.polygon([pygame.Vector2(corner).rotate(angle) * size + at for corner in corners], colour)

    def paper(self, rect: RectLike, *, framed: bool = False) -> None:
        """A sheet of parchment, with an ink and brass frame if `framed`. What follows is drawn in ink."""
        area = self.pixels(rect)
        if area.w > 0 and area.h > 0:
            self.surface.blit(icons.paper(area.size), area)
        if framed:
            self.box(FRect(rect).inflate(8, 8), edge=INK, line=5)
            self.box(FRect(rect).inflate(10, 10), edge=BRASS)
        self.dark = False

    def panel(self, rect: RectLike, *, framed: bool = False, alpha: float = 1) -> None:
        """A panel of ink, with a brass line if `framed`. What follows is drawn in ivory."""
        self.box(rect, INK, BRASS if framed else None, alpha=alpha)
        self.dark = True

    def dim(self, alpha: float = 0.6) -> None:
        """Darken everything drawn so far, under an overlay."""
        self.box(self.rect, INK, alpha=alpha)

    def heading(self, title: str, at: Point, width: float, note: str = "") -> float:
        """A ruled section title from the top left corner `at`. Returns the y below it."""
        x, y = at[0], at[1]
        taken = self.text(note, (x + width, y + 20), 16, self.faint, anchor="midright", width=width * 0.6).w
        self.text(title, (x, y + 16), 26, BRASS if self.dark else INK, "title", width=width - taken - 8)
        self.box((x, y + 35, width, 1), self.faint)
        return y + 46

    def cap_width(self, key: str) -> float:
        return max(28, self.measure(key, 16, "bold") + 16)

    def key_cap(self, key: str, at: Point, anchor: str = "midleft") -> FRect:
        """A picture of a keyboard key."""
        cap = FRect(0, 0, self.cap_width(key), 28)
        setattr(cap, anchor, at)
        self.box(cap, "#8f7f5c", radius=5)
        self.box(
            (cap.x, cap.y, cap.w, 25),
            PAPER if self.dark else IVORY,
            None if self.dark else "#8f7f5c",
            radius=5,
        )
        self.text(key, (cap.centerx, cap.y + 13), 16, INK, "bold", anchor="center")
        return cap


def columns(rect: RectLike, count: int, gap: float = 8) -> list[FRect]:
    """Equal columns that fill a rectangle."""
    area = FRect(rect)
    width = (area.w - gap * (count - 1)) / max(count, 1)
    return [FRect(area.x + index * (width + gap), area.y, width, area.h) for index in range(count)]
