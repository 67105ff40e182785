"""A small, flat picture of a battle's table, for choosing between maps."""

from functools import lru_cache

from pygame import Surface

from game.geometry.pose import Outline, to_world
from game.model.battle import Battle, Hold
from game.ui.art.palette import BRASS, FLEET, INK, IVORY
from game.ui.art.svg import box, circle, polygon, render


def _shallows(outline: Outline) -> str:
    rings = ((7, "#1f86a6", 0.5), (4.4, "#27a0b2", 0.5), (2.4, "#45c4c0", 0.55), (1, "#86dfcb", 0.7))
    return "".join(polygon(outline, colour, colour, width, alpha) for width, colour, alpha in rings)


def _drawing(battle: Battle) -> str:
    sea = battle.sea
    pen = max(sea.width, sea.height) / 260
    body = box((0, 0, sea.width, sea.height), "#1a6c95") + "".join(map(_shallows, sea.islands))
    body += "".join(polygon(reef, "#6fcfc0", "#e8b8a8", pen * 1.4, 0.85) for reef in sea.reefs)
    body += "".join(polygon(island, "#6a9a4c", "#f3e3b2", pen * 2) for island in sea.islands)
    for goal in battle.objectives:
        if isinstance(goal, Hold):
            body += circle(goal.at, goal.radius, BRASS, alpha=0.14) + circle(
                goal.at, goal.radius, "none", BRASS, pen
            )
    body += "".join(circle(presence.at, 2, "#8d55cf", IVORY, pen, 0.8) for presence in sea.presences)
    for fleet in battle.fleets:
        for unit in fleet.units:
            x, y = unit.ship.length / 2, unit.ship.beam * 0.6
            shape = ((-x, -y * 0.7), (x * 0.3, -y), (x * 1.1, 0), (x * 0.3, y), (-x, y * 0.7))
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
