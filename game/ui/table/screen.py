"""Table mode's big display."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.engine.table import may_say_order, sides_at_table
from game.files.problems import FileError
from game.files.save.tables import write_table
from game.match.table import Table
from game.model.inputs import Activate, Challenge, Nominate, Pass, Rolled
from game.model.requests import AskActivate, AskChallenge, AskNominate, Draw, Roll
from game.model.table import Done, MarkLoss, Pause, SayOrder, TableInput
from game.model.turn_events import ChallengeRolled, CubesDrawn, InitiativeRolled, SpecialsRolled
from game.story.rulebook import sequencer_lines
from game.story.words import sentence
from game.ui.art.palette import BRASS, MIST
from game.ui.pages.page import BAR, GAP, Page, bars
from game.ui.shell.app import App
from game.ui.table.by_hand import WAITING, chance_panel, order_panel
from game.ui.table.cubes import ON_PAINT, PAINT, army_emblem
from game.ui.table.fleets import FleetColumns, arrange
from game.ui.table.history import TableHistory
from game.ui.table.names import draw_name
from game.ui.table.panel import bag_panel, command_panel
from game.ui.table.words import caption, filling, prompt
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import Action, pressed
from game.ui.widgets.ui import Ui

_ROLLS = InitiativeRolled | SpecialsRolled | ChallengeRolled
BY_HAND = "Draw from a real bag and roll real dice, then enter what came out."
_PANEL = 364
_CAPTION = 100
_SETTLE = 0.3
"""Seconds after a move in which a second click is taken for a double click, and dropped."""


class TableScreen(Page):
    magnify = 1.5

    def __init__(self, app: App, table: Table, path: Path) -> None:
        super().__init__(app)
        self.table = table
        self.path = path
        self.nominees: list[str] = []
        self.said: list[str] = []
        """The order that the players are giving, so far."""
        self._saying = False
        self.caption = ""
        self._since_draw = self._since_move = 60.0
        self._changed()

    def rescue(self) -> Path:
        write_table(self.path, self.table.record())
        return self.path

    def update(self, dt: float) -> None:
        super().update(dt)
        self._since_draw += dt * self.app.settings.animation_speed
        self._since_move += dt

    def _changed(self) -> None:
        self.nominees, self.said = [], []
        self._saying = self.table.roster.players_say and may_say_order(self.table.state)
        self.caption = caption(self.table)
        match self.table.state.awaiting:
            case AskNominate(ready=(first, *_)) | AskActivate(options=(Activate(unit=first), *_)):
                self.controls.set_focus(f"unit.{first}")
            case Roll() | Draw():
                self.controls.set_focus(WAITING)
            case _:
                self.controls.set_focus("go")
        self._save()

    def _save(self) -> None:
        try:
            write_table(self.path, self.table.record())
        except FileError as error:
            self.app.warn(f"{sentence(error.problems[0].cause)}. Play can go on.")

    def give(self, given: TableInput) -> None:
        if self._since_move < _SETTLE and self.controls.double_click:
            return
        nominees = self.nominees
        if not self.app.attempt(self.table.submit, given):
            return
        self._moved(rolled=isinstance(given, Rolled))
        if isinstance(given, MarkLoss):
            if isinstance(ask := self.table.state.awaiting, AskNominate):
                self.nominees = [unit for unit in nominees if unit in ask.ready]
            if self.controls.focus_visible:
                self.controls.set_focus(f"loss.{given.unit}")

    def _moved(self, *, rolled: bool) -> None:
        self._since_move = 0
        if any(isinstance(event, CubesDrawn) for event in self.table.events):
            self._since_draw = 60 if self.app.settings.reduced_motion else 0
            self.app.sound.play("cube")
        elif rolled or any(isinstance(event, _ROLLS) for event in self.table.events):
            self.app.sound.play("dice")
        self._changed()

    def _choose(self, unit: str) -> None:
        ask, roster = self.table.state.awaiting, self.table.roster
        if not isinstance(ask, AskNominate):
            options = ask.options if isinstance(ask, AskActivate) else ()
            self.give(next((option for option in options if option.unit == unit), Activate(unit)))
        elif unit in self.nominees:
            self.nominees.remove(unit)
        elif unit not in ask.ready:
            self.app.refuse(
                f"The ready units of {roster.name_of(ask.fleet)} do not include {roster.name_of(unit)}."
            )
        elif len(self.nominees) == ask.most:
            self.app.refuse(f"No more than {ask.most} can be nominated.")
        else:
            self.nominees.append(unit)

    def _enter(self, value: str) -> None:
        moves = len(self.table.moves)
        self.table.enter(value)
        if len(self.table.moves) > moves:
            self._moved(rolled=value.isdigit())
        else:
            self._save()

    def _in_play(self) -> list[str]:
        return [side.id for side in sides_at_table(self.table.roster, self.table.state) if side.units]

    def _say(self, fleet: str) -> None:
        """Only the bag has an order to settle; otherwise play goes round from the first."""
        said = [*self.said, fleet]
        if self.table.roster.sequencer != "bag" or len(said) >= len(self._in_play()) - 1:
            self.give(SayOrder(tuple(said)))
        else:
            self.said = said

    def _set_saying(self, on: bool) -> None:
        self._saying, self.said = on, []
        self.controls.set_focus(WAITING)

    def _roll_for_order(self) -> None:
        if self.table.by_hand:
            self._set_saying(False)
        else:
            self._leave_to_computer()

    def _leave_to_computer(self) -> None:
        # Each of these buttons can stand where another did a moment ago.
        if not self.controls.double_click and isinstance(request := self.table.state.awaiting, Roll | Draw):
            self.give(self.table.chance(request))

    def _travel(self, move: Action) -> None:
        if self.said:
            self.said.pop()
        elif self.app.attempt(move):
            self._changed()

    def _set_by_hand(self, on: bool) -> None:
        """What is awaited now is still the players' to enter, or to hand over."""
        self.table.by_hand, at = on, self.table.state
        mid_round = any(at.turn.bag.values()) and at.awaiting not in (Pause("round_end"), Pause("over"))
        self.caption = filling(self.table.roster, at.turn.bag) if on and mid_round else caption(self.table)
        self._save()

    def handle(self, event: pygame.Event) -> bool:
        waiting = pressed(event, "D") and isinstance(self.table.state.awaiting, Roll | Draw)
        if waiting:
            self.app.refuse("Say who goes first." if self._saying else "Enter what came out, at the right.")
        return waiting

    def draw(self, ui: Ui) -> None:
        at, roster, window = self.table.state, self.table.roster, ui.rect
        self.backdrop.draw_behind(ui)
        main = FRect(0, BAR, window.w - _PANEL, window.h - 2 * BAR - _CAPTION)
        fleets = FleetColumns(ui, roster, at, (*self.nominees, *at.turn.nominees), self._choose, self.give)
        most = max(len(fleet.units) for fleet in roster.fleets)
        places = arrange(main.inflate(-32, -32), len(roster.fleets), most)
        for fleet, side, place in zip(roster.fleets, sides_at_table(roster, at), places, strict=True):
            fleets.draw(place, fleet, side, most)
        self._caption(ui, FRect(0, main.bottom, main.w, _CAPTION))
        side_panel = FRect(main.right, BAR, _PANEL, window.h - 2 * BAR)
        ui.panel(side_panel)
        ui.box((side_panel.topleft, (1, side_panel.h)), BRASS)
        inside = side_panel.inflate(-44, -24)
        if isinstance(at.awaiting, Roll | Draw):
            self._waiting(ui, inside, at.awaiting)
        elif at.turn.filled:
            bag_panel(ui, inside, roster, at, len(self.nominees), self._since_draw)
        else:
            command_panel(ui, inside, roster, at, self.table.events)
        bars(ui)
        self._prompt(ui)
        self._top(ui)

    def _caption(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect, alpha=0.88)
        width = rect.w - 48
        size = next((size for size in (30, 26) if ui.height(self.caption, width, size) < rect.h - 4), 22)
        top = rect.y + max(3, (rect.h - ui.height(self.caption, width, size)) / 2)
        ui.paragraph(self.caption, (24, top), width, size, align="centre", lines=3)

    def _waiting(self, ui: Ui, rect: FRect, request: Roll | Draw) -> None:
        """Leaving it to the computer has no key, and is not where the button that led here was."""
        table, above = self.table, FRect(rect.x, rect.y, rect.w, rect.h - 52)
        buttons: list[tuple[str, str, Action]] = []
        if self._saying:
            order_panel(ui, above, table.roster, self._in_play(), self.said, self._say)
            buttons.append(("roll", "Roll for it", self._roll_for_order))
        else:
            chance_panel(ui, above, table, request, self._enter)
            verb = "Roll" if isinstance(request, Roll) else "Draw"
            label = f"{verb} the rest for me" if table.entered else f"{verb} for me"
            buttons.append(("auto", label, self._leave_to_computer))
            if may_say_order(table.state):
                buttons.insert(0, ("say", "Say who is first", partial(self._set_saying, True)))
        cells = columns((rect.x, rect.bottom - 44, rect.w, 40), len(buttons))
        for (id, label, action), cell in zip(buttons, cells, strict=True):
            ui.button(id, cell, label, action)

    def _prompt(self, ui: Ui) -> None:
        at, roster = self.table.state, self.table.roster
        self.start_actions(ui)
        go = partial(self.action, ui, "go", style="primary")
        match at.awaiting:
            case AskNominate():
                refusal = "" if self.nominees else "First nominate at least one ready unit."
                go("Draw", partial(self.give, Nominate(tuple(self.nominees))), key="D", refusal=refusal)
            case AskActivate(may_stop=True):
                self.action(ui, "stop", "End the turn", partial(self.give, Pass()), key="E")
            case AskChallenge():
                go("Challenge", partial(self.give, Challenge()), key="C")
                self.action(ui, "decline", "Decline", partial(self.give, Pass()), key="N")
            case Pause(why=why) if why != "over":
                go("Next round" if why == "round_end" else "Done", partial(self.give, Done()), key="D")
        fleet, words = ("", "Say who goes first, or roll for it.") if self._saying else prompt(roster, at)
        x, top = GAP + 0.0, ui.rect.bottom - BAR + 4
        if fleet:
            colour, name = roster.colour_of(fleet), roster.name_of(fleet)
            spare = self.actions_end - ui.measure(words, 24) - 108
            wide = min(ui.measure(name, 24, "bold") + 1, max(190, spare))
            x = wide + 67
            ui.box((0, top, x + 1, BAR), PAINT[colour])
            ui.polygon([(x, top), (x + 20, top + 30), (x, top + 60)], PAINT[colour])
            ui.image(army_emblem(colour, ui.px(26)), (32, top + 30))
            draw_name(ui, name, FRect(54, top + 6, wide, 48), 24, ON_PAINT[colour], "bold")
            x += 36
        room = self.actions_end - x
        ui.text(words, (x, top + 30), 24 if ui.measure(words, 24) < room else 20, width=room)

    def _history(self) -> None:
        self.app.push(TableHistory(self.app, self.table))

    def _top(self, ui: Ui) -> None:
        table = self.table
        title = ui.text(f"Round {table.state.round}", (GAP, BAR / 2), 36, BRASS, "bold")
        ui.text(sequencer_lines()[table.roster.sequencer].title, (title.right + 20, BAR / 2 + 4), 24, MIST)
        x = ui.rect.right - GAP
        ui.toggle("by_hand", (x - 806, 10, 150, 40), "By hand", table.by_hand, self._set_by_hand, tip=BY_HAND)
        ui.button(
            "history",
            (x - 644, 10, 140, 40),
            "History",
            self._history,
            key="H",
            tip="What happened, and why.",
        )
        nothing = "" if table.can_undo or self.said else "There is nothing to undo."
        ui.button(
            "undo",
            (x - 496, 10, 170, 40),
            "Undo",
            partial(self._travel, table.undo),
            key="Ctrl+Z",
            refusal=nothing,
        )
        nothing = "" if table.can_redo and not self.said else "There is nothing to redo."
        ui.button(
            "redo",
            (x - 318, 10, 170, 40),
            "Redo",
            partial(self._travel, table.redo),
            key="Ctrl+Y",
            refusal=nothing,
        )
        ui.button("back", (x - 140, 10, 140, 40), "Leave", self.app.pop, key="Esc", tip="The game is saved.")
