"""Running a study from the terminal: progress, Ctrl-C, and its outputs."""

import shutil
import textwrap
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import typer

from game.cli import options
from game.cli.batch_flags import BatchFlags
from game.cli.outputs import Folder, guard, is_stream, sources, write_output
from game.cli.terminal import BadInput, complain, progress_bar, say, say_json, say_table
from game.files import paths
from game.files.problems import why_not
from game.files.save.saves import SUFFIX
from game.lab import cautions, exports, verdicts
from game.lab.batch import ClusterError
from game.lab.battle_files import LOG
from game.lab.intervals import MOST_GAMES
from game.lab.study import Study
from game.model.battle import Battle

_MOST_JOBS = 256
_LOPSIDED = 3
_INTERRUPTED = "Interrupted"


def conduct(variants: Mapping[str, Battle], values: Mapping[str, Sequence[str]], flags: BatchFlags) -> None:
    """`values` are those of --rule and --vary. Every file is written before any result is printed."""
    study = _study(variants, tuple(values), flags)
    usual = _LOPSIDED if flags.report or len(variants) > 1 else 0
    keep = options.within("--keep", usual if flags.keep is None else flags.keep, 0, 100)
    report = None if flags.report is None or is_stream(flags.report) else flags.report
    beside = report.parent / f"{report.stem}-battles" if report and keep and not flags.saves else None
    guard(
        {
            "--csv": flags.csv,
            "--report": flags.report,
            "--logs": flags.logs and Folder(flags.logs, partial(study.files.is_named, LOG)),
            "--saves": flags.saves and Folder(flags.saves, partial(study.files.is_named, SUFFIX)),
            "the report's folder": beside and Folder(beside, needed=False),
        },
        sources(
            flags.scenario, flags.fleets or (), [flags.seats, flags.sequencer, *values.get("sequencer", ())]
        ),
    )
    _warn(cautions.foreseen(study))
    _run(study)
    unwritten: list[str] = []
    try:
        if flags.csv:
            unwritten += _write(flags.csv, exports.study_csv(study))
        _keep(study, keep, beside or paths.saves_dir())
        if flags.report:
            from game.lab.report import report_html

            page = report_html(study, report.parent if report else Path(), flags.context.obj)
            unwritten += _write(flags.report, page.encode())
    finally:
        troubles = verdicts.troubles(study)
        for line in (*troubles, *unwritten):
            complain(line)
        _warn(cautions.found(study))
        _show(study, flags.as_json)
    raise typer.Exit(130 if study.stopped == _INTERRUPTED else 2 if unwritten else int(bool(troubles)))


def _study(variants: Mapping[str, Battle], asked: tuple[str, ...], flags: BatchFlags) -> Study:
    seats = options.seats_for(next(iter(variants.values())), flags.seats, people=False)
    games, seed = options.within("--games", flags.games, 1, MOST_GAMES), options.seed_for(flags.seed or 0)
    jobs = 0 if flags.jobs in (None, -1) else options.within("--jobs", flags.jobs or 0, 1, _MOST_JOBS)
    return Study(variants, seats, games, seed, flags.swap, jobs, flags.dask, flags.logs, flags.saves, asked)


def _run(study: Study) -> None:
    try:
        with progress_bar(study.games * len(study.variants)) as advance:
            study.run(advance)
    except KeyboardInterrupt:
        study.stopped = _INTERRUPTED
    except ClusterError as error:
        raise BadInput(str(error)) from None
    except OSError as error:
        study.stopped = f"Stopped early ({why_not(error)})"


def _write(path: Path, data: bytes) -> list[str]:
    try:
        write_output(path, data)
    except BadInput as error:
        return [str(error)]
    return []


def _keep(study: Study, count: int, folder: Path) -> None:
    try:
        study.keep_lopsided(count, folder)
    except (KeyboardInterrupt, ClusterError, OSError) as error:
        study.unkept.append(f"The most lopsided battles were not all saved. {error}".strip())


def _warn(lines: Sequence[str]) -> None:
    for line in lines:
        complain(f"warning: {line}")


def _show(study: Study, as_json: bool) -> None:
    if as_json:
        say_json((exports.comparison_json if len(study.variants) > 1 else exports.simulation_json)(study))
        return
    say(f"{study.battle.name}: {verdicts.heading(study)}\n{verdicts.sequencers(study)}\n")
    if not study.results():
        return
    rows = []
    for measure in verdicts.measured(study):
        estimates = [study.estimate(variant, measure) for variant in study.variants]
        rows.append([measure.title, *(measure.words(estimate) for estimate in estimates)])
    say_table(["", *study.variants], rows)
    say()
    for variant in study.variants:
        if lines := verdicts.evenness(study, variant):
            _paragraph(f"{variant}: {' '.join(lines)}")
    for verdict in verdicts.verdicts(study):
        _show_verdict(verdict)
    say()
    _paragraph(verdicts.NOISE_NOTE, indent="")
    if study.kept:
        say("\nThe most lopsided battles, to watch with `blindtide replay`:")
    for kept in study.kept:
        say(f"  {verdicts.describe(kept)}\n    {kept.path}")


def _show_verdict(verdict: verdicts.Verdict) -> None:
    say(f"\n{verdict.variant} against {verdict.baseline}")
    if verdict.no_effect:
        _paragraph(f"  {verdict.no_effect}")
    for gap in verdict.clear:
        say(f"  {gap.measure.title}: {gap.words}")
    if any(gap.to_settle for gap in verdict.noise):
        titles = (
            gap.measure.title + (f" ({gap.to_settle:,})" if gap.to_settle else "") for gap in verdict.noise
        )
        _paragraph(f"  Within the noise, with about how many battles would settle each: {'; '.join(titles)}.")
    elif verdict.noise:
        noise = "; ".join(gap.measure.title for gap in verdict.noise)
        _paragraph(f"  Within the noise: {noise if verdict.clear else 'everything'}.")


def _paragraph(text: str, indent: str = "    ") -> None:
    say(textwrap.fill(text, min(100, shutil.get_terminal_size().columns - 1), subsequent_indent=indent))
