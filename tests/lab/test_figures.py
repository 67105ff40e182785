from math import isclose, pi
from random import Random

import pytest

from game.geometry.legs import Leg
from game.geometry.pose import Pose
from game.lab import intervals
from game.lab.charts import difference_charts
from game.lab.figures import measure
from game.lab.measures import GENERAL
from game.lab.shape import Shape, shape_of
from game.lab.verdicts import Gap, Verdict
from game.model import events as e
from game.model import turn_events as t
from tests.support import ship, table


def acts(*units):
    return [t.UnitActivated(unit[0], unit, half=unit.endswith("h")) for unit in units]


def lost(unit, fate):
    return [e.VesselLost(unit[0], unit, unit, fate, (1, 2)), e.UnitLost(unit[0], unit)]


def test_figures_of_a_battle_worked_by_hand():
    fleets = {
        fleet: {f"{fleet}{n}": ship("frigate", x, 5 + 6 * i) for i, n in enumerate(("1", "2", "2h", "3"))}
        for fleet, x in (("a", 9), ("b", 30))
    }
    figures = measure(
        table(**fleets),
        [
            t.RoundStarted(1, {}, "command"),
            t.ChallengeRolled("b", "a", 6, 1, 3, 3, 1, won=True),
            *acts("b1"),
            e.HullDamaged("a3", 5, "gunnery", "b"),
            *lost("a3", "sunk"),
            *acts("a1", "a2h"),
            e.HullDamaged("b1", 2, "gunnery", "a"),
            *lost("b1", "sunk"),
            t.RoundStarted(2, {}, "command"),
            t.ChallengeRolled("b", "a", 1, 1, 3, 3, 1, won=False),
            *acts("a1"),
            e.HullDamaged("b2", 1, "gunnery", "a"),
            e.HullDamaged("a2h", 3, "event"),
            *lost("a2h", "sunk"),
            *acts("b2"),
            e.HullDamaged("b2", 1, "fire"),
            *lost("b3", "withdrawn"),
            e.BattleEnded("a", "withdrawal", {"a": 20, "b": 6}),
        ],
    )
    assert (figures.winner, figures.rounds, figures.margin, figures.first_to_act) == ("a", 2, 14, "b")
    assert (figures.activations, figures.half_activations, figures.longest_run) == (5, 1, 3)
    assert (figures.challenges, figures.challenges_won) == (2, 1)
    assert (figures.sunk_before_acting, len(figures.sinkings)) == (2, 3)
    assert (figures.hull_damage, figures.event_damage) == (12, 3)
    assert (figures.gunnery_damage, figures.opener_damage) == (8, 6)


def activation(vessel, start, end, legs=None, half=False):
    moved = e.VesselMoved(
        vessel, vessel, Pose(*start, 0), Pose(*end, 0), (Leg(1),) if legs is None else legs, 9
    )
    return [t.UnitActivated("red", vessel, half), moved, e.ActivationEnded(vessel)]


def test_the_shape_of_a_battle_worked_by_hand():
    red = {"a": ship("frigate", 10, 10), "b": ship("frigate", 20, 10), "c": ship("frigate", 5, 30)}
    battle = table(red=red, black={"z": ship("frigate", 50, 10, traits=("anchored",))})
    volleys = [e.VolleyFired(v, v, "z", 6, (1,), 0, "bow", "round", 9, (0, 0), 1, 6) for v in "aaaaz"]
    events = [t.RoundStarted(2, {}, "bag"), *activation("c", (5, 30), (5, 30)), t.PhaseStarted("boarding")]
    events += [t.RoundStarted(3, {}, "bag"), *volleys, *activation("z", (50, 10), (50, 10))]
    events += activation("a", (10, 10), (17.8, 10)) + activation("b", (20, 10), (20, 12), legs=())
    events += [*activation("c", (5, 30), (5, 29.5)), t.PhaseStarted("boarding")]
    # Four of the five volleys come from 8 inches off their mean position.
    assert shape_of(battle, events) == Shape(3, 2, 4, 2, pytest.approx(pi * 64 / (60 * 36)), stranded=False)
    events += [t.RoundStarted(4, {}, "bag"), *activation("c", (5, 29.5), (5, 29.5), half=True)]
    assert (shape_of(battle, events).turns, shape_of(battle, events).stranded) == (3, True)


def test_wilson_intervals():
    assert isclose(intervals.share(0, 10).high, 0.2775, abs_tol=1e-4)
    assert isclose(intervals.share(81, 263).low, 0.2553, abs_tol=1e-4)
    assert intervals.share(10, 10).high == 1


@pytest.mark.parametrize(("count", "quantile"), [(2, 12.706), (6, 2.571), (11, 2.228), (101, 1.984)])
def test_a_mean_uses_students_quantile(count, quantile):
    estimate = intervals.mean([count] + [0] * (count - 1))  # its standard error is exactly 1
    assert isclose(estimate.high - estimate.value, quantile, abs_tol=0.003)


def test_a_few_equal_differences_prove_nothing():
    assert not intervals.mean([2, 2]).clear_of_zero
    assert not intervals.paired_shares([1, 1]).clear_of_zero
    assert intervals.paired_shares([1] * 30 + [-1] * 10 + [0] * 60).clear_of_zero


def test_about_one_in_twenty_equal_variants_looks_different():
    rng = Random(1)
    trials = [[rng.randrange(2) - rng.randrange(2) for _ in range(60)] for _ in range(1000)]
    assert 30 < sum(intervals.paired_shares(each).clear_of_zero for each in trials) < 70


@pytest.mark.parametrize(
    ("estimate", "pilot"),
    [
        (intervals.paired_shares, [1] * 14 + [-1] * 9 + [0] * 27),
        (intervals.mean, [3, -2, 0, 1, -1, 2, -2, 1] * 5),
    ],
)
def test_the_battles_to_settle_a_question_do_so_four_times_in_five(estimate, pilot):
    rng, count = Random(1), intervals.count_to_settle(estimate(pilot), len(pilot))
    assert 140 < sum(estimate(rng.choices(pilot, k=count)).clear_of_zero for _ in range(200)) < 180
    # If only half of the battles give the measure, it takes twice as many.
    assert intervals.count_to_settle(estimate(pilot), 2 * len(pilot)) == pytest.approx(2 * count, rel=0.03)


@pytest.mark.parametrize("pilot", [[1, -1] * 20, [1, 0, 0], [1] * 20, [0] * 20, [1e-9, 1, -1] * 9])
def test_no_count_is_given_for_no_difference_a_clear_one_or_too_few_battles(pilot):
    assert intervals.count_to_settle(intervals.mean(pilot), len(pilot)) is None


def test_differences_are_drawn_to_one_scale_with_zero_in_the_middle():
    draws = next(each for each in GENERAL if each.key == "draws")
    gaps = [Gap(draws, intervals.Estimate(*each, 50), None) for each in ((0.1, 0, 0.2), (-0.05, -0.1, 0))]
    (_, (one, _)), (_, (other, _)) = difference_charts([Verdict("b", "a", (gap,)) for gap in gaps])
    assert [label for _, label in other.ticks] == ["-20", "-10", "0", "+10", "+20"]
    assert (one.rows[0][1], other.rows[0][1]) == ([0.75, 0.5, 1], [0.375, 0.25, 0.5])
