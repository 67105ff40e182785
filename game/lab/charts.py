"""The geometry of the report's charts. The template draws them as SVG."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from game.geometry.pose import Point
from game.lab.measures import DECISIONS, Measure
from game.lab.study import Study
from game.lab.verdicts import Gap, Verdict
from game.model.battle import Sea

_CELLS = 2400
#: For each variant: (a number, its share of the whole, that as a part of the largest share).
Columns = dict[str, list[tuple[int, float, float]]]


@dataclass(frozen=True, slots=True)
class Bar:
    """`at`, `low` and `high` run from 0 to 1 along the axis."""

    label: str
    words: str
    at: float
    low: float
    high: float
    series: int


@dataclass(frozen=True, slots=True)
class BarChart:
    title: str
    note: str
    bars: tuple[Bar, ...]
    ticks: tuple[tuple[float, str], ...]
    #: Where an even share lies, if that means anything.
    even: float | None


@dataclass(frozen=True, slots=True)
class Differences:
    title: str
    ticks: tuple[tuple[float, str], ...]
    #: Each gap with its value, low and high, from 0 to 1 along an axis that has zero in its middle.
    rows: tuple[tuple[Gap, list[float]], ...]


@dataclass(frozen=True, slots=True)
class HeatMap:
    variant: str
    sinkings: int
    cell: float
    #: (x, y, heat from 0 to 1)
    cells: tuple[tuple[float, float, float], ...]


def interval_chart(study: Study, measure: Measure) -> BarChart | None:
    """None for a measure that has nothing to show."""
    estimates = [(variant, study.estimate(variant, measure)) for variant in study.variants]
    known = [(index, variant, each) for index, (variant, each) in enumerate(estimates) if each]
    contested = "wins" in measure.key or measure.key == "opener_damage"
    if not known or not (contested or measure in DECISIONS or any(each.value for *_, each in known)):
        return None
    top = _round_up(max(each.high or each.value for *_, each in known))
    top = 1.0 if contested else top if measure.kind == "count" else min(1.0, max(0.04, top))
    bars = []
    for index, variant, each in known:
        at, low, high = ((each.value if x is None else x) / top for x in (each.value, each.low, each.high))
        bars.append(Bar(variant, measure.words(each), at, low, high, index))
    ticks = tuple(
        (n / 4, f"{top * n / 4:g}" if measure.kind == "count" else f"{top * n / 4:.0%}") for n in range(5)
    )
    even = 1 / len(study.battle.fleets) if contested else None
    return BarChart(measure.title, measure.meaning, tuple(bars), ticks, even)


def _round_up(value: float) -> float:
    """A top for an axis of four steps."""
    unit = 10.0 ** math.floor(math.log10(max(value, 0.01) / 4))
    return 4 * next(step * unit for step in (1, 2, 3, 5, 10) if 4 * step * unit >= value)


def difference_charts(verdicts: Sequence[Verdict]) -> list[tuple[Verdict, list[Differences]]]:
    """Each pair's shares on one axis and its counts on another. All pairs have the same axes."""

    def ends(gap: Gap) -> list[float]:
        each = gap.estimate
        return [each.value if x is None else x for x in (each.value, each.low, each.high)]

    def chart(verdict: Verdict, counts: bool) -> Differences:
        alike = [gap for each in verdicts for gap in each.gaps if (gap.measure.kind == "count") == counts]
        reach = _round_up(2 * max([0.02, *(abs(x) for gap in alike for x in ends(gap))])) / 2
        reach = reach if counts else min(1.0, reach)
        rows = tuple((gap, [0.5 + x / reach / 2 for x in ends(gap)]) for gap in verdict.gaps if gap in alike)
        steps = ((n / 4, (n / 2 - 1) * reach * (1 if counts else 100)) for n in range(5))
        ticks = tuple((at, f"{value:+g}" if value else "0") for at, value in steps)
        return Differences("Counts" if counts else "Shares, in points", ticks, rows)

    return [(each, [chart(each, False), chart(each, True)]) for each in verdicts if each.gaps]


def length_chart(study: Study) -> Columns:
    """Battles by the round in which they ended."""
    ended = {name: Counter(figures.rounds for _, figures in study.results(name)) for name in study.variants}
    return _columns(ended, study.battle.rounds)


def nomination_chart(study: Study) -> Columns:
    sizes = {name: study.nomination_sizes(name) for name in study.variants}
    return _columns(sizes, max(max(each, default=0) for each in sizes.values()))


def _columns(counts: Mapping[str, Counter[int]], last: int) -> Columns:
    shares = {
        name: [each[n] / each.total() for n in range(1, last + 1)] for name, each in counts.items() if each
    }
    most = max((max(each) for each in shares.values()), default=0) or 1
    return {
        name: [(n, share, share / most) for n, share in enumerate(each, 1)] for name, each in shares.items()
    }


def heat_maps(study: Study) -> list[HeatMap]:
    """Where vessels sank, per battle, on one scale for all the variants."""
    sea = study.battle.sea
    cell = math.sqrt(sea.width * sea.height / _CELLS)
    grids = {}
    for variant in study.variants:
        results = study.results(variant)
        points = [point for _, figures in results for point in figures.sinkings]
        grids[variant] = len(points), _density(points, sea, cell) / max(1, len(results))
    hottest = max(float(grid.max()) for _, grid in grids.values()) or 1.0
    return [
        HeatMap(
            variant,
            count,
            cell,
            tuple((x * cell, y * cell, grid[x, y] / hottest) for x, y in np.argwhere(grid > hottest / 50)),
        )
        for variant, (count, grid) in grids.items()
    ]


def _density(
    points: list[Point], sea: Sea, cell: float
) -> "np.ndarray[tuple[int, ...], np.dtype[np.float64]]":
    edges = [np.arange(math.ceil(side / cell) + 1) * cell for side in (sea.width, sea.height)]
    counts = np.histogram2d([x for x, _ in points], [y for _, y in points], bins=edges)[0]
    across, down = (np.exp(-(np.subtract.outer(np.arange(n), np.arange(n)) ** 2) / 3) for n in counts.shape)
    return np.asarray(across @ counts @ down, dtype=np.float64)
