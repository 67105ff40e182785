"""Hulls and what stands on them, as SVG with the bow along +x, at about 36 units to the inch."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.ui.art.palette import MIST, SPAR, TIMBER, Livery, shade
from game.ui.art.svg import box, circle, ellipse, line, place, polygon

Spot = tuple[float, float]
ROWING_FRAMES = 4
LIFT = 0.55  # How far up the screen a unit of height goes.
DATUM = 0.8  # The share of a hull's height that is drawn exactly where the rules have the hull.
JUT = 10  # How far a spar, sail or oar may reach past the hull, so that contact can be seen.


@dataclass(frozen=True)
class Part:
    """One flat layer of a ship. Layers are turned to the heading and lifted up the screen by `z`.

    A part pivots at `along` the keel, lies within `reach` of there, and has walls `depth` tall beneath it.
    Square sails are braced round; fore-and-aft sails belly toward +y, and are mirrored on the other tack.
    Masonry and towers have a frame for each degree of wear, and towers do not turn.
    """

    kind: Literal["oars", "wall", "deck", "fitting", "square", "fore_and_aft", "masonry", "tower"]
    frames: tuple[str, ...]
    z: float
    reach: Spot
    along: float = 0
    depth: float = 0
    mast: int | None = None


@dataclass(frozen=True)
class Hull:
    """`bow` is 1 for a wedge and larger for a bluff one; `stern` is how much the beam narrows aft."""

    length: float
    beam: float
    height: float
    livery: Livery
    bow: float = 2.7
    stern: float = 0.42

    @property
    def spread(self) -> float:
        """How far from the keel the widest sail reaches."""
        return self.beam / 2 + JUT

    @property
    def tip(self) -> float:
        """How far ahead of the middle a bowsprit or ram ends."""
        return self.length / 2 + JUT

    @property
    def aloft(self) -> float:
        """The height at which sails are drawn."""
        return self.height + 1

    def half_beam(self, along: float) -> float:
        """From -0.5 at the stern to 0.5 at the bow."""
        if along < 0:
            return float(self.beam / 2 * (1 - self.stern * (-along * 2) ** 2.6))
        return float(self.beam / 2 * max(0, 1 - (along * 2) ** self.bow) ** 0.8)

    def side(self, side: float, start: float = -0.5, end: float = 0.5) -> list[Spot]:
        return [(t * self.length, self.half_beam(t) * side) for t in np.linspace(start, end, 22).tolist()]

    def outline(self, start: float = -0.5, end: float = 0.5) -> list[Spot]:
        # A repeated point at the bow would make the stroker draw a stray spike.
        return self.side(1, start, end) + self.side(-1, start, end)[::-1][end == 0.5 :]

    def part(self, body: str, lift: float = 0, depth: float = 0) -> Part:
        """Something standing `lift` above the deck; with no lift, the deck itself."""
        reach = (self.length * 0.74, self.beam * 0.8 + 6)
        return Part("fitting" if lift else "deck", (body,), self.height + lift, reach, depth=depth)

    def wall(self, guns: int = 0, colour: str = "") -> Part:
        paint = colour or self.livery.trim
        ports = self._at_guns(box((-3.6, 0, 7.2, 3.4), "#120c0c"), guns)
        body = polygon(self.outline(), paint, paint, 5) + ports
        return Part(
            "wall", (body,), self.height - 1, (self.length * 0.56, self.beam * 0.5 + 8), 0, self.height
        )

    def deck(self, start: float = -0.5, end: float = 0.5, wood: str = "") -> str:
        outline = self.outline(start, end)
        body = polygon(outline, wood or self.livery.deck)
        for i, side in enumerate(np.linspace(-1, 1, int(self.beam // 6) + 2)[1:-1].tolist()):
            body += line(self.side(side, start, end), "#4b2f18", 0.7, 0.5)
            if i % 2:
                body += line(self.side(side * 0.9, start, end), "#fff0c8", 2.4, 0.16)
        rail = 1.8 + self.beam / 22
        body += polygon(outline, "none", "#3a2414", rail + 4, 0.25) + polygon(
            outline, "none", TIMBER, rail + 1.4
        )
        return (
            body
            + polygon(outline, "none", self.livery.hull, rail)
            + polygon(outline, "none", self.livery.trim, 0.8)
        )

    def _at_guns(self, body: str, count: int) -> str:
        size = (self.beam / 58) ** 0.6
        return "".join(
            place(body, (along * self.length, self.half_beam(along) * side), 90 - 90 * side, size)
            for along in np.linspace(-0.27, 0.25, count).tolist()
            for side in (-1, 1)
        )

    def guns(self, count: int) -> str:
        return self._at_guns(GUN, count)

    def mast_feet(self, *places: float) -> str:
        return "".join(
            circle((along * self.length, 0), 2 + self.beam / 22, SPAR, TIMBER, 1.4)
            + "".join(
                line(
                    [(along * self.length, 0), (along * self.length - back * rail, side * rail)],
                    TIMBER,
                    0.7,
                    0.6,
                )
                for rail in (self.half_beam(along),)
                for back in (0.25, 0.4, 0.55)
                for side in (-1, 1)
            )
            for along in places
        )

    def bowsprit(self) -> str:
        spar = [(self.length * 0.42, 0), (self.tip, 0)]
        return line(spar, TIMBER, 2 + self.beam / 24) + line(spar, SPAR, self.beam / 40)

    def castle(self, end: float = -0.32, lanterns: int = 3) -> Part:
        lantern = circle((0, 0), 6, "#ffd65a", alpha=0.25) + circle((0, 0), 2.7, "#ffe48a", "#3a2414")
        lights = "".join(
            place(lantern, (-self.length / 2 + 1, self.beam * 0.2 * (i - (lanterns - 1) / 2)))
            for i in range(lanterns)
        )
        return self.part(self.deck(-0.5, end, shade(self.livery.deck, 0.18)) + lights, 5, 5)

    def oars(self, count: int, start: float = -0.3, end: float = 0.25, blade: str = "") -> Part:
        span = JUT - 1
        oar = line([(0, -4), (0, span)], TIMBER, 2.6) + line([(0, -4), (0, span)], SPAR, 1.3)
        oar = ellipse((-2, span - 2), (4, 4), "#ffffff", alpha=0.45) + oar
        oar += ellipse((0, span - 3), (2.1, 5), blade or self.livery.hem, TIMBER, 0.7)
        frames = tuple(
            "".join(
                place(place(oar, angle=sweep), (t * self.length, self.half_beam(t) * side), 0, (1, side))
                for t in np.linspace(start, end, count).tolist()
                for side in (-1, 1)
            )
            for sweep in (14, -6, -24, 30)
        )
        return Part("oars", frames, self.height * 0.3, (self.length * 0.56, self.beam / 2 + span + 8))


GUN = (
    box((-3.2, -11, 6.4, 7), "#8a3a22", "#2c1810", 0.7)
    + polygon([(-2.1, -10), (2.1, -10), (1.5, 5), (-1.5, 5)], "#1b1c22")
    + line([(-0.5, -9), (-0.4, 4)], MIST, 0.7)
)


def grating(size: float) -> str:
    body = box((-size, -size, size * 2, size * 2), "#2c1a10", "#7a4a28", 1.4)
    for at in np.linspace(-size, size, 5).tolist():
        body += line([(at, -size), (at, size)], "#c79a5c", 0.9) + line(
            [(-size, at), (size, at)], "#c79a5c", 0.9
        )
    return body


def barrel(at: Spot, top: str = "#a8703c", radius: float = 4.4) -> str:
    return circle(at, radius, "#5a3418", TIMBER, 0.9) + circle(at, radius * 0.68, top, "#2c2c30", 0.6)


def crate(at: Spot, size: float, angle: float = 0) -> str:
    body = box((-size, -size, size * 2, size * 2), "#e0bc7c", TIMBER, 1)
    braces = line([(-size, -size), (size, size)], "#8a5a30") + line([(size, -size), (-size, size)], "#8a5a30")
    return place(body + braces, at, angle)


def awning(area: tuple[float, float, float, float], colours: tuple[str, str], stripes: int = 5) -> str:
    """A striped canopy, lit along its ridge."""
    x, y, w, h = area
    body = "".join(box((x + w * i / stripes, y, w / stripes, h), colours[i % 2]) for i in range(stripes))
    return body + box((x, y + h / 2, w, h / 2), "#0c0a1c", alpha=0.22) + box(area, "none", TIMBER, 1.2)
