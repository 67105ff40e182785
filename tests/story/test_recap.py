import re
from dataclasses import replace

import pytest

from game.engine.step import opening
from game.files.scenario.loading import load_battle
from game.geometry.pose import Pose
from game.model import events as e
from game.story.decided import last_decided
from game.story.recap import LETTERS, recap
from tests.kept import kept, two_against_two
from tests.story.watching import decisions, moments_of

NEWS = e.VolleyFired | e.BoardingFought | e.VesselMoved | e.VesselStruck | e.PointsScored | e.VesselLost


@pytest.mark.parametrize(
    ("battle", "seed"),
    [
        (kept("narrows", sequencer="bag"), 1),
        (kept("narrows", sequencer="command"), 2),
        (replace(load_battle("harbour-raid"), sequencer="classic"), 3),
        (two_against_two(6), 4),
    ],
    ids=["bag", "command", "forts", "teams"],
)
def test_a_recap_covers_just_what_followed_the_last_decision(battle, seed):
    decided, told = {}, 0
    for match, past in decisions(battle, seed):
        if match.over:
            break
        fleet = match.state.awaiting.fleet
        found, truly = last_decided(battle, past, fleet), decided.get(fleet, 0)
        between = [each.event for each in past[min(found, truly) : max(found, truly)]]
        unseen = [each for each in between if isinstance(each, NEWS)]
        assert all(battle.units[each.unit].fleet == fleet for each in unseen), unseen
        words = recap(battle, past, fleet)
        assert len(words) <= LETTERS and not re.search(r"[{}_:]|  |^[a-z]|\. [a-z]| \.", words), words
        told += bool(words)
        decided[fleet] = len(past)
    assert told > 5


def volley(unit, target, hits):
    return e.VolleyFired(unit, unit, target, 4, (6,), hits, "port", "round", 3, (0, 0), 1, 4)


def told(*events):
    battle = kept("narrows")
    return recap(battle, moments_of(opening(battle), events), "black")


def test_sinkings_come_first_and_those_who_only_sailed_last():
    here = Pose(1, 1, 0)
    assert told(
        e.VesselMoved("sparks", "sparks.1", here, here, (), 5),
        volley("firebrand", "widow", 3),
        e.HullDamaged("widow", 3, "gunnery", "red"),
        volley("cinder", "raven", 2),
        e.HullDamaged("raven", 2, "gunnery", "red"),
        e.VesselLost("black", "raven", "raven", "sunk", (1, 1), "red"),
        volley("ember-queen", "widow", 0),
        e.PointsScored("red", 3, "hold"),
    ) == (
        "Cinder sank Raven. Firebrand hit Widow for 3 hull. Red fleet scored 3 points. "
        "Ember Queen missed Widow. Sparks only sailed."
    )


def test_a_boarding_gives_the_cost_to_both():
    fight = e.BoardingFought("cinder", "widow", 4, (6, 6), (6,), 2, 1)
    costs = e.CrewLost("widow", 2, "boarding", "red"), e.CrewLost("cinder", 1, "boarding", "black")
    assert told(fight, *costs) == "Cinder boarded Widow for 2 crew, losing 1 crew."


def test_a_fleet_is_not_told_of_its_own_shot_nor_of_what_came_before():
    theirs = volley("cinder", "widow", 1), e.HullDamaged("widow", 1, "gunnery", "red")
    assert told(*theirs, volley("widow", "cinder", 1), e.HullDamaged("cinder", 1, "gunnery", "black")) == ""


def test_nothing_before_the_last_decision_is_read():
    battle = kept("narrows")
    past = moments_of(opening(battle), [volley("widow", "cinder", 0), volley("cinder", "widow", 0)])
    assert recap(battle, [None] * 1000 + past, "black") == "Cinder missed Widow."
