"""A box of the globe, laid on a table with north up."""

import math
import re
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.files import limits
from game.files.problems import shown

SIDES = ("west", "south", "east", "north")
#: In degrees: about a hundred metres.
LEAST_SPAN = 0.001


class CoastError(ValueError):
    """Why a box or a width gives no scenario. Its text is the whole message."""


def number_of(text: str, what: str) -> float:
    """A typed number of degrees or inches.

    >>> number_of("-5.5°", "west"), number_of("5.5 W", "west"), number_of('60"', "width")
    (-5.5, -5.5, 60.0)
    """
    typed = re.fullmatch(r'([-+]?(?:\d+\.?\d*|\.\d+)(?:e-\d+)?)\s*[°"]?\s*([nsew]?)', _plain(text))
    if not typed or len(text) > 40 or (typed[2] and typed[1][0] == "-"):
        raise CoastError(f"The {what} must be a number, not {shown(text.strip())}.")
    return float(typed[1]) * (-1 if typed[2] in ("s", "w") else 1)


def _plain(text: str) -> str:
    return re.sub("[−–]", "-", text).strip().lower()


def box_of(text: str) -> tuple[float, ...]:
    """From "W,S,E,N", also as map sites give it, in brackets or with spaces.

    >>> box_of("[-6.2, 35.6, -5, 36.4]")
    (-6.2, 35.6, -5.0, 36.4)
    """
    bare = text.strip().strip("[]()").strip()
    parts = re.split("[,;]", bare) if re.search("[,;]", bare) else bare.split()
    if len(parts) != len(SIDES):
        raise CoastError(
            f"A box is four numbers of degrees, W,S,E,N, such as -6.2,35.6,-5,36.4, not {shown(text)}."
        )
    return tuple(number_of(part, f"box's {side}") for part, side in zip(parts, SIDES, strict=True))


def wrapped(longitude: float) -> float:
    return longitude if abs(longitude) <= 180 else (longitude + 180) % 360 - 180


@dataclass(frozen=True, slots=True)
class CoastFrame:
    """Degrees, and the table's `width` in inches. Across the antimeridian, `east` is over 180."""

    west: float
    south: float
    east: float
    north: float
    width: float

    @classmethod
    def checked(cls, box: tuple[float, ...], width: float) -> Self:
        """Raises CoastError."""
        west, south, east, north = box
        if max(abs(south), abs(north)) > 90 or max(abs(west), abs(east)) > 360:
            raise CoastError(
                "The box is off the globe. It is W,S,E,N in degrees: longitude, from -180 to 180, "
                "comes before latitude, from -90 to 90."
            )
        if south > north:
            raise CoastError(f"The box's south, {south:g}, is north of its north, {north:g}. Swap them.")
        span = east - west if east >= west else east - west + 360
        if east < west and not 0 < span <= 180:
            raise CoastError(f"The box's west, {west:g}, is east of its east, {east:g}. Swap them.")
        if min(span, north - south) < LEAST_SPAN * 0.999 or span > 360:
            raise CoastError(f"Each side of the box must be from {LEAST_SPAN:g}° to once round the globe.")
        least, most = limits.TABLE_SIDE
        if not least <= width <= most:
            raise CoastError(f"The width must be from {least} to {most} inches, not {width:g}.")
        west = wrapped(west)
        frame = cls(round(west, 9), south, round(west + span, 9), north, round(width, 1))
        if not least <= frame.height <= most:
            cure = "a taller box or a greater" if frame.height < least else "a flatter box or a smaller"
            raise CoastError(
                f'The table would be {width:g}" by {frame.height:g}", and a side must be from {least}" '
                f'to {most}". Choose {cure} width.'
            )
        return frame

    @property
    def middle(self) -> tuple[float, float]:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def squeeze(self) -> float:
        """A degree of longitude as a share of one of latitude, at the middle."""
        return math.cos(math.radians(self.middle[1]))

    @property
    def height(self) -> float:
        return round(self.width * (self.north - self.south) / ((self.east - self.west) * self.squeeze), 1)

    @property
    def miles_an_inch(self) -> float:
        """In nautical miles, which are minutes of latitude."""
        return (self.east - self.west) * self.squeeze * 60 / self.width

    @property
    def box(self) -> tuple[float, float, float, float]:
        """As it is typed."""
        return self.west, self.south, wrapped(self.east), self.north

    @property
    def place(self) -> str:
        """Its middle, in words.

        >>> CoastFrame(-6, 35, -5, 37, 60).place
        '36.0°N, 5.5°W'
        """
        east, north = wrapped(self.middle[0]), self.middle[1]
        return f"{abs(north):.1f}°{'NS'[north < 0]}, {abs(east):.1f}°{'EW'[east < 0]}"

    def inches(self, degrees: NDArray[np.float64]) -> NDArray[np.float64]:
        scale = self.width / (self.east - self.west), self.height / (self.south - self.north)
        return np.asarray((degrees - (self.west, self.north)) * scale)
