"""What a designer does to a scenario, each as the changes to its text. What is new comes last.

They raise `IllegalInput` only where there is nothing to write. A ship on land is written, and then marked.
"""

import math
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, get_args

from game.ai.naming import name_units
from game.editing.mentions import mentions, namesakes, pinned, word_for
from game.editing.patching import Change
from game.editing.pieces import LAND, Piece, carved, corners, snapped
from game.editing.sketch import Sketch, edge_spots
from game.files import limits
from game.files.scenario.writing import written_heading
from game.files.values import key_of
from game.geometry.pose import Outline, Point, bearing
from game.model.inputs import IllegalInput
from game.model.ships import Colour, Fleet

_ASIDE = 3  # inches from a piece to its copy


def _unused(word: str, taken: Iterable[object]) -> str:
    used = {key_of(str(each)) for each in taken}
    return next(name for n in count(1) if key_of(name := word if n == 1 else f"{word}-{n}") not in used)


def _quarter(sketch: Sketch, origin: Point) -> int:
    """The way to the middle of the table, as quarter turns from north."""
    sea = sketch.battle.sea
    return round(bearing((origin[0] / sea.width, origin[1] / sea.height), (0.5, 0.5)) / 90) % 4


def fleet_of(sketch: Sketch, ship: Piece) -> Fleet:
    return sketch.battle.fleet(sketch.battle.units[ship.subject].fleet)


def nearest_fleet(sketch: Sketch, at: Point) -> Fleet | None:
    """By its zone."""
    gaps = {zone.subject: zone.distance(at) for zone in sketch.of_kind("zone")}
    return min(sketch.battle.fleets, key=lambda fleet: gaps.get(fleet.zone, math.inf), default=None)


def add_outline(sketch: Sketch, kind: str, outline: Outline) -> list[Change]:
    if len(set(outline)) < 3:
        raise IllegalInput("Draw a loop, or place three points or more.")
    return [(sketch.next_in("sea", f"{kind}s"), {"outline": outline})]


def carve(sketch: Sketch, water: Outline) -> list[Change]:
    """Cut a bay or a channel out of every island and reef that it reaches."""
    changes: list[Change] = []
    for kind in LAND:
        added, gone = [], []
        for piece in sketch.of_kind(kind) if len(set(water)) > 2 else ():
            if parts := carved(piece.points, water):
                changes.append(((*piece.place, "outline"), parts[0]))
                added += parts[1:]
            elif parts is not None:
                gone.append(piece.place)
        *lists, first = sketch.next_in("sea", f"{kind}s")
        changes += [((*lists, n), {"outline": part}) for n, part in enumerate(added, int(first))]
        changes += [(place, None) for place in reversed(gone)]
    if not changes:
        raise IllegalInput("Draw across a shore to cut it away. An island cannot have a lake.")
    return changes


def add_zone(sketch: Sketch, one: Point, other: Point) -> list[Change]:
    """It faces the middle of the table, and goes to any fleet that has no zone."""
    sea, zones = sketch.battle.sea, [zone.id for zone in sketch.file.zones]
    one, other = (snapped((min(max(x, 0), sea.width), min(max(y, 0), sea.height))) for x, y in (one, other))
    (left, top), _, (right, bottom), _ = corners(one, other)
    if left == right or top == bottom:
        raise IllegalInput("A zone needs two opposite corners.")
    quarter = _quarter(sketch, ((left + right) / 2, (top + bottom) / 2))
    name = _unused(("south", "west", "north", "east")[quarter], zones)
    homeless = [fleet for fleet in sketch.battle.fleets if fleet.zone not in zones]
    table = {"id": name, "area": (left, top, right, bottom), "heading": "NESW"[quarter]}
    housed: list[Change] = [((*sketch.places[fleet.id], "zone"), name) for fleet in homeless[:1]]
    return [*housed, (sketch.next_in("zones"), table)]


def _ship_name(sketch: Sketch, ship_class: str) -> str:
    if ship_class not in sketch.classes:
        raise IllegalInput(f"Mend the class {ship_class} first.")
    taken = [piece.title for piece in sketch.of_kind("ship")]
    return name_units([sketch.classes[ship_class]], Random(len(taken)), taken)[0]


def add_ship(sketch: Sketch, fleet: str, ship_class: str, at: Point, heading: float) -> list[Change]:
    if fleet not in sketch.places:
        raise IllegalInput("Add a fleet first, under Fleets.")
    table = {"name": _ship_name(sketch, ship_class), "class": ship_class}
    table |= {"at": snapped(at), "heading": written_heading(heading)}  # type: ignore[dict-item]
    return [(sketch.next_in(*sketch.places[fleet], "units"), table)]


def add_monster(sketch: Sketch, kind: str, at: Point) -> list[Change]:
    return [(sketch.next_in("sea", "monsters"), {"kind": kind, "at": snapped(at)})]


def add_fog(sketch: Sketch, at: Point) -> list[Change]:
    return [(sketch.next_in("sea", "fog"), {"at": snapped(at)})]


def add_objective(sketch: Sketch, kind: str, at: Point, target: Piece | None) -> list[Change]:
    """A ring goes `at` a spot, and the other kinds concern the `target`."""
    place, battle = sketch.next_in("objectives"), sketch.battle
    if kind == "hold":
        return [(place, {"kind": kind, "at": snapped(at), "radius": 5, "points": 2})]
    wanted = "monster" if kind == "slay" else "ship"
    if target is None or target.kind != wanted:
        raise IllegalInput(f"Choose the {wanted} to {kind}.")
    if kind == "slay":
        # Without an id it goes by its number, which changes when another is deleted.
        taken = (each.subject.partition(":")[2] for each in sketch.of_kind("monster"))
        name = sketch.value((*target.place, "id")) or _unused("quarry", taken)
        return [((*target.place, "id"), name), (place, {"kind": kind, "monster": name, "points": 8})]
    own, word = fleet_of(sketch, target).id, word_for(sketch, target)
    if kind == "escort":
        edge = "NESW"[_quarter(sketch, target.centre)]
        return [(place, {"kind": kind, "fleet": own, "units": (word,), "edge": edge, "points": 5})]
    hunter = next((fleet.id for fleet in battle.fleets if battle.hostile(own, fleet.id)), own)
    return [(place, {"kind": kind, "fleet": hunter, "unit": word, "points": 5})]


def reshape(sketch: Sketch, old: Piece, new: Piece) -> list[Change]:
    """Put a piece where, and as, `new` is."""
    place, changes = old.place, list[Change]()
    if new.heading != old.heading:
        changes.append(((*place, "heading"), written_heading(round(new.heading, 1) % 360)))
    if new.radius != old.radius:
        changes.append(((*place, "radius"), new.radius))
    if new.points == old.points:
        return changes
    if old.kind in LAND:
        return [((*place, "outline"), new.points)]
    if old.kind == "escort":
        spots = edge_spots(sketch.battle.sea.width, sketch.battle.sea.height)
        return [((*place, "edge"), min(spots, key=lambda edge: math.dist(spots[edge], new.centre)))]
    if old.kind == "zone":
        return [*changes, ((*place, "area"), (*new.points[0], *new.points[2])), *_carried(sketch, old, new)]
    if old.kind == "ship":
        # The rest of a line would close up when one leaves it.
        mates = (each for each in sketch.of_kind("ship") if each.place[:2] == place[:2] and each != old)
        loose = (each for each in mates if sketch.value((*each.place, "at")) is None)
        changes += [((*each.place, "at"), tuple(round(v, 2) for v in each.centre)) for each in loose]
    return [*changes, ((*place, "at"), new.centre)] if old.movable else []


def _carried(sketch: Sketch, old: Piece, new: Piece) -> list[Change]:
    """A zone that is moved whole takes with it the ships of its fleet that were placed in it."""
    dx, dy = (new.centre[axis] - old.centre[axis] for axis in (0, 1))
    if any(math.dist(a, b) > 0.11 for a, b in zip(old.moved(dx, dy).points, new.points, strict=True)):
        return []
    return [
        ((*ship.place, "at"), tuple(round(v, 2) for v in (ship.centre[0] + dx, ship.centre[1] + dy)))
        for ship in sketch.of_kind("ship")
        if fleet_of(sketch, ship).zone == old.subject
        and sketch.value((*ship.place, "at"))
        and old.distance(ship.centre) <= 0
    ]


def duplicate(sketch: Sketch, piece: Piece, *, opposite: bool = False) -> list[Change]:
    """A copy beside it or, for a map that is fair to both sides, turned half round the table's middle.

    A ship's opposite joins the fleet whose zone is nearest.
    """
    table: dict[str, Any] = deepcopy(sketch.value(piece.place))
    table = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
    sea, copy = sketch.battle.sea, piece.moved(_ASIDE, _ASIDE)
    if opposite:
        points = tuple((round(sea.width - x, 4), round(sea.height - y, 4)) for x, y in piece.points)
        copy = replace(piece, points=points, heading=(piece.heading + 180) % 360)
    table.pop("id", None)
    holder = piece.place[:-1]
    if piece.kind == "zone":
        return add_zone(sketch, copy.points[0], copy.points[2])
    if piece.kind in LAND:
        table["outline"] = copy.points
    elif piece.ship:
        if opposite and (fleet := nearest_fleet(sketch, copy.centre)):
            holder = (*sketch.places[fleet.id], "units")
        name = _ship_name(sketch, piece.ship.id)
        table |= {"name": name, "at": snapped(copy.centre), "heading": written_heading(copy.heading)}
    elif "at" in table:
        table["at"] = snapped(copy.centre)
    return [(sketch.next_in(*holder), table)]


def remove(sketch: Sketch, piece: Piece) -> list[Change]:
    """The objectives that were about it alone go too."""
    gone = [
        place if len(place) > 3 and len(sketch.value(place[:3])) > 1 else place[:2]
        for place in mentions(sketch, piece)
    ]
    kept = pinned(sketch, *namesakes(sketch, piece, piece.title))
    return [*kept, *((place, None) for place in (*dict.fromkeys(reversed(gone)), piece.place))]


def rename(sketch: Sketch, piece: Piece, name: str) -> list[Change]:
    """Give a ship a name, a zone an id or a monster a kind, and keep whatever speaks of it in step."""
    if piece.kind == "zone":
        if any(each != piece and key_of(each.subject) == key_of(name) for each in sketch.of_kind("zone")):
            raise IllegalInput(f"Another zone is called {name}.")
        users = (fleet for fleet in sketch.battle.fleets if fleet.zone == piece.subject)
        return [((*piece.place, "id"), name), *(((*sketch.places[f.id], "zone"), name) for f in users)]
    rivals = namesakes(sketch, piece, name)
    changes = pinned(sketch, *rivals, *namesakes(sketch, piece, piece.title))
    if rivals or sketch.value((*piece.place, "id")):
        changes += pinned(sketch, piece)
    else:
        changes += [(place, name) for place in mentions(sketch, piece)]
    return [*changes, ((*piece.place, "name" if piece.ship else "kind"), name)]


def transfer(sketch: Sketch, ship: Piece, fleet: str) -> list[Change]:
    """To another fleet, lying where it is."""
    table = sketch.value(ship.place) | {"at": snapped(ship.centre), "heading": written_heading(ship.heading)}
    table = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
    rivals = namesakes(sketch, ship, ship.title)
    changes = pinned(sketch, ship, *rivals) if rivals else []
    if id := dict(changes).get((*ship.place, "id")):
        table["id"] = id
    return [*changes, (ship.place, None), (sketch.next_in(*sketch.places[fleet], "units"), table)]


def draw_up(sketch: Sketch, fleet: str) -> list[Change]:
    """Back into line in its zone, but for what is anchored."""
    ships = (each for each in sketch.of_kind("ship") if fleet_of(sketch, each).id == fleet)
    free = (each.place for each in ships if each.ship and not each.ship.anchored)
    places = ((*place, key) for place in free for key in ("at", "heading"))
    return [(place, None) for place in places if sketch.value(place) is not None]


def add_fleet(sketch: Sketch) -> list[Change]:
    """With one ship, in a zone that is free or else a new one."""
    fleets, sea = sketch.battle.fleets, sketch.battle.sea
    if len(fleets) >= limits.FLEETS[1]:
        raise IllegalInput(f"A battle has at most {limits.FLEETS[1]} fleets.")
    colour = next(each for each in get_args(Colour) if all(each != fleet.colour for fleet in fleets))
    zone = next((each.id for each in sketch.file.zones if all(each.id != f.zone for f in fleets)), None)
    changes: list[Change] = []
    if zone is None:
        top = 1 if len(fleets) % 2 == 0 else sea.height - 8
        changes = add_zone(sketch, (round(sea.width * 0.35), top), (round(sea.width * 0.65), top + 7))[-1:]
        zone = changes[0][1]["id"]
    units = [{"name": _ship_name(sketch, "frigate"), "class": "frigate"}]
    table = {"id": _unused(colour, (*sketch.places, *sketch.battle.units)), "name": f"{colour.title()} fleet"}
    return [*changes, (sketch.next_in("fleets"), table | {"colour": colour, "zone": zone, "units": units})]


def remove_fleet(sketch: Sketch, fleet: str) -> list[Change]:
    """With the objectives that are its own, or to sink its ships."""
    ships = [each for each in sketch.of_kind("ship") if fleet_of(sketch, each).id == fleet]
    about = {place[:2] for ship in ships for place in mentions(sketch, ship)}
    goals = [
        goal.place
        for goal in sketch.of_kind("escort", "sink")
        if goal.place in about or key_of(str(sketch.value((*goal.place, "fleet")))) == key_of(fleet)
    ]
    rivals = dict.fromkeys(each for ship in ships for each in namesakes(sketch, ship, ship.title))
    return [*pinned(sketch, *rivals), *((place, None) for place in (*reversed(goals), sketch.places[fleet]))]


def set_chances(sketch: Sketch, event: str, chances: int) -> list[Change]:
    """An event is listed once for each chance that it has."""
    words = sketch.listed("sea", "events")
    listed = [index for index, word in enumerate(words) if key_of(str(word)) == event]
    kept = [word for index, word in enumerate(words) if index not in listed[chances:]]
    return [(("sea", "events"), (*kept, *[event] * (chances - len(listed))))]


def give_initiative(sketch: Sketch, zone: Piece, held: bool) -> list[Change]:
    return [((*each.place, "initiative"), (held and each == zone) or None) for each in sketch.of_kind("zone")]
