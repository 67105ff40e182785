"""A whole unit's move, ordered or not."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from game.geometry.capsule import gap
from game.geometry.legs import Leg, pose_along
from game.geometry.pose import Pose
from game.model import events as e
from game.model.battle import Battle
from game.model.inputs import Course, IllegalInput, Move
from game.model.state import State
from game.rules.damage import damage_hull, strike
from game.rules.movement import LEAST_CARRY, Passage, meets_reef, reef_dice, sail
from game.rules.play import Play
from game.rules.units import vessels_of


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
    others = [Course(vessel.id) for vessel in vessels_of(battle, state, unit) if vessel.id not in ordered]
    sailed = [sail(battle, state, course) for course in (*courses, *others)]
    if len(sailed) > 1 and _fouling(battle, {passage.vessel: passage.end for passage in sailed}):
        sailed = list(_carried_in_turn(battle, state, sailed))
    return tuple([passage for passage in sailed if passage.vessel in ordered or passage.carried])


def closer_than(battle: Battle, water: float, one: str, pose: Pose, other: str, other_pose: Pose) -> bool:
    """Whether two vessels at these poses have less than so much water between them."""
    lengths = battle.ships[one].length + battle.ships[other].length
    return (
        math.hypot(pose[0] - other_pose[0], pose[1] - other_pose[1]) < lengths / 2 + water + 1e-6
        and gap(battle.hull(one, pose), battle.hull(other, other_pose)) < water
    )


def _fouling(battle: Battle, ends: Mapping[str, Pose]) -> tuple[str, str] | None:
    for one, other in combinations(ends, 2):
        if closer_than(battle, 0, one, ends[one], other, ends[other]):
            return one, other
    return None


def _carried_in_turn(battle: Battle, state: State, sailed: list[Passage]) -> Iterator[Passage]:
    """The sea carries no vessel onto its mate: each goes as far as the others leave room for."""
    ends = {passage.vessel: passage.steered_to for passage in sailed}
    if pair := _fouling(battle, ends):
        raise IllegalInput(f"{battle.name_of(pair[1])} would end on top of {battle.name_of(pair[0])}.")
    for passage in sailed:
        vessel, start, carried = passage.vessel, passage.steered_to, passage.carried
        while carried and _fouling(battle, ends | {vessel: pose_along(start, (Leg(carried),))}):
            carried = carried - LEAST_CARRY if carried > 2 * LEAST_CARRY else 0.0
        if carried == passage.carried:
            ends[vessel] = passage.end
            yield passage
            continue
        ends[vessel] = pose_along(start, (Leg(carried),)) if carried else start
        shortened = passage._replace(end=ends[vessel], carried=carried, stopped_by="")
        yield shortened._replace(reef=meets_reef(battle, state.vessels[vessel], shortened.path, ends[vessel]))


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
