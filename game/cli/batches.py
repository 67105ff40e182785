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
    Option(metavar="KEY=A,B", help="Compare these values of a house rule, or of `sequencer`."),
]


@with_batch_flags
def simulate(flags: BatchFlags) -> None:
    """Play AI battles with no window, and sum them up."""
    from game.cli.studies import conduct

    battle = options.with_fleets(
        options.battle_for(flags.scenario, flags.sequencer, flags.rules), flags.fleets
    )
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
    variants: dict[str, Battle] = {}
    for combination in product(*map(dict.fromkeys, varied.values())):
        chosen = dict(zip(varied, combination, strict=True))
        variant = with_rules(battle, chosen)
        if variant not in variants.values():
            variants[" ".join(_named(variant, key, value) for key, value in chosen.items())] = variant
        if len(variants) > _MOST_VARIANTS:
            raise BadInput(f"That is too many variants to compare: the limit is {_MOST_VARIANTS}.")
    if len(variants) < 2:
        raise BadInput("Give at least two different values to compare.")
    return variants


def _named(variant: "Battle", key: str, given: str) -> str:
    """A house rule has its value in its proper spelling. Any other key has it as it was given."""
    if key == "sequencer":
        return variant.sequencer
    return f"{key}={getattr(variant.rules, key, given)}".lower().replace(" ", "")
