"""A referee's interventions."""

import math
from dataclasses import replace

from game.engine.concession import concede
from game.geometry.pose import Pose, compass_point
from game.model import events as e
from game.model import inputs as i
from game.model.inputs import IllegalInput
from game.model.state import Chore, Vessel
from game.rules import damage
from game.rules.play import Play
from game.rules.sea_events import SEA_EVENTS, trigger
from game.rules.waters import obstacle_name, waters_around
from game.sequencers import SEQUENCERS


def intervene(play: Play, wish: i.Intervention) -> tuple[Chore, ...]:
    """Carry out an intervention, marked in the log. Returns any chores that must come first."""
    match wish:
        case i.Concede():
            concede(play, wish.fleet)
        case i.PlaceVessel():
            _place(play, wish)
        case i.RepairVessel():
            vessel, ship = _mark_vessel(play, wish), play.battle.ships[wish.vessel]
            play.emit(e.VesselMended(vessel.id, ship.hull, ship.crew, ship.speed, "referee"))
            damage.end(play, vessel.id, *damage.REPAIRABLE, "mast", "shaken", "held")
        case i.SinkVessel():
            vessel = _mark_vessel(play, wish)
            damage.damage_hull(play, vessel.id, vessel.hull, "referee")
        case i.TriggerEvent():
            return _trigger(play, wish)
        case i.SetWind():
            if not math.isfinite(wish.wind_from):
                raise IllegalInput("The wind needs a direction.")
            play.emit(e.RefereeIntervened(wish.type, detail=compass_point(wish.wind_from)))
            play.emit(e.WindChanged(float(wish.wind_from % 360), play.state.wind_from))
        case i.SwitchSequencer():
            if wish.name not in (*SEQUENCERS, play.battle.sequencer):
                raise IllegalInput(f"There is no sequencer '{wish.name}': choose {', '.join(SEQUENCERS)}.")
            if play.state.round >= play.battle.rounds:
                raise IllegalInput("This is the last round, so there is no next one to switch in.")
            play.emit(e.RefereeIntervened(wish.type, wish.name))
        case i.SetSeat():
            play.emit(e.RefereeIntervened(wish.type, wish.fleet, wish.seat))
        case i.ForceCubes():
            play.emit(e.RefereeIntervened(wish.type, cubes=wish.cubes))
        case i.ForceDice():
            play.emit(e.RefereeIntervened(wish.type, dice=wish.dice))
        case i.Rewound() | i.NewRolls():
            play.emit(e.RefereeIntervened(wish.type))
    return ()


def _mark_vessel(play: Play, wish: i.PlaceVessel | i.RepairVessel | i.SinkVessel) -> Vessel:
    vessel = play.state.vessels.get(wish.vessel)
    if vessel is None or not vessel.afloat:
        raise IllegalInput(f"{play.battle.name_of(wish.vessel)} is not on the table.")
    play.emit(e.RefereeIntervened(wish.type, vessel.id))
    return vessel


def _place(play: Play, wish: i.PlaceVessel) -> None:
    vessel = _mark_vessel(play, wish)
    if not math.isfinite(sum(wish.pose)):
        raise IllegalInput("That is no place on the table.")
    pose = Pose(float(wish.pose.x), float(wish.pose.y), float(wish.pose.heading % 360))
    there = waters_around(play.battle, play.state, replace(vessel, pose=pose), 0, mates=True)
    if obstacle := there.obstacle_at(pose):
        raise IllegalInput(
            f"{play.battle.name_of(vessel.id)} would lie on {obstacle_name(play.battle, obstacle)}."
        )
    play.emit(e.VesselShifted(vessel.id, vessel.pose, pose, "referee"))


def _trigger(play: Play, wish: i.TriggerEvent) -> tuple[Chore, ...]:
    if wish.name not in SEA_EVENTS:
        raise IllegalInput(f"There is no event '{wish.name}'.")
    play.emit(e.RefereeIntervened(wish.type, wish.name))
    present = [hazard.id for hazard in play.state.hazards.values() if hazard.kind == wish.name]
    if present and SEA_EVENTS[wish.name].wakes:
        return (Chore("hazard", present[0]),)
    trigger(play, wish.name)
    return ()
