"""Animations of gunfire, rams, blasts and boarding. Each returns the seconds to wait."""

import math
from functools import partial

from pygame import Vector2

from game.model import events as e
from game.ui.art.palette import MIST
from game.ui.art.svg import polar
from game.ui.sea.actors import SeaActors
from game.ui.sea.render.hull_sprite import HullSprite
from game.ui.sea.render.particles import Particle

_MOST_GUNS = 12


def _muzzle(actors: SeaActors, sprite: HullSprite, at: Vector2, aim: float, flame: float) -> None:
    """One gun goes off. A dragon prow also throws `flame` inches of fire."""
    size = sprite.ship.beam**0.4
    for reach in (0.8, 1.5, 2.3):
        throw = polar(reach * size * actors.dice.uniform(0.8, 1.2), aim + actors.dice.uniform(-16, 16))
        actors.smoke(at + polar(0.4, aim), throw, size * (1.25 + reach * 0.7), 2 + reach * 0.7, alpha=0.92)
    actors.air.add(
        Particle("glow#ff9a3a", at + polar(size * 0.7, aim), 0.3, size * 2.6, size * 2.6, alpha=0.55)
    )
    actors.air.add(Particle("muzzle", at, 0.34, size * 3, size * 3.8, angle=aim))
    for i in range(9 if flame else 0):
        throw = polar(flame * actors.dice.uniform(0.5, 1), aim + actors.dice.uniform(-6, 6))
        actors.air.add(Particle("blaze", at, 0.8, 0.4, 1.7, throw, age=-i * 0.03))


def _strike(actors: SeaActors, target: str, at: Vector2, aim: float, shot: str) -> None:
    actors.play("hit", 0.7)
    sprite = actors.fleet.sprites.get(target)
    actors.smoke(at, polar(0.6, aim), 1.3, 1.6, black=shot == "round", alpha=0.7)
    if sprite is None:
        actors.splash(at, 0.9)
    else:
        actors.jolt(sprite, polar(0.1, aim))
        actors.debris.throw(at, 5 if shot == "round" else 2, 7, 0.36, 3.5, aim, 110)
    actors.burst(at, 1.7 if shot == "round" else 0.7)


def _fly(
    actors: SeaActors, start: Vector2, end: Vector2, shot: str, lob: float, key: object, t: float
) -> None:
    at = start.lerp(end, t)
    high = at - Vector2(0, lob * 4 * t * (1 - t))
    parts = {
        "chain": [polar(0.2, t * 900), polar(-0.2, t * 900)],
        "grape": [polar(0.1 + t * 0.4, a) for a in (0, 80, 150, 220, 290)],
    }
    size = {"chain": 0.2, "grape": 0.13}.get(shot, 0.32 + 0.04 * lob)
    pictures = [("glow#04182e", at + Vector2(0.1, 0.3), 0.45)]
    pictures += [("glow#fff6e0", high.move_towards(start, 0.22 * i), 0.34 - 0.05 * i) for i in (1, 2, 3, 4)]
    pictures += [("shot", high + part, size) for part in parts.get(shot, [Vector2()])]
    for i, (name, place, across) in enumerate(pictures):
        actors.missiles[key, i] = name, place, across, 0
        if t == 1:
            del actors.missiles[key, i]


def volley(actors: SeaActors, event: e.VolleyFired) -> float:
    """A ball for each die, fired in a ripple from bow to stern. Those that hit do so; the rest splash."""
    sprite, dice = actors.fleet.sprites[event.vessel], actors.dice
    victim = actors.fleet.sprites.get(event.target)
    middle = actors.place_of(event.target) or Vector2(event.at)
    delay = actors.look_at(sprite.at, middle, attack=True)
    guns = min(_MOST_GUNS, len(event.dice))
    hits = set(dice.sample(range(guns), min(guns, event.hits)))
    chaser, traits = event.battery == "bow", sprite.ship.traits
    lob = 5.0 if chaser and "lob" in traits else 0.0
    flight = 0.9 if lob else 0.24 + event.range * 0.026
    actors.play("broadside" if guns > 2 else "cannon", delay=delay)
    actors.script.after(
        delay, partial(actors.jolt, sprite, polar(-0.1, (middle - sprite.at).as_polar()[1]), False)
    )
    for gun in range(guns):
        along = 0.26 - 0.54 * (gun + 0.5) / guns
        start = (
            sprite.spot(0.18 if lob else 0.52)
            if chaser
            else sprite.spot(along, -1 if event.battery == "port" else 1)
        )
        start += sprite.deck
        end = (
            victim.spot(dice.uniform(-0.3, 0.3), dice.uniform(-0.6, 0.6)) + victim.deck
            if victim
            else middle + actors.scatter(0.8)
        )
        end = end.lerp(event.at, 0.4) if gun in hits else _wide(actors, event, middle)
        aim, fired = (end - start).as_polar()[1], delay + gun * 0.075
        flame = min(6.0, event.range) if chaser and "flame" in traits else 0
        actors.script.after(fired, partial(_muzzle, actors, sprite, start, aim, flame))
        if not actors.still:
            actors.script.over(
                flight,
                partial(_fly, actors, start, end, event.shot, lob or event.range * 0.04, object()),
                fired,
            )
        land = (
            partial(_strike, actors, event.target, end, aim, event.shot)
            if gun in hits
            else partial(actors.splash, end, 1.1)
        )
        actors.script.after(fired + flight, land)
    landed = delay + guns * 0.075 + flight
    actors.show_fight(event.vessel, event.target, landed + 0.5)
    if len(hits) < guns:
        actors.play("splash", delay=delay + flight)
    if not event.hits:
        actors.script.after(landed, partial(actors.figures.add, "Miss", MIST, middle))
    return landed + (0.05 if event.hits else 0.35)


def _wide(actors: SeaActors, event: e.VolleyFired, middle: Vector2) -> Vector2:
    """Where a miss falls: in the water, short of the target or beyond it."""
    victim = actors.fleet.sprites.get(event.target)
    if victim is None:
        return middle + polar(actors.dice.uniform(2.2, 3.2), actors.dice.uniform(0, 360))
    clear = 1 + actors.dice.uniform(1.0, 2.6) / victim.ship.beam
    return victim.spot(actors.dice.uniform(-0.6, 0.6), actors.dice.choice((-clear, clear)))


def struck(actors: SeaActors, event: e.VesselStruck) -> float:
    """A ram, a blast, a reef, or anything of the sea's that has no blow of its own to show."""
    sprite = actors.fleet.sprites[event.vessel]
    if event.vessel in actors.sailing:
        return 0.0  # A follower scraping a reef must not hold up its squadron.
    delay, rammer = actors.look_at(sprite.at), actors.fleet.sprites.get(event.source)
    at = rammer.spot(0.55) if rammer and event.cause == "ram" else sprite.at
    aim = (sprite.at - (actors.place_of(event.source) or sprite.spot(0.5))).as_polar()[1]
    actors.script.after(delay, partial(blow, actors, event, at, aim))
    if rammer:
        actors.show_fight(event.source, event.vessel, delay + 0.95)
    return delay + 0.45


def blow(actors: SeaActors, event: e.VesselStruck, at: Vector2, aim: float) -> None:
    sprite = actors.fleet.sprites[event.vessel]
    if event.cause == "blast":
        actors.burst(at, 1.8)
    else:
        actors.splash(at, 1.3)
    if event.hits:
        actors.play("hit")
        actors.jolt(sprite, polar(0.3, aim))
        actors.debris.throw(at, 3 + 2 * min(6, event.hits), 7, 0.48, 5)
    else:
        actors.play("splash")
        actors.figures.add("Unharmed", MIST, sprite.at)


def ignite(actors: SeaActors, event: e.FireshipIgnited) -> float:
    sprite = actors.fleet.sprites[event.vessel]
    delay = actors.look_at(sprite.at)
    for i in range(5):
        actors.script.after(
            delay + i * 0.1, partial(actors.burst, sprite.spot(0.35 - i * 0.17) + sprite.deck, 1 + i * 0.15)
        )
    actors.script.after(delay + 0.6, partial(actors.explode, sprite.at, event.radius))
    return delay + 1.1


def board(actors: SeaActors, event: e.BoardingFought) -> float:
    """Grapples fly, cutlasses cross, and pistols crack on both decks."""
    one, other = actors.fleet.sprites[event.vessel], actors.fleet.sprites[event.target]
    delay, seconds, key = actors.look_at(one.at, other.at, attack=True), 1.5, object()
    alongs = (-0.25, 0, 0.25)
    hooks = [one.spot(along) + one.deck for along in alongs]
    rails = [
        min((other.spot(along) + other.deck for along in (-0.35, *alongs, 0.35)), key=hook.distance_to)
        for hook in hooks
    ]
    middle = min(
        ((hook + rail) / 2 for hook, rail in zip(hooks, rails, strict=True)),
        key=((one.at + other.at) / 2).distance_to,
    )

    def fight(t: float) -> None:
        swing = 0 if actors.still else 28 * abs(math.sin(t * math.pi * 5))
        for i, (hook, rail) in enumerate(zip(hooks, rails, strict=True)):
            actors.ropes[key, i] = hook, hook.lerp(rail, min(1, t * 6))
        actors.missiles[key, 0] = "glow#0e1c2a", middle + Vector2(0, -0.6), 4, 0
        for side in (-1, 1):
            actors.missiles[key, side] = (
                "cutlass",
                middle + Vector2(side * swing / 70, -0.6),
                2.8,
                -90 - side * (55 - swing),
            )
        if t == 1:
            for i in range(3):
                del actors.ropes[key, i], actors.missiles[key, i - 1]

    def pistol(deck: HullSprite) -> None:
        at = deck.spot(actors.dice.uniform(-0.35, 0.35), actors.dice.uniform(-0.6, 0.6)) + deck.deck
        actors.smoke(at, actors.scatter(0.5), 0.9, 1.3, alpha=0.8)
        actors.air.add(Particle("spark", at, 0.22, 0.9, 0.5))

    actors.show_fight(event.vessel, event.target, delay + seconds)
    actors.play("boarding", delay=delay)
    actors.script.over(seconds, fight, delay)
    for i in range(14):
        actors.script.after(delay + 0.25 + i * 0.08, partial(pistol, other if i % 2 else one))
    return delay + seconds - 0.1
