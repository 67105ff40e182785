"""The living sea behind the menus. It is slow to make, so it fades in once the menu is up."""

import gc
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from pygame import Surface

from game.ui.art.palette import DEEP
from game.ui.shell.app import App
from game.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from game.ui.pages.regatta import Regatta

_DELAY = 0.1
_FADE = 0.8
_SHARPENING = 5.0  # seconds that the sea is given to bake in full detail


def _prepare(app: App) -> "Regatta":
    from game.ui.pages.regatta import Regatta

    return Regatta(app.timer)


class Backdrop:
    def __init__(self, app: App) -> None:
        self.regatta: Regatta | None = None
        self._app = app
        self._coming: Future[Regatta] | None = None
        self._age = self._steady = 0.0
        self._size = (0, 0)
        self._still: Surface | None = None

    def release(self) -> None:
        """Give up the sea, which is as large as a battle's. It fades in again when it is next shown."""
        if self.regatta is not None:
            self.regatta.view.leave()
        self.regatta = self._still = None
        self._age = self._steady = 0.0
        if self._coming is not None:
            self._coming = None
            gc.collect()  # The collector counts objects, not pixels, and would be in no hurry.

    def update(self, dt: float) -> None:
        self._age += dt
        if self.regatta is not None:
            self._steady += dt
            if self._still is None:
                self.regatta.update(dt, self._app.settings.reduced_motion)
        elif self._coming is None and self._age > _DELAY:
            thread = ThreadPoolExecutor(1, "backdrop")
            self._coming = thread.submit(_prepare, self._app)
            thread.shutdown(wait=False)
        elif self._coming is not None and self._coming.done():
            self.regatta, self._age = self._coming.result(), 0.0

    def draw_behind(self, canvas: Canvas) -> None:
        """Dimmed, for a page that covers most of it. Once it is sharp it is kept as a still."""
        if self._still is not None and self._still.size == canvas.surface.size:
            canvas.surface.blit(self._still)
            return
        self.draw(canvas)
        canvas.dim(0.35)
        if self._steady > _SHARPENING:
            self._still = canvas.surface.copy()

    def draw(self, canvas: Canvas) -> None:
        self._still = None
        if self._size != canvas.surface.size:
            self._size, self._steady = canvas.surface.size, 0.0
        if self.regatta is None:
            canvas.box(canvas.rect, DEEP)
            return
        self.regatta.draw(canvas)
        if self._age < _FADE:
            canvas.box(canvas.rect, DEEP, alpha=1 - self._age / _FADE)
