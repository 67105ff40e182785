"""Turning a wish into a legal move: courses for a pointer, a squadron's followers, previews."""

import math
from collections.abc import Iterator, Sequence

from game.geometry.legs import (
    Legs,
    cut,
    legs_to_point,
    legs_to_pose,
    length_of,
    pose_along,
    trace,
    turn_then_run,
)
from game.geometry.pose import Point, Pose, bearing, offset, to_local, turn_between
from game.model import events as e
from game.model.apply import apply
from game.model.battle import Battle
from game.model.copying import changed
from game.model.inputs import Course, IllegalInput, Move
from game.model.state import State, Vessel
from game.rules.movement import AHEAD, Passage, allowance, sail, turn_radius, waters_of
from game.rules.unit_moves import closer_than, passages
from game.rules.units import vessels_of
from game.rules.waters import EDGE, LAND

_FAN = 36
# How far off station, in inches, a mate would rather sail than warp.
_WARPING = 4


def course_to(
    battle: Battle, state: State, vessel: str, point: Point, heading: float | None = None
) -> Course:
    """The legal course that ends nearest to a point and, if one is given, on that heading."""
    ship = state.vessels[vessel]
    radius, limit = turn_radius(battle, ship), allowance(battle, state, vessel)
    if heading is None:
        return Course(vessel, legs_to_point(ship.pose, point, radius, limit))
    return Course(vessel, legs_to_pose(ship.pose, Pose(*point, heading), radius, limit))


def warp_to(battle: Battle, state: State, vessel: str, point: Point, heading: float | None = None) -> Course:
    """The warp that comes nearest to a point and heading. `sail` says whether there is room for it."""
    start, numbers = state.vessels[vessel].pose, battle.numbers
    way = turn_between(start.heading, bearing(start.point, point))
    allowed = math.copysign(max(abs(way), AHEAD), way)
    shift = math.dist(start.point, point) * math.cos(math.radians(allowed - way))
    pivot = 0.0 if heading is None else turn_between(start.heading, heading)
    pivot = max(-numbers.warp_pivot, min(numbers.warp_pivot, pivot))
    end = offset(start.point, start.heading + allowed, min(shift, numbers.warp_distance))
    return Course(vessel, warp=Pose(*end, (start.heading + pivot) % 360))


def fan(battle: Battle, state: State, vessel: str) -> Iterator[Legs]:
    """Paths from hard aport to hard astarboard, each ended where it would stop."""
    ship = state.vessels[vessel]
    radius, limit = turn_radius(battle, ship), allowance(battle, state, vessel)
    most = min(360.0, math.degrees(limit / radius))
    waters = waters_of(battle, state, ship)
    for index in range(_FAN + 1):
        legs = turn_then_run(most * (2 * index / _FAN - 1), radius, limit)
        yield cut(legs, waters.run_with_room(legs)[0])


def reach(battle: Battle, state: State, vessel: str) -> list[Point]:
    """The outline of the water in which it can end a move."""
    start, paths = state.vessels[vessel].pose, list(fan(battle, state, vessel))
    way = battle.numbers.way * allowance(battle, state, vessel)

    def side(path: Legs) -> list[Pose]:
        poses = trace(start, path)
        return poses[math.ceil((len(poses) - 1) * min(1.0, way / (length_of(path) or 1))) :]

    far, near = ([pose_along(start, path, run) for path in paths] for run in (math.inf, way))
    outline = *side(paths[0]), *far, *reversed(side(paths[-1])), *(reversed(near) if way else ())
    return [pose.point for pose in outline]


def preview_move(battle: Battle, state: State, move: Move) -> tuple[tuple[Passage, ...], State]:
    """Where a move ends, and the state from which to look for targets. No dice are rolled."""
    sailed = passages(battle, state, move)
    unit = state.vessels[sailed[0].vessel].unit
    state = apply(state, e.UnitMoved(unit, tuple(course.vessel for course in move.courses)))
    return sailed, after_passages(state, sailed)


def after_passages(state: State, sailed: Sequence[Passage]) -> State:
    moved = {p.vessel: changed(state.vessels[p.vessel], pose=p.end) for p in sailed}
    return changed(state, vessels={**state.vessels, **moved})


def plan_move(battle: Battle, state: State, lead_course: Course, fixed: Sequence[Course] = ()) -> Move:
    """A unit's whole move from one vessel's course. Its mates keep formation, but for those `fixed`.

    The lead's course is never changed: if a mate cannot get out of its way, that is raised.
    """
    lead = state.vessels[lead_course.vessel]
    courses = {course.vessel: course for course in (*fixed, lead_course)}
    mates = [vessel for vessel in vessels_of(battle, state, lead.unit) if vessel.id not in courses]
    if not mates:
        return Move((lead_course, *(course for course in courses.values() if course is not lead_course)))
    sailed = {name: sail(battle, state, course) for name, course in courses.items()}
    ends = {name: passage.end for name, passage in sailed.items()}
    for index, mate in enumerate(mates):
        waiting = {other.id: other.pose for other in mates[index + 1 :]}
        courses[mate.id], ends[mate.id] = _follow(battle, state, mate, sailed[lead.id], ends, waiting)
    return Move((courses.pop(lead.id), *courses.values()))


def _follow(
    battle: Battle, state: State, mate: Vessel, lead: Passage, ends: dict[str, Pose], waiting: dict[str, Pose]
) -> tuple[Course, Pose]:
    """The mate's course that ends nearest to its station without fouling another."""
    length = battle.ships[mate.id].length
    away = math.dist(lead.start.point, mate.pose.point)
    spacing = max(length + 0.1, min(away, length + 1))
    station = Pose(
        *offset(lead.end.point, bearing(lead.start.point, mate.pose.point), spacing), lead.end.heading
    )
    waters = waters_of(battle, state, mate)

    def fouls(pose: Pose, others: dict[str, Pose]) -> bool:
        return any(closer_than(battle, 0.01, mate.id, pose, name, other) for name, other in others.items())

    best: tuple[float, Course, Pose] | None = None
    for course in _attempts(battle, state, mate, lead, station):
        try:
            passage = sail(battle, state, course, waters)
        except IllegalInput:
            continue
        end = passage.end
        if fouls(end, ends):
            continue
        miss = math.dist(end.point, station.point) + abs(turn_between(end.heading, station.heading)) / 45
        miss += _drawback(battle, course, passage, lead)
        if miss < 0.3 and not passage.reef:
            return course, end
        # A mate yet to move may have nowhere else to go, so its water is taken last.
        miss += 3 * passage.reef + 2 * fouls(end, waiting)
        if best is None or miss < best[0]:
            best = miss, course, end
        if best[0] < 1.5 and course.legs != lead.legs:
            break
    if best is None:
        name_of = battle.name_of
        raise IllegalInput(f"{name_of(mate.id)} cannot get out of the way of {name_of(lead.vessel)} there.")
    return best[1], best[2]


def _drawback(battle: Battle, course: Course, passage: Passage, lead: Passage) -> int:
    """In inches off station. A mate that is stopped would be stuck there next time."""
    cost = 0
    if battle.numbers.way and passage.stopped_by:
        cost = 5 if passage.stopped_by in (LAND, EDGE) else 2
        if math.dist(passage.end.point, passage.start.point) < 0.5:
            cost *= 2
    return cost + _WARPING if course.warp and lead.path else cost


def _attempts(battle: Battle, state: State, mate: Vessel, lead: Passage, station: Pose) -> Iterator[Course]:
    """Ways to reach a station, likeliest first."""
    radius, limit = turn_radius(battle, mate), allowance(battle, state, mate.id)
    if lead.path:
        yield Course(mate.id, cut(lead.legs, limit))
    else:
        yield warp_to(battle, state, mate.id, station.point, station.heading)
    matched = legs_to_pose(mate.pose, station, radius, limit, passes=2)
    yield Course(mate.id, matched)
    direct = legs_to_point(mate.pose, station.point, radius, limit)
    yield Course(mate.id, direct)
    yield Course(mate.id, cut(matched, length_of(matched) * 0.6))
    # When the way is blocked, look for another side of the obstacle, or back away from it.
    ahead = pose_along(mate.pose, direct)
    for turn in (-35, 35):
        swerve = turn_between(mate.pose.heading, ahead.heading) + turn
        yield Course(
            mate.id, turn_then_run(swerve, radius, max(2.0, length_of(direct)) if limit > 2 else limit)
        )
    for turn in (-180, 180):
        yield Course(mate.id, turn_then_run(turn, radius, max(0.5, battle.numbers.way) * limit))
    yield warp_to(battle, state, mate.id, station.point, station.heading)
    side = math.copysign(45, to_local(mate.pose, station.point)[1])
    yield warp_to(
        battle, state, mate.id, offset(mate.pose.point, mate.pose.heading, -2), mate.pose.heading + side
    )
    yield Course(mate.id)
