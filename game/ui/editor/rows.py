"""The rows of the editor's panel, laid one under another."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from game.files import limits
from game.files.scenario.writing import written_heading
from game.geometry.pose import COMPASS
from game.model.ships import Fleet
from game.story.words import counted
from game.ui.art.palette import INK, RULE, SEPIA
from game.ui.editor.bench import Bench
from game.ui.editor.deeds import PieceAction
from game.ui.editor.prose import prose_field
from game.ui.pages.page import fleet_name
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

T = TypeVar("T")
_TALL, _GAP = 34, 5


class Rows:
    """`y` is where the next row goes."""

    def __init__(self, ui: Ui, bench: Bench, area: FRect) -> None:
        self.ui, self.bench, self.area, self.y = ui, bench, area, area.y

    def row(self, tall: float = _TALL) -> FRect:
        self.y += tall + _GAP
        return FRect(self.area.x, self.y - tall - _GAP, self.area.w, tall)

    def _beside(self, label: str, share: float) -> FRect:
        """Write a label, and give the `share` of its row that is left for a control."""
        row = self.row()
        self.ui.text(label, row.midleft, 16, width=row.w * (1 - share) - 4, least=14)
        return row.move_to(w=row.w * share, right=row.right)

    def heading(self, title: str, note: str = "") -> None:
        self.y = (
            self.ui.heading(title, (self.area.x, self.y + 4 * (self.y > self.area.y)), self.area.w, note) - 2
        )

    def fleet(self, fleet: Fleet) -> None:
        row = self.row()
        worth = self.ui.text(counted(fleet.points, "point"), row.midright, 16, SEPIA, anchor="midright")
        fleet_name(self.ui, fleet.name, fleet.colour, row.midleft, row.w - worth.w - 8)

    def note(self, words: str) -> None:
        self.y = self.ui.paragraph(words, (self.area.x, self.y), self.area.w, 16, SEPIA) + 8

    def choice(
        self,
        id: str,
        label: str,
        options: Mapping[T, str],
        value: T,
        change: Callable[[T], object],
        tip: str = "",
    ) -> None:
        options = {**options, value: options.get(value, str(value))}
        self.ui.stepper(id, self._beside(label, 0.68), options, value, change, tip=tip, wrap=True, size=16)

    def direction(self, id: str, label: str, heading: float, change: Callable[[object], object]) -> None:
        options = {45.0 * index: name for index, name in enumerate(COMPASS)}
        options = dict(sorted(({heading: f"{heading:g}°"} | options).items()))
        self.choice(id, label, options, heading, lambda way: change(written_heading(way)))

    def switch(self, id: str, label: str, on: bool, change: Callable[[bool], object], tip: str = "") -> None:
        self.ui.toggle(id, self.row().move(-4, 0), label, on, change, tip=tip)

    def buttons(self, id: str, actions: Sequence[PieceAction]) -> None:
        """Two to a row."""
        for start in range(0, len(actions), 2):
            pair = actions[start : start + 2]
            for each, cell in zip(pair, columns(self.row(36), len(pair), _GAP), strict=True):
                self.ui.button(
                    f"{id}.{each.id}", cell, each.label, each.action, key=each.key, tip=each.tip, size=16
                )

    def words(
        self,
        id: str,
        label: str,
        value: str,
        change: Callable[[str], object],
        *,
        needed: bool = True,
        tip: str = "",
    ) -> None:
        def write(text: str, _finished: bool) -> None:
            if (text := " ".join(text.split())) or not needed:
                change(text)

        typed, type = self.bench.typed(id, value), partial(self.bench.type, id, write)
        rect, hint = self._beside(label, 0.68), "" if needed else "none"
        self.ui.field(
            id, rect, typed, type, limit=limits.NAME_LENGTH, hint=hint, tip=tip, accept=self.bench.accept
        )

    def prose(self, id: str, label: str, value: str, change: Callable[[str], object], lines: int) -> None:
        """At least `lines` tall. If that is one or two, it is a single paragraph."""

        def write(text: str, _finished: bool) -> None:
            change("\n".join(" ".join(line.split()) for line in text.strip().splitlines()))

        self.ui.text(label, self.row(20).midleft, 16)
        typed, type = self.bench.typed(id, value), partial(self.bench.type, id, write)
        self.y = prose_field(self.ui, id, self.area.move_to(y=self.y), typed, type, lines) + 2 * _GAP

    def number(
        self,
        id: str,
        label: str,
        value: float,
        bounds: tuple[float, float],
        change: Callable[[float], object],
        *,
        step: float = 1,
        tip: str = "",
    ) -> None:
        """Typed, or stepped by its arrows. It is whole, unless `value` is a float."""
        ui, bench, (least, most) = self.ui, self.bench, bounds

        def put(number: float) -> None:
            number = min(max(number, least), most)
            change(round(float(number), 2) if isinstance(value, float) else round(number))

        def write(text: str, finished: bool) -> None:
            try:
                number = float(text.replace(",", "."))
            except ValueError:
                number = math.nan
            if least <= number <= most or (finished and not math.isnan(number)):
                put(number)
            if finished and text.strip() and not least <= number <= most:
                bench.app.refuse(f"{label} must be a number from {least:g} to {most:g}.")

        rect = self._beside(label, 0.42)
        typed, type = bench.typed(id, f"{value:g}"), partial(bench.type, id, write)
        ui.field(id, rect.inflate(-60, 0), typed, type, limit=7, tip=tip, accept=self.bench.accept)
        for name, by, left in (("less", -step, rect.x), ("more", step, rect.right - 28)):
            end, live = FRect(left, rect.y, 28, rect.h), least < value if by < 0 else value < most
            hot = ui.hotspot(f"{id}.{name}", end, partial(put, value + by), focusable=False, tip=tip)
            ui.arrow(end.center, "left" if by < 0 else "right", (INK if hot else SEPIA) if live else RULE)
