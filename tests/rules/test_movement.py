import math
from dataclasses import replace

import pytest

from game.engine.helm import course_to, plan_move, reach
from game.geometry.capsule import gap
from game.geometry.legs import Leg, arc
from game.geometry.pose import Pose
from game.model.inputs import Course, Fire, IllegalInput, Move
from game.rules.movement import allowance
from game.rules.units import command_ship
from tests.support import Bench, ship, square, table

FAR = {"z": ship("frigate", 55, 30)}


def alone(heading=90, kind="frigate", sea=None, others=FAR, half=False, **changes):
    return Bench(table(red={"a": ship(kind, 10, 18, heading, **changes)}, black=others, sea=sea)).activate(
        "a", half
    )


def move(*legs, vessel="a", warp=None):
    return Move((Course(vessel, legs, warp),))


@pytest.mark.parametrize(
    ("heading", "factor"),
    [(0, 0.5), (30, 0.5), (330, 0.5), (30.1, 1), (180, 1)],
)
def test_the_wind_scales_a_move_by_the_heading_at_its_start(heading, factor):
    bench = alone(heading)
    assert allowance(bench.battle, bench.state, "a") == pytest.approx(9 * factor)


@pytest.mark.parametrize(("weather", "sails"), [("calm", 5.4), ("gale", 11.25)])
def test_weather_scales_sails_but_not_oars(weather, sails):
    for bench, expected in ((alone(), sails), (alone(0, traits=("oared",)), 9)):
        assert allowance(bench.battle, replace(bench.state, weather=weather), "a") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (move(Leg(9.1)), 'only 9.0"'),
        (move(arc(45, 3.9)), 'tighter than a 4"'),
        (move(Leg(0, 30)), "tighter"),
        (move(*[Leg(1)] * 4), "at most 3 legs"),
        (move(Leg(-1)), "distance ahead"),
        (move(Leg(math.nan)), "distance ahead"),
        (move(warp=Pose(9, 18, 90)), "only when her way ahead is blocked"),
        (move(Leg(1), vessel="z"), "This activation is for A"),
    ],
)
def test_an_illegal_move_says_why(order, reason):
    with pytest.raises(IllegalInput, match=reason):
        alone().give(order)


def test_a_damaged_rudder_doubles_the_turn_radius():
    with pytest.raises(IllegalInput, match='8" radius'):
        alone().set("a", conditions=("rudder",)).give(move(arc(30, 4)))


@pytest.mark.parametrize(
    ("setting", "stopped_by"),
    [
        ({"sea": {"islands": (square(16, 10, 16.05, 26),)}}, "land"),
        ({"others": {"z": ship("frigate", 16.65, 18)}}, "z"),
        ({"sea": {"width": 16}, "others": {"z": ship("frigate", 3, 30)}}, "edge"),
    ],
)
def test_a_path_ends_at_first_touch(setting, stopped_by):
    (moved,) = alone(**setting).give(move(Leg(9))).seen("vessel_moved")
    assert moved.stopped_by == stopped_by
    assert 13.72 < moved.end.x <= 13.75


def test_the_reachable_water_stops_at_the_shore():
    bench = alone(sea={"islands": (square(16, 5, 20, 31),)})
    assert 13.7 < max(x for x, _ in reach(bench.battle, bench.state, "a")) < 15.4


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        (Pose(11, 18, 90), "cannot warp ahead"),
        (Pose(7.9, 18, 90), 'at most 2"'),
        (Pose(math.nan, 18, 90), 'at most 2"'),
        (Pose(10, 18, 136), "at most 45°"),
        (Pose(10, 19, 90), "against the land"),
        (Pose(10, 20, 90), "across the land"),
    ],
)
def test_a_blocked_vessel_may_warp_but_not_across_land(end, reason):
    bench = alone(sea={"islands": (square(14, 5, 20, 17.9), square(5, 18.8, 12, 19))})
    with pytest.raises(IllegalInput, match=reason):
        bench.give(move(warp=end))
    assert bench.give(move(warp=Pose(9, 17, 60)))["a"].pose == (9, 17, 60)
    assert not bench.seen("vessel_carried")


def test_a_reef_rolls_a_die_per_two_inches_of_hull():
    reef = {"reefs": (square(15, 10, 16, 26),)}
    assert alone(kind="galleon", sea=reef).give(move(Leg(7)), dice=(4, 3, 6))["a"].hull == 13
    assert not alone(sea=reef, traits=("shallow",)).give(move(Leg(9))).seen("vessel_struck")


def test_a_ram_needs_a_run():
    def struck(x):
        bench = alone(others={"z": ship("frigate", x, 18)}, traits=("ram",)).give(move(Leg(9)))
        return getattr(bench.state.awaiting, "purpose", "") == "ram"

    assert struck(18)
    assert not struck(14.5)


def test_a_half_cube_allows_a_move_or_fire():
    near = {"z": ship("frigate", 12, 23, 90)}
    assert alone(others=near, half=True).give(move(Leg(1))).seen("activation_ended")
    assert (
        alone(others=near, half=True)
        .give(Fire("a", "starboard", "z"), dice=(1,) * 4)
        .seen("activation_ended")
    )


def test_fire_cannot_come_both_before_and_after_the_move():
    bench = alone(others={"z": ship("frigate", 12, 23, 90), "y": ship("frigate", 12, 13, 90)})
    assert bench.give(Fire("a", "starboard", "z"), dice=(1,) * 4).give(move(Leg(1))).seen("activation_ended")


def test_one_course_steers_a_squadron_in_formation():
    bench = alone(kind="sloop")
    before = [bench[f"a.{i}"].pose for i in (1, 2, 3)]
    bench.give(plan_move(bench.battle, bench.state, course_to(bench.battle, bench.state, "a.1", (16, 14), 0)))
    for i, start in enumerate(before, 1):
        assert bench[f"a.{i}"].pose[:2] == pytest.approx((start.x + 6, start.y - 4), abs=0.05)


def test_mates_may_cross_but_not_end_overlapping():
    with pytest.raises(IllegalInput, match="on top of"):
        alone(kind="sloop").give(Move((Course("a.1", (Leg(5),)), Course("a.2", (Leg(5), arc(40, 3))))))
    bench = alone(kind="sloop").give(move(arc(40, 3), Leg(7.9), vessel="a.2"))
    assert bench.seen("vessel_moved")[0].stopped_by == ""
    assert gap(*(bench.battle.hull(v, bench[v].pose) for v in ("a.1", "a.2"))) > 0


def test_b19_a_survivor_takes_command_and_the_squadron_shares_a_half_cube():
    bench = alone(kind="sloop", others={"z": ship("frigate", 8, 24, 90)}, half=True).set("a.1", fate="sunk")
    assert command_ship(bench.battle, bench.state, "a").id == "a.2"
    bench.give(Fire("a.2", "starboard", "z"), dice=(1, 1))
    with pytest.raises(IllegalInput, match="move or fire, not both"):
        bench.give(move(Leg(1), vessel="a.3"))
