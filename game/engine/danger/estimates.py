"""Rough figures for many poses at once. They only choose what the real rules are asked, and shade the sea."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.arrays import Floats, Poses
from game.geometry.capsule import Capsule
from game.geometry.pose import Point
from game.geometry.terrain import Terrain
from game.model.battle import Battle
from game.model.numbers import Battery
from game.model.state import State, Vessel
from game.rules.gunnery import dice_of, firer_modifiers, is_mortar, reach_of, target_modifiers
from game.rules.sight import fog_before, walls_of


class Quarry(NamedTuple):
    """What is shot at: a vessel or a monster, at one place or at many."""

    x: Floats | float
    y: Floats | float
    heading: float
    length: float
    beam: float
    rakeable: bool = False
    easier: int = 0


def quarry_of(battle: Battle, state: State, target: str) -> Quarry:
    if monster := state.hazards.get(target):
        return Quarry(*monster.at, 0, 2 * monster.radius, 2 * monster.radius)
    vessel, ship = state.vessels[target], battle.ships[target]
    easier = -sum(change for _, change in target_modifiers(battle, state, vessel))
    x, y, heading = vessel.pose
    return Quarry(x, y, math.radians(heading), ship.length, ship.beam, "armoured" not in ship.traits, easier)


def gun_reach(battle: Battle, vessel: Vessel) -> float:
    """The furthest from its centre that it can do harm."""
    blast = battle.numbers.blast_range * ("fireship" in battle.ships[vessel.id].traits)
    return max(reach_of(battle, vessel.id, "bow"), reach_of(battle, vessel.id, "port"), blast)


def expected_hits(
    battle: Battle, state: State, vessel: Vessel, poses: Poses, quarry: Quarry, views: Sequence[Floats] = ()
) -> Floats:
    """Of round shot, or of a fireship's blast, from each pose.

    `views` are how far its guns, and then its mortar, can see towards the target; with none, all the way.
    """
    numbers, radius, spine = battle.numbers, quarry.beam / 2, (quarry.length - quarry.beam) / 2
    dx, dy, sin, cos = quarry.x - poses.x, quarry.y - poses.y, np.sin(poses.heading), np.cos(poses.heading)
    east, south = math.sin(quarry.heading), -math.cos(quarry.heading)
    apart, along = np.hypot(dx, dy), dx * east + dy * south

    # The target's two ends and its nearest point stand for all of it.
    shifts = np.stack(
        [np.full_like(along, -spine), np.full_like(along, spine), np.clip(-along, -spine, spine)]
    )
    px, py = dx + shifts * east, dy + shifts * south
    ahead, aside, away = px * sin - py * cos, np.abs(px * cos + py * sin), np.hypot(px, py) - radius
    margin = radius * math.sqrt(2)
    arcs: dict[Battery, Floats] = {"port": aside - np.abs(ahead), "bow": ahead - aside}

    wind = math.radians(state.wind_from)
    downwind = dy * math.cos(wind) - dx * math.sin(wind) >= apart * math.cos(
        math.radians(numbers.gauge_angle)
    )
    raking = (np.abs(along) >= apart * math.cos(math.radians(numbers.rake_angle))) & quarry.rakeable
    # Whether it will straggle depends on where its mates go.
    harder = (
        sum(by for why, by in firer_modifiers(battle, state, vessel) if why != "straggler") - quarry.easier
    )
    limits = [limit for limit, _ in numbers.range_bands]
    banded = np.array([*(needs for _, needs in numbers.range_bands), 6], np.float32)

    hits = np.zeros_like(apart)
    for battery, within in arcs.items():
        if not (dice := dice_of(battle, vessel, battery, False)[0]):
            continue
        distance = np.where(within > -margin, away, np.float32(np.inf)).min(0)
        bears, mortar = (
            distance <= reach_of(battle, vessel.id, battery),
            is_mortar(battle, vessel.id, battery),
        )
        if mortar:
            bears &= distance >= numbers.lob_range[0]
        if views:
            bears &= distance <= views[mortar]
        needs = np.float32(numbers.lob_needs) if mortar else banded[np.searchsorted(limits, distance)]
        needs = needs + harder - (downwind & (distance <= numbers.gauge_range * bool(numbers.gauge_angle)))
        more = 0 if mortar else dice_of(battle, vessel, battery, True)[0] - dice
        hits += bears * (dice + raking * np.float32(more)) * (7 - np.clip(needs, 2, 6)) / 6
    if "fireship" in battle.ships[vessel.id].traits:
        blast = numbers.blast_dice * (7 - numbers.blast_needs) / 6
        hits = np.maximum(hits, (away[2] <= numbers.blast_range) * np.float32(blast))
    return np.asarray(hits)


class Outlook(NamedTuple):
    """What limits a vessel's sight, apart from other ships."""

    land: Terrain
    walls: float
    fog: tuple[Capsule, ...]
    fog_sight: float

    def view(self, origin: Point, headings: Floats, far: float, lob: bool = False) -> Floats:
        """How far it would see from a point, on each heading, up to `far`."""
        east, south, walls = np.sin(headings), -np.cos(headings), self.walls
        view = np.full_like(east, far) if lob else self.land.rays(origin, east, south, walls, far)
        if walls and not lob:
            view[self.land.within(origin[0] + east * walls, origin[1] + south * walls, 0)] = walls
        for bank in self.fog:
            dx, dy = bank.ax - origin[0], bank.ay - origin[1]
            if math.hypot(dx, dy) > far + bank.radius:
                continue
            along, inside = dx * east + dy * south, bank.radius**2 - (dx * south - dy * east) ** 2
            chord = np.sqrt(np.maximum(inside, 0))
            enters = np.maximum(along - chord, self.fog_sight)
            view = np.where((inside > 0) & (along + chord > 0), np.minimum(view, enters), view)
        return view


def outlook_of(battle: Battle, state: State, vessel: Vessel) -> Outlook:
    fog = tuple(bank for _, bank in fog_before(battle, state, vessel))
    return Outlook(battle.land, walls_of(battle, vessel), fog, battle.numbers.fog_sight)
