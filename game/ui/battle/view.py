"""What the battle and replay screens share: the sea, the playback on it, and the panels round it."""

from dataclasses import replace

import pygame
from pygame import FRect, Surface

from game.model.record import Record
from game.model.state import State
from game.model.turn_events import RoundStarted
from game.rules.units import command_ship
from game.ui.battle.camera_controls import CameraControls
from game.ui.battle.layout import lay_out
from game.ui.battle.modes.mode import Spot
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.prompt import BarAction
from game.ui.battle.panels.side import SidePanel, inside
from game.ui.battle.panels.top_bar import draw_tools, draw_top_bar, split_top_bar
from game.ui.battle.playback import Entry, Playback
from game.ui.battle.presenter.event_presenter import EventPresenter
from game.ui.battle.sheets import BriefingSheet, HandOddsSheet, WhySheet
from game.ui.sea.highlights import Highlights
from game.ui.sea.view import SeaView
from game.ui.shell.app import App
from game.ui.shell.memory import Collector
from game.ui.shell.scene import Scene
from game.ui.widgets.controls import pressed
from game.ui.widgets.ui import Ui


class BattleView(Scene):
    """It shows a record, and runs no rules. A subclass supplies the bar along the bottom, and the tools."""

    keeps_focus = False

    def __init__(self, app: App, record: Record, *, large: bool = False, banner: float = 0) -> None:
        super().__init__(app)
        self.battle = battle = record.battle
        self.sea = SeaView(battle, record.opening, record.readouts[0].areas, app.sound, app.timer)
        self.sea.paints_ahead = True
        self.presenter = EventPresenter(battle, self.sea, app.sound.play, large=large)
        self.playback = Playback(record, self.presenter.begin, self._on_shown, self._settle, self._held)
        self.side = SidePanel(battle, self._choose, self._explain, self._show_odds, self.sea.errands)
        self.camera_controls = CameraControls(self.sea, app)
        self._banner, self._large = banner, large
        self._fit()
        self._top_bar, self._tool_bar = Cached(self.sea.errands), Cached()
        self._said = ""
        self._card = max(record.opening.vessels, key=lambda vessel: battle.ships[vessel].command)
        self._spot: Spot | None = None
        self._collector = Collector()

    @property
    def shown(self) -> State:
        """The state on screen, which may be behind the match."""
        return self.playback.state

    def _fit(self) -> None:
        ui = Ui(self.app.surface, self.app.scale_of(self), self.controls, None)
        self.layout = lay_out(ui.rect, self._banner, large=self._large)
        self.sea.resize(ui.pixels(self.layout.sea), ui.scale)
        self.camera_controls.refocus()

    def jump(self, position: int) -> None:
        """Show the moment after so many events, with no animation."""
        was = self.shown.round
        self.playback.jump(position)
        self.presenter.say("")
        self._settle()
        if self.shown.round != was:
            self.camera_controls.follow(self.shown)

    def recap(self) -> None:
        """Say what has just happened, to someone who did not see it."""
        if self.playback.log:
            self.presenter.recall(self.playback.log[-1], self.shown)

    def _settle(self) -> None:
        self.presenter.clear()
        self.sea.show(self.shown, self.playback.readout.areas)

    def _play(self, dt: float, pace: float, *, going: bool = True) -> None:
        self.sea.reduced_motion = self.app.settings.reduced_motion
        self.playback.advance(dt, pace, going=going)
        self.presenter.update(dt, self.playback.beat)
        self.sea.update(dt, pace)

    def _held(self) -> bool:
        """Whether the next event must wait."""
        return False

    def _on_shown(self, entry: Entry) -> None:
        self.presenter.shown(entry)
        if isinstance(entry.event, RoundStarted):
            self.camera_controls.follow(entry.after)

    def _choose(self, unit: str) -> None:
        """A unit was clicked in the roster."""
        places = [vessel.pose.point for vessel in self.shown.afloat() if vessel.unit == unit]
        self.sea.camera.keep_in_view(places, force=True)

    def _explain(self, entry: Entry) -> None:
        self.app.push(WhySheet(self.app, self.battle, self.playback.log, entry))

    def _show_odds(self) -> None:
        asked = self._asked() or self.shown.turn.fleet or self.shown.in_play[0]
        self.app.push(HandOddsSheet(self.app, self.battle, self.shown.turn, asked))

    def _asked(self) -> str:
        """The fleet whose decision is awaited, if that is known on screen."""
        return ""

    def _briefing(self) -> None:
        self.app.push(BriefingSheet(self.app, self.battle, self.shown, self.playback.record.seats))

    def enter(self) -> None:
        if self.app.timer:
            self._collector.restrain()

    def hide(self) -> None:
        self._collector.release()

    def leave(self) -> None:
        self._collector.release()
        self.sea.leave()

    def let_go(self) -> None:
        super().let_go()
        self.camera_controls.let_go()

    def handle(self, event: pygame.Event) -> bool:
        if pressed(event, "Y") and self.playback.log:
            self._explain(self.playback.log[-1])
            return True
        return self.camera_controls.handle(event)

    def prepare(self) -> None:
        self._fit()
        self._plan()
        self._spot = self.camera_controls.spot(self.shown) if self.app.scene is self else None
        self.sea.highlights = lit = self._lit()
        self._card = self._carded(lit)
        self.side.roster.follow(
            lit.selected or next(iter(sorted(lit.selectable)), ""), whole_fleet=not lit.selected
        )
        if self.playback.beat is not None:
            self.camera_controls.hide_tip()
        self._said = self._caption()
        if self._said != self.presenter.caption and self.playback.idle:
            self.presenter.give_way()
        self.sea.marks.holds = self.playback.readout.holds
        self.sea.prepare()

    def draw(self, ui: Ui) -> None:
        layout, spot, readout = self.layout, self._spot, self.playback.readout
        state, beat, still = self.shown, self.playback.beat, self.app.settings.reduced_motion
        self.sea.paint(ui.surface, self._underlay, self._overlay)

        tools = self._tools()
        facts = state.round, state.phase, state.wind_from, state.weather, state.weather_until
        goals = state.achieved, state.hazards, [vessel.fate for vessel in state.vessels.values()]
        content = facts, readout.fleets, readout.holds, state.in_play, state.result, goals
        top, corner = split_top_bar(layout.top, len(tools))
        self._tool_bar.draw(ui, corner, tools, lambda: draw_tools(ui, corner, tools))
        self._top_bar.draw(ui, top, content, lambda: draw_top_bar(ui, top, self.battle, state, readout))
        self.presenter.draw_strip(ui, layout.caption, beat, self._said, still)
        self._draw_bar(ui, layout.prompt)
        flying = self.presenter.flying(beat)
        self.side.draw(ui, layout.side, self.playback, self.sea.highlights, state.vessels[self._card], flying)

        with ui.clipped(layout.sea):
            self._draw_cards(ui, [self.camera_controls.draw_buttons(ui, layout.sea)])
        if spot is not None and beat is None:
            self.camera_controls.declare_tip(ui, self.battle, state, spot, self._aiming())
        if beat is not None:
            self.presenter.draw_beat(ui, layout.sea, inside(layout.side), beat, still)

    def do_errands(self) -> None:
        self.sea.do_errands()

    def _lit(self) -> Highlights:
        """A unit is also pointed at through its row in the roster."""
        lit, controls = self._highlights(self._spot), self.controls
        control = controls.focused or (controls.at(self.app.pointer) if self.app.scene is self else None)
        unit = control.id.removeprefix("roster.") if control and control.id.startswith("roster.") else ""
        return replace(lit, hovered=unit) if unit in self.battle.units else lit

    def _plan(self) -> None:
        """Work out whatever the pointer or the keys ask to be shown."""

    def _highlights(self, spot: Spot | None) -> Highlights:
        state = self.shown
        acting = state.activation.unit if state.activation else ""
        return Highlights(
            nominated=frozenset(state.turn.nominees), selected=acting, hovered=spot.unit if spot else ""
        )

    def _carded(self, lit: Highlights) -> str:
        """The vessel pointed at, else the one acting, else whichever was shown last."""
        state, spot, unit = self.shown, self._spot, lit.hovered or lit.selected
        if spot and spot.vessel and spot.unit == lit.hovered:
            return spot.vessel
        if unit:
            return (command_ship(self.battle, state, unit) or self.battle.units[unit].berths[0]).id
        if state.vessels[self._card].afloat:
            return self._card
        return next((vessel.id for vessel in state.afloat()), self._card)

    def _caption(self) -> str:
        """The words for the strip under the sea."""
        return self.presenter.caption

    def _aiming(self) -> bool:
        """Whether the pointer is busy giving orders, so that tooltips should keep out of its way."""
        return False

    def _tools(self) -> list[BarAction]:
        raise NotImplementedError

    def _draw_bar(self, ui: Ui, bar: FRect) -> None:
        raise NotImplementedError

    def _draw_cards(self, ui: Ui, taken: list[FRect]) -> list[FRect]:
        return []

    def _underlay(self, surface: Surface) -> None:
        """Paint on the water, under the ships."""

    def _overlay(self, surface: Surface) -> None:
        """Paint over the ships."""
