"""The commands that list, check and print files."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import options
from game.cli.outputs import guard, sources, write_output
from game.cli.terminal import BadInput, complain, say, say_bytes, say_json, say_table
from game.data import MAPS
from game.files.problems import FileError

if TYPE_CHECKING:
    from game.model.numbers import HouseRules


def scenarios(as_json: options.Json = False) -> None:
    """List the shipped scenarios and your own."""
    from game.files.paths import scenarios_dir
    from game.files.scenario.loading import list_scenarios

    listing = list_scenarios()
    sound = [(each, each.battle) for each in listing if each.battle]
    if as_json:
        say_json(
            [
                {"id": each.id, "name": battle.name, "fleets": len(battle.fleets), "path": str(each.path)}
                | {"summary": battle.summary, "sequencer": battle.sequencer, "shipped": each.shipped}
                for each, battle in sound
            ]
        )
    else:
        rows = ((each.id, b.name, str(len(b.fleets)), b.sequencer, b.summary) for each, b in sound)
        say_table(("Id", "Name", "Fleets", "Sequencer", "Summary"), rows, right=(2,))
        say(f"\nThe shipped ones, to copy, are in {MAPS}")
        say(f"Your own go in {scenarios_dir()}")
    for each in listing:
        if each.error:
            complain(str(each.error))


def classes(as_json: options.Json = False) -> None:
    """List the ship classes, their points, and how many a fleet may have."""
    from dataclasses import asdict

    from game.files.scenario.catalogue import fleet_limits, ship_classes

    limits, ships = fleet_limits(), ship_classes().values()
    if as_json:
        say_json([asdict(ship) | {"most": limits.most.get(ship.id, 0)} for ship in ships])
        return
    numbers = ("speed", "hull", "crew", "broadside", "bow", "command", "points")
    rows = (
        (
            ship.id, ship.role, *(f"{getattr(ship, key):g}" for key in numbers),
            str(limits.most.get(ship.id, 0)), ", ".join(ship.traits),
        )
        for ship in ships
    )  # fmt: skip
    say_table(("Id", "Role", *map(str.title, numbers), "Most", "Traits"), rows, right=tuple(range(2, 10)))
    say(f"\nA standard fleet has {limits.budget} points and one flagship. Most is its limit of units.")
    say("A squadron is three vessels, and its numbers and points are for each.")


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Any files that the game reads.")],
) -> None:
    """List every mistake in scenarios, fleets, campaigns, booths, saves, table games and army lists."""
    from game.cli.file_kinds import examine

    failed, names = False, []
    for given in files:
        try:
            names += options.matching(given)
        except FileError as error:
            complain(str(error))
            failed = True
    for name in names:
        try:
            verdict = examine(name)
        except FileError as error:
            complain(str(error))
            failed = True
        else:
            say(f"{name}: ok, {verdict.description}")
            options.warn(name, verdict.warnings)
    raise typer.Exit(2 if failed else 0)


def log(save: options.Save) -> None:
    """Print a save's events as JSON Lines."""
    from game.files.save.codec import event_log
    from game.files.save.saves import read_save

    # As bytes: the log is UTF-8 with plain newlines, whatever the terminal's own habits.
    say_bytes(event_log(read_save(options.find_save(save)).events))


def sheet(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")],
    scenario: Annotated[
        str | None,
        typer.Argument(metavar="[SCENARIO]", help="A scenario's id, or a path. A take-away needs none."),
    ] = None,
    sequencer: options.BuiltInSequencer = None,
    rules: options.Rules = None,
    parts: Annotated[
        list[str] | None,
        typer.Option(
            "--part",
            metavar="NAME",
            help="Only setup, rules, cards or cutouts; or a one-page take-away of bag, command or classic."
            " Repeatable.",
        ),
    ] = None,
) -> None:
    """Write pages to print and play from: map, rules, cards and cut-outs."""
    from game.story.paper.sheet import BATTLE_PARTS, TAKEAWAYS, sheet_html, takeaway_html

    chosen = _parts(parts or (), (*BATTLE_PARTS, *TAKEAWAYS)) or BATTLE_PARTS
    guard({"--out": out}, sources(scenario))
    if scenario is not None:
        html = sheet_html(options.built_in(options.one_battle_for(scenario, sequencer, rules)), chosen)
    elif not set(chosen) <= set(TAKEAWAYS):
        raise BadInput(
            "Name a SCENARIO, such as first-blood. Only --part bag, command or classic needs none."
        )
    elif sequencer is not None or "sequencer" in options.rule_values(rules):
        raise BadInput("--sequencer needs a scenario. --part chooses a take-away's system.")
    else:
        html = takeaway_html(chosen, _house_rules(rules))
    write_output(out, html.encode())
    say(f"Wrote {out}. Open it in a browser, and print it at 100%.")


def _parts(given: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    from game.files.values import Mistake, pick

    try:
        return tuple({pick(word, known, "part"): 0 for each in given for word in each.split(",")})
    except Mistake as mistake:
        raise BadInput(f"--part: {mistake}. {mistake.suggestion}") from None


def _house_rules(rules: Sequence[str] | None) -> "HouseRules":
    from game.files.scenario.loading import checked_rules
    from game.model.numbers import HouseRules

    return HouseRules(**checked_rules(options.one_value_each(rules)))
