"""Moving: the wind, way, sea room, legal courses, reefs, rams and pushes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from game.geometry.capsule import circle, gap
from game.geometry.legs import Leg, Legs, cut, length_of, pose_along, trace
from game.geometry.pose import Point, Pose, bearing, turn_between
from game.model import events as e
from game.model.battle import Battle
from game.model.inputs import Course, IllegalInput, Move
from game.model.state import State, Vessel
from game.rules.damage import damage_hull, strike
from game.rules.play import Play
from game.rules.units import vessels_of
from game.rules.waters import Waters, obstacle_name, waters_around

MOST_LEGS = 3
#: A warp may not go within this many degrees of dead ahead.
AHEAD = 45
_SLACK = 1e-6
# The sea does not carry a vessel less than this, nor a mate in finer steps.
_LEAST_CARRY = 0.1


@dataclass(frozen=True, slots=True)
class Passage:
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
    off_wind, bands = abs(turn_between(state.wind_from, heading)), battle.numbers.points_of_sail
    factor = next((share for limit, share in bands if off_wind <= limit + _SLACK), bands[-1][1])
    return factor if state.weather == "fair" else factor * battle.numbers.events[state.weather].factor


def allowance(battle: Battle, state: State, vessel_id: str) -> float:
    """How far a vessel may move, by its heading now."""
    vessel, ship = state.vessels[vessel_id], battle.ships[vessel_id]
    distance = 0.0 if ship.anchored else vessel.speed
    if "oared" not in ship.traits:
        distance *= wind_factor(battle, state, vessel.pose.heading)
    return distance * battle.numbers.events["kraken"].factor if "held" in vessel.conditions else distance


def turn_radius(battle: Battle, vessel: Vessel) -> float:
    return battle.ships[vessel.id].turn_radius * (2 if "rudder" in vessel.conditions else 1)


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
    vessel = state.vessels[course.vessel]
    limit = allowance(battle, state, vessel.id)
    waters = waters or waters_of(battle, state, vessel)
    if course.warp is not None:
        _check_warp(battle, state, course, course.warp, waters)
        end = Pose(course.warp[0], course.warp[1], course.warp[2] % 360)
        return Passage(vessel.id, vessel.pose, end, (), limit, reef=_meets_reef(battle, vessel, (), end))
    _check_legs(battle, vessel, course.legs, limit)
    ordered = cut(course.legs, math.inf)
    steered = length_of(ordered)
    short = battle.numbers.way * limit - steered
    path = (*ordered, Leg(short)) if short >= _LEAST_CARRY else ordered
    distance, stopped_by = waters.run_with_room(path)
    legs = cut(ordered, distance) if stopped_by and distance < steered else ordered
    carried = distance - steered if distance - steered > _SLACK else 0.0
    path = (*legs, Leg(carried)) if carried else legs
    end = pose_along(vessel.pose, path) if path else vessel.pose
    reef = _meets_reef(battle, vessel, path, end)
    rams = not carried and _rams(battle, state, vessel, end, distance, stopped_by)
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


def _meets_reef(battle: Battle, vessel: Vessel, legs: Legs, end: Pose) -> bool:
    """Only running onto a reef counts, so a vessel that stopped on one leaves it free."""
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


def passages(battle: Battle, state: State, move: Move) -> tuple[Passage, ...]:
    """What a unit's move comes to, or why it is not allowed. Mates may cross, but not end overlapping."""
    if not move.courses:
        raise IllegalInput("A move needs at least one course.")
    ids = [course.vessel for course in move.courses]
    if len(set(ids)) < len(ids):
        raise IllegalInput("A vessel has only one course.")
    return _together(battle, state, state.vessels[ids[0]].unit, move.courses)


def drift(battle: Battle, state: State, unit: str) -> tuple[Passage, ...]:
    """Where the sea carries a unit that is given no move."""
    return _together(battle, state, unit, ())


def _together(battle: Battle, state: State, unit: str, courses: tuple[Course, ...]) -> tuple[Passage, ...]:
    """A passage for each course, and then for each other vessel that is carried."""
    ordered = [course.vessel for course in courses]
    others = (Course(vessel.id) for vessel in vessels_of(battle, state, unit) if vessel.id not in ordered)
    sailed = [sail(battle, state, course) for course in (*courses, *others)]
    if _fouling(battle, {passage.vessel: passage.end for passage in sailed}):
        sailed = list(_carried_in_turn(battle, state, sailed))
    return tuple(passage for passage in sailed if passage.vessel in ordered or passage.carried)


def _fouling(battle: Battle, ends: Mapping[str, Pose]) -> tuple[str, str] | None:
    hulls = {vessel: battle.hull(vessel, pose) for vessel, pose in ends.items()}
    return next(((a, b) for a, b in combinations(hulls, 2) if gap(hulls[a], hulls[b]) < 0), None)


def _carried_in_turn(battle: Battle, state: State, sailed: list[Passage]) -> Iterator[Passage]:
    """The sea carries no vessel onto its mate: each goes as far as the others leave room for."""
    ends = {passage.vessel: passage.steered_to for passage in sailed}
    if pair := _fouling(battle, ends):
        raise IllegalInput(f"{battle.name_of(pair[1])} would end on top of {battle.name_of(pair[0])}.")
    for passage in sailed:
        vessel, start, carried = passage.vessel, passage.steered_to, passage.carried
        while carried and _fouling(battle, ends | {vessel: pose_along(start, (Leg(carried),))}):
            carried = carried - _LEAST_CARRY if carried > 2 * _LEAST_CARRY else 0.0
        if carried == passage.carried:
            ends[vessel] = passage.end
            yield passage
            continue
        ends[vessel] = pose_along(start, (Leg(carried),)) if carried else start
        shortened = replace(passage, end=ends[vessel], carried=carried, stopped_by="")
        yield replace(
            shortened, reef=_meets_reef(battle, state.vessels[vessel], shortened.path, ends[vessel])
        )


def make_move(play: Play, unit: str, ordered: Iterable[str], sailed: tuple[Passage, ...]) -> None:
    """`ordered` are the vessels that were given a course. The rest are only carried."""
    numbers, fleet = play.battle.numbers, play.battle.units[unit].fleet
    if ordered := tuple(ordered):
        play.emit(e.UnitMoved(unit, ordered))
    for p in sailed:
        if p.vessel in ordered:
            stopped_by = "" if p.carried else p.stopped_by
            play.emit(e.VesselMoved(unit, p.vessel, p.start, p.steered_to, p.legs, p.allowance, stopped_by))
    for p in sailed:
        if p.carried:
            play.emit(e.VesselCarried(unit, p.vessel, p.steered_to, p.end, p.stopped_by))
    for p in sailed:
        if p.reef:
            hits = strike(play, p.vessel, reef_dice(play.battle, p.vessel), numbers.reef_needs, "reef", "")
            damage_hull(play, p.vessel, hits, "reef")
        if p.rams and play.state.vessels[p.vessel].afloat and play.state.vessels[p.stopped_by].afloat:
            hits = strike(play, p.stopped_by, numbers.ram_dice, numbers.ram_needs, "ram", p.vessel, fleet)
            damage_hull(play, p.stopped_by, hits, "ram", fleet)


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
