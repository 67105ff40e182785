"""The rulebook's diagrams. Every distance, angle and count in them is taken from the numbers in force."""

import math
from collections.abc import Mapping
from itertools import cycle, islice

from game.geometry.legs import pose_along, turn_then_run
from game.geometry.pose import Point, Pose, offset
from game.model.battle import Battle
from game.model.numbers import HouseRules, NavalRules
from game.model.ships import ShipClass
from game.rules.play import count_hits, half
from game.sequencers.bag import fill_bag
from game.story.words import counted, dice, inches, needing, number
from game.ui.art.palette import BRASS, FIRE, IVORY, MIST, MOVE
from game.ui.pages.diagram import Diagram, DiagramShape, DiagramShip, Label, Token

_HERE = 0.0, 0.0
_EAST = Pose(0, 0, 90)
#: Units by their fleet's colour, when there is no battle to count.
_FLEETS = {"black": 5, "red": 5}


def rule_diagrams(numbers: NavalRules, frigate: ShipClass, battle: Battle | None) -> dict[str, Diagram]:
    """By the id of the rule that each explains. A battle's own frigate is drawn, if it has one that sails."""
    ships = battle.ships.values() if battle else ()
    ship = next((s for s in ships if s.id == frigate.id and s.traits == frigate.traits and s.speed), frigate)
    fleets: Mapping[str, int] = _FLEETS
    if battle:
        fleets = {fleet.colour: sum(unit.arrives == 1 for unit in fleet.units) for fleet in battle.fleets}
    return {
        "B5": _draw(fleets, battle.rules if battle else HouseRules()),
        "moving": _move(numbers, ship),
        "wind": _wind(numbers, ship),
        "sea_room": _sea_room(numbers, ship),
        "batteries": _arcs(numbers, ship),
        "weather_gauge": _gauge(numbers, ship),
        "raking": _raking(numbers, ship),
        "boarding": _boarding(numbers, ship),
    }


def _rim(centre: Point, radius: float, first: float, last: float) -> tuple[Point, ...]:
    return tuple(offset(centre, first + (last - first) * step / 48, radius) for step in range(49))


def _arrow(tail: Point, heading: float, length: float, colour: str = IVORY) -> DiagramShape:
    tip = offset(tail, heading, length)
    left, right = (offset(tip, heading + side, min(0.6, length / 3)) for side in (-150, 150))
    return DiagramShape((tail, tip, left, tip, right), colour)


def _draw(fleets: Mapping[str, int], house: HouseRules) -> Diagram:
    cubes = {kind: count for kind, count in fill_bag(fleets, house).items() if count}
    own = next(iter(fleets))
    effects = {
        own: "a nominee moves and fires",
        "half": "a nominee moves or fires",
        "special": "an event; no ship acts",
    }
    tokens, shapes = [Token("bag", (3, 0), 5)], []
    labels = [Label(f"{counted(sum(cubes.values()), 'cube')} in round 1", (3, 3.2))]
    labels.append(Label(f"{own.title()} draws", (3, -3.2)))
    pitch = min(2.0, 8 / len(cubes))
    for row, (kind, count) in enumerate(cubes.items()):
        y = (row - (len(cubes) - 1) / 2) * pitch
        effect = effects.get(kind, f"{kind.title()} acts, with any ready unit")
        tokens.append(Token(kind, (10, y), pitch * 0.8))
        shapes += [DiagramShape(((6, y / 4), (8.8, y)), MIST), _arrow((16.4, y), 90, 1.4)]
        labels.append(Label(f"{count} {kind}", (11.3, y), "midleft"))
        labels.append(Label(effect, (18.4, y), "midleft"))
    return Diagram(250, (0, -3.8), (30, 3.8), tuple(shapes), (), tuple(labels), tuple(tokens))


def _move(numbers: NavalRules, ship: ShipClass) -> Diagram:
    radius, most, least = ship.turn_radius, ship.speed, ship.speed * numbers.way
    hardest = min(180.0, math.degrees(most / radius))

    def end(turn: float, run: float) -> Point:
        return pose_along(_EAST, turn_then_run(turn, radius, run)).point

    turns = [hardest * step / 24 for step in range(-24, 25)]
    runs = [least + (most - least) * step / 16 for step in range(17)]
    water = (
        *(end(-hardest, run) for run in runs), *(end(turn, most) for turn in turns),
        *(end(hardest, run) for run in runs[::-1]), *(end(turn, least) for turn in turns[::-1]),
    )  # fmt: skip
    shapes = [DiagramShape(water, MOVE, 0.3), DiagramShape(_rim((0, -radius), radius, 0, 360), MIST)]
    shapes += [_arrow((0, -radius), 270, radius), _arrow(_HERE, 90, most)]
    labels = [
        Label(f"turn radius {inches(radius)}", (-radius - 0.4, -radius), "midright"),
        Label(f"at most {inches(most)}", (most + 0.4, 0), "midleft"),
        Label("her move ends in the pale water", offset(end(hardest / 2, most), 110, 0.9), "midleft"),
    ]
    if least:
        labels.append(
            Label(f"way: at least {inches(least)}", offset(end(hardest, least), 250, 0.5), "topright")
        )
    corners = (-2 * radius, -2 * radius), (2 * most, max(y for _, y in water))
    return Diagram(320, *corners, tuple(shapes), (DiagramShip(ship, _EAST),), tuple(labels))


def _wind(numbers: NavalRules, ship: ShipClass) -> Diagram:
    far = ship.speed * max(share for _, share in numbers.points_of_sail)
    shapes, labels, first = [_arrow((-1.6 * far, -far / 2), 180, far)], [], 0.0
    for last, share in numbers.points_of_sail:
        reach = ship.speed * share
        for side in (-1, 1):
            rim = _rim(_HERE, reach, side * first, side * last)
            shapes.append(DiagramShape((_HERE, *rim), MOVE if reach == far else FIRE, 0.3))
        if first:
            at = 1.08 * far, offset(_HERE, (first + last) / 2, reach)[1]
            labels.append(Label(f"bow over {number(first)}° off the wind: {inches(reach)}", at, "midleft"))
        else:
            words = f"head to wind, within {number(last)}°: {inches(reach)}"
            labels.append(Label(words, (0, -0.9 * far), "midbottom"))
            shapes.append(DiagramShape(((0, -0.88 * far), (0, -reach)), IVORY))
        first = last
    labels.append(Label("her move, by where her bow points", (1.08 * far, far), "midleft"))
    labels.append(Label("wind", (-1.6 * far, -far / 2), "midbottom"))
    ships = (DiagramShip(ship, Pose(0, 0, 0)),)
    return Diagram(300, (-2 * far, -far), (3.2 * far, far), tuple(shapes), ships, tuple(labels))


def _sea_room(numbers: NavalRules, ship: ShipClass) -> Diagram:
    bow, room = ship.length / 2, numbers.sea_room
    friend = Pose(bow + room + ship.beam / 2, 0, 0)
    spine, radius = (ship.length - ship.beam) / 2, ship.beam / 2 + room
    berth = *_rim((friend.x, -spine), radius, -90, 90), *_rim((friend.x, spine), radius, 90, 270)
    shapes = DiagramShape(berth, FIRE, 0.25), _arrow((-3 * bow, 0), 90, 1.6 * bow, MOVE)
    labels = (
        Label("she stops short", (-bow, ship.beam), "midtop"),
        Label(f"{inches(room)} of sea room round a friend", (friend.x + radius + 0.4, 0), "midleft"),
    )
    corners = (-3 * bow, -bow - room), (7 * bow, bow + room)
    return Diagram(200, *corners, shapes, (DiagramShip(ship, _EAST), DiagramShip(ship, friend)), labels)


def _arcs(numbers: NavalRules, ship: ShipClass) -> Diagram:
    far = numbers.gun_bands[-1][0]
    shapes, labels, near = [], [], 0.0
    for band, (reach, needs) in enumerate(numbers.gun_bands):
        for middle in (-90, 0, 90):
            edges = middle - 45, middle + 45
            patch = *_rim(_HERE, reach, *edges), *_rim(_HERE, near, *edges)[::-1]
            shapes.append(DiagramShape(patch, FIRE, 0.55 / (band + 1)))
        across = (max(near, ship.beam) + reach) / 2
        labels += [Label(needing(needs), (across, 0)), Label(inches(reach), (-across, 0))]
        near = reach
    labels += [
        Label(f"port: {dice(ship.broadside)}", (-far - 0.6, 0), "midright"),
        Label(f"starboard: {dice(ship.broadside)}", (far + 0.6, 0), "midleft"),
        Label(f"bow: {dice(ship.bow)}", (0, -far * 0.83)),
        Label("no guns astern", (0, far * 0.62)),
    ]
    ships = (DiagramShip(ship, Pose(0, 0, 0)),)
    return Diagram(350, (-2 * far, -far), (2 * far, far * 0.7), tuple(shapes), ships, tuple(labels))


def _gauge(numbers: NavalRules, ship: ShipClass) -> Diagram:
    reach, angle = numbers.gauge_range, numbers.gauge_angle
    apart, side = reach * 0.85, ship.length * 0.7
    needs = next((needs for far, needs in numbers.range_bands if apart - ship.beam / 2 <= far), 6)
    wedge = DiagramShape((_HERE, *_rim(_HERE, reach, 180 - angle, 180 + angle)), MOVE, 0.35)
    wind = -side - 2 * reach, 0.0
    labels = (
        Label("wind", wind, "midbottom"),
        Label(f"to windward: hits on {needing(max(2, needs - 1))}", (side + 0.4, 0), "midleft"),
        Label(f"to leeward: hits on {needing(needs)}", (side + 0.4, apart), "midleft"),
        Label(f"{inches(reach)}, {number(angle)}° each way", (-side * 0.7, reach * 0.45), "midright"),
    )
    ships = DiagramShip(ship, _EAST), DiagramShip(ship, Pose(0, apart, 90), "red")
    corners = (wind[0], -ship.beam), (-wind[0], reach + ship.beam / 2)
    return Diagram(230, *corners, (wedge, _arrow(wind, 180, apart)), ships, labels)


def _raking(numbers: NavalRules, ship: ShipClass) -> Diagram:
    angle, length, guns = numbers.rake_angle, ship.length, ship.broadside
    far = 2.6 * length
    wedges = tuple(
        DiagramShape((_HERE, *_rim(_HERE, far, end - angle, end + angle)), BRASS, 0.45) for end in (90, 270)
    )
    astern, abeam = Pose(-1.6 * length, 0, 0), Pose(0, length, 90)
    shots = _arrow(astern.point, 90, length, FIRE), _arrow(abeam.point, 0, 0.75 * length, FIRE)
    labels = (
        Label(f"raking: {dice(guns + half(guns))}", (astern.x, 0.75 * length), "midtop"),
        Label(f"not raking: {dice(guns)}", (0.8 * length, length), "midleft"),
        Label(f"{number(angle)}° each way", (0.7 * far, 0)),
    )
    ships = DiagramShip(ship, _EAST, "red"), DiagramShip(ship, astern), DiagramShip(ship, abeam)
    return Diagram(260, (-far, -0.7 * length), (far, 1.2 * length), (*wedges, *shots), ships, labels)


def _boarding(numbers: NavalRules, ship: ShipClass) -> Diagram:
    """A full crew boards one that grape has thinned."""
    needs, length = numbers.boarding_needs, ship.length
    apart, left = ship.beam + numbers.boarding_range, 0.8 * length
    size = min(apart * 0.4, 2 * length / ship.crew)
    labels, tokens = (
        [Label(f"within {inches(numbers.boarding_range)}", (-0.6 * length, apart / 2), "midright")],
        [],
    )
    for y, crew, faces in ((0.0, ship.crew, (5, 2, 6, 1, 3)), (apart, half(ship.crew), (3, 4, 1))):
        rolled = tuple(islice(cycle(faces), crew))
        for index, face in enumerate(rolled):
            tokens.append(Token(face, (left + (index + 0.5) * size * 1.1, y + size / 2), size, face >= needs))
        hits = count_hits(rolled, needs)
        words = f"{crew} crew, {dice(crew)} at {needing(needs)}: {counted(hits, 'hit')}"
        labels.append(Label(words, (left, y - 0.1), "bottomleft"))
    ships = DiagramShip(ship, _EAST), DiagramShip(ship, Pose(0, apart, 90), "red")
    corners = (-1.3 * length, -ship.beam), (2.4 * length, apart + ship.beam * 0.8)
    return Diagram(220, *corners, (), ships, tuple(labels), tuple(tokens))
