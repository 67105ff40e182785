"""Smoke, spray and flame."""

import math
from dataclasses import dataclass

from pygame import Vector2

from game.ui.art.svg import Point
from game.ui.sea.render.pen import Pen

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
