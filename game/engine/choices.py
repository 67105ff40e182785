"""A list of legal decisions, for bots."""

from collections.abc import Sequence

from game.engine.helm import course_to, plan_move
from game.engine.nominations import nominations_for
from game.engine.targets import fire_orders, ignitions
from game.geometry.pose import Point
from game.model.battle import Battle
from game.model.inputs import Challenge, Decision, IllegalInput, Move, Pass
from game.model.requests import AskActivate, AskBoard, AskChallenge, AskNominate, AskOrders
from game.model.state import State
from game.rules.units import command_ship


def choices(battle: Battle, state: State) -> Sequence[Decision]:
    """Every legal decision but moves, which are endless: `sail_towards` makes those. `Pass` comes last."""
    match ask := state.awaiting:
        case AskNominate():
            return nominations_for(ask)
        case AskActivate():
            return [*ask.options, Pass()] if ask.may_stop else [*ask.options]
        case AskChallenge():
            return [Challenge(), Pass()]
        case AskOrders():
            return [*fire_orders(battle, state), *ignitions(battle, state), Pass()]
        case AskBoard():
            return [*ask.options, Pass()]
    return []


def sail_towards(battle: Battle, state: State, point: Point, heading: float | None = None) -> Move | None:
    """The active unit's move that ends nearest to a point, on a heading if one is given.

    None if it may not move now, or if its own vessels are in one another's way.
    """
    ask = state.awaiting
    if not (isinstance(ask, AskOrders) and ask.may_move and (lead := command_ship(battle, state, ask.unit))):
        return None
    # A bot's numbers may be numpy's, which a save cannot hold.
    point, heading = (float(point[0]), float(point[1])), None if heading is None else float(heading)
    try:
        return plan_move(battle, state, course_to(battle, state, lead.id, point, heading))
    except IllegalInput:
        return None
