"""The caption: along the bottom of the sea, or along the top while that would hide the ships concerned."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.art.palette import IVORY
from game.ui.battle.placing import covered
from game.ui.battle.presenter.band import band
from game.ui.sea.view import SeaView
from game.ui.widgets.canvas import LEADING, Canvas

_EDGE = 14


class Captions:
    def __init__(self, sea: SeaView, *, large: bool) -> None:
        self._sea = sea
        # Each a size and its lines: one line if it can be, since a second hides ships.
        self._fits = ((42, 1), (36, 1), (42, 2), (36, 2), (30, 3)) if large else ((32, 1), (27, 3))
        self._aloft = False
        self._said = ""

    def draw(self, ui: Canvas, sea: FRect, caption: str, concerned: Sequence[str]) -> FRect:
        width = sea.w - 130
        size = next(
            (
                s
                for s, lines in self._fits
                if ui.height(caption, width, s, "title") < LEADING * s * (lines + 0.1)
            ),
            self._fits[-1][0],
        )
        width = _balanced(ui, caption, width, size)
        tall = min(ui.height(caption, width, size, "title"), size * LEADING * 3)
        area = FRect(0, 0, min(width, ui.measure(caption, size, "title")), tall)
        area = self._place(ui, sea, area, caption, concerned)
        # Rounded up, so that a few bands serve every caption.
        shade = ui.px(min(sea.w, (area.w // 300 + 2) * 300)), ui.px(tall + 2 * _EDGE)
        ui.image(band(shade, False), area.center)
        at = sea.centerx - width / 2, area.y
        ui.paragraph(caption, at, width, size, IVORY, "title", align="centre", lines=3, halo=True)
        return area

    def _place(self, ui: Canvas, sea: FRect, area: FRect, caption: str, concerned: Sequence[str]) -> FRect:
        """One that is being read moves only to uncover something, and not while the camera does."""
        room = sea.inflate(0, -2 * _EDGE)
        low, high = area.move_to(midbottom=room.midbottom), area.move_to(midtop=room.midtop)
        fresh, self._said = caption != self._said, caption
        if fresh or not self._sea.camera.moving:
            ships = [ui.units(self._sea.rect_of(subject)).scale_by(0.8) for subject in concerned]
            below, above = covered(low, ships), covered(high, ships)
            self._aloft = above < below or (self._aloft and not fresh and above == below)
        return high if self._aloft else low


def _balanced(ui: Canvas, caption: str, width: float, size: int) -> float:
    """A width at which the lines are as many, and about as long as each other."""
    tall = ui.height(caption, width, size, "title")
    even = ui.measure(caption, size, "title") * size * LEADING / max(tall, 1) + 3 * size
    return even if even < width and ui.height(caption, even, size, "title") == tall else width
