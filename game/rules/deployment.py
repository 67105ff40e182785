"""Putting the fleets on the table."""

import math
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from game.geometry.capsule import Capsule, circle, edge_gap, gap, hull_at
from game.geometry.pose import Point, Pose, direction, offset, to_world
from game.model.battle import Battle, Zone
from game.model.inputs import IllegalInput
from game.model.ships import SQUADRON_SIZE, Berth, ShipClass, Unit

_LEAST_GAP = 0.3
_MOST_SPOTS = 400
_NUMERALS = ("I", "II", "III")
Box = tuple[float, float, float, float]


class DeploymentError(ValueError):
    """`problems` lists (fleet id, unit id, reason); either id may be empty."""

    def __init__(self, problems: tuple[tuple[str, str, str], ...]) -> None:
        super().__init__("; ".join(reason for _, _, reason in problems))
        self.problems = problems


def formation(ship: ShipClass, pose: Pose) -> tuple[Pose, ...]:
    """A unit's poses around its command ship's.

    A squadron is a triangle wider than a hull is long, so it can turn together without fouling.
    """
    if ship.role != "squadron":
        return (pose,)
    side = ship.length + 0.25
    stations = [to_world(pose, -side * math.sqrt(3) / 2, side * across) for across in (-0.5, 0.5)]
    return (pose, *(Pose(x, y, pose.heading) for x, y in stations))[:SQUADRON_SIZE]


def _hulls(ship: ShipClass, pose: Pose) -> list[Capsule]:
    return [hull_at(each, ship.length, ship.beam) for each in formation(ship, pose)]


def _box(hulls: list[Capsule]) -> Box:
    xs = [x + side * hull.radius for hull in hulls for x in (hull.ax, hull.bx) for side in (-1, 1)]
    ys = [y + side * hull.radius for hull in hulls for y in (hull.ay, hull.by) for side in (-1, 1)]
    return min(xs), min(ys), max(xs), max(ys)


def _inside(box: Box, zone: Zone) -> bool:
    left, top, right, bottom = zone.area
    slack = 1e-6
    return (
        left - slack <= box[0]
        and top - slack <= box[1]
        and box[2] <= right + slack
        and box[3] <= bottom + slack
    )


class _Table:
    """The hulls and monsters placed so far."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.taken: list[tuple[str, Box, list[Capsule]]] = []
        for each in battle.sea.presences:
            numbers = battle.numbers.events[each.kind]
            if numbers.hull:
                self.add(battle.name_of(each.id), [circle(each.at, numbers.radius)])

    def add(self, name: str, hulls: list[Capsule]) -> None:
        self.taken.append((name, _box(hulls), hulls))

    def objection(self, ship: ShipClass, hulls: list[Capsule]) -> str:
        sea = self.battle.sea
        if any(edge_gap(hull, sea.width, sea.height) < 0 for hull in hulls):
            return "would be off the table"
        left, top, right, bottom = _box(hulls)
        for name, box, others in self.taken:
            near = box[0] < right and left < box[2] and box[1] < bottom and top < box[3]
            if near and any(gap(hull, other) < 0 for hull in hulls for other in others):
                return f"would overlap {name}"
        land = self.battle.land
        if "ashore" in ship.traits:
            rims = (
                [offset(hull.centre, way, ship.length / 2) for way in range(0, 360, 15)] for hull in hulls
            )
            inland = any(all(land.touches(circle(point, 0)) for point in rim) for rim in rims)
            return "is inland: it must stand at the water's edge" if inland else ""
        return "would be on land" if any(land.touches(hull) for hull in hulls) else ""


def deploy(battle: Battle, placed: Mapping[str, Pose], centred: Container[str] = ()) -> Battle:
    """Give every unit its berths: where `placed` says, or else drawn up in its fleet's zone.

    In the fleets that are `centred`, a flagship that is listed first takes the middle of the line.
    """
    # Look-ups cached on a battle without berths must not outlive this function.
    battle = replace(battle)
    table = _Table(battle)
    sea = battle.sea
    problems = [
        ("", "", f"{name} is on land or off the table")
        for name, _, (body,) in table.taken
        if battle.land.touches(body) or edge_gap(body, sea.width, sea.height) < 0
    ]
    poses = dict(placed)
    # Units that arrive in different rounds may use the same water.
    for arrives in sorted({unit.arrives for unit in battle.units.values()}):
        problems += _draw_up(
            battle, [unit for unit in battle.units.values() if unit.arrives == arrives], poses, centred
        )
    if problems:
        raise DeploymentError(tuple(problems))
    return _berthed(battle, poses)


def _draw_up(
    battle: Battle, wave: list[Unit], poses: dict[str, Pose], centred: Container[str]
) -> Iterator[tuple[str, str, str]]:
    """Adds to `poses` those units that have none, and yields any problems."""
    table = _Table(battle)
    for unit in wave:
        if unit.id in poses:
            hulls = _hulls(unit.ship, poses[unit.id])
            if objection := table.objection(unit.ship, hulls):
                yield unit.fleet, unit.id, f"{unit.name} {objection}"
            table.add(unit.name, hulls)
    for fleet in battle.fleets:
        zone = zone_of(battle, fleet.id)
        units = [unit for unit in wave if unit.fleet == fleet.id and unit.id not in poses]
        if fleet.id in centred and units and units[0].ship.role == "flagship":
            units = units[1::2][::-1] + units[::2]
        for unit, spot in zip(units, _line_up(units, zone), strict=True):
            pose = _free_pose(table, unit.ship, zone, spot)
            if pose is None:
                yield (
                    fleet.id,
                    "",
                    f"zone '{zone.id}' is too small: there is no open water in it for {unit.name}",
                )
                break
            poses[unit.id] = pose
            table.add(unit.name, _hulls(unit.ship, pose))


def rearrange(battle: Battle, unit_id: str, pose: Pose) -> Battle:
    """Move one unit within its zone, before round 1."""
    unit = battle.units[unit_id]
    hulls = _hulls(unit.ship, pose)
    if not _inside(_box(hulls), zone_of(battle, unit.fleet)):
        raise IllegalInput(f"{unit.name} must stay inside the fleet's zone.")
    table = _Table(battle)
    for other in battle.units.values():
        if other.id != unit_id and other.arrives == unit.arrives:
            table.add(other.name, [battle.hull(berth.id, berth.pose) for berth in other.berths])
    if objection := table.objection(unit.ship, hulls):
        raise IllegalInput(f"There, {unit.name} {objection}.")
    return _berthed(battle, {unit_id: pose})


def zone_of(battle: Battle, fleet: str) -> Zone:
    return next(zone for zone in battle.zones if zone.id == battle.fleet(fleet).zone)


def _berthed(battle: Battle, poses: Mapping[str, Pose]) -> Battle:
    def berthed(unit: Unit) -> Unit:
        if unit.id not in poses:
            return unit
        x, y, heading = poses[unit.id]
        stations = formation(unit.ship, Pose(float(x), float(y), float(heading % 360)))
        if len(stations) == 1:
            return replace(unit, berths=(Berth(unit.id, unit.name, stations[0]),))
        berths = (
            Berth(f"{unit.id}.{i + 1}", f"{unit.name} {_NUMERALS[i]}", pose)
            for i, pose in enumerate(stations)
        )
        return replace(unit, berths=tuple(berths))

    fleets = tuple(replace(fleet, units=tuple(map(berthed, fleet.units))) for fleet in battle.fleets)
    return replace(battle, fleets=fleets)


def _line_up(units: list[Unit], zone: Zone) -> list[Point]:
    """Command ships' places: in listed order along the centre line, in more lines if they need them."""
    ahead = direction(zone.heading)
    extent = zone.area[2] - zone.area[0], zone.area[3] - zone.area[1]
    diagonal = abs(abs(ahead[0]) - abs(ahead[1])) < 0.1
    along = int(extent[1] > extent[0] if diagonal else abs(ahead[0]) > abs(ahead[1]))
    across = 1 - along
    boxes = [_box(_hulls(unit.ship, Pose(0, 0, zone.heading))) for unit in units]

    def size(box: Box, axis: int) -> float:
        return box[axis + 2] - box[axis] + _LEAST_GAP

    lines = [boxes]
    for count in range(1, len(boxes) + 1):
        lines = [boxes[len(boxes) * i // count : len(boxes) * (i + 1) // count] for i in range(count)]
        if all(sum(size(box, along) for box in line) <= extent[along] for line in lines):
            break
    depths = [max((size(box, across) for box in line), default=0.0) for line in lines]
    forward = math.copysign(1, ahead[across])
    front = zone.area[across] + extent[across] / 2 + forward * sum(depths) / 2
    spots: list[Point] = []
    for line, depth in zip(lines, depths, strict=True):
        room = (extent[along] - sum(size(box, along) for box in line)) / max(1, len(line))
        edge = zone.area[along]
        for box in line:
            width = size(box, along) + room
            spot = [0.0, 0.0]
            spot[along] = edge + width / 2 - (box[along] + box[along + 2]) / 2
            spot[across] = front - forward * depth / 2 - (box[across] + box[across + 2]) / 2
            spots.append((spot[0], spot[1]))
            edge += width
        front -= forward * depth
    return spots


def _free_pose(table: _Table, ship: ShipClass, zone: Zone, spot: Point) -> Pose | None:
    """The unit's place in line, or else the nearest open water in the zone."""
    for x, y in _spots_around(ship, zone, spot):
        hulls = _hulls(ship, pose := Pose(x, y, zone.heading))
        if _inside(_box(hulls), zone) and not table.objection(ship, hulls):
            return pose
    return None


def _spots_around(ship: ShipClass, zone: Zone, spot: Point) -> Iterator[Point]:
    yield spot
    box = _box(_hulls(ship, Pose(0, 0, zone.heading)))
    left, top, right, bottom = (limit - part for limit, part in zip(zone.area, box, strict=True))
    if right < left or bottom < top:
        return
    step = max(
        0.5, math.sqrt((right - left) * (bottom - top) / _MOST_SPOTS), (right - left + bottom - top) / 100
    )
    columns, rows = int((right - left) / step) + 1, int((bottom - top) / step) + 1
    grid = [(left + i * step, top + j * step) for i in range(columns) for j in range(rows)]
    yield from sorted(grid, key=lambda point: math.dist(point, spot))
