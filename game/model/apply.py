"""How each event changes the state.

The rules change the sea only by emitting events, so the screen and replays, which apply the same
events one at a time, show exactly what the engine had, and run no rules.
"""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from game.model import events as e
from game.model import turn_events as t
from game.model.copying import changed
from game.model.state import Activation, Result, State
from game.model.turn import Turn


def apply(state: State, event: e.Event) -> State:
    """The state once `event` has happened. What the engine awaits is left as it was."""
    effect = _EFFECTS.get(type(event))
    return effect(state, event) if effect else state


def _change(state: State, vessel: str, **changes: Any) -> State:
    return changed(state, vessels={**state.vessels, vessel: changed(state.vessels[vessel], **changes)})


def _turn(state: State, event: t.TurnEvent) -> State:
    return with_turn(state, event, t.turn_after(state.turn, event))


def with_turn(state: State, event: t.TurnEvent, turn: Turn) -> State:
    """The state after a sequencer's event, given the turn that it leads to."""
    if isinstance(event, t.UnitActivated):
        return changed(state, turn=turn, activation=Activation(event.unit, event.half))
    if isinstance(event, t.RoundStarted):
        return changed(state, turn=turn, round=event.round, fought=(), next_sequencer="")
    if isinstance(event, t.PhaseStarted):
        return changed(state, phase=event.phase)
    return changed(state, turn=turn)


def _unit_moved(state: State, _: e.UnitMoved) -> State:
    acting = state.activation
    if acting is None:
        return state
    return changed(state, activation=changed(acting, moved=True, fired_first=bool(acting.fired)))


def _unit_arrived(state: State, event: e.UnitArrived) -> State:
    for vessel, pose in zip(event.vessels, event.poses, strict=True):
        state = _change(state, vessel, pose=pose, fate="afloat")
    return state


def _fired(state: State, event: e.VolleyFired | e.FireshipIgnited) -> State:
    acting = state.activation
    if acting is None:
        return state
    battery = event.battery if isinstance(event, e.VolleyFired) else "bow"
    return changed(state, activation=changed(acting, fired=(*acting.fired, (event.vessel, battery))))


def _lose(part: str) -> Callable[[State, e.HullDamaged | e.RiggingDamaged | e.CrewLost], State]:
    def effect(state: State, event: e.HullDamaged | e.RiggingDamaged | e.CrewLost) -> State:
        vessel = state.vessels[event.vessel]
        hit_by = event.by if event.by not in ("", vessel.fleet) else vessel.hit_by
        return _change(state, vessel.id, hit_by=hit_by, **{part: getattr(vessel, part) - event.amount})

    return effect


def _condition_gained(state: State, event: e.ConditionGained) -> State:
    return _change(state, event.vessel, conditions=(*state.vessels[event.vessel].conditions, event.condition))


def _condition_ended(state: State, event: e.ConditionEnded) -> State:
    left = t.without(state.vessels[event.vessel].conditions, event.condition)
    return _change(state, event.vessel, conditions=left)


def _hazard(state: State, event: e.HazardMarked | e.HazardActed) -> State:
    return changed(state, hazards={**state.hazards, event.hazard.id: event.hazard})


def _hazard_left(state: State, event: e.HazardLeft) -> State:
    return changed(state, hazards={key: each for key, each in state.hazards.items() if key != event.hazard})


def _plus(counts: Mapping[str, int], key: str, amount: int) -> Mapping[str, int]:
    return {**counts, key: counts.get(key, 0) + amount}


def _monster_wounded(state: State, event: e.MonsterWounded) -> State:
    monster = state.hazards[event.monster]
    return changed(
        state,
        hazards={**state.hazards, monster.id: changed(monster, hull=monster.hull - event.amount)},
        wounds={**state.wounds, monster.id: _plus(state.wounds.get(monster.id, {}), event.by, event.amount)},
    )


def _points_scored(state: State, event: e.PointsScored) -> State:
    achieved = state.achieved
    if event.kind in ("sink", "slay") and event.objective is not None:
        achieved = (*achieved, event.objective)
    return changed(state, scored=_plus(state.scored, event.fleet, event.points), achieved=achieved)


def _fleet_withdrew(state: State, event: e.FleetWithdrew) -> State:
    if event.conceded:
        state = changed(state, conceded=(*state.conceded, event.fleet))
        # Its reinforcements never come. Each vessel on the table leaves by an event of its own.
        for vessel in state.vessels.values():
            if vessel.fleet == event.fleet and vessel.fate == "to_come":
                state = _change(state, vessel.id, fate="withdrawn")
    return changed(state, in_play=t.without(state.in_play, event.fleet))


def _referee(state: State, event: e.RefereeIntervened) -> State:
    return changed(state, next_sequencer=event.subject) if event.action == "switch_sequencer" else state


_EFFECTS: dict[type, Callable[[State, Any], State]] = {
    **dict.fromkeys(get_args(t.TurnEvent), _turn),
    e.UnitMoved: _unit_moved,
    e.VesselMoved: lambda state, event: _change(state, event.vessel, pose=event.end),
    e.VesselCarried: lambda state, event: _change(state, event.vessel, pose=event.end),
    e.UnitArrived: _unit_arrived,
    e.VesselShifted: lambda state, event: _change(state, event.vessel, pose=event.end),
    e.VolleyFired: _fired,
    e.FireshipIgnited: _fired,
    e.HullDamaged: _lose("hull"),
    e.RiggingDamaged: _lose("speed"),
    e.CrewLost: _lose("crew"),
    e.ConditionGained: _condition_gained,
    e.ConditionEnded: _condition_ended,
    e.VesselMended: lambda state, event: _change(
        state, event.vessel, hull=event.hull, crew=event.crew, speed=event.speed
    ),
    e.BoardingFought: lambda state, event: changed(
        state, fought=(*state.fought, (event.vessel, event.target))
    ),
    e.VesselLost: lambda state, event: _change(state, event.vessel, fate=event.fate, hit_by=event.by),
    e.ActivationEnded: lambda state, _: changed(state, activation=None),
    e.SpecialTriggered: lambda state, _: changed(state, triggers=state.triggers + 1),
    e.WindChanged: lambda state, event: changed(state, wind_from=event.wind_from),
    e.WeatherChanged: lambda state, event: changed(state, weather=event.weather, weather_until=event.until),
    e.HazardMarked: _hazard,
    e.HazardActed: _hazard,
    e.MonsterWounded: _monster_wounded,
    e.HazardLeft: _hazard_left,
    e.PointsScored: _points_scored,
    e.FleetWithdrew: _fleet_withdrew,
    e.RefereeIntervened: _referee,
    e.BattleEnded: lambda state, event: changed(
        state, activation=None, result=Result(event.winner, event.reason, event.winners)
    ),
}
