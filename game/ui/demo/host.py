"""Watches over a visitor's battle in the booth."""

from game.model.events import BattleEnded
from game.story.telling import headline, reason
from game.ui.battle.hooks import BattleHooks
from game.ui.demo.kiosk import Kiosk


class Host(BattleHooks):
    def __init__(self, booth: Kiosk) -> None:
        self._booth = booth

    def menu(self) -> None:
        self._booth.invite("Paused")

    def ended(self) -> bool:
        match, booth = self.controller.match, self._booth
        booth.battles += 1
        end = next(event for event in reversed(match.events) if isinstance(event, BattleEnded))
        booth.invite(headline(match.battle, end), reason(match.battle, end))
        return True
