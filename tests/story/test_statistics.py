import math

import pytest

from game.engine.step import opening
from game.model import events as e
from game.model import turn_events as t
from game.story.statistics import Tally, luck, summarise, timeline


def test_a_summary_agrees_with_its_battle(matches):
    for match in matches:
        battle, events = match.battle, match.events
        summary = summarise(battle, opening(battle), events)
        winner = match.result.winner
        assert summary.headline == (f"Victory to {battle.name_of(winner)}" if winner else "A draw")
        indexes = [moment.index for moment in summary.turning_points]
        assert indexes == sorted(indexes) and len(indexes) == 5
        for moment in summary.turning_points:
            assert moment.round == sum(each.type == "round_started" for each in events[: moment.index])


def test_a_turning_point_is_the_activation_that_sank_a_ship(narrows):
    events = [
        t.RoundStarted(1, {}, "bag"),
        t.UnitActivated("red", "foxes", False),
        t.UnitActivated("red", "cinder", False),
        e.HullDamaged("widow", narrows.ships["widow"].hull, "gunnery", "red"),
        e.VesselLost("black", "widow", "widow", "sunk", (0, 0), "red"),
    ]
    summary = summarise(narrows, opening(narrows), events)
    (moment,) = summary.turning_points
    assert (moment.index, moment.text, moment.fleet) == (2, "Cinder sank Widow.", "red")
    assert summary.headline == "Not yet decided"
    assert [(mark.index, mark.kind) for mark in timeline(narrows, events)] == [(0, "round"), (4, "sinking")]


def test_luck_is_measured_against_the_exact_expectation(narrows):
    events = [
        t.CubesDrawn("black", ("black", "black"), {"black": 5, "red": 5, "half": 2}),
        e.BoardingFought("widow", "cinder", 4, (6, 6, 5, 4), (1, 2), 4, 0),
    ]
    black, red = luck(narrows, opening(narrows), events).values()
    # Two own cubes come 5/33 of the time, and one 35/66.
    variance = 4 * 5 / 33 + 35 / 66 - (5 / 6) ** 2
    assert (black.cubes.got, black.cubes.expected) == (2, pytest.approx(5 / 6))
    assert black.cubes.spread == pytest.approx(math.sqrt(variance))
    assert (black.hits, black.hits.verdict) == (Tally(4, 2, 1), "very lucky")
    assert (red.hits.verdict, red.cubes.verdict) == ("unlucky", "about as expected")
