"""Watching a recorded battle. It shows the events as they were saved, and runs no rules."""

from collections.abc import Callable

import pygame
from pygame import FRect
from pygame.typing import Point

from game.match.match import Match
from game.match.seats import HUMAN
from game.model.inputs import IllegalInput
from game.model.own_code import CodeError
from game.model.record import Record
from game.story.statistics import timeline
from game.ui.art.palette import BRASS, INK, IVORY, MIST, ON_INK, SLATE
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.marks import lettering
from game.ui.battle.panels.prompt import BarAction, draw_action, draw_flag, width_of
from game.ui.battle.panels.top_bar import draw_tool
from game.ui.battle.view import BattleView
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.controls import pressed
from game.ui.widgets.ui import Ui

_SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)


class ReplayScreen(BattleView):
    """`at` is the index of the event to start with."""

    def __init__(self, app: App, record: Record, at: int = 0) -> None:
        super().__init__(app, record)
        self.playing = True
        self.speed = 1.0
        self.marks = timeline(record.battle, record.events)
        self._bar = Cached()
        self.playback.jump(len(record.events))  # reads every event now, so that scrubbing never waits
        self.playback.jump(0)
        self.jump(max(0, min(at, len(record.events))))

    def update(self, dt: float) -> None:
        scrubbing = self.controls.held == "replay.timeline"
        pace = self.speed * self.app.settings.animation_speed
        self._play(dt, pace, going=self.playing and not scrubbing)
        self.playing &= not self.playback.idle

    def seek(self, position: int) -> None:
        """Go to the moment after so many events, and say what has just happened."""
        self.jump(max(0, min(position, len(self.playback.events))))
        self.recap()

    def _toggle(self) -> None:
        if self.playback.idle:
            self.jump(0)
        self.playing = not self.playing

    def _step(self, way: int) -> None:
        """To the next line of the log, or the last."""
        self.playing, start, end = False, self.playback.position, len(self.playback.events)
        for position in range(start + way, end + 1 if way > 0 else -1, way):
            if position in (0, end) or self.playback.entry(position - 1).logged:
                return self.seek(position)
        return None

    def _leap(self, way: int) -> None:
        """To the next mark on the timeline, or the last."""
        places = [0, *(mark.index + 1 for mark in self.marks), len(self.playback.events)]
        beyond = [place for place in places[::way] if (place - self.playback.position) * way > 0]
        if beyond:
            self.seek(beyond[0])

    def _faster(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]

    def _play_on(self) -> None:
        try:
            branch = Match.resume(self.playback.record, self.playback.position)
        except IllegalInput as refusal:
            return self.app.refuse(str(refusal))
        except CodeError as error:
            return self.app.push(Dialog(self.app, "It cannot be played on from here", f"{error}."))
        self.playing = False

        def start(fleet: str) -> Callable[[], None]:
            def go() -> None:
                if fleet:
                    branch.set_seat(fleet, HUMAN)
                self.app.navigator.play(branch)

            return go

        seats = dict(zip(self.battle.fleets, branch.seats, strict=True))
        answers: dict[str, Callable[[], None] | None] = {"Play on": start("")}
        if HUMAN not in branch.seats:
            fleets = [fleet for fleet in seats if fleet.id in branch.state.in_play]
            answers = {fleet.colour.title(): start(fleet.id) for fleet in fleets}
        ask = "" if HUMAN in branch.seats else " Which fleet will you take?"
        words = f"A new battle starts from the last decision, in round {branch.state.round}.{ask}"
        return self.app.push(Dialog(self.app, "Play on from here", words, {**answers, "Cancel": None}))

    def _export(self) -> None:
        self.playing = False
        self.app.navigator.export(self.playback.record, self.playback.position)

    def handle(self, event: pygame.Event) -> bool:
        keys: dict[str, Callable[[], None]] = {
            "←": lambda: self._step(-1),
            "→": lambda: self._step(1),
            "↑": lambda: self._leap(-1),
            "↓": lambda: self._leap(1),
            "Home": lambda: self.seek(0),
            "End": lambda: self.seek(len(self.playback.events)),
        }
        for key, run in keys.items():
            if pressed(event, key):
                run()
                return True
        return super().handle(event)

    def _tools(self) -> list[BarAction]:
        export = BarAction("tool.export", "E", "Export", self._export, "A report, a picture or a clip.")
        return [
            *([] if self.app.locked else [export]),
            BarAction("tool.briefing", "I", "Briefing", self._briefing),
            BarAction("tool.close", "Esc", "Leave the replay", self.app.pop),
        ]

    def _draw_bar(self, ui: Ui, bar: FRect) -> None:
        pointed = ui.pointer.x if bar.collidepoint(ui.pointer) else None
        self._bar.draw(
            ui,
            bar,
            (self.playing, self.speed, self.playback.position, pointed),
            lambda: self._paint_bar(ui, bar),
        )

    def _paint_bar(self, ui: Ui, bar: FRect) -> None:
        ui.panel(bar)
        x = draw_flag(ui, bar, "", "Replay") - 8
        for tool in (
            BarAction(
                "replay.back",
                ",",
                "Step back",
                lambda: self._step(-1),
                "So does the left arrow; up goes to the last mark.",
            ),
            BarAction(
                "replay.pause" if self.playing else "replay.play",
                "Space",
                "Pause" if self.playing else "Play",
                self._toggle,
            ),
            BarAction(
                "replay.forward",
                ".",
                "Step on",
                lambda: self._step(1),
                "So does the right arrow; down goes to the next mark.",
            ),
        ):
            draw_tool(ui, FRect(x, bar.centery - 19, 42, 38), tool)
            x += 44
        right = bar.right - 8
        for action, least in (
            (BarAction("replay.play_on", "P", "Play on from here", self._play_on), 0),
            (BarAction("replay.speed", "S", f"{self.speed:g}× speed", self._faster), 156),
        ):
            width = max(least, width_of(ui, action))
            right -= width
            draw_action(ui, FRect(right + 3, bar.y + 7, width - 6, bar.h - 14), action)
        self._timeline(ui, FRect(x + 18, bar.y + 4, right - x - 36, bar.h - 8))

    def _timeline(self, ui: Ui, area: FRect) -> None:
        count, y = max(1, len(self.playback.events)), area.centery

        def scrub(point: Point) -> None:
            position = round((point[0] - area.x) / area.w * count)
            near = [m.index + 1 for m in self.marks if abs(m.index + 1 - position) / count * area.w < 5]
            self.seek(min(near, key=lambda each: abs(each - position), default=position))

        ui.box((area.x, y - 2, area.w, 4), SLATE)
        here = area.x + area.w * self.playback.position / count
        ui.box((area.x, y - 2, here - area.x, 4), BRASS)
        rounds, tip = 0, ""
        ui.hotspot("replay.timeline", area.inflate(16, 0), drag=scrub, focusable=False)
        for mark in self.marks:
            x = area.x + area.w * (mark.index + 1) / count
            if mark.kind == "round":
                rounds += 1
                ui.box((x, y - 18, 1, 22), MIST)
                ui.text(str(rounds), (x + 4, y - 13), 16, MIST)
            elif mark.kind == "sinking":
                ui.arrow(
                    (x, y + 13), "up", lettering(ui, self.battle, mark.fleet) if mark.fleet else IVORY, 6
                )
            else:
                colour = ON_INK["special"] if mark.kind == "event" else IVORY
                ui.polygon([(x, y - 8), (x + 6, y), (x, y + 8), (x - 6, y)], colour)
            tip = mark.label if abs(ui.pointer.x - x) < 6 else tip
        ui.controls.by_id["replay.timeline"].tip = tip
        for radius, colour in ((10, INK), (8, IVORY)):
            pygame.draw.aacircle(ui.surface, colour, (ui.px(here), ui.px(y)), ui.px(radius))
