"""One activation: move then fire, or fire then move."""

from game.engine.targets import can_attack, may_fire, may_move
from game.model import events as e
from game.model.inputs import Decision, Fire, Ignite, IllegalInput, Move, Pass
from game.model.requests import AskOrders
from game.model.state import Activation, Vessel
from game.rules import damage
from game.rules.gunnery import aim, check_ignite, fire_volley, ignite
from game.rules.movement import Passage
from game.rules.play import Play
from game.rules.sea_events import SEA_EVENTS
from game.rules.unit_moves import drift, make_move, passages
from game.rules.units import vessels_of


def give_orders(play: Play, decision: Decision | None) -> AskOrders | None:
    """Carry out an order, or ask for one. The activation ends when nothing is left to do."""
    battle, acting = play.battle, play.state.activation
    assert acting is not None
    match decision:
        case None:
            afloat = vessels_of(battle, play.state, acting.unit)
            if afloat and (may_move(battle, acting) or can_attack(battle, play.state)):
                return AskOrders(
                    afloat[0].fleet, acting.unit, acting.half, may_move(battle, acting), may_fire(acting)
                )
            _finish(play, acting)
        case Pass():
            _finish(play, acting)
        case Move():
            _move(play, acting, decision)
        case Fire():
            _check_may_fire(play, acting, decision.vessel)
            if (decision.vessel, decision.battery) in acting.fired:
                raise IllegalInput(f"The {decision.battery} battery has already fired.")
            fire_volley(play, aim(battle, play.state, decision))
        case Ignite():
            vessel = _check_may_fire(play, acting, decision.vessel)
            check_ignite(battle, play.state, vessel)
            ignite(play, vessel)
        case _:
            raise IllegalInput(f"First finish the activation of {battle.name_of(acting.unit)}.")
    return None


def _own_vessel(play: Play, acting: Activation, vessel_id: str) -> Vessel:
    vessel = play.state.vessels.get(vessel_id)
    if vessel is None or vessel.unit != acting.unit or not vessel.afloat:
        name_of = play.battle.name_of
        raise IllegalInput(f"This activation is for {name_of(acting.unit)}, not {name_of(vessel_id)}.")
    return vessel


def _check_may_fire(play: Play, acting: Activation, vessel_id: str) -> Vessel:
    if not may_fire(acting):
        name = play.battle.name_of(acting.unit)
        why = (
            "a half cube allows a move or fire, not both"
            if acting.half
            else "the guns were fired before the move"
        )
        raise IllegalInput(f"{name} cannot fire now: {why}.")
    return _own_vessel(play, acting, vessel_id)


def _move(play: Play, acting: Activation, move: Move) -> None:
    if not may_move(play.battle, acting):
        why = "the move is made already" if acting.moved else "a half cube allows a move or fire, not both"
        why = "it is anchored" if play.battle.units[acting.unit].ship.anchored else why
        raise IllegalInput(f"{play.battle.name_of(acting.unit)} cannot move: {why}.")
    for course in move.courses:
        _own_vessel(play, acting, course.vessel)
    ordered = [course.vessel for course in move.courses]
    _sail(play, acting.unit, ordered, passages(play.battle, play.state, move))


def _sail(play: Play, unit: str, ordered: list[str], sailed: tuple[Passage, ...]) -> None:
    make_move(play, unit, ordered, sailed)
    for passage in sailed:
        for hazard in play.state.hazards.values():
            SEA_EVENTS[hazard.kind].passed(play, hazard, passage)


def _finish(play: Play, acting: Activation) -> None:
    if not acting.moved:
        _sail(play, acting.unit, [], drift(play.battle, play.state, acting.unit))
    for vessel in vessels_of(play.battle, play.state, acting.unit):
        damage.end(play, vessel.id, "shaken", "held")
    play.emit(e.ActivationEnded(acting.unit))
