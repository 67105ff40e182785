"""Animations of vessels moving, and of their leaving the table. Each returns the seconds to wait."""

from collections.abc import Callable

from pygame import Vector2

from game.geometry.legs import length_of, pose_along
from game.geometry.pose import Pose, offset, turn_between
from game.model import events as e
from game.ui.art.hulls import ROWING_FRAMES
from game.ui.art.palette import IVORY, MOVE
from game.ui.sea.hull_sprite import HullSprite
from game.ui.sea.particles import Particle
from game.ui.sea.script import ease
from game.ui.sea.stage import Stage

_FAREWELLS = {"taken": "Taken!", "escaped": "Safe", "withdrawn": ""}


def _between(start: Pose, end: Pose) -> Callable[[float], Pose]:
    turn = turn_between(start.heading, end.heading)
    return lambda t: Pose(
        start.x + (end.x - start.x) * t, start.y + (end.y - start.y) * t, start.heading + turn * t
    )


def _travel(
    stage: Stage, sprite: HullSprite, route: Callable[[float], Pose], end: Pose, seconds: float, delay: float
) -> None:
    """Carry a vessel along a route, laying a wake. A later move takes over from an earlier one."""
    laid = sprite.spot(-0.4)
    start, key = route(0), sprite.vessel.id
    stage.sailing.add(key)

    def advance(t: float) -> None:
        nonlocal laid
        if sprite.vessel.pose != end:
            return
        if t == 1:
            sprite.pose, sprite.stroke = end, 0
            stage.sailing.discard(key)
        elif not stage.still:
            sprite.pose = route(ease(t))
            sprite.stroke = int(t * seconds * 7) % ROWING_FRAMES * ("oared" in sprite.ship.traits)
        else:
            sprite.pose = start if t < 0.5 else end
        if stage.still:
            sprite.alpha = abs(2 * t - 1)
        elif laid.distance_to(stern := sprite.spot(-0.4)) > sprite.ship.beam * 0.4:
            laid, beam = stern, sprite.ship.beam
            stage.foam.add(
                Particle(
                    f"foam{stage.dice.randrange(2)}",
                    stern,
                    2.6,
                    beam,
                    beam * 1.9,
                    stage.scatter(0.15),
                    alpha=0.5,
                )
            )
            for side in (-1, 1):
                bow = sprite.spot(0.36, side * 0.7)
                stage.foam.add(
                    Particle(
                        "foam0",
                        bow,
                        1.3,
                        beam * 0.7,
                        beam * 0.95,
                        sprite.spot(0.36, side * 2.2) - bow,
                        alpha=0.45,
                    )
                )

    stage.script.over(seconds, advance, delay)


def announce(stage: Stage, event: e.UnitMoved) -> float:
    stage.awaited, stage.longest_move = set(event.vessels), 0.0
    return 0.0


def move(stage: Stage, event: e.VesselMoved) -> float:
    """A squadron sails together: only the last of its moves is waited for."""
    sprite, length = stage.fleet.sprites[event.vessel], length_of(event.legs)
    delay = stage.look_at(event.start.point, event.end.point)
    seconds = 0.5 if stage.still else 0.6 + 0.075 * length
    route = (
        (lambda t: pose_along(event.start, event.legs, length * t))
        if event.legs
        else _between(event.start, event.end)
    )
    _travel(stage, sprite, route, event.end, seconds, delay)
    if event.stopped_by:
        stage.script.after(delay + seconds * 0.92, lambda: stage.ripple(sprite.spot(0.5), 2))
    longest = max(stage.longest_move if event.vessel in stage.awaited else 0, delay + seconds)
    stage.awaited.discard(event.vessel)
    stage.longest_move = longest
    return 0.0 if stage.awaited else longest


def shift(stage: Stage, event: e.VesselShifted) -> float:
    delay = stage.look_at(event.start.point, event.end.point)
    _travel(
        stage, stage.fleet.sprites[event.vessel], _between(event.start, event.end), event.end, 0.55, delay
    )
    return delay + 0.55


def lose(stage: Stage, event: e.VesselLost) -> float:
    sprite = stage.fleet.sprites[event.vessel]
    sprite.leaving = True
    if event.fate == "sunk":
        return _sink(stage, sprite)
    delay = 0.0 if event.fate == "withdrawn" else stage.look_at(event.at)
    start = sprite.vessel.pose
    away = Pose(
        *offset(start.point, start.heading, 0 if stage.still or event.fate == "taken" else 3), start.heading
    )
    route = _between(start, away)

    def fade(t: float) -> None:
        sprite.pose, sprite.alpha, sprite.leaving = route(t * t), 1 - ease(t), t < 1

    stage.script.over(1.5, fade, delay)
    if words := _FAREWELLS.get(event.fate):
        stage.figures.add(words, MOVE if event.fate == "escaped" else IVORY, event.at, 30)
        stage.play("bell")
    return delay + (0.9 if words else 0.12)


def _sink(stage: Stage, sprite: HullSprite) -> float:
    delay, length, at = stage.look_at(sprite.at), sprite.ship.length, Vector2(sprite.vessel.pose.point)
    seconds = 1.3 + length * 0.25

    def founder(t: float) -> None:
        sprite.leaving = t < 1
        if stage.still:
            sprite.alpha = 1 - t
        else:
            sprite.sunk = t

    def boil() -> None:
        spot = at + stage.scatter(length * 0.3)
        stage.ripple(spot, length * 0.8, 2)
        stage.foam.add(Particle("foam0", spot, 4, length * 0.25, length * 0.55))
        stage.debris.throw(spot, 1 + int(length / 3), 2.4, 0.7, 22)

    stage.play("sink", delay=delay)
    stage.script.over(seconds, founder, delay)
    for i in range(6):
        stage.script.after(delay + seconds * i / 6, boil)
    stage.script.after(delay + seconds * 0.8, lambda: stage.splash(sprite.spot(0.35), length * 0.3))
    return delay + seconds * 0.6
