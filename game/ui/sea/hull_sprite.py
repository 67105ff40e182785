"""One vessel as it is shown, and the pictures kept for it."""

import math
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.capsule import Capsule, hull_at
from game.geometry.pose import Pose, turn_between
from game.model.ships import ShipClass
from game.model.state import Vessel
from game.ui.art import puffs, ships
from game.ui.art.palette import IVORY, LIVERY
from game.ui.art.ships import LIFT, Bearing, Picture, outlined, silhouette
from game.ui.art.svg import polar, polygon, sprite
from game.ui.sea.camera import Camera
from game.ui.sea.pen import Pen


@lru_cache(maxsize=512)
def _pennant(colour: str, length: int, angle: int, phase: int) -> Surface:
    spine = [
        (t * 40, math.sin(t * 8 - phase * math.tau / 8) * 3.4 * t**0.5, 3 * (1 - t))
        for t in (i / 11 for i in range(12))
    ]
    shape = [(x, y - w) for x, y, w in spine] + [(x, y + w) for x, y, w in spine[-2::-1]]
    turned = [Vector2(point).rotate(angle) for point in shape]
    return sprite(polygon(turned, LIVERY[colour].pennant, "#160e12", 0.8), length * 2, 84)


@lru_cache(maxsize=48)
def _wake(length: int, beam: int, trailing: bool) -> Picture:
    master = puffs.wake(trailing)
    along, across = length / puffs.WAKE_HULL, beam / (puffs.WAKE_HULL * 0.3)
    image = pygame.transform.smoothscale(
        master, (max(2, master.width * along), max(2, master.height * across))
    )
    return Picture(image, Vector2(puffs.WAKE_ANCHOR[0] * along, puffs.WAKE_ANCHOR[1] * across)).cropped()


def _padded(picture: Picture, colour: str, alpha: float, blur: int) -> Picture:
    """A soft silhouette."""
    room = Picture(silhouette(picture.surface, colour, alpha), picture.anchor).cropped(blur * 2)
    room.surface.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    room.surface.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return Picture(puffs.soften(room.surface, blur), room.anchor)


class HullSprite:
    """`pose`, `alpha` and `sunk` are moved by animations; `vessel` is the state to show."""

    def __init__(self, vessel: Vessel, ship: ShipClass, colour: str) -> None:
        self.vessel, self.ship, self.colour = vessel, ship, colour
        self.model = ships.model(ship, colour)
        self.pose = vessel.pose
        self.alpha = 1.0
        self.sunk = 0.0
        self.flash = 0.0
        self.stroke = 0
        self.recoil = Vector2()
        self.leaving = False
        self.sea_astern = True
        self._bearing: Bearing | None = None
        self._scale = 0.0
        self._exact: dict[str, Picture] = {}
        self._shown: dict[str, Picture] = {}
        self._shown_as = (0.0, 0.0)

    @property
    def shown(self) -> bool:
        return self.vessel.afloat or self.leaving

    @property
    def at(self) -> Vector2:
        return Vector2(self.pose.x, self.pose.y)

    @property
    def hull(self) -> Capsule:
        return hull_at(self.pose, self.ship.length, self.ship.beam)

    @property
    def deck(self) -> Vector2:
        """From the waterline to the deck, as the picture shows it, in inches."""
        return Vector2(0, -self.model.hull.height * LIFT * self.ship.length / self.model.hull.length)

    def spot(self, along: float, across: float = 0) -> Vector2:
        """A place on the water: `along` from -0.5 at the stern to 0.5, `across` from -1 to port to 1."""
        return self.at + Vector2(along * self.ship.length, across * self.ship.beam / 2).rotate(
            self.pose.heading - 90
        )

    def boxes(self, camera: Camera) -> list[Rect]:
        """Squares of the screen that cover it more closely than one rectangle would."""
        side, lift = (self.ship.beam * 1.45 + 0.45) * camera.scale, self.deck
        count = math.ceil(self.ship.length / self.ship.beam)
        places = [self.spot(-0.38 + 0.82 * i / max(1, count - 1)) + lift for i in range(count)]
        return [Rect(0, 0, side, side).move_to(center=camera.to_screen(place)) for place in places]

    def bearing(self, wind_from: float, heading: float | None = None) -> Bearing:
        vessel, ship = self.vessel, self.ship
        heading = round(self.pose.heading if heading is None else heading) % 360
        hurt, torn = 1 - vessel.hull / ship.hull, 1 - vessel.speed / max(ship.speed, 1e-6)
        return Bearing(
            heading,
            round(turn_between(heading, wind_from + 180) / 5) * 5,
            (hurt >= 0.2) + (hurt >= 0.5),
            (torn > 0 or hurt >= 0.5) + (torn >= 0.3),
            vessel.conditions.count("mast"),
            self.stroke,
        )

    def staleness(self, bearing: Bearing, camera: Camera) -> int:
        """0 if its picture is right, 1 if only its size is wrong, 2 if more is, and 3 if it has none."""
        if self._bearing is None:
            return 3
        if bearing != self._bearing:
            return 2
        return int(
            self._scale != camera.scale and not (camera.zooming and 0.6 < camera.scale / self._scale < 1.5)
        )

    def repaint(self, bearing: Bearing, scale: float) -> None:
        ship = self.model.picture(bearing, self.ship.length * scale)
        wake = _wake(round(self.ship.length * scale), round(self.ship.beam * scale), self.sea_astern)
        foam = _rotated(wake, bearing.heading - 90)
        shadow = _padded(ship, "#04182e", 0.42, max(2, round(scale / 9)))
        shadow = Picture(shadow.surface, shadow.anchor + self.deck * scale * 1.7 - Vector2(scale * 0.17, 0))
        self._bearing, self._scale = bearing, scale
        self._exact = {"ship": ship, "wake": foam, "shadow": shadow}
        self._shown = {}

    def _layer(self, name: str, scale: float) -> Picture:
        """A picture at the present size and heading: if there was no time to paint it, the last, forced."""
        if name not in self._exact:
            self._exact[name] = self._derived(name)
        assert self._bearing is not None
        lag = round(turn_between(self._bearing.heading, self.pose.heading) / 2) * 2
        if scale == self._scale and not lag:
            return self._exact[name]
        if self._shown_as != (scale, lag):
            self._shown_as, self._shown = (scale, lag), {}
        if name not in self._shown:
            picture = self._exact[name].stretched(scale / self._scale)
            self._shown[name] = _rotated(picture, lag) if lag else picture
        return self._shown[name]

    def _derived(self, name: str) -> Picture:
        """The layer "flash", or a halo in the colour that is its name."""
        ship = self._exact["ship"]
        if name == "flash":
            return Picture(silhouette(ship.surface, "#fff0c8"), ship.anchor)
        rim = outlined(ship, name, max(2, round(self._scale / 12)))
        rim = Picture(silhouette(rim.surface, name), rim.anchor)
        glow = _padded(
            outlined(rim, name, max(2, round(self._scale / 9))), name, 0.75, max(4, round(self._scale / 3))
        )
        rim.draw(glow.surface, glow.anchor)
        return glow

    def draw_below(self, pen: Pen) -> None:
        at, scale, strength = pen.camera.to_screen(self.at), pen.camera.scale, self.alpha * (1 - self.sunk)
        self._layer("wake", scale).draw(pen.surface, at, strength)
        self._layer("shadow", scale).draw(pen.surface, at, strength)

    def draw(self, pen: Pen, halo: str, strength: float) -> None:
        at, scale = pen.camera.to_screen(self.at + self.recoil), pen.camera.scale
        ship = self._layer("ship", scale)
        if self.sunk:
            self._draw_sinking(pen, ship, at)
            return
        if halo:
            self._layer(halo, scale).draw(pen.surface, at, strength)
        ship.draw(pen.surface, at, self.alpha)
        if self.flash > 0:
            self._layer("flash", scale).draw(pen.surface, at, self.flash * 0.7)
        masts = self.model.masts
        if len(masts) > self.vessel.conditions.count("mast") and scale > 12:
            top = self.spot(masts[0].along / self.model.hull.length) + self.deck * 2
            length = 2 ** (round(math.log2((self.ship.length * 0.18 + 0.4) * scale) * 3) / 3)
            phase = int(pen.clock * 9 + self.pose.x) % 8
            flag = _pennant(self.colour, round(length), round(pen.wind.as_polar()[1] / 15) * 15 - 12, phase)
            Picture(flag, Vector2(flag.size) / 2).draw(pen.surface, pen.camera.to_screen(top), self.alpha)

    def _draw_sinking(self, pen: Pen, ship: Picture, at: Vector2) -> None:
        """It goes down by the stern, and what is under fades into the deep."""
        tilted = ship.turned(16 * self.sunk, 1 - 0.18 * self.sunk)
        Picture(silhouette(tilted.surface, "#0a3050", 0.6), tilted.anchor).draw(
            pen.surface, at, min(1, 3 - 3 * self.sunk)
        )
        length, turn = self.ship.length * pen.camera.scale, self.pose.heading - 90 + 16 * self.sunk
        waterline = tilted.anchor + polar(length * (self.sunk * 1.5 - 0.72), turn)
        aside, aft = polar(length, turn + 90), polar(length * 2, turn + 180)
        under = [waterline + aside, waterline - aside, waterline - aside + aft, waterline + aside + aft]
        pygame.draw.polygon(tilted.surface, (0, 0, 0, 0), under)
        tilted.draw(pen.surface, at)
        if 0.12 < self.sunk < 0.85:
            edge = Vector2(pen.camera.to_world(at - tilted.anchor + waterline))
            for across in (-0.5, 0, 0.5):
                pen.puff("foam0", edge + polar(self.ship.beam * across, turn + 90), self.ship.beam * 1.15)

    def ghost(self, pose: Pose, wind_from: float, scale: float) -> Picture:
        """A pale likeness at another pose."""
        heading = round(pose.heading / 2) * 2
        return _ghost(
            self.model, self.bearing(wind_from, heading)._replace(stroke=0), round(self.ship.length * scale)
        )


def _rotated(picture: Picture, degrees: float) -> Picture:
    image = pygame.transform.rotate(picture.surface, -degrees)
    offset = (picture.anchor - Vector2(picture.surface.size) / 2).rotate(degrees)
    return Picture(image, Vector2(image.size) / 2 + offset)


def spectral(picture: Picture, glow: tuple[int, int, int]) -> Picture:
    """A picture drained of colour and lit from within."""
    image = pygame.transform.grayscale(picture.surface)
    image.fill((200, 170, 140, 215), special_flags=pygame.BLEND_RGBA_MULT)
    image.fill(glow, special_flags=pygame.BLEND_RGB_ADD)
    return Picture(image, picture.anchor)


@lru_cache(maxsize=32)
def _ghost(model: ships.Model, bearing: Bearing, length: int) -> Picture:
    return outlined(spectral(model.picture(bearing, length), (48, 140, 160)), IVORY, 1, 0.5)
