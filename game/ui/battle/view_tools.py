"""The buttons beside the zoom's that stay pressed."""

from functools import lru_cache

from pygame import FRect, Surface

from game.ui.art.palette import BRASS, INK, IVORY, SLATE
from game.ui.art.svg import path, sprite
from game.ui.battle.panels.prompt import BarAction
from game.ui.widgets.ui import Ui

_SIGNS = {
    "view.names": "M-10 7 L-5 -7 L0 7 M-8.2 2.5 L-1.8 2.5 M9.5 -1 L9.5 7 M9.5 3 A3.6 3.8 0 1 0 9.5 3.1",
    "view.danger": "M0 -9 L10 8 L-10 8Z M0 -2.5 L0 1.6 M0 4.8 L0 4.9",
}


@lru_cache(maxsize=16)
def _sign(name: str, size: int, colour: str) -> Surface:
    return sprite(path(_SIGNS[name], "none", colour, 2), size, 24)


def draw_latch(ui: Ui, area: FRect, tool: BarAction, *, takes_key: bool = True) -> None:
    """It is filled in while `on`. Unless it `takes_key`, the key is named but left to the screen."""
    tip, key = f"{tool.label} ({tool.key}). {tool.tip}".strip(), tool.key if takes_key else ""
    hot = ui.hotspot(tool.id, area, tool.run, label=tool.label, key=key, tip=tip, refusal=tool.refusal)
    if tool.on:
        ui.box(area.inflate(-4, -4), IVORY if hot else BRASS, radius=5)
    elif hot and not tool.refusal:
        ui.box(area, SLATE, BRASS, radius=6)
    colour = INK if tool.on else "#4b6478" if tool.refusal else IVORY if hot else BRASS
    ui.image(_sign(tool.id, ui.px(24), colour), area.center)
