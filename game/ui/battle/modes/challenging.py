"""Whether to challenge for the initiative."""

from game.model.inputs import Challenge, Pass
from game.model.requests import AskChallenge
from game.sequencers.odds import challenge_odds
from game.story.words import percent
from game.ui.battle.modes.mode import Mode, Scope
from game.ui.battle.panels.prompt import BarAction
from game.ui.widgets.player_keys import KEY

_WORTH_A_PENALTY = 0.25


class Challenging(Mode):
    verb = "to choose"

    def __init__(self, scope: Scope, ask: AskChallenge) -> None:
        super().__init__(scope)
        self.ask = ask
        self.odds = challenge_odds(ask.command, ask.holder_command, ask.bonus)

    def words(self) -> str:
        return f"{self.name(self.ask.holder)} will go first, unless you challenge and win."

    def actions(self) -> list[BarAction]:
        pays = self.odds > (_WORTH_A_PENALTY if self.battle.rules.failed_challenge_penalty else 0)
        return [
            BarAction("act.decline", KEY["let_be"], "Let it be", self._submits(Pass()), primary=not pays),
            BarAction(
                "act.challenge", KEY["challenge"], "Challenge", self._submits(Challenge()), primary=pays
            ),
        ]

    def caption(self) -> str:
        ask, penalty = self.ask, self.battle.rules.failed_challenge_penalty
        cost = f"Failing costs {penalty} Command this round." if penalty else "Failing costs nothing."
        sums = (
            f"Your die + {ask.command} must beat their die + {ask.holder_command} + a bonus of {ask.bonus}."
        )
        return f"{sums} You win {self.odds * 36} times in 36 ({percent(self.odds)}). {cost}"
