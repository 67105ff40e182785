"""Tables of the hits that a vessel can expect after its best move, for any place of the target.

They ignore what is in the way. That makes asking "what could everyone do to everyone?" one look-up.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.ai.fan import Floats, fan_of
from game.model.numbers import NavalRules
from game.model.ships import ShipClass

#: The tables reach this many cells. A cell is an inch, unless the guns outrange `_USUAL_REACH`.
SPAN = 28
_USUAL_REACH = 18
#: The target's axis is kept in this many steps of half a circle, to tell when it can be raked.
AXES = 6
# From a usual target's centre to its rim, as guns see it.
_TARGET_SIZE = 1.0
# What a hit that starts a fire goes on to cost.
FLAME_BONUS = 1.5


class Arms(NamedTuple):
    """All that a table depends on."""

    broadside: int
    bow: float
    radius: float
    length: float
    bands: tuple[tuple[float, int], ...]
    #: (least range, greatest range, chance to hit), or empty.
    mortar: tuple[float, ...]
    ram_hits: float
    #: (range, expected hits), or empty.
    blast: tuple[float, ...]
    way: float
    #: The distance and the pivot.
    warp: tuple[float, float]
    stretch: float


def stretch_of(numbers: NavalRules) -> float:
    """How many times further than usual a bot must look, for the longest guns. Never less than 1."""
    return max(_USUAL_REACH, numbers.lob_range[1], numbers.shot_reach["round"]) / _USUAL_REACH


def bow_dice(ship: ShipClass) -> float:
    return ship.bow * (FLAME_BONUS if "flame" in ship.traits else 1)


def arms_of(ship: ShipClass, numbers: NavalRules) -> Arms:
    traits = ship.traits
    mortar = (*numbers.lob_range, (7 - numbers.lob_needs) / 6) if "lob" in traits else ()
    ram = numbers.ram_dice * (7 - numbers.ram_needs) / 6 if "ram" in traits else 0.0
    blast_hits = numbers.blast_dice * (7 - numbers.blast_needs) / 6
    blast = (numbers.blast_range, blast_hits) if "fireship" in traits else ()
    return Arms(
        ship.broadside,
        bow_dice(ship),
        ship.turn_radius,
        ship.length,
        numbers.bands_to(numbers.shot_reach["round"]),
        mortar,
        ram,
        blast,
        numbers.way,
        (numbers.warp_distance, numbers.warp_pivot),
        stretch_of(numbers),
    )


@lru_cache(maxsize=256)
def threat_table(arms: Arms, limit: int) -> Floats:
    """Flat, by [cells ahead + SPAN, cells to starboard, axis]. A `limit` of 0 means it cannot move."""
    fan = fan_of(arms.radius, max(limit, 1), arms.way, *arms.warp)
    moves = np.arange(len(fan.turn))
    if arms.way:
        moves = np.append(moves[: len(fan.legs)].reshape(fan.paths, fan.steps)[:, 1:], moves[-1])
    moves = moves if limit else moves[-1:]
    turn = np.radians(fan.turn[moves])[:, None, None]
    dx = (
        np.arange(-SPAN, SPAN + 1, dtype=np.float32)[None, :, None] * arms.stretch
        - fan.ahead[moves, None, None]
    )
    dy = np.arange(SPAN + 1, dtype=np.float32)[None, None, :] * arms.stretch - fan.aside[moves, None, None]
    ahead = dx * np.cos(turn) + dy * np.sin(turn)
    aside = np.abs(dy * np.cos(turn) - dx * np.sin(turn))
    distance = np.hypot(ahead, aside) - _TARGET_SIZE
    chance = np.zeros_like(distance)
    for reach, needs in reversed(arms.bands):
        chance[distance <= reach] = (7 - needs) / 6
    in_bow = ahead > aside - _TARGET_SIZE
    hits = chance * arms.broadside * (aside > np.abs(ahead) - _TARGET_SIZE)
    if arms.mortar:
        least, most, lob_chance = arms.mortar
        hits += in_bow * (distance >= least) * (distance <= most) * np.float32(arms.bow * lob_chance)
    else:
        hits += chance * in_bow * np.float32(arms.bow)
    if limit:
        hits += (np.hypot(ahead - arms.length / 2, aside) < 1.5) * np.float32(arms.ram_hits)
    if arms.blast:
        hits = np.maximum(hits, (distance <= arms.blast[0]) * np.float32(arms.blast[1]))
    line = np.rint(np.arctan2(dy, dx) * (AXES / math.pi)).astype(np.int8) % AXES
    best = np.stack([np.where(line == axis, hits * 1.4, hits).max(0) for axis in range(AXES)], -1)
    best[[0, -1]] = best[:, -1] = 0
    return np.asarray(best, np.float32).ravel()


_SHAPE = 2 * SPAN + 1, SPAN + 1, AXES
TABLE_SIZE = math.prod(_SHAPE)
_PER_RADIAN = np.float32(AXES / math.pi)


def reach_of_table(table: Floats) -> float:
    """In cells: no target further off than this falls in a cell with any hits."""
    rows, columns = np.nonzero(table.reshape(_SHAPE).any(2))
    return float(np.hypot(rows - SPAN, columns).max(initial=0)) + 1


def cells(
    dx: Floats, dy: Floats, firer_heading: Floats, target_heading: Floats, stretch: float
) -> np.ndarray:
    """Where in a table a target lies. (dx, dy) runs from firer to target, and headings are radians."""
    sin, cos = np.sin(firer_heading), np.cos(firer_heading)
    if stretch != 1:
        sin, cos = sin / stretch, cos / stretch
    ahead, aside = dx * sin - dy * cos, dx * cos + dy * sin
    # Port is the mirror of starboard.
    axis = np.rint((target_heading - firer_heading) * np.copysign(_PER_RADIAN, aside))
    place = np.rint(ahead) + SPAN, np.rint(np.abs(aside)), axis
    return np.asarray(
        np.ravel_multi_index([each.astype(np.intp) for each in place], _SHAPE, ("clip", "clip", "wrap"))
    )
