"""What a visitor is offered."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.art import icons
from game.ui.art.palette import INK, SEPIA
from game.ui.shell.app import App
from game.ui.shell.dialog import card
from game.ui.shell.scene import Scene
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui

_WIDTH, _ROW = 700, 68


class BoothOffer(NamedTuple):
    id: str
    label: str
    #: The colour of the cube beside it, if any.
    cube: str
    action: Action


class Invitation(Scene):
    """The offers are numbered keys as well as buttons, with the ids "offer.ID"; Esc takes the `way_out`."""

    overlay = True

    def __init__(
        self, app: App, title: str, words: str, offers: Sequence[BoothOffer], way_out: BoothOffer
    ) -> None:
        super().__init__(app)
        self.title = title
        self._words = words
        self._offers = (*offers, way_out)
        self.controls.set_focus(f"offer.{offers[0].id}")

    def draw(self, ui: Ui) -> None:
        tall = ui.height(self._words, _WIDTH, 24) + 16 if self._words else 0
        inside = card(ui, self.title, _WIDTH, tall + _ROW * len(self._offers) - 8)
        if self._words:
            ui.paragraph(self._words, inside.topleft, _WIDTH, 24, SEPIA)
        for index, offer in enumerate(self._offers):
            row = FRect(inside.x, inside.y + tall + index * _ROW, _WIDTH, _ROW - 8)
            key = "Esc" if offer is self._offers[-1] else str(index + 1)
            hot = ui.hotspot(f"offer.{offer.id}", row, offer.action, label=offer.label, key=key)
            ui.box(row, "#fffaf0" if hot else "#f6ecd3", SEPIA, radius=6)
            if offer.cube:
                ui.image(icons.cube(offer.cube, ui.px(42)), (row.x + 36, row.centery))
            ui.text(offer.label, (row.x + 72, row.centery), 36, INK, "title", width=row.w - 150, least=24)
            ui.key_cap(key, (row.right - 16, row.centery), "midright")
