"""The arguments and flags that commands share, and reading them."""

import glob
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from game.cli.terminal import BadInput, complain
from game.files.problems import FileError, printable, shown, suggest

if TYPE_CHECKING:
    from game.model.battle import Battle

LARGEST_SEED = 2**63 - 1

Scenario = Annotated[
    str, Argument(metavar="SCENARIO", help="A shipped or installed scenario's id, or a path.")
]
Save = Annotated[str, Argument(metavar="SAVE", help="A save's path, or its name in your saves folder.")]
Booth = Annotated[
    Path | None, Argument(metavar="[BOOTH.toml]", help="A booth file; else the one made on screen.")
]
Sequencer = Annotated[
    str | None,
    Option(metavar="NAME", help="bag, command, classic, alternate, draw, or your own FILE.py:CLASS."),
]
BuiltInSequencer = Annotated[
    str | None, Option(metavar="NAME", help="bag, command, classic, alternate or draw.")
]
Rules = Annotated[
    list[str] | None,
    Option("--rule", metavar="KEY=VALUE", help="A house rule, numbers.KEY or classes.NAME.KEY. Repeatable."),
]
Fleets = Annotated[
    list[str] | None,
    Option("--fleet", metavar="ID=FILE", help="Put a fleet file's units in that fleet's place. Repeatable."),
]
Seats = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="One for each fleet, in order: human, random, ensign, captain, admiral, or FILE.py:FUNCTION.",
    ),
]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same cubes and dice.")]
Json = Annotated[bool, Option("--json", help="Print only JSON.")]


def rule_values(rules: Sequence[str] | None) -> dict[str, list[str]]:
    """Each rule's values, from KEY=VALUE or KEY=A,B,C."""
    from game.files.scenario.overrides import split_commas
    from game.files.values import key_of

    values: dict[str, list[str]] = {}
    for rule in rules or ():
        key, equals, value = rule.partition("=")
        if not (equals and key.strip() and value.strip()):
            raise BadInput(f"--rule {shown(rule)}: write it as KEY=VALUE, such as special_cubes=2.")
        key = ".".join(filter(None, map(key_of, key.split("."))))
        values.setdefault(key, []).extend(split_commas(value))
    if "sequencer" in values:
        values["sequencer"] = list(map(sequencer_for, values["sequencer"]))
    return values


def sequencer_for(word: str) -> str:
    """A built-in sequencer's name as it is, or FILE.py:CLASS with its code."""
    from game.files.code_files import load_code, means_a_file

    return load_code(word.strip(), "sequencer") if means_a_file(word) else word


def one_value_each(rules: Sequence[str] | None) -> dict[str, str]:
    values = rule_values(rules)
    for key, given in values.items():
        if len(set(given)) > 1:
            raise BadInput(f"--rule {key} has more than one value. To try several, use `blindtide compare`.")
    return {key: given[0] for key, given in values.items()}


def one_battle_for(scenario: str, sequencer: str | None, rules: Sequence[str] | None) -> "Battle":
    """With a warning for each rule that its sequencer never uses. A batch gives its own."""
    battle = battle_for(scenario, sequencer, rules)
    if rules:
        from game.lab.cautions import not_in_force

        warn("--rule", not_in_force(rule_values(rules), [battle.sequencer]))
    return battle


def battle_for(scenario: str, sequencer: str | None, rules: Sequence[str] | None) -> "Battle":
    from game.files.scenario.loading import load_battle

    sequencer = sequencer and sequencer_for(sequencer)
    return load_battle(scenario, sequencer=sequencer, rules=one_value_each(rules))


def built_in(battle: "Battle") -> "Battle":
    """For play with real miniatures, which goes by the written rules."""
    from game.model.own_code import is_own

    if is_own(battle.sequencer):
        raise BadInput("A sequencer of your own works in `play`, `simulate` and `compare`, but not here.")
    return battle


def fielded(
    battle: "Battle", fleets: Sequence[str] | None, rules: Mapping[str, object], *, quiet: bool = False
) -> "Battle":
    """`battle`, which was loaded with `rules`, with the fleets of --fleet and warnings of what is idle."""
    from game.files.scenario.overrides import class_changes_in

    changes = class_changes_in(rules, battle)
    battle = with_fleets(battle, fleets, changes, quiet=quiet)
    for name in () if quiet else sorted(changes.keys() - {ship.id for ship in battle.ships.values()}):
        warn(f"classes.{name}", [f"no unit of {printable(battle.name)} is of this class."])
    return battle


def with_fleets(
    battle: "Battle", fleets: Sequence[str] | None, classes: Mapping[str, Mapping[str, Any]], *, quiet: bool
) -> "Battle":
    """`battle` with the fleet files of --fleet. One that breaks its place's limits sails, with a warning."""
    if not fleets:
        return battle
    from game.files.fleet.reading import find_fleet, fleet_warnings, load_fleet
    from game.files.scenario.overrides import refitted
    from game.files.values import Mistake, pick
    from game.match.plan import Plan
    from game.model.inputs import IllegalInput

    plan = Plan(battle)
    for given in fleets:
        word, _, file = given.partition("=")
        if not (word.strip() and file):
            example = f"{battle.fleets[0].id}=my-fleet.toml"
            raise BadInput(f"--fleet {shown(given)}: write it as ID=FILE, such as {example}.")
        try:
            fleet = word if word in plan.vacancies else pick(word, plan.vacancies, "fleet")
        except Mistake as mistake:
            raise BadInput(f"--fleet: {mistake}. {mistake.suggestion}") from None
        if fleet in plan.lists:
            raise BadInput(f"--fleet {fleet} is given twice.")
        # The shell leaves a ~ alone after an equals sign.
        chosen = load_fleet(find_fleet(os.path.expanduser(file)))  # noqa: PTH111 (it never raises)
        try:
            plan.use_list(fleet, refitted(chosen, classes))
        except IllegalInput as refusal:
            raise BadInput(f"--fleet {fleet}: {file} cannot be used. {refusal}") from None
        if not quiet:
            warn(file, fleet_warnings(chosen, plan.vacancies[fleet].budget))
    return plan.battle


def warn(file: str, warnings: Sequence[str]) -> None:
    for warning in warnings:
        complain(f"{file}: warning: {warning}")


def seats_for(battle: "Battle", given: str | None, *, people: bool) -> tuple[str, ...]:
    """By default captains, with a person at the first fleet if `people` may play."""
    from game.files.code_files import load_code, means_a_file
    from game.match.seats import HUMAN, SEATS

    count = len(battle.fleets)
    if given is None:
        return (HUMAN if people else "captain", *["captain"] * (count - 1))
    words = [word.strip() for word in given.split(",")]
    seats = tuple(word if means_a_file(word) else word.lower() for word in words)
    for seat in seats:
        if seat == HUMAN and not people:
            raise BadInput("--seats: a human cannot play in a batch. Use `blindtide play`.")
        if seat not in SEATS and not means_a_file(seat):
            raise BadInput(f"--seats: unknown seat {shown(seat)}. {suggest(seat, SEATS)}")
    if len(seats) != count:
        fleets = ", ".join(fleet.id for fleet in battle.fleets)
        raise BadInput(f"--seats: {battle.name} needs {count} seats ({fleets}), not {len(seats)}.")
    return tuple(load_code(seat, "bot") if means_a_file(seat) else seat for seat in seats)


def within(flag: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise BadInput(f"{flag} must be from {least:,} to {most:,}, not {shown(value)}.")
    return value


def seed_for(seed: int) -> int:
    return within("--seed", seed, -LARGEST_SEED, LARGEST_SEED)


def matching(name: str) -> list[str]:
    """The files that * and ? stand for, which Windows' shells leave to the program. Raises FileError."""
    if not {"*", "?"} & set(name) or os.path.lexists(name):
        return [name]
    if not (found := glob.glob(name.replace("[", "[[]"))):  # noqa: PTH207 (it takes a whole path)
        raise FileError(name, "no file matches")
    return sorted(found)


def find_save(name: str) -> Path:
    """A path as given, or else a save of that name among the player's or the examples."""
    from game.data import EXAMPLE_SAVES
    from game.files.save.headers import save_files

    path = Path(name)
    if path.name != name or path.is_file():
        return path
    known = (*save_files(), *save_files(EXAMPLE_SAVES))
    return next((each for each in known if name in (each.name, each.stem)), path)
