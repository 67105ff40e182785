"""Changing the battle's keys: the list of actions, and the keyboard that one of them is picked from."""

from functools import partial

import pygame
from pygame import FRect

from game.files.bindings import ACTIONS, FIXED, KEYS, holder, rebound
from game.ui.art.palette import IVORY, RULE
from game.ui.pages.page import Page
from game.ui.shell.app import App
from game.ui.shell.dialog import card
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import columns
from game.ui.widgets.player_keys import KEY
from game.ui.widgets.ui import Ui

_GROUPS = ("Taking turns", "Sailing", "Fighting")
_NOTES = {
    "advance": "In a lesson, it is Show me.",
    "challenge": "Under the bag, it also chooses which cube to use first.",
}
_ACROSS, _CELL = 9, (100, 68)
_FREE = "Choose a letter, a digit from 1 to 9, or one of the function keys shown."


class KeySettings(Page):
    def draw(self, ui: Ui) -> None:
        body = self.frame(ui, "Battle keys", size=(1160, 460))
        ui.paper(body, framed=True)
        inside, names = body.inflate(-64, -40), list(ACTIONS)
        each = len(names) // len(_GROUPS)
        for group, (title, column) in enumerate(zip(_GROUPS, columns(inside, len(_GROUPS), 48), strict=True)):
            y = ui.heading(title, column.topleft, column.w) + 4
            for index, name in enumerate(names[group * each : (group + 1) * each]):
                self._row(ui, name, FRect(column.x - 8, y + 52 * index, column.w + 16, 48))
        line = "Choose an action to change its key. Other screens keep their own keys."
        ui.text(line, (inside.x, inside.bottom - 14), 16, ui.faint, width=inside.w)
        unchanged = "" if self.app.settings.keys else "These are the usual keys."
        self.action(ui, "reset", "Reset", self._reset, tip="Go back to the usual keys.", refusal=unchanged)
        self.back(ui)

    def _row(self, ui: Ui, name: str, row: FRect) -> None:
        app, action = self.app, ACTIONS[name]
        ui.row(f"action.{name}", row, lambda: app.push(KeyPicker(app, name)), tip=_NOTES.get(name, ""))
        ui.text(action.label, (row.x + 8, row.centery), 18, role="bold")
        cap = ui.key_cap(KEY[name], (row.right - 8, row.centery), "midright")
        if KEY[name] != action.usual:
            ui.text(f"usually {action.usual}", (cap.x - 12, row.centery), 16, ui.faint, anchor="midright")

    def _reset(self) -> None:
        self.app.configure(keys={})
        self.app.toast("The usual keys are back.")


class KeyPicker(Scene):
    """Every key that an action may have, to be pressed or clicked."""

    overlay = True

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name = name
        self.controls.set_focus(f"key.{KEY[name]}")

    def draw(self, ui: Ui) -> None:
        (wide, tall), rows = _CELL, -(-len(KEYS) // _ACROSS)
        inside = card(ui, f"A key for {ACTIONS[self._name].label}", wide * _ACROSS, tall * rows + 56)
        for index, key in enumerate(KEYS):
            row, column = divmod(index, _ACROSS)
            self._key(ui, key, FRect(inside.x + column * wide, inside.y + row * tall, wide - 6, tall - 6))
        foot = FRect(inside.x, inside.bottom - 44, inside.w - 6, 44)
        ui.text(
            "Press a key, or click one. If it is in use, the two are swapped.", foot.midleft, 16, ui.faint
        )
        ui.button("cancel", (foot.right - 150, foot.y, 150, 44), "Cancel", self.app.pop, key="Esc")

    def _key(self, ui: Ui, key: str, cell: FRect) -> None:
        name = holder(self.app.settings.keys, key)
        use = ACTIONS[name].label if name else FIXED.get(key, "")
        refusal = f"{key} is kept for “{use}”, and cannot be changed." if key in FIXED else ""
        hot = ui.hotspot(f"key.{key}", cell, partial(self._pick, key), key=key, refusal=refusal)
        own = name == self._name
        if not refusal:
            ui.box(cell, ui.strong if own else IVORY if hot else None, ui.faint if hot else RULE, radius=5)
        cap = ui.key_cap(key, (cell.centerx, cell.y + 20), "center")
        if refusal:
            ui.box(cap, "#efe3c4", radius=5, alpha=0.65)
        colour = IVORY if own else ui.faint if refusal else ui.strong
        ui.text(use, (cell.centerx, cell.y + 48), 15, colour, anchor="center", width=cell.w - 4)

    def _pick(self, key: str) -> None:
        app, name = self.app, self._name
        other = holder(app.settings.keys, key)
        app.pop()
        app.notices.drop_refusal()
        if other == name:
            app.toast(f"{ACTIONS[name].label} keeps {key}. {_FREE}")
        else:
            app.configure(keys=rebound(app.settings.keys, name, key))
        if other is not None and other != name:
            app.toast(f"{ACTIONS[name].label} now has {key}, and {ACTIONS[other].label} has {KEY[other]}.")

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or pygame.K_LCTRL <= event.key <= pygame.K_RGUI:
            return False
        self.app.refuse(_FREE)
        return True
