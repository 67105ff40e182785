"""What is kept or culled for speed never changes an answer."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import shapely

from game.ai import BOTS, survey
from game.checks.simulation import tiled
from game.engine.step import opening
from game.engine.targets import fire_orders
from game.files.scenario.loading import load_battle
from game.geometry.capsule import Capsule, distance_to
from game.geometry.legs import Leg, turn_then_run
from game.geometry.pose import Pose
from game.match.match import Match
from game.model.inputs import Course, Fire, IllegalInput
from game.model.numbers import BATTERIES, SHOTS
from game.model.requests import AskOrders
from game.rules.gunnery import aim
from game.rules.layout import layout_of
from game.rules.movement import sail
from game.rules.units import vessels_of
from game.rules.waters import Waters, waters_around
from tests.support import Bench, ship, states_of, table


@pytest.fixture(scope="module")
def crowded():
    """A battle of 54 vessels, and some of its states out of order."""
    battle = replace(tiled(load_battle("narrows"), 3, 1), rounds=4)
    match = Match(battle, ["random", "random"], seed=3)
    match.play_out()
    states = states_of(match.record())
    return battle, Random(1).sample(states, 40)


def test_the_layout_finds_every_hull_in_reach_and_in_order(crowded):
    battle, states = crowded
    rng, found = Random(2), 0
    for state in states:
        for _ in range(10):
            x, y, reach = rng.uniform(-5, 185), rng.uniform(-5, 50), rng.choice([2, 9, 30, 300])
            near = [each for each in layout_of(battle, state).near(x, y, reach) if each[0] in state.vessels]
            hulls = [(vessel.id, battle.hull(vessel.id, vessel.pose)) for vessel in state.afloat()]
            assert near == [each for each in hulls if each in near]
            assert all(each in near for each in hulls if distance_to(each[1], x, y) < reach)
            assert all(distance_to(hull, x, y) < reach + 3 for _, hull in near)
            found += len(near)
    assert found > 1000


def test_leaving_out_far_pairs_changes_no_harm(crowded, monkeypatch):
    battle, states = crowded
    sieved = [survey.Survey(battle, state).harm for state in states]
    monkeypatch.setattr(survey, "_FEW", math.inf)
    for state, harm in zip(states, sieved, strict=True):
        assert np.array_equal(survey.Survey(replace(battle), state).harm, harm)
    assert any(harm.any() for harm in sieved)


def test_a_captain_decides_the_same_with_nothing_remembered():
    battle = load_battle("first-blood")
    match = Match(battle, ["human", "human"], seed=5)
    while not match.over:
        decision = BOTS["captain"](battle, match.state, Random(0))
        assert decision == BOTS["captain"](replace(battle), match.state, Random(0))
        match.submit(decision)


@pytest.mark.parametrize("sequencer", ["bag", "command", "draw"])
def test_playing_out_records_the_same_as_submitting_each_decision(sequencer):
    battle = replace(load_battle("narrows"), sequencer=sequencer)
    quick, slow = (Match(battle, ["random", "random"], seed=2, forced_dice=[6, 1] * 9) for _ in range(2))
    quick.play_out()
    while not slow.over:
        slow.submit(slow.question().answer())
    assert quick.record() == slow.record()


def test_water_left_unmeasured_changes_no_run(crowded, monkeypatch):
    battle, states = crowded
    rng = Random(5)
    trials = [
        (state, vessel, turn_then_run(rng.uniform(-120, 120), 4, 9))
        for state in states[:8]
        for vessel in state.afloat()
    ]

    def runs():
        fresh = replace(battle)
        return [waters_around(fresh, state, vessel, 9).run(legs) for state, vessel, legs in trials]

    quick, clearance = runs(), Waters.clearance
    monkeypatch.setattr(Waters, "clearance", lambda self, pose, _: clearance(self, pose, math.inf))
    assert runs() == quick
    assert {"", "land", "edge"} < {stopped_by for _, stopped_by in quick}


def test_the_listed_orders_to_fire_are_just_those_that_can_be_aimed():
    battle, rng, listed = load_battle("narrows"), Random(4), 0
    match = Match(battle, ["human", "human"], seed=4)
    while (ask := (state := match.state).awaiting) is not None:
        if isinstance(ask, AskOrders) and ask.may_fire and not state.activation.fired:
            allowed = set()
            for vessel in vessels_of(battle, state, ask.unit):
                orders = (Fire(vessel.id, b, t, s) for b in BATTERIES for t in state.vessels for s in SHOTS)
                allowed |= {order for order in orders if can_be_aimed(battle, state, order)}
            assert {each for each in fire_orders(battle, state) if each.target in state.vessels} == allowed
            listed += len(allowed)
        match.submit(BOTS["random"](battle, state, rng))
    assert listed > 100


def can_be_aimed(battle, state, order):
    try:
        return bool(aim(battle, state, order))
    except IllegalInput:
        return False


def test_a_bot_that_writes_to_its_state_is_answered_for_what_it_wrote():
    battle = table(red={"a": ship("frigate", 30, 30)}, black={"b": ship("frigate", 50, 10)})
    state, course = replace(opening(battle), wind_from=180), Course("a", (Leg(9),))
    assert sail(battle, state, course).stopped_by == ""
    state.vessels["b"] = replace(state.vessels["b"], pose=Pose(30, 22, 90))
    assert sail(battle, state, course).stopped_by == "b"


def test_the_same_course_is_sailed_afresh_in_another_wind():
    bench = Bench(table(red={"a": ship("frigate", 30, 30)}, black={"b": ship("frigate", 50, 10)}))
    course = Course("a", (Leg(9),))
    assert sail(bench.battle, replace(bench.state, wind_from=180), course).allowance == 9
    with pytest.raises(IllegalInput, match="can sail only"):
        sail(bench.battle, bench.state, course)


def test_soundings_bound_the_distance_to_the_shore():
    battle, rng = load_battle("real-coast"), Random(3)
    land, shore = battle.land, shapely.union_all([shapely.Polygon(each) for each in battle.sea.islands])
    for _ in range(500):
        x, y, reach = rng.uniform(0, battle.sea.width), rng.uniform(0, battle.sea.height), rng.uniform(0, 30)
        away = shore.distance(shapely.Point(x, y))
        assert land.offing(x, y) <= away
        assert away < reach or not land.surely_within(x, y, reach)
        end = x + rng.uniform(-12, 12), y + rng.uniform(-12, 12)
        assert not away or land.touches(Capsule(x, y, *end, 0)) == shore.intersects(
            shapely.LineString([(x, y), end])
        )
