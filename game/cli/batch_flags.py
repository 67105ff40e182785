"""The arguments and flags that `simulate` and `compare` share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from game.cli import options

Games = Annotated[int, Option(metavar="N", help="How many battles, under each variant.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes to use. By default, one for each core.")]
Dask = Annotated[str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")]
Swap = Annotated[bool, Option("--swap-seats", help="Move the seats round the table after each battle.")]
Logs = Annotated[Path | None, Option(metavar="DIR", help="Write each battle's event log here.")]
Saves = Annotated[Path | None, Option(metavar="DIR", help="Write a save of each battle here.")]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Write a row for each battle.")]
Report = Annotated[Path | None, Option(metavar="FILE.html", help="Write a report with charts.")]
Keep = Annotated[int | None, Option(metavar="N", help="Save the N most lopsided battles to watch.")]


@dataclass(frozen=True)
class BatchFlags:
    #: Its `obj` is the command's arguments, as they were typed.
    context: Context
    scenario: options.Scenario
    games: Games = 100
    seats: options.Seats = None
    sequencer: options.Sequencer = None
    rules: options.Rules = None
    fleets: options.Fleets = None
    seed: options.Seed = None
    swap: Swap = False
    jobs: Jobs = None
    dask: Dask = None
    logs: Logs = None
    saves: Saves = None
    csv: Csv = None
    report: Report = None
    keep: Keep = None
    as_json: options.Json = False


def with_batch_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of `BatchFlags` in place of the command's first parameter."""
    shared = inspect.signature(BatchFlags).parameters
    _, *own = inspect.signature(command).parameters.values()
    context, scenario, *rest = shared.values()

    @wraps(command)
    def run(**given: Any) -> None:
        command(BatchFlags(**{name: given.pop(name) for name in shared}), **given)

    parameters = [context, scenario, *own, *rest]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
