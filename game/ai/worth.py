"""What vessels, volleys and boardings are worth to a bot, in the game's points."""

import math
from functools import lru_cache

from game.engine.odds import expected_up_to, hit_odds
from game.geometry.capsule import gap
from game.model.battle import Battle, Slay
from game.model.copying import changed
from game.model.state import Hazard, State, Vessel
from game.rules.boarding import crew_at_stake
from game.rules.damage import least_speed
from game.rules.gunnery import Volley, in_blast
from game.rules.layout import layout_of
from game.rules.play import half
from game.rules.units import vessels_of

# A vessel's worth is in being afloat, being above half hull, and the hull itself.
_AFLOAT, _WHOLE, _HULL = 0.35, 0.25, 0.4
_DECISIVE = 25
_CREW = 0.2
# The share of a vessel that is as good as lost when it is down to its last crew.
_BEATEN = 0.3
_RIGGING = 0.13
# The share of its fire that a shaken vessel loses.
SHAKEN_LOSS = 0.35


def prize_of(battle: Battle, vessel: Vessel) -> float:
    """A whole vessel's points, with any that objectives put on it."""
    points = float(battle.ships[vessel.id].points)
    for objective in battle.objectives:
        if objective.kind == "escort" and vessel.unit in objective.units:
            points += objective.points + (_DECISIVE / 3 / objective.needed if objective.needed else 0)
        elif objective.kind == "sink" and vessel.unit == objective.unit:
            points += objective.points + _DECISIVE * objective.decisive
    return points


def bounty_of(battle: Battle, monster: Hazard) -> float:
    slays = (each for each in battle.objectives if isinstance(each, Slay) and each.monster == monster.id)
    # Points that one fleet takes from a hunt are also denied to the others.
    return monster.points + sum(2 * slay.points for slay in slays)


@lru_cache(maxsize=2048)
def share_left(hull: int, full: int) -> float:
    if hull <= 0:
        return 0.0
    return _AFLOAT + _WHOLE * (hull > half(full) or hull == full) + _HULL * hull / full


def worth_of(battle: Battle, vessel: Vessel) -> float:
    return prize_of(battle, vessel) * share_left(vessel.hull, battle.ships[vessel.id].hull)


@lru_cache(maxsize=8192)
def share_lost(dice: int, needs: int, hull: int, full: int) -> float:
    """The share of a whole vessel's worth that dice against its hull can expect to take."""
    left = sum(chance * share_left(hull - hits, full) for hits, chance in enumerate(hit_odds(dice, needs)))
    return share_left(hull, full) - left


@lru_cache(maxsize=2048)
def _share_boarded(attackers: int, defenders: int, at_stake: int, needs: int) -> float:
    """The share of a vessel that one fight can expect to cost."""
    hits = hit_odds(attackers, needs)
    thinned = _CREW * sum(p * k for k, p in enumerate(hits[:at_stake])) / defenders
    return thinned + sum(hits[at_stake:]) * (1.0 if at_stake == defenders else _BEATEN * bool(at_stake))


def boarding_value(battle: Battle, state: State, boarder: Vessel, target: Vessel) -> float:
    def cost(vessel: Vessel, enemy: Vessel) -> float:
        at_stake, needs = crew_at_stake(battle, state, vessel), battle.numbers.boarding_needs
        return _share_boarded(enemy.crew, vessel.crew, at_stake, needs) * worth_of(battle, vessel)

    return cost(target, boarder) - cost(boarder, target)


def alongside(battle: Battle, one: Vessel, other: Vessel) -> bool:
    lengths = battle.ships[one.id].length + battle.ships[other.id].length
    reach = battle.numbers.boarding_range
    return math.dist(one.pose[:2], other.pose[:2]) <= lengths / 2 + reach and (
        gap(battle.hull(one.id, one.pose), battle.hull(other.id, other.pose)) <= reach
    )


def volley_value(battle: Battle, state: State, volley: Volley) -> float:
    fire = volley.fire
    hits = hit_odds(volley.dice, volley.needs)
    if monster := state.hazards.get(fire.target):
        # A passing monster pays only if it dies before it leaves.
        lasting = 1.0 if monster.acts_left is None else 0.4
        wounds = expected_up_to(hits, monster.hull) / monster.full_hull
        return lasting * wounds * bounty_of(battle, monster) + sum(hits[monster.hull :]) * monster.points
    target, ship = state.vessels[fire.target], battle.ships[fire.target]
    prize, any_hit = prize_of(battle, target), 1 - hits[0]
    worth = prize * share_left(target.hull, ship.hull)
    if fire.shot == "round":
        value = prize * share_lost(volley.dice, volley.needs, target.hull, ship.hull)
        if (
            fire.battery == "bow"
            and "flame" in battle.ships[fire.vessel].traits
            and "fire" not in target.conditions
        ):
            value += any_hit * 1.5 * prize / ship.hull
    elif fire.shot == "chain":
        time_left = min(1.0, (battle.rounds - state.round + 0.3) / 2)
        slowed = expected_up_to(hits, target.speed - least_speed(ship.speed)) / max(1, ship.speed)
        opened = (
            any_hit * (target.speed == ship.speed > least_speed(ship.speed)) * min(1.0, (target.hull - 1) / 9)
        )
        value = time_left * worth * (_RIGGING * opened + (0.1 if prize == ship.points else 0.5) * slowed)
    else:
        value = _grape_value(battle, state, volley, target, worth)
    if target.unit not in state.turn.marks and "shaken" not in target.conditions:
        guns = len(vessels_of(battle, state, target.unit)) * max(ship.broadside, ship.bow)
        value += any_hit * SHAKEN_LOSS * guns * 0.35
    return value


def _grape_value(battle: Battle, state: State, volley: Volley, target: Vessel, worth: float) -> float:
    """Grape pays before a boarding."""
    fleet = state.vessels[volley.fire.vessel].fleet
    hits = hit_odds(volley.dice, volley.needs)
    value = 0.3 * _CREW * worth * expected_up_to(hits, target.crew - 1) / target.crew
    reach = battle.ships[target.id].length / 2 + battle.numbers.boarding_range + 0.01
    for name, _ in layout_of(battle, state).near(*target.pose.point, reach):
        friend = state.vessels.get(name)
        if friend and not battle.hostile(fleet, friend.fleet) and alongside(battle, friend, target):
            crews = (max(1, target.crew - count) for count in range(len(hits)))
            after = sum(
                p * boarding_value(battle, state, friend, changed(target, crew=crew))
                for p, crew in zip(hits, crews, strict=True)
            )
            value += after - boarding_value(battle, state, friend, target)
    return value


def blast_value(battle: Battle, state: State, fireship: Vessel) -> float:
    """What a fireship gains by blowing up now. It is there to be spent, so its loss counts for less."""
    numbers = battle.numbers
    value = -0.7 * worth_of(battle, fireship)
    for other in in_blast(battle, state, fireship):
        # Two more dice stand for the fire.
        lost = share_lost(
            numbers.blast_dice + 2, numbers.blast_needs, other.hull, battle.ships[other.id].hull
        )
        value += prize_of(battle, other) * lost * (1 if battle.hostile(fireship.fleet, other.fleet) else -1)
    return value
