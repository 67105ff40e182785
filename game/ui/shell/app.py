"""The application: one window, a stack of scenes, and the loop that feeds them."""

import math
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pygame
from pygame import Surface

from game.files import paths
from game.files.settings import load_settings, save_settings
from game.model.inputs import IllegalInput
from game.ui.art.palette import INK
from game.ui.audio.sound import Sound
from game.ui.shell import display
from game.ui.shell.base_scene import BaseScene
from game.ui.shell.dispatcher import Dispatcher
from game.ui.shell.memory import share_one_heap
from game.ui.shell.navigator import Navigator
from game.ui.shell.stack import SceneStack
from game.ui.shell.text_input import TextInput
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.notices import Notices
from game.ui.widgets.player_keys import use_keys
from game.ui.widgets.ui import Ui

_FRAME_RATE = 60
_LONGEST_STEP = 0.1


class App(SceneStack):
    """`push` a scene and `run`, or call `frame` yourself and then `close`.

    With `size`, the window is exactly that large whatever the settings say. Raises `NoDisplayError`.
    With a `timer`, slow painting is spread over frames, to keep them short. Without one every frame
    waits for all its painting, and so is the same in every run.
    Everywhere, F11 switches full screen, F12 takes a screenshot, Ctrl+M mutes and Ctrl+Q quits.
    """

    def __init__(
        self,
        navigator: Callable[["App"], Navigator],
        size: tuple[int, int] | None = None,
        timer: Callable[[], float] | None = None,
    ) -> None:
        super().__init__()
        # Each pygame or numpy call hands the interpreter to a background thread for this long.
        sys.setswitchinterval(0.0005)
        share_one_heap()
        self._text_input = TextInput()
        self.settings, warnings = load_settings()
        use_keys(self.settings.keys)
        self._display = display.Display(self.settings, size)
        self.window = self._display.window
        self.navigator, self.timer = navigator(self), timer
        self.supervisor: BaseScene | None = None
        """A scene outside the stack (demo mode's): always updated, drawn on top, and first to see input."""
        self.locked = False
        """While set, the window cannot be closed and the settings cannot be changed; `quit` still works."""
        self.magnify = 1.0
        """Draw every scene this much larger, as far as the window allows."""
        self.running = True
        self.minimised = False
        self.pointer = (-1, -1)
        """Where the mouse is, in pixels."""
        self.sound = Sound()
        self.notices = Notices()
        self._dispatcher = Dispatcher(self, self._catch_up)
        self._saved_settings = self.settings
        self.sound.set_volume(0 if self.settings.muted else self.settings.volume)
        self.set_fullscreen(self.settings.fullscreen and size is None)
        for warning in warnings:
            self.warn(warning)

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def fullscreen(self) -> bool:
        return self._display.fullscreen

    @property
    def scale(self) -> float:
        """Pixels per design unit for the scene on top."""
        return self.scale_of(self.scene if self.scenes else None)

    def scale_of(self, scene: BaseScene | None) -> float:
        magnify = max(self.magnify, scene.magnify if scene else 1)
        if scene is not None and scene.overlay and self.scenes:
            magnify = max(magnify, self.in_view()[0].magnify)
        return display.scale_for(self.surface.size, self.settings.ui_scale, magnify, self._display.density)

    def quit(self) -> None:
        self.running = False

    def toast(self, words: str) -> None:
        """Show a passing message."""
        self.notices.add(words, warning=False)

    def warn(self, words: str) -> None:
        """Show a passing warning, such as that a save failed."""
        self.notices.add(words, warning=True)

    def refuse(self, reason: str) -> None:
        """Say why something cannot be done."""
        self.sound.play("refuse")
        self.notices.refuse(reason)

    def attempt(self, change: Callable[..., object], *arguments: object) -> bool:
        """Make a change that the rules may refuse. Says whether it was made, and shows why if not."""
        try:
            change(*arguments)
        except IllegalInput as refusal:
            self.refuse(str(refusal))
            return False
        return True

    def configure(self, **changes: Any) -> None:
        """Change settings, with effect at once. They are written by `store_settings`, and on closing."""
        self.settings = replace(self.settings, **changes)
        use_keys(self.settings.keys)
        self.sound.set_volume(0 if self.settings.muted else self.settings.volume)
        if "fullscreen" in changes:
            self.set_fullscreen(self.settings.fullscreen)

    def store_settings(self) -> None:
        if self.settings != self._saved_settings:
            if warning := save_settings(self.settings):
                self.warn(warning)
            else:
                self._saved_settings = self.settings

    def set_fullscreen(self, on: bool) -> None:
        """Switch full screen without changing the player's settings."""
        try:
            self._display.set_fullscreen(on)
        except pygame.error as error:
            self.warn(f"The display cannot be switched: {error}")

    def _keep_window(self, dt: float) -> None:
        if not self.minimised and (changes := self._display.settle(dt)) and not self.locked:
            self.configure(**changes)

    def screenshot(self) -> None:
        path = paths.dated_path(paths.screenshots_dir(), "blindtide", ".png")
        self.draw(notices=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                pygame.image.save(self.surface, file, "png")
        except (OSError, pygame.error) as error:
            self.warn(f"The screenshot could not be saved: {error}")
        else:
            self.toast(f"Screenshot saved as {path}")

    def run(self) -> None:
        """Play until the player quits. `game.ui.crash.guarded` adds crash handling and closes the window."""
        clock = pygame.time.Clock()
        self.frame(0)
        self.sound.start()  # after the first picture, since opening a device can be slow
        while self.running and self.scenes:
            self.frame(min(clock.tick(5 if self.minimised else _FRAME_RATE) / 1000, _LONGEST_STEP))

    def frame(self, dt: float, *, draw: bool = True, present: bool = True) -> None:
        """Take the waiting input, let `dt` seconds pass, draw, and show the picture. It never sleeps."""
        for event in pygame.event.get():
            if self.running and self.scenes:
                self._track(event)
                if self._dispatcher.dispatch(event):
                    self._stale = True
        if self.minimised or not (self.running and self.scenes):
            return
        self._keep_window(dt)
        if self.supervisor is not None:
            self.supervisor.update(dt)
        if self.scenes:
            self.notices.update(dt, self.scene.controls, self.pointer)
            for scene in self.in_view()[:-1]:
                scene.update_covered(dt)
            self.scene.update(dt)
        self._stale = True
        if draw:
            self._refresh()
            if present:
                self.window.flip()
            for scene in self.in_view():
                scene.do_errands()
        if self.scenes:
            self._text_input.follow(self.scene.controls)

    def _refresh(self) -> None:
        for scene in self.in_view():
            scene.prepare()
        self.draw()

    def draw(self, *, notices: bool = True) -> None:
        """Paint the window's surface, which also brings every scene's list of controls up to date."""
        surface = self.surface
        shown = self.in_view()
        if not shown or shown[0].overlay:
            surface.fill(INK)
        for scene in shown:
            self._paint(scene, surface, live=scene is self.scene)
        if self.supervisor is not None:
            self._paint(self.supervisor, surface, live=True)
        if notices:
            self.notices.draw(Canvas(surface, self.scale))
        self._stale = False

    def _paint(self, scene: BaseScene, surface: Surface, *, live: bool) -> None:
        scene.controls.begin()
        scene.draw(Ui(surface, self.scale_of(scene), scene.controls, self.pointer if live else None))
        scene.controls.end()

    def _catch_up(self) -> None:
        if self._stale:
            self._refresh()

    def _track(self, event: pygame.Event) -> None:
        """Keep up with the window."""
        self._display.notice(event)
        match event.type:
            case pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN:
                self.minimised = True
                self.sound.sea(False)
            case pygame.WINDOWRESTORED | pygame.WINDOWSHOWN | pygame.WINDOWMAXIMIZED:
                self.minimised = False
                self.sound.sea(True)
            case pygame.WINDOWSIZECHANGED:
                self._stale = True

    def close(self) -> None:
        """Let every scene save and release what it holds, then close the window."""
        try:
            self._keep_window(math.inf)
            self.unwind(0)
            if self.supervisor is not None:
                self.supervisor.leave()
            self.store_settings()
        finally:
            self.running = False
            self.sound.close()
            self.window.destroy()
