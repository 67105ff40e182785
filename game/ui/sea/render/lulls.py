"""The rests between frames, in which another thread takes no turns at the interpreter from them."""

import math
from collections.abc import Callable

Lull = Callable[[], bool]
"""Whether it still lasts. Any thread may ask."""

# In seconds.
_FRAME = 0.0145  # from a frame's start until the next is about due, at 60 a second
_LEAST = 0.002  # the shortest rest that is worth using


class Lulls:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._began, self._ended = 0.0, math.inf
        self._rested = False

    def begin_frame(self) -> None:
        self._began = self._clock()
        self._rested = self._began - self._ended > _LEAST

    def end_frame(self) -> Lull | None:
        """None after a long frame, or if frames are following each other with no rest."""
        self._ended, rested, self._rested = self._clock(), self._rested, False
        until = self._began + _FRAME
        return (lambda: self._clock() < until) if rested and self._ended + _LEAST < until else None
