"""Arcs of fire, cut where land or fog blocks sight; and the water from which a target is raked."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import numpy as np
from pygame import Surface

from game.engine.danger.estimates import outlook_of
from game.geometry.pose import Point, offset, turn_between
from game.model.battle import Battle
from game.model.numbers import BATTERIES, Battery, Shot
from game.model.state import State, Vessel
from game.rules.gunnery import Volley, guns_of, is_mortar, reach_of
from game.rules.sight import ARC_CENTRES, HALF_ARC
from game.story.words import needing
from game.ui.art.palette import FIRE, MOVE
from game.ui.battle import plotting
from game.ui.battle.lettering import whole_labels
from game.ui.sea.camera import Camera

_SLIVER, _ROOM_TO_WRITE = 3, 22  # degrees
_RAYS = 31


class Wedge:
    """What a vessel's guns see from a point, to either side of a heading."""

    def __init__(
        self,
        battle: Battle,
        state: State,
        vessel: Vessel,
        origin: Point,
        heading: float,
        half: float,
        far: float,
        lob: bool,
    ) -> None:
        self.origin, self._headings = origin, np.linspace(heading - half, heading + half, _RAYS)
        self._view = outlook_of(battle, state, vessel).view(origin, np.radians(self._headings), far, lob)

    def sees(self, heading: float, distance: float) -> bool:
        return bool(np.interp(heading, self._headings, self._view) >= distance)

    def _rays(self) -> list[tuple[float, float]]:
        return list(zip(self._headings.tolist(), self._view.tolist(), strict=True))

    def outline(self, far: float) -> list[Point]:
        return [
            self.origin,
            *(offset(self.origin, way, min(far, view)) for way, view in self._rays()),
            self.origin,
        ]

    def rims(self, distance: float) -> list[list[Point]]:
        """The parts that are in sight of the line at a range."""
        runs = groupby(self._rays(), key=lambda ray: ray[1] >= distance)
        return [[offset(self.origin, way, distance) for way, _ in run] for seen, run in runs if seen]


def wedge_of(battle: Battle, state: State, vessel: Vessel, battery: Battery, far: float) -> Wedge:
    heading, lob = vessel.pose.heading + ARC_CENTRES[battery], is_mortar(battle, vessel.id, battery)
    return Wedge(battle, state, vessel, vessel.pose.point, heading, HALF_ARC, far, lob)


@dataclass
class Arcs:
    """Lines and areas in inches, and words at points."""

    firing: list[list[Point]] = field(default_factory=list)
    near: list[list[Point]] = field(default_factory=list)
    edges: list[list[Point]] = field(default_factory=list)
    faint: list[list[Point]] = field(default_factory=list)
    gauge: list[list[Point]] = field(default_factory=list)
    labels: list[tuple[str, str, Point]] = field(default_factory=list)

    def draw(self, surface: Surface, camera: Camera, scale: float, *, steering: bool) -> None:
        """While `steering`, those that would fire are only outlined, so as not to hide the move area."""
        for areas, faint in ((self.near, True), ([] if steering else self.firing, False)):
            for area in areas:
                plotting.hatched(surface, camera, area, scale, faint=faint)
        for lines, faint in ((self.faint, True), (self.edges + self.firing * steering, False)):
            for line in lines:
                plotting.outline(surface, camera, line, scale, faint=faint)
        for line in self.gauge:
            plotting.dashed(surface, camera, line, scale / 2, MOVE)
        surface.fblits(list(whole_labels(camera, self.labels, scale)))


def arcs_of(battle: Battle, state: State, vessel_id: str, shot: Shot, volleys: Sequence[Volley]) -> Arcs:
    """The arcs of the volleys, out to their range bands. With none, a vessel's loaded batteries in full."""
    arcs, vessel = Arcs(), state.vessels[vessel_id]
    bands = [limit for limit, _ in battle.numbers.gun_bands]
    # A squadron's arcs lie over one another, so one stands for each side.
    for volley in {each.fire.battery: each for each in reversed(volleys)}.values():
        band = next((limit for limit in bands if volley.range <= limit), volley.range)
        wedge = wedge_of(battle, state, state.vessels[volley.fire.vessel], volley.fire.battery, band)
        arcs.firing.append(wedge.outline(band))
    spent = state.activation.fired if state.activation else ()
    for battery in () if volleys else BATTERIES:
        mortar, guns = is_mortar(battle, vessel.id, battery), guns_of(battle, vessel, battery)
        # Beside two broadsides, the bow's arc is simply the gap between them.
        plain = battery == "bow" and not mortar and guns_of(battle, vessel, "port") >= guns
        if not guns or plain or (vessel.id, battery) in spent:
            continue
        reach = reach_of(battle, vessel.id, battery, shot)
        wedge = wedge_of(battle, state, vessel, battery, reach)
        arcs.edges.append(wedge.outline(reach))
        for band in battle.numbers.lob_range[:1] if mortar else [band for band in bands if band < reach]:
            arcs.faint += wedge.rims(band)
        if not mortar:
            arcs.near.append(wedge.outline(min(bands[0], reach)))
            _add_needs(arcs, battle, state, wedge, vessel.pose.heading + ARC_CENTRES[battery], reach)
    return arcs


def sectors(battle: Battle, state: State, heading: float) -> list[tuple[float, float, bool]]:
    """A battery's arc cut where the weather gauge begins and ends: (from, to, whether it has the gauge)."""
    downwind, angle = turn_between(heading, state.wind_from + 180), battle.numbers.gauge_angle
    cuts = [cut for cut in (downwind - angle, downwind + angle) if angle and abs(cut) < 45 - _SLIVER]
    return [
        (heading + first, heading + last, abs((first + last) / 2 - downwind) < angle)
        for first, last in pairwise([-45, *cuts, 45])
    ]


def _add_needs(arcs: Arcs, battle: Battle, state: State, wedge: Wedge, heading: float, reach: float) -> None:
    """The number needed in each range band: one better, and paler, where the shot goes down the wind."""
    numbers = battle.numbers
    cut_up, whole = sectors(battle, state, heading), [(heading - HALF_ARC, heading + HALF_ARC, False)]
    for first, _, _ in cut_up[1:]:
        if wedge.sees(first, far := min(reach, numbers.gauge_range)):
            arcs.gauge.append([wedge.origin, offset(wedge.origin, first, far)])
    for limit, needs in numbers.bands_to(reach):
        for first, last, gauge in cut_up if limit <= numbers.gauge_range else whole:
            middle = (first + last) / 2
            if last - first >= _ROOM_TO_WRITE and wedge.sees(middle, limit - 0.8):
                words = f"{needing(max(2, needs - 1))} downwind" if gauge else needing(needs)
                arcs.labels.append(
                    (words, MOVE if gauge else FIRE, offset(wedge.origin, middle, limit - 0.8))
                )


def raking_water(
    battle: Battle, state: State, vessel: Vessel, shot: Shot, water: Sequence[Sequence[Point]]
) -> Iterator[list[Point] | None]:
    """The parts of a vessel's reach that lie off an enemy's bow or stern, in sight within two range bands."""
    far, wedges = battle.numbers.bands_to(battle.numbers.shot_reach[shot])[:2][-1][0], []
    for target in state.afloat():
        ship, at = battle.ships[target.id], target.pose.point
        near = any(math.dist(point, at) < far + ship.length / 2 for part in water for point in part[::4])
        if near and battle.hostile(vessel.fleet, target.fleet) and "armoured" not in ship.traits:
            for heading in (target.pose.heading, target.pose.heading + 180):
                out = far + ship.length / 2
                wedges.append(
                    Wedge(battle, state, vessel, at, heading, battle.numbers.rake_angle, out, False).outline(
                        out
                    )
                )
                yield None
    yield from plotting.overlap(wedges, water)
