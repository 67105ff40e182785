"""The side panel: bag or Command on top, the ship card below, and rosters and log sharing the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.model.battle import Battle
from game.model.state import State, Vessel
from game.ui.art.palette import INK, SEPIA
from game.ui.battle.layout import MARGIN
from game.ui.battle.panels import ship_card
from game.ui.battle.panels.bag import BAG_HEIGHT, draw_bag, shown_bag
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.choice import ShipChoice
from game.ui.battle.panels.command import command_height, draw_command
from game.ui.battle.panels.log import Log
from game.ui.battle.panels.roster import RosterPanel
from game.ui.battle.playback import Entry, Playback
from game.ui.sea.highlights import Highlights
from game.ui.sea.render.errands import Errands
from game.ui.widgets.ui import Ui

_LOG_HEADING, _LEAST_LOG = 38, 40


def inside(panel: FRect) -> FRect:
    return panel.inflate(-2 * MARGIN, -20)


def turn_height(state: State) -> float:
    """Of the bag, or of what stands in its place."""
    return BAG_HEIGHT if state.turn.bagged else command_height(state)


class SidePanel:
    def __init__(
        self,
        battle: Battle,
        choose: Callable[[str], None],
        explain: Callable[[Entry], None],
        show_odds: Callable[[], None],
        errands: Errands | None = None,
    ) -> None:
        self.roster = RosterPanel(battle, choose)
        self.log_open = False
        self.choice: ShipChoice | None = None
        self._battle = battle
        self._log = Log(battle, explain)
        self._show_odds = show_odds
        self._turn, self._fleets, self._story, self._card = (Cached(errands) for _ in range(4))

    def draw(
        self, ui: Ui, panel: FRect, playback: Playback, lit: Highlights, vessel: Vessel, flying: int
    ) -> None:
        card = panel.copy()
        card.h = ship_card.TALLEST if panel.h >= 1000 else ship_card.SHORTEST
        card.bottom = panel.bottom
        sheet = FRect(panel.x, panel.y, panel.w, panel.h - card.h)
        state, battle = playback.state, self._battle
        self._draw_sheet(ui, sheet, playback, lit, flying)
        shown = vessel, state.turn.marks.get(vessel.unit), state.round
        self._card.draw(ui, card, shown, lambda: ship_card.draw_ship_card(ui, card, battle, state, vessel))

    def _draw_sheet(self, ui: Ui, sheet: FRect, playback: Playback, lit: Highlights, flying: int) -> None:
        """Three strips of one sheet of paper, each painted only when what it shows has changed."""
        area, state, battle = inside(sheet), playback.state, self._battle

        def strip(
            cache: Cached, top: float, bottom: float, content: object, paint: Callable[[], object]
        ) -> None:
            def on_paper() -> None:
                ui.paper(sheet)
                paint()

            cache.draw(ui, FRect(sheet.x, top, sheet.w, bottom - top), (content, tuple(sheet)), on_paper)

        standing = state.turn, state.vessels, state.in_play, state.activation, state.round
        y = area.y + turn_height(state)
        if state.turn.bagged:
            drawing = self.choice[:2] if self.choice and self.choice.draws else None
            turn = shown_bag(playback)
            paint = partial(draw_bag, ui, area, battle, state, turn, drawing, flying, self._show_odds)
            acting = state.activation and state.activation.unit
            strip(self._turn, sheet.y, y, (turn, y, acting, drawing, flying), paint)
        else:
            paint = partial(draw_command, ui, area, battle, state, playback.readout, flying)
            strip(
                self._turn,
                sheet.y,
                y,
                (standing, state.phase, state.next_sequencer, playback.readout.bonus, flying),
                paint,
            )
        room = area.bottom - y - _LOG_HEADING
        if not self.log_open:
            view = FRect(area.x, y, area.w, self.roster.fit(room))
            lights = lit.selected, lit.hovered, lit.nominated, lit.selectable, self.choice
            paint = partial(self.roster.draw, ui, view, state, lit, self.choice)
            strip(self._fleets, y, view.bottom, (standing, lights, self.roster.folded), paint)
            y = view.bottom
        paint = partial(self._draw_log, ui, FRect(area.x, y, area.w, area.bottom - y), playback.log)
        strip(self._story, y, sheet.bottom, (len(playback.log), playback.log[-1:], self.log_open), paint)

    def _draw_log(self, ui: Ui, area: FRect, entries: Sequence[Entry]) -> None:
        y, room = area.y, area.h - _LOG_HEADING
        if room < _LEAST_LOG:
            y, room = y + room, 0
        self._log_heading(ui, FRect(area.x, y, area.w, _LOG_HEADING - 4), open=room > 0)
        if room:
            self._log.draw(ui, FRect(area.x - 6, y + _LOG_HEADING - 2, area.w + 22, room + 4), entries)

    def _log_heading(self, ui: Ui, row: FRect, *, open: bool) -> None:
        def toggle() -> None:
            self.log_open = not self.log_open
            ui.controls.scrolls.pop("log.lines", None)  # back to the latest line

        tip = "Click any line of the log for the rule behind it."
        hot = ui.hotspot("panel.log", row, toggle, label="Log", key="L", tip=tip)
        note = "show fleets" if self.log_open else "enlarge" if open else "show"
        ui.text("Log", (row.x, row.y + 16), 26, INK, "title")
        ui.text(note, (row.right - 18, row.y + 19), 16, INK if hot else SEPIA, anchor="midright")
        ui.arrow((row.right - 6, row.y + 19), "down" if self.log_open else "up", INK if hot else SEPIA, 5)
        if open:
            ui.box((row.x, row.bottom - 1, row.w, 1), SEPIA)
