"""A diagram, laid out in inches of sea, and how one is painted."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Surface, Vector2

from game.geometry.pose import Point, Pose
from game.model.ships import ShipClass
from game.ui.art import icons, svg
from game.ui.art.palette import DEEP, INK, IVORY
from game.ui.art.ships import Bearing, model
from game.ui.widgets.canvas import Canvas

_MARGIN = 24


class DiagramShape(NamedTuple):
    """A patch of water if it has a `fill`, which is how opaque it is; otherwise a line."""

    points: tuple[Point, ...]
    colour: str
    fill: float = 0


class DiagramShip(NamedTuple):
    ship: ShipClass
    pose: Pose
    colour: str = "black"


class Label(NamedTuple):
    words: str
    at: Point
    anchor: str = "center"


class Token(NamedTuple):
    """A die's face, a cube's colour or "bag", `size` inches across."""

    what: int | str
    at: Point
    size: float
    #: A die that scores.
    lit: bool = False


@dataclass(frozen=True, slots=True)
class Diagram:
    """The water from `corner` to `far_corner` is fitted into a frame `height` units tall."""

    height: float
    corner: Point
    far_corner: Point
    shapes: tuple[DiagramShape, ...] = ()
    ships: tuple[DiagramShip, ...] = ()
    labels: tuple[Label, ...] = ()
    tokens: tuple[Token, ...] = ()


def draw_diagram(ui: Canvas, diagram: Diagram, frame: FRect) -> None:
    area = ui.pixels(frame)
    if not area.colliderect(ui.surface.get_clip()):
        return
    corner, far = Vector2(diagram.corner), Vector2(diagram.far_corner)
    span = far - corner
    zoom = min((frame.w - 2 * _MARGIN) / span.x, (frame.h - 2 * _MARGIN) / span.y)
    origin = Vector2(frame.size) / 2 - (corner + far) / 2 * zoom
    x, y = origin * ui.scale
    ui.surface.blit(_picture(diagram, area.size, (x, y), zoom * ui.scale, ui.scale), area)
    ui.box(frame, edge=INK, line=2)
    for words, at, anchor in diagram.labels:
        ui.text(words, origin + frame.topleft + Vector2(at) * zoom, 17, IVORY, anchor=anchor, halo=True)


@lru_cache(maxsize=6)
def _picture(diagram: Diagram, size: tuple[int, int], origin: Point, zoom: float, pen: float) -> Surface:
    def pixel(point: Point) -> Vector2:
        return Vector2(point) * zoom + origin

    body = ""
    for points, colour, fill in diagram.shapes:
        outline = [pixel(point) for point in points]
        if fill:
            body += svg.polygon(outline, colour, alpha=fill) + svg.polygon(outline, "none", colour, 1.5 * pen)
        else:
            body += svg.line(outline, colour, 2 * pen)
    picture = Surface(size, 0, 32)
    picture.fill(DEEP)
    picture.blit(svg.render(body, size))
    for ship, pose, colour in diagram.ships:
        drawn = model(ship, colour).picture(Bearing(pose.heading), max(8, ship.length * zoom))
        drawn.draw(picture, pixel(pose.point))
    for token in diagram.tokens:
        icon = _icon(token, max(4, round(token.size * zoom)))
        picture.blit(icon, icon.get_rect(center=pixel(token.at)))
    return picture


def _icon(token: Token, size: int) -> Surface:
    if isinstance(token.what, int):
        return icons.die(token.what, size) if token.lit else icons.die(token.what, size, INK, IVORY)
    return icons.bag(size) if token.what == "bag" else icons.cube(token.what, size)
