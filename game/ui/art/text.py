"""Text in pixels: rendered, measured, wrapped and shortened, with fallback between fonts.

Scenes usually write through `Ui.text`, which works in design units and calls this module.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Literal

import pygame
import pygame.freetype
from pygame import Surface
from pygame.typing import ColorLike

from game.data import ASSETS
from game.ui.art.palette import INK

Role = Literal["body", "bold", "title"]

LINE = 1.3
"""A rendered line is this many times its size tall, with its baseline one size from the top."""

_FILES: dict[Role, tuple[str, ...]] = {
    "body": ("Inter-Medium.otf",),
    "bold": ("Inter-Bold.otf",),
    "title": ("EBGaramond08-Regular.otf", "EBGaramond12-Regular.otf", "Inter-Medium.otf"),
}
_SYSTEM_FAMILIES = (
    "notosans notosanscjksc notosanscjkjp notosansarabic notosanshebrew notosansdevanagari notosansthai "
    "segoeui microsoftyahei yugothic malgungothic nirmalaui leelawadeeui pingfangsc hiraginosans "
    "applesdgothicneo arialunicodems dejavusans droidsansfallback wenquanyimicrohei freeserif unifont"
)
_FIGURE = re.compile("[0-9]")
_LONGEST = 400  # characters in one line; no window shows more


def clean(words: str) -> str:
    """One printable line: line breaks and tabs become spaces, other control characters go."""
    if not words.isprintable():
        words = "".join(
            " " if c.isspace() else c for c in words if c.isspace() or unicodedata.category(c)[0] != "C"
        )
    return unicodedata.normalize("NFC", words)


@lru_cache(maxsize=96)
def _font(path: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, max(size, 1))


@lru_cache(maxsize=32)
def _glyphs(path: str) -> pygame.freetype.Font | None:
    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(path, 16)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None


@lru_cache(maxsize=1)
def _system_fonts() -> tuple[str, ...]:
    installed = set(pygame.font.get_fonts())
    paths = (pygame.font.match_font(name) for name in _SYSTEM_FAMILIES.split() if name in installed)
    return tuple(path for path in paths if path)


def _covers(path: str, character: str) -> bool:
    face = _glyphs(path)
    return face is not None and face.get_metrics(character)[0] is not None


@lru_cache(maxsize=4096)
def font_for(character: str, role: Role) -> str:
    """The file of the first font that has this character: ours, then the system's."""
    ours = [str(ASSETS / "fonts" / name) for name in _FILES[role]]
    for path in ours:
        if _covers(path, character):
            return path
    return next((path for path in _system_fonts() if _covers(path, character)), ours[-1])


def _runs(words: str, size: int, role: Role) -> list[tuple[pygame.font.Font, str]]:
    words = clean(words[:_LONGEST])
    if words.isascii() and (role != "title" or not _FIGURE.search(words)):
        return [(_font(font_for("a", role), size), words)] if words else []

    def face(character: str) -> tuple[str, int]:
        # Garamond's figures are old-style, and from across a room its 1 is an I and its 0 an o.
        if role == "title" and "0" <= character <= "9":
            return font_for(character, "body"), round(size * 0.82)
        return font_for(character, role), size

    return [(_font(*key), "".join(run)) for key, run in groupby(words, face)]


@lru_cache(maxsize=8192)
def width(words: str, size: int, role: Role = "body") -> int:
    """How many pixels wide `render` makes these words, without a halo."""
    return sum(font.size(run)[0] for font, run in _runs(words, size, role))


def halo_margin(size: int) -> int:
    """The pixels that a halo adds on every side."""
    return max(4, size // 4)


def render(
    words: str, size: int, colour: ColorLike = INK, role: Role = "body", halo: bool = False
) -> Surface:
    """One line at `size` pixels. The surface is cached and shared: copy it before changing it."""
    return _render(words, size, int(pygame.Color(colour)), role, halo)


@lru_cache(maxsize=480)
def _render(words: str, size: int, colour: int, role: Role, halo: bool) -> Surface:
    image = Surface((max(1, width(words, size, role)), round(size * LINE)), pygame.SRCALPHA)
    x = 0
    for font, run in _runs(words, size, role):
        if advance := font.size(run)[0]:
            image.blit(font.render(run, True, pygame.Color(colour)), (x, size - font.get_ascent()))
            x += advance
    return _with_halo(image, halo_margin(size)) if halo else image


def _with_halo(image: Surface, margin: int) -> Surface:
    glow = Surface((image.width + 2 * margin, image.height + 2 * margin), pygame.SRCALPHA)
    glow.blit(image, (margin, margin + 1))
    # Blurring is slow, so it is done on a small copy.
    small = pygame.transform.box_blur(pygame.transform.smoothscale_by(glow, 2.4 / margin), 1)
    small.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    small.blit(small.copy(), (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    small.fill(INK, special_flags=pygame.BLEND_RGB_ADD)
    small.blit(small.copy(), (0, 0))
    glow = pygame.transform.smoothscale(small, glow.size)
    glow.blit(image, (margin, margin))
    return glow


def _fitting(words: str, size: int, room: int, role: Role, suffix: str = "") -> int:
    """How many leading characters fit in `room` pixels."""
    low, high = 0, min(len(words), _LONGEST - 1)
    while low < high:
        middle = (low + high + 1) // 2
        if width(words[:middle] + suffix, size, role) <= room:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=2048)
def shorten(words: str, size: int, room: int, role: Role = "body") -> str:
    """The words, cut with an ellipsis if they are wider than `room` pixels."""
    words = clean(words)
    if width(words, size, role) <= room:
        return words
    return words[: _fitting(words, size, room, role, "…")].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrap(words: str, size: int, room: int, role: Role = "body") -> tuple[str, ...]:
    """Lines no wider than `room` pixels. Line breaks are kept; a word too long for a line is split."""
    lines = []
    for paragraph in words.splitlines():
        line, parts = "", clean(paragraph).split()
        if len(whole := " ".join(parts)) < _LONGEST and width(whole, size, role) <= room:
            line, parts = whole, []
        for word in parts:
            if line and width(f"{line} {word}", size, role) <= room:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and width(line, size, role) > room:
                cut = max(1, _fitting(line, size, room, role))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


def evened(words: str, rows: tuple[str, ...], size: int, room: int, role: Role = "body") -> tuple[str, ...]:
    """Two `rows` of these words made about one length, so that no word is left alone."""
    if len(rows) != 2:
        return rows
    even = wrap(words, size, round(width(words, size, role) / 2 + 3 * size), role)
    return even if len(even) == 2 and all(width(row, size, role) <= room for row in even) else rows
