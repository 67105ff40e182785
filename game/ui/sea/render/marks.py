"""What the scenario marks on the water: objectives and deployment zones."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.capsule import Capsule, circle, gap
from game.model.battle import Battle, Escort, Hold, Sink, Slay
from game.model.readout import Holding
from game.model.state import State
from game.story.standing import ring_words
from game.ui.art import icons, text
from game.ui.art.fields import Field, stamp
from game.ui.art.palette import BRASS, CUBE, INK, IVORY, MIST, ON_CUBE, ON_INK
from game.ui.art.svg import Point, polar
from game.ui.sea.render.pen import Pen, outline_of

_GOLD = "#f0d08a"
_OUTWARD = {"N": 270, "E": 0, "S": 90, "W": 180}


def _corners(left: float, top: float, right: float, bottom: float) -> Field:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


@lru_cache(maxsize=32)
def _plaque(words: str, inside: str, colour: str, scale: float) -> Surface:
    """A ring's label: its holder's badge, if it has one, its words, and the points inside."""
    size, tall, gap = round(15 * scale), round(24 * scale), round(7 * scale)
    first = text.render(words, size, IVORY if colour else _GOLD, "bold")
    second = text.render(inside, size, MIST) if inside else Surface((0, 0))
    left = tall + gap // 2 if colour else gap * 3 // 2
    wide = left + first.width + (second.width + gap) * bool(inside) + gap * 3 // 2
    large = Surface((wide * 2, tall * 2), pygame.SRCALPHA)
    large.fill((*pygame.Color(INK)[:3], 0))
    pygame.draw.rect(large, (*pygame.Color(INK)[:3], 190), large.get_rect(), border_radius=tall)
    if colour:
        pygame.draw.circle(large, IVORY, (tall, tall), tall)
        pygame.draw.circle(large, CUBE[colour], (tall, tall), tall - 3 * scale)
    image = pygame.transform.smoothscale(large, (wide, tall))
    if colour:
        stamp(image, icons.emblem(colour, round(tall * 0.65), ON_CUBE[colour]), Vector2(tall / 2))
    image.blit(first, first.get_rect(midleft=(left, tall // 2)))
    image.blit(second, second.get_rect(midleft=(left + first.width + gap, tall // 2)))
    return image


class Marks:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.show_objectives, self.show_zones = True, False
        #: Who holds each ring, as recorded. Without it, a ring says only what it is worth.
        self.holds: Mapping[int, Holding] = {}
        self._open: dict[Point, tuple[object, dict[int, bool]]] = {}

    def _strip(self, goal: Escort) -> tuple[float, float, float, float]:
        w, h, depth = self._battle.sea.width, self._battle.sea.height, self._battle.numbers.escape_range
        return {
            "N": (0, 0, w, depth),
            "E": (w - depth, 0, w, h),
            "S": (0, h - depth, w, h),
            "W": (0, 0, depth, h),
        }[goal.edge]

    def objective_at(self, point: Point) -> int | None:
        for index, goal in enumerate(self._battle.objectives):
            if isinstance(goal, Hold) and Vector2(goal.at).distance_to(point) <= goal.radius:
                return index
            if isinstance(goal, Escort):
                left, top, right, bottom = self._strip(goal)
                if left <= point[0] <= right and top <= point[1] <= bottom:
                    return index
        return None

    def badges(self, state: State) -> dict[str, str]:
        """The units and monsters that an objective names: "prize" to be sunk, or "ward" to be escorted."""
        found: dict[str, str] = {}
        for index, goal in enumerate(self._battle.objectives):
            if isinstance(goal, Escort):
                found |= dict.fromkeys(goal.units, "ward")
            elif isinstance(goal, Sink | Slay) and index not in state.achieved:
                found[goal.unit if isinstance(goal, Sink) else goal.monster] = "prize"
        return found

    def painting(self, pen: Pen) -> Iterator[None]:
        """All but the writing, with a pause after each."""
        for goal in self._battle.objectives if self.show_objectives else ():
            if isinstance(goal, Hold):
                self._draw_hold(pen, goal)
            elif isinstance(goal, Escort):
                self._draw_escort(pen, goal)
            yield
        if self.show_zones:
            self._draw_zones(pen)

    def write(self, pen: Pen, state: State) -> None:
        for index, goal in enumerate(self._battle.objectives if self.show_objectives else ()):
            if isinstance(goal, Hold):
                pen.surface.blit(*self._hold_label(pen, goal, self.holds.get(index), state))
            elif isinstance(goal, Escort):
                left, top, right, bottom = self._strip(goal)
                self._label(pen, "Safety", ((left + right) / 2, (top + bottom) / 2), _GOLD)
        if self.show_zones:
            self._name_zones(pen)

    def _label(self, pen: Pen, words: str, at: Point, colour: str, size: int = 22) -> None:
        image = text.render(words, pen.px(size), colour, "title", halo=True)
        pen.surface.blit(image, image.get_rect(center=pen.camera.to_screen(at)))

    def _draw_hold(self, pen: Pen, goal: Hold) -> None:
        pen.dashes(outline_of(circle(goal.at, goal.radius)), _GOLD, 2, 11)
        for i in range(8):
            bob = Vector2(0, 0.1 * pen.pulse(2.6, i * 0.37) - 0.25)
            pen.puff(
                "buoy",
                goal.at + polar(goal.radius, 22.5 + i * 45) + bob,
                max(1.1, pen.px(22) / pen.camera.scale),
            )

    def _hold_label(
        self, pen: Pen, goal: Hold, holding: Holding | None, state: State
    ) -> tuple[Surface, Rect]:
        """Against the ring: above it, unless that is off the table, out of view or under a ship."""
        (x, y), battle, camera = goal.at, self._battle, pen.camera
        colour = battle.fleet(holding.holder).colour if holding and holding.holder else ""
        image = _plaque(*ring_words(battle, goal, holding), colour, camera.ui_scale)
        places = [
            image.get_rect(midbottom=camera.to_screen((x, y - goal.radius))),
            image.get_rect(midright=camera.to_screen((x - goal.radius, y))),
            image.get_rect(midleft=camera.to_screen((x + goal.radius, y))),
            image.get_rect(midtop=camera.to_screen((x, min(y + goal.radius, battle.sea.height - 2)))),
        ]
        if y - goal.radius <= 2:
            places = [places[3], *places[1:3]]
        seen = [side for side, each in enumerate(places) if camera.rect.contains(each)]
        scene = state.vessels, image, camera.goal_scale
        if self._open.get((x, y), (None, {}))[0] != scene:
            self._open[x, y] = scene, {}
        known = self._open[x, y][1]
        for side in seen:
            if side not in known:
                known[side] = self._clear(pen, places[side], state)
            if known[side]:
                return image, places[side]
        return image, places[seen[0] if seen else 0]

    def _clear(self, pen: Pen, rect: Rect, state: State) -> bool:
        """Under a ship, a plaque's badge would pass for that ship's mark."""
        camera = pen.camera
        line = Capsule(
            *camera.to_world(rect.midleft), *camera.to_world(rect.midright), rect.h / 2 / camera.scale
        )
        (x, y), reach = line.centre, rect.w / camera.scale
        near = (
            each for each in state.afloat() if abs(each.pose.x - x) < reach and abs(each.pose.y - y) < reach
        )
        return all(gap(line, self._battle.hull(each.id, each.pose)) > 0 for each in near)

    def _draw_escort(self, pen: Pen, goal: Escort) -> None:
        colour, corners = ON_INK[self._battle.fleet(goal.fleet).colour], _corners(*self._strip(goal))
        pen.area(corners, "#d8fff0", 0.13)
        pen.dashes(corners, _GOLD, 2, 9)
        middle, out = Vector2(*(corners[0] + corners[2]) / 2), _OUTWARD[goal.edge]
        span = max(corners[2] - corners[0])
        for share in (-0.4, -0.27, -0.14, 0.14, 0.27, 0.4):
            tip = pen.camera.to_screen(
                middle + polar(span * share, out + 90) + polar(0.7 - 0.5 * pen.pulse(2), out)
            )
            for side in (-135, 135):
                pen.stroke(tip, tip + polar(pen.camera.scale * 0.9, out + side), _GOLD, pen.px(4))
        badge = icons.emblem(self._battle.fleet(goal.fleet).colour, pen.px(26), colour)
        stamp(pen.surface, badge, pen.camera.to_screen(middle) - Vector2(0, pen.px(28)))

    def _draw_zones(self, pen: Pen) -> None:
        owners = {fleet.zone: fleet for fleet in self._battle.fleets}
        for zone in self._battle.zones:
            fleet, corners = owners.get(zone.id), _corners(*zone.area)
            colour = ON_INK[fleet.colour] if fleet else IVORY
            pen.area(corners, IVORY, 0.1 if fleet else 0.04)
            pen.dashes(corners, colour, 3, 14)

    def _name_zones(self, pen: Pen) -> None:
        owners = {fleet.zone: fleet for fleet in self._battle.fleets}
        for zone in self._battle.zones:
            fleet, corners = owners.get(zone.id), _corners(*zone.area)
            colour = ON_INK[fleet.colour] if fleet else IVORY
            top = Vector2(*(corners[0] + corners[1]) / 2) - Vector2(0, pen.px(18) / pen.camera.scale)
            self._label(pen, text.shorten(fleet.name if fleet else zone.id, 22, 260, "title"), top, colour)
            if zone.initiative:
                foot = Vector2(*(corners[2] + corners[3]) / 2) + Vector2(0, pen.px(18) / pen.camera.scale)
                self._label(pen, "Carries the initiative", foot, BRASS, 20)
