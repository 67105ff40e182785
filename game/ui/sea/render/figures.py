"""The short words that float up from a hit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from pygame import Rect, Vector2

from game.ui.art import text
from game.ui.art.fields import stamp
from game.ui.art.svg import Point
from game.ui.sea.render.pen import Pen

_MOST = 24
_RISES = (40, 8, -24)  # Design pixels above the place, best first. Any further, and it seems another ship's.


@dataclass(slots=True)
class _Figure:
    words: str
    colour: str
    at: Point
    size: int
    age: float = 0
    #: Pixels above its place at which it comes to rest; chosen when it is first drawn.
    rise: int | None = None


def _hidden(place: Rect, marks: list[Rect]) -> int:
    return sum(part.w * part.h for part in map(place.clip, marks))


class RisingFigures:
    """Each keeps close to its place and off the others, and off the marks where it can."""

    LIFE = 1.9

    def __init__(self) -> None:
        self._live: list[_Figure] = []
        #: Where the figures last drawn come to rest.
        self.rects: list[Rect] = []

    def add(self, words: str, colour: str, at: Point, size: int = 24) -> None:
        self._live = [*self._live, _Figure(words, colour, at, size)][-_MOST:]

    def clear(self) -> None:
        self._live.clear()

    def update(self, dt: float) -> None:
        for figure in self._live:
            figure.age += dt
        self._live = [figure for figure in self._live if figure.age < self.LIFE]

    def draw(self, pen: Pen, still: bool, marks: Iterable[Rect]) -> None:
        self.rects = []
        for figure in self._live:
            if not pen.sees(figure.at, 1):
                continue
            image = text.render(figure.words, pen.px(figure.size), figure.colour, "bold", halo=True)
            home = image.get_rect(center=pen.camera.to_screen(figure.at)).inflate(0, -image.height // 2)
            if figure.rise is None:
                figure.rise = self._rise(home, pen.camera.ui_scale, list(marks))
            self.rects.append(home.move(0, -figure.rise).clamp(pen.camera.rect))
            to_go = 0 if still else pen.px(20) * math.exp(-4 * figure.age)
            at = self.rects[-1].center + Vector2(0, to_go)
            stamp(pen.surface, image, at, (self.LIFE - figure.age) / 0.4)

    def _rise(self, home: Rect, scale: float, marks: list[Rect]) -> int:
        places = [home.move(0, -rise * scale) for rise in _RISES]
        free = [place for place in places if place.collidelist(self.rects) < 0]
        place = min(free, key=lambda place: _hidden(place, marks), default=places[0])
        while (hit := place.collidelist(self.rects)) >= 0:
            place.bottom = self.rects[hit].top
        return home.y - place.y
