"""The side panel: bag or Command on top, the ship card below, and rosters and log sharing the rest."""

from collections.abc import Callable

from pygame import FRect

from game.model.battle import Battle
from game.model.state import Vessel
from game.ui.art.palette import INK, SEPIA
from game.ui.battle.layout import MARGIN
from game.ui.battle.panels import ship_card
from game.ui.battle.panels.bag import draw_bag
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.command import draw_command
from game.ui.battle.panels.log import Log
from game.ui.battle.panels.roster import Roster
from game.ui.battle.reel import Entry, Reel
from game.ui.sea.highlights import Highlights
from game.ui.widgets.ui import Ui

_LOG_HEADING, _LEAST_LOG = 38, 40


def inside(panel: FRect) -> FRect:
    return panel.inflate(-2 * MARGIN, -20)


class SidePanel:
    def __init__(
        self,
        battle: Battle,
        choose: Callable[[str], None],
        explain: Callable[[Entry], None],
        show_odds: Callable[[], None],
    ) -> None:
        self.roster = Roster(battle, choose)
        self.log_open = False
        self._battle = battle
        self._log = Log(battle, explain)
        self._show_odds = show_odds
        self._sheet, self._card = Cached(), Cached()

    def draw(self, ui: Ui, panel: FRect, reel: Reel, lit: Highlights, vessel: Vessel, flying: int) -> None:
        card = panel.copy()
        card.h = ship_card.TALLEST if panel.h >= 1000 else ship_card.SHORTEST
        card.bottom = panel.bottom
        sheet = FRect(panel.x, panel.y, panel.w, panel.h - card.h)
        state, battle = reel.state, self._battle
        lights = lit.selected, lit.hovered, lit.nominated, lit.selectable
        content = (
            state.turn,
            state.vessels,
            state.phase,
            state.in_play,
            state.activation,
            len(reel.log),
            reel.log[-1:],
            lights,
        )
        folds = self.roster.folded, self.log_open
        self._sheet.draw(
            ui, sheet, (content, folds, flying), lambda: self._paint(ui, sheet, reel, lit, flying)
        )
        shown = vessel, state.turn.marks.get(vessel.unit)
        self._card.draw(ui, card, shown, lambda: ship_card.draw_ship_card(ui, card, battle, state, vessel))

    def _paint(self, ui: Ui, sheet: FRect, reel: Reel, lit: Highlights, flying: int) -> None:
        ui.paper(sheet)
        area, state = inside(sheet), reel.state
        if state.turn.sequencer == "bag":
            nominated = 0 if state.turn.hand or state.activation else len(lit.nominated)
            y = draw_bag(ui, area, self._battle, state, nominated, flying, self._show_odds)
        else:
            y = draw_command(ui, area, self._battle, state, flying)
        room = area.bottom - y - _LOG_HEADING
        if not self.log_open:
            tall = self.roster.fit(room)
            self.roster.draw(ui, FRect(area.x, y, area.w, tall), state, lit)
            y, room = y + tall, room - tall
        if room < _LEAST_LOG:
            y, room = y + room, 0
        self._log_heading(ui, FRect(area.x, y, area.w, _LOG_HEADING - 4), open=room > 0)
        if room:
            self._log.draw(ui, FRect(area.x - 6, y + _LOG_HEADING - 2, area.w + 22, room + 4), reel.log)

    def _log_heading(self, ui: Ui, row: FRect, *, open: bool) -> None:
        def toggle() -> None:
            self.log_open = not self.log_open

        tip = "Click any line of the log for the rule behind it."
        hot = ui.hotspot("panel.log", row, toggle, label="Log", key="L", tip=tip)
        note = "show fleets" if self.log_open else "enlarge" if open else "show"
        ui.text("Log", (row.x, row.y + 16), 26, INK, "title")
        ui.text(note, (row.right - 18, row.y + 19), 16, INK if hot else SEPIA, anchor="midright")
        ui.arrow((row.right - 6, row.y + 19), "down" if self.log_open else "up", INK if hot else SEPIA, 5)
        if open:
            ui.box((row.x, row.bottom - 1, row.w, 1), SEPIA)
