"""The scrolling log. Each line opens the rule behind it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from pygame import FRect

from game.model.battle import Battle
from game.model.turn_events import RoundStarted
from game.ui.art.palette import INK, IVORY, RULE, SEPIA
from game.ui.battle.panels.marks import lettering
from game.ui.battle.playback import Entry
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_SIZE, _INDENT, _GAP = 16, 10, 5
_USUAL = 40  # the height taken for a line not yet wrapped


class Log:
    def __init__(self, battle: Battle, explain: Callable[[Entry], None]) -> None:
        self._battle = battle
        self._explain = explain
        self._heights: dict[str, float] = {}
        self._measured_for = (0.0, 0.0)

    def _height(self, ui: Ui, entry: Entry, width: float) -> float:
        if entry.line not in self._heights:
            self._heights[entry.line] = ui.height(entry.line, width, _SIZE) + _GAP
        return self._heights[entry.line]

    def draw(self, ui: Ui, view: FRect, entries: Sequence[Entry]) -> None:
        """Only lines that come into view are wrapped, since a long battle has thousands."""
        width = view.w - SCROLL_MARGIN - _INDENT
        if self._measured_for != (width, ui.scale):
            self._measured_for, self._heights = (width, ui.scale), {}
        for entry in entries[-int(view.h / _SIZE) - 4 :]:
            self._height(ui, entry, width)
        tops = [0.0, *accumulate(self._heights.get(entry.line, _USUAL) for entry in entries)]
        with ui.scroll("log.lines", view, tops[-1], follow=True) as area:
            # One line beyond each end, so that the arrow keys can walk on to it.
            first = max(0, bisect_left(tops, view.top - area.y) - 2)
            y = area.y + tops[first]
            for entry in entries[first:]:
                tall = self._height(ui, entry, width)
                self._line(ui, FRect(area.x, y, area.w, tall - 2), entry, width)
                if y > view.bottom:
                    break
                y += tall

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
