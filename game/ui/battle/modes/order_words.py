"""What the prompt line says during an activation, and why an order is refused."""

from game.model.requests import AskOrders
from game.ui.battle.modes.guns import Guns
from game.ui.battle.modes.helm import Helm
from game.ui.widgets.player_keys import KEY


def instruction(ask: AskOrders, helm: Helm, guns: Guns, *, adjusting: bool, by_keys: bool) -> str:
    name, bears, acting = helm.battle.name_of(ask.unit), bool(guns.volleys), helm.state.activation
    steered = helm.battle.name_of(helm.vessel.id)
    if adjusting:
        return f"Set the course of {steered}, or give the order."
    if not ask.may_move and bears:
        return f"Pick a target for {name}, or fire all: each gun at its best."
    if not ask.may_move:
        return f"No target for {guns.shot} shot. Change the shot, or finish with {name}."
    if helm.warp:
        pivot = f"{KEY['left']} and {KEY['right']} pivot" if by_keys else "Drag to pivot"
        return f"Shift {name} aside or astern. {pivot}."
    if helm.blocked:
        fire = (", or fire instead" if ask.half else ", or fire first") * bears
        return f"{'Half cube. ' * ask.half}{steered} is blocked ahead: warp, or steer clear{fire}."
    if ask.half:
        return f"Half cube: sail {name}" + (", or fire, but not both." if bears else ". No target bears.")
    if acting is not None and acting.fired:
        return f"Sail {name}, or fire again first." if bears else f"Now sail {name}."
    if bears:
        return f"Sail {name} and then fire, or fire first."
    return f"Steer {name} with the arrows." if by_keys else f"Click the water to sail {name}."


def why_no_move(ask: AskOrders, helm: Helm) -> str:
    why = "fired, and a half cube allows no move" if ask.half else "already moved"
    if helm.battle.units[ask.unit].ship.anchored:
        why = "is anchored"
    return f"{helm.battle.name_of(ask.unit)} {why}."


def why_no_warp(ask: AskOrders, helm: Helm) -> str:
    if not ask.may_move:
        return why_no_move(ask, helm)
    return f"{helm.battle.name_of(helm.vessel.id)} may warp only when her way ahead is blocked."
