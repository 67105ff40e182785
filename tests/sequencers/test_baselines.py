from collections import Counter

import pytest

from game.model.inputs import Drawn
from game.model.requests import AskActivate
from game.sequencers.protocol import Cue
from tests.sequencers.club import Club


def first_ready(club):
    if isinstance(club.now, AskActivate):
        return club.act(club.now.options[0].unit)
    assert club.now is Cue.ACT
    return club.go()


def test_alternate_gives_one_unit_each_whatever_the_command_and_skips_a_spent_fleet():
    club = Club("alternate", command={"a": 6, "b": 1}, holder="b", a=4, b=2, c=1)
    for _ in range(2):
        while club.now is not Cue.DONE:
            assert not getattr(club.now, "may_stop", False)
            first_ready(club)
        assert club.acted() == [(unit, False) for unit in ["b1", "c1", "a1", "b2", "a2", "a3", "a4"]]
        club.next_round()


def test_draw_has_a_cube_a_unit_no_halves_and_no_nominating():
    club = Club("draw", rules={"special_cubes": 1}, a=5, b=5)
    assert Counter(dict(club.now.bag)) == Counter(a=5, b=5, special=1)
    for unit in ("b4", "b2"):
        ready = club.ready("b")
        assert [option.unit for option in club.chance(Drawn(("b",))).now.options] == ready
        club.act(unit)
    assert club.chance(Drawn(("special",))).now is Cue.TRIGGER
    assert club.go().now.count == 1
    assert club.acted() == [("b4", False), ("b2", False)]


def test_draw_sets_aside_a_lost_unit_s_cube_and_ends_with_the_last_ready_unit():
    club = Club("draw", rules={"special_cubes": 1}, a=1, b=2).sink("a1")
    club.chance(Drawn(("a",))).chance(Drawn(("b",))).act("b2").chance(Drawn(("b",))).go()
    assert club.now is Cue.DONE
    assert [event.cube for event in club.seen("cube_set_aside")] == ["a"]
    assert club.turn.bag["special"] == 1


@pytest.mark.parametrize(("round", "order"), [(1, "abc"), (2, "bca"), (4, "abc")])
def test_draw_s_order_for_boarding_goes_round(round, order):
    assert Club("draw", a=1, b=1, c=1).next_round(round).turn.order == tuple(order)
