"""Generated battles: a seed always gives the same map, and every hull can sail round every island."""

import math
from random import Random
from typing import Any, get_args

import shapely
from shapely import affinity

from game.files.scenario.building import build_battle
from game.files.scenario.catalogue import ready_made_fleets
from game.geometry.pose import Point, offset
from game.model.battle import Battle, Climate
from game.model.ships import Colour
from game.rules.sea_events import SEA_EVENTS

#: The least water between an island and anything else, the table's edge included. A galleon is 6 long.
CHANNEL = 6.0
_HOLD_RADIUS = 6.5
#: What a battle may be about, each with its briefing.
_PLANS = {
    "flanks": "Each ring scores 2 a round. Split your fleet, or win one side of the island first.",
    "beacons": "The outer rings score 2 a round, and the middle one 1. You cannot be strong in all.",
    "hunt": "The monster is worth 12 points, shared by the damage done. Watch your rivals while you work.",
    "open": "There is nothing to hold. Keep together, get to windward, and sink more than you lose.",
}
_WATERS = ("Sound", "Reach", "Skerries", "Roads", "Passage", "Shoals", "Firth", "Gap", "Deeps", "Straits")
_NAMESAKES = (
    "Gannet", "Widow's", "Lantern", "Gallows", "Saltmarsh", "Cormorant", "Drowned Bell", "Hollow", "Pilgrim",
    "Ironwind", "Mermaid's", "Smuggler's", "Ashen", "Halfmoon", "Bitter", "Whalebone",
)  # fmt: skip

#: For each number of fleets: the table, and each zone's id, area and heading.
_LAYOUTS: dict[int, tuple[Point, dict[str, tuple[tuple[float, float, float, float], float]]]] = {
    2: ((62, 44), {"west": ((3, 5, 14, 39), 90), "east": ((48, 5, 59, 39), 270)}),
    3: (
        (64, 60),
        {
            "north": ((21, 1, 43, 14), 180),
            "south-east": ((46, 31, 60, 53), 300),
            "south-west": ((4, 31, 18, 53), 60),
        },
    ),
    4: (
        (64, 64),
        {
            "west": ((2, 20, 13, 44), 90),
            "north": ((20, 2, 44, 13), 180),
            "east": ((51, 20, 62, 44), 270),
            "south": ((20, 51, 44, 62), 0),
        },
    ),
}


def generate_battle(seed: int, fleets: int = 2) -> Battle:
    """A battle for 2 to 4 ready-made fleets, on a map that looks the same from every zone."""
    if fleets not in _LAYOUTS:
        raise ValueError(f"A battle needs 2 to 4 fleets, not {fleets}.")
    rng = Random(f"map/{seed}/{fleets}")
    (width, height), zones = _LAYOUTS[fleets]
    centre = (width / 2, height / 2)
    plan = _some(rng, [*_PLANS, "flanks"], 1)[0]
    rings = _rings(rng, fleets, centre, height / 4 + 2) if plan in ("flanks", "beacons") else []
    kept_clear = [shapely.box(*area) for area, _ in zones.values()] + list(
        map(shapely.Point, [centre, *rings])
    )
    table = shapely.box(0, 0, width, height)
    islands = [_middle_island(rng, fleets, centre)] if plan == "flanks" else []
    islands += _scatter(rng, fleets, table, kept_clear + islands, CHANNEL, 2 + _below(rng, 2), 6.5)
    reefs = _scatter(rng, fleets, table, kept_clear + islands, 2, _below(rng, 2), 3.5)
    weather, others = (
        [n for n, e in SEA_EVENTS.items() if (e.family == "weather") == w] for w in (True, False)
    )
    objectives: list[dict[str, Any]] = [
        {"kind": "hold", "at": ring, "radius": _HOLD_RADIUS, "points": 2} for ring in rings
    ]
    if plan == "beacons":
        objectives.append({"kind": "hold", "at": centre, "radius": 4, "points": 1})
    monsters = []
    if plan == "hunt":
        monsters.append(
            {"kind": _some(rng, ("serpent", "leviathan"), 1)[0], "at": centre, "hull": 9 * fleets}
        )
        objectives.append({"kind": "slay", "monster": "1", "points": 12})
    document = {
        "name": f"{_some(rng, _NAMESAKES, 1)[0]} {_some(rng, _WATERS, 1)[0]}",
        "summary": f"Uncharted waters for {fleets} fleets, from seed {seed}.",
        "briefing": f"No chart shows these waters. {_PLANS[plan]}",
        "sea": {
            "width": width,
            "height": height,
            # No fleet starts in irons, and two fleets get the same wind.
            "wind_from": _some(rng, {2: (0, 180), 3: (0,), 4: (45, 135, 225, 315)}[fleets], 1)[0],
            "climate": _some(rng, get_args(Climate), 1)[0],
            "monsters": monsters,
            "events": _some(rng, weather, 3) + _some(rng, others, 2),
            "islands": [_outline(shape) for shape in islands],
            "reefs": [_outline(shape) for shape in reefs],
        },
        "objectives": objectives,
        "zones": [
            {"id": name, "area": area, "heading": heading, "initiative": index == 0}
            for index, (name, (area, heading)) in enumerate(zones.items())
        ],
        "fleets": [
            {
                "id": colour,
                "colour": colour,
                "zone": zone,
                "name": ready_made_fleets()[key].name,
                "ready_made": key,
            }
            for colour, zone, key in zip(
                get_args(Colour), zones, _some(rng, ready_made_fleets(), 4), strict=False
            )
        ],
    }
    return build_battle(document, f"generated-{fleets}-{seed}")


# Only `random()` gives the same numbers in every version of Python.
def _below(rng: Random, limit: int) -> int:
    return int(rng.random() * limit)


def _some(rng: Random, choices: Any, count: int) -> list[Any]:
    return sorted(choices, key=lambda _: rng.random())[:count]


def _rings(rng: Random, fleets: int, centre: Point, away: float) -> list[Point]:
    """One between each two neighbours. They lie a little askew, but never near enough to be a fleet's own."""
    first = {2: 0, 3: 60, 4: 45}[fleets] + (rng.random() - 0.5) * 50 / fleets
    rings = (offset(centre, first + 360 * n / fleets, away) for n in range(fleets))
    return [(round(x, 1), round(y, 1)) for x, y in rings]


def _middle_island(rng: Random, fleets: int, centre: Point) -> shapely.Polygon:
    """It looks the same from every zone."""
    blob = _blob(rng, centre, 3 + rng.random())
    whole: Any = shapely.union_all([affinity.rotate(blob, 360 * n / fleets, centre) for n in range(fleets)])
    return shapely.Polygon(whole.exterior)


def _scatter(
    rng: Random,
    copies: int,
    table: shapely.Polygon,
    avoid: list[Any],
    water: float,
    groups: int,
    largest: float,
) -> list[shapely.Polygon]:
    """Up to `groups` shapes, each repeated round the centre, with `water` round every one.

    A shape may run off the table as a headland, where it leaves no narrow gap behind it.
    """
    shapes: list[shapely.Polygon] = []
    _, _, width, height = table.bounds
    for attempt in range(600):
        if len(shapes) >= groups * copies:
            break
        size = largest * (0.45 + 0.55 * rng.random()) * (1 - attempt / 1000)
        # The first shapes go where the fighting will be, so that no map is all open water.
        spread = 1.0 if shapes else 0.55
        x, y = (side * (0.5 + spread * (rng.random() - 0.5)) for side in (width, height))
        first = _blob(rng, (x, y), size)
        turned = [affinity.rotate(first, 360 * n / copies, table.centroid) for n in range(copies)]
        if copies > 1 and turned[0].distance(turned[1]) < water:
            continue
        if any(shapely.distance(shape, avoid + shapes).min() < water for shape in turned):
            continue
        parts: list[Any] = [shape.intersection(table) for shape in turned]
        if all(_leaves_room(part, shape, table, water) for part, shape in zip(parts, turned, strict=True)):
            shapes += parts
    return shapes


def _leaves_room(part: Any, whole: shapely.Polygon, table: shapely.Polygon, water: float) -> bool:
    if not isinstance(part, shapely.Polygon) or part.area < 0.4 * whole.area:
        return False
    corners = table.exterior.coords
    edges = [shapely.LineString(corners[index : index + 2]) for index in range(4)]
    clear = all(part.distance(edge) >= water or part.intersection(edge).length > 2 for edge in edges)
    return clear and isinstance(table.difference(part), shapely.Polygon)


def _blob(rng: Random, centre: Point, size: float) -> shapely.Polygon:
    """A star-shaped outline, which cannot cross itself, stretched and turned."""
    waves = [(n, (0.1 + 0.3 * rng.random()) / n**0.9, rng.random() * math.tau) for n in (2, 3, 4, 5, 7)]
    points = []
    for step in range(28):
        angle = step * math.tau / 28
        swell = sum(height * math.sin(n * angle + phase) for n, height, phase in waves)
        points.append(offset(centre, math.degrees(angle), size * 0.8 * (1 + swell)))
    squeezed = affinity.scale(shapely.Polygon(points), 1, 0.6 + 0.35 * rng.random())
    return affinity.rotate(squeezed, rng.random() * 180)


def _outline(shape: shapely.Polygon) -> dict[str, list[Point]]:
    return {"outline": [(round(x, 2), round(y, 2)) for x, y in shapely.simplify(shape, 0.04).exterior.coords]}
