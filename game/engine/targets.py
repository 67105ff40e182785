"""What the active unit can shoot at."""

from collections.abc import Iterator
from functools import lru_cache

from game.engine.odds import VolleyOdds, boarding_odds, volley_odds, volley_worth
from game.model.battle import Battle
from game.model.inputs import Fire, Ignite, IllegalInput
from game.model.numbers import SHOTS, Battery, Shot
from game.model.state import Activation, State, Vessel
from game.rules.gunnery import Volley, check_ignite, guns_of, is_mortar, reach_of, sightlines_of, volley_of
from game.rules.sight import Sighting
from game.rules.units import vessels_of

__all__ = [
    "VolleyOdds", "best_volley", "boarding_odds", "can_attack", "fire_orders", "ignitions",
    "may_fire", "may_move", "volley_odds", "volleys", "volleys_of",
]  # fmt: skip

# The same orders are listed again and again.
_fire = lru_cache(maxsize=4096)(Fire)


def may_move(battle: Battle, acting: Activation) -> bool:
    return not (acting.moved or (acting.half and acting.fired) or battle.units[acting.unit].ship.anchored)


def may_fire(acting: Activation) -> bool:
    return not (acting.moved and (acting.half or acting.fired_first))


def _bearing(
    battle: Battle, state: State, vessel: Vessel, shots: tuple[Shot, ...], only: str = ""
) -> Iterator[tuple[Battery, str, Sighting, list[Shot]]]:
    """Each unfired battery with each target that it can hit, and the kinds of shot that carry."""
    fired = state.activation.fired if state.activation else ()
    sightlines, numbers, vessels = sightlines_of(battle, state, vessel), battle.numbers, state.vessels
    team = battle.team_of[vessel.fleet]
    furthest = max(map(numbers.shot_reach.__getitem__, shots)) if shots else 0.0
    for battery, facing in sightlines.facing.items():
        for target in facing:
            other = vessels.get(target)
            if (other and other.fleet in team) or (only and target != only):
                continue
            if (vessel.id, battery) in fired or not guns_of(battle, vessel, battery):
                break
            mortar = is_mortar(battle, vessel.id, battery)
            seen = sightlines.sight(target, battery, numbers.lob_range[1] if mortar else furthest, mortar)
            if isinstance(seen, str) or (mortar and seen.range < numbers.lob_range[0]):
                continue
            if other and not mortar:
                yield battery, target, seen, [s for s in shots if seen.range <= numbers.shot_reach[s]]
            elif "round" in shots and seen.range <= reach_of(battle, vessel.id, battery):
                yield battery, target, seen, ["round"]


def volleys_of(
    battle: Battle, state: State, vessel: Vessel, shots: tuple[Shot, ...] = SHOTS, only: str = ""
) -> Iterator[Volley]:
    """Every volley that a vessel's unfired batteries have, or `only` at one target, whoever's turn it is."""
    for battery, target, seen, carrying in _bearing(battle, state, vessel, shots, only):
        yield (first := volley_of(battle, state, _fire(vessel.id, battery, target, carrying[0]), seen))
        # The dice are the same for every kind of shot.
        for shot in carrying[1:]:
            yield Volley(_fire(vessel.id, battery, target, shot), *first[1:])


def _firers(battle: Battle, state: State) -> list[Vessel]:
    acting = state.activation
    return vessels_of(battle, state, acting.unit) if acting and may_fire(acting) else []


def volleys(battle: Battle, state: State, shots: tuple[Shot, ...] = SHOTS) -> list[Volley]:
    """Every volley that the active unit may fire now."""
    return [
        volley for vessel in _firers(battle, state) for volley in volleys_of(battle, state, vessel, shots)
    ]


def fire_orders(battle: Battle, state: State) -> list[Fire]:
    """The orders for those volleys, without working out their dice."""
    return [
        _fire(vessel.id, battery, target, shot)
        for vessel in _firers(battle, state)
        for battery, target, _, carrying in _bearing(battle, state, vessel, SHOTS)
        for shot in carrying
    ]


def ignitions(battle: Battle, state: State) -> list[Ignite]:
    """The active unit's fireships that have an enemy within their blast."""
    if not (state.activation and "fireship" in battle.units[state.activation.unit].ship.traits):
        return []
    ready = []
    for vessel in _firers(battle, state):
        try:
            check_ignite(battle, state, vessel)
        except IllegalInput:
            continue
        ready.append(Ignite(vessel.id))
    return ready


def can_attack(battle: Battle, state: State) -> bool:
    for vessel in _firers(battle, state):
        if any(_bearing(battle, state, vessel, SHOTS)):
            return True
    return bool(ignitions(battle, state))


def best_volley(battle: Battle, state: State, shot: Shot = "round") -> Volley | None:
    """The volley of that shot that does most harm. "Fire all" takes this until there is none."""
    options = volleys(battle, state, (shot,))
    return max(options, key=lambda volley: volley_worth(battle, state, volley), default=None)
