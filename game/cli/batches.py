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

    battle = options.fielded(
        options.battle_for(scenario, sequencer, rules), fleets, options.one_value_each(rules)
    )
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
    from game.files.scenario.loading import load_battle

    varied = {key: given for key, given in values.items() if len(given) > 1}
    fixed = {key: given[0] for key, given in values.items() if key not in varied}
    if not varied and "sequencer" in values:
        load_battle(scenario, rules=fixed)  # a mistake in these is the better thing to report
        raise BadInput(
            "With one sequencer there is nothing to compare. Add, say, --vary special_cubes=0,1,2."
        )
    # The first variant is the baseline.
    varied = varied or {"sequencer": ["classic", "bag", "command"]}
    variants: dict[str, Battle] = {}
    for combination in product(*map(dict.fromkeys, varied.values())):
        chosen = dict(zip(varied, combination, strict=True))
        rules = fixed | chosen
        variant = options.fielded(load_battle(scenario, rules=rules), fleets, rules, quiet=bool(variants))
        if variant not in variants.values():
            variants[" ".join(_named(variant, key, value) for key, value in chosen.items())] = variant
        if len(variants) > _MOST_VARIANTS:
            raise BadInput(f"That is too many variants to compare: the limit is {_MOST_VARIANTS}.")
    if len(variants) < 2 and any(key.startswith("classes.") for key in varied):
        raise BadInput(
            "These values all give the same battle. A class's number counts only for units of that class "
            "that do not give their own."
        )
    if len(variants) < 2:
        raise BadInput("Give at least two different values to compare.")
    return variants


def _named(variant: "Battle", key: str, given: str) -> str:
    """A house rule has its value in its proper spelling. Any other key has it as it was given."""
    if key == "sequencer":
        return variant.sequencer
    return f"{key}={getattr(variant.rules, key, given)}".lower().replace(" ", "")
