"""Sheets laid over a battle or a replay: the briefing, the odds of every hand, and "Why?"."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.match.seats import HUMAN
from game.model.battle import Battle
from game.model.own_code import short_name
from game.model.state import State
from game.model.turn import HALF, SPECIAL, Turn
from game.sequencers.odds import hand_odds
from game.story.company import alliances, reinforcements
from game.story.own_rules import with_code
from game.story.rulebook import sequencer_lines
from game.story.tips import hazard_tip, objective_tip, weather_tip
from game.story.why import why
from game.story.words import counted, percent, spelt
from game.ui.art import icons
from game.ui.art.palette import INK, RULE, SEPIA
from game.ui.battle.panels.marks import draw_cube
from game.ui.battle.playback import Entry
from game.ui.shell.app import App
from game.ui.shell.dialog import card
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import pressed
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

#: A heading, a note beside it, and a paragraph. Any may be empty.
Section = tuple[str, str, str]


class Sheet(Scene):
    overlay = True

    def sections(self, ui: Ui, title: str, sections: Sequence[Section], width: float = 780) -> FRect:
        """Lay out a scrolling sheet, and return the strip along its foot for buttons."""
        room = width - SCROLL_MARGIN
        tall = sum(44 * bool(head) + (ui.height(text, room) + 12) * bool(text) for head, _, text in sections)
        shown = min(tall + 10, ui.rect.h - 250)
        inside = card(ui, title, width, shown + 56)
        with ui.scroll("sheet.text", (inside.x - 4, inside.y - 4, inside.w + 4, shown), tall) as area:
            y = area.y
            for head, note, text in sections:
                if head:
                    y = ui.heading(head, (area.x, y), room, note) - 2
                if text:
                    y = ui.paragraph(text, (area.x, y), room) + 12
        return FRect(inside.x, inside.bottom - 44, inside.w, 44)

    def closer(self, ui: Ui, foot: FRect, label: str = "Close", key: str = "Esc") -> None:
        width = ui.button_width(label, key) + 24
        ui.button(
            "sheet.close",
            (foot.right - width, foot.y, width, 44),
            label,
            self.app.pop,
            key=key,
            style="primary",
        )

    def handle(self, event: pygame.Event) -> bool:
        if pressed(event, "Esc"):
            self.app.pop()
        return pressed(event, "Esc")

    def enter(self) -> None:
        self.controls.set_focus("sheet.close")


class BriefingSheet(Sheet):
    def __init__(self, app: App, battle: Battle, state: State, seats: Sequence[str]) -> None:
        super().__init__(app)
        self._title, self._begun = battle.name, state.round > 0
        share, whole = battle.numbers.withdraw_share
        side = "side" if alliances(battle) else "fleet"
        winning = (
            f"A fleet withdraws once it has lost over {share}/{whole} of its points, and the last {side} "
            f"left wins. After {counted(battle.rounds, 'round')}, the most points scored wins."
        )
        goals = dict.fromkeys(objective_tip(battle, objective) for objective in battle.objectives)
        sequencer = sequencer_lines()[with_code(battle, state.turn.sequencer)]
        self._sections: list[Section] = [
            ("", "", " ".join((battle.briefing or battle.summary).split())),
            ("", "", f"{_sides(battle, seats)} {alliances(battle)}".strip()),
            ("", "", reinforcements(battle)),
            ("How to win", "", winning),
            *(("", "", f"{goal.title}. {goal.text}") for goal in goals),
            ("Who acts next", sequencer.title, sequencer.text),
        ]
        if self._begun:
            tips = [
                weather_tip(battle, state),
                *(hazard_tip(battle, state, each) for each in state.hazards.values()),
            ]
            self._sections += dict.fromkeys((tip.title, "now", tip.text) for tip in tips)
        self._sections.append(("", "", battle.credit))

    def draw(self, ui: Ui) -> None:
        foot = self.sections(ui, self._title, self._sections)
        ui.text("The line along the bottom always says what to do. F1 is help.", foot.midleft, 16, SEPIA)
        if self._begun:
            self.closer(ui, foot)
        else:
            self.closer(ui, foot, "To battle", "Enter")


def _sides(battle: Battle, seats: Sequence[str]) -> str:
    who = {seat: f"The computer ({short_name(seat)}) commands" for seat in seats}
    who[HUMAN] = "You command" if seats.count(HUMAN) == 1 else "A player commands"
    return " ".join(
        f"{who[seat]} {battle.name_of(fleet.id)}, in {fleet.colour}."
        for fleet, seat in sorted(zip(battle.fleets, seats, strict=True), key=lambda pair: pair[1] != HUMAN)
    )


class WhySheet(Sheet):
    """The rule behind a line of the log, with this battle's numbers."""

    def __init__(self, app: App, battle: Battle, log: Sequence[Entry], entry: Entry) -> None:
        super().__init__(app)
        self._battle, self._log = battle, list(log)
        self._show(next((i for i, each in enumerate(log) if each.index == entry.index), len(log) - 1))

    def _show(self, place: int) -> None:
        self._place, entry = place, self._log[place]
        self.why = why(self._battle, entry.before, entry.event)

    def draw(self, ui: Ui) -> None:
        rules = [(rule.heading, rule.provenance, rule.text) for rule in self.why.rules]
        foot = self.sections(
            ui, "Why?", [("", "", self.why.line), ("", "", "\n".join(self.why.working)), *rules]
        )
        for index, (label, key, step) in enumerate((("Earlier line", "←", -1), ("Later line", "→", 1))):
            place = self._place + step
            refusal = "" if 0 <= place < len(self._log) else "The log goes no further."
            rect = (foot.x + index * 190, foot.y, 180, 44)
            ui.button(f"why.{index}", rect, label, partial(self._show, place), key=key, refusal=refusal)
        self.closer(ui, foot)


class HandOddsSheet(Sheet):
    """Every hand that a fleet can draw next."""

    def __init__(self, app: App, battle: Battle, turn: Turn, fleet: str) -> None:
        super().__init__(app)
        self._battle, self._fleet = battle, fleet
        self._lone = turn.sequencer == "draw"
        counts = range(1, min(1 if self._lone else battle.rules.max_nominations, sum(turn.bag.values())) + 1)
        self.odds = {count: hand_odds(turn.bag, fleet, count) for count in counts}
        rivals = [each.id for each in battle.fleets if each.id != fleet]
        self._enemy = rivals[0] if len(rivals) == 1 else ""

    def draw(self, ui: Ui) -> None:
        tall = 50 + 32 * max(map(len, self.odds.values()), default=0)
        shown, width = min(tall + 10, ui.rect.h - 250), min(max(760, 290 * len(self.odds)), ui.rect.w - 100)
        title = "The next cube" if self._lone else f"The next draw of {self._battle.name_of(self._fleet)}"
        inside = card(ui, title, width, shown + 56)
        with ui.scroll("sheet.text", (inside.x, inside.y - 4, inside.w, shown), tall) as area:
            for (count, hands), column in zip(
                self.odds.items(), columns(area, len(self.odds) or 1, 30), strict=False
            ):
                y = (
                    ui.heading(
                        "One at a time" if self._lone else f"Nominate {spelt(count)}",
                        column.topleft,
                        column.w,
                    )
                    + 10
                )
                for hand, chance in hands.items():
                    kinds = (self._fleet, self._enemy, HALF, SPECIAL)
                    cubes = [cube for cube, many in zip(kinds, hand, strict=True) for _ in range(many)]
                    self._row(ui, FRect(column.x, y - 16, column.w, 32), cubes, str(chance), percent(chance))
                    y += 32
        foot = FRect(inside.x, inside.bottom - 44, inside.w, 44)
        note = "Exact odds, from the cubes now in the bag." + " An outline is any other fleet’s cube." * (
            not self._enemy
        )
        ui.text(note, foot.midleft, 16, SEPIA, width=foot.w - 160)
        self.closer(ui, foot)

    def _row(self, ui: Ui, row: FRect, cubes: list[str], fraction: str, share: str) -> None:
        pitch = min(28, (row.w - 150) / len(cubes))
        for index, cube in enumerate(cubes):
            at = row.x + 13 + index * pitch, row.centery
            if cube:
                draw_cube(ui, self._battle, cube, at, 28)
            else:
                ui.image(icons.empty_slot(ui.px(28), INK), at)
        ui.text(fraction, (row.right - 62, row.centery), 16, SEPIA, anchor="midright")
        ui.text(share, row.midright, 18, INK, "bold", anchor="midright")
        ui.box((row.x, row.bottom, row.w, 1), RULE)
