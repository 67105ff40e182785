"""Danger over the whole sea: the estimates behind `threats`, for a vessel placed in each cell of a grid.

Land and fog block fire here, but other ships do not.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from game.engine.danger.estimates import Outlook, Quarry, expected_hits, gun_reach, outlook_of, quarry_of
from game.engine.danger.reachable import reachable
from game.engine.danger.threats import about_to_act
from game.geometry.arrays import Floats, Poses, distances_to
from game.geometry.capsule import Capsule, hull_at
from game.geometry.pose import Point, Pose
from game.model.battle import Battle
from game.model.state import State, Vessel
from game.model.steps import Steps
from game.rules.gunnery import is_mortar
from game.rules.units import crippled, vessels_of

#: The side of a cell, in inches.
CELL = 1.5
_RAYS = 90
_ALIKE = 2.0  # Places are as one within so many inches.
# A pattern of hits serves for one of so many headings, and of so many spots across a cell.
_TURNS, _SPOTS = 24, 2
_BATCH, _STATIONS_A_STEP = 4, 3

_Spot = tuple[int, int]


def blank_chart(battle: Battle) -> Floats:
    """By [column, row]."""
    return np.zeros((math.ceil(battle.sea.width / CELL), math.ceil(battle.sea.height / CELL)), np.float32)


def charting(battle: Battle, state: State, enemies: list[str], target: str, chart: Floats) -> Iterator[None]:
    """Add to a chart the hits that `target` could expect from these units, a little at a time."""
    quarry, patterns = quarry_of(battle, state, target), dict[object, _Patterns]()
    for unit in enemies:
        acting = about_to_act(state, unit)
        for vessel in vessels_of(battle, state, unit):
            ship = battle.ships[vessel.id]
            guns = ship, crippled(ship, vessel.hull), vessel.conditions, ship.anchored and vessel.id
            if guns not in patterns:
                patterns[guns] = _Patterns(battle, acting, vessel, quarry)
            yield from _chart_vessel(battle, acting, vessel, patterns[guns], chart)


class _Patterns:
    """The hits in the cells round a vessel in open water. They serve for every vessel with the same guns."""

    def __init__(self, battle: Battle, state: State, vessel: Vessel, quarry: Quarry) -> None:
        self._firer, self.quarry = (battle, state, vessel), quarry
        self.reach = gun_reach(battle, vessel)
        #: In cells, to each side of the vessel's own.
        self.span = math.ceil((self.reach + quarry.length / 2) / CELL)
        ship = battle.ships[vessel.id]
        #: One that cannot turn has a pattern for its very heading.
        self.north = math.radians(vessel.pose.heading) * ship.anchored
        self._blast = battle.numbers.blast_range * ("fireship" in ship.traits)
        self._sights: dict[_Spot, tuple[Floats, Floats, Floats, NDArray[np.intp]]] = {}
        self._hits: dict[tuple[_Spot, int, bool], Floats] = {}

    def sights(self, spot: _Spot) -> tuple[Floats, Floats, Floats, NDArray[np.intp]]:
        """For each cell: its offset, how far must be seen to hit the quarry there, and along which ray."""
        if spot not in self._sights:
            cells = np.indices((2 * self.span + 1,) * 2, np.float32) - self.span + 0.5
            x, y = ((cells[axis] - (spot[axis] + 0.5) / _SPOTS) * CELL for axis in (0, 1))
            away = distances_to(_hull_of(self.quarry), x, y)
            ray = np.rint(np.arctan2(x, -y) * _RAYS / math.tau).astype(np.intp) % _RAYS
            self._sights[spot] = x, y, np.minimum(away, self.reach) * (away > self._blast), ray
        return self._sights[spot]

    def hits(self, spot: _Spot, headings: Iterable[int], lob: bool) -> Steps[Floats]:
        """Of its guns or of its mortar, on the best of these headings."""
        found = []
        for heading in headings:
            batch, index = divmod(heading, _BATCH)
            if (spot, batch, lob) not in self._hits:
                x, y, *_ = self.sights(spot)
                turns = (np.arange(_BATCH, dtype=np.float32) + batch * _BATCH)[:, None, None]
                poses = Poses(turns * 0, turns * 0, turns * (math.tau / _TURNS) + self.north)
                views = [np.full(1, np.inf if each == lob else -np.inf, np.float32) for each in (False, True)]
                self._hits[spot, batch, lob] = expected_hits(
                    *self._firer, poses, self.quarry._replace(x=x, y=y), views
                )
                yield
            found.append(self._hits[spot, batch, lob][index])
        return np.asarray(reduce(np.maximum, found))


def _hull_of(quarry: Quarry) -> Capsule:
    return hull_at(Pose(0, 0, math.degrees(quarry.heading)), quarry.length, quarry.beam)


def _stations(poses: Poses, north: float) -> Iterable[tuple[Point, Iterable[int]]]:
    """The places among some poses that are not alike, and the headings at each."""
    found: dict[Point, tuple[Point, set[int]]] = {}
    turns = np.rint((poses.heading - north) * _TURNS / math.tau).astype(int) % _TURNS
    for x, y, turn in zip(poses.x.tolist(), poses.y.tolist(), turns.tolist(), strict=True):
        found.setdefault((x // _ALIKE, y // _ALIKE), ((x, y), set()))[1].add(turn)
    return found.values()


# Most vessels are where they were for the last chart.
@lru_cache(maxsize=4096)
def _view(outlook: Outlook, origin: Point, far: float, lob: bool) -> Floats:
    return outlook.view(origin, np.arange(_RAYS, dtype=np.float32) * np.float32(math.tau / _RAYS), far, lob)


def _chart_vessel(
    battle: Battle, state: State, vessel: Vessel, patterns: _Patterns, chart: Floats
) -> Iterator[None]:
    found, open, _ = reachable(battle, state, vessel)
    poses = Poses(*(each[np.append(np.flatnonzero(open), -1)] for each in found.poses))
    outlook, side = outlook_of(battle, state, vessel), 2 * patterns.span + 1
    worst = np.zeros([size + side for size in chart.shape], np.float32)
    lobs = (False, True)[: 1 + is_mortar(battle, vessel.id, "bow")]
    for count, (origin, headings) in enumerate(_stations(poses, patterns.north)):
        if count % _STATIONS_A_STEP == 0:
            yield
        (column, across), (row, down) = (
            divmod(int(min(max(at / CELL, 0), size) * _SPOTS), _SPOTS)
            for at, size in zip(origin, chart.shape, strict=True)
        )
        *_, away, ray = patterns.sights((across, down))
        hits: Floats | float = 0
        for lob in lobs:
            pattern = yield from patterns.hits((across, down), headings, lob)
            hits = hits + pattern * (away <= _view(outlook, origin, patterns.reach, lob)[ray])
        cells = worst[column : column + side, row : row + side]
        np.maximum(cells, hits, out=cells)
    chart += worst[patterns.span :, patterns.span :][: chart.shape[0], : chart.shape[1]]
    if "ram" in battle.ships[vessel.id].traits:
        yield
        _add_ramming(battle, vessel, poses, patterns.quarry, chart)


def _add_ramming(battle: Battle, vessel: Vessel, poses: Poses, quarry: Quarry, chart: Floats) -> None:
    """The hits in each cell in which the quarry would lie against its bow, after a long enough run."""
    numbers, bow = battle.numbers, battle.ships[vessel.id].length / 2
    runs = np.hypot(poses.x - vessel.pose.x, poses.y - vessel.pose.y)
    x, y, heading = (each[runs >= numbers.ram_run][::2, None, None] for each in poses)
    reach = float(runs.max()) + bow + quarry.length / 2 + CELL
    cells = tuple(
        slice(max(0, int((at - reach) / CELL)), min(size, int((at + reach) / CELL) + 1))
        for at, size in zip(vessel.pose.point, chart.shape, strict=True)
    )
    cx, cy = (np.mgrid[cells].astype(np.float32) + 0.5) * CELL
    away = distances_to(_hull_of(quarry), x + bow * np.sin(heading) - cx, y - bow * np.cos(heading) - cy)
    chart[cells] += (away < CELL / 3).any(0) * np.float32(numbers.ram_dice * (7 - numbers.ram_needs) / 6)
