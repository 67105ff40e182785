"""The pieces are the size that the rules say."""

import math
from dataclasses import replace

import pytest

from game.engine.step import opening
from game.files.scenario.loading import load_battle
from game.geometry.pose import bearing, turn_between
from game.rules.movement import turn_radius
from game.rules.sight import ARC_CENTRES, HALF_ARC
from game.story.paper.layout import tags
from game.story.paper.shapes import LARGEST
from tests.story.paper.reading import figures, having, printed, text


def pieces(battle):
    """By name, once each is known to be drawn at an inch to the inch and to fit the page."""
    found = {}
    for piece in having(printed(battle, "cutouts"), "piece"):
        size = figures(piece.get("viewbox"))[2:]
        assert [piece.get("width"), piece.get("height")] == [f"{side}in" for side in size]
        assert size[0] <= LARGEST[0] and size[1] <= LARGEST[1]
        found.setdefault(piece.get("data-piece"), []).append(piece)
    return found


@pytest.mark.parametrize("scenario", ["harbour-raid", "four-winds"])
def test_every_vessel_is_cut_to_the_hull_that_the_rules_measure(scenario):
    battle = load_battle(scenario)
    found = pieces(battle)
    for vessel, berth in battle.berths.items():
        hull = battle.hull(vessel, berth.pose)
        (piece,) = found[f"vessel {tags(battle)[vessel]}"]
        cut = [float(having(piece, "cut")[0].get(key)) for key in ("width", "height", "rx")]
        length = math.dist(hull[:2], hull[2:4]) + 2 * hull.radius
        assert cut == pytest.approx([length, 2 * hull.radius, hull.radius])


def test_there_is_a_template_for_every_turn_marked_in_inches_sailed(narrows):
    found = pieces(narrows)
    vessels = opening(narrows).vessels.values()
    radii = {turn_radius(narrows, replace(v, conditions=c)) for v in vessels for c in ((), ("rudder",))}
    assert {name for name in found if name.startswith("turn")} == {f"turn {radius}" for radius in radii}
    for radius in radii:
        (piece,) = found[f"turn {radius}"]
        x, y, *arc = figures(having(piece, "cut")[0].get("d"))[:9]
        assert arc[:2] == [radius, radius]
        marks = [(x, y), *(figures(mark.get("d"))[:2] for mark in having(piece, "inch")), arc[-2:]]
        assert [math.hypot(*mark) for mark in marks] == pytest.approx([radius] * len(marks), abs=0.002)
        sailed = [math.radians(turn_between(bearing((0, 0), marks[0]), bearing((0, 0), m))) for m in marks]
        assert [angle * radius for angle in sailed] == pytest.approx(range(len(marks)), abs=0.003)


def wedges(piece, name):
    """Each one's middle and half its angle."""
    found = []
    for path in piece.findall(f".//*[@data-arc='{name}']"):
        numbers = figures(path.get("d"))
        edge, middle = bearing((0, 0), numbers[2:4]), bearing((0, 0), numbers[9:11])
        found.append((round(middle) % 360, round(abs(turn_between(edge, middle)))))
    return found


def test_the_discs_have_the_battles_own_angles(narrows):
    sail = ((40, 0.25), (100, 0.75), (180, 1.0))
    numbers = replace(narrows.numbers, rake_angle=20, gauge_angle=35, points_of_sail=sail)
    found = pieces(replace(narrows, numbers=numbers))
    (arcs,), (wind,) = found["arcs"], found["wind"]
    for battery, middle in ARC_CENTRES.items():
        assert wedges(arcs, battery) == [(middle % 360, HALF_ARC)]
    assert wedges(arcs, "rake") == [(0, 20), (180, 20)]
    assert wedges(wind, "gauge") == [(180, 35)]
    assert wedges(wind, "sail") == [(0, 180), (0, 100), (0, 40)]
    assert all(share in text(wind) for share in ("25%", "75%", "100%"))


def test_a_monsters_disc_is_its_body(narrows):
    (kraken,) = pieces(narrows)["kraken"]
    assert float(having(kraken, "cut")[0].get("r")) == narrows.numbers.events["kraken"].radius


def test_a_ship_larger_than_the_page_comes_in_parts_that_meet(narrows):
    first, second = narrows.fleets
    giant = replace(
        narrows.units["widow"], ship=replace(narrows.units["widow"].ship, length=20, beam=10, turn_radius=60)
    )
    parts = pieces(replace(narrows, fleets=(replace(first, units=(giant,)), second)))["vessel 1"]
    boxes = [figures(each.get("viewbox")) for each in parts]
    assert len(boxes) == 6 and "tape part 6 of 6" in text(parts[-1])
    assert boxes[0][0] + boxes[0][2] == pytest.approx(boxes[1][0], abs=0.002)
    assert boxes[0][1] + boxes[0][3] == pytest.approx(boxes[3][1], abs=0.002)
    assert boxes[0][0] < -10 and boxes[-1][0] + boxes[-1][2] > 10


def test_there_is_a_paper_cube_for_every_unit_that_will_ever_arrive():
    battle = load_battle("hold-until-dawn")
    counters = [text(each) for each in having(printed(battle, "cutouts"), "counter")]
    counts = [counters.count(name) for name in ("White cube", "Green cube", "Yellow half", "Violet special")]
    assert counts == [7, 5, 2, battle.rules.special_cubes]
