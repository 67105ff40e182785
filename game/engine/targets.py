"""What the active unit can shoot at."""

from collections.abc import Iterator

from game.engine.odds import VolleyOdds, boarding_odds, volley_odds, volley_worth
from game.model.battle import Battle
from game.model.inputs import Fire, Ignite, IllegalInput
from game.model.numbers import BATTERIES, SHOTS, Shot
from game.model.state import Activation, State, Vessel
from game.rules.gunnery import Volley, check_ignite, guns_of, is_mortar, reach_of, sightlines_of, volley_of
from game.rules.units import vessels_of

__all__ = [
    "VolleyOdds", "best_volley", "boarding_odds", "can_attack", "ignitions", "may_fire", "may_move",
    "volley_odds", "volleys", "volleys_of",
]  # fmt: skip


def may_move(battle: Battle, acting: Activation) -> bool:
    return not (acting.moved or (acting.half and acting.fired) or battle.units[acting.unit].ship.anchored)


def may_fire(acting: Activation) -> bool:
    return not (acting.moved and (acting.half or acting.fired_first))


def volleys_of(
    battle: Battle, state: State, vessel: Vessel, shots: tuple[Shot, ...] = SHOTS, only: str = ""
) -> Iterator[Volley]:
    """Every volley that a vessel's unfired batteries have, or `only` at one target, whoever's turn it is."""
    fired = state.activation.fired if state.activation else ()
    batteries = [b for b in BATTERIES if (vessel.id, b) not in fired and guns_of(battle, vessel, b)]
    if not batteries:
        return
    sightlines, numbers = sightlines_of(battle, state, vessel), battle.numbers
    team = battle.team_of[vessel.fleet]
    near = [only] if only else sightlines.solids
    targets = [t for t in near if t not in state.vessels or state.vessels[t].fleet not in team]
    for battery in batteries:
        mortar = is_mortar(battle, vessel.id, battery)
        reaches = {s: reach_of(battle, vessel.id, battery, s) for s in shots if s == "round" or not mortar}
        furthest = max(reaches.values(), default=0.0)
        for target in targets:
            seen = sightlines.sight(target, battery, furthest, mortar)
            if isinstance(seen, str) or (mortar and seen.range < numbers.lob_range[0]):
                continue
            for shot, reach in reaches.items():
                if seen.range <= reach and (shot == "round" or target in state.vessels):
                    yield volley_of(battle, state, Fire(vessel.id, battery, target, shot), seen)


def _firers(battle: Battle, state: State) -> list[Vessel]:
    acting = state.activation
    return vessels_of(battle, state, acting.unit) if acting and may_fire(acting) else []


def volleys(battle: Battle, state: State, shots: tuple[Shot, ...] = SHOTS) -> list[Volley]:
    """Every volley that the active unit may fire now."""
    return [
        volley for vessel in _firers(battle, state) for volley in volleys_of(battle, state, vessel, shots)
    ]


def ignitions(battle: Battle, state: State) -> list[Ignite]:
    """The active unit's fireships that have an enemy within their blast."""
    ready = []
    for vessel in _firers(battle, state):
        try:
            check_ignite(battle, state, vessel)
        except IllegalInput:
            continue
        ready.append(Ignite(vessel.id))
    return ready


def can_attack(battle: Battle, state: State) -> bool:
    bears = (next(volleys_of(battle, state, vessel), None) for vessel in _firers(battle, state))
    return any(bears) or bool(ignitions(battle, state))


def best_volley(battle: Battle, state: State, shot: Shot = "round") -> Volley | None:
    """The volley of that shot that does most harm. "Fire all" takes this until there is none."""
    options = volleys(battle, state, (shot,))
    return max(options, key=lambda volley: volley_worth(battle, state, volley), default=None)
