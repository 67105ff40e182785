"""The scrolling log. Each line opens the rule behind it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.model.battle import Battle
from game.model.turn_events import RoundStarted
from game.ui.art.palette import INK, IVORY, RULE, SEPIA
from game.ui.battle.panels.marks import lettering
from game.ui.battle.reel import Entry
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_SIZE, _INDENT, _GAP = 16, 10, 5


class Log:
    def __init__(self, battle: Battle, explain: Callable[[Entry], None]) -> None:
        self._battle = battle
        self._explain = explain
        self._measured: list[Entry] = []
        self._tops = [0.0]
        self._measured_for = (0.0, 0.0)

    def _measure(self, ui: Ui, entries: Sequence[Entry], width: float) -> None:
        """Wrap only the lines that are new, since a long battle has a thousand."""
        kept = min(len(entries), len(self._measured)) if self._measured_for == (width, ui.scale) else 0
        while kept and entries[kept - 1] != self._measured[kept - 1]:
            kept -= 1
        del self._measured[kept:], self._tops[kept + 1 :]
        self._measured_for = width, ui.scale
        for entry in entries[kept:]:
            self._measured.append(entry)
            self._tops.append(self._tops[-1] + ui.height(entry.line, width, _SIZE) + _GAP)

    def draw(self, ui: Ui, view: FRect, entries: Sequence[Entry]) -> None:
        width = view.w - SCROLL_MARGIN - _INDENT
        self._measure(ui, entries, width)
        with ui.scroll("log.lines", view, self._tops[-1], follow=True) as area:
            # One line beyond each end, so that the arrow keys can walk on to it.
            first = max(0, bisect_left(self._tops, view.top - area.y) - 2)
            last = min(len(entries), bisect_left(self._tops, view.bottom - area.y) + 1)
            for index in range(first, last):
                top, bottom = self._tops[index : index + 2]
                self._line(ui, FRect(area.x, area.y + top, area.w, bottom - top - 2), entries[index], width)

    def _line(self, ui: Ui, row: FRect, entry: Entry, width: float) -> None:
        hot = ui.hotspot(f"log.{entry.index}", row, partial(self._explain, entry), label=entry.line)
        if hot or isinstance(entry.event, RoundStarted):
            ui.box(row, IVORY if hot else RULE, radius=4)
        if entry.fleet:
            ui.box((row.x, row.y + 3, 3, row.h - 6), lettering(ui, self._battle, entry.fleet))
        ui.paragraph(entry.line, (row.x + _INDENT, row.y + 1), width, _SIZE, INK if entry.fleet else SEPIA)
        if hot:
            tag = FRect(row.right - 54, row.bottom - 22, 54, 22)
            ui.box(tag, INK, radius=4)
            ui.text("Why?", tag.center, 16, IVORY, "bold", anchor="center")
