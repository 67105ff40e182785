"""All the vessels on the water."""

import time
from collections.abc import Iterator

import shapely
from pygame import Vector2

from game.model.battle import Battle
from game.model.state import State
from game.ui.art.coast import Coast
from game.ui.art.palette import FIRE, IVORY, MOVE
from game.ui.sea.highlights import Highlights
from game.ui.sea.hull_sprite import HullSprite
from game.ui.sea.pen import Pen

HALO = {"selected": MOVE, "nominated": "#ffd65a", "hovered": IVORY, "selectable": IVORY}
_REPAINT_SECONDS = 0.001  # No new picture is begun after this much of a frame has gone on them.


class Fleet:
    """The sprites of every vessel, whichever side it is on."""

    def __init__(self, battle: Battle, state: State, coast: Coast) -> None:
        self._coast = coast
        self.sprites = {
            vessel.id: HullSprite(vessel, battle.ships[vessel.id], battle.fleet(vessel.fleet).colour)
            for vessel in state.vessels.values()
        }
        self._in_view: list[HullSprite] = []
        self._turn = 0
        self.finished = False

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

    def prepare(self, pen: Pen, wind_from: float) -> None:
        """Find what is in view, and repaint as many of its stale pictures as a frame can afford."""
        self._in_view = sorted(
            (s for s in self if pen.sees(s.pose, s.ship.length * 1.3)), key=lambda s: s.pose.y
        )
        stale = [
            (s.staleness(bearing, pen.camera), s, bearing)
            for s in self._in_view
            for bearing in [s.bearing(wind_from)]
        ]
        stale = [entry for entry in stale if entry[0]]
        self.finished = not stale
        if not stale:
            return
        self._turn = (self._turn + 1) % len(stale)
        deadline = time.perf_counter() + _REPAINT_SECONDS
        for need, sprite, bearing in sorted(
            stale[self._turn :] + stale[: self._turn], key=lambda entry: -entry[0]
        ):
            if need < 3 and time.perf_counter() > deadline:
                break
            trail = shapely.LineString([tuple(sprite.spot(-0.5)), tuple(sprite.spot(-1.05))])
            sprite.sea_astern = not self._coast.land.region.intersects(trail)
            sprite.repaint(bearing, pen.camera.scale)

    def draw_below(self, pen: Pen) -> None:
        lively = pen.camera.scale > 16
        for sprite in self._in_view:
            sprite.draw_below(pen)
            if lively and sprite.sea_astern and not sprite.leaving:
                _draw_ripples(pen, sprite)

    def draw(self, pen: Pen, highlights: Highlights) -> None:
        for sprite in self._in_view:
            kind = highlights.of_unit(sprite.vessel.unit)
            halo = FIRE if sprite.vessel.id == highlights.targeted else HALO.get(kind, "")
            sprite.draw(pen, halo, 0.3 + 0.45 * pen.pulse(1.4) if kind == "selectable" else 1)
            if sprite.vessel.afloat and sprite.vessel.conditions:
                _draw_conditions(pen, sprite)


def _draw_ripples(pen: Pen, sprite: HullSprite) -> None:
    """Foam that slides aft along each side, so that a ship at rest still rides the water."""
    for side in (-1, 1):
        age = (pen.clock / 3.1 + side / 4 + sprite.ship.length + sprite.pose.y) % 1
        at = sprite.spot(0.35 - 1.25 * age, side * (0.85 + 0.5 * age))
        pen.puff("foam1", at, sprite.ship.beam * (0.55 + 0.4 * age), 1.8 * age * (1 - age))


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
