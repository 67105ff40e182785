"""A good one-step choice, minding return fire."""

from dataclasses import dataclass, field
from random import Random

from game.ai import tempo
from game.ai.orders import give_order
from game.ai.style import Style
from game.ai.worth import boarding_value
from game.model.battle import Battle
from game.model.inputs import Board, Decision, IllegalInput, Pass
from game.model.requests import AskActivate, AskBoard, AskChallenge, AskNominate, AskOrders
from game.model.state import State


@dataclass(frozen=True)
class Captain:
    style: Style = field(default_factory=Style)

    def __call__(self, battle: Battle, state: State, rng: Random) -> Decision:
        match ask := state.awaiting:
            case AskOrders():
                return give_order(battle, state, ask, self.style, rng)
            case AskNominate():
                return tempo.nominate(battle, state, ask, self.style)
            case AskActivate():
                return tempo.activate(battle, state, ask, self.style)
            case AskChallenge():
                return tempo.challenge(battle, state, ask)
            case AskBoard():

                def value(board: Board) -> float:
                    return boarding_value(
                        battle, state, state.vessels[board.vessel], state.vessels[board.target]
                    )

                best = max(ask.options, key=value)
                return best if self.style.boards and value(best) > 0 else Pass()
        raise IllegalInput("There is no decision to make.")
