"""What the note beside a ghost says."""

import math
from collections.abc import Sequence

from game.geometry.capsule import gap
from game.geometry.legs import length_of
from game.geometry.pose import Pose, turn_between
from game.model.battle import Battle
from game.model.state import Hazard, State
from game.rules.movement import Passage, wind_factor
from game.rules.sea_events import SEA_EVENTS, marked_area
from game.rules.waters import obstacle_name
from game.story.stops import for_sea_room
from game.story.words import hazard_name, inches, listed, sentence
from game.ui.battle.modes.helm import Helm

#: A line, and whether it is a warning.
Remark = tuple[str, bool]

_BARELY = 1.0  # inches


def on_plan(helm: Helm) -> list[Remark]:
    plan, battle, state = helm.plan, helm.battle, helm.state
    if plan is None or plan.problem:
        return [(plan.problem, True)] if plan else []
    passage = next((each for each in plan.passages if each.vessel == helm.vessel.id), None)
    if passage is None:
        return []
    warps = passage.start != passage.end and not passage.path
    run = math.dist(passage.start.point, passage.end.point) if warps else length_of(passage.legs)
    notes = [
        (f"{inches(run)} of {inches(battle.numbers.warp_distance if warps else passage.allowance)}", False)
    ]
    if passage.carried >= 0.1:
        notes = [*notes[: run >= 0.1], (f"The sea carries her on {inches(passage.carried)}", False)]
    elif plan.falls_short and not passage.stopped_by:
        notes = [(f"{inches(run)}: as near as it can get", False)]
    if helm.heading is not None and abs(turn_between(plan.end.heading, helm.heading)) > 5:
        notes.append(("It cannot turn further", False))
    notes += _mishaps(battle, state, plan.passages, passage.vessel)
    if passage.stopped_by and helm.may_warp and (helm.blocked or run < _BARELY):
        notes.append(("A warp (W) may get it clear", False))
    if _in_irons(helm, passage.end):
        notes.append((f"Head to wind: {wind_factor(battle, state, passage.end.heading):.0%} speed", True))
    elif _in_irons(helm, passage.start) and passage.legs:
        notes.append(("Slow, since it starts head to wind", False))
    return notes + _dangers(battle, state, plan.passages)


def on_drift(helm: Helm) -> list[Remark]:
    """What comes of finishing with no move; nothing if the unit would stay where it is."""
    if not (passages := helm.drift):
        return []
    battle, state, alone = helm.battle, helm.state, len(helm.vessels) == 1
    far = inches(max(passage.carried for passage in passages))
    return [
        (f"With no move, the sea carries {'her' if alone else 'them'} on {far}", False),
        *_mishaps(battle, state, passages, helm.vessel.id if alone else ""),
        *_dangers(battle, state, passages),
    ]


def _mishaps(battle: Battle, state: State, passages: Sequence[Passage], unnamed: str) -> list[Remark]:
    notes = []
    for each in passages:
        who = "" if each.vessel == unnamed else f"{battle.name_of(each.vessel)} "
        if each.stopped_by:
            room = for_sea_room(battle, state, each.vessel, each.end, each.stopped_by)
            verb = "rams" if each.rams else "keeps sea room from" if room else "stops at"
            obstacle = obstacle_name(battle, each.stopped_by)
            notes.append((sentence(f"{who}{verb} {obstacle}"), not (each.rams or room)))
        if each.reef:
            notes.append((sentence(f"{who}runs onto a reef"), True))
    return notes


def _in_irons(helm: Helm, pose: Pose) -> bool:
    off_wind = abs(turn_between(helm.state.wind_from, pose.heading))
    sails = "oared" not in helm.battle.ships[helm.vessel.id].traits
    return sails and off_wind <= helm.battle.numbers.points_of_sail[0][0]


def _dangers(battle: Battle, state: State, passages: Sequence[Passage]) -> list[Remark]:
    """The hazards that have marked the water where the passages end, or would follow a vessel there."""

    def threatens(hazard: Hazard, passage: Passage) -> bool:
        area, hits = SEA_EVENTS[hazard.kind].danger(battle, state, hazard, state.vessels[passage.vessel])
        if not hazard.quarry:
            area, hits = marked_area(battle, state, hazard), battle.numbers.events[hazard.kind].dice
        return hits > 0 and gap(area, battle.hull(passage.vessel, passage.end)) <= 0

    names = {hazard_name(each.id) for each in state.hazards.values() for p in passages if threatens(each, p)}
    return [(f"In danger from {listed(sorted(names))}", True)] if names else []
