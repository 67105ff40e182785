"""Small things that several panels paint, and the words for them."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame
from pygame import Color, FRect, Surface
from pygame.typing import ColorLike, Point

from game.model.battle import Battle
from game.model.turn import HALF, SPECIAL, Turn
from game.ui.art import icons
from game.ui.art.palette import CUBE, INK, IVORY, ON_CUBE, ON_INK, ON_PAPER
from game.ui.widgets.canvas import Canvas


def colour_of(battle: Battle, cube: str) -> str:
    """The palette's name for a fleet or a cube."""
    return cube if cube in (HALF, SPECIAL) else battle.fleet(cube).colour


def lettering(ui: Canvas, battle: Battle, cube: str) -> str:
    """The colour in which to write about a fleet or a cube on the present ground."""
    return (ON_INK if ui.dark else ON_PAPER)[colour_of(battle, cube)]


def cube_name(battle: Battle, cube: str) -> str:
    return {HALF: "Half", SPECIAL: "Event"}.get(cube) or colour_of(battle, cube).title()


def naming(ui: Canvas, battle: Battle, fleet: str, rest: str, width: float) -> str:
    """A fleet's name and the rest of a small line; its colour instead, if the rest would be cut off."""
    line = battle.name_of(fleet) + rest
    return line if ui.measure(line, 16) <= width else cube_name(battle, fleet) + rest


def cube_meaning(cube: str, anchored: Sequence[bool] = ()) -> str:
    """`anchored` says of each unit that might take the cube whether it is."""
    if cube == SPECIAL:
        return "The sea stirs"
    if anchored and all(anchored):
        return "Fire"
    return "Move or fire" if cube == HALF else "Act in full" if any(anchored) else "Move and fire"


def draw_cube(ui: Canvas, battle: Battle, cube: str, at: Point, size: float, *, faded: bool = False) -> None:
    colour, pixels = colour_of(battle, cube), ui.px(size)
    ui.image(_faded(icons.cube, colour, pixels) if faded else icons.cube(colour, pixels), at)


def draw_token(
    ui: Canvas, battle: Battle, turn: Turn, cube: str, at: Point, size: float, *, faded: bool = False
) -> None:
    """What stands for an activation: a cube, or a pennant where there is no bag."""
    shape, colour = token_shape(turn), colour_of(battle, cube)
    ui.image(_faded(shape, colour, ui.px(size)) if faded else shape(colour, ui.px(size)), at)


def token_shape(turn: Turn) -> Callable[[str, int], Surface]:
    return icons.cube if turn.bagged else icons.pennant


@lru_cache(maxsize=32)
def _faded(shape: Callable[[str, int], Surface], colour: str, size: int) -> Surface:
    image = shape(colour, size).copy()
    image.fill((255, 255, 255, 70), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def draw_badge(ui: Canvas, colour: str, at: Point, radius: float) -> None:
    """A fleet's emblem on a disc of its colour."""
    centre = ui.px(at[0]), ui.px(at[1])
    pygame.draw.aacircle(ui.surface, IVORY if ui.dark else INK, centre, ui.px(radius))
    pygame.draw.aacircle(ui.surface, CUBE[colour], centre, ui.px(radius - 1.5))
    ui.image(icons.emblem(colour, ui.px(radius * 1.3), ON_CUBE[colour]), at)


def draw_team(ui: Canvas, battle: Battle, team: Sequence[str], left: Point, radius: float) -> float:
    """The badges of allies, overlapping. Returns the x after them."""
    for index, fleet in reversed(list(enumerate(team))):
        draw_badge(ui, colour_of(battle, fleet), (left[0] + radius * (1 + 1.6 * index), left[1]), radius)
    return left[0] + team_width(team, radius)


def team_width(team: Sequence[str], radius: float) -> float:
    return radius * (0.4 + 1.6 * len(team))


def draw_pips(ui: Canvas, area: FRect, left: int, full: int, lit: ColorLike, unlit: ColorLike) -> None:
    """A pip for each point, from the left of `area`; a plain bar where they would be too thin."""
    place = ui.pixels(area)
    ui.surface.blit(_pips(place.size, ui.scale, left, full, int(Color(lit)), int(Color(unlit))), place)


@lru_cache(maxsize=128)
def _pips(size: tuple[int, int], scale: float, left: int, full: int, lit: int, unlit: int) -> Surface:
    ui = Canvas(Surface(size, pygame.SRCALPHA), scale)
    width, height = ui.rect.size
    pitch = min(height + 2, (width + 1) / max(full, 1))
    if pitch < 4:
        ui.box(ui.rect, Color(unlit))
        if left > 0:
            ui.box((0, 0, width * left / full, height), Color(lit))
    for index in range(full if pitch >= 4 else 0):
        ui.box(
            (index * pitch, 0, pitch - (2 if pitch > 9 else 1.2), height),
            Color(lit if index < left else unlit),
        )
    return ui.surface
