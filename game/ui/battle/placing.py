"""Finding room on the sea for a card."""

import math
from collections.abc import Sequence

from pygame import FRect

_WAYS = [(x, y) for x in (1, -1, 0) for y in (0, -1, 1) if x or y]
_GRID = 6
#: In square design units of ships hidden: the price of each unit of distance, and the worth of not moving.
_FAR, _STEADY = 25, 5000


def covered(place: FRect, rects: Sequence[FRect]) -> float:
    """How much of some rectangles a card would hide."""
    return sum(part.w * part.h for part in (place.clip(rects[i]) for i in place.collidelistall(rects)))


def around(card: FRect, goal: FRect, room: FRect, gaps: Sequence[float]) -> list[FRect]:
    """Places on every side of `goal`, at each of some distances."""
    across, down = (goal.w + card.w) / 2, (goal.h + card.h) / 2
    return [
        card.move_to(center=(goal.centerx + x * (across + gap), goal.centery + y * (down + gap))).clamp(room)
        for gap in gaps
        for x, y in _WAYS
    ]


def _all_over(card: FRect, room: FRect) -> list[FRect]:
    steps = [index / (_GRID - 1) for index in range(_GRID)]
    return [
        card.move_to(topleft=(room.x + x * (room.w - card.w), room.y + y * (room.h - card.h)))
        for x in steps
        for y in steps
    ]


class CardPlacer:
    """Remembers which of its places a card took, so that it does not hop about."""

    def __init__(self) -> None:
        self._taken = -1

    def choose(
        self,
        places: Sequence[FRect],
        goal: FRect,
        room: FRect,
        *,
        never: Sequence[FRect],
        rather_not: Sequence[FRect],
    ) -> FRect:
        """The place near `goal` that hides least. If all touch `never`, the whole `room` is searched."""
        if all(place.collidelist(never) >= 0 for place in places):
            places = [*places, *_all_over(places[0], room)]

        def cost(index: int) -> tuple[float, float]:
            place = places[index]
            price = _FAR * math.dist(place.center, goal.center) - _STEADY * (index == self._taken)
            return covered(place, never), covered(place, rather_not) + price

        self._taken = min(range(len(places)), key=cost)
        return places[self._taken]
