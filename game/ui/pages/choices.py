"""The choices that a battle's set-up and table mode share: the sequencer and the house rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.model.numbers import HouseRules
from game.story.rulebook import house_rule_lines, sequencer_lines
from game.story.words import Line
from game.ui.art.palette import BRASS, SEPIA
from game.ui.pages.page import rule_line
from game.ui.widgets.ui import Ui

_OFFERED = {
    "special_cubes": range(7),
    "max_nominations": range(1, 6),
    "units_per_half_cube": range(11),
    "failed_challenge_penalty": range(6),
    "round_bonus": range(7),
    "late_round_bonus": range(7),
    "late_round": range(1, 21),
    "least_allowance": range(1, 7),
}


def sequencer_choice(
    ui: Ui, rect: FRect, value: str, change: Callable[[str], object], lines: Mapping[str, Line] | None = None
) -> None:
    """With the ids "sequencer.NAME". In a tall `rect`, the baselines go below the two systems."""
    lines = lines or sequencer_lines()
    tips = {name: line.text for name, line in lines.items()}
    titles = [(name, line.title) for name, line in lines.items()]
    rows = [(titles[:2], 18), (titles[2:], 16)] if rect.h > 60 else [(titles, 16)]
    pitch = (rect.h + 5) / len(rows)
    for index, (some, size) in enumerate(rows):
        place = (rect.x, rect.y + index * pitch, rect.w, pitch - 5)
        ui.choice("sequencer", place, dict(some), value, change, tips=tips, size=size)


def explained_row(ui: Ui, row: FRect, line: Line, *, ruled: bool, control: float = 150) -> FRect:
    """A choice's words, leaving room at the right for its control. Returns where the title is."""
    if ruled:
        rule_line(ui, row.x, row.y, row.w)
    ui.text(line.text, (row.x + 16, row.centery + 12), 16, SEPIA, width=row.w - control - 30)
    return ui.text(line.title, (row.x + 16, row.centery - 11), 18, role="bold")


def house_rules(
    ui: Ui,
    rect: FRect,
    rules: HouseRules,
    change: Callable[[HouseRules], object],
    lines: Mapping[str, Line] | None = None,
) -> None:
    """A row for each house rule, with the ids "rule.KEY". Those that differ from the usual are marked."""
    lines, usual = lines or house_rule_lines(), HouseRules()
    tall = min(76, max(54, (rect.h - 10) / len(lines)))

    def put(key: str, value: Any) -> None:
        change(replace(rules, **{key: value}))

    with ui.scroll("house_rules", rect, tall * len(lines)) as area:
        for index, (key, line) in enumerate(lines.items()):
            row, value = FRect(area.x, area.y + index * tall, area.w, tall), getattr(rules, key)
            title = explained_row(ui, row, line, ruled=bool(index))
            if value != getattr(usual, key):
                ui.box((row.x, row.y + 8, 5, row.h - 16), BRASS, SEPIA)
                ui.text("house rule", (title.right + 12, title.centery), 16, SEPIA)
            control = FRect(row.right - 150, row.centery - 20, 150, 40)
            if isinstance(value, bool):
                ui.toggle(f"rule.{key}", control, "On" if value else "Off", value, partial(put, key))
            else:
                options = {number: str(number) for number in sorted({value, *_OFFERED[key]})}
                ui.stepper(f"rule.{key}", control, options, value, partial(put, key))
