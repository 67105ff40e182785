"""What is legal in a scenario, but cannot work as its author meant."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import shapely

from game.files import toml_text
from game.files.problems import Place, Problem, shown
from game.files.scenario.building_sea import degrees_hint
from game.files.scenario.loading import located
from game.files.scenario.reach import Passages, Roamer
from game.files.scenario.schema import ScenarioFile
from game.files.scenario.validation import validate
from game.model.battle import Battle, Escort, Hold, Sink, Slay

#: An outline that is less than this across is a speck.
SPECK = 0.5
_EDGES = {"N": "north", "E": "east", "S": "south", "W": "west"}
_MORE_TIME = "Bring them closer, or raise `rounds`."


def scenario_warnings(text: str, battle: Battle) -> list[Problem]:
    """For the text that `battle` was built from. Each has its line, and the place of the table concerned."""
    document, text = toml_text.parse(text, "")
    file = validate(document).file
    if file is None:
        return []
    reach = Passages(battle)
    found = [
        *_outlines(file),
        *_zones(file, battle),
        *_enemies(file, battle, reach),
        *_objectives(battle, reach),
    ]
    return [
        replace(each, place=each.place[:-1]) if isinstance(each.place[-1], str) else each
        for each in (located(found, text) if found else ())
    ]


def _outlines(file: ScenarioFile) -> Iterator[Problem]:
    islands = [shapely.Polygon(table.outline) for table in file.sea.islands]
    tree = shapely.STRtree([island.buffer(0) for island in islands])
    for key, what in (("islands", "island"), ("reefs", "reef")):
        for index, table in enumerate(getattr(file.sea, key)):
            place: Place = ("sea", key, index, "outline")
            shape = shapely.Polygon(table.outline)
            across = 2 * shapely.minimum_bounding_radius(shape)
            under = [
                other
                for other in tree.query(shape.buffer(0), "covered_by")
                if key == "reefs" or other < index or not islands[other].equals(shape)
            ]
            if across < SPECK:
                hint = degrees_hint(table.outline) or "Its points are in inches."
                yield Problem(f'this {what} is a speck, only {across:.2g}" across', place, hint)
            elif under:
                hint = "Move it out to sea." if key == "reefs" else "For a lake, ring it with two islands."
                cause = f"this {what} lies wholly inside island {min(under) + 1}, so it does nothing"
                yield Problem(cause, place, hint)


def _zones(file: ScenarioFile, battle: Battle) -> Iterator[Problem]:
    used = {fleet.zone for fleet in battle.fleets}
    for index, zone in enumerate(file.zones):
        left, top, right, bottom = zone.area
        faults = ["right edge is left of its left"] * (right < left)
        faults += ["bottom is above its top"] * (bottom < top)
        if faults:
            hint = f"It is taken as {_area(battle.zones[index].area)}. Write [left, top, right, bottom]"
            if left + right <= file.sea.width and top + bottom <= file.sea.height:
                meant = _area((left, top, left + right, top + bottom))
                hint += f": if these are x, y, width and height, that is {meant}"
            yield Problem(f"the zone's {', and its '.join(faults)}", ("zones", index, "area"), f"{hint}.")
        if zone.initiative and zone.id not in used:
            cause = f"zone {shown(zone.id)} carries the initiative, but no fleet starts in it"
            yield Problem(cause, ("zones", index, "initiative"), "Mark a fleet's zone instead.")
    drawn_up = [
        (index, battle.fleets[index])
        for index, table in enumerate(file.fleets)
        if table.ready_made or any(unit.at is None and unit.arrives == 1 for unit in table.units)
    ]
    for (_, one), (index, other) in combinations(drawn_up, 2):
        if one.zone == other.zone and battle.hostile(one.id, other.id):
            name, enemy = battle.name_of(other.id), battle.name_of(one.id)
            cause = f"{name} is drawn up in the same zone as its enemy, {enemy}"
            yield Problem(cause, ("fleets", index, "zone"), "Give it a zone of its own.")


def _area(area: Sequence[float]) -> str:
    return f"[{', '.join(f'{side:g}' for side in area)}]"


def _way_in(vessels: Sequence[Roamer]) -> str:
    beams = [each.unit.ship.beam for each in vessels if each.run]
    if not beams:
        return "None of them can move."
    return f'Land is in the way, or a channel is too narrow for a beam of {min(beams):g}".'


def _strikes(reach: Passages, vessels: Sequence[Roamer], targets: Sequence[Roamer]) -> bool:
    return any(reach.can_strike(vessels, each.start, each.unit.ship.length / 2) for each in targets)


def _gap(one: Roamer, other: Roamer) -> float:
    """What would still part two vessels from a shot, had they sailed straight at each other."""
    shot = max(one.gunshot + other.unit.ship.length / 2, other.gunshot + one.unit.ship.length / 2)
    return one.short_of(other.start, shot) - other.run


def _enemies(file: ScenarioFile, battle: Battle, reach: Passages) -> Iterator[Problem]:
    parted: set[str] = set()
    for (first, one), (second, other) in combinations(enumerate(battle.fleets), 2):
        if not battle.hostile(one.id, other.id):
            continue
        ours, theirs = reach.of([one.id]), reach.of([other.id])
        there, back = _strikes(reach, ours, theirs), _strikes(reach, theirs, ours)
        names = battle.name_of(one.id), battle.name_of(other.id)
        if not (there or back):
            # Batteries that wait for a third fleet need not bear on each other.
            if len(battle.fleets) == 2 or any(each.run for each in ours + theirs):
                cause = "no ship of {} can reach {}, nor the other way about".format(*names)
                yield Problem(cause, ("fleets", second), _way_in(ours + theirs))
                parted |= {one.id, other.id}
        elif not (there and back):
            index, stuck, (name, enemy) = (second, theirs, names[::-1]) if there else (first, ours, names)
            if any(each.run for each in stuck):
                yield Problem(f"no ship of {name} can reach {enemy}", ("fleets", index), _way_in(stuck))
                parted |= {one.id, other.id}
    for index, fleet in enumerate(battle.fleets):
        own = reach.of([fleet.id])
        enemies = [each for each in reach.vessels if battle.hostile(fleet.id, each.unit.fleet)]
        if fleet.id in parted:
            continue
        if all(_gap(one, other) > 0 for one in own for other in enemies):
            apart = min(math.dist(one.start, other.start) for one in own for other in enemies)
            cause = f'{battle.name_of(fleet.id)} starts {apart:.0f}" from the nearest enemy: too far to meet'
            yield Problem(f"{cause} by round {battle.rounds}", ("fleets", index), _MORE_TIME)
            if len(battle.fleets) == 2:
                return
        else:
            yield from _units(file, index, battle, reach, enemies)


def _units(
    file: ScenarioFile, index: int, battle: Battle, reach: Passages, enemies: Sequence[Roamer]
) -> Iterator[Problem]:
    units = battle.fleets[index].units
    ready_made = len(units) - len(file.fleets[index].units)
    hunted = any(each.run for each in enemies)
    for number, unit in enumerate(units, -ready_made):
        place: Place = ("fleets", index, "units", number) if number >= 0 else ("fleets", index, "ready_made")
        own, name = reach.of([unit.id]), battle.name_of(unit.id)
        if hunted and not _strikes(reach, enemies, own):
            yield Problem(f"no enemy ship can reach {name}", place, _way_in(enemies))
        elif any(each.run for each in own) and not _strikes(reach, own, enemies):
            yield Problem(f"{name} is shut in, and cannot reach any enemy", place, _way_in(own))


def _objectives(battle: Battle, reach: Passages) -> Iterator[Problem]:
    for index, goal in enumerate(battle.objectives):
        place: Place = ("objectives", index)
        decides = goal.needed if isinstance(goal, Escort) else not isinstance(goal, Hold) and goal.decisive
        if not (goal.points or decides):
            yield Problem("this objective is worth nothing", (*place, "points"), "Give it some points.")
        match goal:
            case Hold():
                yield from _hold(goal, place, battle, reach)
            case Escort():
                yield from _escort(goal, place, battle, reach)
            case Sink():
                yield from _sink(goal, place, battle, reach)
            case Slay():
                monster = next(each for each in battle.sea.presences if each.id == goal.monster)
                if not reach.can_strike(
                    reach.vessels, monster.at, battle.numbers.events[monster.kind].radius
                ):
                    cause = f"no ship can reach {battle.name_of(monster.id)} where it starts"
                    yield Problem(cause, (*place, "monster"), _way_in(reach.vessels))


def _hold(ring: Hold, place: Place, battle: Battle, reach: Passages) -> Iterator[Problem]:
    able = [each for each in reach.vessels if each.can_enter(ring.at, ring.radius)]
    in_time = [each for each in able if each.short_of(ring.at, ring.radius) <= 0]
    place = (*place, "at")
    if not able:
        ashore = battle.land.distance(ring.at, 1) <= 0
        hint = "Its centre is on land: move it, or widen it." if ashore else _way_in(reach.vessels)
        yield Problem("no ship can reach the ring", place, hint)
    elif not in_time:
        yield Problem(f"no ship can reach the ring by round {battle.rounds}", place, _MORE_TIME)
    else:
        # A ring under a fort is meant to score until the fort is silenced.
        forts = [each for each in able if not each.run]
        for fleet in battle.fleets:
            own = reach.of([fleet.id])
            contests = any(each.unit.fleet == fleet.id for each in able) or _strikes(reach, own, forts)
            if any(each.run for each in own) and not contests:
                yield Problem(
                    f"no ship of {battle.name_of(fleet.id)} can reach the ring", place, _way_in(own)
                )


def _escort(goal: Escort, place: Place, battle: Battle, reach: Passages) -> Iterator[Problem]:
    edge = f"the {_EDGES[goal.edge]} edge"
    for unit in goal.units:
        own, name = reach.of([unit]), battle.name_of(unit)
        starts, nearest = zip(*(reach.off_edge(each, goal.edge) for each in own), strict=True)
        if min(nearest) > 0:
            hint = _way_in(own) if own[0].run else "She cannot move."
            yield Problem(f"{name} cannot reach {edge}", (*place, "edge"), hint)
        elif min(starts) > own[0].run:
            cause = f"{name} cannot reach {edge} by round {battle.rounds}"
            yield Problem(cause, (*place, "edge"), "Start her nearer or sooner, or raise `rounds`.")


def _sink(goal: Sink, place: Place, battle: Battle, reach: Passages) -> Iterator[Problem]:
    # It scores whoever does the sinking.
    owner, name = battle.units[goal.unit].fleet, battle.name_of(goal.unit)
    hunters = [each for each in reach.vessels if battle.hostile(owner, each.unit.fleet)]
    quarry = reach.of([goal.unit])
    if any(each.run for each in hunters) and not _strikes(reach, hunters, quarry):
        yield Problem(f"no ship can reach {name} to sink her", (*place, "unit"), _way_in(hunters))
    elif all(_gap(one, other) > 0 for one in hunters for other in quarry):
        yield Problem(f"no ship can reach {name} by round {battle.rounds}", (*place, "unit"), _MORE_TIME)
