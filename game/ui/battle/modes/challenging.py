"""Whether to challenge for the initiative."""

from collections.abc import Sequence

from pygame import FRect

from game.model.inputs import Challenge, Pass
from game.model.requests import AskChallenge
from game.sequencers.odds import challenge_odds
from game.story.words import percent
from game.ui.art.palette import BRASS, IVORY, MIST
from game.ui.battle.modes.mode import Mode, Scope
from game.ui.battle.panels.prompt import BarAction
from game.ui.battle.presenter.band import banded
from game.ui.widgets.ui import Ui


class Challenging(Mode):
    verb = "to choose"

    def __init__(self, scope: Scope, ask: AskChallenge) -> None:
        super().__init__(scope)
        self.ask = ask
        self.odds = challenge_odds(ask.command, ask.holder_command, ask.bonus)

    def words(self) -> str:
        return f"{self.name(self.ask.holder)} goes first, unless you challenge and win."

    def actions(self) -> list[BarAction]:
        return [
            BarAction("act.decline", "X", "Let it be", self._submits(Pass())),
            BarAction("act.challenge", "C", "Challenge", self._submits(Challenge()), primary=True),
        ]

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect]) -> list[FRect]:
        ask, penalty = self.ask, self.battle.rules.failed_challenge_penalty
        area = FRect(0, sea.y + 20, min(sea.w, 940), 138)
        area.centerx = sea.centerx
        cost = f"Failing costs {penalty} Command this round." if penalty else "Failing costs nothing."
        sums = (
            f"Your die + {ask.command} must beat their die + {ask.holder_command} + a bonus of {ask.bonus}."
        )
        with banded(ui, area, 1) as layer:
            x = area.w / 2
            layer.text("Challenge for the initiative?", (x, 32), 36, BRASS, "title", anchor="center")
            layer.text(sums, (x, 76), 20, MIST, anchor="center")
            odds = f"You win {self.odds * 36} times in 36 ({percent(self.odds)}). {cost}"
            layer.text(odds, (x, 108), 20, IVORY, "bold", anchor="center")
        return [area.inflate(-200, 0)]
