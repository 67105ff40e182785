from math import isclose, pi
from random import Random

import pytest

from game.geometry.legs import Leg
from game.geometry.pose import Pose
from game.lab import intervals
from game.lab.figures import measure
from game.lab.shape import Shape, shape_of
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
