"""Plotting on the chart: reachable water, paths, arcs of fire. Points are inches, and widths design units."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pygame
import shapely
from pygame import Color, Rect, Surface, Vector2
from pygame.typing import ColorLike

from game.geometry.capsule import Capsule
from game.geometry.legs import Legs, trace
from game.geometry.pose import Point, Pose, offset
from game.ui.art.palette import FIRE, INK, IVORY, MOVE
from game.ui.sea.camera import Camera
from game.ui.sea.render import strokes
from game.ui.sea.render.pen import outline_of

_FAINT_FIRE, _GOLD = "#b89a68", "#ffd23c"
_HATCH_TILE = 24  # stripes across one tile


def _stroke(surface: Surface, points: Sequence[Vector2], colour: ColorLike, width: float) -> None:
    """Smooth lines come only one pixel wide, so several are laid side by side."""
    pygame.draw.aalines(surface, colour, False, points)
    for step in range(1, round(width)):
        for shift in (Vector2(step * 0.8, 0), Vector2(0, step * 0.8)):
            pygame.draw.aalines(surface, colour, False, [point + shift for point in points])


@lru_cache(maxsize=4)
def _hatching(pitch: int) -> Surface:
    side = pitch * _HATCH_TILE
    tile = Surface((side, side), pygame.SRCALPHA)
    tile.fill((*Color("#7a3c10")[:3], 64))
    for x in range(0, 2 * side + pitch, pitch):
        pygame.draw.line(
            tile, (*Color(FIRE)[:3], 170), (x + 8, -8), (x - side - 8, side + 8), max(2, pitch // 3)
        )
    return tile


def _fill(
    surface: Surface, points: Sequence[Vector2], colour: ColorLike, texture: Surface | None = None
) -> None:
    xs, ys = [point.x for point in points], [point.y for point in points]
    area = Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(surface.get_clip())
    if not area:
        return
    layer = Surface(area.size, pygame.SRCALPHA)
    pygame.draw.polygon(layer, colour, [point - area.topleft for point in points])
    if texture is not None:
        side = texture.width
        xs, ys = [*range(-area.x % side - side, area.w, side)], [*range(-area.y % side - side, area.h, side)]
        layer.fblits([(texture, (x, y)) for x in xs for y in ys], pygame.BLEND_RGBA_MIN)
    surface.blit(layer, area)


def water(
    surface: Surface, camera: Camera, outline: Sequence[Point], scale: float, colour: str = MOVE
) -> None:
    """The water that a vessel can reach."""
    points = [camera.to_screen(point) for point in outline]
    if len(points) > 2:
        _fill(surface, points, (*Color(colour)[:3], 74))
        _stroke(surface, [*points, points[0]], colour, 2 * scale)


def raking_water(surface: Surface, camera: Camera, outline: Sequence[Point]) -> None:
    _fill(surface, [camera.to_screen(point) for point in outline], (*Color(_GOLD)[:3], 135))


def _shape(outlines: Iterable[Sequence[Point]]) -> shapely.Geometry:
    # An outline of reach may cross itself.
    rings = [shapely.Polygon(np.array(each)) for each in outlines if len(each) > 2]
    return shapely.union_all([ring if ring.is_valid else ring.buffer(0) for ring in rings])


def _outlines(shape: shapely.Geometry) -> list[list[Point]]:
    parts = (part for part in shapely.get_parts(shape) if part.area > 0.05)
    return [[(x, y) for x, y in shapely.get_coordinates(part.exterior).tolist()] for part in parts]


def merged(outlines: Iterable[Sequence[Point]]) -> list[list[Point]]:
    return _outlines(_shape(outlines))


def less(outline: Sequence[Point], areas: Iterable[Capsule]) -> list[list[Point]]:
    taken = shapely.union_all(
        [shapely.LineString([area[:2], area[2:4]]).buffer(area.radius) for area in areas]
    )
    return _outlines(shapely.difference(_shape([outline]), taken))


def overlap(outlines: Iterable[Sequence[Point]], others: Iterable[Sequence[Point]]) -> list[list[Point]]:
    return _outlines(shapely.intersection(_shape(outlines), _shape(others)))


def path(
    surface: Surface, camera: Camera, start: Pose, legs: Legs, scale: float, colour: str = IVORY
) -> None:
    for pose in trace(start, legs, 13 * scale / camera.scale)[1:]:
        pygame.draw.aacircle(surface, colour, camera.to_screen(pose.point), 2.6 * scale)


def carried(surface: Surface, camera: Camera, end: Pose, distance: float, scale: float, colour: str) -> None:
    """Chevrons, for the last `distance` of a path, which the sea makes."""
    pitch, arm = 15 * scale / camera.scale, 7 * scale / camera.scale
    for step in range(1, int(distance / pitch) + 1):
        tip = offset(end.point, end.heading, step * pitch - distance)
        left, right = (offset(tip, end.heading + side, arm) for side in (-135, 135))
        _stroke(surface, [camera.to_screen(point) for point in (left, tip, right)], colour, 2 * scale)


def berth(surface: Surface, camera: Camera, hull: Capsule, scale: float, colour: str) -> None:
    """The faint outline of a hull."""
    ring = [tuple(camera.to_screen((x, y))) for x, y in outline_of(hull).tolist()]
    strokes.dashed(surface, ring, colour, max(1, round(2 * scale)), 6 * scale)


def dashed(surface: Surface, camera: Camera, points: Sequence[Point], scale: float, colour: str) -> None:
    pixels = [tuple(camera.to_screen(point)) for point in points]
    strokes.dashed(surface, pixels, colour, max(1, round(2 * scale)), 10 * scale)


def rim(centre: Point, radius: float, first: float = 0, sweep: float = 360) -> list[Point]:
    """Points along an arc, from the heading `first`."""
    steps = max(2, math.ceil(sweep / 7.5))
    return [offset(centre, first + sweep * step / steps, radius) for step in range(steps + 1)]


def outline(surface: Surface, camera: Camera, points: Sequence[Point], scale: float, *, faint: bool) -> None:
    """A thin line of an arc of fire."""
    if len(points) > 1:
        _stroke(surface, [camera.to_screen(point) for point in points], _FAINT_FIRE if faint else FIRE, scale)


def hatched(
    surface: Surface, camera: Camera, outline: Sequence[Point], scale: float, *, faint: bool = False
) -> None:
    points = [camera.to_screen(point) for point in outline]
    _fill(surface, points, (255, 255, 255, 80 if faint else 255), _hatching(max(6, round(11 * scale))))
    if not faint:
        _stroke(surface, [*points, points[0]], FIRE, 2 * scale)


def sight_line(surface: Surface, camera: Camera, start: Point, end: Point, scale: float) -> None:
    here, there = camera.to_screen(start), camera.to_screen(end)
    _stroke(surface, [here, there], IVORY, 2 * scale)
    pygame.draw.aacircle(surface, INK, there, 6 * scale)
    pygame.draw.aacircle(surface, IVORY, there, 4.5 * scale)


def solid(surface: Surface, camera: Camera, points: Sequence[Point], scale: float, colour: str) -> None:
    _stroke(surface, [camera.to_screen(point) for point in points], colour, 3 * scale)
