"""Work shared among this machine's cores, which Ctrl-C stops cleanly."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from warnings import catch_warnings, simplefilter

T = TypeVar("T")


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _deaf_children() -> Iterator[None]:
    """Processes started in here ignore Ctrl-C from birth: it is for this one to answer."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def on_cores(
    work: Callable[..., T], tasks: Iterable[Iterable[object]], jobs: int, *, in_order: bool = False
) -> Iterator[T]:
    """The result of `work` for each task's arguments."""
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", inner_max_num_threads=1, initializer=_ignore_ctrl_c), _deaf_children():
        giving = "generator" if in_order else "generator_unordered"
        parallel = Parallel(jobs, return_as=giving, batch_size=1, max_nbytes=None)
        results = parallel(delayed(work)(*task) for task in tasks)
    yield from _closing_quietly(results)


def _closing_quietly(results: Any) -> Iterator[Any]:
    try:
        for result in results:  # noqa: UP028 - `yield from` would close it before the filter is set
            yield result
    finally:
        with catch_warnings():
            simplefilter("ignore")  # joblib warns of the games that Ctrl-C cancels
            results.close()
