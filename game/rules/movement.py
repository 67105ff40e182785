"""Moving one vessel: the wind, way, sea room, legal courses, reefs, rams and pushes."""

import math
from typing import NamedTuple

from game.geometry.capsule import circle, gap
from game.geometry.legs import Leg, Legs, cut, length_of, pose_along, trace
from game.geometry.pose import Point, Pose, bearing, turn_between
from game.model import events as e
from game.model.battle import Battle
from game.model.inputs import Course, IllegalInput
from game.model.state import State, Vessel
from game.rules.layout import layout_of
from game.rules.play import Play
from game.rules.waters import Waters, obstacle_name, waters_around

MOST_LEGS = 3
#: What a smashed rudder multiplies the turn radius by.
SMASHED_RUDDER = 2
#: A warp may not go within this many degrees of dead ahead.
AHEAD = 45
_SLACK = 1e-6
# The sea does not carry a vessel less than this, nor a mate in finer steps.
LEAST_CARRY = 0.1


class Passage(NamedTuple):
    """What a course comes to. `legs` are those of it that were really sailed, and are empty for a warp."""

    vessel: str
    start: Pose
    end: Pose
    legs: Legs
    allowance: float
    stopped_by: str = ""
    #: It runs onto a reef that can harm it.
    reef: bool = False
    #: It rams the vessel that stops it.
    rams: bool = False
    #: How far the sea carries it straight on, after its legs.
    carried: float = 0.0

    @property
    def path(self) -> Legs:
        return (*self.legs, Leg(self.carried)) if self.carried else self.legs

    @property
    def steered_to(self) -> Pose:
        """Where the sea takes over."""
        return pose_along(self.start, self.legs) if self.carried else self.end

    def poses(self) -> list[Pose]:
        return trace(self.start, self.path) if self.path else [self.start, self.end]


def wind_factor(battle: Battle, state: State, heading: float) -> float:
    """The share of its speed that a sailing ship gets on a heading, in this wind and weather."""
    off_wind = abs(turn_between(state.wind_from, heading))
    for limit, share in battle.numbers.points_of_sail:
        factor = share
        if off_wind <= limit + _SLACK:
            break
    return factor if state.weather == "fair" else factor * battle.numbers.events[state.weather].factor


def in_irons(battle: Battle, state: State, vessel: str, heading: float) -> bool:
    """Whether a vessel on that heading would be slowed for lying head to wind."""
    off_wind = abs(turn_between(state.wind_from, heading))
    return "oared" not in battle.ships[vessel].traits and off_wind <= battle.numbers.points_of_sail[0][0]


def allowance(battle: Battle, state: State, vessel_id: str) -> float:
    """How far a vessel may move, by its heading now."""
    vessel, ship = state.vessels[vessel_id], battle.ships[vessel_id]
    distance = 0.0 if ship.anchored else vessel.speed
    if "oared" not in ship.traits:
        distance *= wind_factor(battle, state, vessel.pose.heading)
    return distance * battle.numbers.events["kraken"].factor if "held" in vessel.conditions else distance


def turn_radius(battle: Battle, vessel: Vessel) -> float:
    return battle.ships[vessel.id].turn_radius * (SMASHED_RUDDER if "rudder" in vessel.conditions else 1)


def waters_of(battle: Battle, state: State, vessel: Vessel) -> Waters:
    """The obstacles that a vessel's move could meet."""
    reach = max(allowance(battle, state, vessel.id), battle.numbers.warp_distance)
    return waters_around(battle, state, vessel, reach)


def may_warp(battle: Battle, state: State, vessel: Vessel, waters: Waters | None = None) -> bool:
    """Only a vessel that cannot keep way on straight ahead. With no way to keep, any that is not anchored."""
    if not battle.numbers.way:
        return not battle.ships[vessel.id].anchored
    ahead = (Leg(battle.numbers.way * allowance(battle, state, vessel.id)),)
    return bool((waters or waters_of(battle, state, vessel)).run_with_room(ahead)[1])


def sail(battle: Battle, state: State, course: Course, waters: Waters | None = None) -> Passage:
    """Where a course ends, or why it is not allowed. Pass `waters` to try many courses cheaply."""
    vessel, layout = state.vessels[course.vessel], layout_of(battle, state)
    # The very same course is tried, previewed and then sailed.
    known: tuple[Course, Vessel, float, str, Passage] | None = layout.answers.get(id(course))
    if known and known[:4] == (course, vessel, state.wind_from, state.weather):
        return known[4]
    limit = allowance(battle, state, vessel.id)
    waters = waters or waters_around(battle, state, vessel, max(limit, battle.numbers.warp_distance))
    passage = _sail(battle, state, vessel, course, limit, waters)
    layout.keep(id(course), (course, vessel, state.wind_from, state.weather, passage))
    return passage


def _sail(
    battle: Battle, state: State, vessel: Vessel, course: Course, limit: float, waters: Waters
) -> Passage:
    if course.warp is not None:
        _check_warp(battle, state, course, course.warp, waters)
        end = Pose(course.warp[0], course.warp[1], course.warp[2] % 360)
        return Passage(vessel.id, vessel.pose, end, (), limit, reef=meets_reef(battle, vessel, (), end))
    _check_legs(battle, vessel, course.legs, limit)
    ordered = cut(course.legs, math.inf)
    steered = length_of(ordered)
    short = battle.numbers.way * limit - steered
    path = (*ordered, Leg(short)) if short >= LEAST_CARRY else ordered
    distance, stopped_by = waters.run_with_room(path)
    legs = cut(ordered, distance) if stopped_by and distance < steered else ordered
    carried = distance - steered if distance - steered > _SLACK else 0.0
    path = (*legs, Leg(carried)) if carried else legs
    end = pose_along(vessel.pose, path) if path else vessel.pose
    reef = meets_reef(battle, vessel, path, end)
    rams = bool(stopped_by) and not carried and _rams(battle, state, vessel, end, distance, stopped_by)
    return Passage(vessel.id, vessel.pose, end, legs, limit, stopped_by, reef, rams, carried)


def _check_legs(battle: Battle, vessel: Vessel, legs: Legs, limit: float) -> None:
    name, radius = battle.name_of(vessel.id), turn_radius(battle, vessel)
    if len(legs) > MOST_LEGS:
        raise IllegalInput(f"A move has at most {MOST_LEGS} legs.")
    for leg in legs:
        if not (leg.length >= 0 and math.isfinite(leg.length + leg.turn)):
            raise IllegalInput("A leg is a distance ahead and a turn in degrees.")
        if leg.radius < radius - _SLACK:
            raise IllegalInput(f'{name} cannot turn tighter than a {radius:g}" radius.')
    if length_of(legs) > limit + _SLACK:
        raise IllegalInput(f'{name} can sail only {limit:.1f}" from this heading.')


def _check_warp(battle: Battle, state: State, course: Course, end: Pose, waters: Waters) -> None:
    vessel = state.vessels[course.vessel]
    name, numbers, start = battle.name_of(vessel.id), battle.numbers, vessel.pose
    if course.legs:
        raise IllegalInput(f"{name} may sail or warp, but not both.")
    if not may_warp(battle, state, vessel, waters):
        raise IllegalInput(f"{name} may warp only when her way ahead is blocked.")
    shift = math.dist(start.point, end.point)
    if not shift <= numbers.warp_distance + _SLACK:
        raise IllegalInput(f'A warp shifts a vessel at most {numbers.warp_distance:g}".')
    if not abs(turn_between(start.heading, end.heading)) <= numbers.warp_pivot + _SLACK:
        raise IllegalInput(f"A warp pivots a vessel at most {numbers.warp_pivot:g}°.")
    if shift > _SLACK and abs(turn_between(start.heading, bearing(start.point, end.point))) < AHEAD - 1e-3:
        raise IllegalInput(f"{name} cannot warp ahead: sail there instead.")
    if obstacle := waters.obstacle_at(end):
        raise IllegalInput(f"{name} would end its warp against {obstacle_name(battle, obstacle)}.")
    if obstacle := waters.obstacle_towards(end.point):
        raise IllegalInput(f"{name} cannot warp across {obstacle_name(battle, obstacle)}.")


def meets_reef(battle: Battle, vessel: Vessel, legs: Legs, end: Pose) -> bool:
    """Only running onto a reef counts, so a vessel that stopped on one leaves it free."""
    if battle.reefs.empty:
        return False
    ship = battle.ships[vessel.id]
    reach = length_of(legs) + battle.numbers.warp_distance + ship.length
    if "shallow" in ship.traits or battle.reefs.distance(vessel.pose.point, reach) >= reach:
        return False
    poses = trace(vessel.pose, legs) if legs else [vessel.pose, end]
    aground = [battle.reefs.touches(battle.hull(vessel.id, pose)) for pose in poses]
    return False in aground and True in aground[aground.index(False) :]


def reef_dice(battle: Battle, vessel: str) -> int:
    return max(1, math.floor(battle.ships[vessel].length / battle.numbers.reef_length_per_die + 0.5))


def _rams(battle: Battle, state: State, vessel: Vessel, end: Pose, run: float, stopped_by: str) -> bool:
    target = state.vessels.get(stopped_by)
    if not (
        target and battle.hostile(vessel.fleet, target.fleet) and "ram" in battle.ships[vessel.id].traits
    ):
        return False
    hull = battle.hull(vessel.id, end)
    bow = circle((hull.ax, hull.ay), hull.radius)
    return run >= battle.numbers.ram_run and gap(bow, battle.hull(target.id, target.pose)) < 0.1


def push(play: Play, vessel_id: str, towards: Point, turn: float, source: str) -> None:
    """An event shifts and turns a vessel, as far as its first touch."""
    vessel = play.state.vessels[vessel_id]
    if play.battle.ships[vessel_id].anchored:
        return
    start = vessel.pose
    length = max(math.dist(start.point, towards), 0.5)

    def pose_at(distance: float) -> Pose:
        part = distance / length
        x, y = start.x + (towards[0] - start.x) * part, start.y + (towards[1] - start.y) * part
        return Pose(x, y, (start.heading + turn * part) % 360)

    waters = waters_around(play.battle, play.state, vessel, length, mates=True)
    distance, _ = waters.sweep(pose_at, length, math.radians(abs(turn)) / length)
    if distance > 0:
        play.emit(e.VesselShifted(vessel_id, start, pose_at(distance), source))
