"""Everything that an event has put on the sea, and the warnings that come first."""

import math
import random
from collections.abc import Container, Iterator
from functools import lru_cache, partial
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.capsule import Capsule, circle
from game.model.battle import Battle
from game.model.readout import Areas
from game.model.state import Hazard, State
from game.ui.art import puffs, ships
from game.ui.art.fields import stamp
from game.ui.art.palette import INK, IVORY
from game.ui.art.picture import Picture
from game.ui.art.ships import Bearing
from game.ui.art.svg import polar
from game.ui.sea.camera import Camera
from game.ui.sea.render import monsters
from game.ui.sea.render.hazard_sprite import HazardSprite
from game.ui.sea.render.pen import Pen, outline_of

WARNING = "#ffe07a"
_HARMLESS = {"fog": "#dfeaee", "st_elmos_fire": "#bfeaff"}


def _ghost_ship(heading: int, scale: float) -> Picture:
    model, bearing = ships.model_of("wraith", 0.3, "white"), Bearing(heading, 20, 0, 1)
    return model.picture(bearing, 5.5 * scale).spectral((0, 96, 84)).outlined("#d8fff0")


@lru_cache(maxsize=2)
def _whirl(pixels: int) -> Surface:
    return pygame.transform.smoothscale(puffs.puff("whirlpool"), (pixels, pixels))


@lru_cache(maxsize=2)
def _spun(degrees: float, pixels: int) -> Surface:
    """Turning is slow and stretching quick, so a large whirlpool is turned small."""
    side = min(pixels, 272) // 8 * 8 + 8
    turned = pygame.transform.rotate(_whirl(side), -degrees)
    square = Rect(0, 0, side, side).move_to(center=turned.get_rect().center).clip(turned.get_rect())
    return pygame.transform.scale(turned.subsurface(square), (pixels, pixels))


class Hazards:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.sprites: dict[str, HazardSprite] = {}
        self.areas: Areas = {}
        self._quarries: dict[str, Vector2] = {}
        dice = random.Random(3)
        self._specks = [polar(dice.random() ** 0.5, dice.uniform(0, 360)) for _ in range(61)]

    def __iter__(self) -> Iterator[HazardSprite]:
        return iter(self.sprites.values())

    def follow(self, state: State, areas: Areas) -> None:
        """Take on a state's hazards. Those that have left stay until their animation removes them."""
        self.areas = areas
        self._quarries = {
            key: Vector2(state.vessels[hazard.quarry].pose.point)
            for key, hazard in state.hazards.items()
            if hazard.quarry and state.vessels[hazard.quarry].afloat
        }
        for key, hazard in state.hazards.items():
            if key not in self.sprites:
                self.sprites[key] = HazardSprite(
                    hazard, Vector2(hazard.at), self.facing(hazard), risen=hazard.risen
                )
            self.sprites[key].hazard = hazard

    def rest(self, state: State, areas: Areas) -> None:
        self.sprites.clear()
        self.follow(state, areas)

    def facing(self, hazard: Hazard) -> float:
        quarry = self._quarries.get(hazard.id)
        return hazard.heading - 90 if quarry is None else (quarry - hazard.at).as_polar()[1]

    def box(self, key: str, camera: Camera) -> Rect:
        sprite = self.sprites[key]
        side = sprite.hazard.radius * camera.scale * (2.4 if sprite.hazard.full_hull else 2)
        return Rect(0, 0, side, side).move_to(center=camera.to_screen(sprite.at))

    def stances(self) -> dict[str, object]:
        """Each is equal from one frame to the next while only the clock changes what lies below it."""
        return {
            key: (s.hazard, *s.at, s.facing, s.alpha, s.risen, s.lunge, s.acting, self._warned(key))
            for key, s in self.sprites.items()
        }

    def _warned(self, key: str) -> object:
        return self.areas.get(key), self._quarries.get(key)

    def painting_below(self, pen: Pen, keys: Container[str]) -> Iterator[None]:
        """Draw what lies flat on the water for some hazards, with a pause after each part."""
        for key, sprite in [each for each in self.sprites.items() if each[0] in keys]:
            kind = sprite.hazard.kind
            if pen.sees(sprite.at, sprite.hazard.radius * 6):
                if kind == "maelstrom":
                    self._draw_maelstrom(pen, sprite)
                elif kind == "squall":
                    pen.puff("glow#061428", sprite.at, sprite.hazard.radius * 3, 0.7 * sprite.alpha)
                elif kind == "fog":
                    _draw_low_fog(pen, sprite)
                elif kind == "ghost_ship":
                    _draw_ghost_light(pen, sprite)
                elif sprite.hazard.full_hull and sprite.risen < 1:
                    self._draw_boiling(pen, sprite)
                if kind in monsters.BELOW and sprite.risen > 0:
                    monsters.BELOW[kind](pen, sprite)
                yield
            if key in self.areas and not sprite.acting:
                self._draw_warning(pen, sprite, self.areas[key])
                yield

    def errand(self) -> bool:
        """Repaint the part of a monster that has waited longest."""
        waiting = [part for sprite in self for part in sprite.parts.values() if part.due]
        if waiting:
            max(waiting, key=lambda part: part.due).repaint()
        return bool(waiting)

    def draw_above(self, pen: Pen) -> None:
        """What stands out of the water, and changes too quickly for a plate."""
        for sprite in self:
            kind = sprite.hazard.kind
            if not pen.sees(sprite.at, sprite.hazard.radius * 6):
                continue
            if kind in monsters.ABOVE and sprite.risen > 0.05:
                monsters.ABOVE[kind](pen, sprite)
            elif kind == "fog":
                _draw_fog(pen, sprite, 0)
            elif kind == "squall":
                self._draw_squall(pen, sprite)
            elif kind == "ghost_ship":
                _draw_ghost_ship(pen, sprite)
            elif kind == "st_elmos_fire":
                _draw_st_elmos_fire(pen, sprite)
            elif sprite.hazard.full_hull and kind not in monsters.ABOVE:
                _draw_hump(pen, sprite)

    def _draw_warning(self, pen: Pen, sprite: HazardSprite, area: Capsule) -> None:
        """Harm is ruled across and edged with a marching line; what is harmless has only a fine edge."""
        hazard, rim = sprite.hazard, outline_of(area)
        if sprite.alpha < 0.5:
            return
        if hazard.kind in _HARMLESS:
            pen.dashes(rim, _HARMLESS[hazard.kind], 1.5, 7)
            return
        if (quarry := self._quarries.get(hazard.id)) is not None:
            _draw_hunt(pen, sprite.at, quarry, area.radius)
            return
        if not (hazard.risen and hazard.kind in ("kraken", "maelstrom", "squall")):
            pen.area(rim, "#2a1048", 0.24, WARNING)
        pen.dashes(rim, WARNING, 3, 16, 0.6)
        if hazard.kind == "maelstrom":
            eye = outline_of(circle(hazard.at, self._battle.numbers.events[hazard.kind].reach))
            pen.dashes(eye, WARNING, 4, 9, -0.6)
        start, end = Vector2(area.ax, area.ay), Vector2(area.bx, area.by)
        if start.distance_to(end) > 2:
            _draw_chevrons(pen, start, end)

    def _draw_boiling(self, pen: Pen, sprite: HazardSprite) -> None:
        size, strength = sprite.hazard.radius, sprite.alpha * (1 - sprite.risen)
        pen.puff("glow#140c3c", sprite.at, size * 5, strength * (0.6 + 0.25 * pen.pulse(2.2)))
        for i in range(12):
            births, age = divmod(pen.clock / 1.5 + i / 12, 1)
            at = sprite.at + self._specks[int(births * 7 + i * 5) % 61] * size * 1.2
            pen.puff("ring" if i % 2 else "foam0", at, size * (0.3 + 0.9 * age), (1 - age) * strength * 1.3)

    def _draw_maelstrom(self, pen: Pen, sprite: HazardSprite) -> None:
        strength = sprite.alpha * (0.5 + 0.5 * sprite.risen)
        wanted = int(sprite.hazard.radius * pen.camera.scale * (1.2 + 0.8 * sprite.risen))
        image = _spun(
            int(pen.clock * 15) * (1.5 + 0.5 * sprite.hazard.risen) % 360, max(2, min(wanted, 1100))
        )
        stamp(pen.surface, image, pen.camera.to_screen(sprite.at), strength)

    def _draw_squall(self, pen: Pen, sprite: HazardSprite) -> None:
        radius, camera = sprite.hazard.radius, pen.camera
        pen.cloud("storm", sprite.at + polar(0.2, pen.clock * 30), radius * 2.5, 0.78, sprite.alpha)
        fall = (pen.wind * 0.3 + Vector2(0, 0.6)) * camera.scale
        for i in range(int(60 * sprite.alpha)):
            births, age = divmod(pen.clock * 2.4 + i * 0.618, 1)
            top = camera.to_screen(
                sprite.at + self._specks[int(i + births * 7) % 61] * radius * 0.9
            ) + fall * (age * 2 - 1.5)
            pygame.draw.aaline(pen.surface, "#b4cce0", top, top + fall * 0.8)
        strikes, since = divmod(pen.clock + 1 + sprite.at.x % 1, 3.7)
        if since < 0.22 and pen.clock:
            foot = sprite.at + self._specks[int(strikes) % 61] * radius * 0.6
            pen.puff("glow#d8e8ff", foot - Vector2(0, 1), radius * 1.4, 0.6 - since * 2)
            kinks = [
                camera.to_screen(foot + Vector2(self._specks[(int(strikes) + i) % 61].x * 0.6, -i * 0.5))
                for i in range(7)
            ]
            for a, b in pairwise(kinks):
                pen.stroke(a, b, IVORY, pen.px(3))


def _draw_hunt(pen: Pen, hunter: Vector2, quarry: Vector2, radius: float) -> None:
    """A sight on the ship, and no ruled water: leaving the ring does not shake the hunter off."""
    camera, middle = pen.camera, pen.camera.to_screen(quarry)
    pen.dashes([tuple(hunter), tuple(quarry.move_towards(hunter, radius))], WARNING, 3, 5, 1.5)
    pygame.draw.aacircle(pen.surface, WARNING, middle, radius * camera.scale, pen.px(2))
    for angle in range(45, 360, 90):
        inner, outer = (middle + polar((radius + out) * camera.scale, angle) for out in (-0.45, 0.45))
        pen.stroke(inner, outer, WARNING, pen.px(4))


def _draw_chevrons(pen: Pen, start: Vector2, end: Vector2) -> None:
    length, angle = (end - start).as_polar()
    for i in range(int(length / 3)):
        tip = pen.camera.to_screen(start + polar((i + pen.clock * 0.5 % 1) * 3 + 1, angle))
        for colour, width in ((INK, 7), (WARNING, 4)):
            for side in (-140, 140):
                pen.stroke(tip, tip + polar(pen.camera.scale * 0.8, angle + side), colour, pen.px(width))


def _draw_hump(pen: Pen, sprite: HazardSprite) -> None:
    """A monster with no look of its own."""
    radius, strength = sprite.hazard.radius, sprite.alpha * sprite.risen
    pen.puff("ring", sprite.at, radius * (2.4 + 0.3 * pen.pulse(2.6)), strength)
    for colour, size in (("#140c3c", 4), ("#140c3c", 3), ("#8a48b8", 2)):
        pen.puff(f"glow{colour}", sprite.at, radius * size, strength)


def _draw_fog(pen: Pen, sprite: HazardSprite, layer: int) -> None:
    """One of two sheets that slide over each other."""
    radius = sprite.hazard.radius
    at = sprite.at + polar(radius * 0.09, pen.clock * (13 - 23 * layer) + layer * 180)
    pen.cloud(f"fog{layer}", at, radius * 2.6, 0.62, sprite.alpha)


def _draw_low_fog(pen: Pen, sprite: HazardSprite) -> None:
    """The lower sheet, and wisps that trail off downwind."""
    radius = sprite.hazard.radius
    _draw_fog(pen, sprite, 1)
    for wisp in range(5):
        age = (pen.clock / 11 + wisp * 0.37 + sprite.hazard.at[0]) % 1
        at = sprite.at + (polar(0.8, wisp * 72 + 20) + pen.wind * (age - 0.4) * 0.7) * radius
        pen.puff(f"fog{wisp % 2}", at, radius * 1.1, math.sin(age * math.pi) * 0.5 * sprite.alpha)


def _presence(pen: Pen, ghost: HazardSprite) -> float:
    return ghost.alpha * (0.8 + 0.2 * pen.pulse(2.7))


def _draw_ghost_light(pen: Pen, sprite: HazardSprite) -> None:
    strength = _presence(pen, sprite)
    pen.puff("glow#48e8a8", sprite.at, 10, strength * 0.5)
    pen.puff("glow#042824", sprite.at, 6, strength * 0.8)
    for i in range(4):
        age = (pen.clock / 3 + i / 4) % 1
        at = (
            sprite.at + polar(1 - 5 * age, sprite.facing) + polar(math.sin(i * 2.0) * 0.8, sprite.facing + 90)
        )
        pen.puff("fog0", at, 3, math.sin(age * math.pi) * 0.35 * strength)


def _draw_ghost_ship(pen: Pen, sprite: HazardSprite) -> None:
    heading, strength = round(sprite.facing / 5) * 5 + 90, _presence(pen, sprite)
    ship = sprite.part(0, pen, heading, partial(_ghost_ship, heading))
    ship.draw(pen.surface, pen.camera.to_screen(sprite.at - Vector2(0, 0.15 * pen.pulse(3.3))), strength)


def _draw_st_elmos_fire(pen: Pen, sprite: HazardSprite) -> None:
    radius = sprite.hazard.radius
    pen.puff("glow#48b8ff", sprite.at, radius * 3, (0.45 + 0.2 * pen.pulse(1.7)) * sprite.alpha)
    pen.puff("glow#e8faff", sprite.at, radius * 1.1, sprite.alpha)
    pen.puff("spark", sprite.at, radius * (0.7 + 0.25 * pen.pulse(0.8)), sprite.alpha)
    for wisp in range(5):
        for tail in range(5):
            turn = pen.clock * (70 + wisp * 9) + wisp * 72 - tail * 8
            at = sprite.at + polar(radius * (0.6 + 0.22 * math.sin(math.radians(turn * 2.3) + wisp)), turn)
            pen.puff("glow#b8f0ff" if tail else "spark", at, 0.75 - tail * 0.1, (1 - tail / 6) * sprite.alpha)
