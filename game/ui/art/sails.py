"""Square, lateen and battened sails, as meshes of shaded cloth."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from game.ui.art.hulls import Hull, Part, Spot
from game.ui.art.icons import emblem_shape
from game.ui.art.palette import BRASS, INK, LIVERY, SEPIA, SPAR, TIMBER, badge_ink, blend, shade
from game.ui.art.svg import circle, line, path, place, polygon

# Where the cloth is, for `across` from -1 to 1 and `down` from 0 at the yard to 1 at the foot.
Cut = Callable[[float, float], Spot]


def _steps(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * i / count for i in range(count + 1)]


def _cloth(cut: Cut, colour: str, panels: int = 16, pleats: float = 13, hem: bool = True) -> str:
    livery, columns, rows = LIVERY[colour], _steps(-1, 1, panels), _steps(0, 1, 9)
    dark, middle, bright = livery.cloth
    rim = [cut(a, 0) for a in columns] + [cut(1, d) for d in rows[1:-1]]
    rim += [cut(a, 1) for a in columns[::-1]] + [cut(-1, d) for d in rows[-2:0:-1]]
    body = polygon(rim, INK, "#160e12", 2.4)
    for left, right in pairwise(columns):
        for top, foot in pairwise(rows):
            across = (left + right) / 2
            level = 0.86 - 1.9 * (top - 0.52) ** 2 - 0.34 * (across + 0.2) ** 2
            level += 0.15 * math.sin(across * pleats) * (1 - top) - 0.9 * max(0, 0.25 - top)
            paint = blend(middle, bright if level > 0.6 else dark, abs(level - 0.6) * 1.6)
            if hem and foot == 1:
                paint = shade(livery.hem, -0.16 * across**2)
            corners = [cut(left, top), cut(right, top), cut(right, foot), cut(left, foot)]
            body += polygon(corners, paint, paint, 0.6)
    return body


def _spar(ends: list[Spot], width: float = 1.6) -> str:
    return line(ends, TIMBER, width + 1.8) + line(ends, SPAR, width)


def _badge(colour: str, at: Spot, size: float) -> str:
    return place(emblem_shape(colour, badge_ink(colour)), at, 0, size / 22)


def _masthead(size: float) -> str:
    return circle((0, 0), size / 11 + 0.6, "#8a5a30", TIMBER, 1.2) + circle((0, 0), size / 24, BRASS)


def square(
    hull: Hull, colour: str, mast: int, along: float, width: float, depth: float, rags: bool = False
) -> Part:
    """`width` is a share of the widest that the hull may carry."""
    half = (hull.spread - 1) * width

    def cut(across: float, down: float) -> Spot:
        belly = depth * down * (1 - 0.5 * across**2)
        if rags:
            belly *= 1 + 0.42 * down**3 * math.cos(across * math.pi * 8) * (
                0.7 + 0.3 * math.sin(across * 9 + mast)
            )
        return belly, half * across * (0.8 + 0.06 * down + 0.18 * down**2)

    body = _cloth(cut, colour, hem=not rags)
    body += "".join(
        line([cut(seam, d) for d in _steps(0, 1, 5)], INK, 0.6, 0.22) for seam in _steps(-0.75, 0.75, 6)
    )
    body += _badge(colour, (depth * 0.5, 0), depth * 0.62) + _spar([(0, -half * 0.92), (0, half * 0.92)])
    reach = (depth * 1.5 + 4, half * 1.1 + 4)
    return Part("square", (body + _masthead(half),), hull.aloft, reach, along * hull.length, mast=mast)


def lateen(hull: Hull, colour: str, mast: int, along: float, yard: float, width: float) -> Part:
    """A triangle hung from a long yard, crossed at the mast. `width` is a share of the hull's spread."""
    depth = hull.spread * width

    def cut(across: float, down: float) -> Spot:
        t = (across + 1) / 2
        width = float(np.interp(t, (0, 0.3, 1), (0, 1, 0))) ** (1.25 if t < 0.3 else 0.8)
        return across * yard / 2, depth * (down * width - 0.3 * (1 - across**2) - 0.08)

    body = _cloth(cut, colour, 20, 16) + _badge(colour, cut(-0.26, 0.48), depth * 0.5)
    body += _spar([cut(across, 0) for across in _steps(-1.06, 1.06, 10)], 1.8) + _masthead(depth)
    reach = (yard * 0.56 + 4, depth + 6)
    return Part("fore_and_aft", (body,), hull.aloft, reach, along * hull.length, mast=mast)


def battened(hull: Hull, colour: str, mast: int, along: float, radius: float) -> Part:
    """A fan of stiff ribs, scalloped between them."""
    squeeze = min(1.12, hull.spread / radius)

    def cut(across: float, down: float) -> Spot:
        angle = math.radians(across * 66)
        out = radius * (0.12 + 0.88 * down) * (1 - 0.12 * down * abs(math.sin(across * math.pi * 3)))
        return out * math.cos(angle) * 0.86 - radius * 0.14, out * math.sin(angle) * squeeze

    body = _cloth(cut, colour, 24, math.tau * 3)
    body += "".join(_spar([cut(rib, 0), cut(rib, 1.07)], 0.5) for rib in _steps(-1, 1, 6))
    body += circle((radius * 0.38, 0), radius * 0.22, LIVERY[colour].cloth[1])
    body += _badge(colour, (radius * 0.38, 0), radius * 0.42) + _masthead(radius)
    reach = (radius + 4, radius * 1.2 + 4)
    return Part("square", (body,), hull.aloft, reach, along * hull.length, mast=mast)


def jib(hull: Hull) -> Part:
    span, belly = hull.tip - hull.length * 0.3, hull.beam * 0.3
    shape = f"M0 0 Q{-span * 0.35} {belly} {-span * 0.78} {belly} Q{-span * 0.76} {belly / 3} {-span} 0Z"
    body = path(shape, "#f1e4c4", "#3a2414", 0.9) + line([(0, 0), (-span * 0.78, belly * 0.5)], SEPIA, 0.6)
    return Part("fore_and_aft", (body,), hull.height + 3, (span + 3, belly + 3), hull.tip - 1)
