"""Danger over the whole sea: the estimates behind `threats`, for a vessel placed in each cell of a grid.

Land and fog block fire here, but other ships do not.
"""

import math
from collections.abc import Iterator

import numpy as np

from game.engine.danger.estimates import Quarry, expected_hits, gun_reach, quarry_of, view_from
from game.engine.danger.reachable import reachable
from game.engine.danger.threats import about_to_act
from game.geometry.arrays import Floats, Poses, distances_to
from game.geometry.capsule import hull_at
from game.geometry.pose import Pose
from game.model.battle import Battle
from game.model.state import State, Vessel
from game.rules.gunnery import is_mortar
from game.rules.units import vessels_of

#: The side of a cell, in inches.
CELL = 1.5
_RAYS = 90
# Poses are as one within so many inches, and within a twelfth of a turn.
_ALIKE, _HEADINGS = 2.0, 12


def blank_chart(battle: Battle) -> Floats:
    """By [column, row]."""
    return np.zeros((math.ceil(battle.sea.width / CELL), math.ceil(battle.sea.height / CELL)), np.float32)


def charting(battle: Battle, state: State, enemies: list[str], target: str, chart: Floats) -> Iterator[None]:
    """Add to a chart the hits that `target` could expect from these units, a little at a time."""
    for unit in enemies:
        acting = about_to_act(state, unit)
        for vessel in vessels_of(battle, state, unit):
            yield from _chart_vessel(battle, acting, vessel, target, chart)


def _chart_vessel(battle: Battle, state: State, vessel: Vessel, target: str, chart: Floats) -> Iterator[None]:
    found, open, _ = reachable(battle, state, vessel)
    x, y, heading = (each[np.append(np.flatnonzero(open), -1)] for each in found.poses)
    place = (x // _ALIKE) * 1000 + y // _ALIKE
    kept = np.unique(
        place * _HEADINGS + np.rint(heading * _HEADINGS / math.tau) % _HEADINGS, return_index=True
    )[1]
    quarry, worst = quarry_of(battle, state, target), np.zeros_like(chart)
    reach, lob = gun_reach(battle, vessel) + quarry.length / 2, is_mortar(battle, vessel.id, "bow")
    rays = np.arange(_RAYS, dtype=np.float32) * np.float32(math.tau / _RAYS)
    for here in np.unique(place[kept]):
        alike = kept[place[kept] == here]
        origin = float(x[alike[0]]), float(y[alike[0]])
        cells = tuple(
            slice(max(0, int((at - reach) / CELL)), min(size, int((at + reach) / CELL) + 1))
            for at, size in zip(origin, chart.shape, strict=True)
        )
        cx, cy = (np.mgrid[cells].astype(np.float32) + 0.5) * CELL
        ray = np.rint(np.arctan2(cx - origin[0], origin[1] - cy) * _RAYS / math.tau).astype(int) % _RAYS
        views = [
            view_from(battle, state, vessel, origin, rays, reach, each)[ray]
            for each in (False, True)[: 1 + lob]
        ]
        poses = Poses(*(each[alike, None, None] for each in (x, y, heading)))
        hits = expected_hits(battle, state, vessel, poses, quarry._replace(x=cx, y=cy), views)
        worst[cells] = np.maximum(worst[cells], hits.max(0))
        yield
    if "ram" in battle.ships[vessel.id].traits:
        worst += _ramming(battle, vessel, Poses(x, y, heading), quarry, chart.shape)
    chart += worst


def _ramming(battle: Battle, vessel: Vessel, poses: Poses, quarry: Quarry, shape: tuple[int, ...]) -> Floats:
    """The hits in each cell in which the quarry would lie against its bow, after a long enough run."""
    numbers, bow = battle.numbers, battle.ships[vessel.id].length / 2
    run = np.hypot(poses.x - vessel.pose.x, poses.y - vessel.pose.y) >= numbers.ram_run
    x, y, heading = (each[run][::2, None, None] for each in poses)
    cx, cy = (np.indices(shape, np.float32) + 0.5) * CELL
    hull = hull_at(Pose(0, 0, math.degrees(quarry.heading)), quarry.length, quarry.beam)
    struck = distances_to(hull, x + bow * np.sin(heading) - cx, y - bow * np.cos(heading) - cy) < CELL / 3
    return np.asarray(struck.any(0) * np.float32(numbers.ram_dice * (7 - numbers.ram_needs) / 6))
