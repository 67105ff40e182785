"""Boarding, the end phase, objectives and victory."""

from dataclasses import replace
from itertools import product

import pytest

from game.engine.odds import boarding_odds
from game.model.battle import Escort, Hold, Presence, Sink, Slay
from game.model.inputs import Board, Fire, IllegalInput, Pass
from game.model.requests import AskBoard
from game.model.state import Chore, Result
from game.rules.objectives import shared_out
from game.rules.victory import scores
from tests.support import Bench, ship, table


def won(fleet, reason):
    return Result(fleet, reason, (fleet,))


def pair(x=21.7):
    bench = Bench(table(red={"a": ship("frigate", 20, 18)}, black={"z": ship("frigate", x, 18, crew=2)}))
    return bench.run(Chore("board", "red"), Chore("board", "black"), Chore("end"))


def lines(round=1, **setting):
    """Three frigates a side, far apart."""
    red = {name: ship("frigate", 10, 6 + 10 * i) for i, name in enumerate("abc")}
    black = {name: ship("frigate", 50, 6 + 10 * i) for i, name in enumerate("xyz")}
    return Bench(table(red=red, black=black, **setting), round)


def test_boarding_needs_half_an_inch():
    assert pair().state.awaiting == AskBoard("red", (Board("a", "z"),))
    assert not isinstance(pair(21.9).state.awaiting, AskBoard)


def test_either_side_may_start_the_one_fight_of_a_pair():
    assert pair().give(Pass()).state.awaiting.fleet == "black"
    bench = pair().give(Board("a", "z"), dice=(4, 1, 1, 1, 1, 6, 3))
    assert (bench["a"].crew, bench["z"].crew, bench.state.round) == (4, 1, 2)
    with pytest.raises(IllegalInput, match="cannot board"):
        pair().give(Board("z", "a"))


def test_a_vessel_without_crew_is_a_prize_only_if_the_other_has_some():
    assert pair().set("z", hull=5).give(Board("a", "z"), dice=(4, 4, 1, 1, 1, 6, 6))["z"].fate == "taken"
    both = pair().set("a", crew=2, hull=5).set("z", hull=5).give(Board("a", "z"), dice=(4, 4, 6, 6))
    assert (both["a"].fate, both["z"].fate) == ("sunk", "sunk")
    assert both.state.result == Result(None, "withdrawal")


def test_a_sound_vessel_outlasts_one_round_of_boarding_but_not_two():
    red = {"a": ship("frigate", 20, 18, speed=0), "b": ship("frigate", 23.4, 18, speed=0)}
    bench = Bench(table(red=red, black={"z": ship("frigate", 21.7, 18, crew=2)}))
    bench.run(Chore("board", "red"), Chore("end"))
    assert boarding_odds(bench.battle, bench.state, Board("a", "z")).target_falls == 0
    bench.give(Board("a", "z"), dice=(6,) * 5 + (1, 1))
    assert (bench["z"].crew, bench["z"].afloat, bench.state.round) == (1, True, 2)
    bench.run(Chore("board", "red"), Chore("end"))
    assert boarding_odds(bench.battle, bench.state, Board("b", "z")).target_falls == 31 / 32
    assert bench.give(Board("b", "z"), dice=(6, 1, 1, 1, 1, 1))["z"].fate == "taken"


def test_a_second_fire_adds_nothing_to_the_first():
    bench = Bench(table(red={"a": ship("frigate", 20, 18)}, black={"z": ship("galleon", 24, 18)}))
    bench.set("z", conditions=("fire",)).activate("a").give(Fire("a", "starboard", "z"), dice=(6, 6, 1, 1, 1))
    assert bench["z"].conditions.count("fire") == 1
    # A save may hold several.
    bench.set("z", conditions=("fire",) * 3).end_phase(dice=(4,))
    assert (bench["z"].hull, bench["z"].conditions) == (12, ())


def test_a_bounty_is_paid_in_full_and_no_more():
    for points, *wounds in product(range(8), (1, 3), (1, 3, 4), (2, 9)):
        shares = shared_out(points, dict(zip("abc", wounds, strict=True))).values()
        assert sum(shares) == points
        assert all(abs(share - points * w / sum(wounds)) < 1 for share, w in zip(shares, wounds, strict=True))


def test_fires_and_leaks_do_damage_before_repairs():
    bench = lines().set("a", conditions=("fire", "leak", "mast")).end_phase(dice=(4, 3))
    assert (bench["a"].hull, bench["a"].conditions) == (8, ("leak", "mast"))


def test_regrowth_mends_one_hull():
    bench = Bench(
        table(red={"a": ship("galleon", 9, 9, traits=("regrowth",))}, black={"z": ship("frigate", 50, 9)})
    )
    assert bench.set("a", hull=5).end_phase()["a"].hull == 6


def test_a_fleet_withdraws_only_past_two_thirds():
    assert lines().set("x", fate="sunk").set("y", fate="taken").end_phase().state.result is None
    bench = (
        lines()
        .set("x", fate="sunk")
        .set("y", fate="taken")
        .set("z", hull=1, conditions=("fire",))
        .end_phase()
    )
    assert bench.state.result == won("red", "withdrawal")
    assert bench.events[-1].type == "battle_ended"


def test_at_the_round_limit_most_points_win():
    bench = lines(8).set("x", hull=5).set("y", hull=6).set("a", fate="sunk").end_phase()
    assert bench.events[-1].scores == {"red": 4, "black": 7}
    assert bench.state.result == won("black", "round_limit")
    assert lines(8).end_phase().state.result == Result(None, "round_limit")


def test_with_more_fleets_a_loss_goes_to_the_last_that_damaged_it():
    fleets = {
        "red": {"a": ship("frigate", 20, 18)},
        "black": {"z": ship("frigate", 24, 18, hull=2)},
        "green": {"g": ship("frigate", 50, 9)},
    }
    bench = (
        Bench(table(**fleets))
        .set("z", hit_by="green")
        .activate("a")
        .give(Fire("a", "starboard", "z"), dice=(5, 1, 1, 1))
    )
    bench.set("z", conditions=("leak",)).end_phase()
    assert scores(bench.battle, bench.state) == {"red": 7, "black": 0, "green": 0}
    assert bench.state.in_play == ("red", "green")


def test_hold_scores_for_most_points_inside_and_not_for_a_tie():
    assert lines(objectives=(Hold((12, 16), 5, 2),)).end_phase().state.scored == {"red": 2}
    assert lines(objectives=(Hold((30, 16), 21, 2),)).end_phase().state.scored == {}


def test_escorted_vessels_leave_score_and_win():
    bench = lines(objectives=(Escort("red", ("a", "b"), "N", 5, needed=2),))
    bench.set("a", pose=bench["a"].pose._replace(y=3)).end_phase()
    assert (bench["a"].fate, bench.state.scored, bench.state.result) == ("escaped", {"red": 5}, None)
    assert bench.set("b", pose=bench["a"].pose).end_phase().state.result == won("red", "objective")


@pytest.mark.parametrize(("points", "winner"), [(5, "red"), (1, "black")])
def test_a_fleet_that_sails_clear_is_judged_on_points(points, winner):
    bench = lines(objectives=(Escort("red", ("a", "b"), "N", points),)).set("c", fate="sunk")
    bench.set("a", pose=bench["a"].pose._replace(y=3)).set("b", pose=bench["b"].pose._replace(x=20, y=3))
    assert bench.end_phase().state.result == won(winner, "objective")


def test_a_named_ship_scores_once_or_decides():
    bench = lines(objectives=(Sink("red", "x", 6),)).set("x", fate="sunk").end_phase().end_phase()
    assert bench.state.scored == {"red": 6}
    decisive = lines(objectives=(Sink("red", "x", 0, True),)).set("x", fate="taken").end_phase()
    assert decisive.state.result == won("red", "objective")


def test_a_slain_monster_is_shared_by_damage():
    sea = {"presences": (Presence("kraken:1", "kraken", (15, 16), hull=4, points=1),)}
    bench = lines(objectives=(Slay("kraken:1", 12, True),), sea=sea)
    bench.state = replace(bench.state, wounds={"kraken:1": {"black": 8}})
    bench.activate("b").give(Fire("b", "starboard", "kraken:1"), dice=(6, 6, 6, 6)).end_phase()
    assert bench.state.scored == {"red": 1 + 4, "black": 8}
    assert bench.state.result == won("black", "objective")
