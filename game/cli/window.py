"""The commands that open a window. Each checks its input first, and only then imports pygame."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import options
from game.cli.terminal import BadInput

if TYPE_CHECKING:
    from game.match.match import Match


@contextmanager
def needing_a_display() -> Iterator[None]:
    from game.ui.shell.display import NoDisplayError

    try:
        yield
    except NoDisplayError as error:
        raise BadInput(str(error)) from None


def _open(screen: str, *arguments: object) -> None:
    with needing_a_display():
        from game.ui import launch

        raise typer.Exit(getattr(launch, screen)(*arguments))


def title() -> None:
    _open("title")


def play(
    what: Annotated[str, typer.Argument(metavar="SCENARIO|SAVE", help="A scenario's id or path, or a save.")],
    seats: options.Seats = None,
    sequencer: options.Sequencer = None,
    rules: options.Rules = None,
    seed: options.Seed = None,
    referee: Annotated[bool, typer.Option("--referee", help="Switch on the referee's tools.")] = False,
    fleets: options.Fleets = None,
) -> None:
    """Start a battle, or resume a saved one."""
    from game.model.own_code import CodeError

    try:
        match = match_for(what, seats, sequencer, rules, seed, referee, fleets)
    except CodeError as error:
        raise BadInput(f"{error}.") from None
    _open("play", match)


def match_for(
    what: str,
    seats: str | None,
    sequencer: str | None,
    rules: list[str] | None,
    seed: int | None,
    referee: bool,
    fleets: list[str] | None = None,
) -> "Match":
    from game.files.save.saves import is_save
    from game.files.scenario.loading import scenario_files
    from game.match.match import Match
    from game.match.saving import load_match
    from game.model.own_code import OwnCode

    if what in scenario_files() or not is_save(path := options.find_save(what)):
        battle = options.fielded(
            options.one_battle_for(what, sequencer, rules), fleets, options.one_value_each(rules)
        )
        seed = secrets.randbelow(10**9) if seed is None else options.seed_for(seed)
        return Match(battle, options.seats_for(battle, seats, people=True), seed, referee)
    named = options.sequencer_for(sequencer or "")
    match = load_match(path, sequencer=named if isinstance(named, OwnCode) else None)
    if (sequencer and not isinstance(match.battle.sequencer, OwnCode)) or rules or seed is not None:
        raise BadInput("A save keeps its own rules and dice: leave out --sequencer, --rule and --seed.")
    if fleets:
        raise BadInput("A save keeps its own ships: leave out --fleet.")
    if seats is not None:
        match = Match.resume(match.record(), seats=options.seats_for(match.battle, seats, people=True))
    match.referee |= referee
    return match


def replay(save: options.Save) -> None:
    """Watch a saved battle."""
    from game.files.save.saves import read_save

    _open("replay", read_save(options.find_save(save)))


def demo(booth: options.Booth = None) -> None:
    """Run a booth: AI battles until a visitor takes over."""
    from game.files.booth import load_booth

    _open("demo", load_booth(booth))


def table(
    scenario: Annotated[str | None, typer.Argument(help="Take the fleets from this scenario.")] = None,
    sequencer: options.BuiltInSequencer = None,
    rules: options.Rules = None,
) -> None:
    """Run the bag or Command alone, for a game with real miniatures."""
    if scenario is None and (sequencer or rules):
        raise BadInput("--sequencer and --rule need a scenario. Without one, choose them in the window.")
    _open("table", options.built_in(options.one_battle_for(scenario, sequencer, rules)) if scenario else None)
