import re
from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest

from game.editing.manuscript import BLANK
from game.editing.patching import patched, tables_of
from game.files.scenario.loading import scenario_files

TYPED = """\
# My battle
Name = 'Odd'   # working title
briefing = \"""
[sea]
is not a header here.\"""

[Zones]  # only one so far
id = "a"
area = [1, 1, 9, 9]
heading = "E"

[[sea.islands]]
outline = [
  [20, 4],  # the cape
  [27, 3],
  [28, 8],  # the bay
  [23, 9],
]

# The fleets.
[[fleets]]
id = "one"
Color = "red"
zone = "a"

  [[fleets.units]]
  name = "A"
  class = "frigate"

[Sea]
width = 48  # wide enough
height = 32
wind-from = "N"
events = "fog"

[[fleets]]
id = "two"
zone = "a"
units = { name = "B", class = "sloop" }

[[sea.islands]]
outline = [[30, 20], [34, 20], [32, 24]]
# The end."""
INLINE = """\
name = "Inline"
rules.sequencer = "bag"
sea = { width = 48, height = 32, wind_from = "N", islands = [{ outline = [[1, 1], [5, 1], [3, 4]] }] }
zones = [{ id = "a", area = [1, 1, 9, 9], heading = "E" }]

[[fleets]]
id = "one"
zone = "a"
units = [
  # the van
  { name = "A", class = "frigate" },  # fast
  { name = "B", class = "frigate" }
]
"""
NEW = {
    ("sea", "islands"): {"outline": tuple((n, n * n / 10) for n in range(20))},
    ("sea", "fog"): {"at": (3.5, 4)},
    ("zones",): {"id": "z", "area": (1, 2, 3, 4), "heading": "N"},
    ("objectives",): {"kind": "escort", "units": ("A",), "points": 1},
    ("fleets",): {"id": "f", "zone": "z", "units": [{"name": 'Ω "x"', "class": "ark"}]},
    ("fleets", 0, "units"): {"name": "N", "class": "junk", "at": (1, 2)},
    ("fleets", 1, "units"): {"name": "M", "class": "junk"},
}


def plain(value):
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if item not in ([], ())}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def holder(tables, place):
    for step, after in pairwise(place):
        tables = (
            tables[step]
            if isinstance(step, int)
            else tables.setdefault(step, [] if isinstance(after, int) else {})
        )
    return tables


def some_change(rng, tables):
    lists = [place for place in NEW if len(place) < 3 or place[1] < len(tables.get("fleets", ()))]
    place = rng.choice(lists)
    items = holder(deepcopy(tables), (*place, 0))
    roll, index = rng.random(), rng.randrange(len(items) or 1)
    if roll < 0.25 or not items:
        return (*place, len(items)), NEW[place]
    if roll < 0.4:
        return (*place, index), None
    if roll < 0.6:
        return rng.choice(
            [
                (("name",), "It's \\ new"),
                (("briefing",), 'One "two"\n\n' + "long " * 40 + "end\\"),
                (("rules", "special_cubes"), 2),
                (("rules", "redraw_specials"), True),
                (("sea", "wind_from"), 22.5),
                (("sea", "events"), tuple(rng.sample(["fog", "gale", "calm"], rng.randint(1, 3)))),
                (("summary",), "s"),
            ]
        )
    if "outline" in items[index]:
        points = list(items[index]["outline"])
        at = rng.randrange(len(points))
        points[at : at + rng.randint(0, 1)] = [(7.5, 7)] * rng.randint(len(points) < 4, 2)
        return (*place, index, "outline"), tuple(map(tuple, points))
    return (*place, index, rng.choice(["heading", "at", "colour"])), rng.choice(
        [None, "W", (4, 5.5), 1, True]
    )


@pytest.mark.parametrize("start", [BLANK, TYPED, INLINE], ids=["blank", "typed", "inline"])
@pytest.mark.parametrize("seed", range(6))
def test_the_text_says_what_the_changes_say(start, seed):
    rng, text, wanted = Random(seed), start, tables_of(start)
    for _ in range(30):
        place, value = some_change(rng, wanted)
        table = holder(wanted, place)
        if value is None:
            table.pop(place[-1]) if isinstance(table, list) else table.pop(place[-1], None)
        elif isinstance(table, list):
            table.append(plain(value))
        else:
            table[place[-1]] = plain(value)
        text = patched(text, [(place, value)])
        assert plain(tables_of(text)) == plain(wanted), (place, value, text)
    assert set(re.findall(r"(?m)^#.*", start)) <= set(text.splitlines())


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ((("name",), "Even"), "Name = 'Odd'", 'Name = "Even"'),
        ((("sea", "width"), 50.0), "width = 48", "width = 50"),
        ((("sea", "climate"), "northern"), 'events = "fog"\n', 'events = "fog"\nclimate = "northern"\n'),
        ((("fleets", 0, "colour"), "blue"), 'Color = "red"', 'Color = "blue"'),
        ((("sea", "islands", 0, "outline"), ((20, 4), (27, 3), (29, 8.5), (23, 9))), "[28, 8]", "[29, 8.5]"),
        ((("sea", "islands", 0, "outline"), ((20, 4), (28, 8), (23, 9))), "  [27, 3],\n", ""),
    ],
)
def test_only_the_value_changes(change, before, after):
    assert patched(TYPED, [change]) == TYPED.replace(before, after) + "\n"


def test_a_ship_joins_its_fleet_on_a_line_of_its_own():
    text = patched(
        BLANK,
        [
            (("fleets", 0, "units", 1), {"name": "N", "class": "ark"}),
            (("fleets", 0, "units", 0, "at"), (4, 5)),
        ],
    )
    lines = '  { name = "Raven", class = "frigate", at = [4, 5] },\n  { name = "N", class = "ark" },\n'
    assert text == BLANK.replace('  { name = "Raven", class = "frigate" },\n', lines)


def test_adding_a_table_and_removing_it_leaves_every_shipped_file_as_it_was():
    for path in scenario_files().values():
        text = path.read_text(encoding="utf-8")
        place = "sea", "fog", len(tables_of(text)["sea"].get("fog", ()))
        assert patched(patched(text, [(place, {"at": (1, 1)})]), [(place, None)]) == text
