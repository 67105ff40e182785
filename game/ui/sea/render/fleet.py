"""All the vessels on the water."""

import math
from collections import deque
from collections.abc import Iterator, Mapping

import shapely
from pygame import Vector2

from game.geometry.pose import Pose
from game.model.battle import Battle
from game.model.state import State, Vessel
from game.ui.art.coast import Coast
from game.ui.art.svg import polar
from game.ui.sea.highlights import Highlights
from game.ui.sea.render.hull_sprite import HullSprite
from game.ui.sea.render.pen import Pen

_ADRIFT = 0.4  # Inches that a vessel may get ahead of its wake.
_FEW = 24  # With more vessels than this in view, nobody misses their ripples.
_CLOSER, _CLOSEST = 2, 44  # Vessels are painted ahead for such a zoom, up to so many design pixels an inch.


class HullSprites:
    """The sprites of every vessel, whichever side it is on."""

    def __init__(self, battle: Battle, state: State, coast: Coast) -> None:
        #: Whether every vessel in view is painted for the camera's scale.
        self.sharp = False
        self._coast = coast
        self.sprites = {
            vessel.id: HullSprite(vessel, battle.ships[vessel.id], battle.fleet(vessel.fleet).colour)
            for vessel in state.vessels.values()
        }
        self._in_view: list[HullSprite] = []
        self._turn = 0
        self._job: Iterator[None] | None = None
        self._waiting: Iterator[Iterator[None]] = iter(())
        self._lit = Highlights()
        self._enlarging: Iterator[None] | None = None
        self._closer = 0.0

    def __iter__(self) -> Iterator[HullSprite]:
        return (sprite for sprite in self.sprites.values() if sprite.shown)

    def follow(self, state: State) -> None:
        """Take on a state's damage and losses, leaving poses to the animations."""
        for vessel in state.vessels.values():
            self.sprites[vessel.id].vessel = vessel

    def rest(self) -> None:
        """Put every vessel where and how its state says."""
        for sprite in self.sprites.values():
            sprite.pose, sprite.recoil = sprite.vessel.pose, Vector2()
            sprite.alpha, sprite.sunk, sprite.flash, sprite.stroke, sprite.leaving = 1, 0, 0, 0, False

    def prepare(self, pen: Pen, wind_from: float, highlights: Highlights) -> None:
        """Find what is in view, and which of it is to be repainted."""
        camera = pen.camera
        self._in_view = [sprite for sprite in self if pen.sees(sprite.pose, sprite.ship.length)]
        self._closer = min(camera.goal_scale * _CLOSER, _CLOSEST * camera.ui_scale)
        self._in_view.sort(key=lambda sprite: sprite.pose.y)
        if highlights != self._lit:
            self._lit = highlights
            for sprite in self.sprites.values():
                sprite.halo = _halo(highlights, sprite.vessel)
        stale = [(need, sprite) for sprite in self._in_view if (need := sprite.staleness(wind_from, camera))]
        # Varying the order keeps one turning ship from starving the rest.
        self._turn = (self._turn + 1) % max(1, len(stale))
        waiting = deque(sorted(stale[self._turn :] + stale[: self._turn], key=lambda entry: -entry[0]))
        while waiting and (pen.patient or waiting[0][0] == 4):
            deque(self._repaint(waiting.popleft()[1], wind_from, pen), 0)
        self.sharp = all(sprite.sharp_at(camera.scale) for _, sprite in waiting)
        if self._turn % 3 == 2 and waiting and waiting[-1][0] > 1:
            waiting.reverse()
        self._waiting = (self._repaint(sprite, wind_from, pen) for _, sprite in waiting)

    def errand(self) -> bool:
        """Paint a little of a vessel whose pictures are stale."""
        self._job = self._job or next(self._waiting, None)
        if self._job is None:
            return False
        if next(self._job, True):
            self._job = None
        return True

    def errand_ahead(self) -> bool:
        """Paint a little of a vessel larger than it is shown, so that a zoom need only shrink that."""
        if self._enlarging is None and self.sharp:
            self._enlarging = next(
                filter(None, (each.enlarging(self._closer) for each in self._in_view)), None
            )
        if self._enlarging is None:
            return False
        if next(self._enlarging, True):
            self._enlarging = None
        return True

    def _repaint(self, sprite: HullSprite, wind_from: float, pen: Pen) -> Iterator[None]:
        xs, ys = zip(*(sprite.spot(along) for along in (-0.6, -0.85, -1.1)), strict=True)
        land = self._coast.land.region
        sprite.sea_astern = not shapely.contains_xy(land, xs, ys).any()
        if not sprite.makes_way:
            sprite.surf = [at for at in _waterline(sprite) if not shapely.contains_xy(land, at.x, at.y)]
        return sprite.repaint(wind_from, pen.camera.goal_scale, afresh=pen.patient)

    def painting_wakes(self, pen: Pen, drawn: dict[str, Pose]) -> Iterator[None]:
        """Draw the wakes and shadows of vessels that are not about to move, and note each in `drawn`."""
        for sprite in list(self):
            resting = not sprite.leaving and sprite.alpha == 1 and sprite.pose == sprite.vessel.pose
            idle = resting and sprite.vessel.unit != self._lit.selected
            if idle and sprite.painted and pen.sees(sprite.pose, sprite.ship.length):
                sprite.draw_below(pen)
                drawn[sprite.vessel.id] = sprite.pose
                yield

    def draw_below(self, pen: Pen, drawn: Mapping[str, Pose]) -> None:
        """The ripples, and the wakes that have not been `drawn` already."""
        lively = pen.camera.scale > 16 and len(self._in_view) <= _FEW
        for sprite in self._in_view:
            lay = drawn.get(sprite.vessel.id)
            if lay is None or (lay is not sprite.pose and math.dist(lay.point, sprite.pose.point) > _ADRIFT):
                sprite.draw_below(pen)
            if not lively or sprite.leaving:
                continue
            if not sprite.makes_way:
                _draw_surf(pen, sprite)
            elif sprite.sea_astern and sprite.ship.length > 3:
                _draw_ripples(pen, sprite)

    def draw(self, pen: Pen) -> None:
        """Every halo first, so that none lies over a neighbour."""
        for sprite in self._in_view:
            sprite.draw_halo(pen, 0.8 + 0.2 * pen.pulse(1.4) if sprite.halo == "selectable" else 1)
        for sprite in self._in_view:
            sprite.draw(pen)
            if sprite.vessel.conditions and sprite.vessel.afloat:
                _draw_conditions(pen, sprite)


def _halo(lit: Highlights, vessel: Vessel) -> str:
    """A target has its brackets, so one that threatens still looks it."""
    if vessel.unit in lit.threatening:
        return "threatening"
    if vessel.id == lit.targeted:
        return "targeted"
    kind = lit.of_unit(vessel.unit)
    return "offered" if kind == "hovered" and vessel.unit in lit.selectable else kind


def _draw_ripples(pen: Pen, sprite: HullSprite) -> None:
    """Foam that slides aft along each side, so that a ship at rest still rides the water."""
    for side in (-1, 1):
        age = (pen.clock / 3.1 + side / 4 + sprite.ship.length + sprite.pose.y) % 1
        at = sprite.spot(0.35 - 1.25 * age, side * (0.85 + 0.5 * age))
        pen.puff("foam1", at, sprite.ship.beam * (0.55 + 0.4 * age), 1.8 * age * (1 - age))


def _waterline(sprite: HullSprite) -> list[Vector2]:
    """Points round a building's foot, or a few along a ship's sides."""
    if sprite.model.building:
        return [sprite.at + polar(sprite.ship.length * 0.52, angle) for angle in range(0, 360, 24)]
    return [sprite.spot(along, side) for along in (-0.3, 0.1) for side in (-0.9, 0.9)]


def _draw_surf(pen: Pen, sprite: HullSprite) -> None:
    """Foam that swells and ebbs where it lies."""
    for i, at in enumerate(sprite.surf):
        pen.puff(f"foam{i % 2}", at, sprite.ship.length**0.5 * 0.6, 0.3 + 0.45 * pen.pulse(3.1, i * 0.37))


def _draw_conditions(pen: Pen, sprite: HullSprite) -> None:
    conditions, size = sprite.vessel.conditions, sprite.ship.beam**0.5
    for i in range(min(5, conditions.count("fire") * 3)):
        at = sprite.spot((0.04, -0.3, 0.3, -0.12, 0.18)[i], (-1) ** i * 0.4) + sprite.deck
        flicker = pen.pulse(0.31 + i * 0.07, i * 0.3)
        pen.puff("glow#ff8a2a", at, size * 2.2, 0.35 + 0.2 * flicker)
        height = size * (0.8 + 0.22 * flicker)
        pen.puff("flame", at - Vector2(0, height * 0.35), height, 1, 20 * pen.pulse(0.53, i * 0.4) - 10)
    if "leak" in conditions:
        age = pen.clock / 1.3 % 1
        pen.puff("ring", sprite.spot(-0.1, 1.1), size * (0.6 + 1.4 * age), 1 - age)
    if "blessed" in conditions:
        for i, along in enumerate((-0.3, 0, 0.3)):
            at = sprite.spot(along) + sprite.deck * 2
            pen.puff("glow#7fd4ff", at, size * 1.7, 0.45 + 0.4 * pen.pulse(0.9, i / 3))
            pen.puff("spark", at, size * 0.7, 0.6 + 0.4 * pen.pulse(0.37, i / 3))
