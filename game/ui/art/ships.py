"""Turns a look into pictures: its parts are rasterised once, then stacked for any heading and size."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.model.ships import ShipClass
from game.model.steps import Steps, finished
from game.ui.art.fields import stamp
from game.ui.art.fittings import moorings
from game.ui.art.hulls import DATUM, LIFT, Hull, Part
from game.ui.art.looks import LOOKS
from game.ui.art.palette import IVORY, LIVERY, SPAR, TIMBER
from game.ui.art.picture import Picture, duplicate
from game.ui.art.svg import line, polar, polygon, render

_DETAIL = 2.0  # Pixels to a drawing unit in the largest copy of a part.


class Bearing(NamedTuple):
    """All that decides a ship's picture but its size. `wind` is degrees from the bow to where it blows."""

    heading: float
    wind: float = 30
    wear: int = 0  # 0 to 2, of the hull
    tatters: int = 0  # 0 to 2, of the sails
    masts_lost: int = 0
    stroke: int = 0  # of the oars


def _shaded(image: Surface, level: int) -> Surface:
    dark = duplicate(image)
    dark.fill((level, level - 14, level - 8, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return dark


def _cast(sail: Picture, canvas: Surface, at: Vector2) -> None:
    """A sail's shadow, which falls only on the ship."""
    shadow = Surface(sail.surface.size, 0, 32)
    shadow.fill("white")
    shadow.blit(sail.silhouette("#04101e", 0.36).surface)
    canvas.blit(shadow, at - sail.anchor, special_flags=pygame.BLEND_RGB_MULT)


def _damage(image: Surface, level: int, holes: bool) -> None:
    """Scorch a deck, or shoot a sail through."""
    dice = random.Random(image.width)
    marks = Surface(image.size, pygame.SRCALPHA)
    marks.fill("white")
    for _ in range(level * (4 if holes else 2 + image.width // 70)):
        at = Vector2(dice.uniform(0.1, 0.9) * image.width, dice.uniform(0.1, 0.9) * image.height)
        size = dice.uniform(6, 11)
        rim = [polar(size * dice.uniform(0.45, 1.3), angle) for angle in range(0, 360, 36)]
        rings = (
            ((1.3, (90, 70, 66, 255)), (1, (0, 0, 0, 0)))
            if holes
            else ((2.1, "#a89890"), (1.5, "#6a5850"), (0.9, "#140c0c"))
        )
        for grow, colour in rings:
            pygame.draw.polygon(marks, colour, [at + point * grow for point in rim])
    image.blit(marks, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)


class Model:
    """One class of ship in one fleet's colours."""

    def __init__(self, look: str, slimness: float, colour: str, anchored: bool) -> None:
        style = LOOKS[look]
        self.building = style.building
        self.hull = Hull(
            style.length, style.length * slimness, style.height, LIVERY[colour], style.bow, style.stern
        )
        self.parts = style.parts(self.hull, colour)
        if anchored and not self.building:
            self.parts.insert(0, moorings(self.hull))
        self.masts = sorted(
            (part for part in self.parts if part.mast is not None), key=lambda part: part.along
        )
        #: How far along its length the pennant flies.
        self.staff = self.masts[0].along / self.hull.length if self.masts else style.staff
        self._copy = lru_cache(maxsize=40)(self._make_copy)

    def _make_copy(self, index: int, frame: int, damage: int, mirrored: bool, step: int) -> Picture:
        """A part at 1 / sqrt(2) ** step of full detail, since shrinking by much while turning is grainy."""
        part = self.parts[index]
        if step or mirrored or damage:
            image, anchor = self._copy(index, frame, 0, False, 0)
            if damage:
                image = duplicate(image)
                _damage(image, damage, part.mast is not None)
            if mirrored:
                image, anchor = (
                    pygame.transform.flip(image, False, True),
                    Vector2(anchor.x, image.height - anchor.y),
                )
            size = [max(1, round(side * 0.5 ** (step / 2))) for side in image.size]
            return Picture(pygame.transform.smoothscale(image, size), anchor * 0.5 ** (step / 2))
        reach = Vector2(part.reach) * _DETAIL
        image = render(part.frames[frame], (int(reach.x * 2), int(reach.y * 2)), reach, _DETAIL)
        return Picture(image, reach).cropped(3)

    def _fallen(self, part: Part, bearing: Bearing, zoom: float) -> Picture:
        """A mast gone over the side, trailing its rags."""
        tip = self.hull.spread - 2
        body = polygon(
            [(-4, tip * 0.4), (-22, tip * 0.8), (-13, tip * 0.82), (-9, tip)],
            self.hull.livery.cloth[0],
            TIMBER,
        )
        body += line([(0, 0), (-9, tip)], TIMBER, 4.6) + line([(0, 0), (-9, tip)], SPAR, 2.6)
        side = int((tip + 24) * zoom * 2)
        image = render(body, (side, side), (side / 2, side / 2), zoom)
        return Picture(image, Vector2(side / 2)).turned(
            bearing.heading - 90 + 180 * ((part.mast or 0) % 2), 1
        )

    def picture(self, bearing: Bearing, length: float) -> Picture:
        """The ship `length` pixels long, anchored at the middle of the rules' hull."""
        return rimmed(finished(self.painting(bearing, length)))

    def painting(self, bearing: Bearing, length: float) -> Steps[Picture]:
        """The same, not yet `rimmed`. It pauses between parts, so that the work can be spread over frames."""
        zoom, turn = length / self.hull.length, bearing.heading - 90
        step = max(0, int(2 * math.log2(_DETAIL / zoom / 1.15)))
        shrink = zoom / (_DETAIL * 0.5 ** (step / 2))
        lee = math.sin(math.radians(bearing.wind))
        side = int((self.hull.length * 1.42 + self.hull.beam * 0.5) * zoom) + 12
        canvas, middle = Surface((side, side), pygame.SRCALPHA), Vector2(side / 2)
        lost = self.masts[::-1][: bearing.masts_lost]
        for index, part in enumerate(self.parts):
            at = middle + polar(part.along * zoom, turn)
            if part.mast is not None and part in lost:
                self._fallen(part, bearing, zoom).draw(
                    canvas, at - Vector2(0, self.hull.height * LIFT * zoom)
                )
                continue
            damage = (
                bearing.tatters
                if part.mast is not None
                else bearing.wear * (part.kind in ("deck", "fitting"))
            )
            mirrored, trim = part.kind == "fore_and_aft" and lee < 0, 0.0
            if part.kind == "square":
                trim = 12 * lee
            elif part.mast is not None:
                trim = -math.copysign(11 + 5 * math.cos(math.radians(bearing.wind)), lee)
            frame = bearing.wear if part.kind in ("masonry", "tower") else bearing.stroke
            source = self._copy(index, frame % len(part.frames), damage, mirrored, step)
            layer = source.turned(0 if part.kind == "tower" else turn + trim, shrink)
            yield
            top, rows = round(part.z * LIFT * zoom), round(part.depth * LIFT * zoom)
            if part.mast is not None:
                _cast(layer, canvas, at + Vector2(4 * zoom, 7 * zoom - top))
            if rows:
                foot = Picture(_shaded(layer.surface, 84), layer.anchor)
                for row in range(rows, 0, -1 - rows // 10):
                    band = part.kind == "wall" and row < rows * 0.62
                    (layer if band else foot).draw(canvas, at - Vector2(0, top - row))
            layer.draw(canvas, at - Vector2(0, top))
            yield
        datum = middle - Vector2(0, self.hull.height * DATUM * LIFT * zoom)
        return Picture(canvas, datum).cropped()


def rimmed(ship: Picture) -> Picture:
    return ship.outlined(IVORY, 0.9)


@lru_cache(maxsize=40)
def model_of(look: str, slimness: float, colour: str, anchored: bool = False) -> Model:
    return Model(look, slimness, colour, anchored)


def model(ship: ShipClass, colour: str) -> Model:
    slimness = round(min(0.6, max(0.15, ship.beam / ship.length)), 2)
    return model_of(ship.look, slimness, colour, ship.anchored)


@lru_cache(maxsize=48)
def portrait(ship: ShipClass, colour: str, size: tuple[int, int] | int) -> Surface:
    """The ship sailing east, fitted into a clear surface of that width and height."""
    area = Rect(0, 0, size, size) if isinstance(size, int) else Rect((0, 0), size)
    drawing = model(ship, colour)
    trial = drawing.picture(Bearing(90), 100).surface.get_bounding_rect(8)
    fit = max(
        0.05, min((area.w - 3) / trial.width, (area.h - 3) / trial.height, 3 * drawing.hull.length / 100)
    )
    image = Surface(area.size, pygame.SRCALPHA)
    whole = drawing.picture(Bearing(90), 100 * fit).surface
    stamp(image, whole.subsurface(whole.get_bounding_rect(8)), area.center)
    return image
