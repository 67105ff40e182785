"""A visitor who clicks, types and drags at random."""

from random import Random

import pygame

from game.ui.demo.kiosk_guard import RESET
from game.ui.shell.app import App
from game.ui.widgets.controls import parse_key

SIZES = ((1024, 768), (1280, 720), (1366, 768), (1600, 900), (1920, 1080), (1100, 1000))
# Not F12, which would fill the screenshots folder, nor the demonstrator's chords.
_KEYS = (
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456+-",
    *("Enter", "Tab", "Left", "Right", "Up", "Down", "Space") * 4,
    "Esc", "F1", "F6", "F11", "Shift+Tab", "Ctrl+Z", "Ctrl+Y", "Ctrl+S", "Ctrl+Q", "Ctrl+M",
)  # fmt: skip


class Monkey:
    """Posts real events to the app's queue, and counts them."""

    def __init__(self, app: App, rng: Random) -> None:
        self.counts = dict.fromkeys(("clicks", "keys", "resizes", "resets"), 0)
        self._app = app
        self._rng = rng

    def meddle(self) -> None:
        """One input of any kind but a reset."""
        rng, roll = self._rng, self._rng.random()
        if roll < 0.42:
            self.counts["keys"] += 1
            self._press(rng.choice(_KEYS))
        elif roll < 0.93:
            start = self._somewhere()
            self._click(start, self._somewhere() if roll > 0.85 else start, rng.choice((1, 1, 1, 1, 2, 3)))
        elif roll < 0.98:
            clicks = rng.choice((-3, -1, 1, 3))
            _post(pygame.MOUSEWHEEL, x=0, y=clicks, precise_x=0.0, precise_y=float(clicks), flipped=False)
        elif roll < 0.99:
            _post(pygame.QUIT)
        else:
            self.resize()

    def resize(self) -> None:
        self.counts["resizes"] += 1
        self._app.window.size = self._rng.choice(SIZES)

    def reset(self) -> None:
        self.counts["resets"] += 1
        self._press(RESET)

    def _somewhere(self) -> tuple[int, int]:
        """Half the time a control, since those lead somewhere."""
        rng, (width, height) = self._rng, self._app.surface.size
        controls = [control for control in self._app.scene.controls if control.action]
        if controls and rng.random() < 0.5:
            return rng.choice(controls).rect.center
        return rng.randrange(width), rng.randrange(height)

    def _press(self, key: str) -> None:
        code, mod = parse_key(key)
        _post(pygame.KEYDOWN, key=code, mod=mod, unicode=key.lower() * (len(key) == 1), scancode=0)
        _post(pygame.KEYUP, key=code, mod=mod, unicode="", scancode=0)

    def _click(self, start: tuple[int, int], end: tuple[int, int], button: int) -> None:
        self.counts["clicks"] += 1
        _post(pygame.MOUSEMOTION, pos=start, rel=(0, 0), buttons=(False, False, False))
        _post(pygame.MOUSEBUTTONDOWN, pos=start, button=button, clicks=1)
        if end != start:
            held = tuple(button == number for number in (1, 2, 3))
            _post(pygame.MOUSEMOTION, pos=end, rel=(end[0] - start[0], end[1] - start[1]), buttons=held)
        _post(pygame.MOUSEBUTTONUP, pos=end, button=button, clicks=1)


def _post(kind: int, **fields: object) -> None:
    pygame.event.post(pygame.Event(kind, fields))
