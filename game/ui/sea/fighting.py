"""Animations of gunfire, rams, blasts and boarding. Each returns the seconds to wait."""

import math
from functools import partial

from pygame import Vector2

from game.model import events as e
from game.ui.art.palette import MIST
from game.ui.art.svg import polar
from game.ui.sea.hull_sprite import HullSprite
from game.ui.sea.particles import Particle
from game.ui.sea.stage import Stage

_MOST_GUNS = 12


def _muzzle(stage: Stage, sprite: HullSprite, at: Vector2, aim: float, flame: float) -> None:
    """One gun goes off. A dragon prow also throws `flame` inches of fire."""
    size = sprite.ship.beam**0.4
    for reach in (0.8, 1.5, 2.3):
        throw = polar(reach * size * stage.dice.uniform(0.8, 1.2), aim + stage.dice.uniform(-16, 16))
        stage.smoke(at + polar(0.4, aim), throw, size * (1.25 + reach * 0.7), 2 + reach * 0.7, alpha=0.92)
    stage.air.add(
        Particle("glow#ff9a3a", at + polar(size * 0.7, aim), 0.3, size * 2.6, size * 2.6, alpha=0.55)
    )
    stage.air.add(Particle("muzzle", at, 0.34, size * 3, size * 3.8, angle=aim))
    for i in range(9 if flame else 0):
        throw = polar(flame * stage.dice.uniform(0.5, 1), aim + stage.dice.uniform(-6, 6))
        stage.air.add(Particle("blaze", at, 0.8, 0.4, 1.7, throw, age=-i * 0.03))


def _strike(stage: Stage, target: str, at: Vector2, aim: float, shot: str) -> None:
    stage.play("hit", 0.7)
    sprite = stage.fleet.sprites.get(target)
    stage.smoke(at, polar(0.6, aim), 1.3, 1.6, black=shot == "round", alpha=0.7)
    if sprite is None:
        stage.splash(at, 0.9)
    else:
        stage.jolt(sprite, polar(0.1, aim))
        stage.debris.throw(at, 5 if shot == "round" else 2, 7, 0.36, 3.5, aim, 110)
    stage.burst(at, 1.7 if shot == "round" else 0.7)


def _fly(stage: Stage, start: Vector2, end: Vector2, shot: str, lob: float, key: object, t: float) -> None:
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
        stage.missiles[key, i] = name, place, across, 0
        if t == 1:
            del stage.missiles[key, i]


def volley(stage: Stage, event: e.VolleyFired) -> float:
    """A ball for each die, fired in a ripple from bow to stern. Those that hit do so; the rest splash."""
    sprite, dice = stage.fleet.sprites[event.vessel], stage.dice
    victim = stage.fleet.sprites.get(event.target)
    middle = stage.place_of(event.target) or Vector2(event.at)
    delay = stage.look_at(sprite.at, middle, attack=True)
    guns = min(_MOST_GUNS, len(event.dice))
    hits = set(dice.sample(range(guns), min(guns, event.hits)))
    chaser, traits = event.battery == "bow", sprite.ship.traits
    lob = 5.0 if chaser and "lob" in traits else 0.0
    flight = 0.9 if lob else 0.24 + event.range * 0.026
    stage.play("broadside" if guns > 2 else "cannon", delay=delay)
    stage.script.after(
        delay, partial(stage.jolt, sprite, polar(-0.1, (middle - sprite.at).as_polar()[1]), False)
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
            else middle + stage.scatter(0.8)
        )
        end = end.lerp(event.at, 0.4) if gun in hits else _wide(stage, event, middle)
        aim, fired = (end - start).as_polar()[1], delay + gun * 0.075
        flame = min(6.0, event.range) if chaser and "flame" in traits else 0
        stage.script.after(fired, partial(_muzzle, stage, sprite, start, aim, flame))
        if not stage.still:
            stage.script.over(
                flight,
                partial(_fly, stage, start, end, event.shot, lob or event.range * 0.04, object()),
                fired,
            )
        land = (
            partial(_strike, stage, event.target, end, aim, event.shot)
            if gun in hits
            else partial(stage.splash, end, 1.1)
        )
        stage.script.after(fired + flight, land)
    landed = delay + guns * 0.075 + flight
    if len(hits) < guns:
        stage.play("splash", delay=delay + flight)
    if not event.hits:
        stage.script.after(landed, partial(stage.figures.add, "Miss", MIST, middle))
    return landed + (0.05 if event.hits else 0.35)


def _wide(stage: Stage, event: e.VolleyFired, middle: Vector2) -> Vector2:
    """Where a miss falls: in the water, short of the target or beyond it."""
    victim = stage.fleet.sprites.get(event.target)
    if victim is None:
        return middle + polar(stage.dice.uniform(2.2, 3.2), stage.dice.uniform(0, 360))
    clear = 1 + stage.dice.uniform(1.0, 2.6) / victim.ship.beam
    return victim.spot(stage.dice.uniform(-0.6, 0.6), stage.dice.choice((-clear, clear)))


def struck(stage: Stage, event: e.VesselStruck) -> float:
    """A ram, a blast, a reef, or anything of the sea's that has no blow of its own to show."""
    sprite = stage.fleet.sprites[event.vessel]
    if event.vessel in stage.sailing:
        return 0.0  # A follower scraping a reef must not hold up its squadron.
    delay, rammer = stage.look_at(sprite.at), stage.fleet.sprites.get(event.source)
    at = rammer.spot(0.55) if rammer and event.cause == "ram" else sprite.at
    aim = (sprite.at - (stage.place_of(event.source) or sprite.spot(0.5))).as_polar()[1]
    stage.script.after(delay, partial(blow, stage, event, at, aim))
    return delay + 0.45


def blow(stage: Stage, event: e.VesselStruck, at: Vector2, aim: float) -> None:
    sprite = stage.fleet.sprites[event.vessel]
    if event.cause == "blast":
        stage.burst(at, 1.8)
    else:
        stage.splash(at, 1.3)
    if event.hits:
        stage.play("hit")
        stage.jolt(sprite, polar(0.3, aim))
        stage.debris.throw(at, 3 + 2 * min(6, event.hits), 7, 0.48, 5)
    else:
        stage.play("splash")
        stage.figures.add("Unharmed", MIST, sprite.at)


def ignite(stage: Stage, event: e.FireshipIgnited) -> float:
    sprite = stage.fleet.sprites[event.vessel]
    delay = stage.look_at(sprite.at)
    for i in range(5):
        stage.script.after(
            delay + i * 0.1, partial(stage.burst, sprite.spot(0.35 - i * 0.17) + sprite.deck, 1 + i * 0.15)
        )
    stage.script.after(delay + 0.6, partial(stage.explode, sprite.at, event.radius))
    return delay + 1.1


def board(stage: Stage, event: e.BoardingFought) -> float:
    """Grapples fly, cutlasses cross, and pistols crack on both decks."""
    one, other = stage.fleet.sprites[event.vessel], stage.fleet.sprites[event.target]
    delay, seconds, key = stage.look_at(one.at, other.at, attack=True), 1.5, object()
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
        swing = 0 if stage.still else 28 * abs(math.sin(t * math.pi * 5))
        for i, (hook, rail) in enumerate(zip(hooks, rails, strict=True)):
            stage.ropes[key, i] = hook, hook.lerp(rail, min(1, t * 6))
        stage.missiles[key, 0] = "glow#0e1c2a", middle + Vector2(0, -0.6), 4, 0
        for side in (-1, 1):
            stage.missiles[key, side] = (
                "cutlass",
                middle + Vector2(side * swing / 70, -0.6),
                2.8,
                -90 - side * (55 - swing),
            )
        if t == 1:
            for i in range(3):
                del stage.ropes[key, i], stage.missiles[key, i - 1]

    def pistol(deck: HullSprite) -> None:
        at = deck.spot(stage.dice.uniform(-0.35, 0.35), stage.dice.uniform(-0.6, 0.6)) + deck.deck
        stage.smoke(at, stage.scatter(0.5), 0.9, 1.3, alpha=0.8)
        stage.air.add(Particle("spark", at, 0.22, 0.9, 0.5))

    stage.play("boarding", delay=delay)
    stage.script.over(seconds, fight, delay)
    for i in range(14):
        stage.script.after(delay + 0.25 + i * 0.08, partial(pistol, other if i % 2 else one))
    return delay + seconds - 0.1
