"""Smoke, spray, flame and the figures that float up from a hit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from pygame import Rect, Vector2

from game.ui import text
from game.ui.art.fields import stamp
from game.ui.art.svg import Point
from game.ui.sea.pen import Pen

MOST = 320  # in each layer


@dataclass(slots=True)
class Particle:
    """It is thrown `throw` inches, slowing as it goes, while the wind carries it `drift` a second."""

    name: str
    at: Vector2
    life: float
    size: float
    end_size: float
    throw: Point = (0, 0)
    drift: Point = (0, 0)
    alpha: float = 1
    angle: float = 0
    age: float = 0


class Particles:
    def __init__(self) -> None:
        self._live: list[Particle] = []

    def __len__(self) -> int:
        return len(self._live)

    def add(self, particle: Particle) -> None:
        self._live.append(particle)
        del self._live[:-MOST]

    def clear(self) -> None:
        self._live.clear()

    def update(self, dt: float) -> None:
        for particle in self._live:
            particle.age += dt
        self._live = [particle for particle in self._live if particle.age < particle.life]

    def draw(self, pen: Pen) -> None:
        for p in self._live:
            if p.age >= 0:
                t = p.age / p.life
                flown = 1 - math.exp(-max(4 * t, 5 * p.age))
                x, y = (p.at[i] + p.throw[i] * flown + p.drift[i] * p.age for i in (0, 1))
                size = p.size + (p.end_size - p.size) * (flown * 0.7 + t * 0.3)
                pen.puff(p.name, (x, y), size, p.alpha * (1 - t) * (1 + t - t * t), p.angle)


@dataclass(slots=True)
class _Figure:
    words: str
    colour: str
    at: Point
    size: int
    age: float = 0


class Figures:
    """Short words that rise from the water. Later ones push earlier ones up, so that none is covered."""

    LIFE = 1.9

    def __init__(self) -> None:
        self._live: list[_Figure] = []

    def add(self, words: str, colour: str, at: Point, size: int = 24) -> None:
        self._live = [*self._live[-23:], _Figure(words, colour, at, size)]

    def clear(self) -> None:
        self._live.clear()

    def update(self, dt: float) -> None:
        for figure in self._live:
            figure.age += dt
        self._live = [figure for figure in self._live if figure.age < self.LIFE]

    def draw(self, pen: Pen, still: bool, tags: Iterable[Rect]) -> None:
        taken = list(tags)
        for figure in reversed(self._live):
            if not pen.sees(figure.at, 1):
                continue
            image = text.render(figure.words, pen.px(figure.size), figure.colour, "bold", halo=True)
            rise = 1 if still else 1 - math.exp(-4 * figure.age)
            place = image.get_rect(
                center=pen.camera.to_screen(figure.at) - Vector2(0, pen.px(14 + 34 * rise))
            )
            place.clamp_ip(pen.camera.rect)
            place.inflate_ip(0, -image.height // 3)
            while (hit := place.collidelist(taken)) >= 0:
                place.bottom = taken[hit].top
            taken.append(place)
            stamp(pen.surface, image, place.center, (self.LIFE - figure.age) / 0.4)
