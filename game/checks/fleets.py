"""Fleets against each other: the ready-made ones, and the best that a search of the legal ones finds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from random import Random

import numpy as np

from game.checks.targets import Results, Row, Trial, decided, duel, in_turn, narrows, seat_wins, share_row
from game.files.scenario.building import build_battle
from game.files.scenario.catalogue import fleet_limits, ready_made_fleets, ship_classes
from game.files.scenario.writing import document_of
from game.lab.batch import Game, seed_of
from game.model.battle import Battle
from game.rules.fleet_lists import objections

#: A fleet's classes, one for each unit.
FleetList = tuple[str, ...]
_CAPTAINS = ("captain", "captain")
_SEQUENCERS = ("bag", "command")
_NOT_WARSHIPS = ("merchantman",)
# The sample is this many times a row's battles. The finalists each get a quarter of a row's.
_SAMPLE, _FINALISTS = 5, 8
_CHOICE = 25


def fleet_trials(games: int, seed: int) -> list[Trial]:
    trials = []
    for one, other in combinations(ready_made_fleets(), 2):
        battles = [between(each, *keys) for each in _SEQUENCERS for keys in ((one, other), (other, one))]
        measure = " against ".join(ready_made_fleets()[key].name for key in (one, other))
        planned = in_turn(battles, _CAPTAINS, games, seed)
        trials.append(duel(f"fleets:{one}-{other}", measure, planned, 0.35, 0.65))
    return [*trials, _sample(games, seed)]


def between(sequencer: str, *fleets: str | FleetList) -> Battle:
    """The Narrows with ready-made fleets, by key, or with lists drawn up round their flagships."""
    document = document_of(narrows(sequencer), positions=False)
    for table, fleet in zip(document["fleets"], fleets, strict=True):
        if isinstance(fleet, str):
            table |= {"units": [], "ready_made": fleet}
        else:
            line = *fleet[1::2][::-1], *fleet[::2]
            table["units"] = [{"name": f"{table['id']} {i}", "class": key} for i, key in enumerate(line)]
    return build_battle(document, "narrows")


@lru_cache(maxsize=1)
def full_fleets() -> tuple[FleetList, ...]:
    """Every legal fleet to which no unit can be added, the flagship first and the squadrons last."""
    classes, limits = ship_classes(), fleet_limits()
    others = sorted(
        (key for key in classes if classes[key].role != "flagship"), key=lambda k: classes[k].vessels
    )

    def grown(fleet: FleetList, start: int) -> Iterator[FleetList]:
        room = [
            i
            for i, key in enumerate(others)
            if not any(objections(limits, [classes[k] for k in (*fleet, key)]))
        ]
        if not room:
            yield fleet
        for index in room:
            yield from grown((*fleet, others[index]), index) if index >= start else ()

    return tuple(fleet for key in classes if classes[key].role == "flagship" for fleet in grown((key,), 0))


def _against_ready_made(fleets: Sequence[FleetList], games: int, seed: int) -> tuple[Game, ...]:
    """The fleets in turn, in the first seat, through every side, sequencer and opponent."""
    opponents, battle_of = list(ready_made_fleets()), lru_cache(maxsize=None)(between)
    battles = []
    for index in range(games):
        pair = fleets[index % len(fleets)], opponents[index // 4 % len(opponents)]
        battles.append(battle_of(_SEQUENCERS[index // 2 % 2], *(pair[::-1] if index % 2 else pair)))
    return in_turn(battles, _CAPTAINS, games, seed)


def _sample(games: int, seed: int) -> Trial:
    """One battle for each of many fleets shows what each class adds to a fleet's margin."""
    count, rng, fleets = _SAMPLE * games, Random(seed), full_fleets()
    sample = [fleets[int(rng.random() * len(fleets))] for _ in range(count)]

    def finals(results: Results) -> list[Trial]:
        weights = class_weights(sample, results)
        return [_finals(sorted(fleets, key=lambda fleet: -sum(weights[key] for key in fleet)), games, seed)]

    planned = _against_ready_made(sample, count, seed_of(seed, -1))
    return Trial("search", planned, lambda _: (), finals, more_games=(_FINALISTS // 4 + 7) * games)


def class_weights(sample: Sequence[FleetList], results: Results) -> dict[str, float]:
    """By ridge regression, in points of the final score."""
    keys, margins = list(ship_classes()), []
    for game, figures in results:
        ours, theirs = (figures.scores[game.battle.fleets[(game.rotation + i) % 2].id] for i in (0, 1))
        margins.append(ours - theirs)
    counts = np.array([[fleet.count(key) for key in keys] for fleet in sample], float)
    counts -= counts.mean(0)
    weights = np.linalg.solve(counts.T @ counts + 5 * np.eye(len(keys)), counts.T @ np.array(margins))
    return dict(zip(keys, weights.round(6).tolist(), strict=True))


def _finals(ranked: list[FleetList], games: int, seed: int) -> Trial:
    """The most promising fleets play off, and the winner is measured afresh."""
    each, finalists = max(1, games // 4), ranked[:_FINALISTS]
    planned = tuple(
        replace(game, variant=str(index))
        for index, fleet in enumerate(finalists)
        for game in _against_ready_made([fleet], each, seed_of(seed, -2))
    )

    def measure(results: Results) -> list[Trial]:
        wins = [seat_wins([r for r in results if r[0].variant == str(i)]) for i in range(len(finalists))]
        best = finalists[wins.index(max(wins))]
        return [
            _measured(fleet, shown, fleet == best, games, seed)
            for fleet, shown in _cover(best, ranked).items()
        ]

    return Trial("search:finals", planned, lambda _: (), measure)


def _cover(best: FleetList, ranked: list[FleetList]) -> dict[FleetList, list[str]]:
    """Fleets that between them have every warship class, each with those that it is the first to have."""
    left = {key for fleet in ranked for key in fleet} - set(_NOT_WARSHIPS)
    chosen, fleet = {}, best
    while True:
        chosen[fleet] = [key for key in dict.fromkeys(fleet) if key in left]
        left -= set(fleet)
        if not left:
            return chosen
        # Of the best that have any, the one with most, since each fleet costs a row's battles.
        candidates = [each for each in ranked if left & set(each)][:_CHOICE]
        fleet = max(candidates, key=lambda each: len(left & set(each)))


def _measured(fleet: FleetList, shown: list[str], best: bool, games: int, seed: int) -> Trial:
    name = ", ".join(
        key if fleet.count(key) == 1 else f"{key} x{fleet.count(key)}" for key in dict.fromkeys(fleet)
    )

    def rows(results: Results) -> Iterator[Row]:
        wins, count = seat_wins(results), decided(results)
        if best:
            yield share_row(f"The best fleet found ({name})", wins, count, most=0.65)
        yield share_row(f"A fleet with {', '.join(shown)} ({name})", wins, count, least=0.45)

    return Trial(f"search:{name}", _against_ready_made([fleet], games, seed), rows)
