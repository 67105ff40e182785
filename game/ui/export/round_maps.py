"""What a report's map of one round shows, in inches, and the strip of cubes under it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from pygame import FRect

from game.geometry.capsule import circle, gap
from game.geometry.legs import trace
from game.geometry.pose import Point, Pose, offset
from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.state import State
from game.model.turn import HALF, SPECIAL
from game.story.words import hazard_name, sentence
from game.ui.battle.playback import Entry
from game.ui.export.excerpts import last_look
from game.ui.export.views import places, view_of

_SHAPE = 1.15  # A map's width over its height, at least, where the table allows.
_TAG = 0.75  # The room that a wreck's tag needs around its middle, in letters.
_CROWD = 30  # vessels


@dataclass(frozen=True, slots=True)
class StripCube:
    """`cube` is a fleet, a half or a special cube. One that no unit took has no `number` or `fleet`."""

    cube: str
    label: str
    tip: str
    number: int = 0
    fleet: str = ""
    out_of_turn: bool = False


@dataclass(frozen=True, slots=True)
class RoundMap:
    #: As the round ended, with any beaten fleet still on the table.
    state: State
    #: Each vessel's moves.
    tracks: dict[str, list[list[Point]]]
    #: Of the volleys that hit.
    shots: list[tuple[Point, Point]]
    #: Where each vessel that was sunk or taken last lay.
    wrecks: dict[str, Pose]
    #: Each wreck's letter in the map's key, and where it goes: on the wreck, or as near as is clear.
    tags: dict[str, tuple[str, Point]]
    cubes: list[StripCube]
    #: Each unit's place in the order, on a vessel of its own.
    numbers: dict[str, int]


def round_map(battle: Battle, entries: Sequence[Entry], view: FRect) -> RoundMap:
    events = [entry.event for entry in entries]
    state = entries[max(0, last_look(events, range(len(events))) - 1)].after
    tracks: defaultdict[str, list[list[Point]]] = defaultdict(list)
    shots, wrecks = [], {}
    order: dict[str, int] = {}
    cubes: list[StripCube] = []
    for entry in entries:
        match event := entry.event:
            case e.VesselMoved() if event.legs:
                tracks[event.vessel].append([pose.point for pose in trace(event.start, event.legs, 0.7)])
            case e.VesselMoved() | e.VesselCarried() | e.VesselShifted():
                tracks[event.vessel].append([event.start.point, event.end.point])
            case e.VolleyFired() if event.hits:
                shots.append((entry.before.vessels[event.vessel].pose.point, event.at))
            case e.VesselLost(fate="sunk" | "taken"):
                wrecks[event.vessel] = entry.before.vessels[event.vessel].pose
            case e.SpecialTriggered():
                name = sentence(hazard_name(event.name).removeprefix("the "))
                cubes.append(StripCube(SPECIAL, name, entry.line))
            case t.UnitActivated():
                order[event.unit] = number = 1 + sum(bool(each.number) for each in cubes)
                cube, gift = HALF if event.half else event.fleet, event.drawer not in ("", event.fleet)
                cubes.append(
                    StripCube(cube, battle.name_of(event.unit), entry.line, number, event.fleet, gift)
                )
    leads = {vessel.unit: vessel.id for vessel in reversed(list(state.afloat()))}
    numbers = {leads[unit]: number for unit, number in order.items() if unit in leads}
    tags = _tags(battle, state, wrecks, view)
    return RoundMap(state, dict(tracks), shots, wrecks, tags, cubes, numbers)


def letter_height(battle: Battle, view: FRect) -> float:
    """On a map, in inches."""
    return view.w / (60 if len(battle.ships) > _CROWD else 44)


def _tags(battle: Battle, state: State, wrecks: dict[str, Pose], view: FRect) -> dict[str, tuple[str, Point]]:
    radius, tags = _TAG * letter_height(battle, view), {}
    taken = [battle.hull(vessel.id, vessel.pose) for vessel in state.afloat()]
    inside = view.inflate(-2 * radius, -2 * radius)
    for index, (vessel, pose) in enumerate(wrecks.items()):
        others = taken + [circle(each.point, radius / 2) for id, each in wrecks.items() if id != vessel]
        spots = (
            offset(pose.point, way, far * radius) for far in (0, *range(2, 12)) for way in range(0, 360, 30)
        )
        clear = (
            at
            for at in spots
            if inside.collidepoint(at) and all(gap(circle(at, radius), each) > 0 for each in others)
        )
        spot = next(clear, pose.point)
        taken.append(circle(spot, radius))
        tags[vessel] = f"{ascii_uppercase[index % 26]}{index // 26 or ''}", spot
    return tags


def waters_fought_in(battle: Battle, entries: Sequence[Entry]) -> FRect:
    """The part of the table that every map shows, so that one can be read against the next."""
    table = FRect(0, 0, battle.sea.width, battle.sea.height)
    ships = [vessel.pose.point for entry in entries[:1] for vessel in entry.before.afloat()]
    view = view_of([*ships, *places(entries)]) or table
    return (
        view.inflate(max(0, view.h * _SHAPE - view.w), max(0, view.w / 2 - view.h)).clamp(table).clip(table)
    )
