"""The lab's commands: `simulate` and `compare`."""

from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from game.cli import options
from game.cli.terminal import BadInput

if TYPE_CHECKING:
    from game.model.battle import Battle

_MOST_VARIANTS = 12
_LOPSIDED = 3

Games = Annotated[int, Option(metavar="N", help="How many battles, under each variant.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes to use. By default, one for each core.")]
Dask = Annotated[str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")]
Swap = Annotated[bool, Option("--swap-seats", help="Move the seats round the table after each battle.")]
Logs = Annotated[Path | None, Option(metavar="DIR", help="Write each battle's event log here.")]
Saves = Annotated[Path | None, Option(metavar="DIR", help="Write a save of each battle here.")]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Write a row for each battle.")]
Report = Annotated[Path | None, Option(metavar="FILE.html", help="Write a report with charts.")]
Keep = Annotated[int | None, Option(metavar="N", help="Save the N most lopsided battles to watch.")]
Vary = Annotated[
    list[str] | None,
    Option(metavar="KEY=A,B", help="Compare these values of a house rule, or of `sequencer`."),
]


def simulate(
    scenario: options.Scenario,
    games: Games = 100,
    seats: options.Seats = None,
    sequencer: options.Sequencer = None,
    rules: options.Rules = None,
    fleets: options.Fleets = None,
    seed: options.Seed = None,
    swap: Swap = False,
    jobs: Jobs = None,
    dask: Dask = None,
    logs: Logs = None,
    saves: Saves = None,
    csv: Csv = None,
    report: Report = None,
    keep: Keep = None,
    as_json: options.Json = False,
) -> None:
    """Play AI battles with no window, and sum them up."""
    from game.cli.studies import Outputs, conduct, study_for

    battle = options.with_fleets(options.battle_for(scenario, sequencer, rules), fleets)
    study = study_for({battle.sequencer: battle}, seats, games, seed, swap, jobs, dask, logs, saves)
    conduct(study, Outputs(as_json, csv, report, _LOPSIDED * bool(report) if keep is None else keep))


def compare(
    scenario: options.Scenario,
    games: Games = 100,
    vary: Vary = None,
    seats: options.Seats = None,
    sequencer: options.Sequencer = None,
    rules: options.Rules = None,
    fleets: options.Fleets = None,
    seed: options.Seed = None,
    swap: Swap = False,
    jobs: Jobs = None,
    dask: Dask = None,
    logs: Logs = None,
    saves: Saves = None,
    csv: Csv = None,
    report: Report = None,
    keep: Keep = None,
    as_json: options.Json = False,
) -> None:
    """Play the same battles under each sequencer or rule value."""
    from game.cli.studies import Outputs, conduct, study_for

    given = [*(rules or ()), *(vary or ()), *([f"sequencer={sequencer}"] if sequencer else ())]
    variants = variants_for(scenario, options.rule_values(given), fleets)
    study = study_for(variants, seats, games, seed, swap, jobs, dask, logs, saves)
    conduct(study, Outputs(as_json, csv, report, _LOPSIDED if keep is None else keep))


def variants_for(
    scenario: str, values: dict[str, list[str]], fleets: list[str] | None = None
) -> dict[str, "Battle"]:
    """A battle for each combination of the rules that have several values; by default, each sequencer."""
    from game.files.scenario.loading import load_battle, with_rules
    from game.sequencers import SEQUENCERS

    varied = {key: given for key, given in values.items() if len(given) > 1}
    battle = load_battle(
        scenario, rules={key: given[0] for key, given in values.items() if key not in varied}
    )
    battle = options.with_fleets(battle, fleets)
    if not varied and "sequencer" in values:
        raise BadInput(
            "With one sequencer there is nothing to compare. Add, say, --vary special_cubes=0,1,2."
        )
    # The first variant is the baseline.
    varied = varied or {"sequencer": sorted(SEQUENCERS, key=lambda name: name != "classic")}
    variants = {}
    for combination in product(*varied.values()):
        variant = with_rules(battle, dict(zip(varied, combination, strict=True)))
        names = (
            variant.sequencer if key == "sequencer" else f"{key}={getattr(variant.rules, key)}".lower()
            for key in varied
        )
        variants[" ".join(names)] = variant
        if len(variants) > _MOST_VARIANTS:
            raise BadInput(f"That is too many variants to compare: the limit is {_MOST_VARIANTS}.")
    if len(variants) < 2:
        raise BadInput("Give at least two different values to compare.")
    return variants
