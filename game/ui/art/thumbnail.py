"""A small, flat picture of a battle's table, for choosing between maps."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from game.geometry.pose import Outline, to_world
from game.model.battle import Battle, Climate, Hold
from game.model.ships import ShipClass
from game.ui.art.looks import LOOKS
from game.ui.art.palette import BRASS, FLEET, INK, IVORY
from game.ui.art.svg import box, circle, polar, polygon, render


class _Tones(NamedTuple):
    """The shallows run from deep to shoal; reefs and land are a fill and a rim."""

    shallows: tuple[str, str, str, str]
    reef: tuple[str, str]
    land: tuple[str, str]


_TONES: dict[Climate, _Tones] = {
    "tropical": _Tones(
        ("#1f86a6", "#27a0b2", "#45c4c0", "#86dfcb"), ("#6fcfc0", "#e8b8a8"), ("#6a9a4c", "#f3e3b2")
    ),
    "northern": _Tones(
        ("#22749a", "#30849e", "#4c9aa8", "#84b8ba"), ("#5c8c88", "#c4ccc8"), ("#6c8452", "#b0b2aa")
    ),
}


def _shallows(outline: Outline, tones: _Tones) -> str:
    rings = zip((7, 4.4, 2.4, 1), tones.shallows, (0.5, 0.5, 0.55, 0.7), strict=True)
    return "".join(polygon(outline, colour, colour, width, alpha) for width, colour, alpha in rings)


def _plan(ship: ShipClass) -> list[tuple[float, float]]:
    x, y = ship.length / 2, ship.beam * 0.6
    if LOOKS[ship.look].building:
        corners = (polar(x * (1 if i % 4 < 2 else 0.82), (i + i % 2 - 1) * 11.25) for i in range(32))
        return [(corner.x, corner.y) for corner in corners]
    return [(-x, -y * 0.7), (x * 0.3, -y), (x * 1.1, 0), (x * 0.3, y), (-x, y * 0.7)]


def _drawing(battle: Battle) -> str:
    sea, tones = battle.sea, _TONES[battle.sea.climate]
    pen = max(sea.width, sea.height) / 260
    body = box((0, 0, sea.width, sea.height), "#1a6c95")
    body += "".join(_shallows(island, tones) for island in sea.islands)
    body += "".join(polygon(reef, *tones.reef, pen * 1.4, 0.85) for reef in sea.reefs)
    # Every beach goes under every field, so that islands which touch show no seam.
    for colour, width in ((tones.land[1], pen * 3), (tones.land[0], pen / 2)):
        body += "".join(polygon(island, colour, colour, width) for island in sea.islands)
    for goal in battle.objectives:
        if isinstance(goal, Hold):
            body += circle(goal.at, goal.radius, BRASS, alpha=0.14) + circle(
                goal.at, goal.radius, "none", BRASS, pen
            )
    body += "".join(circle(presence.at, 2, "#8d55cf", IVORY, pen, 0.8) for presence in sea.presences)
    for fleet in battle.fleets:
        for unit in (unit for unit in fleet.units if unit.arrives == 1):
            shape = _plan(unit.ship)
            rim = INK if fleet.colour == "white" else IVORY
            for berth in unit.berths:
                body += polygon(
                    [to_world(berth.pose, *point) for point in shape], FLEET[fleet.colour], rim, pen
                )
    return body + box((0, 0, sea.width, sea.height), "none", BRASS, pen * 2)


@lru_cache(maxsize=24)
def _rendered(drawing: str, size: tuple[int, int], scale: float) -> Surface:
    return render(drawing, size, (0, 0), scale)


def thumbnail(battle: Battle, size: tuple[int, int]) -> Surface:
    """The largest picture of the table that fits in `size`. Keep it: asking again takes a millisecond."""
    scale = min(size[0] / battle.sea.width, size[1] / battle.sea.height)
    return _rendered(
        _drawing(battle), (round(battle.sea.width * scale), round(battle.sea.height * scale)), scale
    )
