"""All that has happened in a table game, a round at a time, with the rules behind each line."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.files.scenario.catalogue import naval_numbers
from game.match.table import Table
from game.model import turn_events as t
from game.model.table import (
    EventRolled,
    LossMarked,
    OrderSaid,
    Roster,
    TableEvent,
    TableState,
    apply_at_table,
)
from game.model.turn import HALF, SPECIAL, Turn
from game.sequencers.odds import challenge_odds
from game.story.baselines import baseline_rules
from game.story.turn_telling import cube_counts
from game.story.words import Telling, counted, percent
from game.ui.art.palette import INK, IVORY, RULE, SEPIA
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, card
from game.ui.table.cubes import cube_picture
from game.ui.table.terms import table_rule
from game.ui.table.words import held_by_choice, tell_at_table
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_NOTE = 22
_ALWAYS: dict[type, tuple[str, ...]] = {
    t.ChallengeDeclined: ("C6", "C11"),
    t.ChallengeRolled: ("C6", "C7", "C11"),
    t.BagFilled: ("B1", "B2", "B3"),
    t.UnitsNominated: ("B5", "B12"),
    t.CubesRemoved: ("B18",),
    t.HandResolved: ("B14",),
    t.PlayerTurnStarted: ("C2", "C8", "C3"),
    t.PlayerTurnStopped: ("C8", "C4"),
}
#: Under the bag, and under Command.
_BY_SYSTEM: dict[type, tuple[tuple[str, ...], tuple[str, ...]]] = {
    t.RoundStarted: (("B4", "B10"), ("C1",)),
    t.InitiativeRolled: (("B11",), ("C10",)),
    t.InitiativeSet: (("B4",), ("C4",)),
    t.InitiativeHeld: ((), ("C4",)),
    t.UnitActivated: (("B6", "B9"), ("C8",)),
    t.SpecialsRolled: ((), ("C13",)),
    EventRolled: (("B3",), ("C13",)),
    OrderSaid: (("B4",), ("C4",)),
    LossMarked: (("B18",), ("C8",)),
}


@dataclass(frozen=True, slots=True)
class Happening:
    before: TableState
    event: TableEvent
    telling: Telling


def happenings(table: Table, round: int) -> list[Happening]:
    at, found = TableState(Turn(table.roster.sequencer)), []
    for move in table.record().moves:
        for event in move.events if move.state.round == round else ():
            if not (telling := tell_at_table(table.roster, at, event)).minor:
                found.append(Happening(at, event, telling))
            at = apply_at_table(at, event)
        at = move.state
    return found


def _rule_names(roster: Roster, event: TableEvent) -> tuple[str, ...]:
    if names := baseline_rules(roster.sequencer, event):
        return names
    match event:
        case t.CubesDrawn():
            kinds = {event.fleet: "B6", HALF: "B7", SPECIAL: "B3"}
            return *dict.fromkeys(kinds.get(cube, "B8") for cube in event.cubes), "B13"
        case t.CubeSetAside():
            return ("B3", "B17") if event.cube == SPECIAL else ("B15", "B18")
        case t.UnitActivated(half=True):
            return "B7", "B9"
        case t.UnitActivated() if event.drawer not in ("", event.fleet):
            return "B8", "B16"
        case t.SpecialsRolled() | EventRolled() if roster.sequencer not in ("bag", "command"):
            return (f"{roster.sequencer}_events",)
    bag, command = _BY_SYSTEM.get(type(event), ((), ()))
    by_system = {"bag": bag, "command": command}.get(roster.sequencer, (roster.sequencer,))
    return _ALWAYS.get(type(event), by_system)


def _sums(roster: Roster, at: TableState, event: TableEvent) -> str:
    match event:
        case t.BagFilled():
            units = sum(event.cubes.get(fleet.id, 0) for fleet in roster.fleets)
            halves = counted(event.cubes.get(HALF, 0), "half cube")
            more = "" if roster.sequencer == "draw" else f", and {halves}"
            return f"{counted(units, 'unit')} in play: a cube each{more}."
        case t.CubesDrawn():
            held = f"The bag held {cube_counts(event.bag, roster.colour_of)}."
            if roster.rules.redraw_specials and event.bag.get(SPECIAL):
                return held  # replacements make the hand's size a matter of chance too
            ways = math.prod(math.comb(event.bag[cube], n) for cube, n in Counter(event.cubes).items())
            hands = math.comb(sum(event.bag.values()), len(event.cubes))
            return f"{held} This hand comes {ways:,} in {hands:,} times, or {percent(ways / max(1, hands))}."
        case t.ChallengeRolled():
            odds = challenge_odds(event.challenger_command, event.holder_command, event.bonus)
            return f"Such a challenge beats the holder {odds * 36} times in 36."
        case EventRolled():
            return f"It is row {event.row} of the {len(roster.event_table)} in your event table."
        case t.InitiativeHeld() if held_by_choice(at, event):
            return "The players chose, in place of a roll."
    return ""


def explained(roster: Roster, happening: Happening) -> list[tuple[str, str, str]]:
    """A heading, a note beside it and a paragraph: for the line with its sums, and then for each rule."""
    told, event = happening.telling, happening.event
    rules = (table_rule(roster, name, naval_numbers()) for name in _rule_names(roster, event))
    words = f"{told.caption or told.line} {_sums(roster, happening.before, event)}".strip()
    return [("Why?", "", words), *((each.heading, each.provenance, each.text) for each in rules)]


class TableHistory(Dialog):
    """The line that has the focus is the one explained."""

    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app, "History", "")
        self.table = table
        self._open(table.state.round)

    def _open(self, round: int) -> None:
        self.round, self.lines = round, happenings(self.table, round)
        self._choose(len(self.lines) - 1)
        self.controls.reveal(f"line.{self.chosen}")

    def enter(self) -> None:
        self.controls.set_focus(f"line.{self.chosen}")

    def _choose(self, index: int) -> None:
        self.chosen, self.why = index, explained(self.table.roster, self.lines[index])
        self.controls.scrolls.pop("why", None)

    def prepare(self) -> None:
        kind, _, index = (self.controls.focus or "").partition(".")
        if kind == "line" and int(index) != self.chosen and int(index) < len(self.lines):
            self._choose(int(index))

    def draw(self, ui: Ui) -> None:
        inside = card(ui, self.title, 1120, min(ui.rect.h - 160, 680))
        left = FRect(inside.x - 4, inside.y - 8, 600, inside.h - 48)
        self._list(ui, left)
        ui.box((left.right + 6, left.y, 1, left.h), RULE)
        self._why(ui, FRect(left.right + 22, left.y, inside.right - left.right - 14, left.h))
        rounds = {number: f"Round {number}" for number in range(1, self.table.state.round + 1)}
        ui.stepper("round", (inside.x, inside.bottom - 44, 220, 44), rounds, self.round, self._open)
        self._buttons(ui, inside)

    def _list(self, ui: Ui, view: FRect) -> None:
        width = view.w - SCROLL_MARGIN - 52
        heights = [ui.height(each.telling.line, width) + 12 for each in self.lines]
        with ui.scroll("lines", view, sum(heights)) as area:
            y = area.y
            for index, (each, tall) in enumerate(zip(self.lines, heights, strict=True)):
                row, y = FRect(area.x, y, area.w, tall - 2), y + tall
                dark = ui.row(
                    f"line.{index}", row, partial(self._choose, index), selected=index == self.chosen
                )
                if each.telling.fleet:
                    ui.image(
                        cube_picture(self.table.roster, each.telling.fleet, ui.px(26)),
                        (row.x + 20, row.y + 18),
                    )
                ui.paragraph(each.telling.line, (row.x + 42, row.y + 6), width, 18, IVORY if dark else INK)

    def _why(self, ui: Ui, view: FRect) -> None:
        width = view.w - SCROLL_MARGIN
        # A note has a line of its own: beside the heading, one of the two would be cut short.
        tall = sum(56 + _NOTE * bool(note) + ui.height(text, width) for _, note, text in self.why)
        with ui.scroll("why", view, tall) as area:
            y = area.y
            for heading, note, text in self.why:
                y = ui.heading(heading, (area.x, y), width)
                ui.text(note, (area.x, y + 8), 16, SEPIA, width=width)
                y = ui.paragraph(text, (area.x, y + _NOTE * bool(note)), width, 18, INK) + 10
