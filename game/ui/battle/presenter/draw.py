"""The draw: the bag shakes, the cubes tumble out one by one, and each goes to its ship."""

import math
from collections.abc import Sequence

import pygame
from pygame import FRect, Surface, Vector2

from game.model.battle import Battle
from game.model.turn import HALF, SPECIAL
from game.model.turn_events import CubesDrawn
from game.story.words import counted
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, MIST
from game.ui.battle.panels.marks import colour_of, cube_meaning, cube_name, lettering
from game.ui.battle.playback import Beat
from game.ui.battle.presenter.band import banded
from game.ui.battle.presenter.pacing import EXIT, NEXT_CUBE, SHAKE, TUMBLE
from game.ui.sea.script import ease
from game.ui.widgets.canvas import Canvas

_CUBE, _BAG, _HEIGHT = 96, 176, 256


def cues(event: CubesDrawn) -> list[tuple[float, str]]:
    """When to play which sound."""
    return [(0, "bag"), *((SHAKE + NEXT_CUBE * i + TUMBLE * 0.55, "cube") for i in range(len(event.cubes)))]


def draw_hand(
    ui: Canvas,
    sea: FRect,
    battle: Battle,
    beat: Beat,
    event: CubesDrawn,
    rests: Sequence[Vector2],
    still: bool,
) -> None:
    """`rests` are where the cubes go afterwards. With `still`, things appear in place."""
    time, count = beat.time, len(event.cubes)
    pitch = min(176, (sea.w - 480) / count)
    content = _BAG + 30 + max(pitch * count, 300)
    area = FRect(0, sea.y + sea.h * 0.16, min(sea.w, content + 460), _HEIGHT)
    area.centerx = sea.centerx
    left = (area.w - content) / 2
    bag = Vector2(left + _BAG / 2, _HEIGHT / 2 + 8)
    middle = left + (content + _BAG + 30) / 2
    slots = [Vector2(middle + (i - (count - 1) / 2) * pitch, 124) for i in range(count)]
    flights = [(time - SHAKE - NEXT_CUBE * i) / TUMBLE for i in range(count)]
    anchored = [battle.units[unit].ship.anchored for unit in beat.entry.before.turn.nominees]
    leaving = ease((time - beat.length + EXIT) / EXIT)

    with banded(ui, area, min(time / 0.12, 1 - leaving)) as layer:
        title = (
            f"{battle.name_of(event.fleet)} drew {counted(count, 'cube')}" if event.fleet else "The next cube"
        )
        layer.text(title, (middle, 38), 36, BRASS, "title", anchor="center", width=content - _BAG + 120)
        inside = sum(event.bag.values()) - sum(flight > 0 for flight in flights)
        tilt = _draw_bag(layer, bag, inside, 0 if still else time, flights[-1])
        for cube, slot, flight in zip(event.cubes, slots, flights, strict=True):
            if flight < 0.8:
                layer.image(icons.empty_slot(layer.px(_CUBE * 0.9), "#4b6478"), slot)
                continue
            name, colour = cube_name(battle, cube), lettering(layer, battle, cube)
            layer.text(name, slot + Vector2(0, 72), 30, colour, "title", anchor="center", width=pitch - 6)
            theirs = event.fleet and cube not in (HALF, SPECIAL, event.fleet)
            words = "Acts out of turn" if theirs else cube_meaning(cube, anchored)
            layer.text(words, slot + Vector2(0, 104), 18, MIST, anchor="center", width=pitch - 6)

    mouth = area.topleft + bag + Vector2(0, -_BAG * 0.38).rotate(tilt)
    for cube, slot, flight, rest in zip(event.cubes, slots, flights, rests, strict=True):
        picture, place = icons.cube(colour_of(battle, cube), ui.px(_CUBE)), area.topleft + slot
        if still:
            if flight >= 0.8 and leaving < 0.5:
                ui.image(picture, place)
        elif leaving:
            ui.image(_turned(picture, 0, 1 - leaving * 0.52), place.lerp(rest, leaving))
        elif flight > 0:
            _tumble(ui, picture, mouth, place, min(flight, 1))


def _draw_bag(ui: Canvas, at: Vector2, inside: int, time: float, last_flight: float) -> float:
    """Returns how far it has tipped."""
    shaking = math.sin(math.pi * min(time / SHAKE, 1))
    tipped = ease((time - SHAKE + 0.14) / 0.16) * (1 - ease((last_flight - 0.5) * 1.5))
    tilt = math.sin(time * 40) * 13 * shaking + 38 * tipped
    at = at + Vector2(math.sin(time * 31) * 5, -abs(math.sin(time * 20)) * 9) * shaking
    ui.image(_turned(icons.bag(ui.px(_BAG)), -tilt, 1), at)
    ui.text(str(inside), at + Vector2(-2, 24).rotate(tilt), 56, IVORY, "bold", anchor="center")
    return tilt


def _tumble(ui: Canvas, picture: Surface, start: Vector2, end: Vector2, share: float) -> None:
    """One high arc and two small bounces, slowing and spinning down."""
    gone = 1 - (1 - share) ** 2
    place = Vector2(start.x + (end.x - start.x) * gone, start.y + (end.y - start.y) * min(share / 0.55, 1))
    for begins, ends, height in ((0, 0.55, 78), (0.55, 0.85, 22), (0.85, 1, 6)):
        if begins <= share < ends:
            along = (share - begins) / (ends - begins)
            place.y -= 4 * height * along * (1 - along)
    ui.image(_turned(picture, 450 * (1 - gone), min(1, 0.35 + share * 2)), place)


def draw_flight(ui: Canvas, token: Surface, start: Vector2, end: Vector2, share: float) -> None:
    """A cube or pennant on its way from the panel to its ship."""
    gone, lift = ease(share), math.sin(math.pi * min(share, 1))
    place = start.lerp(end, gone) - Vector2(0, lift * min(70, start.distance_to(end) / 5))
    place.y = max(place.y, 24)
    ui.image(_turned(token, 360 * gone, 0.58 + 0.42 * lift), place)


def _turned(picture: Surface, angle: float, scale: float) -> Surface:
    return picture if abs(angle) < 0.1 and scale == 1 else pygame.transform.rotozoom(picture, angle, scale)
