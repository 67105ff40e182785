"""Exact odds of draws and challenges."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import NamedTuple

from game.model.turn import HALF, SPECIAL


class Hand(NamedTuple):
    """How many cubes of each kind come out."""

    own: int
    enemy: int
    half: int
    special: int


def hand_odds(bag: Mapping[str, int], fleet: str, count: int) -> dict[Hand, Fraction]:
    """Every hand that `fleet` can draw with `count` cubes, likeliest first.

    >>> hand_odds({"red": 5, "black": 5, "half": 2}, "red", 2)[Hand(1, 1, 0, 0)]
    Fraction(25, 66)
    """
    total = sum(bag.values())
    own, half, special = bag.get(fleet, 0), bag.get(HALF, 0), bag.get(SPECIAL, 0)
    piles = Hand(own, total - own - half - special, half, special)
    odds = {}
    for taken in product(*(range(min(pile, count), -1, -1) for pile in piles)):
        if sum(taken) == count:
            odds[Hand(*taken)] = Fraction(prod(map(comb, piles, taken)), comb(total, count))
    return dict(sorted(odds.items(), key=lambda item: -item[1]))


def challenge_odds(command: int, holder_command: int, bonus: int) -> Fraction:
    """The chance that a lone challenger takes the initiative (C6).

    >>> challenge_odds(3, 3, 1)
    Fraction(5, 18)
    """
    faces = range(1, 7)
    return Fraction(sum(a + command > b + holder_command + bonus for a in faces for b in faces), 36)
