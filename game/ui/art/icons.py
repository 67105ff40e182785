"""Cubes, dice and other small pictures, each exactly `size` pixels square.

They are cached and shared, so copy one before drawing on it.
"""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui.art.fields import noise, rgb, rough_noise, step, tint, to_surface
from game.ui.art.palette import BRASS, CUBE, INK, IVORY, MIST, ON_CUBE, PAPER, SEPIA, shade
from game.ui.art.svg import box, circle, ellipse, line, path, place, polar, polygon, sprite

_CUBE_RIM = ((-20, -12), (-7, -22), (21, -17), (21, 13), (9, 23), (-20, 18))
_NEAR_CORNER = (9, -7)
_CLOUD = "M-11 8 A6 6 0 0 1 -10 -4 A8.5 8.5 0 0 1 6 -5 A6.5 6.5 0 0 1 8 8Z"


def emblem_shape(colour: str, ink: str) -> str:
    """The symbol of a fleet or cube as SVG, 22 units across."""
    match colour:
        case "red":
            return polygon([polar(4.2 if i % 2 else 11, i * 45) for i in range(8)], ink)
        case "black":
            return path("M4 -8.5 A9.3 9.3 0 1 0 8.6 4 A7.2 7.2 0 0 1 4 -8.5Z", ink)
        case "white":
            return polygon([(-8, 7), (-10, -6), (-4, -1), (0, -9), (4, -1), (10, -6), (8, 7)], ink)
        case "green":
            prongs = path("M-7.5 -7 Q-8 3 0 3 Q8 3 7.5 -7 M0 -8 L0 9", "none", ink, 3.2)
            return prongs + polygon([(-3, -5.5), (0, -11), (3, -5.5)], ink)
        case "blue":
            swell = "M-9 0 Q-4.5 -5.5 0 0 T9 0"
            return "".join(place(path(swell, "none", ink, 3.6), (0, y)) for y in (-4, 4))
        case "orange":
            return polygon([(5, -11), (-8, 2.5), (-1.5, 2.5), (-5, 11), (8, -3), (1.8, -3)], ink, ink, 1)
        case "half":
            return circle((0, 0), 8, "none", ink, 2.4) + path("M0 -8 A8 8 0 0 1 0 8Z", ink)
    return line([polar(1 + i / 5.2, i * 14) for i in range(44)], ink, 2.5)


@lru_cache(maxsize=128)
def emblem(colour: str, size: int, ink: str = IVORY) -> Surface:
    return sprite(emblem_shape(colour, ink), size, 23)


def cube_shape(paint: str, emblem: str) -> str:
    """A cube as SVG, 52 units across, with an `emblem_shape` on its face."""
    near = _NEAR_CORNER
    left, back, right, lower_right, bottom, _ = _CUBE_RIM
    body = place(polygon(_CUBE_RIM, INK, INK, 4, 0.3), (1.5, 1.5)) + polygon(_CUBE_RIM, IVORY, IVORY, 4.2)
    body += polygon(_CUBE_RIM, paint)
    body += polygon([left, back, right, near], shade(paint, 0.34))
    body += polygon([near, right, lower_right, bottom], shade(paint, -0.42))
    for t in (4, 9, 13, 19, 25):
        body += line([(-19, t - 12), (-6, t - 10.6), (9, t - 7), (20, t - 16)], INK, 0.7, 0.12)
    body += line([left, near, right], shade(paint, 0.6), 1.1, 0.8)
    body += line([near, bottom], shade(paint, 0.6), 1.1, 0.8)
    body += polygon(_CUBE_RIM, "none", shade(paint, -0.6), 1.3)
    symbol = place(emblem, scale=1.12)
    return place(body + f'<g transform="translate(-5.5 5.5) skewY(10)">{symbol}</g>', (-1, -1))


def usual_cube_shape(colour: str) -> str:
    return cube_shape(CUBE[colour], emblem_shape(colour, ON_CUBE[colour]))


@lru_cache(maxsize=256)
def cube(colour: str, size: int) -> Surface:
    """A painted wooden cube: `colour` is a fleet's colour, "half" or "special"."""
    return sprite(usual_cube_shape(colour), size, 52)


@lru_cache(maxsize=64)
def empty_slot(size: int, colour: str = IVORY) -> Surface:
    """The outline of a cube that has yet to arrive, in any ink."""
    left, _, right, _, bottom, _ = _CUBE_RIM
    weight = max(1.6, 66 / max(size, 1))
    wire = polygon(_CUBE_RIM, "none", colour, weight) + line(
        [left, _NEAR_CORNER, right], colour, weight * 0.7
    )
    return sprite(wire + line([_NEAR_CORNER, bottom], colour, weight * 0.7), size, 58)


@lru_cache(maxsize=128)
def die(face: int, size: int, colour: str = IVORY, ink: str = INK) -> Surface:
    pairs = {2: [(1, -1)], 4: [(1, -1), (1, 1)], 6: [(1, -1), (1, 1), (1, 0)]}.get(face - face % 2, [])
    spots = [(x * side, y * side) for x, y in pairs for side in (-1, 1)] + [(0, 0)] * (face % 2)
    body = box((-14, -14, 28, 28), INK, INK, 15)
    body += box((-14, -14, 28, 28), colour, shade(colour, -0.28), 12.5)
    body += box((-14, -14.5, 27, 26.5), colour, colour, 11)
    body += "".join(circle((x * 10 - 0.5, y * 10 - 1), 3.9, ink) for x, y in spots)
    return sprite(body, size, 44)


def _bag_shape(*, tassels: bool = True) -> str:
    sack = "M-17 -24 C-34 -10 -50 14 -44 33 C-39 50 39 50 44 33 C50 14 34 -10 17 -24Z"
    frill = "M-16 -25 L-28 -44 Q-19 -51 -11 -45 Q0 -54 10 -46 Q20 -51 28 -43 L16 -25Z"
    body = ellipse((4, 44), (46, 8), SEPIA, alpha=0.3)
    body += path(frill, "#1f6484", INK, 2) + path("M-21 -42 Q0 -47 21 -42 Q0 -33 -21 -42Z", INK)
    body += path(sack, "#17526f", INK, 2)
    for i in range(7):
        body += place(path(sack, "#3fa0b8", alpha=0.1), (-i * 1.7, -i * 0.3), scale=0.94 - i * 0.08)
    body += path("M-10 -22 Q-22 -8 -26 6 M0 -22 L-2 -10 M10 -22 Q22 -8 27 8", "none", INK, 1.6, 0.5)
    body += path("M-18 -25 Q0 -19 18 -25", "none", BRASS, 3.2)
    if not tassels:
        return body
    body += path("M14 -23 Q34 -26 38 -8 M14 -23 Q26 -14 25 0", "none", BRASS, 3.2)
    return body + circle((38, -6), 3.6, BRASS, INK) + circle((25, 2), 3.6, BRASS, INK)


@lru_cache(maxsize=16)
def bag(size: int) -> Surface:
    """The bag. Its mouth is a tenth of the way down, and its belly two thirds."""
    return sprite(_bag_shape(), size, 106)


@lru_cache(maxsize=4)
def open_bag(size: int) -> Surface:
    """The bag with its front cut away, to show a lining that cubes can be seen against."""
    window = "M-24 -9 Q0 -14 24 -9 C34 2 40 18 37 31 C33 44 -33 44 -37 31 C-40 18 -34 2 -24 -9Z"
    return sprite(_bag_shape(tassels=False) + path(window, PAPER, BRASS, 1.6), size, 106)


@lru_cache(maxsize=64)
def pennant(colour: str, size: int) -> Surface:
    """An activation where there is no bag, hanging in a fleet's colour; with no colour, where one hung."""
    cloth = [(-15, -21), (15, -21), (15, 22), (0, 12), (-15, 22)]
    if not colour:
        return sprite(polygon(cloth, "none", "#7d8478", max(1.2, 56 / max(size, 1))), size, 50)
    body = polygon(cloth, INK, INK, 5, 0.5) + polygon(cloth, IVORY, IVORY, 3) + polygon(cloth, CUBE[colour])
    body += polygon([(7, -21), (15, -21), (15, 22), (7, 16.7)], INK, alpha=0.2)
    body += box((-15, -21, 30, 4), BRASS) + place(emblem_shape(colour, ON_CUBE[colour]), (0, -3))
    return sprite(body, size, 50)


@lru_cache(maxsize=16)
def baton(size: int) -> Surface:
    """An admiral's, for the initiative."""
    body = box((-26, -5, 52, 10), "#2468d8", IVORY, 1) + box((-26, -4, 52, 3), "#8fc2ff", alpha=0.6)
    body += "".join(place(emblem_shape("red", BRASS), (x, 0), scale=0.3) for x in (-12, 0, 12))
    for side in (-1, 1):
        body += box((side * 25 - 5, -6.5, 10, 13), BRASS, INK, 1) + circle((side * 32, 0), 3.6, BRASS, INK)
    return sprite(place(body, angle=-38), size, 64)


def compass_shape(radius: float, light: str, dark: str) -> str:
    body = circle((0, 0), radius * 0.74, "none", light, radius / 60)
    for count, reach, turn in ((8, 0.56, 22.5), (4, 0.72, 45), (4, 1, 0)):
        tip, side = (radius * reach, 0), radius * reach * 0.15
        point = polygon([(0, 0), (side, -side), tip], light)
        point += polygon([(0, 0), (side, side), tip], dark, light, radius / 100)
        body += "".join(place(point, angle=turn + i * 360 / count) for i in range(count))
    return body


@lru_cache(maxsize=64)
def wind_rose(wind_from: float, size: int) -> Surface:
    """A compass whose arrow flies with the wind."""
    shape = [(-32, -5), (6, -5), (4, -16), (35, 0), (4, 16), (6, 5), (-32, 5)]
    arrow = polygon(shape, INK, INK, 5) + polygon(shape, IVORY)
    body = circle((0, 0), 42, INK, BRASS, 2) + compass_shape(37, "#6f8796", INK)
    body += "".join(line([polar(37, a), polar(41, a)], BRASS) for a in range(0, 360, 15))
    return sprite(body + place(arrow, angle=wind_from + 90), size, 88)


def _sun() -> str:
    rays = "".join(line([polar(10, a), polar(13, a)], BRASS, 2) for a in range(0, 360, 45))
    return circle((0, 0), 7, BRASS) + rays


def _stroked(data: str, colour: str, width: float = 2.6) -> str:
    """A line that reads on paper and on ink."""
    return path(data, "none", INK, width + 2) + path(data, "none", colour, width)


def _weather_shape(name: str) -> str:
    bolt = "M2 -2 L-5 9 L0 9 L-3 18 L8 5 L2 5 L6 -2Z"
    match name:
        case "calm":
            return place(_sun(), (0, -4)) + _stroked("M-16 12 L16 12 M-9 17 L9 17", MIST, 2)
        case "gale":
            gusts = (
                "M-17 -6 L4 -6 A5 5 0 1 0 -1 -11 M-17 1 L12 1 A5 5 0 1 0 8 -6 M-13 8 L3 8 A4 4 0 1 1 -1 12"
            )
            return _stroked(gusts, IVORY)
        case "fog":
            return place(path(_CLOUD, MIST, INK, 1.5), (1, -5)) + _stroked(
                "M-16 8 L12 8 M-10 14 L16 14", IVORY
            )
        case "squall":
            rain = _stroked("M-9 7 L-12 14 M13 7 L10 14", "#8fd0ff", 1.8)
            return rain + place(path(_CLOUD, "#7d8ea3", INK, 1.5), (1, -6)) + path(bolt, "#ffd65a", INK)
        case "wind_shift":
            return _stroked("M-13 10 A13 13 0 0 1 9 -6 M10 -14 L11 -4 L1 -3", IVORY, 3.2)
        case "kraken":
            arms = "M-4 3 Q-8 16 -15 9 M4 3 Q8 16 15 9 M0 3 L0 15 M-6 1 Q-15 4 -15 -4 M6 1 Q15 4 15 -4"
            eyes = circle((-3, -2), 1.7, "#ffc63a") + circle((3, -2), 1.7, "#ffc63a")
            return _stroked(arms, "#b070d8", 3) + ellipse((0, -6), (8, 10), "#b070d8", INK) + eyes
        case "serpent":
            body = _stroked("M-16 12 Q-11 -4 -6 8 T5 6 Q3 -12 10 -10", "#58c890", 4.5)
            return body + ellipse((12, -10), (6, 3.6), "#58c890", INK) + circle((12, -11), 1.2, INK)
        case "leviathan":
            fluke = "M-5 13 Q-2 3 -4 0 Q-16 0 -17 -12 Q-6 -12 0 -5 Q6 -12 17 -12 Q16 0 4 0 Q2 3 5 13Z"
            return path(fluke, "#7fa4c8", INK, 1.5) + _stroked("M-13 14 L13 14", IVORY, 2)
        case "maelstrom":
            turns = [polar(1 + i / 4.2, i * 14) for i in range(64)]
            return line(turns, INK, 5) + line(turns, "#8fe4ec", 2.8)
        case "ghost_ship":
            sails = (
                "M-11 4 L-9 -12 L0 -16 L9 -12 L11 4 L7 1 L4 5 L0 1 L-4 5 L-7 1Z M-16 8 L16 8 L10 15 L-11 15Z"
            )
            return path(sails, "#b8ffd8", INK, 1.5) + circle((-3.5, -7), 2, INK) + circle((3.5, -7), 2, INK)
        case "st_elmos_fire":
            flame = "M0 -17 Q3 -8 9 -2 A11 11 0 1 1 -10 0 Q-6 1 -5 -3 Q-5 -10 0 -17Z"
            return path(flame, "#7fd4ff", INK, 1.5) + place(path(flame, IVORY), (0, 7), scale=0.45)
        case "fair":
            return place(_sun(), (5, -4)) + place(path(_CLOUD, IVORY, INK, 1.5), (-1, 6))
    return path("M0 -16 L17 14 L-17 14Z", "#ffe07a", INK, 1.5) + path("M0 -5 L0 5 M0 8 L0 11", "none", INK, 3)


@lru_cache(maxsize=64)
def weather_icon(name: str, size: int) -> Surface:
    """The sign of an event, or of "fair" weather. An event with none of its own gets a warning sign."""
    return sprite(_weather_shape(name), size, 40)


@lru_cache(maxsize=64)
def boat(size: int, colour: str) -> Surface:
    """One vessel of a squadron, in any ink."""
    shape = "M-9 4 L9 4 L6 8 L-7 8Z M-1 -9 Q7 -3 7 2.5 L-1 2.5Z M-2.5 -6 L-2.5 2.5 L-8 2.5Z"
    return sprite(path(shape, colour), size, 20)


@lru_cache(maxsize=1)
def _paper_grain() -> Surface:
    shape = (384, 384)
    grain = noise(shape, 2, 140) * 1.6 + rough_noise(shape, 120, 141, 3) * 1.4
    return to_surface(rgb(PAPER) + grain[..., None])


@lru_cache(maxsize=12)
def paper(size: tuple[int, int]) -> Surface:
    """An opaque sheet of the given width and height, browned at its edges."""
    sheet, grain = Surface((max(1, size[0]), max(1, size[1])), 0, 32), _paper_grain()
    width, height = sheet.size
    sheet.fblits([(grain, (x, y)) for x in range(0, width, 384) for y in range(0, height, 384)])
    pixels = pygame.surfarray.pixels3d(sheet)
    rim = min(26, width // 2, height // 2)
    browning = step(26, -14, np.arange(rim, dtype=np.float32))[:, None] * 0.42
    for view in (pixels, pixels[::-1], pixels.swapaxes(0, 1), pixels.swapaxes(0, 1)[::-1]):
        edge = view[:rim].astype(np.float32)
        tint(edge, "#b8975c", browning)
        view[:rim] = edge
    return sheet


def window_icon() -> Surface:
    body = circle((0, 0), 30, "#1a7097", BRASS, 3)
    body += path("M-27 13 Q-18 7 -9 13 T9 13 T27 13 A30 30 0 0 1 -27 13Z", "#45c4c0")
    return sprite(body + place(usual_cube_shape("red"), (0, -2), -8, 0.82), 128, 64)
