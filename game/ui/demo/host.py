"""Presents a battle in the booth."""

from pygame import FRect
from pygame.typing import Point

from game.match.seats import HUMAN
from game.model.events import BattleEnded
from game.story.telling import headline, reason
from game.ui.art.palette import BRASS, INK, IVORY, SLATE
from game.ui.battle.hooks import BattleHooks
from game.ui.battle.layout import Layout
from game.ui.demo.kiosk import Kiosk
from game.ui.shell.app import App
from game.ui.widgets.ui import Ui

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


class Host(BattleHooks):
    def __init__(self, app: App, booth: Kiosk) -> None:
        self._app, self._booth = app, booth

    def menu(self) -> None:
        self._booth.invite("Paused")

    def ended(self) -> bool:
        match, booth = self.controller.match, self._booth
        booth.battles += 1
        if HUMAN in match.seats and isinstance(end := match.events[-1], BattleEnded):
            booth.invite(headline(match.battle, end), reason(match.battle, end))
        else:
            booth.reset()
        return True

    def draw(self, ui: Ui, layout: Layout) -> FRect | None:
        playback, strip = self.playback, layout.banner
        if strip.h:
            ui.box(strip, SLATE)
            right = strip.right - 16
            if self._booth.playing_itself:
                time = 0 if self._app.settings.reduced_motion else playback.clock
                right = call_to_play(ui, (right, strip.centery), "midright", time).left
            gist = _GIST.get(playback.state.turn.sequencer, playback.battle.name)
            size = next((s for s in (40, 34) if ui.measure(gist, s, "title") < right - strip.x - 40), 30)
            ui.text(gist, (strip.x + 22, strip.centery), size, IVORY, "title", width=right - strip.x - 36)
        return None
