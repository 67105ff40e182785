"""Table mode's big display."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.engine.table import sides_at_table
from game.files.problems import FileError
from game.files.save.tables import write_table
from game.match.table import Table
from game.model.inputs import Activate, Challenge, Drawn, Nominate, Pass, Rolled
from game.model.requests import AskActivate, AskChallenge, AskNominate, Draw, Roll
from game.model.table import Done, MarkLoss, Pause, TableInput
from game.model.turn_events import ChallengeRolled, CubesDrawn, InitiativeRolled, SpecialsRolled
from game.story.rulebook import sequencer_lines
from game.story.words import sentence
from game.ui.art import icons
from game.ui.art.palette import BRASS, FLEET, IVORY, MIST, ON_CUBE, SLATE
from game.ui.pages.page import BAR, GAP, Page, bars
from game.ui.shell.app import App
from game.ui.table.fleets import FleetColumns, arrange
from game.ui.table.panel import bag_panel, command_panel, cube_name
from game.ui.table.words import caption, prompt
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui

_ROLLS = InitiativeRolled | SpecialsRolled | ChallengeRolled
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
        self.entered: list[str] = []
        """The faces or cubes of a roll or a draw by hand, so far."""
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
        self.nominees, self.entered = [], []
        self.caption = caption(self.table)
        match self.table.state.awaiting:
            case AskNominate(ready=(first, *_)) | AskActivate(options=(Activate(unit=first), *_)):
                self.controls.set_focus(f"unit.{first}")
            case Roll() | Draw():
                self.controls.set_focus("auto")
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
        if not self.app.attempt(self.table.submit, given):
            return
        self._since_move = 0
        if any(isinstance(event, CubesDrawn) for event in self.table.events):
            self._since_draw = 60 if self.app.settings.reduced_motion else 0
            self.app.sound.play("cube")
        elif isinstance(given, Rolled) or any(isinstance(event, _ROLLS) for event in self.table.events):
            self.app.sound.play("dice")
        self._changed()
        if isinstance(given, MarkLoss) and self.controls.focus_visible:
            self.controls.set_focus(f"loss.{given.unit}")

    def _choose(self, unit: str) -> None:
        ask, roster = self.table.state.awaiting, self.table.roster
        if not isinstance(ask, AskNominate):
            options = ask.options if isinstance(ask, AskActivate) else ()
            self.give(next((option for option in options if option.unit == unit), Activate(unit)))
        elif unit in self.nominees:
            self.nominees.remove(unit)
        elif unit not in ask.ready:
            self.app.refuse(
                f"{roster.name_of(unit)} is not one of the ready units of {roster.name_of(ask.fleet)}."
            )
        elif len(self.nominees) == ask.most:
            self.app.refuse(f"No more than {ask.most} can be nominated.")
        else:
            self.nominees.append(unit)

    def _enter(self, request: Roll | Draw, value: str) -> None:
        self.entered.append(value)
        if len(self.entered) == request.count:
            values, self.entered, self._since_move = tuple(self.entered), [], _SETTLE
            self.give(Rolled(tuple(map(int, values))) if isinstance(request, Roll) else Drawn(values))

    def _travel(self, move: Action) -> None:
        if self.entered:
            self.entered.pop()
        elif self.app.attempt(move):
            self._changed()

    def _set_by_hand(self, on: bool) -> None:
        self.table.by_hand = on
        if not on and isinstance(request := self.table.state.awaiting, Roll | Draw):
            self.give(self.table.chance(request))
        self._save()

    def draw(self, ui: Ui) -> None:
        at, roster, window = self.table.state, self.table.roster, ui.rect
        self.backdrop.draw_behind(ui)
        main = FRect(0, BAR, window.w - _PANEL, window.h - 2 * BAR - _CAPTION)
        fleets = FleetColumns(
            ui, roster.name_of, at, (*self.nominees, *at.turn.nominees), self._choose, self.give
        )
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
            self._by_hand(ui, inside, at.awaiting)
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

    def _by_hand(self, ui: Ui, rect: FRect, request: Roll | Draw) -> None:
        roster, note = self.table.roster, f"{len(self.entered)} of {request.count} entered"
        y = ui.heading("Your roll" if isinstance(request, Roll) else "Your draw", rect.topleft, rect.w, note)
        size = ui.px(min(56, rect.w / request.count))
        for index in range(request.count):
            picture = icons.empty_slot(size, SLATE)
            if index < len(self.entered):
                value = self.entered[index]
                picture = (
                    icons.die(int(value), size)
                    if isinstance(request, Roll)
                    else icons.cube(roster.colour_of(value), size)
                )
            ui.image(picture, (rect.x + index * size / ui.scale, y + 30), "midleft")
        y += 76
        if isinstance(request, Roll):
            for face in range(1, 7):
                cell = columns((rect.x, y + (face - 1) // 3 * 108, rect.w, 100), 3)[(face - 1) % 3]
                if ui.hotspot(f"die.{face}", cell, partial(self._enter, request, str(face)), key=str(face)):
                    ui.box(cell, SLATE, BRASS, radius=8)
                ui.image(icons.die(face, ui.px(80)), cell.center)
            return
        for index, (cube, count) in enumerate(request.bag):
            row, left = FRect(rect.x, y + index * 62, rect.w, 56), count - self.entered.count(cube)
            refusal = "" if left else "There is no such cube left in the bag."
            enter = partial(self._enter, request, cube)
            hot = ui.hotspot(f"cube.{cube}", row, enter, refusal=refusal, key=str(index + 1))
            ui.box(row, SLATE if hot and left else None, BRASS if hot and left else SLATE, radius=6)
            ui.image(icons.cube(roster.colour_of(cube), ui.px(44)), (row.x + 30, row.centery))
            ui.text(
                cube_name(roster, cube),
                (row.x + 62, row.centery),
                20,
                IVORY if left else MIST,
                width=row.w - 180,
            )
            ui.text(f"{left} left", (row.right - 52, row.centery), 18, MIST, anchor="midright")
            ui.key_cap(str(index + 1), (row.right - 12, row.centery), "midright")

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
            case Roll() | Draw() as request:
                label = "Roll for me" if isinstance(request, Roll) else "Draw for me"
                self.action(ui, "auto", label, partial(self.give, self.table.chance(request)), key="D")
            case Pause(why=why) if why != "over":
                go("Next round" if why == "round_end" else "Done", partial(self.give, Done()), key="D")
        fleet, words = prompt(roster, at)
        x, top = GAP + 0.0, ui.rect.bottom - BAR + 4
        if fleet:
            colour, name = roster.colour_of(fleet), roster.name_of(fleet)
            x = min(ui.measure(name, 24, "bold"), 190) + 68
            ui.box((0, top, x + 1, BAR), FLEET[colour])
            ui.polygon([(x, top), (x + 20, top + 30), (x, top + 60)], FLEET[colour])
            ui.image(icons.emblem(colour, ui.px(26), ON_CUBE[colour]), (32, top + 30))
            ui.text(name, (54, top + 30), 24, ON_CUBE[colour], "bold", width=190)
            x += 36
        room = self.actions_end - x
        ui.text(words, (x, top + 30), 24 if ui.measure(words, 24) < room else 20, width=room)

    def _top(self, ui: Ui) -> None:
        table = self.table
        title = ui.text(f"Round {table.state.round}", (GAP, BAR / 2), 36, BRASS, "bold")
        ui.text(sequencer_lines()[table.roster.sequencer].title, (title.right + 20, BAR / 2 + 4), 24, MIST)
        x = ui.rect.right - GAP
        ui.toggle(
            "by_hand", (x - 790, 10, 280, 40), "Cubes and dice by hand", table.by_hand, self._set_by_hand
        )
        nothing = "" if table.can_undo or self.entered else "There is nothing to undo."
        ui.button(
            "undo",
            (x - 496, 10, 170, 40),
            "Undo",
            partial(self._travel, table.undo),
            key="Ctrl+Z",
            refusal=nothing,
        )
        nothing = "" if table.can_redo and not self.entered else "There is nothing to redo."
        ui.button(
            "redo",
            (x - 318, 10, 170, 40),
            "Redo",
            partial(self._travel, table.redo),
            key="Ctrl+Y",
            refusal=nothing,
        )
        ui.button("back", (x - 140, 10, 140, 40), "Leave", self.app.pop, key="Esc", tip="The game is saved.")
