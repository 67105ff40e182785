"""Animations of vessels moving, and of their coming and going. Each returns the seconds to wait."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Vector2

from game.geometry.legs import Leg, length_of, pose_along
from game.geometry.pose import Pose, offset, turn_between
from game.model import events as e
from game.model.state import State
from game.story.stops import for_sea_room
from game.ui.art.hulls import ROWING_FRAMES
from game.ui.art.palette import IVORY, MOVE
from game.ui.sea.actors import SeaActors
from game.ui.sea.render.hull_sprite import HullSprite
from game.ui.sea.render.particles import Particle
from game.ui.sea.script import ease

_FAREWELLS = {"taken": "Taken!", "escaped": "Safe", "withdrawn": ""}
_RUN_IN = 2.5  # inches


def _between(start: Pose, end: Pose) -> Callable[[float], Pose]:
    turn = turn_between(start.heading, end.heading)
    return lambda t: Pose(
        start.x + (end.x - start.x) * t, start.y + (end.y - start.y) * t, start.heading + turn * t
    )


def _travel(
    actors: SeaActors,
    sprite: HullSprite,
    route: Callable[[float], Pose],
    end: Pose,
    seconds: float,
    delay: float,
) -> None:
    """Carry a vessel along a route, laying a wake. A later move takes over from an earlier one."""
    laid = sprite.spot(-0.4)
    start, key = route(0), sprite.vessel.id
    actors.sailing.add(key)

    def advance(t: float) -> None:
        nonlocal laid
        if sprite.vessel.pose != end:
            return
        if t == 1:
            sprite.pose, sprite.stroke = end, 0
            actors.sailing.discard(key)
        elif not actors.still:
            sprite.pose = route(ease(t))
            sprite.stroke = int(t * seconds * 7) % ROWING_FRAMES * ("oared" in sprite.ship.traits)
        else:
            sprite.pose = start if t < 0.5 else end
        if actors.still:
            sprite.alpha = abs(2 * t - 1)
        elif laid.distance_to(stern := sprite.spot(-0.4)) > sprite.ship.beam * 0.4:
            laid, beam = stern, sprite.ship.beam
            actors.foam.add(
                Particle(
                    f"foam{actors.dice.randrange(2)}",
                    stern,
                    2.6,
                    beam,
                    beam * 1.9,
                    actors.scatter(0.15),
                    alpha=0.5,
                )
            )
            for side in (-1, 1):
                bow = sprite.spot(0.36, side * 0.7)
                actors.foam.add(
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

    actors.script.over(seconds, advance, delay)


def announce(actors: SeaActors, event: e.UnitMoved) -> float:
    actors.awaited, actors.longest_move = set(event.vessels), 0.0
    return 0.0


def move(actors: SeaActors, event: e.VesselMoved, before: State, *, joined: bool) -> float:
    length = length_of(event.legs)
    route = (
        (lambda t: pose_along(event.start, event.legs, length * t))
        if event.legs
        else _between(event.start, event.end)
    )
    actors.steered[event.vessel] = event
    return _sail(actors, event, before, route, 0.6 + 0.075 * length, joined)


def carry(actors: SeaActors, event: e.VesselCarried, before: State, *, joined: bool) -> float:
    """It takes over a move that has only just begun, so that the two are one motion."""
    start, legs = event.start, (Leg(math.dist(event.start.point, event.end.point)),)
    steered = actors.steered.get(event.vessel)
    if steered is not None and steered.legs and actors.fleet.sprites[event.vessel].pose == steered.start:
        start, path = steered.start, (*steered.legs, *legs)
    else:
        path = legs
    length = length_of(path)
    seconds = (0.6 if steered else 0.35) + 0.075 * length
    return _sail(actors, event, before, lambda t: pose_along(start, path, length * t), seconds, joined)


def _sail(
    actors: SeaActors,
    event: e.VesselMoved | e.VesselCarried,
    before: State,
    route: Callable[[float], Pose],
    seconds: float,
    joined: bool,
) -> float:
    """A squadron sails together: only the last of its moves is waited for."""
    sprite, delay = actors.fleet.sprites[event.vessel], actors.look_at(route(0).point, event.end.point)
    seconds = 0.5 if actors.still else seconds
    _travel(actors, sprite, route, event.end, seconds, delay)
    if event.stopped_by and not for_sea_room(
        actors.battle, before, event.vessel, event.end, event.stopped_by
    ):
        actors.script.after(delay + seconds * 0.92, lambda: actors.ripple(sprite.spot(0.5), 2))
    actors.awaited.discard(event.vessel)
    actors.longest_move = max(actors.longest_move, delay + seconds)
    if actors.awaited or joined:
        return 0.0
    longest, actors.longest_move = actors.longest_move, 0.0
    actors.steered.clear()
    return longest


def arrive(actors: SeaActors, event: e.UnitArrived) -> float:
    """A reinforcement fades in, under way unless it is anchored."""
    delay = actors.look_at(*(pose.point for pose in event.poses))
    for vessel, end in zip(event.vessels, event.poses, strict=True):
        sprite = actors.fleet.sprites[vessel]
        sprite.pose, sprite.alpha = end, 0
        if not (actors.still or sprite.ship.anchored):
            sprite.pose = Pose(*offset(end.point, end.heading, -_RUN_IN), end.heading)
            _travel(actors, sprite, _between(sprite.pose, end), end, 1.2, delay)
        actors.script.over(0.8, partial(setattr, sprite, "alpha"), delay)
    return delay + 1.4


def shift(actors: SeaActors, event: e.VesselShifted) -> float:
    delay = actors.look_at(event.start.point, event.end.point)
    _travel(
        actors, actors.fleet.sprites[event.vessel], _between(event.start, event.end), event.end, 0.55, delay
    )
    return delay + 0.55


def lose(actors: SeaActors, event: e.VesselLost) -> float:
    sprite = actors.fleet.sprites[event.vessel]
    sprite.leaving = True
    if event.fate == "sunk":
        return _sink(actors, sprite)
    delay = 0.0 if event.fate == "withdrawn" else actors.look_at(event.at)
    start = sprite.vessel.pose
    away = Pose(
        *offset(start.point, start.heading, 0 if actors.still or event.fate == "taken" else 3), start.heading
    )
    route = _between(start, away)

    def fade(t: float) -> None:
        sprite.pose, sprite.alpha, sprite.leaving = route(t * t), 1 - ease(t), t < 1

    actors.script.over(1.5, fade, delay)
    if words := _FAREWELLS.get(event.fate):
        actors.figures.add(words, MOVE if event.fate == "escaped" else IVORY, event.at, 30)
        actors.play("bell")
    return delay + (0.9 if words else 0.12)


def _sink(actors: SeaActors, sprite: HullSprite) -> float:
    delay, length, at = actors.look_at(sprite.at), sprite.ship.length, Vector2(sprite.vessel.pose.point)
    seconds = 1.3 + length * 0.25

    def founder(t: float) -> None:
        sprite.leaving = t < 1
        if actors.still:
            sprite.alpha = 1 - t
        else:
            sprite.sunk = t

    def boil() -> None:
        spot = at + actors.scatter(length * 0.3)
        if sprite.model.building:
            actors.smoke(spot, actors.scatter(1), length * 0.7, 3, alpha=0.7)
            return
        actors.ripple(spot, length * 0.8, 2)
        actors.foam.add(Particle("foam0", spot, 4, length * 0.25, length * 0.55))
        actors.debris.throw(spot, 1 + int(length / 3), 2.4, 0.7, 22)

    actors.play("explosion" if sprite.model.building else "sink", delay=delay)
    actors.script.over(seconds, founder, delay)
    for i in range(6):
        actors.script.after(delay + seconds * i / 6, boil)
    if not sprite.model.building:
        actors.script.after(delay + seconds * 0.8, lambda: actors.splash(sprite.spot(0.35), length * 0.3))
    return delay + seconds * 0.6
