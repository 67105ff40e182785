"""The lab's commands: `simulate` and `compare`."""

from itertools import product
from typing import TYPE_CHECKING, Annotated

from typer import Option

from game.cli import options
from game.cli.batch_flags import BatchFlags, with_batch_flags
from game.cli.terminal import BadInput

if TYPE_CHECKING:
    from game.model.battle import Battle

_MOST_VARIANTS = 12

Vary = Annotated[
    list[str] | None,
    Option(metavar="KEY=A,B", help="Compare these values of any key of --rule, or of `sequencer`."),
]


@with_batch_flags
def simulate(flags: BatchFlags) -> None:
    """Play AI battles with no window, and sum them up."""
    from game.cli.studies import conduct

    battle = options.battle_for(flags.scenario, flags.sequencer, flags.rules)
    battle = options.fielded(battle, flags.fleets, options.one_value_each(flags.rules))
    conduct({battle.sequencer: battle}, options.rule_values(flags.rules), flags)


@with_batch_flags
def compare(flags: BatchFlags, vary: Vary = None) -> None:
    """Play the same battles under each sequencer or rule value."""
    from game.cli.studies import conduct

    sequencer = [f"sequencer={flags.sequencer}"] if flags.sequencer else []
    values = options.rule_values([*(flags.rules or ()), *(vary or ()), *sequencer])
    conduct(variants_for(flags.scenario, values, flags.fleets), values, flags)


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
