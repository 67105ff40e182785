"""The top bar: round, phase, who is winning, wind, weather and the tools."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import FRect, Surface

from game.geometry.pose import compass_point
from game.model.battle import Battle
from game.model.readout import Readout
from game.model.state import State
from game.story.tips import weather_tip
from game.ui.art import icons
from game.ui.art.palette import BRASS, INK, IVORY, MIST, PAPER, SLATE
from game.ui.art.svg import circle, path, place, sprite
from game.ui.battle.panels.prompt import BarAction
from game.ui.battle.panels.standings import draw_standings, standings_width
from game.ui.widgets.ui import Ui

_PHASES = {"start": "Initiative", "activations": "Move & Fire", "boarding": "Boarding", "end": "End"}
_WINDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_TOOL, _ROUND_WIDE, _PHASES_WIDE, _TITLE_WIDE = 38, 128, 440, 170
_BACK = "M-8 -3 L3 -3 A5.5 5.5 0 0 1 3 8 L-3 8 M-3 -8.5 L-8.5 -3 L-3 2.5"
_SIGNS = {
    "undo": _BACK,
    "hint": "M-3.5 5 Q-3.5 2 -5.5 -0.5 A6.5 6.5 0 1 1 5.5 -0.5 Q3.5 2 3.5 5Z M-2.5 9 L2.5 9",
    "help": "M-5 -4 A5 5 0 1 1 2.5 0.3 Q0 1.8 0 4 M0 8.6 L0 9",
    "menu": "M-8 -6 L8 -6 M-8 0 L8 0 M-8 6 L8 6",
    "referee": "M-6 10 L-6 -9 L8 -4 L-6 1",
    "briefing": "M-7 -9 L7 -9 L7 9 L-7 9Z M-3 -4 L3 -4 M-3 0 L3 0 M-3 4 L1 4",
    "export": "M0 -9 L0 3 M-5 -2 L0 3 L5 -2 M-8 4 L-8 9 L8 9 L8 4",
    "close": "M-7 -7 L7 7 M7 -7 L-7 7",
    "play": "M-5 -8 L8 0 L-5 8Z",
    "pause": "M-4 -8 L-4 8 M4 -8 L4 8",
    "back": "M-7 -7 L-7 7 M6 -7 L-3 0 L6 7Z",
    "forward": "M7 -7 L7 7 M-6 -7 L3 0 L-6 7Z",
    "closer": "M-7 0 L7 0 M0 -7 L0 7",
    "further": "M-7 0 L7 0",
    "fit": "M-8 -3 L-8 -7 L-3 -7 M8 -3 L8 -7 L3 -7 M-8 3 L-8 7 L-3 7 M8 3 L8 7 L3 7",
}


@lru_cache(maxsize=64)
def sign(name: str, size: int, colour: str) -> Surface:
    shape = path(_SIGNS.get(name, _BACK), "none", colour, 2.2)
    shape += circle((0, 8.8), 1.5, colour) * (name == "help")
    return sprite(place(shape, scale=(-1, 1)) if name == "redo" else shape, size, 24)


def draw_tool(ui: Ui, area: FRect, tool: BarAction) -> None:
    """A button with a picture, chosen by the last word of its id."""
    tip = f"{tool.label} ({tool.key}). {tool.tip}".strip()
    hot = ui.hotspot(tool.id, area, tool.run, label=tool.label, key=tool.key, tip=tip, refusal=tool.refusal)
    if hot and not tool.refusal:
        ui.box(area, SLATE, BRASS, radius=6)
    colour = "#4b6478" if tool.refusal else IVORY if hot else BRASS
    ui.image(sign(tool.id.rpartition(".")[2], ui.px(24), colour), area.center)


def split_top_bar(bar: FRect, tools: int) -> tuple[FRect, FRect]:
    """The parts for the state of the battle and for the tools, which change at different times."""
    right = bar.right - 16 - _TOOL * tools
    return FRect(bar.x, bar.y, right - bar.x, bar.h), FRect(right, bar.y, bar.right - right, bar.h)


def draw_tools(ui: Ui, area: FRect, tools: Sequence[BarAction]) -> None:
    ui.panel(area)
    ui.box((area.x, area.centery - 14, 1, 28), SLATE)
    for index, tool in enumerate(tools):
        draw_tool(ui, FRect(area.x + 8 + index * _TOOL, area.centery - 18, _TOOL - 2, 36), tool)


def draw_top_bar(ui: Ui, bar: FRect, battle: Battle, state: State, readout: Readout) -> None:
    """What there is no room for goes in this order: the title, then the other phases, then words."""
    ui.panel(bar)
    y, right = bar.centery, bar.right + 8
    wanted = standings_width(battle) + _ROUND_WIDE + 20
    right = _weather(ui, right - 18, y, battle, state, wordy=right - bar.x - wanted > 206) - 10
    x, spare = bar.x + 14, right - bar.x - wanted
    if spare > _PHASES_WIDE + _TITLE_WIDE:
        ui.text("Blindtide", (x + 6, y - 1), 38, BRASS, "title")
        x, spare = x + _TITLE_WIDE, spare - _TITLE_WIDE
    every_phase = spare > _PHASES_WIDE
    row = y if every_phase else y - 10
    end = ui.text(f"Round {max(state.round, 1)}", (x, row), 20, IVORY, "bold").right
    ui.text(f"of {battle.rounds}", (end + 5, row + 1), 16, MIST)
    x += _ROUND_WIDE
    if every_phase:
        _phases(ui, x + 20 + (spare - _PHASES_WIDE) / 2, y, state)
    else:
        ui.text(_PHASES[state.phase], (x - _ROUND_WIDE, y + 12), 16, BRASS)
    x += max(spare, 0)
    draw_standings(ui, FRect(x, y - 23, right - x, 46), battle, state, readout)


def _phases(ui: Ui, x: float, y: float, state: State) -> None:
    for phase, name in _PHASES.items():
        if phase == state.phase:
            ui.box((x - 12, y - 16, ui.measure(name, 18, "bold") + 24, 32), PAPER, radius=16)
            x = ui.text(name, (x, y), 18, INK, "bold").right + 40
        else:
            x = ui.text(name, (x, y), 18, MIST).right + 40
        if phase != "end":
            ui.arrow((x - 20, y), "right", BRASS, 4)


def _weather(ui: Ui, right: float, y: float, battle: Battle, state: State, *, wordy: bool) -> float:
    """It is as wide in any weather, so that nothing beside it moves. Returns the x before it."""
    tip, point = weather_tip(battle, state), compass_point(state.wind_from)
    x = right - (134 if wordy else 58)
    wind = f"Wind from {_WINDS.get(point, point)}" if wordy else point
    ui.text(wind, (x, y - 11), 16, IVORY, "body" if wordy else "bold")
    ui.image(icons.weather_icon(state.weather, ui.px(24)), (x + 10, y + 11))
    ui.text(state.weather.title(), (x + 24, y + 11), 16, MIST if state.weather == "fair" else IVORY)
    x = ui.image(icons.wind_rose(state.wind_from, ui.px(y * 2 - 4)), (x - 6, y), "midright").left
    ui.hotspot("panel.weather", (x, y - 22, right - x, 44), tip=f"{tip.title}. {tip.text}")
    return x
