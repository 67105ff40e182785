"""Slow pictures, made on another thread while frames go on."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

_AT_ONCE = 3  # A short queue follows the camera closely, and never holds up leaving the game.


class Baker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "baker")
        self._jobs: dict[Hashable, tuple[Future[Any], Callable[[Any], object]]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def ask(self, key: Hashable, make: Callable[[], Any], deliver: Callable[[Any], object]) -> None:
        """Start a job, unless it is under way or the queue is full. Ask again until it is delivered."""
        if key not in self._jobs and len(self._jobs) < _AT_ONCE:
            self._jobs[key] = self._thread.submit(make), deliver

    def drop(self) -> None:
        """Give up every job, and wait for the one in hand: each keeps a whole chart in memory."""
        jobs, self._jobs = self._jobs, {}
        wait([future for future, _ in jobs.values() if not future.cancel()])

    def collect(self) -> None:
        """Deliver what is finished, on the calling thread."""
        for key, (future, deliver) in list(self._jobs.items()):
            if future.done():
                del self._jobs[key]
                deliver(future.result())
