"""Way, sea room and anchors."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from game.engine.choices import sail_towards
from game.engine.helm import preview_move
from game.geometry.capsule import gap
from game.geometry.legs import Leg, arc
from game.geometry.pose import Pose
from game.model.inputs import Course, Fire, IllegalInput, Move, Pass
from game.rules.movement import may_warp, push
from game.rules.play import Play
from tests.support import Bench, as_in_format_1, ship, square, table

FAR = {"z": ship("frigate", 55, 30)}


def sailing(kind="frigate", friends=None, others=FAR, sea=None, half=False, **changes):
    red = {"a": ship(kind, 10, 18, 90, **changes)} | (friends or {})
    return Bench(table(red=red, black=others, sea=sea)).activate("a", half)


def move(*legs):
    return Move((Course("a", legs),))


def water_between(bench, one, other):
    return gap(*(bench.battle.hull(each, bench[each].pose) for each in (one, other)))


def test_a_pass_is_carried_half_the_allowance_and_is_no_ordered_move():
    bench = sailing().give(Pass())
    assert bench["a"].pose == pytest.approx((14.5, 18, 90))
    assert [event.type for event in bench.events[:2]] == ["vessel_carried", "activation_ended"]


def test_a_short_move_is_carried_straight_on_to_where_its_preview_says():
    bench, order = sailing(speed=20), move(arc(90, 4))
    (passage,), _ = preview_move(bench.battle, bench.state, order)
    (moved,), (carried,) = bench.give(order).seen("vessel_moved"), bench.seen("vessel_carried")
    assert moved.end == carried.start == pytest.approx((14, 22, 180))
    assert bench["a"].pose == passage.end == pytest.approx((14, 22 + 10 - 6.2832, 180), abs=1e-3)


def test_a_move_of_half_the_allowance_is_not_carried():
    assert not sailing().give(move(Leg(4.5))).seen("vessel_carried")


def test_a_vessel_that_fires_on_a_half_cube_is_carried_too():
    bench = sailing(others={"z": ship("frigate", 10, 25, 90)}, half=True)
    bench.give(Fire("a", "starboard", "z"), dice=(1,) * 4)
    assert (bench["a"].pose.x, bench.seen("vessel_moved")) == (pytest.approx(14.5), [])


def test_the_sea_stops_at_land_scrapes_on_reefs_and_never_rams():
    (carried,) = sailing(sea={"islands": (square(14, 9, 20, 27),)}).give(Pass()).seen("vessel_carried")
    assert (carried.end.x, carried.stopped_by) == (pytest.approx(11.75, abs=0.03), "land")
    assert sailing(sea={"reefs": (square(14, 9, 15, 27),)}).give(Pass(), dice=(4, 4))["a"].hull == 8
    bench = sailing(others={"z": ship("frigate", 17, 18)}, traits=("ram",)).give(Pass())
    assert bench.seen("vessel_carried")[0].stopped_by == "z"
    assert bench.seen("activation_ended")


def test_a_move_stops_short_to_leave_a_friend_sea_room_but_not_an_enemy():
    beside = {"b": ship("frigate", 19, 19.8, 90)}
    bench = sailing(friends=beside).give(move(Leg(9)))
    assert 1 <= water_between(bench, "a", "b") < 1.2
    assert bench.seen("vessel_moved")[0].stopped_by == "b"
    assert sailing(others=beside).give(move(Leg(9)))["a"].pose.x == pytest.approx(19)


def test_a_vessel_may_pass_close_to_a_friend_or_sail_on_when_there_is_no_room_anywhere():
    passing = sailing(friends={"b": ship("frigate", 16, 19.8, 90)}, speed=14)
    assert passing.give(move(Leg(14)))["a"].pose.x == pytest.approx(24)
    abreast = sailing(friends={"b": ship("frigate", 12, 19.8, 90)})
    assert abreast.give(Pass())["a"].pose.x == pytest.approx(14.5)


def test_a_pass_never_puts_a_squadron_on_top_of_itself():
    rng = Random(1)
    for _ in range(150):
        bench = Bench(
            table(red={"a": ship("sloop", 10, 18)}, black=FAR, sea={"islands": (square(15, 9, 20, 27),)})
        )
        for i in (1, 2, 3):
            bench.set(f"a.{i}", pose=Pose(rng.uniform(8, 13), 12 + 3 * i, rng.uniform(0, 360)))
        bench.activate("a").give(Pass())
        assert all(water_between(bench, *pair) >= 0 for pair in combinations(("a.1", "a.2", "a.3"), 2))


def test_without_those_numbers_ships_lie_still_and_warp_freely():
    bench = Bench(as_in_format_1(sailing().battle)).activate("a")
    assert may_warp(bench.battle, bench.state, bench["a"])
    assert bench.give(Pass())["a"].pose == (10, 18, 90)


@pytest.mark.parametrize("changes", [{"traits": ("anchored",)}, {"traits": ("ashore",)}, {"speed": 0}])
def test_what_is_anchored_or_has_no_speed_stays_put(changes):
    bench = sailing(others={"z": ship("frigate", 10, 25, 90)}, **changes)
    with pytest.raises(IllegalInput):
        bench.give(Move((Course("a", warp=Pose(9, 18, 90)),)))
    assert bench.give(Pass())["a"].pose == (10, 18, 90)


def test_an_anchored_vessel_is_offered_no_move_and_is_not_pushed():
    bench = sailing(others={"z": ship("frigate", 10, 25, 90)}, traits=("anchored",))
    assert sail_towards(bench.battle, bench.state, (20, 18)) is None
    play = Play(bench.battle, replace(bench.state, outcomes=()))
    push(play, "a", (12, 18), 30, "maelstrom:1")
    push(play, "z", (12, 25), 30, "maelstrom:1")
    assert [event.vessel for event in play.events] == ["z"]


def test_a_fort_stands_on_the_shore_and_fires_over_it():
    def on(shore):
        fort = ship("galleon", 10, 18, traits=("ashore",), length=4, beam=4)
        return table(
            red={"a": fort}, black={"z": ship("frigate", 20, 18)}, sea={"islands": (square(0, 0, shore, 36),)}
        )

    assert Bench(on(11)).activate("a").give(Fire("a", "starboard", "z"), dice=(1,) * 6).seen("volley_fired")
    assert Bench(on(11)).activate("z").give(Fire("z", "port", "a"), dice=(1,) * 4).seen("volley_fired")
    with pytest.raises(ValueError, match="must stand at the water's edge"):
        on(13)
