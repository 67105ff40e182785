"""The label beside a unit or hazard: its cube, name, hull and troubles."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.ui.art import icons, text
from game.ui.art.fields import stamp
from game.ui.art.palette import BRASS, CUBE, DANGER, INK, IVORY, ON_INK, SLATE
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


class Tag(NamedTuple):
    """`cube` is a colour, an event's name, or empty for a slot. `hulls` has each vessel's (left, full)."""

    name: str
    colour: str
    cube: str
    hulls: tuple[tuple[int, int], ...]
    signs: tuple[str, ...] = ()
    highlight: str = ""


@lru_cache(maxsize=64)
def sign(name: str, size: int) -> Surface:
    """The mark of a condition, or of a "prize" or "ward"."""
    return sprite(circle((0, 0), 10, INK, SLATE) + _SIGNS[name], size, 21)


def _pips(hulls: tuple[tuple[int, int], ...], scale: float, room: int) -> Surface:
    """A box for each point of hull, a group for each vessel; a plain bar where they would not fit."""
    total, rim = sum(full for _, full in hulls), max(1, round(2 * scale))
    pitch = min(round(10 * scale), room // max(1, total))
    gap, part = rim if pitch > 6 * scale else 1, round(4 * scale)
    unit = pitch if pitch >= 4 else room / total
    image = Surface(
        (round(total * unit) + part * (len(hulls) - 1) + 2 * rim - gap, round(8 * scale) + 2 * rim),
        pygame.SRCALPHA,
    )
    pygame.draw.rect(image, INK, image.get_rect(), border_radius=rim)
    x, height = rim, image.height - 2 * rim
    for left, full in hulls:
        image.fill(SLATE, (x, rim, round(full * unit) - gap, height))
        image.fill(IVORY if left * 2 > full else DANGER, (x, rim, max(0, round(left * unit) - gap), height))
        for i in range(1, full if pitch >= 4 else 0):
            image.fill(INK, (x + i * pitch - gap, rim, gap, height))
        x += round(full * unit) + part
    return image


def cube_size(scale: float, small: bool) -> int:
    return round((32 if small else 44) * scale)


def _token(tag: Tag, side: int) -> Surface:
    if tag.cube:
        return icons.cube(tag.cube, side) if tag.cube in CUBE else icons.weather_icon(tag.cube, side)
    slot = Surface((side, side), pygame.SRCALPHA)
    stamp(slot, icons.empty_slot(side, INK), (side / 2 + 1, side / 2 + 1), 0.6)
    slot.blit(icons.empty_slot(side, tag.highlight or IVORY))
    stamp(slot, icons.emblem(tag.colour, round(side * 0.36), ON_INK[tag.colour]), (side * 0.41, side * 0.59))
    return slot


@lru_cache(maxsize=256)
def picture(tag: Tag, scale: float, small: bool, named: bool) -> Surface:
    """The cube is at the left, centred on the height."""
    side, size = cube_size(scale, small), round((16 if small else 18) * scale)
    pad, margin = round(3 * scale), text.halo_margin(size)
    name = text.shorten(tag.name, size, round(150 * scale), "bold") if named else ""
    words = text.render(name, size, tag.highlight or IVORY, "bold", halo=True)
    pips = _pips(tag.hulls, scale, round((110 if named and not small else 76) * scale)) if tag.hulls else None
    mark = round(19 * scale)
    left = side + pad
    signs_at = left + (text.width(name, size, "bold") + pad if named else 0)
    width = max(signs_at + mark * len(tag.signs), left + (pips.width if pips else 0)) + pad
    height = max(side, round(38 * scale) if named or tag.signs else 0)
    image = Surface((width, height), pygame.SRCALPHA)
    if tag.highlight:
        pygame.draw.rect(image, (14, 28, 42, 215), image.get_rect(), border_radius=pad * 2)
    stamp(image, _token(tag, side), (side / 2, height / 2))
    row = height / 2 - (7 * scale if pips else 0)
    image.blit(words, (left - margin, round(row - words.height / 2)))
    for i, name in enumerate(tag.signs):
        stamp(image, sign(name, mark), (signs_at + mark * (i + 0.5), row))
    if pips:
        image.blit(
            pips,
            Rect((0, 0), pips.size).move_to(
                left=left, centery=height / 2 + (10 * scale if named or tag.signs else 0)
            ),
        )
    return image
