"""Chance as an input.

A rule is plain code that calls `roll` or `draw`. When the outcome has not been given yet, the call
raises `ChanceNeeded`; the caller drops the rule's work, awaits the outcome, and runs the rule again
from its start with the outcomes so far. So a rule never has to save its place. A caller that need not stop
for chance gives a `Source` of outcomes instead.
"""

from collections.abc import Callable, Mapping

from game.model.inputs import Drawn, IllegalInput, Outcome, Rolled
from game.model.requests import Chance, Draw, Roll


class ChanceNeeded(Exception):
    def __init__(self, request: Chance) -> None:
        self.request = request


Source = Callable[[Chance], Outcome]


def wait_for(request: Chance) -> Outcome:
    raise ChanceNeeded(request)


class Outcomes:
    """Hands a rule the outcomes given so far, in order, and then those of `source`."""

    def __init__(self, given: tuple[Outcome, ...] = (), source: Source = wait_for) -> None:
        self._given, self._source = iter(given), source

    def roll(self, count: int, purpose: str, fleet: str = "", sides: int = 6) -> tuple[int, ...]:
        if count <= 0:
            return ()
        outcome = next(self._given, None)
        if not isinstance(outcome, Rolled):
            outcome = self._source(Roll(count, purpose, fleet, sides))
            assert isinstance(outcome, Rolled)
        return outcome.faces

    def draw(self, count: int, fleet: str, bag: Mapping[str, int]) -> tuple[str, ...]:
        outcome = next(self._given, None)
        if not isinstance(outcome, Drawn):
            outcome = self._source(Draw(count, fleet, tuple(bag.items())))
            assert isinstance(outcome, Drawn)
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
