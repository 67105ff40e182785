"""Painting and searching that can wait, done a step at a time in what is left of each frame."""

import statistics
from collections import deque
from collections.abc import Callable
from itertools import islice

Errand = Callable[[], bool]
"""Takes one short step, or says that there was nothing to do."""

#: Shares of the time: for what nobody is waiting for, for what somebody is, and for what is amiss on screen.
IDLE, AWAITED, PRESSING = 1, 4, 16

# All in seconds. Errands end so far into a frame, or so long after a usual one if that is later.
_DONE_BY, _LEAST = 0.006, 0.0012
_AWAITED = 0.004  # after a usual frame, while somebody is waiting
_PRESSED, _MOST = 0.001, 0.006  # in one frame
_SLOW_SHARE = 0.2  # of the usual frame, so that the work gets done on a slow machine too
_MOST_SKIPPED = 3
_LATELY = 15  # frames


class Errands:
    """They level the frames: a quick one does more of them, and one that is slower than usual does none."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._shares: dict[Errand, float] = {}
        # How far each is ahead of its share.
        self._ahead: dict[Errand, float] = {}
        # How long each one's steps have lately been.
        self._steps: dict[Errand, float] = {}
        self._frames: deque[float] = deque(maxlen=240)
        self._skipped, self._done = 0, True
        self._began, self._allowed = clock(), _DONE_BY

    def begin_frame(self) -> None:
        self._began, self._done = self._clock(), False

    def ensure_frame(self) -> None:
        """Under a dialog, a frame is drawn with no time having passed."""
        if self._done:
            self.begin_frame()

    def offer(self, errand: Errand, share: float = IDLE) -> None:
        """For this frame only, so that work which is no longer wanted simply stops."""
        self._shares[errand] = share

    def late(self) -> bool:
        """Whether this frame has too little time left for anything that could wait for the next."""
        return not self._done and self._clock() - self._began > self._allowed - _LEAST / 2

    def do(self) -> None:
        """Share out the rest of the frame."""
        now, shares, self._shares = self._clock(), self._shares, {}
        self._done = True
        self._frames.appendleft(now - self._began)
        usual, lately = statistics.median(self._frames), statistics.median(islice(self._frames, _LATELY))
        self._allowed = max(_DONE_BY, lately + max(_LEAST, usual * _SLOW_SHARE))
        idle_until = min(self._began + self._allowed, now + _MOST)
        until = max(idle_until, min(self._began + usual + _AWAITED, now + _MOST))
        pressed_until = max(until, now + _PRESSED)
        self._skipped += 1
        ahead = {errand: self._ahead.get(errand, 0.0) for errand in shares}
        steps = self._steps = {errand: self._steps.get(errand, 0.0) for errand in shares}
        waiting: dict[Errand, float] = {}
        while ahead:
            errand = min(ahead, key=ahead.__getitem__)
            share = shares[errand]
            deadline = pressed_until if share >= PRESSING else until if share > IDLE else idle_until
            if now + min(steps[errand], _LEAST / 2) >= deadline and self._skipped <= _MOST_SKIPPED:
                waiting[errand] = ahead.pop(errand)
                continue
            worked, began, now = errand(), now, self._clock()
            if worked:
                ahead[errand] += (now - began) / share
                steps[errand] += (now - began - steps[errand]) / 4
                self._skipped = 0
            else:
                del ahead[errand]
        self._skipped *= bool(waiting)
        least = min(waiting.values(), default=0)
        self._ahead = {errand: min(lead - least, _LEAST) for errand, lead in waiting.items()}
