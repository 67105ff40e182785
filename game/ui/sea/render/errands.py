"""Painting that can wait, done a step at a time in what is left of each frame."""

import statistics
from collections import deque
from collections.abc import Callable

Errand = Callable[[], bool]
"""Takes one short step, or says that there was nothing to do."""

# All in seconds.
_DONE_BY = 0.009  # into a frame, which leaves time to present it
_LEAST, _PRESSED, _MOST = 0.001, 0.002, 0.005
_RUSH = 0.003  # beyond the usual: such a frame is too busy for any errand
_SLOW_SHARE = 0.15  # of the usual frame, so that the water moves on a slow machine too
_MOST_SKIPPED = 2


class Errands:
    def __init__(self, *errands: Errand, clock: Callable[[], float]) -> None:
        self._errands, self._clock = deque(errands), clock
        self._lately: deque[float] = deque(maxlen=120)
        self._skipped = 0
        self._began = clock()

    def begin_frame(self) -> None:
        self._began = self._clock()

    def do(self) -> None:
        """Share out the rest of the frame."""
        spent = self._clock() - self._began
        self._lately.append(spent)
        usual = statistics.median(self._lately)
        busy = spent > max(_DONE_BY, usual + _RUSH)
        self._skipped = self._skipped + 1 if busy and self._skipped < _MOST_SKIPPED else 0
        if self._skipped:
            return
        now = self._clock()
        deadline = now + min(_MOST, max(_LEAST, usual * _SLOW_SHARE, _DONE_BY - spent))
        self._errands.rotate()  # or one long step of the first could starve the rest
        taken = dict.fromkeys(self._errands, 0.0)
        while taken and now < deadline:
            errand = min(taken, key=taken.__getitem__)
            worked, began, now = errand(), now, self._clock()
            if worked:
                taken[errand] += now - began
            else:
                del taken[errand]

    def press(self, errand: Errand) -> None:
        """Instead of `do`: one errand cannot wait, however busy the frame."""
        deadline = self._clock() + _PRESSED
        while errand() and self._clock() < deadline:
            pass
