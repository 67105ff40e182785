"""A batch under one or more variants of the rules: running it, and what it found."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, combinations
from pathlib import Path

from game.files import paths
from game.files.atomic import write_atomic
from game.files.problems import why_not
from game.files.save.saves import SUFFIX
from game.lab import intervals
from game.lab.batch import Game, Played, plan, run_games
from game.lab.battle_files import BattleFiles
from game.lab.figures import Figures
from game.lab.intervals import Estimate
from game.lab.measures import Measure, measures_for
from game.model.battle import Battle


@dataclass(frozen=True, slots=True)
class Kept:
    """A lopsided battle, saved to watch."""

    game: Game
    figures: Figures
    path: Path


@dataclass
class Study:
    """Every variant is played with the same fleets, seats and seeds."""

    variants: Mapping[str, Battle]
    seats: tuple[str, ...]
    games: int
    seed: int = 0
    swap: bool = False
    jobs: int = 0
    dask: str | None = None
    logs: Path | None = None
    saves: Path | None = None
    #: The keys that were given to --rule and --vary.
    asked: tuple[str, ...] = ()

    failures: list[Played] = field(default_factory=list, init=False)
    kept: list[Kept] = field(default_factory=list, init=False)
    #: Why lopsided battles were not kept.
    unkept: list[str] = field(default_factory=list, init=False)
    #: Why it stopped early, if it did.
    stopped: str = field(default="", init=False)
    _finished: dict[tuple[str, int], tuple[Game, Figures]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.files = BattleFiles(list(self.variants), self.games, self.logs, self.saves)

    @property
    def battle(self) -> Battle:
        return next(iter(self.variants.values()))

    @property
    def measures(self) -> tuple[Measure, ...]:
        return measures_for(self.battle, self.seats if self.swap else ())

    def run(self, advance: Callable[[], None] = lambda: None) -> None:
        """Play the games. Whatever interrupts it, those that finished are kept."""
        plans = [
            plan(battle, self.seats, self.games, self.seed, swap=self.swap, variant=variant)
            for variant, battle in self.variants.items()
        ]
        # The variants take turns, so that a batch cut short is still a fair comparison.
        games = chain.from_iterable(zip(*plans, strict=True))
        batch = run_games(games, jobs=self.jobs, dask=self.dask, logs=bool(self.logs), saves=bool(self.saves))
        with closing(batch):
            for played in batch:
                self._take(played)
                advance()

    def _take(self, played: Played) -> None:
        game = played.game
        if played.figures is None:
            self.failures.append(played)
            self.failures.sort(key=lambda each: (each.game.number, each.game.variant))
            return
        self.files.write(played)
        self._finished[game.variant, game.number] = game, played.figures

    def keep_lopsided(self, count: int, folder: Path) -> None:
        """Save the battles won by the widest margins, by playing their seeds again."""
        ranked = sorted(self.results(), key=lambda each: (-each[1].margin, each[1].rounds))[:count]
        if self.saves:
            self.kept = [Kept(*each, path) for each in ranked if (path := self.files.save_of(each[0]))]
            return
        written = {}
        try:
            games = (game for game, _ in ranked)
            with closing(run_games(games, jobs=self.jobs, dask=self.dask, saves=True)) as batch:
                for played in batch:
                    written[id(played.game)] = self._keep(played, folder)
        finally:
            self.kept = [Kept(*each, path) for each in ranked if (path := written.get(id(each[0])))]

    def _keep(self, played: Played, folder: Path) -> Path | None:
        game, reason = played.game, played.error or played.unsaved
        if played.save:
            name = f"lab {game.battle.id[:12]} {self.files.stems[game.variant]} {game.seed}"
            path = paths.unused_path(folder, name, SUFFIX, len(name))
            try:
                write_atomic(path, played.save)
            except OSError as error:
                reason = why_not(error)
            else:
                return path
        self.unkept.append(f"Game {game.number} ({game.variant}) could not be kept in {folder}: {reason}.")
        return None

    def results(self, variant: str | None = None) -> list[tuple[Game, Figures]]:
        """In game order, however they finished."""
        names = self.variants if variant is None else (variant,)
        keys = ((name, number) for name in names for number in range(1, self.games + 1))
        return [self._finished[key] for key in keys if key in self._finished]

    def _values(self, variant: str, measure: Measure) -> dict[int, float]:
        values = ((game.number, measure.of(game, figures)) for game, figures in self.results(variant))
        return {number: float(value) for number, value in values if value is not None}

    def estimate(self, variant: str, measure: Measure) -> Estimate | None:
        values = list(self._values(variant, measure).values())
        if not values:
            return None
        if measure.kind == "chance":
            return intervals.share(sum(values), len(values))
        return intervals.mean(values).within(0, 1 if measure.kind == "share" else float("inf"))

    def difference(self, variant: str, baseline: str, measure: Measure) -> Estimate | None:
        """`variant` less `baseline`, seed by seed."""
        one, other = self._values(variant, measure), self._values(baseline, measure)
        differences = [value - other[number] for number, value in one.items() if number in other]
        if not differences:
            return None
        return (intervals.paired_shares if measure.kind == "chance" else intervals.mean)(differences)

    def battles_to_settle(self, variant: str, difference: Estimate) -> int | None:
        """For each variant. A measure that few battles give needs that many more."""
        return intervals.count_to_settle(difference, len(self.results(variant)))

    def identical(self, variant: str, baseline: str) -> int:
        """How many seeds both have played, if each gave the same figures under both; else 0."""
        other = {game.number: figures for game, figures in self.results(baseline)}
        same = [
            other[game.number] == figures for game, figures in self.results(variant) if game.number in other
        ]
        return len(same) if all(same) else 0

    def nomination_sizes(self, variant: str) -> Counter[int]:
        return sum((Counter(figures.decisions.sizes) for _, figures in self.results(variant)), Counter())

    def pairs(self) -> Iterator[tuple[str, str]]:
        """(variant, baseline): every pair of up to three variants, or else each against the first."""
        first, *others = self.variants
        pairs = combinations(self.variants, 2) if len(others) < 3 else ((first, each) for each in others)
        return ((variant, baseline) for baseline, variant in pairs)
