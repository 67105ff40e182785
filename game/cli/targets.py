"""The commands that measure the shipped game against its targets."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from game.cli import options
from game.cli.terminal import BadInput, complain, progress_bar, say_json, say_table

if TYPE_CHECKING:
    from game.checks.targets import Row, Trial

Games = Annotated[int, Option(metavar="N", help="Battles for each row.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same battles.")]
Jobs = Annotated[int, Option(metavar="N", help="Processes; 0 is one for each core.")]
Only = Annotated[str, Option(metavar="TEXT", help="Only the trials whose names contain this.")]


def balance(
    games: Games = 200, seed: Seed = 1, jobs: Jobs = 0, only: Only = "", as_json: options.Json = False
) -> None:
    """Measure scenarios, the wind, fleets and fixed habits, captain against captain."""
    from game.checks.balance import balance_trials

    _measure(balance_trials, games, seed, jobs, only, as_json)


def ladder(
    games: Games = 100, seed: Seed = 1, jobs: Jobs = 0, only: Only = "", as_json: options.Json = False
) -> None:
    """Play each AI level against the one below."""
    from game.checks.ladder import ladder_trials

    _measure(ladder_trials, games, seed, jobs, only, as_json)


def threats(
    games: Annotated[int, Option(metavar="N", help="Battles in all.")] = 100,
    seed: Seed = 1,
    as_json: options.Json = False,
) -> None:
    """Count the captains' volleys and rams that the danger display had warned of."""
    from game.checks.forewarning import measure_forewarning

    games, seed = options.within("--games", games, 1, 100_000), options.seed_for(seed)
    with progress_bar(games) as advance:
        row = measure_forewarning(games, seed, advance)
    _report([row], as_json)


def _measure(
    trials_of: Callable[[int, int], list["Trial"]], games: int, seed: int, jobs: int, only: str, as_json: bool
) -> None:
    from game.checks.targets import FailedBattle, run_trials

    options.within("--jobs", jobs, 0, 1024)
    every = trials_of(options.within("--games", games, 1, 100_000), options.seed_for(seed))
    trials = [trial for trial in every if only.lower() in trial.name.lower()]
    if not trials:
        raise BadInput(f"--only matches none of: {'; '.join(trial.name for trial in every)}.")
    try:
        with progress_bar(sum(len(trial.games) + trial.more_games for trial in trials)) as advance:
            rows = run_trials(trials, jobs, advance)
    except FailedBattle as error:
        complain(str(error))
        raise Exit(1) from None
    _report(rows, as_json)


def _report(rows: list["Row"], as_json: bool) -> None:
    from dataclasses import asdict

    if as_json:
        say_json([asdict(row) for row in rows])
    else:
        table = [(row.measure, row.result, row.target, "met" if row.met else "MISSED") for row in rows]
        say_table(("Measure", "Result (95% interval)", "Target", ""), table)
