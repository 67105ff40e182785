"""Taking a pasted or dropped list into the lineup. Nothing that was entered is replaced unasked."""

from collections.abc import Callable
from functools import partial

import pygame

from game.files import limits
from game.files.army_lists import ArmyList, read_army_list
from game.files.problems import FileError
from game.files.table_lists import read_event_table
from game.match.lineup import Lineup, own_units
from game.story.words import counted, sentence
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, Picker
from game.ui.table.terms import terms


def refuse_list(app: App, error: FileError) -> None:
    cause = sentence(str(error.problems[0])).removesuffix(".")
    app.push(Dialog(app, "This list cannot be used", f"{cause}. Nothing has changed."))


def paste_list(app: App, take: Callable[[str], object]) -> None:
    if (text := pygame.scrap.get_text()).strip():
        take(text)
    else:
        advice = "The clipboard has no text. Copy a list in another program first, or drop its file here."
        app.push(Dialog(app, "Nothing to paste", advice))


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
        listed, notes = army.units, [f"Read {units}."]
        if not (army.gives_command or add):
            # All at Command 1, it would lose most rolls for the initiative, and nobody would know why.
            leader, command = listed[0][0], lineup.rival_command(fleet)
            listed = ((leader, command), *listed[1:])
            notes.append(f"The list gives no Command, so {leader} got {command}, to match the best rival.")
        if not app.attempt(partial(lineup.take_list, fleet, listed, title, add=add)):
            return
        unused = [army.title] * (army.title not in ("", lineup.fleet(fleet).name))
        if passed := [*unused, *army.passed_over]:
            some = ", ".join(passed[:4]) + ", and more" * (len(passed) > 4)
            notes.append(f"Passed over, as headings or wargear: {some}.")
        app.toast(" ".join(notes))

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
