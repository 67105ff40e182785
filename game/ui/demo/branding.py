"""What makes a booth its owner's: the logo, and the link as a QR code."""

from functools import lru_cache

import numpy as np
import pygame
import segno
from PIL import Image
from pygame import FRect, Surface
from pygame.typing import Point

from game.ui.art.palette import BRASS, INK, IVORY
from game.ui.widgets.canvas import Canvas

_DARK = 90  # of 255


class Logo:
    """One that would be lost against ink stands on a plate of ivory."""

    def __init__(self, picture: Image.Image) -> None:
        self._whole = pygame.image.frombytes(picture.tobytes(), picture.size, "RGBA")
        grey, alpha = np.asarray(picture.convert("LA"), dtype=float).reshape(-1, 2).T
        self._plated = alpha.min() < 255 and (grey * alpha).sum() < _DARK * alpha.sum()
        self._scaled = self._whole

    def draw(self, ui: Canvas, room: FRect, anchor: str = "center") -> FRect:
        """As large as `room` allows. Returns the space taken."""
        margin = 10 * self._plated
        place = FRect(self._whole.get_rect()).fit(room.inflate(-margin, -margin)).inflate(margin, margin)
        setattr(place, anchor, getattr(room, anchor))
        if self._plated:
            ui.box(place, IVORY, radius=5)
        size = max(1, ui.px(place.w - margin)), max(1, ui.px(place.h - margin))
        if self._scaled.size != size:
            self._scaled = pygame.transform.smoothscale(self._whole, size)
        ui.image(self._scaled, place.center)
        return place


@lru_cache(maxsize=4)
def _code(link: str, most: int) -> Surface:
    """Every module is a whole number of pixels, or a camera would misread it."""
    dark = np.array(list(segno.make_qr(link, error="L").matrix_iter(border=3)), dtype=bool).T
    image = pygame.surfarray.make_surface(np.where(dark[..., None], 0, (255, 255, 255)))
    return pygame.transform.scale_by(image, max(1, most // len(dark)))


def draw_code(ui: Canvas, link: str, room: FRect) -> None:
    ui.box(room, "#ffffff")
    ui.image(_code(link, ui.px(room.w)), room.center)


def short_link(link: str) -> str:
    return link.split("://", 1)[-1].removeprefix("www.").rstrip("/")


def call_to_play(ui: Canvas, at: Point, anchor: str, time: float) -> FRect:
    """It brightens and dims every other second."""
    words = "Press any key to play"
    plate = FRect(0, 0, ui.measure(words, 24, "bold") + 36, 46)
    setattr(plate, anchor, at)
    ui.box(plate, IVORY if int(time) % 2 else BRASS, radius=23)
    ui.text(words, plate.center, 24, INK, "bold", anchor="center")
    return plate


class Branding:
    def __init__(self, title: str, logo: Image.Image | None, link: str) -> None:
        self.title, self.link = title, link
        self.logo = Logo(logo) if logo else None

    def draw_header(self, ui: Canvas, strip: FRect, right: float) -> None:
        """The logo and the title, from the left of a strip of ink as far as `right`."""
        x = strip.x + 18
        if self.logo:
            x = self.logo.draw(ui, FRect(x - 8, strip.y + 7, 150, strip.h - 14), "midleft").right + 14
        room = right - x - 14
        if ui.measure(self.title, 28, "title") <= room:
            ui.text(self.title, (x, strip.centery), 42, BRASS, "title", width=room, least=28)
            return
        words = self.title.split()
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words) + 1))
        for row, line in enumerate(min(halves, key=lambda pair: max(map(len, pair)))):
            ui.text(line, (x, strip.centery + 27 * row - 14), 26, BRASS, "title", width=room, least=18)
