"""A batch under one or more variants of the rules: running it, and what it found."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, combinations
from pathlib import Path

from game.files import paths
from game.files.atomic import write_atomic
from game.files.save.saves import SUFFIX
from game.lab import intervals
from game.lab.batch import Game, Played, plan, run_games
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

    failures: list[Played] = field(default_factory=list, init=False)
    kept: list[Kept] = field(default_factory=list, init=False)
    #: Why it stopped early, if it did.
    stopped: str = field(default="", init=False)
    _finished: dict[tuple[str, int], tuple[Game, Figures]] = field(default_factory=dict, init=False)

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
        if self.logs and played.log:
            write_atomic(self.logs / f"{self._stem(game)}.jsonl", played.log)
        if self.saves and played.save:
            write_atomic(self.saves / f"{self._stem(game)}{SUFFIX}", played.save)
        self._finished[game.variant, game.number] = game, played.figures

    def _stem(self, game: Game) -> str:
        lead = paths.file_stem(game.variant) if len(self.variants) > 1 else "game"
        return f"{lead}-{game.number:0{max(5, len(str(self.games)))}}"

    def keep_lopsided(self, count: int, folder: Path) -> None:
        """Save the battles won by the widest margins, by playing their seeds again."""
        ranked = sorted(self.results(), key=lambda each: (-each[1].margin, each[1].rounds))[:count]
        if self.saves:
            self.kept = [Kept(*each, self.saves / f"{self._stem(each[0])}{SUFFIX}") for each in ranked]
            return
        written = {}
        with closing(run_games((g for g, _ in ranked), jobs=self.jobs, dask=self.dask, saves=True)) as batch:
            for played in batch:
                game = played.game
                if played.save:
                    rule, _, value = game.variant.partition("=")
                    name = f"lab {game.battle.id[:12]} {rule[:16]} {value[:7]} {game.seed}"
                    path = paths.unused_path(folder, name, SUFFIX)
                    write_atomic(path, played.save)
                    written[id(game)] = path
        self.kept = [
            Kept(game, figures, written[id(game)]) for game, figures in ranked if id(game) in written
        ]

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

    def pairs(self) -> Iterator[tuple[str, str]]:
        """(variant, baseline): every pair of up to three variants, or else each against the first."""
        first, *others = self.variants
        pairs = combinations(self.variants, 2) if len(others) < 3 else ((first, each) for each in others)
        return ((variant, baseline) for baseline, variant in pairs)
