"""Soft things, each baked once as a square: smoke, flame, foam, cloud and light."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from pygame import Surface

from game.ui.art.fields import (
    Field,
    Stops,
    blur,
    centred,
    coverage,
    noise,
    ramp,
    rough_noise,
    step,
    sunlight,
    tint,
    to_surface,
    wash,
)
from game.ui.art.palette import BRASS, FIRE, FOAM, INK, IVORY, SPAR, TIMBER
from game.ui.art.svg import box, circle, line, path, polar, polygon, render, sprite

WAKE_HULL = 200  # The length of the hull in the picture of a wake, which is 0.3 of that in beam.
WAKE_ANCHOR = (270, 70)

_WHITE = ((-0.5, "#fffaf0"), (0.15, "#dedcda"), (0.9, "#8496aa"))
_BLACK = ((-0.5, "#78747a"), (0.15, "#403c46"), (0.9, "#1a1824"))
_BLAZE = ((0, "#fffbe0"), (0.35, "#ffd04a"), (0.7, "#ff7a22"), (1, "#c8301a"))


def _radius(size: int, ragged: float = 0, seed: int = 0) -> Field:
    away = np.hypot(*centred(size))
    return np.asarray(away * (1 + ragged * noise((size, size), size / 4.5, seed)))


def _smoke(colours: Stops, seed: int) -> Surface:
    x, y = centred(96)
    billows = np.hypot(noise((96, 96), 52, seed + 9), 0.4)
    return to_surface(
        ramp(x * 0.8 + y * 0.95 + 0.08 - 0.2 * billows, colours), step(0.84, 0.46, _radius(96, 0.08, seed))
    )


def _lace(size: int, feature: float, seed: int) -> Field:
    return np.asarray(np.exp(-((noise((size, size), feature, seed) * 1.4) ** 2)))


def _foam(seed: int) -> Surface:
    return wash(
        FOAM,
        step(0.02, 0.95, step(1.02, 0.1, _radius(96)) * (0.6 + 0.42 * _lace(96, 21, seed))),
    )


def _ring() -> Surface:
    away = _radius(192, 0.02, 3)
    return wash(FOAM, step(0.93, 0.86, away) * step(0.55, 0.9, away) ** 2 * (0.5 + 0.6 * _lace(192, 16, 4)))


def _spout() -> Surface:
    x, y = centred(96)
    width = 0.14 + 0.26 * step(0.3, -0.6, y) + 0.3 * step(0.45, 0.8, y)
    shape = step(1.2, 0.5, abs(x) / width) * step(-0.98, -0.4, y + abs(x) * -0.5) * step(0.92, 0.7, y + x * x)
    streaks = noise((96, 96), 9, 5, 3, 0)
    return to_surface(
        ramp(x + streaks * 0.15, ((-0.1, "#ffffff"), (0.5, "#a8dcec"))),
        step(0.2, 0.8, shape * (1 + 0.25 * streaks)),
    )


def _cloud(seed: int, dark: bool) -> Surface:
    shape = (256, 256)
    wisps = rough_noise(shape, 80, seed, 3)
    away = np.maximum(_radius(256, 0.06, seed + 5), _radius(256) * 0.97)
    if not dark:
        colours = ramp(wisps, ((-2, "#bccdd6"), (1.5, "#f6fafa")))
        return to_surface(colours, step(0.92, 0.5, away) * (0.6 + 0.13 * wisps))
    heaps = blur(abs(noise(shape, 84, seed)) * 9 + abs(noise(shape, 36, seed + 1)) * 3, 1.6)
    colours = ramp(sunlight(heaps) + heaps / 70, ((0.2, "#161c30"), (0.7, "#39445e"), (1.15, "#8492ac")))
    return to_surface(colours, step(0.92, 0.66, away - heaps / 260) * (0.42 + 0.45 * step(0.2, 0.65, away)))


def _whirlpool() -> Surface:
    x, y = centred(448)
    away = np.hypot(x, y) + 1e-3
    wound = np.arctan2(y, x) - 2.3 * np.log(away)
    threads = noise((512, 64), 13, 8)[(wound / np.pi * 256).astype(int) % 512, (away * 60).astype(int) % 64]
    arms = np.sin(wound * 4) * 0.8 + threads * 0.6
    image = ramp(
        away + arms * 0.04, ((0.03, "#020818"), (0.16, "#082850"), (0.45, "#11608c"), (0.9, "#2a98b4"))
    )
    crests = step(0.5, 1.6, arms + 0.5 * _lace(448, 8, 2) - 0.3) * step(0.05, 0.3, away)
    tint(image, FOAM, crests * 0.9)
    return to_surface(
        image, step(0.99, 0.45, away) * (0.78 + 0.22 * np.maximum(crests, step(0.5, 0.1, away)))
    )


def _flame() -> Surface:
    tongue = "M0 -19 Q3 -9 8 -3 Q13 6 8 13 Q0 20 -8 13 Q-13 5 -7 -4 Q-5 0 -3 -2 Q-5 -10 0 -19Z"
    heart = "M1 -6 Q8 5 5 11 Q0 16 -5 11 Q-8 5 1 -6Z"
    return sprite(path(tongue, "#ff8a2a", "#d8401a", 1.4, 0.95) + path(heart, "#fff0a0"), 64, 40)


def _muzzle() -> Surface:
    body = "".join(circle((21, 0), r, FIRE, alpha=0.13) for r in (10, 15, 21))
    body += path("M0 0 L19 -9 L18 -4 L49 0 L18 4 L19 9Z", "#ff8a2a") + path(
        "M0 0 L14 -4 L35 0 L14 4Z", "#fff0a0"
    )
    return sprite(body, 160, 100)


def _buoy() -> Surface:
    body = circle((2, 10), 9, FOAM, alpha=0.35) + circle((0, 8), 5.5, BRASS, INK, 1.4)
    body += line([(0, 7), (0, -15)], INK, 2) + polygon([(0, -16), (15, -10), (0, -4)], "#ffd65a", INK, 1.2)
    return sprite(body, 64, 40)


def _breaker() -> Surface:
    """A wave that runs toward +x, with its foam trailing."""
    x, y = centred(96)
    front = x - 0.2 + 0.28 * y * y + 0.03 * noise((96, 96), 20, 6)
    trail = np.exp(np.minimum(front, 0) * 7) * step(0.05, -0.02, front)
    return wash(FOAM, trail * step(1, 0.3, abs(y)) * (0.6 + 0.6 * _lace(96, 10, 7)))


def _gull(lift: float) -> Surface:
    wings = f"M{-lift} -15 Q6 -8 1 0 Q6 8 {-lift} 15 Q1 7 -3 1.5 L-8 2 L-8 -2 L-3 -1.5 Q1 -7 {-lift} -15Z"
    return sprite(path(wings, "#ffffff", "#4a6478", 0.7) + line([(0, 0), (6, 0)], "#ffffff", 2.6), 48, 34)


_CREST = "M2 -20 Q2 -11 -4 -6 Q1 -1 0 5 Q-1 9 -3 11 Q2 15 2 23 Q4 15 0 11 Q5 3 -1 -6 Q4 -11 2 -20Z"
_STAR = [polar(2.2 if i % 2 else 15, i * 45) for i in range(8)]

_RECIPES: dict[str, Callable[[], Surface]] = {
    "smoke0": lambda: _smoke(_WHITE, 1),
    "smoke1": lambda: _smoke(_WHITE, 2),
    "smoke2": lambda: _smoke(_WHITE, 3),
    "soot": lambda: _smoke(_BLACK, 4),
    "blaze": lambda: to_surface(
        ramp(_radius(96, 0.14, 5) * 1.25, _BLAZE), step(0.85, 0.5, _radius(96, 0.1, 5))
    ),
    "foam0": lambda: _foam(1),
    "foam1": lambda: _foam(2),
    "ring": _ring,
    "spout": _spout,
    "fog0": lambda: _cloud(20, False),
    "fog1": lambda: _cloud(30, False),
    "storm": lambda: _cloud(40, True),
    "whirlpool": _whirlpool,
    "flame": _flame,
    "muzzle": _muzzle,
    "buoy": _buoy,
    "breaker": _breaker,
    "gull0": lambda: _gull(1),
    "gull1": lambda: _gull(7),
    "crest": lambda: sprite(path(_CREST, "#d4f6f6"), 96, 48),
    "streak": lambda: sprite(
        path("M-30 0 Q10 -2.4 30 0 Q10 -0.6 -30 0Z M-14 5 Q6 3.6 18 5 Q6 4.6 -14 5Z", FOAM), 192, 62
    ),
    "spark": lambda: sprite(circle((0, 0), 6, IVORY, alpha=0.3) + polygon(_STAR, "#ffffff"), 48, 32),
    "shot": lambda: sprite(circle((0, 0), 7, "#14141a", IVORY, 1.6) + circle((-2, -2), 2, "#9aa4ac"), 32, 17),
    "plank": lambda: sprite(box((-9, -2.2, 18, 4.4), SPAR, TIMBER, 1.1), 48, 22),
    "cask": lambda: sprite(
        box((-5, -3.6, 10, 7.2), "#a8703c", TIMBER, 1.6) + box((-2, -3.6, 4, 7.2), "none", TIMBER), 48, 22
    ),
    "cutlass": lambda: sprite(
        path("M-12 0 L9 -2 Q16 -3 19 -7 Q18 3 8 3 L-12 2.4Z", "#eef4f8", INK, 1.2)
        + line([(-19, 1), (-12, 1)], TIMBER, 4)
        + line([(-12, -4), (-12, 6)], BRASS, 2.6),
        96,
        44,
    ),
}
NAMES = tuple(_RECIPES)


@lru_cache(maxsize=96)
def puff(name: str) -> Surface:
    """One of NAMES; or "glow#rrggbb" for a soft light, or "disc#rrggbb" for a hard one."""
    if name in _RECIPES:
        return _RECIPES[name]()
    if name.startswith("glow"):
        return wash(name[4:], step(1, 0, _radius(128)))
    return wash(name[4:], step(1, 0.94, _radius(64)))


@lru_cache(maxsize=2)
def wake(trailing: bool) -> Surface:
    """Foam round a hull that points along +x, a bow wave opening into a V, and perhaps a trail astern."""
    length, beam = WAKE_HULL, WAKE_HULL * 0.3

    def bow_wave(t: float, side: int) -> tuple[float, float]:
        return length * (0.57 - 1.45 * t), side * beam * (0.68 * min(1, t * 4) ** 0.6 + 0.4 * t)

    def trail(t: float, side: int) -> tuple[float, float]:
        return -length * (0.46 + 0.8 * t), side * beam * (0.24 + 0.18 * t)

    body = path("M-98 -18 Q-40 -36 30 -27 Q75 -22 100 0 Q75 22 30 27 Q-40 36 -98 18Z", FOAM, FOAM, 21, 0.85)
    for t in (i / 30 for i in range(30 if trailing else 0)):
        fade, on = (1 - t) ** 1.1, t + 1 / 30
        body += polygon([trail(t, -1), trail(t, 1), trail(on, 1), trail(on, -1)], FOAM, alpha=0.5 * fade)
        for side in (-1, 1):
            body += line([bow_wave(t, side), bow_wave(on, side)], FOAM, 7, 0.8 * fade)
            body += line([trail(t, side), trail(on, side)], FOAM, 3.5, 0.45 * fade)
    churn = blur(coverage(render(body, (400, 140), WAKE_ANCHOR)), 1.4)
    lace = np.exp(-((noise((400, 140), 11, 110, 1.6) * 1.3) ** 2))
    image = wash("#6fdce0", blur(churn, 6) * 0.75)
    image.blit(wash(FOAM, step(0.08, 0.85, churn * (0.65 + 0.7 * lace)) * 0.85))
    return image
