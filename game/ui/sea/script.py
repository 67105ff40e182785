"""Things that happen later, or over a while."""

from collections.abc import Callable
from dataclasses import dataclass


def ease(t: float) -> float:
    """From 0 to 1, gently at both ends."""
    t = min(max(t, 0), 1)
    return t * t * (3 - 2 * t)


@dataclass(slots=True)
class _Cue:
    start: float
    length: float
    act: Callable[[float], object]


class Script:
    def __init__(self) -> None:
        self._now = 0.0
        self._cues: list[_Cue] = []

    @property
    def running(self) -> bool:
        return bool(self._cues)

    def over(self, seconds: float, act: Callable[[float], object], delay: float = 0) -> None:
        """Call `act` every frame with its progress, ending on exactly 1."""
        self._cues.append(_Cue(self._now + delay, seconds, act))

    def after(self, delay: float, act: Callable[[], object]) -> None:
        self.over(0, lambda _: act(), delay)

    def update(self, dt: float) -> None:
        self._now += dt
        due, self._cues = self._cues, []
        for cue in due:
            elapsed = self._now - cue.start
            if elapsed >= 0:
                cue.act(elapsed / cue.length if elapsed < cue.length else 1.0)
            if elapsed < cue.length:
                self._cues.append(cue)

    def clear(self) -> None:
        self._cues.clear()
