"""A voyage between its battles: the chart, the fleet beside it, and whatever is to be chosen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.campaign.battles import as_in_battle
from game.campaign.course import situation
from game.campaign.logbook import Logbook
from game.campaign.state import LogEntry, Offer, Ship, Stop
from game.files.problems import FileError
from game.match.match import Match
from game.ui.art.palette import BRASS, IVORY, MIST, SLATE
from game.ui.battle.giving_up import Confirmation
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.marks import draw_pips
from game.ui.campaign import figures
from game.ui.campaign.ashore import Ashore
from game.ui.campaign.closing import draw_closing
from game.ui.campaign.fighting import battle_screen
from game.ui.campaign.fleet_panel import ShipSheet, draw_fleet
from game.ui.campaign.report import Report
from game.ui.campaign.sea_chart import SeaChart
from game.ui.campaign.stop_cards import StopSheet, draw_cards
from game.ui.campaign.waters import SeaPicture
from game.ui.campaign.wording import morale_note, progress
from game.ui.pages.page import chart_edge
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui

_BAR, _SIDE, _DECK, _GAP = 56, 300, 282, 14
_MORALE = (
    "A defeat, or breaking off, costs 1 morale. At 0 the voyage is lost. Shore leave in port restores it."
)


class VoyageScreen(Scene):
    """`voyages` opens the page on which another voyage is begun or read."""

    magnify = 1.1

    def __init__(self, app: App, book: Logbook, voyages: Action) -> None:
        super().__init__(app)
        self.book, self._voyages = book, voyages
        self.chart, self._cove, self._side = SeaChart(), SeaPicture(), Cached()
        self._pointed = ""
        #: The battle that has been begun at this stop.
        self._match: Match | None = None
        self._peeking = self._bound_for_battle = False
        self._read()

    def _read(self) -> None:
        """Catch up with the logbook."""
        voyage = self.book.voyage
        self.now = situation(voyage)
        ashore = self.now.kind not in ("chart", "battle", "over")
        self._ashore = Ashore(voyage, self.now, self._cove) if ashore else None
        if not ashore:
            self._cove.release()

    def _take(self, offer: Offer) -> None:
        was = self.now
        # The second half of a double click would land on whatever the first half brought up.
        if self.controls.double_click or not self.app.attempt(self.book.take, offer.key):
            return
        self._read()
        if self.now.kind != "port" or not offer.group:
            self.controls.set_focus(None)
        if offer.stop:
            self.chart.sailed, self._bound_for_battle = 0, True
        elif was.kind == "encounter":
            self.app.push(Dialog(self.app, was.title, "\n".join(self.book.voyage.news), {"Go on": None}))

    def _sail(self, stop: Stop) -> None:
        if self.now.kind == "battle":
            self.fight()
        else:
            self._take(next(offer for offer in self.now.offers if offer.stop == stop.id))

    def fight(self) -> None:
        self.chart.sailed, self._bound_for_battle = 1, False
        self._match = match = self.book.match()
        if match.over:
            self._finish(match)
        else:
            self.app.push(battle_screen(self.app, self.book, match, self._finish))

    def _finish(self, match: Match) -> None:
        before = self.book.voyage
        self.book.finish(match)
        self._match = None
        self._read()
        self.controls.set_focus(None)
        self.app.push(Report(self.app, before, self.book.voyage))

    def _replay(self, entry: LogEntry) -> None:
        try:
            self.app.navigator.watch(self.book.record(entry.leg))
        except FileError as error:
            self.app.push(Dialog(self.app, "This battle cannot be replayed", str(error)))

    def _delete(self) -> None:
        def delete() -> None:
            self.book.delete()
            self._voyages()

        words, deeds = "Its tale and its replays will be gone.", {"delete": ("Delete", delete)}
        self.app.push(Confirmation(self.app, "Delete this voyage?", words, deeds, "Keep it"))

    def _inspect(self, stop: Stop) -> None:
        open_to_us = self.now.kind == "chart" and stop.id in self.book.voyage.onward
        self.app.push(StopSheet(self.app, self.book.voyage, stop, self._sail if open_to_us else None))

    def _show_ship(self, ship: Ship) -> None:
        self.app.push(ShipSheet(self.app, self.book.voyage, ship))

    def update(self, dt: float) -> None:
        self.update_covered(dt)
        for warning in self.book.warnings():
            self.app.warn(warning)
        if self._bound_for_battle and self.chart.sailed >= 1:
            self.fight()

    def update_covered(self, dt: float) -> None:
        self.chart.update(dt, self.app.settings.reduced_motion)

    def leave(self) -> None:
        self.chart.waters.release()
        self._cove.release()
        self.book.close()
        for warning in self.book.warnings():
            self.app.warn(warning)

    def handle(self, event: pygame.Event) -> bool:
        hurried = self._bound_for_battle and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        if hurried:
            self.chart.sailed = 1
        return hurried

    def prepare(self) -> None:
        under = self.controls.at(self.app.pointer)
        self._pointed = under.id if under else ""
        canvas = Canvas(self.app.surface, self.app.scale_of(self))
        sea = _sea(canvas)
        self.chart.prepare(self.book.voyage, canvas.pixels(sea), canvas.px(_DECK + _GAP))
        if self._ashore:
            self._ashore.prepare(sea, canvas.scale)

    def draw(self, ui: Ui) -> None:
        voyage, sea = self.book.voyage, _sea(ui)
        ashore = None if self._peeking or isinstance(self.app.scene, Report) else self._ashore
        pointed = self._pointed_stop(ui)
        with ui.clipped(sea):
            self.chart.draw(ui, voyage, pointed, None if ashore or self._bound_for_battle else self._inspect)
        stops = dict(ui.controls.by_id)
        ui.controls.by_id.clear()
        # The focus rests here, so that the Enter which closed one page cannot make the next one's choice.
        ui.hotspot("voyage", (8, 4, 1, 1), focusable=True)
        if ashore:
            ashore.draw(ui, sea, self.chart.clock, self._take)
        elif not self._ashore and not self._bound_for_battle:
            self._deck(ui, _deck(sea))
        ui.controls.by_id.update(stops)  # what is to be chosen comes first in the order of Tab
        side = FRect(sea.right, 0, _SIDE, ui.rect.h)
        if match := self._match:
            voyage = replace(voyage, ships=tuple(as_in_battle(ship, match.state) for ship in voyage.ships))
        self._side.draw(
            ui, side, (voyage.ships, voyage.admiral), partial(draw_fleet, ui, voyage, side, self._show_ship)
        )
        self._bar(ui, FRect(0, 0, sea.w, _BAR))
        chart_edge(ui, FRect(sea.right - 2, 0, 3, ui.rect.h))

    def _pointed_stop(self, ui: Ui) -> str:
        """The stop whose button has the pointer or the focus."""
        voyage = self.book.voyage
        buttons = {f"sail.{id}": id for id in voyage.onward}
        buttons |= {f"replay.{leg}": id for leg, id in enumerate(voyage.path, 1)}
        return next((stop for id, stop in buttons.items() if id == self._pointed or ui.has_focus(id)), "")

    def _deck(self, ui: Ui, deck: FRect) -> None:
        voyage = self.book.voyage
        if voyage.over:
            draw_closing(ui, voyage, deck, self._replay, self._voyages, self._delete)
        elif self.now.kind == "battle" and voyage.here:
            stop, match = voyage.here, self._match
            if match:
                where = f"In progress: round {max(1, match.state.round)} of {match.battle.rounds}"
                stop = replace(stop, name=where)
            draw_cards(ui, voyage, [stop], deck, "Resume", self._sail)
        else:
            draw_cards(
                ui, voyage, [voyage.stops[offer.stop] for offer in self.now.offers], deck, "Sail", self._sail
            )

    def _bar(self, ui: Ui, bar: FRect) -> None:
        voyage = self.book.voyage
        ui.panel(bar)
        with ui.clipped(bar.inflate(0, 4)):
            chart_edge(ui, FRect(0, bar.bottom - 3, bar.w, 3))
        buttons: list[tuple[str, str, str, Callable[[], object]]] = [
            ("voyages", "Voyages", "V", self._voyages)
        ]
        if self._ashore:
            peek = partial(setattr, self, "_peeking", not self._peeking)
            buttons.insert(0, ("peek", "Return" if self._peeking else "Chart", "C", peek))
        buttons.append(("back", "Leave", "Esc", self.app.pop))
        widths = [ui.button_width(label, key, 16) for _, label, key, _ in buttons]
        x = right = bar.right - 10 - sum(widths)
        for (id, label, key, action), width in zip(buttons, widths, strict=True):
            ui.button(id, (x, 7, width, 40), label, action, key=key, style="quiet", size=16)
            x += width
        y, most = bar.centery - 1, voyage.campaign.morale
        morale = FRect(right - 206, 6, 200, 44)
        left = ui.text(f"Morale {voyage.morale}", (morale.x, 18)).right + 8
        draw_pips(ui, FRect(left, 11, morale.right - left, 14), voyage.morale, most, IVORY, SLATE)
        ui.text(morale_note(voyage), (morale.x, 40), 16, MIST)
        ui.hotspot("morale", morale, tip=_MORALE, focusable=True)
        gold = ui.text(f"{voyage.gold} gold", (morale.x - 22, y), 18, BRASS, "bold", anchor="midright")
        room = ui.image(figures.coin(ui.px(22)), (gold.x - 6, y), "midright").x - 32
        ui.text(voyage.campaign.name, (16, 17), 26, BRASS, "title", width=room, least=20)
        ui.text(progress(voyage), (16, 40), 16, MIST, width=room)


def _sea(canvas: Canvas) -> FRect:
    return FRect(0, _BAR, canvas.rect.w - _SIDE, canvas.rect.h - _BAR)


def _deck(sea: FRect) -> FRect:
    return FRect(_GAP, sea.bottom - _DECK - _GAP + 2, sea.w - 2 * _GAP, _DECK)
