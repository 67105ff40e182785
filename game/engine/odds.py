"""Exact odds of volleys and boardings."""

from dataclasses import dataclass
from functools import lru_cache
from math import comb

from game.model.battle import Battle
from game.model.inputs import Board
from game.model.state import State, Vessel
from game.rules.boarding import crew_at_stake
from game.rules.damage import CRITICALS, MAGAZINE_HULL, least_speed
from game.rules.gunnery import SIXES_FOR_CRITICAL, Volley


@dataclass(frozen=True, slots=True)
class VolleyOdds:
    #: The chance of each number of hits, from none.
    hits: tuple[float, ...]
    #: Hull, speed or crew lost at once, by the kind of shot. It counts a magazine, but not fires to come.
    expected: float
    sink: float
    critical: float


@dataclass(frozen=True, slots=True)
class BoardingOdds:
    """The chances that one fight leaves the target, and the boarder, with no crew."""

    target_falls: float
    boarder_falls: float
    #: The crew that each can expect to lose.
    target_losses: float
    boarder_losses: float


@lru_cache(maxsize=1024)
def hit_odds(dice: int, needs: int) -> tuple[float, ...]:
    """The chance of each number of hits.

    >>> hit_odds(2, 4)
    (0.25, 0.5, 0.25)
    """
    return binomial(dice, (7 - needs) / 6)


def binomial(count: int, chance: float) -> tuple[float, ...]:
    return tuple(comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1))


@lru_cache(maxsize=4096)
def round_shot_odds(dice: int, needs: int, hull: int, criticals: bool) -> VolleyOdds:
    hits = hit_odds(dice, needs)
    expected = sink = critical = 0.0
    for count, chance in enumerate(hits):
        if count >= hull:
            expected, sink = expected + chance * hull, sink + chance
            continue
        # Each hit is equally likely to be any face from `needs` up.
        sixes = sum(binomial(count, 1 / (7 - needs))[SIXES_FOR_CRITICAL:]) if criticals else 0.0
        magazine = chance * sixes / len(CRITICALS)
        critical += chance * sixes
        expected += chance * count + magazine * min(MAGAZINE_HULL, hull - count)
        sink += magazine * (count + MAGAZINE_HULL >= hull)
    return VolleyOdds(hits, expected, sink, critical)


@lru_cache(maxsize=4096)
def expected_up_to(hits: tuple[float, ...], most: float) -> float:
    return sum(chance * min(count, most) for count, chance in enumerate(hits))


def volley_odds(battle: Battle, state: State, volley: Volley) -> VolleyOdds:
    fire = volley.fire
    if fire.target in state.hazards:
        return round_shot_odds(volley.dice, volley.needs, state.hazards[fire.target].hull, False)
    target, ship = state.vessels[fire.target], battle.ships[fire.target]
    if fire.shot == "round":
        return round_shot_odds(volley.dice, volley.needs, target.hull, "armoured" not in ship.traits)
    hits = hit_odds(volley.dice, volley.needs)
    spare = target.speed - least_speed(ship.speed) if fire.shot == "chain" else target.crew - 1
    return VolleyOdds(hits, expected_up_to(hits, spare), 0.0, 0.0)


def volley_worth(battle: Battle, state: State, volley: Volley) -> float:
    """A plain ranking of targets for one kind of shot: the points it can expect to take off them."""
    odds, target = volley_odds(battle, state, volley), volley.fire.target
    if target in state.hazards:
        points, hull = state.hazards[target].points, state.hazards[target].full_hull
    else:
        points, hull = battle.ships[target].points, battle.ships[target].hull
    return (points + 0.01) * (odds.expected / hull + odds.sink / 2)


def boarding_odds(battle: Battle, state: State, board: Board) -> BoardingOdds:
    boarder, target = state.vessels[board.vessel], state.vessels[board.target]

    def suffered(vessel: Vessel, enemy: Vessel) -> tuple[float, float]:
        hits, most = hit_odds(enemy.crew, battle.numbers.boarding_needs), crew_at_stake(battle, state, vessel)
        return sum(hits[most:]) if most == vessel.crew else 0.0, expected_up_to(hits, most)

    (target_falls, target_losses), (falls, losses) = suffered(target, boarder), suffered(boarder, target)
    return BoardingOdds(target_falls, falls, target_losses, losses)
