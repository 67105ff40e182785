"""The player's settings. Each change takes effect at once."""

from collections.abc import Callable

from pygame import FRect

from game.ui.pages.key_settings import KeySettings
from game.ui.pages.page import Page
from game.ui.shell import display
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_SCALES = (0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)
_SPEEDS = {0.5: "Slow", 1.0: "Normal", 1.5: "Brisk", 2.0: "Fast", 4.0: "Very fast"}
_IDLE_SECONDS = (30, 45, 60, 90, 120, 180, 300, 600)
_ROW = 78


class SettingsScreen(Page):
    def leave(self) -> None:
        self.app.store_settings()

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.configure(**{name: value})

    def draw(self, ui: Ui) -> None:
        note = "Tab and the arrows move between controls; Enter works one."
        body = self.frame(ui, "Settings", note, size=(1160, 540))
        ui.paper(body, framed=True)
        left, right = columns(body.inflate(-64, -40), 2, 56)
        if self.app.locked:
            ui.text("The settings are locked while the demo runs.", body.center, 24, anchor="center")
        else:
            self._sound(ui, left, self._display(ui, left))
            self._keys(ui, right, self._play(ui, right))
        self.back(ui)

    def _row(self, ui: Ui, column: FRect, y: float, title: str, line: str) -> FRect:
        """Write a setting's name and meaning, and return the room for its control."""
        ui.text(title, (column.x, y + 20), 18, role="bold")
        ui.text(line, (column.x, y + 55), 16, ui.faint, width=column.w)
        return FRect(column.right - 220, y, 220, 40)

    def _switch(self, ui: Ui, name: str, rect: FRect, on: bool) -> None:
        ui.toggle(name, rect, "On" if on else "Off", on, self._setter(name))

    def _display(self, ui: Ui, column: FRect) -> float:
        y = ui.heading("Display", column.topleft, column.w) + 4
        rect = self._row(ui, column, y, "Full screen", "Fills the display that the window is on.")
        self._switch(ui, "fullscreen", rect, self.app.fullscreen)
        wanted, most = self.app.settings.ui_scale, display.largest_scale(self.app.surface.size)
        scales = {scale: f"{scale:.0%}" if scale else "Automatic" for scale in sorted({0, wanted, *_SCALES})}
        line = (
            f"This window has room for up to {min(most, 2):.0%}." if most < 2 else "Text, panels and buttons."
        )
        rect = self._row(ui, column, y + _ROW, "Interface size", line)
        ui.stepper("ui_scale", rect, scales, wanted, self._setter("ui_scale"))
        rect = self._row(ui, column, y + 2 * _ROW, "Reduced motion", "A still sea and a steady camera.")
        self._switch(ui, "reduced_motion", rect, self.app.settings.reduced_motion)
        return y + 3 * _ROW + 4

    def _sound(self, ui: Ui, column: FRect, y: float) -> None:
        settings = self.app.settings
        y = ui.heading("Sound", (column.x, y), column.w) + 4
        rect = self._row(ui, column, y, f"Volume {settings.volume:.0%}", "The sea, guns, cubes and dice.")
        ui.slider("volume", rect, settings.volume, self._set_volume)
        self._switch(ui, "muted", self._row(ui, column, y + _ROW, "Mute", "No sound at all."), settings.muted)

    def _set_volume(self, volume: float) -> None:
        if volume != self.app.settings.volume:
            self.app.configure(volume=volume)
            self.app.sound.play("cube")

    def _play(self, ui: Ui, column: FRect) -> float:
        settings = self.app.settings
        y = ui.heading("Pace", column.topleft, column.w) + 4
        speeds = dict(sorted({settings.animation_speed: f"×{settings.animation_speed:g}", **_SPEEDS}.items()))
        rect = self._row(ui, column, y, "Animation speed", "It never changes a result.")
        ui.stepper("animation_speed", rect, speeds, settings.animation_speed, self._setter("animation_speed"))
        idle = settings.demo_idle_seconds
        waits = {seconds: f"{seconds:g} seconds" for seconds in sorted({idle, *_IDLE_SECONDS})}
        line = "How long the demo waits for a visitor before it plays on."
        rect = self._row(ui, column, y + _ROW, "Demo idle time", line)
        ui.stepper("demo_idle_seconds", rect, waits, idle, self._setter("demo_idle_seconds"))
        return y + 3 * _ROW + 4

    def _keys(self, ui: Ui, column: FRect, y: float) -> None:
        y = ui.heading("Keys", (column.x, y), column.w) + 22
        keys = {"F11": "Full screen", "F12": "Screenshot", "Ctrl+M": "Mute", "Ctrl+Q": "Quit"}
        for index, (key, meaning) in enumerate(keys.items()):
            x, row = column.x + index % 2 * column.w / 2, y + index // 2 * 46
            ui.key_cap(key, (x, row))
            ui.text(meaning, (x + 88, row))
        rect = self._row(ui, column, y + 74, "Battle keys", "Draw, Warp, Fire all and the other orders.")
        ui.button("keys", rect, "Change…", lambda: self.app.push(KeySettings(self.app)))
        self.action(ui, "screenshot", "Take a screenshot", self.app.screenshot)
