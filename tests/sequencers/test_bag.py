from copy import copy
from fractions import Fraction as F
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

import pytest

from game.model.inputs import Activate, Drawn, IllegalInput, Nominate, Pass
from game.model.requests import AskActivate, AskNominate, Draw, Roll
from game.sequencers.odds import Hand, hand_odds
from game.sequencers.protocol import Cue
from tests.sequencers.club import Club


def bag(rules=None, **units):
    """With the initiative in listed order."""
    return Club("bag", rules=rules, **units).roll(*range(6, 6 - len(units), -1))


def test_b1_example_1_a_cube_for_each_unit_and_two_halves():
    assert bag(a=5, b=5).turn.bag == {"a": 5, "b": 5, "half": 2, "special": 0}


@pytest.mark.parametrize(
    ("units", "halves"),
    [((2, 2), 0), ((3, 2), 1), ((3, 3), 1), ((5, 4), 1), ((5, 5), 2), ((8, 7), 3), ((4, 4, 4), 2)],
)
def test_b2_a_half_cube_per_five_units_of_all_fleets(units, halves):
    assert bag(**dict(zip("abc", units, strict=False))).turn.bag["half"] == halves


def test_b3_b17_a_special_cube_triggers_and_uses_up_its_draw():
    club = bag({"special_cubes": 2}, a=2, b=2).draw("a1 a2", "special special")
    assert club.now is Cue.TRIGGER
    assert club.go().now is Cue.TRIGGER
    assert club.go().now == AskNominate("b", ("b1", "b2"), 2)
    assert (club.acted(), club.turn.bag["special"]) == ([], 0)


def test_b4_b11_order_is_die_plus_command():
    club = Club("bag", command={"a": 1, "b": 4}, a=2, b=2).roll(5, 3)
    assert club.turn.order == ("b", "a")
    assert club.now.fleet == "b"


def test_b11_only_the_tied_roll_again_for_the_places_they_share():
    club = Club("bag", a=2, b=2, c=2).roll(2, 6, 2)
    assert club.now == Roll(1, "initiative", "a")
    assert club.roll(4, 4).roll(1, 6).turn.order == ("b", "c", "a")
    assert len(club.seen("initiative_set")) == 1


def test_b5_as_many_cubes_as_nominees():
    club = bag(a=5, b=5).decide(Nominate(("a1", "a4")))
    assert (type(club.now), club.now.count) == (Draw, 2)


@pytest.mark.parametrize(
    ("units", "reason"),
    [
        ((), "at least one"),
        (("a1", "a2", "a3", "a4"), "No more than 3"),
        (("b1",), "is called b1"),
        (("a1", "a1"), "once"),
    ],
)
def test_b5_b12_bad_nominations(units, reason):
    with pytest.raises(IllegalInput, match=reason):
        bag(a=5, b=5).decide(Nominate(units))


def test_b6_b8_b14_example_2_an_own_and_an_enemy_cube():
    club = bag(a=5, b=5).draw("a1 a2", "b a")
    assert club.now == AskActivate("a", (Activate("a1"), Activate("a2")), "hand")
    with pytest.raises(IllegalInput, match="not nominated"):
        club.decide(Activate("a3"))
    club.act("a2")
    assert club.now == AskActivate("b", tuple(Activate(f"b{i}") for i in range(1, 6)), "enemy_draw")
    club.act("b4")
    assert club.acted() == [("a2", False), ("b4", False)]
    assert club.seen("hand_resolved")[0].unserved == ("a1",)
    assert "a1" in club.ready("a")


def test_b7_b9_example_3_the_drawer_gives_out_an_own_and_a_half_cube():
    club = bag(a=5, b=5).draw("a1 a2", "a half")
    assert set(club.now.options) == {Activate(unit, half) for unit in ("a1", "a2") for half in (False, True)}
    club.act("a2", half=True)
    assert club.acted() == [("a2", True), ("a1", False)]
    assert club.turn.marks == {"a2": "half", "a1": "a"}


def test_b9_a_unit_with_a_cube_cannot_be_nominated():
    club = bag(a=3, b=3).draw("a1", "a").go().draw("b1", "b").go()
    with pytest.raises(IllegalInput, match="already acted"):
        club.decide(Nominate(("a1",)))


def test_b10_b17_the_phase_ends_with_cubes_undrawn():
    club = bag({"special_cubes": 1}, a=1, b=1).chance(Drawn(("a",))).go().chance(Drawn(("b",))).go()
    assert club.now is Cue.DONE
    assert club.turn.bag["special"] == 1


def test_b12_a_fleet_with_no_ready_unit_is_skipped():
    club = bag(a=1, b=3).chance(Drawn(("a",))).go().draw("b1", "b").go()
    assert club.now.fleet == "b"


def test_b13_specials_then_the_drawer_then_others_by_initiative():
    club = Club("bag", rules={"special_cubes": 1, "max_nominations": 4}, a=4, b=4, c=4).roll(5, 1, 6)
    club.draw("c1", "c").go().draw("a1 a2 a3 a4", "b c a special")
    assert club.now is Cue.TRIGGER
    club.go().act("a1")
    assert club.now.fleet == "c"
    assert club.act("c2").now.fleet == "b"


def test_b15_a_cube_that_nobody_can_take_is_set_aside_with_no_redraw():
    club = bag(a=4, b=1).draw("a1", "a").go().chance(Drawn(("half",))).go().draw("a2", "b")
    assert [event.cube for event in club.seen("cube_set_aside")] == ["b"]
    assert isinstance(club.now, AskNominate)
    assert club.turn.bag == {"a": 3, "b": 0, "half": 0, "special": 0}


def test_b15_survivors_take_own_cubes_before_half_cubes():
    club = bag({"special_cubes": 1}, a=5, b=5).draw("a1 a2 a3", "half a special").sink("a1", "a3").go()
    assert club.acted() == [("a2", False)]
    assert club.seen("cube_set_aside")[-1].cube == "half"


def test_b16_a_cube_must_be_taken_and_costs_no_player_turn():
    club = bag(a=3, b=3).draw("a1", "b")
    with pytest.raises(IllegalInput, match="must be"):
        club.decide(Pass())
    assert club.act("b1").now == AskNominate("b", ("b2", "b3"), 2)


def test_b18_a_lost_units_cube_stays_until_the_refill():
    club = bag(a=5, b=5).draw("a1", "a").sink("b1", "b2").go()
    assert club.turn.bag["b"] == 5
    assert club.next_round().roll(6, 1).turn.bag == {"a": 5, "b": 3, "half": 1, "special": 0}


def test_enemy_acts_first():
    assert bag({"enemy_acts_first": True}, a=3, b=3).draw("a1 a2", "a b").now.fleet == "b"


def test_redraw_specials():
    club = bag({"special_cubes": 2, "redraw_specials": True}, a=3, b=3).draw("a1 a2", "special a")
    club.chance(Drawn(("special",))).chance(Drawn(("b",)))
    assert club.turn.drawn == ("special", "a", "special", "b")


def test_remove_lost_cubes_only_while_they_outnumber_ready_units():
    club = bag({"remove_lost_cubes": True}, a=3, b=3).draw("a1", "b").act("b1")
    club.draw("b2", "a").decide(Activate("a1")).sink("b1", "b2").go()
    assert (club.turn.bag["b"], club.ready("b")) == (1, ["b3"])


def test_no_half_cubes():
    assert bag({"units_per_half_cube": 0}, a=5, b=5).turn.bag["half"] == 0


def test_a_drawn_cube_must_be_in_the_bag():
    with pytest.raises(IllegalInput, match="no half cube"):
        bag(a=2, b=2).draw("a1", "half")


@pytest.mark.parametrize(
    ("count", "hands"),
    [
        (1, {"O": F(5, 12), "E": F(5, 12), "H": F(1, 6)}),
        (2, {"OE": F(25, 66), "OO EE OH EH": F(5, 33), "HH": F(1, 66)}),
        (3, {"OOE OEE OEH": F(5, 22), "OOH EEH": F(1, 11), "OOO EEE": F(1, 22), "OHH EHH": F(1, 44)}),
    ],
)
def test_first_draw_odds(count, hands):
    expected = {Hand(*map(hand.count, "OEHS")): p for names, p in hands.items() for hand in names.split()}
    assert hand_odds({"a": 5, "b": 5, "half": 2, "special": 0}, "a", count) == expected


@pytest.mark.parametrize(
    ("most", "expected"),
    [(False, (F(15115, 16632), F(13655, 16632))), (True, (F(3947, 4158), F(12959, 16632)))],
)
def test_expected_half_activations_by_playing_every_draw(most, expected):
    known = {}

    def halves(club):
        """Expected half activations still to come, for each fleet."""
        club.events = []
        while not isinstance(now := club.now, Draw) and now is not Cue.DONE:
            if isinstance(now, AskNominate):
                club.decide(Nominate(now.ready[: now.most if most else 1]))
            else:
                club.go() if now is Cue.ACT else club.decide(now.options[0])
        total = [F(sum(half and unit[0] == fleet for unit, half in club.acted())) for fleet in "ab"]
        if now is Cue.DONE:
            return total
        key = now, len(club.ready("a")), len(club.ready("b"))
        if key not in known:
            left, known[key] = dict(now.bag), [F(0), F(0)]
            for hand in combinations_with_replacement(left, now.count):
                if ways := prod(comb(count, hand.count(cube)) for cube, count in left.items()):
                    chance = F(ways, comb(sum(left.values()), now.count))
                    branch = copy(club)
                    branch.events = []
                    branch.chance(Drawn(hand))
                    served = [
                        sum(half and unit[0] == fleet for unit, half in branch.acted()) for fleet in "ab"
                    ]
                    after = halves(branch)
                    known[key] = [
                        k + chance * (s + a) for k, s, a in zip(known[key], served, after, strict=True)
                    ]
        return [done + to_come for done, to_come in zip(total, known[key], strict=True)]

    assert tuple(halves(bag(a=5, b=5))) == expected


@pytest.mark.parametrize("seed", range(150))
def test_the_invariant_survives_sinkings_at_any_moment_under_any_house_rules(seed):
    rng = Random(seed)
    rules = {key: rng.random() < 0.5 for key in ("enemy_acts_first", "redraw_specials", "remove_lost_cubes")}
    rules |= {
        "special_cubes": rng.randrange(4),
        "max_nominations": rng.randint(1, 5),
        "units_per_half_cube": rng.randrange(6),
    }
    club = bag(rules, **{fleet: rng.randint(1, 5) for fleet in "abcd"[: rng.randint(2, 4)]})
    for _ in range(300):
        now = club.now
        if now is Cue.DONE:
            break
        if isinstance(now, Draw):
            if not club.outcomes:
                assert all(club.turn.bag[side.id] >= len(club.ready(side.id)) for side in club.sides)
            club.chance(Drawn(tuple(rng.sample([c for c, n in now.bag for _ in range(n)], now.count))))
        elif isinstance(now, AskNominate):
            club.decide(Nominate(tuple(rng.sample(now.ready, rng.randint(1, now.most)))))
        elif isinstance(now, AskActivate):
            club.decide(rng.choice(now.options))
        else:
            club.sink(*(unit for side in club.sides for unit in side.units if rng.random() < 0.08)).go()
    assert club.now is Cue.DONE
    assert not any(club.ready(side.id) for side in club.sides)
    assert len(club.acted()) == len(club.turn.marks)
