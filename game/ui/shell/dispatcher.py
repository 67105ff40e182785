"""Takes each input event to whatever should have it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import pygame

from game.files.settings import Settings
from game.ui.shell.base_scene import BaseScene
from game.ui.shell.layouts import translate
from game.ui.widgets.controls import pressed

_COMMANDS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_CLOSING = (pygame.QUIT, pygame.WINDOWCLOSE)
# Holding one of these must not answer one question after another.
_NEVER_REPEATED = (pygame.K_RETURN, pygame.K_SPACE, pygame.K_ESCAPE, pygame.K_F11, pygame.K_F12)


class Recipient(Protocol):
    """What input needs of the app."""

    scenes: list[BaseScene]
    supervisor: BaseScene | None
    settings: Settings
    pointer: tuple[int, int]
    locked: bool
    running: bool

    @property
    def fullscreen(self) -> bool: ...
    def configure(self, **changes: Any) -> None: ...
    def screenshot(self) -> None: ...
    def toast(self, words: str) -> None: ...
    def warn(self, words: str) -> None: ...


class Dispatcher:
    """`catch_up` brings the scenes' controls up to date, if anything has changed since they were drawn."""

    def __init__(self, app: Recipient, catch_up: Callable[[], None]) -> None:
        self._app, self._catch_up = app, catch_up
        self._keys_down: set[int] = set()
        self._buttons_down: set[int] = set()
        self._clicked: int | None = None

    def dispatch(self, event: pygame.Event) -> bool:
        """Returns whether the controls may have changed."""
        if not self._track(event):
            return False
        if event.type in _COMMANDS:
            self._catch_up()  # the second of two quick clicks must meet the controls that the first one left
        focused = self._app.scenes[-1].controls.focused
        tabbing = getattr(event, "key", 0) == pygame.K_TAB and focused is not None
        return self._offer(event) and event.type in _COMMANDS and not tabbing

    def _track(self, event: pygame.Event) -> bool:
        """Keep up with the pointer and the keys. Returns whether the event should go further."""
        app = self._app
        match event.type:
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button > pygame.BUTTON_RIGHT:
                return False  # pygame repeats each notch of the wheel as a click of a further button
            case pygame.MOUSEMOTION:
                app.pointer = event.pos
            case pygame.MOUSEBUTTONUP:
                app.pointer, was_down = event.pos, event.button in self._buttons_down
                self._buttons_down.discard(event.button)
                return was_down  # the end of a drag that was called off is no click
            case pygame.MOUSEBUTTONDOWN:
                app.pointer, clicked, self._clicked = event.pos, self._clicked, id(app.scenes[-1])
                # The second half of a double click is not meant for a screen that the first half opened.
                if clicked != self._clicked and getattr(event, "clicks", 1) > 1:
                    return False
                self._buttons_down.add(event.button)
            case pygame.WINDOWLEAVE:
                app.pointer = (-1, -1)
            case pygame.WINDOWFOCUSLOST:
                self._keys_down.clear()
                self._buttons_down.clear()
                for scene in app.scenes:
                    scene.let_go()
            case pygame.KEYUP:
                translate(event)
                self._keys_down.discard(event.scancode or event.key)
            case pygame.KEYDOWN:
                ours = translate(event)
                # By its place, since the layout may change while it is down.
                event.repeat = (event.scancode or event.key) in self._keys_down
                self._keys_down.add(event.scancode or event.key)
                return ours and not (event.repeat and event.key in _NEVER_REPEATED)
        return True

    def _offer(self, event: pygame.Event) -> bool:
        app, boss = self._app, self._app.supervisor
        if boss is not None and (boss.handle(event) or boss.controls.handle(event, app.pointer)):
            return True
        if not app.scenes or self._global(event):
            return True
        scene = app.scenes[-1]
        return (
            scene.controls.handle(event, app.pointer) or scene.handle(event) or scene.controls.navigate(event)
        )

    def _global(self, event: pygame.Event) -> bool:
        app = self._app
        if pressed(event, "F12"):
            app.screenshot()
        elif app.locked:
            return event.type in (*_CLOSING, pygame.DROPFILE)
        elif event.type in _CLOSING or pressed(event, "Ctrl+Q"):
            app.running = any(scene.asks_before_quitting() for scene in app.scenes[::-1])
        elif pressed(event, "F11"):
            app.configure(fullscreen=not app.fullscreen)
        elif pressed(event, "Ctrl+M"):
            app.configure(muted=not app.settings.muted)
            app.toast("Sound off" if app.settings.muted else "Sound on")
        elif event.type == pygame.DROPFILE:
            if not any(scene.dropped(Path(event.file)) for scene in app.scenes[::-1]):
                app.warn("Drop scenarios and saves on the title screen.")
        else:
            return False
        return True
