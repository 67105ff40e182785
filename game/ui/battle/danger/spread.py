"""Work that is too slow for one frame."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Spread(Generic[Item]):
    """Takes so many steps of a job at each call: a count, and not a time, so that frames repeat.

    A job is finished before the next is begun, so a pointer that keeps moving still gets answers.
    """

    def __init__(self, steps: int) -> None:
        #: What the latest finished job gave, and its key; None before there is one.
        self.found: list[Item] = []
        self.key: object = None
        self._steps = steps
        self._job: tuple[object, Iterator[Item | None], list[Item]] | None = None

    def work(self, key: object, begin: Callable[[], Iterator[Item | None]]) -> bool:
        """Says whether `found` is now the answer for this key."""
        if self._job is None and key != self.key:
            self._job = key, begin(), []
        if self._job is not None:
            begun, job, items = self._job
            taken = list(islice(job, self._steps))
            items += (item for item in taken if item is not None)
            if len(taken) < self._steps:
                self.key, self.found, self._job = begun, items, None
        return key == self.key

    def forget(self) -> None:
        self.key, self.found, self._job = None, [], None
