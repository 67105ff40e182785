"""Keeping a double click, or a bounced key, from answering two questions."""

import math

_DOUBLE_CLICK, _HANDOVER, _SAME_SPOT = 0.45, 0.8, 12


class Guard:
    """Times are seconds on the screen's clock, which the animation speed does not touch."""

    def __init__(self) -> None:
        self._when = -math.inf
        self._where: tuple[int, int] | None = None
        self._fleet = ""

    def note(self, now: float, fleet: str, where: tuple[int, int] | None) -> None:
        """A fleet's player has decided, by a click at `where` or else by a key. A skip names no fleet."""
        self._when, self._where, self._fleet = now, where, fleet or self._fleet

    def stops(self, now: float, fleet: str, where: tuple[int, int] | None) -> bool:
        """Whether this input, which would be `fleet`'s, is more likely an echo of the last."""
        if self._fleet not in ("", fleet):
            return now - self._when < _HANDOVER
        return self.repeats(now, where)

    def repeats(self, now: float, where: tuple[int, int] | None) -> bool:
        """Whether this is the second half of a double click."""
        if where is None or self._where is None:
            return False
        return now - self._when < _DOUBLE_CLICK and math.dist(where, self._where) < _SAME_SPOT
