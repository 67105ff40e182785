"""Splinters and wreckage, thrown and then left to drift and jostle in a pymunk space of their own."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass

import pymunk
import shapely
from pygame import Vector2

from game.geometry.capsule import Capsule
from game.ui.art.coast import Coast
from game.ui.sea.render.pen import Pen

MOST = 90
_STEP = 1 / 30


@dataclass(slots=True)
class _Piece:
    name: str
    size: float
    life: float
    body: pymunk.Body
    shape: pymunk.Shape
    flying: bool = True


class Debris:
    def __init__(self, coast: Coast, dice: random.Random) -> None:
        self._dice = dice
        self._space = pymunk.Space()
        self._space.damping = 0.09
        self._space.collision_slop = 0.01
        self._space.collision_bias = 0.03  # Whatever starts inside a hull slides out gently.
        for ring in shapely.get_rings(shapely.get_parts(coast.land.region.simplify(0.15))):
            points = [(x, y) for x, y in shapely.get_coordinates(ring).tolist()]
            self._space.add(
                *(
                    pymunk.Segment(self._space.static_body, points[i - 1], points[i], 0.1)
                    for i in range(1, len(points))
                )
            )
        self._hulls: dict[Capsule, pymunk.Segment] = {}
        self._pieces: list[_Piece] = []

    def __len__(self) -> int:
        return len(self._pieces)

    def throw(
        self,
        at: Vector2,
        count: int,
        speed: float,
        size: float,
        life: float,
        toward: float = 0,
        spread: float = 180,
    ) -> None:
        dice = self._dice
        for _ in range(count):
            length = size * dice.uniform(0.6, 1.2)
            body = pymunk.Body(length, length**3 / 10)
            way = Vector2(1, 0).rotate(toward + dice.uniform(-spread, spread))
            body.position = at.x + way.x * 0.2, at.y + way.y * 0.2
            body.velocity = pymunk.Vec2d(way.x, way.y) * speed * dice.uniform(0.4, 1)
            body.angle, body.angular_velocity = dice.uniform(0, math.pi), dice.uniform(-14, 14)
            shape = pymunk.Poly.create_box(body, (length * 0.8, length * 0.2))
            shape.elasticity = 0.4
            self._space.add(body, shape)
            name = "cask" if size > 0.5 and dice.random() < 0.25 else "plank"
            self._pieces.append(_Piece(name, length, life * dice.uniform(0.7, 1.2), body, shape))
        self._remove(self._pieces[:-MOST])

    def _remove(self, pieces: list[_Piece]) -> None:
        for piece in pieces:
            self._space.remove(piece.body, piece.shape)
            self._pieces.remove(piece)

    def clear(self) -> None:
        self._remove(self._pieces[:])

    def update(self, dt: float, wind: Vector2, hulls: Iterable[Capsule]) -> None:
        """`hulls` push the wreckage aside; they are only looked at while there is some."""
        if not self._pieces or not dt:
            return
        now = dict.fromkeys(hulls)
        for gone in [hull for hull in self._hulls if hull not in now]:
            self._space.remove(self._hulls.pop(gone))
        for hull in now:
            if hull not in self._hulls:
                self._hulls[hull] = pymunk.Segment(
                    self._space.static_body, hull[:2], hull[2:4], hull.radius * 0.9
                )
                self._space.add(self._hulls[hull])
        self._space.gravity = wind.x * 0.22, wind.y * 0.22
        steps = min(6, math.ceil(dt / _STEP))
        for _ in range(steps):
            self._space.step(min(_STEP, dt / steps))
        for piece in self._pieces:
            piece.life -= dt
            piece.flying = piece.flying and piece.body.velocity.length > 1.2
        self._remove([piece for piece in self._pieces if piece.life <= 0])

    def draw(self, pen: Pen, flying: bool) -> None:
        """Either the pieces still in the air, which pass over ships, or those afloat."""
        for piece in self._pieces:
            if piece.flying != flying:
                continue
            at = piece.body.position
            if piece.size > 0.45 and not flying:
                pen.puff("foam1", at, piece.size * 1.2, min(0.5, piece.life))
            pen.puff(piece.name, at, piece.size, piece.life, math.degrees(piece.body.angle) % 180, 15)
