"""The strips beside the editor's map: its tools on the left, and a hint and the view's buttons below."""

from functools import partial

from pygame import FRect

from game.story.words import compass
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, MIST, SLATE
from game.ui.editor.bench import Bench
from game.ui.editor.deeds import PieceAction
from game.ui.editor.hand import ZOOM, MapHand
from game.ui.editor.keys import KeySheet
from game.ui.editor.tools import HANDLING, TOOLS, tool_icon
from game.ui.sea.camera import Camera
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui


def draw_tools(ui: Ui, strip: FRect, hand: MapHand) -> None:
    ui.panel(strip)
    tall = min(72, (strip.h - 12) / len(TOOLS))
    for index, (name, tool) in enumerate(TOOLS.items()):
        face = FRect(strip.x + 5, strip.y + 8 + index * tall, strip.w - 10, tall - 4)
        take, chosen = partial(hand.take, name), name == hand.tool
        if ui.hotspot(f"tool.{name}", face, take, label=tool.label, key=tool.key) or chosen:
            ui.box(face, SLATE, BRASS if chosen else None, radius=6, line=2)
        ui.image(tool_icon(name, ui.px(32)), (face.centerx, face.centery - 9))
        ui.text(tool.label, (face.centerx, face.centery + 18), 15, IVORY if chosen else MIST, anchor="center")
        ui.text(tool.key, (face.right - 10, face.y + 11), 13, BRASS, "bold", anchor="center")


def draw_hint(ui: Ui, strip: FRect, bench: Bench, hand: MapHand, camera: Camera) -> None:
    tool = TOOLS[hand.tool]
    ui.panel(strip)
    views = [
        PieceAction("further", "–", "-", lambda: hand.zoom(1 / ZOOM), "Zoom out"),
        PieceAction("closer", "+", "+", lambda: hand.zoom(ZOOM), "Zoom in"),
        PieceAction("fit", "All", "0", camera.fit, "The whole table"),
        PieceAction("keys", "?", "?", lambda: bench.app.push(KeySheet(bench.app)), "The keys"),
    ]
    row = FRect(strip.right - 156, strip.y + 4, 150, 32)
    for each, cell in zip(views, columns(row, len(views), 2), strict=True):
        ui.button(f"view.{each.id}", cell, each.label, each.action, key=each.key, tip=each.tip, style="quiet")
    wind = bench.sketch.battle.sea.wind_from
    rose = ui.image(icons.wind_rose(wind, ui.px(36)), (row.x - 24, row.centery))
    ui.hotspot("rose", rose, tip=f"Wind from the {compass(wind)}")
    where = f"{hand.at[0]:.1f}, {hand.at[1]:.1f}" if hand.on_map else ""
    ui.text(where, (rose.x - 8, row.centery), 16, MIST, anchor="midright")
    line = tool.keys if hand.by_key else tool.mouse
    if hand.tool == "select" and not hand.by_key and (piece := bench.selected):
        line = HANDLING.get(piece.kind, line)
    if bench.controls.focus:
        line = "Tab moves through the controls, and Esc goes back to the map."
    ui.text(line, (strip.x + 8, row.centery), 16, IVORY, width=rose.x - strip.x - 104, least=14)
