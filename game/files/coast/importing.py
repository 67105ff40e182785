"""A whole scenario, as text to read and edit, from the land in a box."""

import json
import textwrap

from game.files import limits
from game.files.coast.anchorage import Anchorage, find_meeting
from game.files.coast.frame import CoastError, CoastFrame
from game.files.coast.geojson import Atlas
from game.files.coast.shore import islands_in
from game.files.problems import printable
from game.files.scenario.schema import FORMAT
from game.geometry.pose import COMPASS, Outline

_NORTHERN = 42
#: For each number of units, their places in the five below.
_PICKS = {5: (0, 1, 2, 3, 4), 3: (1, 2, 4), 2: (1, 3), 1: (1,)}
_CLASSES = ("sloop", "frigate", "galleon", "frigate", "sloop")
_NAMES = {
    "black": ("Petrels", "Soundings", "Lodestar", "Plumb Line", "Skuas"),
    "red": ("Dunlins", "Landfall", "Meridian", "Dead Reckoning", "Knots"),
}


def coast_scenario(atlas: Atlas, frame: CoastFrame, name: str = "") -> str:
    """Raises CoastError."""
    islands = islands_in(atlas, frame)
    meeting = find_meeting(islands, frame.width, frame.height)
    if meeting is None:
        raise CoastError(
            f'There is too little open sea in the box for two fleets, on a table {frame.width:g}" by '
            f'{frame.height:g}". Choose a box with more sea, or a greater width.'
        )
    source = printable(atlas.name)
    box = ",".join(f"{side:.9g}" for side in frame.box)
    lines = [
        f"# Made by: blindtide import-coast {_quoted(source)} --box {box} --width {frame.width:g}",
        f"# North is up, and an inch is about {float(f'{frame.miles_an_inch:.2g}'):g} nautical miles.",
        f"format = {FORMAT}",
        f"name = {_quoted(name.strip()[: limits.NAME_LENGTH] or f'Coast at {frame.place}')}",
        # Neither says anything of the fleets or the ring, which the designer is sure to change.
        f'summary = "A battle off a real coast, at {frame.place}."',
        'briefing = "These waters are charted from a real coast. Land stops ships and shot alike."',
        "# Say here whom the map is owed to, if its licence asks.",
        f"credit = {_quoted(f'Coastlines from {source}.')}",
        "rounds = 8",
        "",
        "# Inches from the top left corner: x runs east, y runs south. The islands are at the end.",
        "[sea]",
        f"width = {frame.width:g}",
        f"height = {frame.height:g}",
        f'wind_from = "{COMPASS[meeting.wind_from // 45]}"',
        f'climate = "{"northern" if abs(frame.middle[1]) > _NORTHERN else "tropical"}"',
        'events = ["wind_shift", "gale", "fog", "kraken"]',
        "",
        "# By water, the ring is {:.0f} inches from the first zone and {:.0f} from the second.".format(
            *(zone.way for zone in meeting.zones)
        ),
        "[[objectives]]",
        'kind = "hold"',
        f"at = {list(meeting.ring)}",
        f"radius = {meeting.radius:g}",
        "points = 2",
        "",
        "# area is [left, top, right, bottom]. Units with no `at` are drawn up in their zone.",
    ]
    ids = _zone_ids(*meeting.zones)
    for zone_id, zone in zip(ids, meeting.zones, strict=True):
        lines += ["[[zones]]", f'id = "{zone_id}"', f"area = {list(zone.area)}"]
        lines += [f'heading = "{COMPASS[zone.heading // 45]}"', ""]
    for zone_id, (colour, names) in zip(ids, _NAMES.items(), strict=True):
        lines += ["[[fleets]]", f'id = "{colour}"', f'name = "{colour.title()} fleet"']
        lines += [f'colour = "{colour}"', f'zone = "{zone_id}"', "units = ["]
        lines += [f'  {{ name = "{names[i]}", class = "{_CLASSES[i]}" }},' for i in _PICKS[meeting.units]]
        lines += ["]", ""]
    lines.append("# The land, largest first. An outline has no holes, so land round a lake comes in pieces.")
    return "\n".join(lines) + "\n" + "\n".join(map(_island, islands))


def _quoted(text: str) -> str:
    return json.dumps(printable(text, " "), ensure_ascii=False)


def _zone_ids(one: Anchorage, other: Anchorage) -> tuple[str, str]:
    east, south = (sum(other.area[axis::2]) - sum(one.area[axis::2]) for axis in (0, 1))
    names, way = (("west", "east"), east) if abs(east) >= abs(south) else (("north", "south"), south)
    return names if way > 0 else names[::-1]


def _island(outline: Outline) -> str:
    # Lines break only between points.
    points = " ".join(f"[{x:g},_{y:g}]," for x, y in outline)
    rows = textwrap.fill(points, 100, initial_indent="  ", subsequent_indent="  ").replace("_", " ")
    return f"[[sea.islands]]\noutline = [\n{rows}\n]\n"
