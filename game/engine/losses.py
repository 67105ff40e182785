"""The exact odds of what several volleys and blows, taken together, cost one target."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from game.engine.odds import binomial, hit_odds
from game.model.battle import Battle
from game.model.numbers import Shot
from game.model.state import State
from game.rules.damage import CRITICALS, MAGAZINE_HULL, least_speed
from game.rules.gunnery import SIXES_FOR_CRITICAL, Volley, bounded


@dataclass(frozen=True, slots=True)
class LossOdds:
    """The chance of losing each amount, from none. Whatever is beyond `most` counts as that."""

    chances: tuple[float, ...]
    most: float

    @property
    def expected(self) -> float:
        return sum(chance * min(lost, self.most) for lost, chance in enumerate(self.chances))

    @property
    def total(self) -> float:
        """The chance of losing all that there is to lose."""
        return min(1.0, sum(chance for lost, chance in enumerate(self.chances) if lost >= self.most))

    def plus(self, others: Iterable[Sequence[float]]) -> "LossOdds":
        """
        >>> LossOdds((0.5, 0.5), 2).plus([(0.5, 0.5)]).total
        0.25
        """
        chances = list(self.chances)
        for other in others:
            before, chances = chances, [0.0] * (len(chances) + len(other) - 1)
            for lost, chance in enumerate(before):
                for more, also in enumerate(other):
                    chances[lost + more] += chance * also
        return LossOdds(tuple(chances), self.most)


def at_stake(battle: Battle, state: State, target: str, shot: Shot = "round") -> float:
    """The hull, speed or crew that a kind of shot can take."""
    if target in state.hazards:
        return state.hazards[target].hull
    vessel = state.vessels[target]
    if shot == "chain":
        return vessel.speed - least_speed(battle.ships[target].speed)
    return vessel.hull if shot == "round" else vessel.crew - 1


def volley_losses(battle: Battle, state: State, target: str, volleys: Sequence[Volley]) -> LossOdds:
    """Of volleys of one shot, fired in turn: the first spends a blessing, and torn rigging helps the next."""
    shot = volleys[0].fire.shot if volleys else "round"
    ship = battle.ships.get(target)
    criticals = shot == "round" and ship is not None and "armoured" not in ship.traits
    can_tear = ship is not None and state.vessels[target].speed == ship.speed > least_speed(ship.speed)
    rolls, fired = [], set()
    for volley in volleys:
        spent = volley.fire.vessel in fired
        change = sum(by for why, by in volley.needs_modifiers if not (spent and why == "blessed"))
        rolls.append((volley.dice, volley.base_needs + change))
        fired.add(volley.fire.vessel)
    return LossOdds(_in_turn(tuple(rolls), shot, criticals, can_tear), at_stake(battle, state, target, shot))


@lru_cache(maxsize=2048)
def _in_turn(
    rolls: tuple[tuple[int, int], ...], shot: Shot, criticals: bool, can_tear: bool
) -> tuple[float, ...]:
    so_far = {(0, False): 1.0}
    for dice, needs in rolls:
        before, so_far = so_far, defaultdict(float)
        for (lost, torn), chance in before.items():
            for more, tears, also in _results(dice, bounded(needs - torn), shot, criticals):
                so_far[lost + more, torn or (tears and can_tear)] += chance * also
    chances = [0.0] * (max(lost for lost, _ in so_far) + 1)
    for (lost, _), chance in so_far.items():
        chances[lost] += chance
    return tuple(chances)


@lru_cache(maxsize=512)
def _results(dice: int, needs: int, shot: Shot, criticals: bool) -> list[tuple[int, bool, float]]:
    """Each (loss, whether it tears the rigging, chance) of one volley."""
    results = []
    for hits, chance in enumerate(hit_odds(dice, needs)):
        sixes = sum(binomial(hits, 1 / (7 - needs))[SIXES_FOR_CRITICAL:]) if criticals else 0.0
        each = chance * sixes / len(CRITICALS)
        results.append((hits, shot == "chain" and hits > 0, chance - 2 * each))
        if each:
            results += [(hits + MAGAZINE_HULL, False, each), (hits, True, each)]  # the magazine, and the mast
    return results
