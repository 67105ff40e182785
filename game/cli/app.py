"""The list of commands, and how every one of them ends."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from game.cli import (
    batches,
    benchmarks,
    campaign,
    coast,
    documents,
    edit,
    export,
    odds,
    soak,
    targets,
    window,
)
from game.cli.terminal import BadInput, complain, say
from game.data import game_version
from game.files.problems import FileError, why_not


def _typer(about: str) -> typer.Typer:
    return typer.Typer(
        help=about,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        say(f"blindtide {game_version()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        window.title()


def _commands() -> typer.Typer:
    app = _typer("Blindtide, a fantasy naval battle game. With no command, it opens the title screen.")
    app.callback(invoke_without_command=True)(_start)
    for command in (
        window.play, window.replay, window.demo, window.table, campaign.campaign,
        documents.scenarios, documents.classes, documents.check, documents.log, documents.sheet,
        odds.odds, batches.simulate, batches.compare, soak.soak, targets.balance, targets.ladder,
        campaign.voyages, edit.edit, coast.import_coast, export.export,
    ):  # fmt: skip
        app.command()(command)
    benchmark = _typer("Measure the speed of drawing or of simulation, or how much `threats` foresees.")
    benchmark.command()(benchmarks.frames)
    benchmark.command()(benchmarks.simulation)
    benchmark.command()(targets.threats)
    app.add_typer(benchmark, name="benchmark")
    return app


def _with_home(argument: str) -> str:
    """Windows' shells pass ~ on as it is, and a folder of that name would be made."""
    return os.path.expanduser(argument) if argument.startswith(("~/", "~\\")) else argument  # noqa: PTH111


def run(arguments: Sequence[str]) -> int:
    """0 on success, 2 for bad input, 1 if a battle or a check failed, and 130 after Ctrl-C."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a local code page, which loses most names.
            plain = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if plain else "utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        arguments = [_with_home(argument) for argument in arguments]
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        _commands()(list(arguments), prog_name="blindtide", obj=tuple(arguments))
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(bool(stop.code))
    except (BadInput, FileError) as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {why_not(error)}." if error.filename else f"{why_not(error)}.")
    else:
        return 0
    return 2
