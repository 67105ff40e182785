"""The bots rank courses by quick estimates of gunnery. These fail when the rules leave those behind."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from game.ai.seamanship import Seamanship
from game.ai.style import Style
from game.ai.survey import Survey
from game.ai.threat import FLAME_BONUS
from game.engine.targets import volleys_of
from game.files.scenario.catalogue import ship_classes
from game.geometry.pose import Pose, offset
from game.model.numbers import BATTERIES
from tests.support import Bench, ship, table


def true_hits(bench):
    """Of round shot from `a`, for each battery."""
    volleys = volleys_of(bench.battle, bench.state, bench["a"], ("round",))
    hits = {each.fire.battery: each.dice * (7 - each.needs) / 6 for each in volleys}
    return [hits.get(battery, 0) for battery in BATTERIES]


def estimated_hits(bench):
    survey = Survey(bench.battle, bench.state)
    pose = (column[:1, None] for column in (survey.x, survey.y, survey.heading))
    hits = Seamanship(survey, [bench["a"]], Style()).expected_hits(*pose, np.array([1])).ravel()
    return (hits / (1, 1, FLAME_BONUS if "flame" in bench.battle.ships["a"].traits else 1)).tolist()


def duel(x=37, heading=0, **changes):
    """A galleon heading north, and a frigate on her starboard beam that has acted."""
    battle = table(
        red={"a": ship("galleon", 30, 18)}, black={"b": ship("frigate", x, 18, heading, **changes)}
    )
    return Bench(battle).acted("b")


def in_a_gale(bench):
    bench.state = replace(bench.state, weather="gale")
    return bench


def to_windward(bench):
    bench.state = replace(bench.state, wind_from=270)
    return bench


CASES = {
    "weather gauge": lambda: to_windward(duel(34)),
    "too far for the gauge": lambda: to_windward(duel()),
    "close": lambda: duel(34),
    "middling": duel,
    "long": lambda: duel(44),
    "out of range": lambda: duel(48),
    "to port": lambda: duel(23),
    "raking": lambda: duel(38, 90),
    "armoured": lambda: duel(38, 90, traits=("armoured",)),
    "first strike": lambda: Bench(duel().battle),
    "torn rigging": lambda: duel().set("b", speed=7),
    "crippled": lambda: duel().set("a", hull=7),
    "guns lost": lambda: duel().set("a", conditions=("guns", "guns")),
    "shaken": lambda: duel().set("a", conditions=("shaken",)),
    "blessed": lambda: duel().set("a", conditions=("blessed",)),
    "gale": lambda: in_a_gale(duel()),
}


@pytest.mark.parametrize("case", CASES)
def test_each_rule_of_gunnery_is_in_the_estimate(case):
    bench = CASES[case]()
    assert any(true_hits(bench)) == (case != "out of range")
    assert estimated_hits(bench) == pytest.approx(true_hits(bench), rel=0.04)


def random_duels(count):
    rng, classes = Random(1), [each for each in ship_classes().values() if each.role != "squadron"]
    for _ in range(count):
        ours, theirs = rng.choices(classes, k=2)
        there = Pose(*offset((30, 18), rng.uniform(0, 360), rng.uniform(7, 14)), rng.uniform(0, 360))
        bench = Bench(
            table(red={"a": (ours, Pose(30, 18, rng.uniform(0, 360)))}, black={"b": (theirs, there)})
        )
        bench.set("a", hull=rng.randint(1, ours.hull), conditions=rng.choice([(), ("shaken",), ("guns",)]))
        yield bench.acted("b") if rng.random() < 0.5 else bench


def test_the_estimate_follows_the_rules_for_every_class_and_bearing():
    pairs = np.array([(sum(true_hits(bench)), sum(estimated_hits(bench))) for bench in random_duels(400)])
    true, estimated = pairs.T
    assert (abs(estimated - true) < 0.01).mean() > 0.85
    assert estimated.sum() == pytest.approx(true.sum(), rel=0.05)


def test_the_tables_of_threat_follow_the_rules():
    true, estimated = [], []
    for bench in random_duels(400):
        survey = Survey(bench.battle, bench.state)
        true.append(sum(true_hits(bench)))
        # The first pair is `a` at `b`, and its loss is worth * tanh(hits / hull).
        estimated.append(
            np.arctanh(survey.losses(survey.pairs.standing)[0] / survey.worth[1]) * survey.hull[1]
        )
    assert np.corrcoef(true, estimated)[0, 1] > 0.8
    assert sum(estimated) == pytest.approx(sum(true), rel=0.2)
