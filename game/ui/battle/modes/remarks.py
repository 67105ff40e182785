"""What the note beside a ghost says."""

import math
from collections.abc import Sequence

from game.engine.danger.risk import endangers
from game.engine.helm import after_passages
from game.geometry.legs import length_of
from game.geometry.pose import turn_between
from game.model.battle import Battle, Escort, Hold
from game.model.state import State, Vessel
from game.rules.movement import Passage, in_irons, wind_factor
from game.rules.objectives import edge_distance, inside, presence
from game.rules.waters import obstacle_name
from game.story.stops import for_sea_room
from game.story.words import hazard_name, inches, listed, sentence
from game.ui.battle.modes.helm import Helm
from game.ui.widgets.player_keys import KEY

#: A line, and whether it is a warning.
Remark = tuple[str, bool]

_BARELY, _NEAR_THE_RING = 1.0, 2.0  # inches


def on_plan(helm: Helm, *, brief: bool = False) -> list[Remark]:
    """When `brief`, only the warnings and what the move counts for."""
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
        notes.append((f"A warp ({KEY['warp']}) may get it clear", False))
    if in_irons(battle, state, passage.vessel, passage.end.heading):
        speed = wind_factor(battle, state, passage.end.heading)
        notes.append((f"Head to wind: {speed:.0%} speed next move", True))
    elif in_irons(battle, state, passage.vessel, passage.start.heading) and passage.legs:
        notes.append(("Slow, since it starts head to wind", False))
    if brief:
        stops = _mishaps(battle, state, [passage], passage.vessel) if plan.falls_short else []
        notes = [(words, True) for words, warning in notes if warning or (words, warning) in stops]
    return notes + _dangers(battle, state, plan.passages) + _objectives(battle, state, plan.passages)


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
        *_objectives(battle, state, passages),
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


def _dangers(battle: Battle, state: State, passages: Sequence[Passage]) -> list[Remark]:
    hazards = state.hazards.values()
    names = {hazard_name(each.id) for each in hazards for p in passages if endangers(battle, state, each, p)}
    return [(f"In danger from {listed(sorted(names))}", True)] if names else []


def _objectives(battle: Battle, before: State, passages: Sequence[Passage]) -> list[Remark]:
    """Whether the move ends in a ring, and what that would count for; or where the convoy is safe."""
    after, notes = after_passages(before, passages), []
    ours = [after.vessels[passage.vessel] for passage in passages]
    for goal in battle.objectives:
        if isinstance(goal, Hold):
            notes += _ring(battle, before, after, goal, ours)
        elif isinstance(goal, Escort) and ours[0].unit in goal.units:
            gaps = [edge_distance(battle, battle.hull(each.id, each.pose), goal.edge) for each in ours]
            notes += [("Safe at the end of the round", False)] * (min(gaps) <= battle.numbers.escape_range)
    return notes


def _ring(battle: Battle, before: State, after: State, ring: Hold, ours: list[Vessel]) -> list[Remark]:
    if not (count := sum(inside(ring, vessel) for vessel in ours)):
        if any(inside(ring, before.vessels[vessel.id]) for vessel in ours):
            return [("Leaves the ring", True)]
        near = math.dist(ours[0].pose.point, ring.at) < ring.radius + _NEAR_THE_RING
        return [("Just outside the ring", False)] * near
    totals = battle.by_team(presence(battle, after, ring))
    own = totals.pop(battle.team_of[ours[0].fleet])
    other = max(totals.values(), default=0)
    where = "In the ring" if count == len(ours) else f"{count} of {len(ours)} in the ring"
    verdict = "you hold it" if own > other else "level" if own == other else "outweighed"
    return [(f"{where}: {verdict}" + f", {own} to {other}" * bool(other), False)]
