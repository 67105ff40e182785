"""Painting a panel only when something on it has changed."""

from collections.abc import Callable

from pygame import FRect, Surface

from game.ui.sea.render.errands import Errands
from game.ui.widgets.controls import Control
from game.ui.widgets.ui import Ui

_MOST_WAITED = 4  # frames


class Cached:
    """An opaque part of the window: its pixels and its controls, as last painted.

    With `errands`, a change may wait a few frames for one that has time for it.
    """

    def __init__(self, errands: Errands | None = None) -> None:
        self._errands, self._waited = errands, 0
        self._key: tuple[object, ...] = ()
        self._picture: Surface | None = None
        self._controls: dict[str, Control] = {}
        self._scrolls: list[str] = []

    def draw(self, ui: Ui, rect: FRect, content: object, paint: Callable[[], object]) -> None:
        """`content` must differ whenever `paint` would paint something else."""
        area, controls = ui.pixels(rect).clip(ui.surface.get_rect()), ui.controls
        key = (content, area, ui.scale, self._touched(ui))
        if self._picture is not None and (key == self._key or self._waits(key)):
            ui.surface.blit(self._picture, area)
            controls.by_id.update(self._controls)
            controls.shown_scrolls += self._scrolls
            return
        self._waited = 0
        declared, scrolls = len(controls.by_id), len(controls.shown_scrolls)
        with ui.clipped(rect):
            paint()
        self._controls = dict(list(controls.by_id.items())[declared:])
        self._scrolls = controls.shown_scrolls[scrolls:]
        self._picture = ui.surface.subsurface(area).copy()
        self._key = (content, area, ui.scale, self._touched(ui))

    def _waits(self, key: tuple[object, ...]) -> bool:
        """Only a change of content waits: not one of place, nor the answer to the pointer or the keys."""
        self._waited += 1
        if key[1:] != self._key[1:] or self._errands is None or not self._errands.late():
            return False
        # Panels change together, so the overdue ones take turns.
        return self._waited <= _MOST_WAITED or (
            self._waited < 3 * _MOST_WAITED and not self._errands.overdue()
        )

    def _touched(self, ui: Ui) -> object:
        """What the pointer, the focus and the scroll bars are doing to this panel."""
        pointer, scrolls = ui.pointer * ui.scale, ui.controls.scrolls
        return (
            [id for id, control in self._controls.items() if control.covers(pointer) or ui.has_focus(id)],
            [scrolls[id].offset if id in scrolls else None for id in self._scrolls],
        )
