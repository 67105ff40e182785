"""A battle as the demo shows it to a room: who acts, large and slow, and the gunnery briskly."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from game.match.controller import Controller
from game.match.match import Match
from game.match.seats import HUMAN
from game.match.thinker import Thinker
from game.match.what_if import round_start
from game.model import events as e
from game.model import turn_events as t
from game.model.state import State
from game.story.commentary import comment
from game.ui.art import text
from game.ui.art.palette import BRASS, INK, IVORY
from game.ui.battle.camera_controls import CameraControls
from game.ui.battle.playback import Entry, Playback
from game.ui.battle.presenter.dice import ContestEvent
from game.ui.battle.presenter.event_presenter import EventPresenter
from game.ui.battle.referee import RefereePanel
from game.ui.demo.bag_board import FILLING, BagBoard
from game.ui.demo.baton_board import BatonBoard
from game.ui.demo.branding import Branding, call_to_play, draw_code
from game.ui.demo.furniture import FILL_THE_WINDOW
from game.ui.sea.highlights import Highlights
from game.ui.sea.view import SeaView
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.ui import Ui

HEADER, _CAPTION, _BOARD, _TOOLS = 64, 124, 440, 292
GUNNERY_PACE = 2.4
#: Seconds that a comment is given; an activation's is also read while its ship acts.
_READING, _FLIGHT, _AFTER_FLIGHT = 2.3, 0.7, 0.6
#: Their comments would give the result away.
_CHANCES = t.CubesDrawn | ContestEvent
#: The camera draws back for these, since they concern whole fleets.
_SURVEYS = t.RoundStarted | t.UnitsNominated | t.PlayerTurnStarted | t.FleetTurnStarted
_STATELY = t.TurnEvent | e.SpecialTriggered | e.FleetWithdrew | e.BattleEnded


class Stands(NamedTuple):
    """Where the parts of the show go. `tools` is empty unless the referee's are open."""

    header: FRect
    tools: FRect
    sea: FRect
    caption: FRect
    board: FRect


def _lay_out(window: FRect, *, tools: bool) -> Stands:
    width, tall = window.w - _BOARD, window.h - HEADER - _CAPTION
    return Stands(
        header=FRect(0, 0, width, HEADER),
        tools=FRect(0, HEADER, _TOOLS * tools, tall),
        sea=FRect(_TOOLS * tools, HEADER, width - _TOOLS * tools, tall),
        caption=FRect(0, HEADER + tall, width, _CAPTION),
        board=FRect(width, 0, _BOARD, window.h),
    )


class Show(Scene):
    """It opens at the start of the match's present round. `done` is called when the battle has ended, or the
    referee has given a fleet to a person."""

    magnify = FILL_THE_WINDOW
    keeps_focus = False

    def __init__(
        self, app: App, match: Match, branding: Branding, done: Callable[[Match], object], rush: float = 0
    ) -> None:
        super().__init__(app)
        self.match, self._branding, self._done, self._rush = match, branding, done, rush
        record, battle = match.record(), match.battle
        self.sea = SeaView(battle, record.opening, record.readouts[0].areas, app.sound, app.timer)
        self._presenter = EventPresenter(battle, self.sea, app.sound.play, large=False)
        self.playback = Playback(record, self._begin, self._on_shown, self._settle, lambda: False)
        self._camera = CameraControls(self.sea, app)
        self.controller = Controller(match, Thinker(in_process=bool(rush)))
        self.controller.watchers.append(self._follow_match)
        self.caption = ""
        self._fit()
        start = round_start(record, match.state.round)
        filling = (i for i in range(start, len(record.events)) if isinstance(record.events[i], t.BagFilled))
        self.playback.jump(next(filling, start + 1))
        self._settle()
        self._camera.follow(self.shown)
        self.sea.camera.arrive()

    @property
    def shown(self) -> State:
        return self.playback.state

    def _fit(self) -> None:
        ui = Canvas(self.app.surface, self.app.scale_of(self))
        refereed = any(isinstance(scene, RefereePanel) for scene in self.app.scenes)
        self.stands = _lay_out(ui.rect, tools=refereed)
        self.sea.resize(ui.pixels(self.stands.sea), ui.scale)
        self._camera.refocus()

    def _follow_match(self) -> None:
        if self.playback.load(self.match.record()):
            said = (
                comment(self.match.battle, each.before, each.event) for each in reversed(self.playback.past)
            )
            self.caption = next(filter(None, said), "")
            self._settle()

    def _settle(self) -> None:
        self._presenter.clear()
        self.sea.show(self.shown, self.playback.readout.areas)

    def _begin(self, entry: Entry) -> tuple[float, float]:
        event, words = entry.event, comment(self.match.battle, entry.before, entry.event)
        reveal, length = self._presenter.begin(entry)
        if not isinstance(event, _CHANCES):
            self.caption = words or self.caption
        elif not isinstance(event, t.CubesDrawn):
            self.caption = "Who goes first?"
        if isinstance(event, t.UnitActivated):
            return _FLIGHT, _FLIGHT + _AFTER_FLIGHT
        reveal = FILLING if isinstance(event, t.BagFilled) else reveal
        return reveal, max(length, reveal + _READING * bool(words))

    def _on_shown(self, entry: Entry) -> None:
        self._presenter.shown(entry)
        self.caption = comment(self.match.battle, entry.before, entry.event) or self.caption
        if isinstance(entry.event, _SURVEYS) or (
            isinstance(entry.event, t.CubesDrawn) and not entry.event.fleet
        ):
            self._camera.follow(entry.after)

    def update(self, dt: float) -> None:
        beat, settings = self.playback.beat, self.app.settings
        brisk = beat is not None and not isinstance(beat.entry.event, _STATELY)
        pace = (self._rush or settings.animation_speed) * (GUNNERY_PACE if brisk else 1)
        self.sea.reduced_motion = settings.reduced_motion
        self.playback.advance(dt, pace)
        self._presenter.update(dt, self.playback.beat)
        self.sea.update(dt, pace)
        self.controller.update(caught_up=self.playback.idle)
        if self.app.scene is self and (HUMAN in self.match.seats or (self.match.over and self.playback.idle)):
            self._done(self.match)

    def update_covered(self, dt: float) -> None:
        if isinstance(self.app.scene, RefereePanel):  # what the referee does is shown as it happens
            self.update(dt)

    def leave(self) -> None:
        self.sea.leave()
        self.controller.close()

    def open_referee(self) -> None:
        def places() -> tuple[FRect, FRect]:
            return self.stands.tools, self.stands.header

        panel = RefereePanel(self.app, self.controller, self.playback, self._camera, places)
        self.app.unwind(self.app.scenes.index(self) + 1, then=panel)

    def prepare(self) -> None:
        self._fit()
        state = self.shown
        acting = state.activation.unit if state.activation else ""
        self.sea.highlights = Highlights(nominated=frozenset(state.turn.nominees), selected=acting)
        self.sea.marks.holds = self.playback.readout.holds
        self.sea.prepare()

    def draw(self, ui: Ui) -> None:
        stands, playback, still = self.stands, self.playback, self.app.settings.reduced_motion
        self.sea.paint(ui.surface)
        self._header(ui, stands.header, 0 if still else playback.clock)
        self._caption(ui, stands.caption)
        at = stands.sea.x + 14, stands.sea.y + 24
        ui.text(f"Round {self.shown.round}", at, 32, IVORY, "title", halo=True)
        beat = playback.beat
        if beat is not None and not isinstance(beat.entry.event, t.TurnEvent):
            self._presenter.draw_beat(ui, stands.sea, stands.board, beat, still)
        board = BagBoard if self.shown.turn.bagged else BatonBoard
        board(ui, stands.board, playback, lambda unit: Vector2(self.sea.mark_position(unit)) / ui.scale).draw(
            None if beat is None or beat.revealed or still else beat
        )

    def do_errands(self) -> None:
        self.sea.do_errands()

    def _header(self, ui: Ui, strip: FRect, time: float) -> None:
        ui.panel(strip)
        if self.controller.paused:
            button = FRect(strip.right - 190, strip.y + 10, 178, strip.h - 20)
            resume = partial(self.controller.pause, False)
            ui.button("show.resume", button, "Resume", resume, key="Space", style="primary")
        else:
            button = call_to_play(ui, (strip.right - 12, strip.centery), "midright", time)
        self._branding.draw_header(ui, strip, button.left)

    def _caption(self, ui: Ui, strip: FRect) -> None:
        ui.paper(strip)
        ui.box(strip.move_to(h=2), BRASS)
        room = strip.inflate(-40, 0)
        if self._branding.link:
            draw_code(ui, self._branding.link, FRect(strip.x, strip.y + 2, strip.h - 2, strip.h - 2))
            room = FRect(room.x + strip.h - 4, room.y, room.w - strip.h + 4, room.h)
        size = next((s for s in (46, 40) if ui.height(self.caption, room.w, s, "title") < 3 * s), 34)
        rows = text.wrap(self.caption, ui.px(size), ui.px(room.w), "title")
        rows = text.evened(self.caption, rows, ui.px(size), ui.px(room.w), "title")
        for index, row in enumerate(rows):
            y = room.centery - 3 + (index - (len(rows) - 1) / 2) * size * 1.08
            ui.text(row, (room.centerx, y), size, INK, "title", anchor="center")
