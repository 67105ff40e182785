"""The shape of a battle: whether ships sail, keep apart and use the table. docs/lab.md has the method."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import get_args

from game.engine.step import opening
from game.geometry.capsule import gap
from game.geometry.pose import Point
from game.model import events as e
from game.model import turn_events as t
from game.model.apply import apply
from game.model.battle import Battle, Hold
from game.model.state import State, Vessel
from game.rules.objectives import inside
from game.rules.units import vessels_of
from game.rules.waters import solids_near

_FIRST_ROUND = 3
_IDLE, _CLOSE, _FAR = 0.5, 1.0, 10.0
_SHARE_OF_FIRE = 0.8
_STRANDED_ROUNDS = 3
# What these change is never read here.
_UNREAD = {*get_args(t.TurnEvent), e.UnitMoved, e.VolleyFired, e.CrewLost} - {t.RoundStarted, t.UnitActivated}


@dataclass(frozen=True, slots=True)
class Shape:
    """The counts are from round 3, and can be pooled over battles."""

    turns: int
    idle_turns: int
    #: Vessels afloat as each boarding phase starts, and those of them within an inch of another unit.
    vessels: int
    crowded: int
    #: None if nobody fired.
    spread: float | None
    #: A free, unhurt ship idled three rounds running, away from any enemy or goal.
    stranded: bool


def shape_of(battle: Battle, events: Iterable[e.Event]) -> Shape:
    state, began = opening(battle), list[Vessel]()
    counts, lost_rounds, warped = Counter[str](), Counter[str](), set[str]()
    firing: list[Point] = []
    for event in events:
        if isinstance(event, t.UnitActivated):
            began = [] if battle.units[event.unit].ship.anchored else vessels_of(battle, state, event.unit)
            warped.clear()
        elif isinstance(event, e.VesselMoved) and not event.legs and event.start != event.end:
            warped.add(event.vessel)
        elif isinstance(event, e.VolleyFired):
            firing.append(state.vessels[event.vessel].pose.point)
        elif isinstance(event, e.ActivationEnded) and state.activation:
            for was in began:
                idle = was.id in warped or math.dist(was.pose[:2], state.vessels[was.id].pose[:2]) <= _IDLE
                lost_rounds[was.id] = (
                    lost_rounds[was.id] + 1 if idle and _has_no_excuse(battle, state, was) else 0
                )
                counts["stranded"] += lost_rounds[was.id] >= _STRANDED_ROUNDS
                if state.round >= _FIRST_ROUND and not state.activation.half:
                    counts["turns"] += 1
                    counts["idle"] += idle
        elif isinstance(event, t.PhaseStarted) and event.phase == "boarding" and state.round >= _FIRST_ROUND:
            for vessel in state.afloat():
                counts["vessels"] += 1
                counts["crowded"] += _is_crowded(battle, state, vessel)
        if type(event) not in _UNREAD:
            state = apply(state, event)
    tallies = (int(counts[key]) for key in ("turns", "idle", "vessels", "crowded"))
    turns, idle_turns, vessels, crowded = tallies
    return Shape(turns, idle_turns, vessels, crowded, _spread(battle, firing), counts["stranded"] > 0)


def _is_crowded(battle: Battle, state: State, vessel: Vessel) -> bool:
    hull, reach = battle.hull(vessel.id, vessel.pose), battle.ships[vessel.id].length / 2 + _CLOSE
    near = solids_near(battle, state, *vessel.pose.point, reach, lambda other: other.unit == vessel.unit)
    return any(name in state.vessels and gap(hull, other) < _CLOSE for name, other in near)


def _has_no_excuse(battle: Battle, state: State, vessel: Vessel) -> bool:
    ship = battle.ships[vessel.id]
    if vessel.conditions or (vessel.hull, vessel.speed) != (ship.hull, ship.speed) or not ship.speed:
        return False
    quarry = [v.pose.point for v in state.afloat() if battle.hostile(vessel.fleet, v.fleet)]
    quarry += [hazard.at for hazard in state.hazards.values() if hazard.solid]
    holding = any(isinstance(goal, Hold) and inside(goal, vessel) for goal in battle.objectives)
    return not holding and all(math.dist(vessel.pose.point, point) > _FAR for point in quarry)


def _spread(battle: Battle, firing: list[Point]) -> float | None:
    if not firing:
        return None
    middle = fmean(x for x, _ in firing), fmean(y for _, y in firing)
    radius = sorted(math.dist(middle, point) for point in firing)[math.ceil(_SHARE_OF_FIRE * len(firing)) - 1]
    return min(1.0, math.pi * radius**2 / (battle.sea.width * battle.sea.height))
