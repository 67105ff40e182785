"""Output in which a name is only ever text: never markup, and never a control sequence."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from game.files.problems import printable


class BadInput(ValueError):
    """A wrong flag or argument. Its text is the whole message."""


def _clean(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


@contextmanager
def _unless_closed(stream: TextIO, closed: type[OSError] = BrokenPipeError) -> Iterator[None]:
    """A reader that has seen enough, as `head` does, is no error. The rest goes nowhere."""
    try:
        yield
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        if not (isinstance(error, closed) or (sys.platform == "win32" and error.errno == errno.EINVAL)):
            raise
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())


def _print(text: str) -> None:
    with _unless_closed(sys.stdout):
        print(text, flush=True)


def say(text: str = "") -> None:
    _print(_clean(text))


def say_bytes(data: bytes) -> None:
    with _unless_closed(sys.stdout):
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def complain(text: str) -> None:
    with _unless_closed(sys.stderr, OSError):
        print(_clean(text), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    _print(json.dumps(value, indent=2))


def say_table(titles: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> None:
    """`right` lists the columns that are aligned to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, title in enumerate(titles):
        table.add_column(Text(_clean(title)), justify="right" if index in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_clean(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 160)
    with console.capture() as capture:
        console.print(table)
    _print(capture.get().removesuffix("\n"))


@contextmanager
def progress_bar(total: int, what: str = "Battles") -> Iterator[Callable[[], None]]:
    """A bar with the time left, on standard error if that is a terminal. Gives the function to advance it."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        what, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn(), "left",
    )  # fmt: skip
    with progress.Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=600,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(what, total=total)
        yield lambda: bar.advance(task)
