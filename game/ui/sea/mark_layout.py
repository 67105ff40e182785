"""Puts each mark on its ship or hazard, and each name by its mark. Nothing is remembered."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.capsule import Capsule, distance_to
from game.ui.art import icons, unit_marks
from game.ui.art.fields import stamp
from game.ui.art.palette import CUBE, ON_CUBE
from game.ui.art.unit_marks import UnitMark
from game.ui.sea.actors import SeaActors
from game.ui.sea.camera import Camera
from game.ui.sea.marking import Name

_FIGURES = 14  # Design pixels an inch; further out, figures would bury the ships, and bars serve.
_ROOM_FOR_FIGURES = 52  # Design pixels of hull; on less, they would hide the ship.
_GROWTH = ((48, 1.4), (32, 1.2), (0, 1.0))  # From so many design pixels an inch, marks are this large.


def place_of(actors: SeaActors, subject: str) -> Vector2:
    """The middle of a vessel's or a hazard's mark, in inches."""
    if (sprite := actors.fleet.sprites.get(subject)) is not None:
        # On the keel, so that it is nearer its own hull than any other; aft, to leave the sails and bow bare.
        return sprite.spot(-0.32 if sprite.model.building else -0.38)
    hazard = actors.hazards.sprites[subject]
    # Ships sail over all but a monster, so the mark of anything else keeps to its rim.
    return hazard.at + Vector2(0, hazard.hazard.radius * (0.8 if hazard.hazard.solid else -1))


def _style(camera: Camera) -> tuple[float, bool]:
    """The marks' scale, and whether they have figures. A change of zoom brings one change of style."""
    zoom = camera.goal_scale / camera.ui_scale
    return camera.ui_scale * next(size for least, size in _GROWTH if zoom >= least), zoom >= _FIGURES


@lru_cache(maxsize=128)
def _plate(words: str, colour: str, fleet: str, scale: float) -> Surface:
    name = unit_marks.name(words, colour, scale)
    if not fleet:
        return name
    side = name.height
    plate = Surface((name.width + round(side * 0.8), side), pygame.SRCALPHA)
    plate.blit(name, name.get_rect(right=plate.width))
    pygame.draw.rect(plate, CUBE[fleet], (0, 0, round(side * 0.9), side), border_radius=side // 5)
    stamp(plate, icons.emblem(fleet, round(side * 0.65), ON_CUBE[fleet]), (side * 0.45, side / 2))
    return plate


class MarkLayout:
    """`rects` and `name_rects` are by the id of a vessel or hazard, for those in view."""

    def __init__(self, actors: SeaActors) -> None:
        self._actors = actors
        self.rects: dict[str, Rect] = {}
        self.name_rects: dict[str, Rect] = {}
        self._marks: list[tuple[Surface, Rect]] = []
        self._names: list[tuple[Surface, Rect]] = []

    def places(self) -> object:
        """Differs whenever something that carries a mark has moved."""
        hazards = self._actors.hazards.sprites.values()
        return [sprite.pose for sprite in self._actors.fleet], [(*each.at, each.hazard) for each in hazards]

    def lay_out(self, marks: Mapping[str, UnitMark], names: Sequence[Name]) -> None:
        camera = self._actors.camera
        scale, figures = _style(camera)
        self.rects, self.name_rects, self._marks, self._names = {}, {}, [], []
        # Where sterns meet, the mark of the ship that matters more lies on top.
        rank = {name.subject: -index for index, name in enumerate(names)}
        for subject, mark in sorted(marks.items(), key=lambda entry: rank.get(entry[0], -len(names))):
            ship = self._actors.battle.ships.get(subject)
            room = ship is None or ship.length * camera.goal_scale / camera.ui_scale >= _ROOM_FOR_FIGURES
            image, anchor = unit_marks.picture(mark, scale, figures and room)
            rect = image.get_rect(topleft=round(camera.to_screen(place_of(self._actors, subject)) - anchor))
            if rect.colliderect(camera.rect):
                self.rects[subject] = rect
                self._marks.append((image, rect))
        for name in names:
            if name.subject in self.rects:
                self._stand(name, _plate(name.words, name.colour, name.fleet, camera.ui_scale))

    def _stand(self, name: Name, image: Surface) -> None:
        """On the side of its mark where it covers least of other ships. It gives way to an earlier name."""
        view, mark = self._actors.camera.rect, self.rects[name.subject]
        sides = [image.get_rect(midtop=mark.midbottom), image.get_rect(midbottom=mark.midtop)]
        if self._lies_below_its_mark(name.subject):
            sides.reverse()
        sides += [image.get_rect(midright=mark.midleft), image.get_rect(midleft=mark.midright)]
        sides = [side.clamp(view) for side in sides if view.top <= side.top and side.bottom <= view.bottom]
        free = [side for side in sides if side.collidedict(self.name_rects, True) is None]
        if free:
            hulls = self._hulls_near(mark, image.width * 2, name.subject)
            rect = min(free, key=lambda side: self._covers(side, hulls))
            self.name_rects[name.subject] = rect
            self._names.append((image, rect))

    def _hulls_near(self, mark: Rect, pixels: float, but: str) -> list[Capsule]:
        camera = self._actors.camera
        (x, y), reach = camera.to_world(mark.center), (pixels + mark.w) / 2 / camera.scale + 1
        return [
            sprite.hull
            for sprite in self._actors.fleet
            if math.hypot(sprite.pose.x - x, sprite.pose.y - y) < reach + sprite.ship.length / 2
            and sprite.vessel.id != but
        ]

    def _covers(self, rect: Rect, hulls: Sequence[Capsule]) -> int:
        """How much of it would lie on other ships and their marks, and so seem to be their name."""
        camera = self._actors.camera
        points = [camera.to_world((rect.x + rect.w * part / 8, rect.centery)) for part in (1, 3, 5, 7)]
        margin = rect.h / camera.scale / 3
        on_hulls = sum(any(distance_to(hull, *point) < margin for hull in hulls) for point in points)
        return on_hulls + 2 * len(rect.collidedictall(self.rects, True))

    def _lies_below_its_mark(self, subject: str) -> bool:
        if (sprite := self._actors.fleet.sprites.get(subject)) is not None:
            return 100 < sprite.pose.heading % 360 < 260
        return not self._actors.hazards.sprites[subject].hazard.solid

    def draw(self, surface: Surface) -> None:
        """No name covers a mark."""
        surface.fblits(self._names + self._marks)
