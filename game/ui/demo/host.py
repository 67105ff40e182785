"""Presents a battle in the booth."""

from typing import TYPE_CHECKING

from pygame import FRect
from pygame.typing import Point

from game.match.seats import HUMAN
from game.model.events import BattleEnded
from game.story.telling import headline, reason
from game.ui.art.palette import BRASS, INK, IVORY, SLATE
from game.ui.battle.hooks import Director
from game.ui.widgets.ui import Ui

if TYPE_CHECKING:
    from game.ui.demo.booth import Booth

BANNER = 68
_GIST = {
    "bag": "The bag: cubes drawn blind decide who acts",
    "command": "Command: a better leader acts more often in a row",
    "classic": "Classic turns: one whole fleet, then the next",
}


def call_to_play(ui: Ui, at: Point, anchor: str, time: float) -> FRect:
    """It brightens and dims every other second."""
    words = "Press any key to play"
    plate = FRect(0, 0, ui.measure(words, 28, "bold") + 44, 52)
    setattr(plate, anchor, at)
    ui.box(plate, IVORY if int(time) % 2 else BRASS, radius=26)
    ui.text(words, plate.center, 28, INK, "bold", anchor="center")
    return plate


class Host(Director):
    def __init__(self, booth: "Booth") -> None:
        self._booth = booth

    def menu(self) -> None:
        self._booth.invite("Paused")

    def ended(self) -> bool:
        match, booth = self.screen.match, self._booth
        booth.battles += 1
        if HUMAN in match.seats and isinstance(end := match.events[-1], BattleEnded):
            booth.invite(headline(match.battle, end), reason(match.battle, end))
        else:
            booth.reset()
        return True

    def draw(self, ui: Ui, sea: FRect) -> FRect | None:
        screen, strip = self.screen, self.screen.layout.banner
        if strip.h:
            ui.box(strip, SLATE)
            right = strip.right - 16
            if self._booth.playing_itself:
                time = 0 if screen.app.settings.reduced_motion else screen.clock
                right = call_to_play(ui, (right, strip.centery), "midright", time).left
            gist = _GIST.get(screen.shown.turn.sequencer, screen.battle.name)
            size = next((s for s in (40, 34) if ui.measure(gist, s, "title") < right - strip.x - 40), 30)
            ui.text(gist, (strip.x + 22, strip.centery), size, IVORY, "title", width=right - strip.x - 36)
        return None
