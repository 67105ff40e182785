"""Work that is too slow for one frame."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from game.ui.sea.render.errands import AWAITED, Errands

Item = TypeVar("Item")


class Spread(Generic[Item]):
    """Does a job as an errand. With no `errands` it takes so many `steps` at each call, so frames repeat.

    A job is finished before the next is begun, so a pointer that keeps moving still gets answers.
    """

    def __init__(self, steps: int, errands: Errands | None = None, share: float = AWAITED) -> None:
        #: What the latest finished job gave, and its key; None before there is one.
        self.found: list[Item] = []
        self.key: object = None
        #: What the job in hand has given so far.
        self.so_far: list[Item] = []
        self.share = share
        self._steps, self._errands = steps, errands
        self._job: Iterator[Item | None] | None = None
        self._begun: object = None

    def work(self, key: object, begin: Callable[[], Iterator[Item | None]], *, eager: bool = False) -> bool:
        """Says whether `found` is now the answer for this key. `found` changes only here.

        An `eager` job is worked on at once, as well as later.
        """
        self._publish()
        if self._job is None and key != self.key:
            self._begun, self._job, self.so_far = key, begin(), []
        if self._errands:
            if eager:
                self._errands.do_at_once(self._step)
            self._errands.offer(self._step, self.share)
        else:
            for _ in range(self._steps):
                self._step()
        self._publish()
        return key == self.key

    def _step(self) -> bool:
        if self._job is None:
            return False
        try:
            if (item := next(self._job)) is not None:
                self.so_far.append(item)
        except StopIteration:
            self._job = None
        return True

    def _publish(self) -> None:
        if self._job is None:
            self.key, self.found = self._begun, self.so_far

    def hurry(self, key: object) -> None:
        """Give up the job in hand, if it is for another key."""
        if self._job is not None and self._begun != key:
            self._job, self._begun, self.so_far = None, self.key, self.found

    def forget(self) -> None:
        self.key, self.found, self.so_far, self._job, self._begun = None, [], [], None, None
