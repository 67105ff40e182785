"""Plausible play, with a beginner's mistakes.

It sails at the enemy and fires round shot. It overlooks return fire and its next pass, half notices
marked dangers, activates in no thought-out order, takes every activation it can, and boards whatever is
smaller.
"""

from random import Random

from game.ai.orders import give_order
from game.ai.style import Style
from game.model.battle import Battle
from game.model.inputs import Challenge, Decision, IllegalInput, Nominate, Pass
from game.model.requests import AskActivate, AskBoard, AskChallenge, AskNominate, AskOrders
from game.model.state import State

_STYLE = Style(
    caution=0,
    ambition=0,
    dread=0.4,
    duty=0.6,
    drive=0.12,
    blur=0.25,
    aim=0.5,
    checks=1,
    shots=("round",),
    cunning=False,
)


def decide(battle: Battle, state: State, rng: Random) -> Decision:
    match ask := state.awaiting:
        case AskOrders():
            return give_order(battle, state, ask, _STYLE, rng)
        case AskNominate():
            return Nominate(tuple(rng.sample(ask.ready, ask.most)))
        case AskActivate():
            return rng.choice(ask.options)
        case AskChallenge():
            return Challenge()
        case AskBoard():
            crew = {vessel.id: vessel.crew for vessel in state.afloat()}
            return next((each for each in ask.options if crew[each.vessel] >= crew[each.target]), Pass())
    raise IllegalInput("There is no decision to make.")
