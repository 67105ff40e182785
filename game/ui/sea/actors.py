"""Everything on the water that an animation can move, and the effects that animations share."""

import random

from pygame import Vector2

from game.model.battle import Battle
from game.model.events import VesselMoved
from game.model.readout import Areas
from game.model.state import State
from game.ui.art.coast import Coast
from game.ui.art.svg import polar
from game.ui.audio.sound import Sound
from game.ui.sea.camera import Camera
from game.ui.sea.render.debris import Debris
from game.ui.sea.render.figures import RisingFigures
from game.ui.sea.render.fleet import HullSprites
from game.ui.sea.render.hazards import Hazards
from game.ui.sea.render.hull_sprite import HullSprite
from game.ui.sea.render.particles import Particle, Particles
from game.ui.sea.script import Script


class SeaActors:
    """Its dice are for looks alone, and never touch a battle's."""

    def __init__(self, battle: Battle, state: State, coast: Coast, sound: Sound | None) -> None:
        self.battle, self._sound = battle, sound
        self.dice = random.Random(1)
        self.camera = Camera(battle.sea.width, battle.sea.height)
        self.script = Script()
        self.fleet = HullSprites(battle, state, coast)
        self.hazards = Hazards(battle)
        self.debris = Debris(coast, self.dice)
        #: Smoke lingers, so it is drawn beneath the ships; what is in the `air` is gone in a moment.
        self.foam, self.smokes, self.air = Particles(), Particles(), Particles()
        self.figures = RisingFigures()
        #: Shot in flight, by any key: (picture, place, size, angle).
        self.missiles: dict[object, tuple[str, Vector2, float, float]] = {}
        #: Grappling lines, by any key.
        self.ropes: dict[object, tuple[Vector2, Vector2]] = {}
        #: The vessels now under way, and the followers whose moves are still to be announced.
        self.sailing: set[str] = set()
        self.awaited: set[str] = set()
        self.longest_move = 0.0
        #: The two parties to each fight that is being shown.
        self.fighting: list[str] = []
        #: The moves of the unit now under way, by vessel, for the sea to carry on from.
        self.steered: dict[str, VesselMoved] = {}
        self.wind_from = state.wind_from
        #: Reduced motion: things fade from place to place, and nothing is thrown about.
        self.still = False

    @property
    def wind(self) -> Vector2:
        return polar(1, self.wind_from + 90)

    def rest(self, state: State, areas: Areas) -> None:
        """End every animation, leaving the sea as the state has it."""
        self.script.clear()
        for passing in (self.missiles, self.ropes, self.sailing, self.awaited, self.steered, self.fighting):
            passing.clear()
        self.longest_move = 0.0
        self.fleet.follow(state)
        self.fleet.rest()
        self.hazards.rest(state, areas)
        self.wind_from = state.wind_from

    def play(self, name: str, volume: float = 1, delay: float = 0) -> None:
        if delay:
            self.script.after(delay, lambda: self.play(name, volume))
        elif self._sound is not None:
            self._sound.play(name, volume)

    def show_fight(self, one: str, other: str, seconds: float) -> None:
        """Have both parties named while it lasts."""

        def end() -> None:
            self.fighting.remove(one)
            self.fighting.remove(other)

        self.fighting += one, other
        self.script.after(seconds, end)

    def look_at(self, *points: Vector2 | tuple[float, float], attack: bool = False) -> float:
        """Bring the action into view; returns how long to wait for the camera.

        An `attack` out of sight is shown even if the player has lately moved the camera.
        """
        force = attack and self.camera.would_miss(points)
        return 0.5 if self.camera.keep_in_view(points, force) else 0.0

    def place_of(self, subject: str) -> Vector2 | None:
        sprite = self.fleet.sprites.get(subject) or self.hazards.sprites.get(subject)
        return None if sprite is None else sprite.at.copy()

    def scatter(self, reach: float) -> Vector2:
        return polar(reach * self.dice.random() ** 0.5, self.dice.uniform(0, 360))

    def smoke(
        self, at: Vector2, throw: Vector2, size: float, life: float, black: bool = False, alpha: float = 1
    ) -> None:
        if self.still:
            return
        name = "soot" if black else f"smoke{self.dice.randrange(3)}"
        drift = self.wind * self.dice.uniform(0.25, 0.5) * (2 if black else 1)
        self.smokes.add(
            Particle(name, at, life * self.dice.uniform(0.8, 1.2), size * 0.3, size, throw, drift, alpha)
        )

    def ripple(self, at: Vector2, size: float, life: float = 1.3) -> None:
        self.foam.add(Particle("ring", at, life, size * (1 if self.still else 0.25), size))

    def splash(self, at: Vector2, size: float = 1) -> None:
        self.ripple(at, size * 2)
        self.foam.add(Particle("foam0", at, 1.6, size * 0.8, size * 1.4))
        if not self.still:
            self.air.add(Particle("spout", at, 0.75, size * 0.5, size * 1.9, (0, -size * 0.6)))

    def burst(self, at: Vector2, size: float) -> None:
        """A ball of fire."""
        self.air.add(Particle("glow#ffb050", at, 0.4, size * 2.4, size * 2.4, alpha=0.6))
        self.air.add(Particle("blaze", at, 0.3 + size * 0.1, size * (1 if self.still else 0.5), size * 1.2))

    def jolt(self, sprite: HullSprite, push: Vector2, flash: bool = True) -> None:
        """Rock a ship that fires or is hit."""

        def rock(t: float) -> None:
            sprite.recoil = push * (6.75 * t * (1 - t) ** 2)
            sprite.flash = max(0.0, 1 - t * 3) if flash else sprite.flash

        if not self.still:
            self.script.over(0.5, rock)

    def explode(self, at: Vector2, radius: float) -> None:
        self.play("explosion")
        self.ripple(at, radius * 2.3, 0.9)
        for _ in range(12):
            self.smoke(at, self.scatter(radius * 0.8), radius * 0.8, 3.2, black=True, alpha=0.8)
        self.burst(at, radius * 0.9)
        for i in range(0 if self.still else 12):
            throw = self.scatter(radius * 0.85)
            self.air.add(Particle("blaze", at, 0.8, radius * 0.2, radius * 0.62, throw, age=-i * 0.015))
        self.debris.throw(at, int(6 + radius * 3), radius * 3.5, 0.6, 7)
