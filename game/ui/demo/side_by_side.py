"""The demo's interval: one round of the last battle, played again under three systems at once."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

from pygame import FRect, Vector2

from game.match.match import Match
from game.match.what_if import hottest_round, replayed_under, round_start
from game.model.record import Record
from game.model.turn import HALF
from game.model.turn_events import PhaseStarted, RoundStarted, UnitActivated
from game.story.rulebook import sequencer_lines
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, MIST, SEPIA
from game.ui.battle.panels.marks import colour_of, token_shape
from game.ui.battle.playback import Entry, Playback
from game.ui.demo.branding import call_to_play
from game.ui.demo.furniture import FILL_THE_WINDOW, sign_of
from game.ui.demo.show import GUNNERY_PACE, HEADER
from game.ui.sea.highlights import Highlights
from game.ui.sea.view import SeaView
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import Canvas, columns
from game.ui.widgets.ui import Ui

#: Seconds on the opening position, at least on each activation, and on the outcome.
_OPENING, _STEP, _CLOSING = 4.0, 1.1, 8.0
_LANES, _HEADING, _FOOT = 3, 62, 226
_GIST = {
    "classic": "One whole fleet, then the next",
    "bag": "Nobody knows who is next",
    "command": "Better leaders get longer turns",
    "alternate": "One unit each, in turn",
    "draw": "One cube at a time",
}


def systems_beside(sequencers: Sequence[str]) -> list[str]:
    """Classic, which the others set out to improve on; then the booth's own; then the other proposals."""
    chosen = list(dict.fromkeys(("classic", *sequencers, "bag", "command")))
    return chosen[:_LANES]


class Lane:
    """One system's playing of the round. It shows no more activations than it is `allowed`."""

    def __init__(self, app: App, match: Match) -> None:
        self.match, self.round, self.sequencer = match, match.state.round, match.state.turn.sequencer
        record = match.record()
        self.sea = SeaView(match.battle, record.opening, record.readouts[0].areas, None, app.timer)
        self.playback = Playback(record, self._begin, self._on_shown, lambda: None, self._held)
        self.playback.jump(round_start(record, self.round) + 1)
        self.sea.show(self.playback.state, self.playback.readout.areas)
        self.sea.show_objectives = False
        self.allowed = 0
        self.order: list[UnitActivated] = []

    def think(self) -> bool:
        """Make one more of the round's decisions. False when there are none left."""
        state = self.match.state
        if state.over or state.round > self.round or state.phase not in ("start", "activations"):
            return False
        self.match.submit(self.match.question().answer())
        self.playback.load(self.match.record())
        return True

    @property
    def finished(self) -> bool:
        playback = self.playback
        if playback.beat is not None or playback.idle:
            return playback.idle
        coming = playback.events[playback.position]
        return isinstance(coming, RoundStarted) or coming == PhaseStarted("boarding")

    @property
    def waiting(self) -> bool:
        return self.finished or (self.playback.beat is None and self._held())

    def _held(self) -> bool:
        if self.finished or not self.allowed:
            return True
        coming = self.playback.events[self.playback.position]
        return isinstance(coming, UnitActivated) and len(self.order) >= self.allowed

    def _begin(self, entry: Entry) -> tuple[float, float]:
        areas = entry.readout.areas
        return 0, self.sea.begin(entry.event, entry.before, entry.after, areas, joined=entry.joined)

    def _on_shown(self, entry: Entry) -> None:
        if isinstance(entry.event, UnitActivated):
            self.order.append(entry.event)

    @property
    def longest_run(self) -> int:
        return max((len(list(run)) for _, run in groupby(each.fleet for each in self.order)), default=0)


class SideBySide(Scene):
    """The lanes keep step, an activation at a time, so that the eye can compare who acts."""

    magnify = FILL_THE_WINDOW
    keeps_focus = False

    def __init__(self, app: App, lanes: Sequence[Lane], done: Callable[[], object], rush: float) -> None:
        super().__init__(app)
        self.lanes, self._done, self._rush = lanes, done, rush
        self._clock = self._since = 0.0
        self._closing = False

    @classmethod
    def of(
        cls, app: App, record: Record, sequencers: Sequence[str], done: Callable[[], object], rush: float = 0
    ) -> "SideBySide | None":
        """None if the round cannot be played again."""
        round = hottest_round(record)
        matches = [replayed_under(record, round, name) for name in systems_beside(sequencers)]
        lanes = [Lane(app, match) for match in matches if match]
        return cls(app, lanes, done, rush) if len(lanes) == len(matches) else None

    def update(self, dt: float) -> None:
        speed = self._rush or self.app.settings.animation_speed
        self._clock += dt
        self._since += dt * speed
        for lane in self.lanes:
            lane.sea.reduced_motion = self.app.settings.reduced_motion
            lane.playback.advance(dt, speed * GUNNERY_PACE)
            lane.sea.update(dt, speed * GUNNERY_PACE)
        if any(lane.think() for lane in self.lanes) or not all(lane.waiting for lane in self.lanes):
            return
        if self._closing:
            if self._since >= _CLOSING:
                self._done()
        elif all(lane.finished for lane in self.lanes):
            self._closing, self._since = True, 0.0
        elif self._since >= (_STEP if self.lanes[0].allowed else _OPENING):
            self._since = 0.0
            for lane in self.lanes:
                lane.allowed += 1

    def leave(self) -> None:
        for lane in self.lanes:
            lane.sea.leave()

    def _columns(self, window: FRect) -> list[FRect]:
        return columns((8, HEADER, window.w - 16, window.h - HEADER), len(self.lanes), 8)

    def prepare(self) -> None:
        ui = Canvas(self.app.surface, self.app.scale_of(self))
        for lane, column in zip(self.lanes, self._columns(ui.rect), strict=True):
            state, sea = lane.playback.state, lane.sea
            view = FRect(column.x, column.y + _HEADING, column.w, column.h - _HEADING - _FOOT)
            if ui.pixels(view) != sea.rect:
                sea.resize(ui.pixels(view), ui.scale * 0.8)
                sea.camera.frame([vessel.pose.point for vessel in state.afloat()], 4)
                sea.camera.arrive()
            sea.highlights = Highlights(selected=state.activation.unit if state.activation else "")
            sea.prepare()

    def draw(self, ui: Ui) -> None:
        ui.panel(ui.rect)
        time = 0 if self.app.settings.reduced_motion else self._clock
        call = call_to_play(ui, (ui.rect.right - 12, HEADER / 2), "midright", time)
        words = "The same position, played three ways"
        ui.text(words, (18, HEADER / 2), 46, IVORY, "title", width=call.left - 30)
        for lane, column in zip(self.lanes, self._columns(ui.rect), strict=True):
            title = sequencer_lines()[lane.sequencer].title
            name = ui.text(title, (column.centerx + 26, column.y + 28), 48, BRASS, "title", anchor="center")
            ui.image(sign_of(lane.sequencer, ui.px(50)), (name.left - 34, name.centery))
            lane.sea.paint(ui.surface)
            ui.box(ui.units(lane.sea.rect), edge=BRASS, line=2)
            self._foot(ui, lane, FRect(column.x, column.bottom - _FOOT, column.w, _FOOT))

    def do_errands(self) -> None:
        for lane in self.lanes:
            lane.sea.do_errands()

    def _foot(self, ui: Ui, lane: Lane, area: FRect) -> None:
        """Who has acted, in order."""
        battle = lane.match.battle
        gist = _GIST.get(lane.sequencer) or sequencer_lines()[lane.sequencer].text
        ui.text(gist, (area.centerx, area.y + 26), 27, IVORY, anchor="center", width=area.w - 8, least=22)
        tray = FRect(area.x, area.y + 52, area.w, 112)
        ui.paper(tray)
        ui.dark = True
        count = max(len(battle.units), 1)
        across = count if count <= 7 else math.ceil(count / max(2, math.isqrt(count // 4)))
        rows = math.ceil(count / across)
        pitch = min((tray.w - 12) / across, (tray.h - 6) / rows, 62)
        token = token_shape(lane.playback.state.turn)
        for index, event in enumerate(lane.order):
            row, column = divmod(index, across)
            at = Vector2(column - (across - 1) / 2, row - (rows - 1) / 2) * pitch + tray.center
            ui.image(token(colour_of(battle, event.fleet), ui.px(pitch)), at)
            if event.half:
                ui.image(icons.cube(HALF, ui.px(pitch * 0.6)), at + Vector2(pitch * 0.22))
        if not lane.order:
            ui.text("Who acts, in order", tray.center, 32, SEPIA, "title", anchor="center")
        else:
            words = f"Most in a row: {lane.longest_run}"
            colour = BRASS if self._closing else MIST
            ui.text(words, (area.centerx, area.bottom - 32), 40, colour, "title", anchor="center")
