"""Playing the scenario from the editor: the ordinary battle screen, unsaved, which leads back."""

import secrets

import pygame

from game.editing.playtest import LEVEL
from game.match.match import Match
from game.match.seats import HUMAN
from game.model.battle import Battle
from game.story.words import listed
from game.ui.battle.hooks import BattleHooks, Options
from game.ui.battle.screen import BattleScreen
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.controls import pressed

PLAY_KEY = "F5"


def play(app: App, battle: Battle, people: str) -> None:
    """`people` is the fleet that a person sails, and the computer has the rest."""
    seats = [HUMAN if fleet.id == people else LEVEL for fleet in battle.fleets]
    match = Match(battle, seats, secrets.randbelow(10**9))
    app.push(BattleScreen(app, match, Options(saving=False, briefing=False, menu=False), _WayBack(app)))
    app.toast(f"{PLAY_KEY} goes back to the editor.")


class _WayBack(BattleHooks):
    def __init__(self, app: App) -> None:
        self._app, self._depth = app, len(app.scenes)

    def _back(self) -> None:
        self._app.unwind(self._depth)

    def handle(self, event: pygame.Event) -> bool:
        if back := pressed(event, PLAY_KEY) and not getattr(event, "repeat", False):
            self._back()
        return back

    def menu(self) -> None:
        answers = {"Back to the editor": self._back, "Keep playing": None}
        self._app.push(Dialog(self._app, "Paused", "This battle is only a trial, and is not saved.", answers))

    def ended(self) -> bool:
        match = self.controller.match
        winners = [match.battle.name_of(fleet) for fleet in match.result.winners] if match.result else []
        self._back()
        ending = f"Won by {listed(winners)}" if winners else "A draw"
        self._app.toast(f"{ending}, in round {match.state.round}.")
        return True
