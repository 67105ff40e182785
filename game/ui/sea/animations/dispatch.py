"""Which animation each event gets."""

from pygame import Vector2

from game.model import events as e
from game.model.battle import Hold
from game.model.state import State
from game.model.turn_events import UnitActivated
from game.ui.art.palette import FIRE, IVORY, MOVE, ON_INK
from game.ui.sea.actors import SeaActors
from game.ui.sea.animations import fighting, hazards, sailing

_HURT = "#ffb0a0"
_CRITICALS = {
    "fire": "On fire!",
    "leak": "Holed!",
    "rudder": "Rudder hit!",
    "guns": "Gun wrecked!",
    "mast": "Mast down!",
    "magazine": "Magazine!",
}


def animate(actors: SeaActors, event: e.Event, before: State, *, joined: bool) -> float:
    """Start showing an event, and return the seconds to wait before the next."""
    match event:
        case e.UnitMoved():
            return sailing.announce(actors, event)
        case e.VesselMoved():
            return sailing.move(actors, event, before, joined=joined)
        case e.VesselCarried():
            return sailing.carry(actors, event, before, joined=joined)
        case e.UnitArrived():
            return sailing.arrive(actors, event)
        case e.VesselShifted():
            return sailing.shift(actors, event)
        case e.VesselLost():
            return sailing.lose(actors, event)
        case e.VolleyFired():
            return fighting.volley(actors, event)
        case e.FireshipIgnited():
            return fighting.ignite(actors, event)
        case e.BoardingFought():
            return fighting.board(actors, event)
        case e.VesselStruck():
            return hazards.strike(actors, event)
        case e.WindChanged():
            return hazards.shift_wind(actors, event)
        case e.WeatherChanged():
            return hazards.change_weather(actors, event)
        case e.HazardMarked():
            return hazards.mark(actors, event, before)
        case e.HazardActed():
            return hazards.act(actors, event)
        case e.HazardLeft():
            return hazards.leave(actors, event)
        case e.CriticalRolled():
            return _critical(actors, event)
        case e.PointsScored():
            return _score(actors, event)
        case UnitActivated():
            actors.look_at(*(sprite.at for sprite in actors.fleet if sprite.vessel.unit == event.unit))
            return 0.0
    return _report(actors, event)


def _report(actors: SeaActors, event: e.Event) -> float:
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
    if (at := actors.place_of(subject)) is None:
        return 0.0
    actors.figures.add(words, colour, at, size)
    return 0.0 if actors.awaited else actors.look_at(at) + (0.4 if size > 24 else 0.15)


def _critical(actors: SeaActors, event: e.CriticalRolled) -> float:
    sprite = actors.fleet.sprites[event.vessel]
    actors.figures.add(_CRITICALS[event.critical], FIRE, sprite.at, 28)
    if event.critical == "magazine":
        actors.explode(sprite.at, 2.2)
    elif event.critical == "mast":
        actors.play("hit")
        actors.splash(sprite.spot(0.1, 1.8), 1.2)
        actors.debris.throw(sprite.spot(0.1, 1), 5, 3, 0.8, 12)
    elif event.critical == "fire":
        actors.burst(sprite.at, 2)
    return 0.6


def _score(actors: SeaActors, event: e.PointsScored) -> float:
    goal = None if event.objective is None else actors.battle.objectives[event.objective]
    if not isinstance(goal, Hold):
        return 0.0
    fleet = actors.battle.fleet(event.fleet)
    actors.ripple(Vector2(goal.at), goal.radius * 2.3, 1.4)
    actors.figures.add(f"+{event.points} {fleet.colour.title()}", ON_INK[fleet.colour], goal.at, 40)
    actors.play("bell")
    return 0.7
