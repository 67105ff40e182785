"""What the battle and replay screens share: the sea, the reel that plays on it, and the panels round it."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Surface

from game.match.match import Match
from game.model.state import State, Vessel
from game.model.turn_events import RoundStarted
from game.rules.units import command_ship
from game.ui.battle.layout import Layout, lay_out
from game.ui.battle.lookout import Lookout
from game.ui.battle.modes.mode import Spot
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.prompt import Action
from game.ui.battle.panels.side import SidePanel, inside
from game.ui.battle.panels.top_bar import draw_top_bar
from game.ui.battle.reel import Entry, Reel
from game.ui.battle.sheets import BriefingSheet, HandOddsSheet, WhySheet
from game.ui.battle.stage.stage import Stage
from game.ui.scene import Scene
from game.ui.sea.highlights import Highlights
from game.ui.sea.view import SeaView
from game.ui.widgets.controls import pressed
from game.ui.widgets.ui import Ui

if TYPE_CHECKING:
    from game.ui.app import App


class BattleView(Scene):
    """A subclass supplies the events, the bar along the bottom, and the tools."""

    keeps_focus = False

    def __init__(self, app: "App", match: Match, *, large: bool = False, banner: float = 0) -> None:
        super().__init__(app)
        self.match = match
        self.battle = battle = match.battle
        opening = match.record().checkpoints[0].state
        self.sea = SeaView(battle, opening, app.sound)
        self.stage = Stage(battle, self.sea, app.sound.play, large=large)
        self.reel = Reel(battle, opening, self.stage.begin, self._on_shown)
        self.side = SidePanel(battle, self._choose, self._explain, self._show_odds)
        self.lookout = Lookout(self.sea, app)
        self.clock = 0.0
        self._banner = banner
        self.layout = self._fit(FRect((0, 0), app.surface.size), app.scale)
        self._top_bar = Cached()
        self._card = max(opening.vessels, key=lambda vessel: battle.ships[vessel].command)
        self._hovered_in_roster = ""

    @property
    def shown(self) -> State:
        """The state on screen, which may be behind the match."""
        return self.reel.state

    def _fit(self, window: FRect, scale: float) -> Layout:
        """`window` is in pixels."""
        layout = lay_out(FRect(0, 0, window.w / scale, window.h / scale), self._banner)
        rect = Ui(self.app.surface, scale, self.controls, None).pixels(layout.sea)
        self.sea.resize(rect, scale)
        self.lookout.refocus()
        return layout

    def jump(self, position: int) -> None:
        """Show the moment after so many events, with no animation."""
        was = self.shown.round
        self.reel.jump(position)
        self.stage.say("")
        self._settle()
        if self.shown.round != was:
            self.lookout.follow(self.shown)

    def recap(self) -> None:
        """Say what has just happened, to someone who did not see it."""
        if self.reel.log:
            self.stage.say(self.reel.log[-1].caption or self.reel.log[-1].line)

    def _settle(self) -> None:
        self.stage.clear()
        self.sea.show(self.shown)

    def _play(self, dt: float, pace: float, *, going: bool = True) -> None:
        """Let time pass. Unless `going`, the event on show ends but no other begins."""
        self.clock += dt
        self.sea.reduced_motion = self.app.settings.reduced_motion
        self.reel.advance(dt * pace, lambda: going and self._may_begin())
        self.stage.update(dt, self.reel.beat)
        self.sea.update(dt, pace)

    def _may_begin(self) -> bool:
        return True

    def _on_shown(self, entry: Entry) -> None:
        self.stage.shown(entry)
        if isinstance(entry.event, RoundStarted):
            self.lookout.follow(entry.after)

    def _choose(self, unit: str) -> None:
        """A unit was clicked in the roster."""
        places = [vessel.pose.point for vessel in self.shown.afloat() if vessel.unit == unit]
        self.sea.camera.keep_in_view(places, force=True)

    def _explain(self, entry: Entry) -> None:
        self.app.push(WhySheet(self.app, self.battle, self.reel.log, entry))

    def _show_odds(self) -> None:
        asked = self._asked() or self.shown.turn.fleet or self.shown.in_play[0]
        self.app.push(HandOddsSheet(self.app, self.battle, self.shown.turn, asked))

    def _asked(self) -> str:
        """The fleet whose decision is awaited, if that is known on screen."""
        return ""

    def _briefing(self) -> None:
        self.app.push(BriefingSheet(self.app, self.battle, self.shown, self.match.seats))

    def leave(self) -> None:
        self.sea.leave()

    def handle(self, event: pygame.Event) -> bool:
        if pressed(event, "Y") and self.reel.log:
            self._explain(self.reel.log[-1])
            return True
        return self.lookout.handle(event)

    def draw(self, ui: Ui) -> None:
        self.layout = layout = self._fit(FRect(ui.surface.get_rect()), ui.scale)
        state, beat, still = self.shown, self.reel.beat, self.app.settings.reduced_motion
        spot = self.lookout.spot(state) if ui.pointer.x >= 0 else None
        self.sea.highlights = lit = self._lit(spot)
        self.sea.paint(ui.surface, self._underlay, self._overlay)

        tools = self._tools()
        facts = state.round, state.phase, state.wind_from, state.weather, state.weather_until
        content = facts, state.vessels, state.scored, state.in_play, tools
        self._top_bar.draw(
            ui, layout.top, content, lambda: draw_top_bar(ui, layout.top, self.battle, state, tools)
        )
        self._draw_bar(ui, layout.prompt)
        self.side.roster.follow(
            lit.selected or next(iter(sorted(lit.selectable)), ""), whole_fleet=not lit.selected
        )
        self.side.draw(ui, layout.side, self.reel, lit, self._carded(spot, lit), self.stage.flying(beat))
        self._note_roster(ui)

        with ui.clipped(layout.sea):
            taken = self.stage.draw_words(ui, layout.sea, beat, self._caption(), still)
            taken.append(self.lookout.draw_buttons(ui, layout.sea))
            taken += self._draw_cards(ui, taken)
        self.sea.keep_out = [ui.pixels(rect) for rect in taken]
        if spot is not None and beat is None:
            self.lookout.declare_tip(ui, self.battle, state, spot, self._aiming())
        if beat is not None:
            self.lookout.hush()
            self.stage.draw_beat(ui, layout.sea, inside(layout.side), beat, still)
        self.sea.do_errands()

    def _note_roster(self, ui: Ui) -> None:
        control = ui.controls.focused or ui.controls.at(ui.pointer * ui.scale)
        unit = control.id.removeprefix("roster.") if control and control.id.startswith("roster.") else ""
        self._hovered_in_roster = unit if unit in self.battle.units else ""

    def _lit(self, spot: Spot | None) -> Highlights:
        lit = self._highlights(spot)
        return replace(lit, hovered=self._hovered_in_roster) if self._hovered_in_roster else lit

    def _highlights(self, spot: Spot | None) -> Highlights:
        state = self.shown
        acting = state.activation.unit if state.activation else ""
        return Highlights(
            nominated=frozenset(state.turn.nominees), selected=acting, hovered=spot.unit if spot else ""
        )

    def _carded(self, spot: Spot | None, lit: Highlights) -> Vessel:
        """The vessel pointed at, else the one acting, else whichever was shown last."""
        state, unit = self.shown, lit.hovered or lit.selected
        if spot and spot.vessel and spot.unit == lit.hovered:
            self._card = spot.vessel
        elif unit:
            self._card = (command_ship(self.battle, state, unit) or self.battle.units[unit].berths[0]).id
        elif not state.vessels[self._card].afloat:
            self._card = next((vessel.id for vessel in state.afloat()), self._card)
        return state.vessels[self._card]

    def _caption(self) -> str:
        return self.stage.caption

    def _aiming(self) -> bool:
        """Whether the pointer is busy giving orders, so that tooltips should keep out of its way."""
        return False

    def _tools(self) -> list[Action]:
        raise NotImplementedError

    def _draw_bar(self, ui: Ui, bar: FRect) -> None:
        raise NotImplementedError

    def _draw_cards(self, ui: Ui, taken: list[FRect]) -> list[FRect]:
        return []

    def _underlay(self, surface: Surface) -> None:
        """Paint on the water, under the ships."""

    def _overlay(self, surface: Surface) -> None:
        """Paint over the ships."""
