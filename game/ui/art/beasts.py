"""The solid parts of monsters, modelled as heaps of balls and lit. Each is a square that faces +x."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from pygame import Surface

from game.ui.art.fields import blur, noise, rgb, step, sunlight, tint, to_surface
from game.ui.art.palette import FIRE, IVORY, blend
from game.ui.art.svg import circle, line, path, place, polygon, render

Ball = tuple[float, float, float, float, str]  # x, y, height, radius, colour

_SIDE = 352


def _mirrored(body: str) -> str:
    return body + place(body, scale=(1, -1))


def _model(balls: Iterable[Ball], spots: str, gleam: str, under: str = "", over: str = "") -> Surface:
    shape, middle = (_SIDE, _SIDE), _SIDE // 2
    height, colours = np.full(shape, -30, np.float32), np.zeros((*shape, 3), np.float32) + rgb("#140a28")
    axis = np.arange(_SIDE, dtype=np.float32) - middle
    for x, y, z, radius, colour in balls:
        across, down = (
            slice(max(0, int(middle + at - radius)), int(middle + at + radius) + 2) for at in (x, y)
        )
        inside = radius**2 - (axis[across, None] - x) ** 2 - (axis[None, down] - y) ** 2
        top = np.where(inside > 0, z + np.sqrt(np.maximum(inside, 0)), -30)
        colours[across, down][top > height[across, down]] = rgb(colour)
        np.maximum(height[across, down], top, out=height[across, down])
    skin = blur(height, 1.6)
    light = sunlight(skin + 0.3 * noise(shape, 11, 120))
    tint(colours, spots, step(0.3, 0.9, noise(shape, 20, 121)) * 0.3)
    tint(colours, "#180e44", step(0.75, -0.3, light) * 0.8)
    tint(colours, gleam, step(0.72, 1, light) * 0.25 + step(0.97, 0.995, light) * 0.4)
    tint(colours, "#140a28", step(3, 7, np.hypot(*np.gradient(skin))) * 0.85)
    image = render(under, shape, (middle, middle))
    image.blit(to_surface(colours, step(-26, -14, skin)))
    image.blit(render(over, shape, (middle, middle)))
    return image


def _along(count: int, places: tuple[float, ...], radii: tuple[float, ...]) -> Iterator[tuple[float, float]]:
    for x in np.linspace(places[0], places[-1], count).tolist():
        yield x, float(np.interp(x, places, radii))


def _eye() -> str:
    eye = path("M-19 -10 Q0 -4 18 9 Q5 18 -9 11 Q-20 4 -19 -10Z", "#ffc63a", "#1a0c30", 4)
    eye += path("M-3 -5 Q4 4 -1 14 Q-8 4 -3 -5Z", "#1a0c30") + circle((-11, 0), 2.2, IVORY)
    return "".join(circle((-2, 4), r, FIRE, alpha=0.08) for r in (20, 26, 33)) + eye


def _kraken() -> Surface:
    """It alone is drawn as it is seen, looking down the screen, since it never turns."""
    mantle = _along(70, (-140, -105, -70, -35, 15, 55), (22, 58, 74, 72, 56, 56))
    balls = [((55 - y) ** 2 / 1100, y, 6.0, radius, "#62318f") for y, radius in mantle]
    balls += [
        ((55 - y) ** 2 / 1100, y, radius - 1, 11, "#a85ab0")
        for y, radius in _along(8, (-115, -70, -35, 15), (48, 74, 72, 56))
    ]
    balls += [(side * 38, 66, 26, 27, "#6c369a") for side in (-1, 1)]
    for angle in range(-20, 201, 44):
        way = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        balls += [
            (way[0] * out, 62 + way[1] * out, 30 - out * 0.55, 34 - out * 0.1, "#66308f")
            for out in range(36, 82, 4)
        ]
    eyes = place(_eye(), (-35, 74)) + place(_eye(), (35, 74), scale=(-1, 1))
    return _model(balls, "#301860", "#f0b8f0", over=eyes)


def _serpent() -> Surface:
    skull = _along(50, (-90, -40, 0, 60, 112), (50, 66, 62, 42, 30))
    balls = [(x, 0.0, 0.0, radius, blend("#1f7a5c", "#3cae78", (x + 90) / 200)) for x, radius in skull]
    for side in (-1, 1):
        balls += [(x, side * (40 - x * 0.3), 30, 22 - abs(x) * 0.2, "#2a9468") for x in range(-24, 40, 4)]
        balls.append((116, side * 13, 16, 11, "#3cae78"))
    frill = path(
        "M-20 40 L-36 138 Q-56 104 -96 142 Q-96 100 -150 104 Q-120 70 -160 44 L-80 20Z",
        "#f08a3a",
        "#3a1420",
        5,
    )
    frill += "".join(
        line([(-46, 36), tip], "#8a2a24", 5) for tip in ((-36, 138), (-96, 142), (-150, 104), (-160, 44))
    )
    tongue = path("M130 0 L156 0 L172 -10 M156 0 L172 10", "none", "#e8384a", 6)
    fangs = polygon([(96, 30), (128, 48), (116, 24)], IVORY, "#140a28", 3)
    face = place(_eye(), (22, 40), -72, (0.95, -0.95)) + circle((120, 14), 4, "#140a28")
    face += path("M-24 24 Q-70 34 -118 58 Q-80 14 -30 8Z", IVORY, "#140a28", 4)
    return _model(balls, "#0c4a48", "#d8ffb8", _mirrored(frill + fangs) + tongue, _mirrored(face))


def _leviathan() -> Surface:
    trunk = _along(80, (-128, -80, -20, 50, 100, 126), (9, 25, 47, 56, 52, 40))
    balls = [(x, 0.0, 0.0, radius, blend("#3c5478", "#62809e", (x + 128) / 254)) for x, radius in trunk]
    ridge = _along(9, (-96, -20, 50, 70), (18, 47, 56, 54))
    balls += [(x, 0, radius - 3, 5 + radius / 9, "#c8ccc0") for x, radius in ridge]
    balls += [(86 + i * 7 % 46, math.sin(i * 2.3) * 30, 38, 6, "#d8d4c0") for i in range(14)]
    fluke = path("M-116 0 Q-126 44 -170 62 Q-156 26 -160 14 Q-152 6 -148 0Z", "#3c5478", "#140a28", 3)
    fin = path("M64 44 Q52 96 -6 108 Q20 80 18 44Z", "#48628a", "#140a28", 3) + path(
        "M54 62 Q40 92 6 103", "none", "#b8c8d4", 2.4
    )
    tusk = path("M122 34 Q158 52 174 24 Q152 36 132 18Z", IVORY, "#140a28", 2.6)
    face = place(_eye(), (112, 37), -70, (0.5, -0.5)) + path(
        "M10 18 l22 16 M0 24 l20 15", "none", "#c8d4dc", 2, 0.7
    )
    return _model(balls, "#22304c", "#d8ecff", _mirrored(fluke + fin + tusk), _mirrored(face))


_BEASTS = {"kraken": _kraken, "serpent": _serpent, "leviathan": _leviathan}
NAMES = tuple(_BEASTS)


@lru_cache(maxsize=3)
def beast(name: str) -> Surface:
    return _BEASTS[name]()
