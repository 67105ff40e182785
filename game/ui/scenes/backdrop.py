"""The living sea behind the menus. It is slow to import, so it fades in once the menu is up."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from game.ui.art.palette import DEEP
from game.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from game.model.battle import Battle
    from game.ui.app import App
    from game.ui.scenes.regatta import Regatta

_DELAY = 0.1
_FADE = 0.8


def _prepare() -> "Battle":
    from game.ui.scenes.regatta import stage

    return stage()


class Backdrop:
    def __init__(self, app: "App") -> None:
        self.regatta: Regatta | None = None
        self._app = app
        self._stage: Future[Battle] | None = None
        self._age = 0.0

    def update(self, dt: float) -> None:
        self._age += dt
        if self.regatta is not None:
            self.regatta.update(dt, self._app.settings.reduced_motion)
        elif self._stage is None and self._age > _DELAY:
            thread = ThreadPoolExecutor(1, "backdrop")
            self._stage = thread.submit(_prepare)
            thread.shutdown(wait=False)
        elif self._stage is not None and self._stage.done():
            from game.ui.scenes.regatta import Regatta

            self.regatta, self._age = Regatta(self._stage.result()), 0.0

    def draw(self, canvas: Canvas) -> None:
        if self.regatta is None:
            canvas.box(canvas.rect, DEEP)
            return
        self.regatta.draw(canvas)
        if self._age < _FADE:
            canvas.box(canvas.rect, DEEP, alpha=1 - self._age / _FADE)
