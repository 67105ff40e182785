"""What a battle won and cost, ship by ship."""

from pygame import FRect

from game.campaign.state import Ship, Voyage
from game.ui.art.palette import ON_PAPER, SEPIA
from game.ui.battle.sheets import Sheet
from game.ui.campaign.figures import ours
from game.ui.campaign.fleet_panel import draw_ship
from game.ui.campaign.wording import OUTCOMES, change_in
from game.ui.pages.page import rule_line
from game.ui.shell.app import App
from game.ui.shell.dialog import card
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_WIDTH, _ROW = 720, 54


def _fate(old: Ship, after: Voyage) -> str:
    """Empty for a ship that is lost."""
    for new in after.ships:
        if new.id == old.id:
            return change_in(old, new) or "As she was"
    return ""


class Report(Sheet):
    def __init__(self, app: App, before: Voyage, after: Voyage) -> None:
        super().__init__(app)
        entry = next(entry for entry in reversed(after.log) if entry.kind == "battle")
        self._title = f"{OUTCOMES[entry.outcome]} at {after.stops[entry.stop].name}"
        self._colour = ours(after)
        mended = ["After the carpenters' work:"] * bool(after.campaign.mending and after.ships)
        self._words = "\n".join([*entry.lines, *mended])
        self._fates = [(ship, _fate(ship, after)) for ship in before.ships]

    def draw(self, ui: Ui) -> None:
        story = ui.height(self._words, _WIDTH - SCROLL_MARGIN) + 6
        tall = story + _ROW * len(self._fates)
        shown = min(tall + 10, ui.rect.h - 220)
        inside = card(ui, self._title, _WIDTH, shown + 56)
        with ui.scroll("report", inside.move_to(h=shown), tall) as area:
            ui.paragraph(self._words, area.topleft, area.w)
            for index, (ship, fate) in enumerate(self._fates):
                y = area.y + story + index * _ROW
                rule_line(ui, area.x, y, area.w)
                draw_ship(ui, ship.ship, (area.x + 42, y + _ROW / 2), (80, 46), self._colour, len(ship.hulls))
                ui.text(ship.name, (area.x + 96, y + 16), role="bold", width=area.w - 96)
                colour = SEPIA if fate else ON_PAPER["red"]
                ui.text(fate or "Lost", (area.x + 96, y + 38), 16, colour, width=area.w - 96)
        self.closer(ui, FRect(inside.x, inside.bottom - 44, inside.w, 44), "Go on", "Enter")
