import json
import math
import random
import re
from functools import cache

import pytest
import shapely

from game import Match, load_battle
from game.cli import main
from game.files import limits
from game.files.coast.anchorage import find_meeting
from game.files.coast.frame import CoastFrame
from game.files.coast.geojson import Atlas
from game.files.coast.importing import coast_scenario
from game.files.scenario.loading import parse_scenario
from game.files.scenario.warnings import scenario_warnings
from game.model.events import VolleyFired


def ring(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def polygon(*rings):
    return {"type": "Polygon", "coordinates": list(rings)}


def feature(geometry):
    return {"type": "Feature", "properties": {"name": "Île"}, "geometry": geometry}


def collection(*geometries):
    return {"type": "FeatureCollection", "features": [feature(each) for each in geometries]}


# At 60° north a degree of longitude is half one of latitude, so the table is 60" by 40".
BOX = "-3,59,3,61"
CAPE, ISLE = ring(-1, 60.5, 1, 62), ring(-0.5, 59.2, 0.5, 59.5)
PLAIN = collection(polygon(CAPE), polygon(ISLE))
#: Many tests end in the same land, and searching it is the slow part.
meeting_on = cache(find_meeting)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """The scenario's text, or the complaint."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.files.coast.importing.find_meeting", meeting_on)

    def run(document, box=BOX, width="60", out="out.toml", status=0):
        data = document if isinstance(document, bytes) else json.dumps(document).encode()
        (tmp_path / "land.geojson").write_bytes(data)
        code = main(["import-coast", "land.geojson", "--box", box, "--width", width, "--out", out])
        err = capsys.readouterr().err
        assert code == status, err
        assert (tmp_path / "land.geojson").read_bytes() == data
        assert status == 0 or not (tmp_path / "out.toml").exists()
        return err if status else (tmp_path / out).read_text(encoding="utf-8")

    return run


def land_of(text):
    return shapely.union_all([shapely.Polygon(each) for each in parse_scenario(text).sea.islands])


@cache
def expected():
    return shapely.box(20, 0, 40, 10) | shapely.box(25, 30, 35, 36)


def test_the_land_is_projected_and_clipped_north_up_and_captains_fight(run):
    text = run(PLAIN)
    battle = load_battle("out.toml")
    assert (battle.sea.width, battle.sea.height, battle.sea.climate) == (60, 40, "northern")
    assert land_of(text).equals(expected())
    assert [len(fleet.units) for fleet in battle.fleets] == [5, 5]
    assert scenario_warnings(text, battle) == []
    match = Match(battle, ("captain", "captain"), 1)
    match.play_out()
    assert sum(isinstance(event, VolleyFired) for event in match.record().events) > 20


LINE = {"type": "LineString", "coordinates": CAPE}
FORMS = {
    "bare": {"type": "Multi polygon ", "coordinates": [[CAPE], [ISLE], []]},
    "nested": feature({"type": "GeometryCollection", "geometries": [LINE, polygon(ISLE), polygon(CAPE)]}),
    "heights": collection(*(polygon([[*point, 7] for point in each]) for each in (CAPE, ISLE)), None),
    "open and backwards": collection(polygon(CAPE[:0:-1]), polygon(ISLE[1:]), polygon([[0, 60]])),
    "countries": collection(polygon(ring(-1, 60.5, 0, 62)), polygon(ring(0, 60.5, 1, 62)), polygon(ISLE)),
    "pond and rock": collection(
        polygon(CAPE), polygon(ISLE, ring(0, 59.3, 0.1, 59.4)), polygon(ring(2, 60, 2.02, 60.01))
    ),
    "marked": json.dumps(PLAIN, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig"),
    "wide": json.dumps(PLAIN).encode("utf-16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_same_land_gives_the_same_islands(run, form):
    text = run(FORMS[form], box="[ −3°, 59 N, 3, 61 ]")
    assert land_of(text).equals(expected()) and len(parse_scenario(text).sea.islands) == 2


@pytest.mark.parametrize(
    "land",
    [
        collection(polygon(ring(179, 60.5, 180, 62)), polygon(ring(-180, 60.5, -179, 62))),
        polygon(ring(179, 60.5, -179, 62)),
        polygon(ring(179, 60.5, 181, 62)),
    ],
)
def test_a_box_across_the_antimeridian(run, land):
    assert land_of(run(land, box="177,59,-177,61")).equals(shapely.box(20, 0, 40, 10))


def test_a_hole_is_sea_and_may_have_an_island(run):
    lake = collection(polygon(ring(-9, 50, 9, 70), ring(-2.8, 59.1, 2.8, 60.9)), polygon(ISLE))
    text = run(lake)
    sea = shapely.box(2, 2, 58, 38) - shapely.box(25, 30, 35, 36)
    assert (shapely.box(0, 0, 60, 40) - land_of(text)).equals(sea)
    assert scenario_warnings(text, parse_scenario(text)) == []


def test_a_ring_that_crosses_itself_keeps_both_lobes(run):
    bow_tie = polygon([[-1, 60.5], [1, 61], [1, 60.5], [-1, 61], [-1, 60.5]])
    assert land_of(run(bow_tie)).area == pytest.approx(100)


def test_both_fleets_start_on_one_side_of_an_isthmus(run):
    battle = parse_scenario(run(polygon(ring(0.5, 50, 1, 70))))
    assert all(berth.pose.x < 35 for berth in battle.berths.values())


@pytest.mark.parametrize(
    ("document", "flags", "message"),
    [
        (PLAIN, {"box": "10,10,13,12"}, "no land in the box.*lies within -1,59.2,1,62"),
        (PLAIN, {"box": "-0.9,61,0.9,61.6"}, "no sea in the box"),
        (PLAIN, {"box": "-1.02,61,0.9,61.6"}, "too little open sea"),
        (polygon(ring(0, 60, 0.01, 60.01)), {}, "too small to show"),
        (PLAIN, {"box": "3,59,-3,61"}, "west, 3, is east of its east"),
        (PLAIN, {"box": "-3,61,3,59"}, "south, 61, is north of"),
        (PLAIN, {"box": "30,120,32,123"}, "longitude.*comes before latitude"),
        (PLAIN, {"box": "1,59,1,61"}, "Each side of the box"),
        (PLAIN, {"box": "-3,59,3"}, "four numbers"),
        (PLAIN, {"box": "nan,59,3,61"}, "west must be a number"),
        (PLAIN, {"box": "-30,59,30,61"}, 'would be 60" by 4"'),
        (PLAIN, {"width": "601"}, "from 12 to 600"),
        (PLAIN, {"width": "inf"}, "width must be a number"),
        (PLAIN, {"out": "x/../land.geojson"}, "would overwrite"),
        (PLAIN, {"out": "land.geojson"}, "would overwrite"),
        (PLAIN, {"out": "."}, "a folder"),
        (polygon(ring(500000, 4e6, 510000, 4.1e6)), {}, "not degrees"),
        (polygon(ring(30, 120, 32, 123)), {}, "latitude before longitude"),
        (feature(LINE), {}, "no polygons.*lines"),
        (collection(), {}, "no polygons"),
        ({"type": "Poligon"}, {}, "no polygons.*only: poligon"),
        (7, {}, "no polygons"),
        ({"type": "Topology"}, {}, "TopoJSON"),
        (polygon(*CAPE), {}, "polygon 1 is damaged"),
        (polygon([[0, 0], [1, None], [1, 1]]), {}, "polygon 1 is damaged"),
        ({"type": "MultiPolygon", "coordinates": 5}, {}, "polygon 1 is damaged"),
        (b"", {}, "empty"),
        (b'{\n"type": ', {}, "line 2: this is not GeoJSON"),
        (b"[" * 100_000, {}, "not GeoJSON"),
        (b"PK\x03\x04", {}, "zip file"),
        (b'{"\xff": 1}', {}, "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_gives_no_scenario_is_told_plainly(run, document, flags, message):
    assert re.search(message, run(document, status=2, **flags))


@pytest.mark.parametrize("limit", ["COAST_BYTES", "COAST_POINTS", "COAST_POLYGONS"])
def test_limits(run, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    assert "the limit is" in run(PLAIN, status=2)


def test_a_scribble_is_refused_before_it_is_mended(run):
    rng = random.Random(1)
    assert "tangle" in run(polygon([[rng.random(), 60 + rng.random()] for _ in range(2000)]), status=2)


@pytest.mark.parametrize("seed", range(3))
def test_any_archipelago_gives_a_sound_scenario(seed):
    rng = random.Random(seed)

    def island():
        x, y, size = rng.uniform(0, 3), rng.uniform(0, 2), rng.uniform(0.02, 0.3)
        radii = enumerate(size * rng.uniform(0.3, 1) for _ in range(60))
        return shapely.Polygon([(x + r * math.cos(i / 9.55), y + r * math.sin(i / 9.55)) for i, r in radii])

    atlas = Atlas('odd "name"\n.json', shapely.STRtree([island() for _ in range(6 + 5 * seed)]))
    text = coast_scenario(atlas, CoastFrame.checked((0, 0, 3, 2), 60), 'The "Isles" \\')
    battle = parse_scenario(text)
    assert battle.name == 'The "Isles" \\' and scenario_warnings(text, battle) == []
