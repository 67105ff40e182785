"""Losing hull, rigging, crew and vessels."""

import math

from game.model import events as e
from game.model.battle import Battle
from game.model.state import Condition, Critical, Fate, Vessel
from game.rules.play import Play, count_hits
from game.rules.units import command_ship

CRITICALS: tuple[Critical, ...] = ("fire", "leak", "rudder", "guns", "mast", "magazine")
REPAIRABLE: tuple[Condition, ...] = ("fire", "leak", "rudder", "guns")
MAST_SPEED = 2
MAGAZINE_HULL = 2


def least_speed(speed: float) -> float:
    return min(speed, math.ceil(speed / 2))


def damage_hull(play: Play, vessel: str, amount: int, cause: e.Cause, by: str = "") -> None:
    hull = play.state.vessels[vessel].hull
    if amount > 0 and play.state.vessels[vessel].afloat:
        play.emit(e.HullDamaged(vessel, min(amount, hull), cause, by))
        if amount >= hull:
            lose_vessel(play, vessel, "sunk")


def tear_rigging(play: Play, vessel: str, amount: int, cause: e.Cause, by: str = "") -> None:
    spare = play.state.vessels[vessel].speed - least_speed(play.battle.ships[vessel].speed)
    if (lost := min(amount, spare)) > 0:
        play.emit(e.RiggingDamaged(vessel, float(lost), cause, by))


def thin_crew(play: Play, vessel: str, amount: int, cause: e.Cause, by: str = "", least: int = 1) -> None:
    if (lost := min(amount, play.state.vessels[vessel].crew - least)) > 0:
        play.emit(e.CrewLost(vessel, lost, cause, by))


def strike(play: Play, vessel: str, dice: int, needs: int, cause: e.Cause, source: str, by: str = "") -> int:
    """Roll dice against a vessel, and return the hits for the caller to spend."""
    faces = play.chance.roll(dice, cause, by)
    hits = count_hits(faces, needs)
    play.emit(e.VesselStruck(vessel, cause, source, needs, faces, hits))
    return hits


def gain(play: Play, vessel: str, condition: Condition) -> None:
    """Give a vessel afloat a condition that it does not have yet."""
    target = play.state.vessels[vessel]
    if target.afloat and condition not in target.conditions:
        play.emit(e.ConditionGained(vessel, condition))


def end(play: Play, vessel: str, *conditions: Condition) -> None:
    for condition in play.state.vessels[vessel].conditions:
        if condition in conditions:
            play.emit(e.ConditionEnded(vessel, condition))


def roll_critical(play: Play, vessel: str, by: str) -> None:
    (die,) = play.chance.roll(1, "critical", by)
    critical = CRITICALS[die - 1]
    play.emit(e.CriticalRolled(vessel, die, critical))
    if critical == "magazine":
        damage_hull(play, vessel, MAGAZINE_HULL, "critical", by)
        return
    gain(play, vessel, critical)
    if critical == "mast":
        tear_rigging(play, vessel, MAST_SPEED, "critical", by)


def credited(battle: Battle, vessel: Vessel) -> str:
    """Who scores for a vessel: the last enemy to damage it, or else the other side, if there is one."""
    if vessel.hit_by or len(battle.teams) > 2:
        return vessel.hit_by
    return next(team[0] for team in battle.teams if vessel.fleet not in team)


def lose_vessel(play: Play, vessel: str, fate: Fate) -> None:
    lost = play.state.vessels[vessel]
    by = credited(play.battle, lost) if fate in ("sunk", "taken") else lost.hit_by
    play.emit(e.VesselLost(lost.fleet, lost.unit, vessel, fate, lost.pose.point, by))
    if command_ship(play.battle, play.state, lost.unit) is None:
        play.emit(e.UnitLost(lost.fleet, lost.unit))


def upkeep(play: Play, vessel: str) -> None:
    """A vessel's end phase: a fire and a leak do damage, then the crew tries each repair."""
    conditions = play.state.vessels[vessel].conditions
    damage_hull(play, vessel, int("fire" in conditions), "fire")
    damage_hull(play, vessel, int("leak" in conditions), "leak")
    now = play.state.vessels[vessel]
    if not now.afloat:
        return
    needs = play.battle.numbers.repair_needs
    broken = [condition for condition in dict.fromkeys(conditions) if condition in REPAIRABLE]
    for condition, die in zip(broken, play.chance.roll(len(broken), "repair", now.fleet), strict=True):
        play.emit(e.RepairRolled(vessel, condition, die, needs, die >= needs))
        if die >= needs:
            end(play, vessel, condition)
    ship = play.battle.ships[vessel]
    if "regrowth" in ship.traits and now.hull < ship.hull:
        play.emit(e.VesselMended(vessel, now.hull + 1, now.crew, now.speed, "regrowth"))
