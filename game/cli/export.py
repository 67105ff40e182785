"""The command that turns a save into a report, a picture or a clip."""

import re
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from game.cli import options
from game.cli.outputs import guard, is_stream
from game.cli.terminal import BadInput, complain, say

if TYPE_CHECKING:
    from game.model.record import Record
    from game.ui.export.excerpts import Excerpt


def export(
    save: options.Save,
    out: Annotated[
        Path, Option(metavar="FILE", help="A report (.html), a picture (.png) or a clip (.gif, .webp, .mp4).")
    ],
    round_: Annotated[int | None, Option("--round", metavar="N", help="Only that round.")] = None,
    turning_point: Annotated[
        int | None, Option(metavar="N", help="Only that turning point, as the report numbers them.")
    ] = None,
    size: Annotated[str | None, Option(metavar="WxH", help="In pixels, such as 640x360.")] = None,
) -> None:
    """Write a battle report, a picture or a clip. It needs no display."""
    from game.files.save.saves import read_save
    from game.ui.export.exporting import write_export
    from game.ui.export.kinds import Export, ExportError, check_export

    source, pixels = options.find_save(save), None if size is None else _size(size)
    if round_ is not None and turning_point is not None:
        raise BadInput("Give --round or --turning-point, not both.")
    guard({"--out": out}, [source])
    if is_stream(out):
        raise BadInput(f"{out}: this is no ordinary file; give another name.")
    try:
        check_export(out, pixels)
        record = read_save(source)
        excerpt = _excerpt(record, round_, turning_point)
        with _progress() as progress:
            write_export(Export(record, excerpt, out, pixels), progress)
    except ExportError as error:
        raise BadInput(str(error)) from None
    say(f"Wrote {out} ({max(0.1, out.stat().st_size / 1e6):.1f} MB).")


def _size(text: str) -> tuple[int, int]:
    if not (given := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)):
        raise BadInput(f'--size must be a width and a height in pixels, such as 640x360, not "{text[:40]}".')
    return int(given[1]), int(given[2])


def _excerpt(record: "Record", round_: int | None, turning_point: int | None) -> "Excerpt":
    from game.story.statistics import summarise
    from game.ui.export.excerpts import rounds_of, turning_points, whole_battle

    if round_ is not None:
        return _chosen("--round", round_, rounds_of(record))
    summary = summarise(record.battle, record.opening, record.events)
    if turning_point is not None:
        return _chosen("--turning-point", turning_point, turning_points(record, summary))
    return whole_battle(record, summary)


def _chosen(flag: str, number: int, excerpts: Mapping[int, "Excerpt"]) -> "Excerpt":
    if not excerpts:
        raise BadInput(f"{flag}: this battle has had none yet.")
    if number not in excerpts:
        choices = f"from {min(excerpts)} to {max(excerpts)}" if len(excerpts) > 1 else min(excerpts)
        raise BadInput(f"{flag} must be {choices} in this battle, not {number}.")
    return excerpts[number]


@contextmanager
def _progress() -> Iterator[Callable[[float], None]]:
    """A bar in a terminal, and elsewhere a line for each tenth. Being told to end counts as Ctrl+C."""
    from rich.console import Console
    from rich.progress import Progress

    live, tenths = sys.stderr.isatty(), 0
    bar = Progress(console=Console(stderr=True), transient=True, disable=not live)
    task = bar.add_task("Exporting (Ctrl+C cancels)", total=1)

    def show(done: float) -> None:
        nonlocal tenths
        bar.update(task, completed=done)
        if not live and tenths < int(done * 10):
            tenths = int(done * 10)
            complain(f"Exporting: {tenths * 10}%")

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with bar:
            yield show
    except KeyboardInterrupt:
        complain("Cancelled. Nothing was written.")
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGTERM, before)
