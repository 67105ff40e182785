"""Output in which a name is only ever text: never markup, and never a control sequence."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.files.atomic import try_folder, write_atomic
from game.files.problems import printable, why_not


class BadInput(ValueError):
    """A wrong flag or argument. Its text is the whole message."""


def _clean(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def say(text: str = "") -> None:
    print(_clean(text), flush=True)


def complain(text: str) -> None:
    print(_clean(text), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2), flush=True)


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
    Console(width=None if sys.stdout.isatty() else 160).print(table)


def write_output(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # such as /dev/stdout, which must not be replaced
        else:
            write_atomic(path.resolve(), data)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {why_not(error)}.") from None


def check_output(path: Path, *, folder: bool = False) -> None:
    """Refuse a place that cannot be written before the work is done, not after."""
    try:
        if not folder and path.is_dir():
            raise BadInput(f"{path}: this is a folder; give a file's name.")
        if folder and path.exists() and not path.is_dir():
            raise BadInput(f"{path}: this is a file; give a folder.")
        if folder or not path.exists() or path.is_file():
            try_folder(path if folder else path.resolve().parent)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {why_not(error)}.") from None
    if sys.platform == "win32" and path.is_file():
        # There a file cannot be replaced while, say, a spreadsheet has it open.
        try:
            path.open("r+b").close()
        except OSError:
            raise BadInput(f"{path}: it cannot be written: it is read-only, or open in a program.") from None
