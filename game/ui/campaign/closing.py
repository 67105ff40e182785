"""The tale of a finished voyage, under its chart."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.campaign.state import LogEntry, Voyage
from game.story.words import listed
from game.ui.art.palette import SEPIA
from game.ui.campaign import figures
from game.ui.campaign.wording import OUTCOMES, totals
from game.ui.pages.page import rule_line
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_ROW = 35


def draw_closing(
    ui: Ui, voyage: Voyage, deck: FRect, replay: Callable[[LogEntry], object], again: Action, delete: Action
) -> None:
    ui.paper(deck, framed=True)
    won = voyage.result == "won"
    tale = FRect(deck.x + 16, deck.y + 6, deck.w * 0.42, deck.h - 66)
    tale.top = ui.heading("The voyage is won" if won else "The voyage is lost", tale.topleft, tale.w - 16) - 6
    tale.h -= 40
    words = voyage.campaign.victory if won else voyage.campaign.defeat
    words += f"\n{totals(voyage)}"
    if voyage.lost:
        words += f"\nLost on the way: {listed(ship.name for ship in voyage.lost)}."
    with ui.scroll("closing.tale", tale.move(-4, 0), ui.height(words, tale.w - SCROLL_MARGIN)) as area:
        ui.paragraph(words, area.topleft, area.w)
    ui.button("again", (tale.x, deck.bottom - 54, 190, 44), "New voyage", again, key="N", style="primary")
    ui.button("delete", (tale.x + 200, deck.bottom - 54, 110, 44), "Delete…", delete)
    battles = [entry for entry in voyage.log if entry.kind == "battle"]
    view = FRect(tale.right + 8, deck.y + 4, deck.right - tale.right - 12, deck.h - 8)
    with ui.scroll("closing.battles", view, _ROW * len(battles)) as area:
        for index, entry in enumerate(battles):
            row, stop = FRect(area.x, area.y + index * _ROW, area.w, _ROW), voyage.stops[entry.stop]
            ui.image(figures.token(entry.outcome, ui.px(28), "visited"), row.midleft, "midleft")
            told = f"{OUTCOMES[entry.outcome]} at {stop.name}"
            name = ui.text(told, (row.x + 34, row.centery), 16, role="bold", width=row.w - 140)
            if (room := row.right - name.right - 110) > 60 and stop.title != stop.name:
                ui.text(stop.title, (name.right + 10, row.centery), 16, SEPIA, width=room)
            id = f"replay.{entry.leg}"
            ui.button(
                id, (row.right - 90, row.y + 3, 90, _ROW - 5), "Replay", partial(replay, entry), size=16
            )
            rule_line(ui, row.x, row.bottom, row.w)
