"""The exact odds of a first draw."""

from typing import Annotated

from typer import Option

from game.cli import options
from game.cli.terminal import BadInput, say, say_json, say_table
from game.files import limits
from game.files.problems import shown


def odds(
    units: Annotated[str, Option(metavar="A,B", help="Each fleet's units. The first fleet draws.")],
    nominate: Annotated[int, Option(metavar="K", help="How many units it nominates.")],
    specials: Annotated[int, Option(metavar="N", help="Special cubes in the bag.")] = 0,
    units_per_half_cube: Annotated[int, Option(metavar="N", help="The house rule; 0 for no half cubes.")] = 5,
    as_json: options.Json = False,
) -> None:
    """Show the exact odds of every hand in a round's first draw."""
    from game.files.scenario.schema import rule_range
    from game.model.numbers import HouseRules
    from game.sequencers.bag import fill_bag
    from game.sequencers.odds import hand_odds

    counts = _counts(units)
    options.within("--specials", specials, *rule_range("special_cubes"))
    options.within("--units-per-half-cube", units_per_half_cube, *rule_range("units_per_half_cube"))
    options.within("--nominate", nominate, *rule_range("max_nominations"))
    if nominate > counts[0]:
        raise BadInput(
            f"--nominate: the first fleet cannot nominate {nominate} units, since it has {counts[0]}."
        )
    rules = HouseRules(special_cubes=specials, units_per_half_cube=units_per_half_cube)
    bag = fill_bag({str(index): count for index, count in enumerate(counts)}, rules)
    hands = hand_odds(bag, "0", nominate)
    cubes = {"own": counts[0], "enemy": sum(counts[1:]), "half": bag["half"], "special": specials}
    if as_json:
        listed = [hand._asdict() | {"probability": str(chance)} for hand, chance in hands.items()]
        say_json({"bag": cubes, "nominate": nominate, "hands": listed})
        return
    say(f"Drawing {nominate} from {', '.join(f'{count} {kind}' for kind, count in cubes.items())}\n")
    rows = [(*map(str, hand), str(chance), f"{float(chance):.1%}") for hand, chance in hands.items()]
    say_table(("Own", "Enemy", "Half", "Special", "Exactly", "Chance"), rows, right=range(6))


def _counts(units: str) -> list[int]:
    try:
        counts = [int(part) for part in units.split(",")]
    except ValueError:
        counts = []
    least, most = limits.FLEETS
    if not least <= len(counts) <= most:
        raise BadInput(f"--units: give {least} to {most} whole numbers, such as 5,5, not {shown(units)}.")
    return [options.within("Each of --units", count, 1, limits.VESSELS) for count in counts]
