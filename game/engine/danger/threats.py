"""Who could harm a vessel, and whom a unit could harm."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.engine.danger.attacks import BestAttack, Means, Search, in_reach
from game.engine.losses import LossOdds, at_stake
from game.engine.odds import boarding_odds
from game.geometry.pose import Pose
from game.model.battle import Battle
from game.model.copying import changed
from game.model.inputs import Board, Decision, IllegalInput
from game.model.state import Activation, State
from game.model.steps import Steps, finished
from game.rules.boarding import boardings
from game.rules.units import units_afloat


@dataclass(frozen=True, slots=True)
class Threat:
    """The worst that `unit` was found able to do to `target` with its next activation, given a full one."""

    unit: str
    target: str
    #: That activation is in this round.
    ready: bool
    #: Hull; or crew, if it can only board.
    expected_damage: float
    #: The decisions that do it, in turn, and what they are.
    orders: tuple[Decision, ...]
    means: tuple[Means, ...]
    losses: LossOdds
    #: The decisions with which it could board instead, or as well; none if it cannot.
    boarding: tuple[Decision, ...]
    #: It has acted, but lies close enough to board in this round.
    alongside: bool
    #: The chance that boarding would leave the target with no crew, after the damage of `orders`.
    capture: float


def threats(
    battle: Battle, state: State, vessel_id: str, pose: Sequence[float] | None = None
) -> list[Threat]:
    """The enemy units that could harm a vessel, there or at an (x, y, heading): ready first, worst first."""
    if vessel_id not in state.vessels:
        raise IllegalInput(f"There is no vessel {vessel_id!r}.")
    vessel = state.vessels[vessel_id]
    if pose is not None:
        state = changed(state, vessels={**state.vessels, vessel_id: changed(vessel, pose=_pose_of(pose))})
    found = (
        finished(threat(battle, state, unit, vessel_id)) for unit in enemies_of(battle, state, vessel.fleet)
    )
    return sorted(filter(None, found), key=urgency) if vessel.afloat else []


def _pose_of(pose: Sequence[float]) -> Pose:
    try:
        x, y, heading = map(float, pose)
    except (TypeError, ValueError):
        x = y = heading = math.nan
    if not all(abs(number) < 1e6 for number in (x, y, heading)):
        raise IllegalInput(f"A pose is three numbers, (x, y, heading), and not {pose!r}.")
    return Pose(x, y, heading % 360)


def urgency(threat: Threat) -> tuple[bool, float]:
    return not threat.ready, -threat.expected_damage


def enemies_of(battle: Battle, state: State, fleet: str) -> list[str]:
    return [
        unit for other in state.in_play if battle.hostile(fleet, other) for unit in units_afloat(state, other)
    ]


def targets_of(battle: Battle, state: State, unit: str) -> Iterator[str]:
    """Every vessel and monster that a unit may attack."""
    fleet = battle.units[unit].fleet
    yield from (vessel.id for vessel in state.afloat() if battle.hostile(fleet, vessel.fleet))
    yield from (hazard.id for hazard in state.hazards.values() if hazard.solid)


def is_ready(state: State, unit: str) -> bool:
    """Whether a whole activation of it is still to come in this round."""
    acting = state.activation
    if acting and acting.unit == unit:
        return not (acting.moved or acting.fired)
    return unit not in state.turn.marks


def ready_enemies(battle: Battle, state: State, fleet: str) -> list[str]:
    return [unit for unit in enemies_of(battle, state, fleet) if is_ready(state, unit)]


def about_to_act(state: State, unit: str) -> State:
    """The sea as it is, at the unit's next activation. In the next round, that comes before its target's."""
    turn = state.turn if is_ready(state, unit) else changed(state.turn, marks={})
    fought = state.fought if is_ready(state, unit) else ()
    return changed(state, turn=turn, activation=Activation(unit, False), fought=fought)


def threat(battle: Battle, state: State, unit: str, target: str) -> Steps[Threat | None]:
    """One unit's threat to one vessel or monster."""
    if not in_reach(battle, state, unit, target):
        return None
    ready, is_vessel = is_ready(state, unit), target in state.vessels
    fights = boardings(battle, state, battle.units[unit].fleet) if not ready and state.phase != "end" else ()
    fights = tuple(
        each for each in fights if each.target == target and state.vessels[each.vessel].unit == unit
    )
    acting = state.activation is not None and state.activation.unit == unit
    attack, boarding = None, tuple[Decision, ...](fights[:1])
    if not state.over and (ready or acting or state.round < battle.rounds):
        search = Search(battle, about_to_act(state, unit), unit, target)
        attack = yield from search.best()
        if is_vessel and not boarding:
            boarding = yield from search.boarding()
    fight = boarding[-1] if boarding else None
    fought_in = state if fights else about_to_act(state, unit)
    odds = boarding_odds(battle, fought_in, fight) if isinstance(fight, Board) else None
    if attack is not None:
        harm = attack.losses.expected, attack.orders, attack.means, attack.losses
    elif odds is not None:
        harm = odds.target_losses, boarding, (), LossOdds((1.0,), at_stake(battle, state, target))
    else:
        return None
    capture = (
        _capture(battle, fought_in, fight, None if fights else attack) if isinstance(fight, Board) else 0.0
    )
    return Threat(unit, target, ready, *harm, boarding, bool(fights), capture)


def _capture(battle: Battle, state: State, fight: Board, attack: BestAttack | None) -> float:
    """At half hull a vessel may lose all its crew at once."""
    target, chance = state.vessels[fight.target], 0.0
    for lost, share in enumerate(attack.losses.chances[: target.hull] if attack else (1.0,)):
        holed = changed(state, vessels={**state.vessels, target.id: changed(target, hull=target.hull - lost)})
        chance += share * boarding_odds(battle, holed, fight).target_falls
    return chance
