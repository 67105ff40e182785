"""The lights round a ship. Each has a ring of its own shape, so that none depends on colour."""

import math
from typing import NamedTuple

from pygame import Vector2

from game.ui.art.palette import FIRE, INK, IVORY, MOVE
from game.ui.art.picture import Picture
from game.ui.art.svg import line, polar, polygon, render

_CLEAR = 0.5  # Inches of water between the hull and its ring.


class Halo(NamedTuple):
    """`ring` is "whole", "dashed", "toothed" or empty, and `weight` is that of its line."""

    colour: str
    ring: str = ""
    weight: float = 1


HALOS = {
    "selected": Halo(MOVE, "whole", 1.8),
    "nominated": Halo("#ffd65a", "whole", 1.8),
    "hovered": Halo(IVORY),
    "selectable": Halo(MOVE, "dashed", 1.5),
    "offered": Halo(IVORY, "whole", 1.5),  # selectable, and pointed at
    "targeted": Halo(FIRE),
    "threatening": Halo("#ff3324", "toothed"),
}


def _round_hull(keel: float, radius: float, share: float) -> tuple[Vector2, Vector2]:
    """The point that share of the way round a capsule that lies along x, and the way out from it."""
    half, cap = divmod(share * 2, 1)
    run = cap * (keel + math.pi * radius)
    out = polar(1, -90 + math.degrees(max(0, run - keel) / radius))
    side = -1 if half % 2 else 1
    return (Vector2(min(run, keel) - keel / 2, 0) + out * radius) * side, out * side


def ring(halo: Halo, length: float, beam: float, heading: float, scale: float) -> Picture:
    """Round a hull of so many inches, at `scale` pixels an inch."""
    keel, radius = max(0, length - beam) * scale, (beam / 2 + _CLEAR) * scale
    width, tooth = halo.weight * (1.1 + scale / 30), 3 + scale / 8
    count = max(8, round((keel + math.pi * radius) * 2 / (tooth * 2.2)))
    rim = [_round_hull(keel, radius, i / count / 4) for i in range(count * 4)]
    points = [at.rotate(heading - 90) for at, _ in rim]
    if halo.ring == "toothed":
        teeth = [(at + out * tooth * (0.8 if i % 2 else -0.3)) for i, (at, out) in enumerate(rim[::2])]
        body = polygon([at.rotate(heading - 90) for at in teeth], halo.colour, alpha=0.7)
        body += polygon([at.rotate(heading - 90) for at in teeth], "none", "#ffe2d8", width * 0.6)
    else:
        runs = [points[i : i + 3] for i in range(0, len(points), 4)]
        runs = runs if halo.ring == "dashed" else [[*points, points[0]]]
        body = "".join(line(run, INK, width + 2.4, 0.8) for run in runs)
        body += "".join(line(run, halo.colour, width) for run in runs)
    reach = Vector2([math.ceil(max(abs(at[i]) for at in points) + tooth + width) for i in (0, 1)])
    return Picture(render(body, (int(reach.x * 2), int(reach.y * 2)), reach), reach)
