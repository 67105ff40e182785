"""Running a study from the terminal: progress, Ctrl-C, and its outputs."""

import shutil
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer

from game.cli import options
from game.cli.terminal import BadInput, check_output, complain, say, say_json, say_table, write_output
from game.files import paths
from game.files.problems import why_not
from game.lab import exports, verdicts
from game.lab.batch import ClusterError
from game.lab.study import Study
from game.model.battle import Battle

_MOST_GAMES = 1_000_000
_MOST_JOBS = 256
_INTERRUPTED = "Interrupted"


@dataclass(frozen=True, slots=True)
class Outputs:
    as_json: bool
    csv: Path | None
    report: Path | None
    keep: int


def study_for(
    variants: Mapping[str, Battle],
    seats: str | None,
    games: int,
    seed: int | None,
    swap: bool,
    jobs: int | None,
    dask: str | None,
    logs: Path | None,
    saves: Path | None,
) -> Study:
    seated = options.seats_for(next(iter(variants.values())), seats, people=False)
    options.within("--games", games, 1, _MOST_GAMES)
    jobs = 0 if jobs in (None, -1) else options.within("--jobs", jobs or 0, 1, _MOST_JOBS)
    return Study(variants, seated, games, options.seed_for(seed or 0), swap, jobs, dask, logs, saves)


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


def conduct(study: Study, outputs: Outputs) -> None:
    options.within("--keep", outputs.keep, 0, 100)
    for folder in filter(None, (study.logs, study.saves)):
        check_output(folder, folder=True)
    for file in filter(None, (outputs.csv, outputs.report)):
        check_output(file)
    try:
        with progress_bar(study.games * len(study.variants)) as advance:
            study.run(advance)
    except KeyboardInterrupt:
        study.stopped = _INTERRUPTED
    except ClusterError as error:
        raise BadInput(str(error)) from None
    except OSError as error:
        study.stopped = f"Stopped early ({why_not(error)})"
    _keep(study, outputs)
    _show(study, outputs.as_json)
    if outputs.csv:
        write_output(outputs.csv, exports.study_csv(study))
    if outputs.report:
        from game.lab.report import report_html

        write_output(outputs.report, report_html(study).encode())
    raise typer.Exit(130 if study.stopped == _INTERRUPTED else int(bool(study.stopped or study.failures)))


def _keep(study: Study, outputs: Outputs) -> None:
    report = outputs.report
    folder = report.with_name(f"{report.stem}-battles") if report else paths.saves_dir()
    try:
        study.keep_lopsided(outputs.keep, folder)
    except KeyboardInterrupt:
        complain("The most lopsided battles were not saved.")
    except ClusterError as error:
        complain(f"The most lopsided battles were not saved. {error}")
    except OSError as error:
        complain(f"The most lopsided battles could not be saved in {folder}: {why_not(error)}.")


def _show(study: Study, as_json: bool) -> None:
    for line in verdicts.troubles(study):
        complain(line)
    if as_json:
        say_json((exports.comparison_json if len(study.variants) > 1 else exports.simulation_json)(study))
        return
    say(f"{study.battle.name}: {verdicts.heading(study)}\n")
    if not study.results():
        return
    rows = []
    for measure in study.measures:
        estimates = [study.estimate(variant, measure) for variant in study.variants]
        rows.append([measure.title, *(measure.words(estimate) for estimate in estimates)])
    say_table(["", *study.variants], rows)
    say()
    for variant in study.variants:
        if lines := verdicts.evenness(study, variant):
            _paragraph(f"{variant}: {' '.join(lines)}")
    for verdict in verdicts.verdicts(study):
        say(f"\n{verdict.title}")
        for title, difference in verdict.clear:
            say(f"  {title}: {difference}")
        if verdict.noise:
            _paragraph(f"  Within the noise: {'; '.join(verdict.noise) if verdict.clear else 'everything'}.")
    say()
    _paragraph(verdicts.NOISE_NOTE, indent="")
    if study.kept:
        say("\nThe most lopsided battles, to watch with `blindtide replay`:")
    for kept in study.kept:
        say(f"  {verdicts.describe(kept)}\n    {kept.path}")


def _paragraph(text: str, indent: str = "    ") -> None:
    say(textwrap.fill(text, min(100, shutil.get_terminal_size().columns - 1), subsequent_indent=indent))
