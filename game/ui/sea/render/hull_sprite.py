"""One vessel as it is shown, and the pictures kept for it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.capsule import Capsule, hull_at
from game.geometry.pose import Pose, turn_between
from game.model.ships import ShipClass
from game.model.state import Vessel
from game.model.steps import Steps
from game.ui.art import halos, puffs, ships
from game.ui.art.hulls import DATUM, LIFT
from game.ui.art.palette import IVORY, LIVERY
from game.ui.art.picture import Picture
from game.ui.art.ships import Bearing
from game.ui.art.svg import polar, polygon, sprite
from game.ui.sea.camera import Camera
from game.ui.sea.render.crumbling import draw_crumbling
from game.ui.sea.render.pen import Pen

_LAG = 4  # Degrees that a picture may be behind a turn before it is twisted to fit.
_LONGEST = 1000  # Pixels; a longer ship is stretched from this.
_LONGEST_KEPT = 480  # Pixels; a longer picture is not kept to be shrunk.
_FINEST_FOAM = 28  # Pixels an inch; closer in, wakes and shadows are enlarged from this.


@lru_cache(maxsize=384)
def _pennant(colour: str, length: int, angle: int, phase: int) -> Surface:
    """Drawing is slow, so it is done at few sizes, and a zoom shrinks those."""
    if length != (drawn := math.ceil(length / 48) * 48):
        return pygame.transform.smoothscale(_pennant(colour, drawn, angle, phase), (length * 2, length * 2))
    spine = [
        (t * 40, math.sin(t * 8 - phase * math.tau / 8) * 3.4 * t**0.5, 3 * (1 - t))
        for t in (i / 11 for i in range(12))
    ]
    shape = [(x, y - w) for x, y, w in spine] + [(x, y + w) for x, y, w in spine[-2::-1]]
    turned = [Vector2(point).rotate(angle) for point in shape]
    return sprite(polygon(turned, LIVERY[colour].pennant, "#160e12", 0.8), length * 2, 84)


@lru_cache(maxsize=32)
def _wake(length: int, beam: int, trailing: bool) -> Picture:
    master = puffs.wake(trailing)
    along, across = length / puffs.WAKE_HULL, beam / (puffs.WAKE_HULL * 0.3)
    image = pygame.transform.smoothscale(
        master, (max(2, master.width * along), max(2, master.height * across))
    )
    return Picture(image, Vector2(puffs.WAKE_ANCHOR[0] * along, puffs.WAKE_ANCHOR[1] * across))


class _Original(NamedTuple):
    bearing: Bearing
    scale: float
    ship: Picture
    below: Picture


class _Fitted:
    """A picture painted for one scale and heading, which is forced to others until a new one is ready."""

    def __init__(self, picture: Picture, scale: float, heading: float, slack: float) -> None:
        self.exact = self._forced = picture
        self._scale = self._forced_scale = scale
        self._heading = self._forced_heading = heading
        self._slack = slack

    def at(self, scale: float, heading: float, leeway: float = 0) -> Picture:
        """`leeway` is a further share by which its size may be wrong."""
        lag = turn_between(self._heading, heading)
        if scale == self._scale and abs(lag) <= _LAG:
            return self.exact
        turning = abs(turn_between(self._forced_heading, heading)) > _LAG
        if turning or abs(scale / self._forced_scale - 1) > self._slack + leeway:
            self._forced_scale, self._forced_heading = scale, heading
            self._forced = self.exact.scaled(scale / self._scale, smooth=False)
            if abs(lag) >= 1:
                self._forced = self._forced.twisted(lag)
        return self._forced


class HullSprite:
    """`pose`, `alpha` and `sunk` are moved by animations; `vessel` is the state to show."""

    def __init__(self, vessel: Vessel, ship: ShipClass, colour: str) -> None:
        self.vessel, self.ship, self.colour = vessel, ship, colour
        self.model = ships.model(ship, colour)
        self._side = Vector2(0, self.model.hull.height * LIFT * ship.length / self.model.hull.length)
        #: From the rules' hull to the deck, as the picture shows it, in inches.
        self.deck = self._side * (DATUM - 1)
        self.pose = vessel.pose
        self.alpha = 1.0
        self.sunk = 0.0
        self.flash = 0.0
        self.stroke = 0
        self.recoil = Vector2()
        self.leaving = False
        self.sea_astern = True
        self.makes_way = not (ship.anchored or self.model.building)
        #: Where the sea laps a vessel that makes no way.
        self.surf: list[Vector2] = []
        #: The name of the light round it, if any.
        self.halo = ""
        self._layers: dict[str, _Fitted] = {}
        self._painted: tuple[Bearing, float] | None = None
        self._largest: _Original | None = None
        self._haloed: set[str] = set()
        self._bearing: tuple[object, Bearing] = None, Bearing(0)
        self._hull = self.pose, hull_at(self.pose, ship.length, ship.beam)
        self._plan: tuple[Pose | None, list[Vector2], Vector2] = None, [], Vector2()

    @property
    def shown(self) -> bool:
        return self.vessel.fate == "afloat" or self.leaving

    @property
    def painted(self) -> bool:
        return self._painted is not None

    @property
    def at(self) -> Vector2:
        return Vector2(self.pose.x, self.pose.y)

    @property
    def hull(self) -> Capsule:
        if self._hull[0] is not self.pose:
            self._hull = self.pose, hull_at(self.pose, self.ship.length, self.ship.beam)
        return self._hull[1]

    def spot(self, along: float, across: float = 0) -> Vector2:
        """A place on the water: `along` from -0.5 at the stern to 0.5, `across` from -1 to port to 1."""
        x, y, heading = self.pose
        return Vector2(along * self.ship.length, across * self.ship.beam / 2).rotate(heading - 90) + Vector2(
            x, y
        )

    def _landmarks(self) -> tuple[list[Vector2], Vector2]:
        """Points along its deck, and the head of its aftmost mast."""
        if self._plan[0] is not self.pose:
            count = min(6, math.ceil(self.ship.length / self.ship.beam * 0.75))
            deck = [self.spot(-0.33 + 0.72 * i / max(1, count - 1)) + self.deck for i in range(count)]
            if self.model.building:
                deck = [self.at + self.deck / 2]
            staff = self.spot(self.model.staff) + self.deck * 2
            self._plan = self.pose, deck, staff
        return self._plan[1:]

    def boxes(self, camera: Camera) -> list[Rect]:
        """Squares of the screen that cover it more closely than one rectangle would."""
        scale = camera.scale
        side = (self.ship.length * 1.15 if self.model.building else self.ship.beam * 1.1 + 0.55) * scale
        left, top = camera.origin.x - side / 2, camera.origin.y - side / 2
        return [Rect(left + x * scale, top + y * scale, side, side) for x, y in self._landmarks()[0]]

    def bearing(self, wind_from: float) -> Bearing:
        key = self.vessel, self.pose, self.stroke, wind_from
        if key != self._bearing[0]:
            self._bearing = key, self._bearing_at(round(self.pose.heading) % 360, wind_from, self.stroke)
        return self._bearing[1]

    def _bearing_at(self, heading: int, wind_from: float, stroke: int) -> Bearing:
        vessel, ship = self.vessel, self.ship
        hurt, torn = 1 - vessel.hull / ship.hull, 1 - vessel.speed / ship.speed if ship.speed else 0
        wind = round(turn_between(heading, wind_from + 180) / 5) * 5
        wear, tatters = (hurt >= 0.2) + (hurt >= 0.5), (torn > 0 or hurt >= 0.5) + (torn >= 0.3)
        return Bearing(heading, wind, wear, tatters, vessel.conditions.count("mast"), stroke)

    def staleness(self, wind_from: float, camera: Camera) -> int:
        """What is wrong: 0 nothing, 1 the size of its halo, 2 its own, 3 more, and 4 it has no picture."""
        if self._painted is None:
            return 4
        bearing, scale = self._painted
        if bearing != self.bearing(wind_from) or (self.halo and self.halo not in self._layers):
            return 3
        return 2 if scale != camera.goal_scale else int(bool(self.halo) and self.halo not in self._haloed)

    def sharp_at(self, scale: float) -> bool:
        return self._painted is not None and self._painted[1] == scale

    def repaint(self, wind_from: float, scale: float, *, afresh: bool = True) -> Iterator[None]:
        """In short steps. Unless `afresh`, it is shrunk from a larger picture where there is one."""
        bearing, halo = self.bearing(wind_from), self.halo
        painted, scale = (bearing, scale), min(scale, _LONGEST / self.ship.length)
        if self._painted != painted:
            largest = self._largest
            if afresh or largest is None or largest.bearing != bearing or largest.scale < scale * 0.99:
                largest = yield from self._painting(bearing, scale)
            fine = min(largest.scale, _FINEST_FOAM)
            ship = largest.ship if largest.scale == scale else largest.ship.scaled(scale / largest.scale)
            below = largest.below if fine == scale else largest.below.scaled(scale / fine)
            # Unequal slack spreads the stretching of many wakes over several frames of a zoom.
            slack = 0.06 + 0.08 * (self.pose.x * 7 % 1)
            # Its old halo is stretched meanwhile, since the ships matter more.
            self._layers = {key: each for key, each in self._layers.items() if key == halo} | {
                "ship": _Fitted(ships.rimmed(ship), scale, bearing.heading, 0.012),
                "below": _Fitted(below, scale, bearing.heading, slack),
            }
            self._painted, self._haloed = painted, set()
            if not afresh and halo in self._layers:
                return
            yield
        if halo and halo not in self._haloed:
            glow = self._glow(self._layers["ship"].exact, halos.HALOS[halo], bearing.heading, scale)
            self._layers[halo] = _Fitted(glow, scale, bearing.heading, 0.012)
            self._haloed.add(halo)

    def enlarging(self, scale: float) -> Iterator[None] | None:
        """The painting of a picture to shrink from, up to this scale; None if it has one, or is moving."""
        largest, scale = self._largest, min(scale, _LONGEST_KEPT // self.ship.length)
        if self._painted is None or self.pose != self.vessel.pose or self.leaving:
            return None
        if largest and largest.bearing == self._painted[0] and largest.scale >= scale:
            return None
        return self._painting(self._painted[0], scale)

    def _painting(self, bearing: Bearing, scale: float) -> Steps[_Original]:
        ship = yield from self.model.painting(bearing, self.ship.length * scale)
        yield
        original = _Original(bearing, scale, ship, self._below(ship, bearing.heading, scale))
        self._largest = original if self.ship.length * scale <= _LONGEST_KEPT else self._largest
        return original

    def _glow(self, ship: Picture, halo: halos.Halo, heading: float, scale: float) -> Picture:
        close = ship.blurred(halo.colour, max(2, scale / 14), doublings=1 if halo.ring else 2)
        if halo.ring:
            glow = halos.ring(halo, self.ship.length, self.ship.beam, heading, scale)
        else:
            glow = ship.blurred(halo.colour, max(4, scale / 3.6), doublings=1)
        close.draw(glow.surface, glow.anchor)
        return glow

    def _below(self, ship: Picture, heading: float, scale: float) -> Picture:
        """Its wake and shadow, no finer than they need be."""
        fine = min(scale, _FINEST_FOAM)
        hull = ship if fine == scale else ship.scaled(fine / scale, smooth=False)
        shadow = hull.blurred("#04182e", 2, 0.42)
        cast = (Vector2(0.15, 0) + self._side * (0.4 if self.model.building else 0.9)) * fine
        if self.makes_way:
            wake = _wake(round(self.ship.length * fine), round(self.ship.beam * fine), self.sea_astern)
            below = wake.twisted(heading - 90).padded(round(fine * 0.6))
            shadow.draw(below.surface, below.anchor + cast)
        else:
            below = Picture(shadow.surface, shadow.anchor - cast)
        return below.cropped()

    def draw_below(self, pen: Pen) -> None:
        camera, (x, y, heading) = pen.camera, self.pose
        at = camera.origin.x + x * camera.scale, camera.origin.y + y * camera.scale
        self._layers["below"].at(camera.scale, heading).draw(pen.surface, at, self.alpha * (1 - self.sunk))

    def draw_halo(self, pen: Pen, strength: float) -> None:
        if self.halo in self._layers and not self.sunk:
            glow = self._layers[self.halo].at(pen.camera.scale, self.pose.heading, self._leeway(pen.camera))
            glow.draw(pen.surface, pen.camera.to_screen(self.pose), strength * self.alpha)

    def _leeway(self, camera: Camera) -> float:
        """In the wheel's zoom ships take turns to be stretched, which is too quick to be seen."""
        return 0.03 + 0.04 * (self.pose.x * 7 % 1) if camera.rushing else 0

    def draw(self, pen: Pen) -> None:
        camera, scale, (x, y, heading) = pen.camera, pen.camera.scale, self.pose
        dx, dy = (0, 0) if self.model.building else self.recoil
        at = camera.origin.x + (x + dx) * scale, camera.origin.y + (y + dy) * scale
        ship = self._layers["ship"].at(scale, heading, self._leeway(camera))
        if self.sunk and self.model.building:
            draw_crumbling(pen, ship, Vector2(at), self.ship.length, self.sunk)
            return
        if self.sunk:
            self._draw_sinking(pen, ship, Vector2(at))
            return
        ship.draw(pen.surface, at, self.alpha)
        if self.flash > 0:
            ship.silhouette("#fff0c8", self.flash * 0.6).draw(pen.surface, at)
        flying = self.model.building or len(self.model.masts) > self.vessel.conditions.count("mast")
        if scale > 16 and self.alpha == 1 and flying:
            length = int((min(self.ship.beam, 2) / 2 + 0.35) * scale)
            length -= length % (1 << max(0, length.bit_length() - 3))
            flag = _pennant(self.colour, length, pen.downwind - 12, int(pen.clock * 9 + x) % 8)
            pen.surface.blit(
                flag, self._landmarks()[1] * scale + (camera.origin.x - length, camera.origin.y - length)
            )

    def _draw_sinking(self, pen: Pen, ship: Picture, at: Vector2) -> None:
        """It goes down by the stern, and what is under fades into the deep."""
        tilted = ship.twisted(16 * self.sunk)
        tilted.silhouette("#0a3050", 0.6 * min(1, 3 - 3 * self.sunk)).draw(pen.surface, at)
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
        """A pale likeness at another pose. It is painted for every 30 degrees, and turned the rest."""
        rough = round(pose.heading / 30) * 30
        detail = 2 ** (math.ceil(math.log2(min(scale, 40)) * 2) / 2)
        likeness = _likeness(
            self.model, self._bearing_at(rough % 360, wind_from, 0), round(self.ship.length * detail)
        )
        return _turned(likeness.surface, tuple(likeness.anchor), round(pose.heading - rough), scale / detail)


@lru_cache(maxsize=24)
def _likeness(model: ships.Model, bearing: Bearing, length: int) -> Picture:
    return model.picture(bearing, length).spectral((48, 140, 160)).outlined(IVORY, 0.5)


@lru_cache(maxsize=6)
def _turned(image: Surface, anchor: tuple[float, ...], degrees: int, zoom: float) -> Picture:
    picture = Picture(image, Vector2(anchor))
    return picture.turned(degrees, zoom) if zoom <= 1 else picture.twisted(degrees).scaled(zoom, smooth=False)
