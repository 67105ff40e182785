"""Stands between visitors and the game: the demonstrator's keys, and the idle clock."""

import math

import pygame
from pygame import FRect

from game.match.seats import HUMAN
from game.ui.art.palette import BRASS, IVORY
from game.ui.battle.referee import RefereePanel
from game.ui.battle.sheets import WhySheet
from game.ui.demo.invitation import Invitation
from game.ui.demo.kiosk import Kiosk
from game.ui.pages.settings import SettingsScreen
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets.controls import pressed
from game.ui.widgets.ui import Ui

RESET, QUIT, SETTINGS, REFEREE, TITLE = "F5", "Ctrl+Shift+Q", "Ctrl+Shift+S", "Ctrl+Shift+R", "Ctrl+Shift+T"
COMPARE, WHY = "Ctrl+Shift+C", "Ctrl+Shift+Y"
_WARNING_SECONDS = 15
#: Somebody who only pressed a key in passing should not stop the show for long.
_PASSING_SECONDS = 30
_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
_SIGNS_OF_LIFE = (*_PRESSES, pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
#: The start of a chord, or the screenshot key, is no request to play.
_NOT_ANY_KEY = (
    pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_LSHIFT, pygame.K_RSHIFT,
    pygame.K_LGUI, pygame.K_RGUI, pygame.K_F12,
)  # fmt: skip


class KioskGuard(Scene):
    """The app's supervisor while the demo runs."""

    def __init__(self, app: App, booth: Kiosk) -> None:
        super().__init__(app)
        self._booth = booth
        self._idle = 0.0

    @property
    def _patience(self) -> float:
        seconds, screen = self.app.settings.demo_idle_seconds, self._booth.screen
        passing = isinstance(self.app.scene, Invitation) and (
            screen is None or HUMAN not in screen.match.seats
        )
        return min(seconds, _PASSING_SECONDS) if passing else seconds

    @property
    def warning(self) -> bool:
        """Whether the countdown is showing."""
        return self._patience - self._idle <= min(_WARNING_SECONDS, self._patience / 3)

    @property
    def _in_settings(self) -> bool:
        return any(isinstance(scene, SettingsScreen) for scene in self.app.scenes)

    def update(self, dt: float) -> None:
        self.app.locked = not self._in_settings
        # A demonstrator with the referee's tools open is talking, and not gone.
        attended = self._booth.playing_itself or isinstance(self.app.scene, RefereePanel)
        self._idle = 0.0 if attended else self._idle + dt
        if self._idle >= self._patience:
            self._idle = 0.0
            self._booth.reset()

    def handle(self, event: pygame.Event) -> bool:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) and self.app.locked:
            self.app.toast("The demo is closed by its demonstrator's key chord.")
            return True
        if event.type not in _SIGNS_OF_LIFE:
            return False
        warned, self._idle = self.warning, 0.0
        keys = {
            RESET: self._booth.skip, QUIT: self.app.quit, SETTINGS: self._settings,
            REFEREE: self._referee, TITLE: self._booth.close, COMPARE: self._booth.compare, WHY: self._why,
        }  # fmt: skip
        for key, action in keys.items():
            if pressed(event, key):
                if not getattr(event, "repeat", False):
                    action()
                return True
        if event.type not in _PRESSES or getattr(event, "key", None) in _NOT_ANY_KEY:
            return False
        if self._booth.playing_itself:
            # A key that is held down must not go on to choose from the invitation, or to reopen it.
            if not getattr(event, "repeat", False):
                self._booth.invite()
            return True
        # The press that answers the warning is not also an order to a ship.
        return warned or (isinstance(self.app.scene, Invitation) and getattr(event, "repeat", False))

    def _settings(self) -> None:
        if not self._in_settings:
            self.app.push(SettingsScreen(self.app))
            self.app.locked = False

    def _why(self) -> None:
        screen = self._booth.screen
        if screen is None or not (log := screen.playback.log):
            self.app.refuse("Nothing has happened yet.")
        elif not isinstance(self.app.scene, WhySheet):
            self.app.push(WhySheet(self.app, screen.match.battle, log, log[-1]))

    def _referee(self) -> None:
        if (screen := self._booth.screen) is None:
            self.app.refuse("The referee's tools need a battle, and not a lesson.")
        else:
            screen.open_referee()

    def draw(self, ui: Ui) -> None:
        if not self.warning:
            return
        plate = FRect(0, 0, 900, 230)
        plate.center = ui.rect.center
        ui.dim(0.5)
        ui.panel(plate, framed=True)
        seconds = math.ceil(self._patience - self._idle)
        ui.text("Still there?", (plate.centerx, plate.y + 62), 72, BRASS, "title", anchor="center")
        ui.text(
            f"The demo starts again in {seconds}…", (plate.centerx, plate.y + 136), 32, IVORY, anchor="center"
        )
        ui.text("Move the mouse or press a key to stay.", (plate.centerx, plate.y + 184), 26, anchor="center")
