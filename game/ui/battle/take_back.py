"""Taking things back, and a moment in which to take back a move that has ended its activation."""

from collections.abc import Callable

from game.match.controller import Controller
from game.match.seats import HUMAN
from game.model.events import ActivationEnded
from game.story.undone import events_undone, tell_undone
from game.ui.battle.playback import Playback
from game.ui.shell.app import App

#: Seconds on the screen's clock, which the animation speed does not touch.
PAUSE = 1.5


def go_back(app: App, controller: Controller, act: Callable[[], object]) -> None:
    """Undo or rewind by `act`, and say what that took back."""
    match = controller.match
    before = tuple(match.events)
    if app.attempt(controller.change, act):
        app.toast(tell_undone(match.battle, events_undone(before, match.events)))


class TakeBack:
    """Play waits briefly before the next cube, die or enemy decision, since after that it is too late."""

    def __init__(self, controller: Controller, playback: Playback) -> None:
        self._controller, self._playback = controller, playback
        self._after: int | None = None
        self._left = 0.0

    @property
    def seen(self) -> int:
        """The events that have been shown, or have begun to be."""
        beat = self._playback.beat
        return self._playback.position + (beat is not None and not beat.revealed)

    def offer(self) -> None:
        """A person has just decided."""
        match, start = self._controller.match, self.seen
        ends = (
            i + 1 for i in range(start, len(match.events)) if isinstance(match.events[i], ActivationEnded)
        )
        after = next(ends, None)
        # A person who is asked next can take their time anyway.
        needless = match.can_undo and match.seat_to_act == HUMAN
        self._after, self._left = (
            None if after is None or needless or not match.can_undo_after(after) else after,
            PAUSE,
        )

    def drop(self) -> None:
        self._after = None

    @property
    def open(self) -> bool:
        return self._after is not None

    @property
    def holding(self) -> bool:
        return self._after is not None and self._playback.position >= self._after

    def update(self, dt: float, *, lingering: bool) -> None:
        """No time passes while the pointer is `lingering` on the button."""
        if self.holding and not lingering:
            self._left -= dt
        if self._left <= 0 or self._playback.hurrying:
            self.drop()
