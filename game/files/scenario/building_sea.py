"""From a scenario's tables to its sea and zones."""

import re

import shapely

from game.files.problems import Place
from game.files.scenario.findings import Findings
from game.files.scenario.schema import OutlineSection, SeaSection, ZoneSection
from game.geometry.pose import Outline, Point
from game.model.battle import Presence, Sea, Zone
from game.rules.sea_events import SEA_EVENTS


def build_sea(table: SeaSection, found: Findings) -> Sea:
    events = [
        found.refer(("sea", "events", index), name, SEA_EVENTS, "event")
        for index, name in enumerate(table.events)
    ]
    return Sea(
        table.width,
        table.height,
        table.wind_from,
        events=tuple(event for event in events if event),
        islands=_outlines(table.islands, ("sea", "islands"), table, found),
        reefs=_outlines(table.reefs, ("sea", "reefs"), table, found),
        presences=_presences(table, found),
        climate=table.climate,
    )


def build_zones(tables: tuple[ZoneSection, ...], sea: Sea, found: Findings) -> dict[str, Zone | None]:
    """Each zone by its id; None for one that is wrong."""
    zones: dict[str, Zone | None] = {}
    ids: set[str] = set()
    for index, table in enumerate(tables):
        left, right = sorted(table.area[::2])
        top, bottom = sorted(table.area[1::2])
        place: Place = ("zones", index)
        fresh = found.once((*place, "id"), table.id, ids, "zone id")
        zones[table.id] = None
        if left == right or top == bottom:
            found.add((*place, "area"), "the zone has no area", "Write it as [left, top, right, bottom].")
        elif all(on_table(corner, (*place, "area"), sea, found) for corner in ((left, top), (right, bottom))):
            zones[table.id] = Zone(table.id, (left, top, right, bottom), table.heading, table.initiative)
        if not fresh:
            zones[table.id] = None
    for index in [index for index, table in enumerate(tables) if table.initiative][1:]:
        found.add(("zones", index, "initiative"), "only one zone can carry the initiative")
    return zones


def on_table(point: Point, place: Place, sea: Sea | SeaSection, found: Findings) -> bool:
    inside = 0 <= point[0] <= sea.width and 0 <= point[1] <= sea.height
    if not inside:
        size = f"x runs from 0 to {sea.width:g}, and y from 0 to {sea.height:g}."
        found.add(place, f"[{point[0]:g}, {point[1]:g}] is off the table", size)
    return inside


def tidy_outline(points: Outline) -> Outline:
    """One form for a shape, whichever way it runs, wherever it starts, and whatever it repeats."""
    rounded = [(round(x, 4) + 0.0, round(y, 4) + 0.0) for x, y in points]
    ring = [point for index, point in enumerate(rounded) if point != rounded[index - 1]]
    if len(ring) < 3:
        return tuple(ring)
    if not shapely.LinearRing(ring).is_ccw:
        ring.reverse()
    start = ring.index(min(ring))
    return (*ring[start:], *ring[:start])


def degrees_hint(outline: Outline) -> str:
    """For an outline that is lost on the table, or off it."""
    on_the_globe = all(abs(x) <= 180 and abs(y) <= 90 for x, y in outline)
    if not on_the_globe or all(x % 1 == y % 1 == 0 for x, y in outline):
        return ""
    return "Points are in inches: if these are longitude and latitude, use `blindtide import-coast`."


def _outlines(
    tables: tuple[OutlineSection, ...], section: Place, sea: SeaSection, found: Findings
) -> tuple[Outline, ...]:
    outlines = []
    for index, table in enumerate(tables):
        place, outline = (*section, index, "outline"), tidy_outline(table.outline)
        if len(outline) < 3:
            found.add(place, "an outline needs at least three different points")
            continue
        shape = shapely.Polygon(outline)
        if shape.convex_hull.area < 1e-6:
            found.add(place, "the outline encloses nothing: its points lie in a line")
        elif not shape.is_valid:
            spot = re.search(r"\[(\S+) (\S+)]", shapely.is_valid_reason(shape))
            near = f" at [{float(spot[1]):.4g}, {float(spot[2]):.4g}]" if spot else ""
            found.add(place, f"the outline crosses itself{near}", "List its points in order along the shore.")
        elif not shape.intersects(shapely.box(0, 0, sea.width, sea.height)):
            found.add(place, "the whole outline is off the table", degrees_hint(outline))
        else:
            outlines.append(outline)
    return tuple(outlines)


def _presences(sea: SeaSection, found: Findings) -> tuple[Presence, ...]:
    kinds = [name for name, event in SEA_EVENTS.items() if event.can_start and event.family == "monster"]
    presences = []
    ids: set[str] = set()
    for index, table in enumerate(sea.monsters):
        place: Place = ("sea", "monsters", index)
        kind = found.refer((*place, "kind"), table.kind, kinds, "monster")
        name = table.id or str(index + 1)
        if found.once((*place, "id"), f"{kind}:{name}", ids, "monster id") and kind:
            presences.append(Presence(f"{kind}:{name}", kind, table.at, table.hull, table.points))
        else:
            found.lost = {*found.lost, "monsters"}
    for index, bank in enumerate(sea.fog):
        on_table(bank.at, ("sea", "fog", index, "at"), sea, found)
        presences.append(Presence(f"fog:{index + 1}", "fog", bank.at))
    return tuple(presences)
