"""Animations of the weather, monsters and phenomena. Each returns the seconds to wait."""

import math
from functools import partial

from pygame import Vector2

from game.geometry.pose import turn_between
from game.model import events as e
from game.model.state import State
from game.ui.art.svg import polar
from game.ui.sea.actors import SeaActors
from game.ui.sea.animations import fighting
from game.ui.sea.render import monsters
from game.ui.sea.render.particles import Particle
from game.ui.sea.script import ease


def _gust(actors: SeaActors, wind_from: float) -> None:
    """Streaks across the whole view, to show the way the wind now blows."""
    actors.play("wind")
    camera, dice = actors.camera, actors.dice
    size = camera.rect.w / camera.scale / 9
    for _ in range(0 if actors.still else 26):
        at = Vector2(camera.to_world([camera.rect[i] + dice.random() * camera.rect.size[i] for i in (0, 1)]))
        drift = polar(size * 1.6, wind_from + 90)
        actors.air.add(
            Particle(
                "streak",
                at - drift / 2,
                1,
                size,
                size,
                (0, 0),
                drift,
                0.7,
                wind_from + 90,
                -dice.random() * 0.7,
            )
        )


def shift_wind(actors: SeaActors, event: e.WindChanged) -> float:
    turn = turn_between(event.was_from, event.wind_from)

    def swing(t: float) -> None:
        actors.wind_from = event.wind_from - turn * (0 if actors.still else 1 - ease(t))

    actors.script.over(1, swing)
    _gust(actors, event.wind_from)
    return 1.0


def change_weather(actors: SeaActors, event: e.WeatherChanged) -> float:
    if event.weather == "gale":
        _gust(actors, actors.wind_from)
    return 0.3 if event.weather == "fair" else 0.9


def mark(actors: SeaActors, event: e.HazardMarked, before: State) -> float:
    hazard = event.hazard
    sprite = actors.hazards.sprites[hazard.id]
    start, facing = sprite.at.copy(), sprite.facing
    turn = turn_between(facing, actors.hazards.facing(hazard))
    new = hazard.id not in before.hazards

    def appear(t: float) -> None:
        sprite.alpha = t if new else 1
        sprite.at, sprite.facing = start.lerp(hazard.at, ease(t)), facing + turn * ease(t)
        sprite.risen += (hazard.risen - sprite.risen) * t

    appear(0)
    delay = actors.look_at(hazard.at) if new else 0
    actors.script.over(0.7 if new else 0.4, appear, delay)
    if new and hazard.kind != "fog":
        actors.play("bell", delay=delay)
        actors.script.after(delay, partial(actors.ripple, start, hazard.radius * 2 + 4))
    return delay + (0.8 if new else 0.4)


def act(actors: SeaActors, event: e.HazardActed) -> float:
    """It rises if it has not yet, and then goes where it is going."""
    hazard = event.hazard
    sprite = actors.hazards.sprites[hazard.id]
    start, end, monster = Vector2(event.start), Vector2(hazard.at), hazard.kind in monsters.ABOVE
    delay = 0.0 if hazard.kind == "fog" else actors.look_at(start, end)
    if hazard.risen and sprite.risen < 1:
        actors.script.over(1.1, lambda t: setattr(sprite, "risen", ease(t)), delay)
        for i in range(7 * monster):
            actors.script.after(
                delay + i * 0.1, partial(actors.splash, start + polar(hazard.radius * 1.3, i * 103), 1.5)
            )
        actors.play("monster" if monster else "wind", delay=delay)
        delay += 1.1 if monster or start == end else 0
    elif sprite.risen and not hazard.risen:
        actors.script.over(0.8, lambda t: setattr(sprite, "risen", 1 - ease(t)), delay)
        actors.play("sink", 0.6, delay)
        delay += 0.8
    elif monster or hazard.kind == "ghost_ship":
        actors.play("monster", 0.6, delay)
    distance, course = (end - start).as_polar()
    if distance < 0.01:
        return delay + 0.2
    laid, facing = start, sprite.facing
    # Fog that blows off one edge comes in at the other, and must not race back across the table.
    fades = actors.still or (
        hazard.kind == "fog" and distance > actors.battle.numbers.events["fog"].speed + 0.1
    )

    def swim(t: float) -> None:
        nonlocal laid
        sprite.acting = t < 1
        sprite.at = start.lerp(end, round(t) if fades else ease(t))
        sprite.alpha = abs(2 * t - 1) if fades else 1
        sprite.facing = facing + turn_between(facing, course) * min(1, t * 5)
        if monster and laid.distance_to(sprite.at) > 0.8 and not actors.still:
            laid = sprite.at
            actors.foam.add(Particle("foam0", laid, 2.4, hazard.radius * 1.6, hazard.radius * 2.6, alpha=0.7))

    seconds = 0.7 + min(20, distance) * 0.05
    sprite.acting = True
    actors.script.over(seconds, swim, delay)
    return delay + (0.3 if hazard.kind == "fog" else seconds)


def strike(actors: SeaActors, event: e.VesselStruck) -> float:
    """The kraken's arm, or the serpent's head, darts out to its prey."""
    sprite, prey = actors.hazards.sprites.get(event.source), actors.fleet.sprites[event.vessel].at
    if sprite is None or sprite.hazard.kind not in ("kraken", "serpent"):
        return fighting.struck(actors, event)
    delay = actors.look_at(sprite.at, prey, attack=True)

    def lunge(t: float) -> None:
        sprite.prey, sprite.lunge = (
            prey,
            0 if actors.still or t == 1 else min(1, 1.25 * math.sin(t * math.pi)) ** 2,
        )

    actors.script.over(1, lunge, delay)
    actors.script.after(
        delay + 0.35, partial(fighting.blow, actors, event, prey, (prey - sprite.at).as_polar()[1])
    )
    return delay + 0.85


def leave(actors: SeaActors, event: e.HazardLeft) -> float:
    sprite = actors.hazards.sprites.get(event.hazard)
    if sprite is None:
        return 0.0
    risen, monster = sprite.risen, sprite.hazard.kind in monsters.ABOVE

    def go(t: float) -> None:
        sprite.alpha, sprite.risen = 1 - t, risen * (1 - ease(t))
        if t == 1:
            actors.hazards.sprites.pop(event.hazard, None)

    actors.script.over(1.2, go)
    if monster:
        actors.play("monster" if event.why == "slain" else "sink", 0.7)
        actors.ripple(sprite.at, sprite.hazard.radius * 6, 2)
    if event.why == "slain":
        actors.foam.add(Particle("glow#2a0c40", sprite.at, 7, 4, sprite.hazard.radius * 6))
        actors.figures.add("Slain!", "#ffd65a", sprite.at, 34)
    return 1.0 if monster else 0.3
