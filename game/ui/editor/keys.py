"""The editor's keys, on one sheet."""

from pygame import FRect

from game.ui.battle.sheets import Sheet
from game.ui.shell.dialog import card
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_KEYS = {
    "On the map": (
        ("Tab", "Select the next piece"),
        ("Arrows", "Move it, or the cross; Ctrl is finer"),
        (", .", "Take its next point"),
        ("Enter", "Place; again, to end a shape"),
        ("Q E", "Turn"),
        ("[ ]", "Smaller, larger"),
        ("D X", "Copy; copy to the opposite side"),
        ("Del", "Delete the piece, or the point"),
        ("+ -", "Zoom; 0 shows all, Shift+arrows pan"),
        ("Esc", "Put down; then leave"),
    ),
    "At any time": (
        ("1 – 5", "Into a tab of the panel"),
        ("F6", "Into the controls; Esc leaves them"),
        ("P", "Go to the next mistake or warning"),
        ("Ctrl+Z", "Undo; Ctrl+Y redoes"),
        ("Ctrl+S", "Save; with Shift, save a copy"),
        ("Ctrl+O", "Open another, or begin a new one"),
        ("F5", "Play it, and come back"),
        ("T", "Let the computer fight it 50 times"),
    ),
}


class KeySheet(Sheet):
    def draw(self, ui: Ui) -> None:
        inside = card(ui, "The editor’s keys", 880, 450)
        for (title, rows), column in zip(_KEYS.items(), columns(inside, 2, 32), strict=True):
            y = ui.heading(title, (column.x, column.y - 8), column.w) + 16
            for index, (key, words) in enumerate(rows):
                ui.key_cap(key, (column.x, y + 33 * index))
                ui.text(words, (column.x + 86, y + 33 * index), 16, width=column.w - 86)
        foot = FRect(inside.x, inside.bottom - 44, inside.w, 44)
        ui.text("Drop a GeoJSON file on the window to start from a real coast.", foot.midleft, 16, ui.faint)
        self.closer(ui, foot)
