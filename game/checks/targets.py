"""Measuring figures against targets: the parts that the balance table and the AI ladder share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from game.data import MAPS
from game.files.scenario.loading import load_battle
from game.lab.batch import Game, plan, run_games
from game.lab.figures import Figures
from game.lab.intervals import share
from game.lab.measures import winning_seats
from game.match.seats import Seat
from game.model.battle import Battle

Results = Sequence[tuple[Game, Figures]]


class FailedBattle(RuntimeError):
    """A battle could not be played. Its text has the seed."""


@dataclass(frozen=True, slots=True)
class Row:
    measure: str
    result: str
    target: str
    met: bool


@dataclass(frozen=True)
class Trial:
    """Battles to play, and the rows that their results give. `then` gives trials that depend on them."""

    name: str
    games: tuple[Game, ...]
    rows: Callable[[Results], Iterable[Row]]
    then: Callable[[Results], Sequence["Trial"]] = lambda _: ()
    #: About how many battles those will take.
    more_games: int = 0


@lru_cache(maxsize=4)
def narrows(sequencer: str) -> Battle:
    return load_battle(MAPS / "narrows.toml", sequencer=sequencer)


def in_turn(battles: Sequence[Battle], seats: Sequence[Seat], games: int, seed: int) -> tuple[Game, ...]:
    """Games on each battle in turn. The first seat has the first fleet in every other one."""
    planned = plan(battles[0], seats, games, seed, swap=True)
    return tuple(replace(game, battle=battles[i % len(battles)]) for i, game in enumerate(planned))


def run_trials(trials: Sequence[Trial], jobs: int, advance: Callable[[], None]) -> list[Row]:
    owner = {id(game): trial.name for trial in trials for game in trial.games}
    results: dict[str, list[tuple[Game, Figures]]] = defaultdict(list)
    for played in run_games((game for trial in trials for game in trial.games), jobs=jobs):
        name = owner[id(played.game)]
        if played.figures is None:
            raise FailedBattle(f"{name}, seed {played.game.seed}: {played.error}")
        results[name].append((played.game, played.figures))
        advance()
    rows: list[Row] = []
    for trial in trials:
        # In the order planned, so that what follows does not depend on which battle finished first.
        played_out = sorted(results[trial.name], key=lambda result: (result[0].number, result[0].seed))
        rows += trial.rows(played_out)
        if later := trial.then(played_out):
            rows += run_trials(later, jobs, advance)
    return rows


def share_row(measure: str, hits: float, count: int, least: float = 0.0, most: float = 1.0) -> Row:
    """A proportion with its 95% interval. The target is judged by the proportion alone."""
    target = _target(least, most)
    if not count:
        return Row(measure, "no battle was won", target, False)
    found = share(hits, count)
    result = f"{found.value:.1%} ({found.low:.0%} to {found.high:.0%})"
    return Row(measure, result, target, least - 1e-9 <= found.value <= most + 1e-9)


def bounded_row(measure: str, share: float, least: float = 0.0, most: float = 1.0) -> Row:
    """A share that is no count of separate battles, and so has no interval."""
    return Row(measure, f"{share:.1%}", _target(least, most), least <= share <= most)


def _target(least: float, most: float) -> str:
    if not least or most == 1:
        return f"at least {least:.0%}" if least else f"at most {most:.0%}"
    return f"{least:.0%} to {most:.0%}"


def duel(name: str, measure: str, games: tuple[Game, ...], least: float = 0.0, most: float = 1.0) -> Trial:
    """The first seat's share of the battles that had a winner."""
    return Trial(
        name, games, lambda results: [share_row(measure, seat_wins(results), decided(results), least, most)]
    )


def seat_wins(results: Results) -> int:
    """Battles won by the first of the seats given, wherever it sat."""
    return sum(0 in winning_seats(game, figures) for game, figures in results)


def decided(results: Results) -> int:
    return sum(figures.winner is not None for _, figures in results)
