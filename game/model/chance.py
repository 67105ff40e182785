"""Chance as an input.

A rule is plain code that calls `roll` or `draw`. When the outcome has not been given yet, the call
raises `ChanceNeeded`; the caller drops the rule's work, awaits the outcome, and runs the rule again
from its start with the outcomes so far. So a rule never has to save its place.
"""

from collections.abc import Mapping

from game.model.inputs import Drawn, IllegalInput, Outcome, Rolled
from game.model.requests import Chance, Draw, Roll


class ChanceNeeded(Exception):
    def __init__(self, request: Chance) -> None:
        self.request = request


class Outcomes:
    """Hands a rule the outcomes given so far, in order."""

    def __init__(self, given: tuple[Outcome, ...] = ()) -> None:
        self._given = iter(given)

    def roll(self, count: int, purpose: str, fleet: str = "", sides: int = 6) -> tuple[int, ...]:
        if count <= 0:
            return ()
        outcome = next(self._given, None)
        if not isinstance(outcome, Rolled):
            raise ChanceNeeded(Roll(count, purpose, fleet, sides))
        return outcome.faces

    def draw(self, count: int, fleet: str, bag: Mapping[str, int]) -> tuple[str, ...]:
        outcome = next(self._given, None)
        if not isinstance(outcome, Drawn):
            raise ChanceNeeded(Draw(count, fleet, tuple(bag.items())))
        return outcome.cubes


def check_outcome(request: Chance, outcome: Outcome) -> None:
    """Refuse an outcome that the dice or the bag could not have given."""
    if isinstance(request, Roll):
        if not isinstance(outcome, Rolled) or len(outcome.faces) != request.count:
            raise IllegalInput(f"Roll {request.count} {'die' if request.count == 1 else 'dice'}.")
        if not all(1 <= face <= request.sides for face in outcome.faces):
            raise IllegalInput(f"A die shows 1 to {request.sides}.")
        return
    if not isinstance(outcome, Drawn) or len(outcome.cubes) != request.count:
        raise IllegalInput(f"Draw {request.count} {'cube' if request.count == 1 else 'cubes'}.")
    check_in_bag(dict(request.bag), outcome.cubes)


def check_in_bag(bag: Mapping[str, int], cubes: tuple[str, ...]) -> None:
    for cube in dict.fromkeys(cubes):
        wanted, left = cubes.count(cube), bag.get(cube, 0)
        if left == 0:
            raise IllegalInput(f"There is no {cube} cube in the bag.")
        if wanted > left:
            raise IllegalInput(f"The bag holds only {left} {cube} {'cube' if left == 1 else 'cubes'}.")
