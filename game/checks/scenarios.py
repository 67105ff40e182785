"""Each shipped scenario, and generated ones: are they fair, and do they have the shape of a sea battle?"""

from collections.abc import Iterator, Sequence
from statistics import fmean, median

from game.checks.targets import Results, Row, Trial, bounded_row, decided, share_row
from game.data import MAPS
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import load_battle
from game.lab.batch import plan, seed_of
from game.lab.figures import Figures
from game.model.battle import Battle, Slay
from game.model.numbers import SHOTS
from game.story.telling import team_name

_WIDE_SPREAD = 0.2
_BY_OBJECTIVE = ("convoy", "leviathan-hunt")


def scenario_trials(games: int, seed: int) -> list[Trial]:
    battles = [load_battle(path) for path in sorted(MAPS.glob("*.toml"))]
    shapes: dict[str, tuple[float, float]] = {}

    def scenario(battle: Battle) -> Trial:
        def rows(results: Results) -> Iterator[Row]:
            figures = [each for _, each in results]
            yield from _fairness(battle, results)
            yield from _shape(battle.name, figures)
            yield from _particulars(battle, figures)
            shapes[battle.id] = _crowding(figures), _spread(figures)
            if len(shapes) == len(battles):
                yield from _overall(list(shapes.values()))

        seats = ["captain"] * len(battle.fleets)
        return Trial(f"scenario:{battle.id}", tuple(plan(battle, seats, games, seed)), rows)

    return [*map(scenario, battles), _beginners(games, seed), _generated(max(1, games // 2), seed)]


def _fairness(battle: Battle, results: Results) -> Iterator[Row]:
    count = len(battle.teams)
    slack = 0.1 if count == 2 else 0.12
    for team in battle.teams[: 1 if count == 2 else count]:
        wins = sum(figures.winners == team for _, figures in results)
        measure = f"{battle.name}: wins for {team_name(battle, team)}"
        yield share_row(measure, wins, decided(results), 1 / count - slack, 1 / count + slack)
    if not any(isinstance(objective, Slay) for objective in battle.objectives):
        by_events, in_all = sum(f.event_damage for _, f in results), sum(f.hull_damage for _, f in results)
        yield bounded_row(f"{battle.name}: hull damage done by events", by_events / max(1, in_all), 0.03, 0.2)


def _crowding(figures: Sequence[Figures]) -> float:
    return sum(f.shape.crowded for f in figures) / max(1, sum(f.shape.vessels for f in figures))


def _spread(figures: Sequence[Figures]) -> float:
    return median(f.shape.spread or 0 for f in figures)


def _shape(name: str, figures: Sequence[Figures]) -> Iterator[Row]:
    idling = sum(f.shape.idle_turns for f in figures) / max(1, sum(f.shape.turns for f in figures))
    yield bounded_row(f"{name}: idling", idling, most=0.15)
    yield bounded_row(f"{name}: crowding", _crowding(figures), most=0.35)
    yield Row(f"{name}: spread", f"{_spread(figures):.1%}", "none alone", True)


def _overall(shapes: list[tuple[float, float]]) -> Iterator[Row]:
    yield bounded_row("All scenarios: mean crowding", fmean(crowding for crowding, _ in shapes), most=0.28)
    wide = sum(spread >= _WIDE_SPREAD for _, spread in shapes)
    measure = f"All scenarios: those with a spread of {_WIDE_SPREAD:.0%}"
    yield Row(measure, f"{wide} of {len(shapes)}", "at least two thirds", 3 * wide >= 2 * len(shapes))


def _particulars(battle: Battle, figures: Sequence[Figures]) -> Iterator[Row]:
    name, count = battle.name, len(figures)
    if battle.id in _BY_OBJECTIVE:
        yield share_row(
            f"{name}: ended by its objective", sum(f.reason == "objective" for f in figures), count, 0.4
        )
    if battle.id != "narrows":
        return
    early = sum((each.first_volley_round or 99) <= 2 for each in figures)
    yield share_row(f"{name}: first volley by round 2", early, count, 0.9)
    yield share_row(
        f"{name}: ended by a withdrawal", sum(f.reason == "withdrawal" for f in figures), count, 0.5
    )
    rounds = median(each.rounds for each in figures)
    yield Row(f"{name}: median rounds", f"{rounds:g}", "5 to 8", 5 <= rounds <= 8)
    for shot in SHOTS:
        yield share_row(
            f"{name}: battles with {shot} shot", sum(shot in f.volleys for f in figures), count, 0.2
        )
    yield share_row(f"{name}: battles with boarding", sum(f.boardings > 0 for f in figures), count, 0.2)


def _beginners(games: int, seed: int) -> Trial:
    battle = load_battle(MAPS / "first-blood.toml")
    flagships = [unit.id for unit in battle.units.values() if unit.ship.role == "flagship"]

    def rows(results: Results) -> Iterator[Row]:
        early = sum(any(f.lost_in.get(unit, 3) < 3 for unit in flagships) for _, f in results)
        yield share_row(
            f"{battle.name}, between ensigns: a flagship lost before round 3", early, len(results), most=0.1
        )

    return Trial("ensigns", tuple(plan(battle, ["ensign"] * 2, games, seed)), rows)


def _generated(maps: int, seed: int) -> Trial:
    def rows(results: Results) -> Iterator[Row]:
        figures = [each for _, each in results]
        stranded = sum(each.shape.stranded for each in figures)
        yield share_row("Generated maps: battles with a stranded ship", stranded, len(figures), most=0.01)
        yield from _shape("Generated maps", figures)

    seeds = [seed_of(seed, index) for index in range(maps)]
    return Trial(
        "generated",
        tuple(next(plan(generate_battle(each), ["captain"] * 2, 1, each)) for each in seeds),
        rows,
    )
