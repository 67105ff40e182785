"""The small mark that a ship or hazard carries, and the name that can stand by it."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.art import icons, text
from game.ui.art.fields import stamp
from game.ui.art.palette import BRASS, CUBE, DANGER, INK, IVORY, MIST, ON_CUBE, ON_INK, SLATE, blend
from game.ui.art.picture import Picture
from game.ui.art.svg import circle, line, path, polar, polygon, sprite

_SIGNS = {
    "fire": path("M0 -8 Q2 -3 5 0 A5.4 5.4 0 1 1 -5 1 Q-2 1 -2 -2 Q-2 -5 0 -8Z", "#ff9a3a"),
    "leak": path("M0 -8 Q6 0 5 3 A5.2 5.2 0 0 1 -5 3 Q-6 0 0 -8Z", "#8fd8ff"),
    "rudder": circle((0, 0), 4.4, "none", IVORY, 1.6)
    + "".join(line([polar(7, a), polar(-7, a)], IVORY, 1.4) for a in (0, 60, 120)),
    "guns": line([(-5, 2), (6, -3)], IVORY, 4) + circle((-2, 4), 3, BRASS, INK),
    "mast": line([(-2, 7), (-2, -1), (6, -6)], IVORY, 2.2) + line([(-6, 7), (3, 7)], IVORY, 1.6),
    "shaken": line([(-7, 2), (-4, -4), (-1, 4), (2, -4), (5, 4), (7, -1)], "#ffd65a", 2),
    "held": line([polar(0.6 + i / 5, i * 18) for i in range(32)], "#d8a8ff", 2),
    "blessed": polygon([polar(2.4 if i % 2 else 8, i * 45) for i in range(8)], "#b8f0ff"),
    "prize": circle((0, 0), 4.6, "none", "#ffd65a", 1.8)
    + path("M0 -8 L0 8 M-8 0 L8 0", "none", "#ffd65a", 1.4),
    "ward": path("M0 -7 L6 -5 Q6 4 0 7.5 Q-6 4 -6 -5Z", "#ffd65a"),
}
_WARNING = polygon([(0, -9), (9.5, 8), (-9.5, 8)], "#e8281e", IVORY, 1.8)
_WARNING += line([(0, -3), (0, 2)], "#ffffff", 2.4) + circle((0, 5.4), 1.3, "#ffffff")
_SAILOR = circle((0, -4.5), 4, MIST) + path("M-7.5 9 Q-7.5 1 0 1 Q7.5 1 7.5 9Z", MIST)
_CREW = "#7fc4e8"


class UnitMark(NamedTuple):
    """`hull` and `crew` are (left, full), and full is 0 for what has none.

    `token` is the cube that a unit took, or a hazard's kind. A squadron's `mate` shows only bars.
    """

    colour: str
    hull: tuple[int, int]
    crew: tuple[int, int] = (0, 0)
    token: str = ""
    signs: tuple[str, ...] = ()
    rim: str = ""
    mate: bool = False
    #: Where there is no bag, a unit that has acted shows a pennant in place of a cube.
    pennant: bool = False


@lru_cache(maxsize=64)
def _sign(name: str, size: int) -> Surface:
    """Of a condition, of a "prize" or "ward", or of a "threat"."""
    return sprite(_WARNING if name == "threat" else circle((0, 0), 10, INK, SLATE) + _SIGNS[name], size, 21)


@lru_cache(maxsize=16)
def _sailor(size: int) -> Surface:
    return sprite(_SAILOR, size, 19)


def _bar(image: Surface, area: Rect, share: tuple[int, int], colour: str) -> None:
    """However little is lost, or left, it shows."""
    left, full = share
    image.fill("#46586a", area)
    width = area.w if left >= full else min(area.w - 1, -(-area.w * left // full))
    image.fill(colour if left * 2 > full else DANGER, (area.topleft, (width, area.h)))


def _ground(size: tuple[int, int], field: tuple[int, int], mark: UnitMark) -> Surface:
    """An ink plate, with a `field` of the fleet's colour at its top left."""
    image = Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(image, INK, image.get_rect(), border_radius=3)
    # Dimmed once the unit has acted, or its cube would be lost against its own colour.
    image.fill(blend(CUBE[mark.colour], INK, 0.6 if mark.token else 0), ((1, 1), field))
    pygame.draw.rect(image, mark.rim or ON_INK[mark.colour], image.get_rect(), 1, border_radius=3)
    return image


def _in_figures(mark: UnitMark, scale: float) -> tuple[Surface, Vector2]:
    """Emblem and hull above, crew below, and the hull as a bar between. Also gives the emblem's place."""
    size, small, glyph = round(14 * scale), round(12 * scale), round(9 * scale)
    ink, bar = ON_CUBE[mark.colour], max(2, round(2 * scale))
    hull = text.render(str(mark.hull[0]), size, IVORY, "bold")
    crew = text.render(str(mark.crew[0]), small, IVORY if mark.crew[0] * 2 > mark.crew[1] else DANGER, "bold")
    width = glyph + max(hull.width, crew.width) + 6
    top, foot = size - 1, small - 1 if mark.crew[1] else 0
    # The emblem has a field to itself, or Red's star would be read as a plus sign.
    image = _ground((width, top + bar + foot + 2), (glyph + 2, top), mark)
    emblem, figures = Vector2(2 + glyph / 2, 1 + top / 2), (width + glyph + 2) / 2
    stamp(image, icons.emblem(mark.colour, glyph, ink), emblem)
    stamp(image, hull, (figures, emblem.y))
    _bar(image, Rect(1, 1 + top, width - 2, bar), mark.hull, IVORY)
    if foot:
        row = 1 + top + bar + foot / 2
        stamp(image, _sailor(glyph - 1), (emblem.x, row))
        stamp(image, crew, (figures, row))
    return image, emblem


def _in_bars(mark: UnitMark, scale: float) -> tuple[Surface, Vector2]:
    """The hull's bar over the crew's, after the emblem."""
    thick, length = max(2, round(2.6 * scale)), round(12 * scale)
    inside = 2 * thick + 5
    field = 1 if mark.mate else inside
    image = _ground((field + length + 5, inside + 2), (field + length + 3, inside), mark)
    emblem = Vector2(1 + inside / 2)
    if not mark.mate:
        stamp(image, icons.emblem(mark.colour, field - 1, ON_CUBE[mark.colour]), emblem)
    image.fill(INK, (field + 1, 2, length + 2, inside - 2))
    _bar(image, Rect(field + 2, 3, length, thick if mark.crew[1] else inside - 4), mark.hull, IVORY)
    if mark.crew[1]:
        _bar(image, Rect(field + 2, thick + 4, length, thick), mark.crew, _CREW)
    return image, emblem


@lru_cache(maxsize=256)
def picture(mark: UnitMark, scale: float, figures: bool) -> Picture:
    """Anchored at the middle of its plate, which a token or a sign never shifts."""
    figures &= not mark.mate
    side, sign = round((21 if figures else 16) * scale), round((14 if figures else 12) * scale)
    pieces = []
    if mark.hull[1]:
        plate, emblem = (_in_figures if figures else _in_bars)(mark, scale)
        # A token takes the emblem's place, and juts out so that it is seen at a glance.
        token_at = emblem - Vector2(side * 0.3, side * 0.12)
        pieces.append((plate, body := plate.get_rect()))
    else:
        body, side = Rect(), round(26 * scale)
        token_at = Vector2()
    if mark.token:
        taken = icons.pennant if mark.pennant else icons.cube
        token = (taken if mark.token in CUBE else icons.weather_icon)(mark.token, side)
        token = Picture(token, Vector2()).outlined(IVORY if mark.token in CUBE else INK).surface
        pieces.append((token, token.get_rect(center=token_at)))
    for index, name in enumerate(mark.signs):
        column, row = divmod(index, 2) if figures else (index, 0)
        at = body.right - 1 + column * (sign - 1), body.top - 1 + row * (sign - 1)
        pieces.append((_sign(name, sign), Rect(at, (sign, sign))))
    whole = pieces[0][1].unionall([rect for _, rect in pieces])
    image = Surface(whole.size, pygame.SRCALPHA)
    image.fblits([(piece, rect.move(-whole.x, -whole.y)) for piece, rect in pieces])
    return Picture(image, Vector2(body.center) - whole.topleft)


@lru_cache(maxsize=128)
def name(words: str, colour: str, scale: float) -> Surface:
    size, pad = round(15 * scale), round(4 * scale)
    line = text.render(text.shorten(words, size, round(170 * scale), "bold"), size, colour, "bold")
    image = Surface((line.width + 2 * pad, line.height), pygame.SRCALPHA)
    pygame.draw.rect(image, (14, 28, 42, 205), image.get_rect(), border_radius=pad)
    image.blit(line, (pad, 0))
    return image
