"""A match's randomness: streams that are a seed and a counter, so any point can be resumed."""

from dataclasses import replace
from random import Random

from game.model.inputs import Decision, Drawn, ForceCubes, ForceDice, NewRolls, Outcome, Rolled
from game.model.record import Luck
from game.model.requests import Ask, Chance, Draw, Roll


def _key(seed: int | str, luck: Luck, stream: str) -> str:
    # Random hashes a text seed with SHA-512, the same on every machine.
    return f"{seed}/{stream}/{luck.counters.get(stream, 0)}"


def storable(seed: object) -> int | str:
    """Only a seed's text matters, so any kind, such as numpy's, can be kept as that."""
    return seed if type(seed) is int else f"{seed}"


def ai_key(luck: Luck, fleet: str) -> str:
    """The seed of a fleet's next decision. It says nothing of the bag or the dice."""
    return _key(luck.ai_seed, luck, f"seat:{fleet}")


def _below(rng: Random, limit: int) -> int:
    # Only `random()` is promised to give the same numbers in every Python version.
    return int(rng.random() * limit)


def _may_force(request: object) -> bool:
    """The pick from a scenario's events is no d6, so chosen dice pass it by."""
    return isinstance(request, Roll) and request.purpose != "which_event"


def outcome_for(luck: Luck, request: Chance) -> Outcome:
    """What comes next: anything forced first, and then blind chance."""
    if isinstance(request, Draw):
        rng = Random(_key(luck.seed, luck, "bag"))
        pile = [cube for cube, count in request.bag for _ in range(count)]
        forced = luck.forced_cubes
        cubes = []
        for i in range(request.count):
            chosen = i < len(forced) and forced[i] in pile
            cubes.append(pile.pop(pile.index(forced[i]) if chosen else _below(rng, len(pile))))
        return Drawn(tuple(cubes))
    rng = Random(_key(luck.seed, luck, "dice"))
    faces = tuple([_below(rng, request.sides) + 1 for _ in range(request.count)])
    chosen_faces = luck.forced_dice[: request.count] if _may_force(request) else ()
    return Rolled(chosen_faces + faces[len(chosen_faces) :])


def luck_after(luck: Luck, awaited: object, given: object) -> Luck:
    """Where the streams stand once an input has been taken."""
    match given:
        case Drawn():
            if luck.forced_cubes:
                luck = replace(luck, forced_cubes=luck.forced_cubes[len(given.cubes) :])
            return _count(luck, "bag")
        case Rolled():
            if luck.forced_dice and _may_force(awaited):
                luck = replace(luck, forced_dice=luck.forced_dice[len(given.faces) :])
            return _count(luck, "dice")
        case ForceCubes():
            return replace(luck, forced_cubes=given.cubes)
        case ForceDice():
            return replace(luck, forced_dice=given.dice)
        case NewRolls():
            return replace(luck, seed=_below(Random(f"{luck.seed}/again"), 2**48))
    if isinstance(given, Decision) and isinstance(awaited, Ask):
        return _count(luck, f"seat:{awaited.fleet}")
    return luck


class Streams:
    """Answers one chance after another, and notes what it has given."""

    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.given: list[Outcome] = []

    def next(self, request: Chance) -> Outcome:
        outcome = outcome_for(self.luck, request)
        self.luck = luck_after(self.luck, request, outcome)
        self.given.append(outcome)
        return outcome


def _count(luck: Luck, stream: str) -> Luck:
    counters = {**luck.counters, stream: luck.counters.get(stream, 0) + 1}
    return Luck(luck.seed, luck.ai_seed, counters, luck.forced_cubes, luck.forced_dice)
