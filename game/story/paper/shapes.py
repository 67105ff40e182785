"""The geometry of the cut-outs, in inches."""

import math
from dataclasses import dataclass
from itertools import product

from game.geometry.pose import Point, offset
from game.model.battle import Battle
from game.rules.movement import SMASHED_RUDDER
from game.story.templates import svg_points

#: The largest piece that fits under the ruler on both A4 and Letter.
LARGEST = 7.2, 8.6
#: The paper left round each piece.
BORDER = 0.03
# The most inches of arc on a turning template, and on one that only a smashed rudder needs.
_RUN, _SPARE_RUN = 6, 3


@dataclass(frozen=True, slots=True)
class Turner:
    """A turning template: a band whose outer edge is `run` inches of arc, about a centre at (0, 0)."""

    radius: float
    run: int
    #: Only a smashed rudder needs it.
    spare: bool

    @property
    def band(self) -> float:
        return min(0.55, self.radius * 0.8)

    def at(self, along: float, inset: float = 0.0) -> Point:
        return offset((0, 0), self.angle(along), self.radius - inset)

    def angle(self, along: float) -> float:
        return math.degrees((along - self.run / 2) / self.radius)

    @property
    def box(self) -> tuple[float, float, float, float]:
        """(left, top, width, height)."""
        left = self.at(0)[0]
        return left, -self.radius, -2 * left, self.radius + self.at(0, self.band)[1]

    @property
    def path(self) -> str:
        outer, inner = self.radius, self.radius - self.band
        a, b = svg_points([self.at(0)]), svg_points([self.at(self.run)])
        c, d = svg_points([self.at(self.run, self.band)]), svg_points([self.at(0, self.band)])
        return f"M{a}A{outer:g},{outer:g} 0 0 1 {b}L{c}A{inner:g},{inner:g} 0 0 0 {d}Z"


def turners(battle: Battle) -> list[Turner]:
    """One for each turn radius that a vessel can come to have."""
    ships = [ship for ship in battle.ships.values() if not ship.anchored]
    sound = {ship.turn_radius for ship in ships}
    smashed = {SMASHED_RUDDER * ship.turn_radius for ship in ships if "armoured" not in ship.traits}
    return [
        Turner(radius, max(1, min(_SPARE_RUN if spare else _RUN, int(radius * math.pi / 2))), spare)
        for spare, radii in ((False, sound), (True, smashed - sound))
        for radius in sorted(radii, reverse=True)
    ]


def shelved(battle: Battle) -> list[str]:
    """The vessels in an order that fills each row of the page: longest first, with short ones beside."""
    rows: list[dict[str, float]] = []
    for vessel, ship in sorted(battle.ships.items(), key=lambda item: -item[1].length):
        width = ship.length + 2 * BORDER
        row = next((row for row in rows if sum(row.values()) + width <= LARGEST[0]), None)
        if row is None:
            rows.append(row := {})
        row[vessel] = width
    return [vessel for row in rows for vessel in row]


def tiles(left: float, top: float, width: float, height: float) -> list[tuple[float, float, float, float]]:
    """A piece as parts that each fit a page, in reading order. Nearly every piece is one."""
    left, top, width, height = left - BORDER, top - BORDER, width + 2 * BORDER, height + 2 * BORDER
    across, down = math.ceil(width / LARGEST[0]), math.ceil(height / LARGEST[1])
    w, h = width / across, height / down
    cells = product(range(down), range(across))
    return [(round(left + i * w, 3), round(top + j * h, 3), round(w, 3), round(h, 3)) for j, i in cells]


def wedge(middle: float, half: float, radius: float) -> str:
    """A path from (0, 0), `half` degrees to either side of a heading."""
    a, b, c = (svg_points([offset((0, 0), middle + side * half, radius)]) for side in (-1, 0, 1))
    arc = f"A{radius:g},{radius:g} 0 0 1 "
    return f"M0,0L{a}{arc}{b}{arc}{c}Z"
