"""Taking a pasted or dropped list into the lineup. Nothing that was entered is replaced unasked."""

from collections.abc import Callable
from functools import partial

from game.files import limits
from game.files.problems import FileError
from game.files.table_lists import ArmyList, read_army_list, read_event_table
from game.match.lineup import Lineup, own_units
from game.story.words import counted, sentence
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, Picker
from game.ui.table.terms import terms


def refuse_list(app: App, error: FileError) -> None:
    app.push(
        Dialog(app, "This list cannot be used", f"{sentence(str(error.problems[0]))}. Nothing has changed.")
    )


def _add_or_replace(app: App, title: str, there: str, take: Callable[[bool], object]) -> None:
    answers = {"Add to them": partial(take, True), "Replace them": partial(take, False), "Cancel": None}
    app.push(Dialog(app, title, there, answers))


def take_army_list(app: App, lineup: Lineup, text: str, fleet: str = "", title: str = "") -> None:
    """With no `fleet`, it goes to the first that is not entered yet, or the player is asked."""
    try:
        army = read_army_list(text)
    except FileError as error:
        refuse_list(app, error)
        return
    roster, into = lineup.roster, partial(_into, app, lineup, army, army.title or title)
    if fleet := fleet or next((each.id for each in roster.fleets if not own_units(each)), ""):
        into(fleet)
    else:
        names = {each.id: roster.name_of(each.id) for each in roster.fleets}
        app.push(Picker(app, f"Which {terms(roster).side} is this list for?", names, into))


def _into(app: App, lineup: Lineup, army: ArmyList, title: str, fleet: str) -> None:
    units = counted(len(army.units), "unit")

    def take(add: bool) -> None:
        if app.attempt(partial(lineup.take_list, fleet, army.units, title, add=add)):
            passed = ", ".join(army.passed_over[:4]) + ", and more" * (len(army.passed_over) > 4)
            app.toast(f"Read {units}." + f" Passed over, as headings or wargear: {passed}." * bool(passed))

    if own := own_units(lineup.fleet(fleet)):
        there = f"{lineup.roster.name_of(fleet)} already has {counted(len(own), 'unit')}."
        _add_or_replace(app, f"A list of {units}", there, take)
    else:
        take(False)


def take_event_table(app: App, lineup: Lineup, text: str) -> None:
    try:
        events = read_event_table(text)
    except FileError as error:
        refuse_list(app, error)
        return
    own = tuple(event for event in lineup.roster.event_table if event.strip())

    def take(add: bool) -> None:
        if len(table := own * add + events) > limits.TABLE_EVENTS:
            app.refuse(f"That would make {len(table)} events, and the limit is {limits.TABLE_EVENTS}.")
        else:
            lineup.set_events(table)

    if own:
        there = f"The table already has {counted(len(own), 'event')}."
        _add_or_replace(app, f"A list of {counted(len(events), 'event')}", there, take)
    else:
        take(False)
