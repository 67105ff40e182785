"""The commands that list, check and print files."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from game.cli import options
from game.cli.terminal import check_output, complain, say, say_json, say_table, write_output
from game.data import MAPS
from game.files.problems import FileError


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
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Scenarios, fleets, saves or table games.")
    ],
) -> None:
    """Validate scenarios, fleets, saves and table games, and list every mistake."""
    from game.cli.file_kinds import examine

    failed = False
    for name in files:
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
    sys.stdout.buffer.write(event_log(read_save(options.find_save(save)).events))
    sys.stdout.buffer.flush()


def sheet(
    scenario: options.Scenario,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")],
    sequencer: options.BuiltInSequencer = None,
    rules: options.Rules = None,
) -> None:
    """Write a printable sheet of rules, map and ship cards."""
    from game.story.sheet import sheet_html

    battle = options.built_in(options.battle_for(scenario, sequencer, rules))
    check_output(out)
    write_output(out, sheet_html(battle).encode())
    say(f"Wrote {out}. Open it in a browser to print it.")
