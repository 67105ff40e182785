"""What a bot may ask besides its choices: moves, where they lead, exact odds and the terrain."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from game.engine.helm import fan, plan_move, preview_move, warp_to
from game.engine.odds import BoardingOdds, VolleyOdds, boarding_odds, volley_odds
from game.engine.targets import may_fire
from game.geometry.legs import cut, length_of
from game.geometry.pose import Point, offset
from game.model.battle import Battle
from game.model.copying import changed
from game.model.inputs import Board, Challenge, Course, Decision, Fire, IllegalInput, Move, Nominate
from game.model.requests import AskChallenge, AskNominate, AskOrders
from game.model.state import State, Vessel
from game.model.turn import SPECIAL
from game.rules.gunnery import aim
from game.rules.movement import may_warp
from game.rules.unit_moves import passages
from game.rules.units import command_ship
from game.sequencers.odds import Hand, challenge_odds, hand_odds


@dataclass(frozen=True, slots=True)
class MovePreview:
    """`state` has the unit where the move ends. No dice are rolled, for a ram or a reef."""

    state: State
    #: A vessel is brought up short, crosses a reef, or rams an enemy.
    stopped: bool
    reef: bool
    rams: bool


def moves(battle: Battle, state: State) -> list[Move]:
    """A spread of the active unit's legal moves; empty if it may not move."""
    ask = state.awaiting
    if not (isinstance(ask, AskOrders) and ask.may_move and (lead := command_ship(battle, state, ask.unit))):
        return []
    legal = []
    for course in dict.fromkeys(_courses(battle, state, lead)):
        with suppress(IllegalInput):
            move = plan_move(battle, state, course)
            passages(battle, state, move)
            legal.append(move)
    return legal


def _courses(battle: Battle, state: State, lead: Vessel) -> Iterator[Course]:
    for legs in list(fan(battle, state, lead.id))[::3]:
        yield Course(lead.id, legs)
        yield Course(lead.id, cut(legs, length_of(legs) / 2))
    if may_warp(battle, state, lead):
        heading, numbers = lead.pose.heading, battle.numbers
        for way in (90, 180, 270):
            point = offset(lead.pose.point, heading + way, numbers.warp_distance)
            for pivot in (-numbers.warp_pivot, numbers.warp_pivot):
                yield warp_to(battle, state, lead.id, point, heading + pivot)


def preview(battle: Battle, state: State, move: Move) -> MovePreview:
    """Where a move of the active unit would lead. Raises `IllegalInput`."""
    ask = state.awaiting
    if not (isinstance(ask, AskOrders) and ask.may_move):
        raise IllegalInput("No unit may move now.")
    own = [vessel.id for vessel in state.afloat() if vessel.unit == ask.unit]
    if not (isinstance(move, Move) and all(course.vessel in own for course in move.courses)):
        raise IllegalInput(f"That is no move of {battle.name_of(ask.unit)}.")
    sailed, after = preview_move(battle, state, move)
    assert after.activation is not None
    return MovePreview(
        changed(after, awaiting=replace(ask, may_move=False, may_fire=may_fire(after.activation))),
        any(each.stopped_by for each in sailed),
        any(each.reef for each in sailed),
        any(each.rams for each in sailed),
    )


def odds(
    battle: Battle, state: State, decision: Decision
) -> VolleyOdds | BoardingOdds | dict[Hand, Fraction] | Fraction:
    """The exact odds of a volley, a boarding, a nomination's draw or a challenge. Raises `IllegalInput`."""
    afloat = [vessel.id for vessel in state.afloat()]
    match decision, state.awaiting:
        case Fire() as fire, _ if fire.vessel in afloat:
            return volley_odds(battle, state, aim(battle, state, fire))
        case Board() as board, _ if board.vessel in afloat and board.target in afloat:
            return boarding_odds(battle, state, board)
        case Nominate(units), AskNominate() as ask if 1 <= len(units) <= ask.most:
            replaced = {SPECIAL: 0} if battle.rules.redraw_specials else {}
            return hand_odds({**state.turn.bag, **replaced}, ask.fleet, len(units))
        case Challenge(), AskChallenge() as offer:
            return challenge_odds(offer.command, offer.holder_command, offer.bonus)
    raise IllegalInput(f"{decision!r} has no odds now.")


def terrain_at(battle: Battle, point: Point) -> Literal["sea", "reef", "land", "off"]:
    """What lies at a point; "off" is off the table."""
    x, y = float(point[0]), float(point[1])
    if not (0 <= x <= battle.sea.width and 0 <= y <= battle.sea.height):
        return "off"
    if battle.land.distance((x, y), 1) <= 0:
        return "land"
    return "reef" if battle.reefs.distance((x, y), 1) <= 0 else "sea"
