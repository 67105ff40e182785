from dataclasses import replace
from itertools import product

import pytest

from game.engine.odds import round_shot_odds
from game.engine.targets import best_volley
from game.model.inputs import Activate, Fire, Ignite, IllegalInput, Pass
from game.model.state import Hazard
from game.rules.gunnery import aim
from tests.support import Bench, ship, square, table

BROADSIDE = Fire("a", "starboard", "z")
MISS = (1, 1, 1, 1)


def duel(x=24, y=18, heading=0, kind="frigate", sea=None, mine=None, more=None, ready=False, **changes):
    """A frigate heading north at (20, 18), and a target that has acted."""
    red = {"a": ship("frigate", 20, 18, **(mine or {}))}
    black = {"z": ship(kind, x, y, heading, **changes), **(more or {})}
    black["reserve"] = ship("frigate", 55, 30)
    bench = Bench(table(red=red, black=black, sea=sea))
    return (bench if ready else bench.acted("z", "y")).activate("a")


def test_first_strike_hits_a_ready_target_one_better():
    assert aimed(duel(ready=True)) == (4, 3)


@pytest.mark.parametrize(
    ("x", "wind_from", "needs"), [(24, 270, 3), (24, 300, 3), (24, 301, 4), (24, 90, 4), (26, 270, 5)]
)
def test_a_close_shot_down_the_wind_hits_one_better(x, wind_from, needs):
    assert aimed(duel(x, sea={"wind_from": wind_from})) == (4, needs)


def aimed(bench, fire=BROADSIDE):
    volley = aim(bench.battle, bench.state, fire)
    return volley.dice, volley.needs


@pytest.mark.parametrize(("x", "needs"), [(25.6, 4), (25.7, 5), (30.6, 5), (30.7, 6), (35.6, 6)])
def test_range_runs_to_the_nearest_point(x, needs):
    assert aimed(duel(x)) == (4, needs)


def test_range_runs_to_the_nearest_point_that_is_in_arc():
    bench = duel(24, 13, 90)
    assert aim(bench.battle, bench.state, BROADSIDE).range == pytest.approx(4.35 * 2**0.5)
    assert aim(bench.battle, bench.state, Fire("a", "bow", "z")).range < 5


def test_range_runs_to_the_nearest_point_that_is_in_sight():
    bench = duel(25, sea={"islands": (square(22, 17.2, 22.5, 24),)})
    assert aim(bench.battle, bench.state, BROADSIDE).at[1] == pytest.approx(18 - 4.35 * 0.4, abs=0.05)


@pytest.mark.parametrize(
    ("setting", "fire", "reason"),
    [
        ({"x": 36}, BROADSIDE, 'Z is beyond the 15" reach'),
        ({"x": 31}, replace(BROADSIDE, shot="chain"), 'beyond the 10" reach of chain'),
        ({"x": 26}, replace(BROADSIDE, shot="grape"), 'beyond the 5" reach of grape'),
        ({}, Fire("a", "port", "z"), "outside the port arc"),
        ({"x": 30, "sea": {"islands": (square(23, 12, 25, 24),)}}, BROADSIDE, "Z is behind the island"),
        ({"x": 30, "more": {"y": ship("galleon", 24, 18)}}, BROADSIDE, "Z is behind Y"),
        ({}, Fire("a", "starboard", "a"), "your own side"),
        ({}, Fire("a", "starboard", "nobody"), "not there"),
        ({"mine": {"bow": 0}}, Fire("a", "bow", "z"), "no bow guns"),
    ],
)
def test_a_refused_volley_says_why(setting, fire, reason):
    with pytest.raises(IllegalInput, match=reason):
        duel(**setting).give(fire)


def test_fog_hides_all_but_the_nearest_from_all_but_the_mistborn():
    def foggy(bench):
        bench.state = replace(bench.state, hazards={"fog:1": Hazard("fog:1", "fog", (23, 18), 4, 1, 3, True)})
        return bench

    with pytest.raises(IllegalInput, match="hidden by fog"):
        aimed(foggy(duel(28)))
    assert aimed(foggy(duel(23))) == (4, 4)
    assert aimed(foggy(duel(28, mine={"traits": ("mistborn",)}))) == (4, 5)


def test_mates_do_not_block_fire_and_a_straggler_hits_one_worse():
    bench = (
        Bench(table(red={"a": ship("sloop", 20, 18)}, black={"z": ship("frigate", 23.5, 20.4)}))
        .acted("z")
        .activate("a")
    )
    assert aimed(bench, Fire("a.2", "starboard", "z")) == (2, 4)
    bench.set("a.1", pose=bench["a.1"].pose._replace(y=10))
    assert aimed(bench, Fire("a.2", "starboard", "z")) == (2, 5)


@pytest.mark.parametrize(("heading", "dice"), [(90, 6), (104, 6), (106, 4), (270, 6), (0, 4)])
def test_raking_is_within_15_degrees_of_bow_or_stern(heading, dice):
    assert aimed(duel(heading=heading))[0] == dice


def test_raking_comes_before_the_halving_and_halves_round_up():
    assert aimed(duel(heading=90, mine={"broadside": 3, "hull": 15}).set("a", hull=8))[0] == 3
    assert aimed(duel(heading=90, mine={"broadside": 3, "hull": 15}).set("a", hull=9))[0] == 5
    assert aimed(duel(heading=90, traits=("armoured",)))[0] == 4


def test_modifiers_never_pass_2_or_6():
    assert aimed(duel().set("z", speed=8))[1] == 3
    assert aimed(duel().set("z", speed=8).set("a", conditions=("blessed",)))[1] == 2
    assert aimed(duel(34).set("a", conditions=("shaken",)))[1] == 6


@pytest.mark.parametrize(
    ("shot", "part", "left"), [("round", "hull", 4), ("chain", "speed", 5), ("grape", "crew", 1)]
)
def test_each_shot_has_its_effect_and_its_floor(shot, part, left):
    bench = duel(heading=90).give(replace(BROADSIDE, shot=shot), dice=(4, 4, 4, 5, 5, 6))
    assert getattr(bench["z"], part) == left


def test_a_battery_fires_once():
    with pytest.raises(IllegalInput, match="already fired"):
        duel().give(BROADSIDE, dice=MISS).give(BROADSIDE)


@pytest.mark.parametrize(
    ("die", "hull", "speed", "condition"),
    [
        (1, 8, 9, "fire"),
        (2, 8, 9, "leak"),
        (3, 8, 9, "rudder"),
        (4, 8, 9, "guns"),
        (5, 8, 7, "mast"),
        (6, 6, 9, None),
    ],
)
def test_two_sixes_cause_one_critical(die, hull, speed, condition):
    target = duel().give(BROADSIDE, dice=(6, 6, 1, 1, die))["z"]
    assert (target.hull, target.speed) == (hull, speed)
    assert [each for each in target.conditions if each != "shaken"] == ([condition] if condition else [])


def test_a_sinking_is_logged_with_the_hull_really_lost():
    bench = duel().set("z", hull=1).give(BROADSIDE, dice=(6, 6, 5, 1))
    assert [event.amount for event in bench.seen("hull_damaged")] == [1]
    assert [event.unit for event in bench.seen("unit_lost")] == ["z"]
    assert bench["z"].fate == "sunk"


def test_a_unit_hit_while_ready_is_shaken_until_it_has_acted():
    bench = duel(ready=True).give(BROADSIDE, dice=(4, 1, 1, 1)).give(Pass())
    assert aimed(bench, Fire("z", "port", "a")) == (4, 5)
    assert bench.give(Activate("z")).give(Pass())["z"].conditions == ()


def test_a_mortar_lobs_over_land_but_not_close():
    mortar, land = {"traits": ("lob",), "bow": 4}, {"islands": (square(14, 10, 26, 12),)}
    assert aimed(duel(20, 5, sea=land, mine=mortar), Fire("a", "bow", "z")) == (4, 5)
    with pytest.raises(IllegalInput, match="too close"):
        aimed(duel(20, 14, 90, mine=mortar), Fire("a", "bow", "z"))


def test_flame_starts_a_fire():
    bench = duel(20, 14, 90, mine={"traits": ("flame",)}).give(Fire("a", "bow", "z"), dice=(5,))
    assert "fire" in bench["z"].conditions


def test_a_fireship_is_spent_on_all_around_it():
    bench = duel(mine={"traits": ("fireship",)})
    bench.give(Ignite("a"), dice=(6, 6, *[1] * (bench.battle.numbers.blast_dice - 2)))
    assert (bench["a"].fate, bench["z"].hull, bench["z"].conditions) == ("sunk", 8, ("fire",))
    with pytest.raises(IllegalInput, match="No enemy"):
        duel(40, mine={"traits": ("fireship",)}).give(Ignite("a"))


def test_fire_all_takes_the_target_it_can_sink():
    bench = duel(24, 15.5, more={"y": ship("frigate", 24, 20.5)}).set("y", hull=1)
    assert best_volley(bench.battle, bench.state).fire.target == "y"


@pytest.mark.parametrize(("needs", "hull"), [(4, 2), (5, 4), (6, 3), (2, 9)])
def test_the_odds_are_those_of_every_possible_roll(needs, hull):
    losses = []
    for *dice, critical in product(range(1, 7), repeat=5):
        magazine = dice.count(6) >= 2 and critical == 6
        losses.append(min(hull, sum(die >= needs for die in dice) + 2 * magazine))
    odds = round_shot_odds(4, needs, hull, True)
    assert odds.expected == pytest.approx(sum(losses) / len(losses))
    assert odds.sink == pytest.approx(losses.count(hull) / len(losses))
