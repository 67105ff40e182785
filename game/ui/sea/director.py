"""Which animation each event gets."""

from pygame import Vector2

from game.model import events as e
from game.model.battle import Hold
from game.model.state import State
from game.model.turn_events import UnitActivated
from game.ui.art.palette import FIRE, IVORY, MOVE, ON_INK
from game.ui.sea import fighting, omens, sailing
from game.ui.sea.stage import Stage

_HURT = "#ffb0a0"
_CRITICALS = {
    "fire": "On fire!",
    "leak": "Holed!",
    "rudder": "Rudder hit!",
    "guns": "Gun wrecked!",
    "mast": "Mast down!",
    "magazine": "Magazine!",
}


def animate(stage: Stage, event: e.Event, before: State) -> float:
    """Start showing an event, and return the seconds to wait before the next."""
    match event:
        case e.UnitMoved():
            return sailing.announce(stage, event)
        case e.VesselMoved():
            return sailing.move(stage, event)
        case e.VesselShifted():
            return sailing.shift(stage, event)
        case e.VesselLost():
            return sailing.lose(stage, event)
        case e.VolleyFired():
            return fighting.volley(stage, event)
        case e.FireshipIgnited():
            return fighting.ignite(stage, event)
        case e.BoardingFought():
            return fighting.board(stage, event)
        case e.VesselStruck():
            return omens.strike(stage, event)
        case e.WindChanged():
            return omens.shift_wind(stage, event)
        case e.WeatherChanged():
            return omens.change_weather(stage, event)
        case e.HazardMarked():
            return omens.mark(stage, event, before)
        case e.HazardActed():
            return omens.act(stage, event)
        case e.HazardLeft():
            return omens.leave(stage, event)
        case e.CriticalRolled():
            return _critical(stage, event)
        case e.PointsScored():
            return _score(stage, event)
        case UnitActivated():
            stage.look_at(*(sprite.at for sprite in stage.fleet if sprite.vessel.unit == event.unit))
            return 0.0
    return _report(stage, event)


def _report(stage: Stage, event: e.Event) -> float:
    """Events that show only as a figure rising from their subject."""
    match event:
        case e.HullDamaged() if event.amount:
            subject, words, colour, size = event.vessel, f"−{event.amount}", IVORY, 40
        case e.MonsterWounded() if event.amount:
            subject, words, colour, size = event.monster, f"−{event.amount}", IVORY, 40
        case e.RiggingDamaged() if event.amount:
            subject, words, colour, size = event.vessel, f"−{event.amount:g} speed", _HURT, 26
        case e.CrewLost() if event.amount:
            subject, words, colour, size = event.vessel, f"−{event.amount} crew", _HURT, 26
        case e.ConditionGained(condition="shaken" | "held" | "blessed"):
            subject, words, colour, size = event.vessel, event.condition.title(), "#ffe07a", 20
        case e.RepairRolled(repaired=True):
            subject, words, colour, size = event.vessel, "Repaired", MOVE, 22
        case e.VesselMended():
            subject, words, colour, size = event.vessel, "Mended", MOVE, 22
        case _:
            return 0.0
    if (at := stage.place_of(subject)) is None:
        return 0.0
    stage.figures.add(words, colour, at, size)
    return 0.0 if stage.awaited else stage.look_at(at) + (0.4 if size > 24 else 0.15)


def _critical(stage: Stage, event: e.CriticalRolled) -> float:
    sprite = stage.fleet.sprites[event.vessel]
    stage.figures.add(_CRITICALS[event.critical], FIRE, sprite.at, 28)
    if event.critical == "magazine":
        stage.explode(sprite.at, 2.2)
    elif event.critical == "mast":
        stage.play("hit")
        stage.splash(sprite.spot(0.1, 1.8), 1.2)
        stage.debris.throw(sprite.spot(0.1, 1), 5, 3, 0.8, 12)
    elif event.critical == "fire":
        stage.burst(sprite.at, 2)
    return 0.6


def _score(stage: Stage, event: e.PointsScored) -> float:
    goal = None if event.objective is None else stage.battle.objectives[event.objective]
    if not isinstance(goal, Hold):
        return 0.0
    fleet = stage.battle.fleet(event.fleet)
    stage.ripple(Vector2(goal.at), goal.radius * 2.3, 1.4)
    stage.figures.add(f"+{event.points} {fleet.colour.title()}", ON_INK[fleet.colour], goal.at, 40)
    stage.play("bell")
    return 0.7
