"""The chart's small pictures: tokens for stops, gold, the monster and the flagship."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.campaign.state import Stop, Voyage
from game.model.ships import ShipClass
from game.model.state import Hazard
from game.ui.art import ships
from game.ui.art.palette import BRASS, INK, IVORY, MIST, PAPER, SEPIA, SLATE
from game.ui.art.picture import Picture
from game.ui.art.svg import circle, path, place, sprite
from game.ui.sea.camera import Camera
from game.ui.sea.render import monsters
from game.ui.sea.render.hazard_sprite import HazardSprite
from game.ui.sea.render.pen import Pen
from game.ui.sea.render.sprite_cache import SpriteCache

_GROUNDS = {"port": "#126a4a", "encounter": "#6230ac"}
_BATTLE = "#a8281f"


def ours(voyage: Voyage) -> str:
    """The colour of the player's ships."""
    return voyage.campaign.fleets[voyage.fleet].colour


def theirs(voyage: Voyage) -> str:
    return "black" if ours(voyage) == "red" else "red"


def monster_at(voyage: Voyage, stop: Stop) -> str:
    """The kind of the first monster at a stop; empty if it has none."""
    kinds = (each.kind for each in voyage.campaign.battles[stop.kind].sea.monsters)
    return next((kind for kind in kinds if kind in monsters.ABOVE), "")


def _sign(kind: str, ink: str) -> str:
    match kind:
        case "port":
            anchor = "M0 -6 V11 M-5 -2 H5 M-10 3 Q-8 11 0 11 Q8 11 10 3 M-10 3 l3.5 1.5 M10 3 l-3.5 1.5"
            return path(anchor, "none", ink, 2.4) + circle((0, -9), 2.8, "none", ink, 2)
        case "encounter":
            hook = path("M-6 -5 Q-6 -11 0 -11 Q6 -11 6 -5.5 Q6 -2 2 0 Q0 1.5 0 4", "none", ink, 3.2)
            return hook + circle((0, 10), 2.1, ink)
        case "won":
            return path("M-8 1 L-2 7 L9 -7", "none", ink, 3.6)
        case "drawn":
            return path("M-8 -4 H8 M-8 4 H8", "none", ink, 3.4)
        case "broke_off":
            return path("M9 0 H-8 M-2 -7 L-9 0 L-2 7", "none", ink, 3.4)
        case "hold":
            return path("M-6 12 V-12", "none", ink, 2.4) + path("M-5 -12 H11 L6 -6 L11 0 H-5Z", ink)
        case "escort":
            return path("M0 -12 L10 -8 Q11 7 0 13 Q-11 7 -10 -8Z", ink)
        case "fort":
            return path("M-9 11 V-10 H-5 V-6 H-2 V-10 H2 V-6 H5 V-10 H9 V11 H3 V3 H-3 V11Z", ink)
        case "storm":
            return path("M4 -13 L-8 2 H-1 L-4 13 L8 -3 H1Z", ink)
        case "monster" | "final":
            return path("M-8 10 Q-9 -11 3 -11 Q11 -10 9 -3 Q6 1 3 -3 Q7 -3 5 -6 Q-3 -7 2 10Z", ink)
        case "lost":
            return path("M-7 -7 L7 7 M7 -7 L-7 7", "none", ink, 3.6)
    sword = path("M-1.8 6 V-11 L0 -15 L1.8 -11 V6Z", ink) + path("M-4.5 7 H4.5 M0 7 V13", "none", ink, 2.2)
    return place(sword, angle=42) + place(sword, angle=-42)


@lru_cache(maxsize=48)
def token(kind: str, size: int, state: str = "open") -> Surface:
    """A stop's sign on a disc. `state` is "open", "ahead", "visited" or "missed"."""
    ground, rim, ink = {
        "open": (_GROUNDS.get(kind, _BATTLE), IVORY, IVORY),
        "ahead": (PAPER, INK, _GROUNDS.get(kind, INK)),
        "visited": (BRASS, INK, INK),
        "missed": (SLATE, SLATE, MIST),
    }[state]
    body = circle((1, 2), 20, INK, alpha=0.4) + circle((0, 0), 19, ground, rim, 2) + _sign(kind, ink)
    picture = sprite(body, size, 46)
    if state == "missed":
        picture.fill((255, 255, 255, 130), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=8)
def coin(size: int) -> Surface:
    face = circle((0, 0), 10, "#f0c455", SEPIA, 1.2) + circle((0, 0), 7, "none", "#b8892e", 1)
    return sprite(face + path("M0 -4 V4 M-4 0 H4", "none", "#9a7020", 1.8), size, 22)


@lru_cache(maxsize=6)
def monster(kind: str, size: int, *, stirring: bool = True) -> Surface:
    """A monster as it rises in battle, facing west, in the water that it is `stirring` up."""
    picture, camera = Surface((size, size), pygame.SRCALPHA), Camera(10, 10)
    camera.resize(Rect(0, 0, size, size), 1)
    pen = Pen(camera, SpriteCache(), patient=True)
    pen.clock = 2
    pen.begin(picture)
    figure = HazardSprite(Hazard(kind, kind, (5, 5), 2.5, 0, None), Vector2(5, 5), 170, risen=1)
    if stirring:
        monsters.BELOW[kind](pen, figure)
    monsters.ABOVE[kind](pen, figure)
    return picture


@lru_cache(maxsize=32)
def under_sail(ship: ShipClass, colour: str, heading: int, length: int) -> Picture:
    """`heading` is in degrees clockwise from north."""
    return ships.model(ship, colour).picture(ships.Bearing(heading), length)
