"""The campaign's commands."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from game.cli import options
from game.cli.terminal import BadInput, complain, say, say_json, say_table
from game.cli.window import needing_a_display

_MOST_RUNS, _MOST_JOBS = 100_000, 256
_ENDINGS = ("won", "drawn", "lost", "broke_off")

File = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="A campaign file; by default, the shipped one.")
]
Runs = Annotated[int | None, typer.Option(metavar="N", help="How many voyages; by default 100.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="How many cores; by default all.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same voyages.")]


def campaign(
    file: File = None,
    auto: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="Let a bot of this level play it, with no window.")
    ] = None,
    runs: Runs = None,
    difficulty: Annotated[str | None, typer.Option(metavar="NAME", help="easy, normal or hard.")] = None,
    sequencer: Annotated[
        str | None, typer.Option(metavar="NAME", help="bag or command; by default each in turn.")
    ] = None,
    fleet: Annotated[
        str | None, typer.Option(metavar="ID", help="A starting fleet; by default each in turn.")
    ] = None,
    refit: Annotated[str | None, typer.Option(metavar="ID", help="A refit to take whenever it can.")] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Open the campaign, or let a bot play it many times."""
    from game.ai import BOTS
    from game.campaign.course import SEQUENCERS
    from game.files.campaign.loading import load_campaign
    from game.lab.trials import Terms, trials

    if auto is None:
        flags = {"runs": runs, "difficulty": difficulty, "sequencer": sequencer, "fleet": fleet}
        flags |= {"refit": refit, "seed": seed, "jobs": jobs, "json": as_json or None}
        if given := next((flag for flag, value in flags.items() if value is not None), None):
            raise BadInput(f"--{given} is for a bot's voyages: add --auto LEVEL, such as --auto captain.")
    loaded = load_campaign(file)
    if auto is None:
        with needing_a_display():
            from game.ui import launch

            raise typer.Exit(launch.run_campaign(file))
    terms = Terms(
        _one_of("--auto", auto, BOTS, "level"),
        _one_of("--difficulty", difficulty, loaded.difficulties, "difficulty") or "normal",
        _one_of("--sequencer", sequencer, SEQUENCERS, "sequencer"),
        _one_of("--fleet", fleet, loaded.fleets, "starting fleet"),
        _one_of("--refit", refit, loaded.refits, "refit"),
    )
    count, first, cores = _batch(runs, seed, jobs)
    played = [run for (run,) in trials(loaded, [[terms]] * count, first, cores)]
    won, errors = sum(run.won for run in played), [run.error for run in played if run.error]
    endings: Counter[tuple[str, str]] = Counter(battle for run in played for battle in run.battles)
    kinds = {kind: {each: endings[kind, each] for each in _ENDINGS} for kind in loaded.battles}
    battles = round(endings.total() / count, 2)
    if as_json:
        figures = {"runs": count, "won": won, "battles": battles, "errors": len(errors), "seed": first}
        say_json(figures | {"level": terms.level, "difficulty": terms.difficulty, "kinds": kinds})
    else:
        rows = ((loaded.battles[key].name, *map(str, each.values())) for key, each in kinds.items())
        say_table(("Battle", "Won", "Drawn", "Lost", "Broke off"), rows, right=(1, 2, 3, 4))
        say(f"\n{loaded.name}, {terms.difficulty}: the {terms.level} won {won} of {count}.")
        say(f"Battles in a voyage: {battles:g} on average.")
    for error in dict.fromkeys(errors):
        complain(f"A voyage failed: {error}")
    raise typer.Exit(int(bool(errors)))


def voyages(runs: Runs = None, seed: Seed = None, jobs: Jobs = None) -> None:
    """Measure the shipped campaign against its targets."""
    from game.checks.voyages import measure

    rows = measure(*_batch(runs, seed, jobs))
    cells = ((row.measure, row.result, row.target, "" if row.met else "MISSED") for row in rows)
    say_table(("Measure", "Result", "Target", ""), cells)
    raise typer.Exit(int(not all(row.met for row in rows)))


def _batch(runs: int | None, seed: int | None, jobs: int | None) -> tuple[int, int, int]:
    return (
        options.within("--runs", 100 if runs is None else runs, 1, _MOST_RUNS),
        options.seed_for(seed or 0),
        0 if jobs in (None, -1) else options.within("--jobs", jobs or 0, 1, _MOST_JOBS),
    )


def _one_of(flag: str, word: str | None, known: Iterable[str], what: str) -> str:
    from game.files.values import Mistake, pick

    try:
        return "" if word is None else pick(word, known, what)
    except Mistake as mistake:
        raise BadInput(f"{flag}: {mistake}. {mistake.suggestion}".strip()) from None
