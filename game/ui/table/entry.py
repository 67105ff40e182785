"""Entering a game for table mode. What is entered is kept, from one launch to the next."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.files import limits
from game.files.problems import FileError
from game.files.save.armies import read_entry, write_entry
from game.files.save.tables import new_path, table_files
from game.files.scenario.loading import is_scenario, list_scenarios, load_battle
from game.files.table_lists import LIST_SUFFIXES, list_text
from game.match.lineup import Lineup
from game.match.saving import latest_table, load_table
from game.match.table import Table
from game.model.battle import Battle
from game.model.table import Roster
from game.story.words import counted, one_of
from game.ui.art.palette import BRASS
from game.ui.art.text import clean
from game.ui.pages.choices import house_rules, sequencer_choice
from game.ui.pages.page import BAR, Page
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, Picker
from game.ui.table.armies_tab import ArmiesTab
from game.ui.table.game_tabs import EventsTab, options_tab
from game.ui.table.pasting import refuse_list, take_army_list, take_event_table
from game.ui.table.screen import BY_HAND, TableScreen
from game.ui.table.terms import house_lines, system_lines, terms
from game.ui.widgets.controls import Action, pressed
from game.ui.widgets.ui import Ui

_STORE_EVERY = 1.0


def _who_plays(roster: Roster) -> str:
    return " against ".join(roster.name_of(fleet.id) for fleet in roster.fleets)


def _game_row(table: Table, path: Path) -> str:
    """Enough to tell two games of the same armies apart. Raises OSError."""
    at, system = table.state, system_lines(table.roster)[table.roster.sequencer].title
    stage = "over" if at.over else f"{counted(len(at.turn.marks), 'unit')} acted"
    when = f"{datetime.fromtimestamp(path.stat().st_mtime).astimezone():%d %B %Y, %H:%M:%S}".lstrip("0")
    return f"{_who_plays(table.roster)}\n{system}, round {at.round}, {stage} · {when}"


class EntryScreen(Page):
    def __init__(self, app: App, battle: Battle | None = None) -> None:
        super().__init__(app)
        try:
            rosters, self.by_hand = read_entry()
        except FileError as error:
            app.warn(str(error))
            rosters, self.by_hand = (), False
        self.lineup = Lineup(rosters)
        self._stored, self._since_stored = self._entered(), 0.0
        self._warned = False
        if battle:
            self.lineup.take_scenario(battle)
        self.tab = "fleets"
        self._armies = ArmiesTab(app, self.controls, self.lineup)
        self._events = EventsTab(app, self.controls, self.lineup)
        self.saved: tuple[Table, Path] | None = None
        self._given, self._played = battle is not None, True

    def enter(self) -> None:
        if not self._played:
            return  # only a card has closed
        self.saved, warnings = latest_table()
        for warning in warnings:
            self.app.warn(warning)
        if self.controls.focus in (None, "start"):
            self.controls.set_focus("resume" if self.saved and not self._given else "start")
        self._given = self._played = False

    def _entered(self) -> tuple[tuple[Roster, ...], bool]:
        return tuple(self.lineup.rosters), self.by_hand

    def _store(self) -> None:
        self._since_stored = 0
        if (entered := self._entered()) == self._stored:
            return
        try:
            write_entry(*entered)
            self._stored = entered
        except FileError as error:
            if not self._warned:
                self.app.warn(f"What you enter will not be kept. {error}")
            self._warned = True

    def update(self, dt: float) -> None:
        super().update(dt)
        self._since_stored += dt
        if self._since_stored > _STORE_EVERY:
            self._store()

    def update_covered(self, dt: float) -> None:
        self.update(dt)

    def hide(self) -> None:
        super().hide()
        self._store()

    def leave(self) -> None:
        self._store()

    def rescue(self) -> None:
        self._store()

    def handle(self, event: pygame.Event) -> bool:
        if not pressed(event, "Ctrl+V"):
            return False
        if self.tab == "events":
            self._events.paste()
        else:
            self.tab = "fleets"
            self._armies.paste()
        return True

    def dropped(self, path: Path) -> bool:
        if self.app.scene is not self:
            return False
        if is_scenario(path):
            try:
                self.lineup.take_scenario(load_battle(path))
            except FileError as error:
                self.app.push(Dialog(self.app, "This scenario cannot be used", str(error)))
            return True
        try:
            if path.suffix.lower() not in ("", *LIST_SUFFIXES):
                raise FileError(
                    path, f"a list must be plain text ({', '.join(LIST_SUFFIXES)}). Copy and paste it instead"
                )
            text = list_text(path)
        except FileError as error:
            refuse_list(self.app, error)
            return True
        if self.tab == "events":
            take_event_table(self.app, self.lineup, text)
        else:
            self.tab = "fleets"
            take_army_list(self.app, self.lineup, text, title=clean(path.stem)[: limits.TABLE_NAME_LENGTH])
        return True

    def _pick_scenario(self) -> None:
        battles = {each.id: each.battle for each in list_scenarios() if each.battle}
        options = {id: f"{battle.name} ({len(battle.fleets)} fleets)" for id, battle in battles.items()}
        title = "Take the fleets of a scenario"
        self.app.push(Picker(self.app, title, options, lambda id: self.lineup.take_scenario(battles[id])))

    def _play(self, table: Table, path: Path) -> None:
        self._played = True
        self.app.push(TableScreen(self.app, table, path))

    def _resume(self) -> None:
        games: dict[str, tuple[Table, Path]] = {}
        options = {}
        for path in table_files():
            with suppress(FileError, OSError):
                id, table = str(len(games)), load_table(path)
                options[id], games[id] = _game_row(table, path), (table, path)
        if len(games) == 1:
            self._play(*games["0"])
        else:
            self.app.push(Picker(self.app, "Resume a game", options, lambda id: self._play(*games[id])))

    def _start(self) -> None:
        roster = self.lineup.roster
        if nameless := [id for id, name in roster.names.items() if not name.strip()]:
            self.tab = "fleets"
            self.controls.set_focus(f"name.{nameless[0]}")
            self.app.refuse(f"Every {terms(roster).side} and unit needs a name.")
            return
        roster = replace(roster, event_table=tuple(event for event in roster.event_table if event.strip()))
        fresh = Table(roster, secrets.randbits(32), self.by_hand)
        if (
            not self.saved
            or self.saved[0].state.over
            or _who_plays(self.saved[0].roster) != _who_plays(roster)
        ):
            self._play(fresh, new_path())
        elif self.saved[0].can_undo:
            self._ask_to_resume(*self.saved, fresh)
        else:
            self._play(fresh, self.saved[1])  # nothing was played in it

    def _ask_to_resume(self, table: Table, path: Path, fresh: Table) -> None:
        message = f"{_who_plays(table.roster)}, round {table.state.round}. It is kept if you start another."
        if table.roster != fresh.roster:
            message += " What you have changed here applies only to a new game."
        answers: dict[str, Action | None] = {
            "Resume it": partial(self._play, table, path),
            "New game": lambda: self._play(fresh, new_path()),
            "Cancel": None,
        }
        self.app.push(Dialog(self.app, "A game is under way", message, answers))

    def draw(self, ui: Ui) -> None:
        body = self.frame(ui, "Table mode", "The bag or Command, for miniatures in any game system")
        ui.paper(body, framed=True)
        self._bar(ui, FRect(body.x, body.y, body.w, 64))
        ui.dark = False
        inside, lineup = FRect(body.x + 20, body.y + 76, body.w - 32, body.h - 88), self.lineup
        if self.tab == "rules":
            lines = house_lines(lineup.roster)
            house_rules(ui, inside, lineup.roster.rules, lambda rules: lineup.change(rules=rules), lines)
        elif self.tab == "options":
            options_tab(ui, inside, self.app, lineup)
        else:
            (self._events if self.tab == "events" else self._armies).draw(ui, inside)
        self.back(ui)
        self._history(ui)
        self._actions(ui)

    def _bar(self, ui: Ui, bar: FRect) -> None:
        ui.panel(bar)
        y, roster = bar.y + 12, self.lineup.roster
        tabs = {
            "fleets": terms(roster).sides.title(),
            "options": "Options",
            "events": "Events",
            "rules": "House rules",
        }
        ui.choice("tab", (bar.x + 20, y, 480, 40), tabs, self.tab, partial(setattr, self, "tab"))
        ui.box((bar.x + 513, y, 2, 40), BRASS)
        place, lines = FRect(bar.x + 528, y, 540, 40), system_lines(roster)
        sequencer_choice(ui, place, roster.sequencer, lambda name: self.lineup.change(sequencer=name), lines)
        rect, change = (bar.right - 150, y, 140, 40), partial(setattr, self, "by_hand")
        ui.toggle("by_hand", rect, "By hand", self.by_hand, change, tip=BY_HAND)

    def _history(self, ui: Ui) -> None:
        lineup, y = self.lineup, ui.rect.bottom - BAR + 11
        nothing = "" if lineup.rosters[1:] else "There is nothing to undo."
        ui.button("undo", (182, y, 84, 44), "Undo", lineup.undo, key="Ctrl+Z", refusal=nothing)
        nothing = "" if lineup.undone else "There is nothing to redo."
        ui.button("redo", (274, y, 84, 44), "Redo", lineup.redo, key="Ctrl+Y", refusal=nothing)
        ui.button(
            "clear", (366, y, 84, 44), "Clear", lineup.clear, tip="Begin again. Undo brings it all back."
        )

    def _actions(self, ui: Ui) -> None:
        roster, words = self.lineup.roster, terms(self.lineup.roster)
        self.action(ui, "start", "Start", self._start, style="primary")
        if self.saved:
            table = self.saved[0]
            self.action(
                ui, "resume", f"Resume round {table.state.round}", self._resume, tip=_who_plays(table.roster)
            )
        self.action(ui, "scenario", "From a scenario…", self._pick_scenario)
        if self.tab == "fleets":
            full = f"Four {words.sides} is the most." if len(roster.fleets) == limits.FLEETS[1] else ""
            self.action(ui, "add_fleet", f"Add {one_of(words.side)}", self.lineup.add_fleet, refusal=full)
