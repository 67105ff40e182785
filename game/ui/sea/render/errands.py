"""Painting and searching that can wait, done a step at a time in what is left of each frame."""

import statistics
from collections import deque
from collections.abc import Callable
from itertools import islice

Errand = Callable[[], bool]
"""Takes one short step, or says that there was nothing to do."""

#: Shares of the time: for what nobody is waiting for, for what somebody is, and for what is amiss on screen.
IDLE, AWAITED, PRESSING = 1, 4, 16
#: For what the player has asked for and is looking at, such as the first shading. Frames grow longer for it.
ASKED = 32

# All in seconds. Errands end so far into a frame, or so long after a usual one if that is later.
_DONE_BY, _LEAST = 0.0056, 0.0012
_PRESSED, _MOST = 0.001, 0.006  # in one frame
# Shares of the usual frame, so that the work gets done on a slow machine too; more while somebody waits.
_SLOW_SHARE, _AWAITED_SHARE = 0.2, 0.55
_AT_ONCE_SHARE = 0.5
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
        self._skipped, self._done, self._overrun = 0, True, False
        self._began, self._allowed, self._usual = clock(), _DONE_BY, _DONE_BY

    def begin_frame(self) -> None:
        self._began, self._done, self._overrun = self._clock(), False, False

    def ensure_frame(self) -> None:
        """Under a dialog, a frame is drawn with no time having passed."""
        if self._done:
            self.begin_frame()

    def offer(self, errand: Errand, share: float = IDLE) -> None:
        """For this frame only, so that work which is no longer wanted simply stops."""
        self._shares[errand] = share

    def do_at_once(self, errand: Errand) -> None:
        """Before the frame is drawn, and for part of a usual frame's time, so that quick work never lags."""
        until = self._clock() + self._usual * _AT_ONCE_SHARE
        while errand() and self._clock() < until:
            pass

    def late(self) -> bool:
        """Whether this frame has too little time left for anything that could wait for the next."""
        return not self._done and self._clock() - self._began > self._allowed - _LEAST / 2

    def overdue(self) -> bool:
        """Whether something that has waited long enough may make this frame later. Only the first may."""
        first, self._overrun = not self._overrun, True
        return first

    def do(self) -> None:
        """Share out the rest of the frame."""
        now, shares, self._shares = self._clock(), self._shares, {}
        self._done = True
        self._frames.appendleft(now - self._began)
        usual, lately = statistics.median(self._frames), statistics.median(islice(self._frames, _LATELY))
        self._usual = usual
        self._allowed = max(_DONE_BY, lately + max(_LEAST, usual * _SLOW_SHARE))
        idle_until = min(self._began + self._allowed, now + _MOST)
        until = max(idle_until, min(self._began + usual * (1 + _AWAITED_SHARE), now + _MOST))
        deadlines = {
            ASKED: max(
                until, min(self._began + usual, now) + _MOST, min(self._began + lately, now) + _MOST / 2
            ),
            PRESSING: max(until, now + _PRESSED),
            IDLE + 1: until,
            0: idle_until,
        }
        self._skipped += 1
        ahead = {errand: self._ahead.get(errand, 0.0) for errand in shares}
        steps = self._steps = {errand: self._steps.get(errand, 0.0) for errand in shares}
        waiting: dict[Errand, float] = {}
        while ahead:
            errand = min(ahead, key=ahead.__getitem__)
            share = shares[errand]
            deadline = next(time for least, time in deadlines.items() if share >= least)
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
