import re
from dataclasses import replace
from typing import get_args

import pytest

from game.engine.step import opening
from game.geometry.pose import Pose
from game.model import events as e
from game.model import turn_events as t
from game.model.numbers import HouseRules
from game.model.state import Condition, Hazard
from game.model.turn import Turn
from game.rules.sea_events import SEA_EVENTS
from game.story.telling import tell
from game.story.tips import hazard_tip
from game.story.turn_telling import tell_turn
from game.story.why import why

BAG = {"black": 5, "red": 5, "half": 2, "special": 0}


def rare_events():
    """What the played battles cannot be relied on to bring."""
    yield t.CubesRemoved("red", 1)
    yield t.CubeSetAside("red")
    yield t.ChallengeDeclined("red")
    yield t.ChallengeRolled("red", "black", 3, 2, 3, 3, 1, False)
    yield t.PlayerTurnStopped("red", 1)
    yield e.FireshipIgnited("widow", "widow", 4.5)
    yield e.VesselShifted("widow", Pose(1, 1, 0), Pose(2, 1, 0), "maelstrom:r1t1")
    yield e.BoardingFought("widow", "cinder", 4, (4, 1), (2,), 1, 0)
    yield e.VesselMended("widow", 9, 5, 9, "regrowth")
    yield e.FleetWithdrew("red", 30, 38)
    yield e.MonsterWounded("kraken:x", 2, "red")
    yield e.CriticalRolled("widow", 6, "magazine")
    yield e.RepairRolled("widow", "guns", 4, 4, True)
    for cause in ("reef", "ram", "blast"):
        yield e.VesselStruck("widow", cause, "" if cause == "reef" else "cinder", 4, (5,), 1)
    for cause in get_args(e.Cause):
        yield from (kind("widow", 1, cause) for kind in (e.HullDamaged, e.RiggingDamaged, e.CrewLost))
    for condition in get_args(Condition):
        yield from (e.ConditionGained("widow", condition), e.ConditionEnded("widow", condition))
    for fate in ("sunk", "taken", "escaped", "withdrawn"):
        yield e.VesselLost("black", "widow", "widow", fate, (1, 1), "red")
    for kind in ("hold", "escort", "sink", "slay", "monster"):
        yield e.PointsScored("red", 2, kind)
    for reason in ("withdrawal", "round_limit", "objective"):
        yield from (e.BattleEnded(winner, reason, {"black": 3, "red": 3}) for winner in (None, "red"))
    yield from (e.HazardLeft("kraken:x", "slain", "red"), e.HazardLeft("st_elmos_fire:x", "claimed", "red"))


@pytest.fixture(scope="module")
def everything(moments, narrows):
    kraken = Hazard("kraken:x", "kraken", (9, 9), 1, 2, 3, hull=8, full_hull=8)
    state = replace(opening(narrows), hazards={kraken.id: kraken})
    return [*moments, *((narrows, state, event) for event in rare_events())]


def test_every_kind_of_event_has_plain_words_and_a_rule(everything):
    assert {type(event) for _, _, event in everything} == set(get_args(e.Event))
    for battle, state, event in everything:
        told, reason = tell(battle, state, event), why(battle, state, event)
        assert told.line and reason.rules, event
        assert len(told.caption.split()) <= 32, told.caption
        assert not (told.minor and told.caption)
        for words in (told.line, told.caption, *reason.working):
            assert not re.search(r"[{}_]|None|  |^[a-z]|\w:\w", words), words


def test_whatever_decides_who_acts_has_a_caption(moments):
    deciding = (t.CubesDrawn, t.UnitActivated, t.ChallengeRolled, t.PlayerTurnStarted, t.InitiativeSet)
    assert all(tell(*moment).caption for moment in moments if isinstance(moment[2], deciding))


def test_a_draw_is_explained_cube_by_cube(narrows):
    drawn = t.CubesDrawn("black", ("black", "red", "half"), BAG)
    assert tell(narrows, opening(narrows), drawn).caption == (
        "Black fleet drew black, red and yellow: one nominee may move and fire; "
        "one may only move or fire; Red fleet may act with one unit."
    )
    reason = why(narrows, opening(narrows), drawn)
    assert [rule.id for rule in reason.rules] == ["B6", "B8", "B7", "B13"]
    pair = replace(drawn, cubes=("red", "black", "red"))
    assert tell(narrows, opening(narrows), pair).line == "Black fleet drew two red and one black."
    assert "50 in 220" in reason.working[1]  # 5/22


def test_a_tied_challenge_shows_both_sums(narrows):
    tied = t.ChallengeRolled("red", "black", 4, 3, 3, 3, 1, False)
    caption = tell_turn(str.title, Turn("command"), tied, HouseRules()).caption
    assert "4 + Command 3 = 7, against 3 + 3 + bonus 1 = 7. A tie goes to the holder, Black." in caption
    assert "10 times in 36" in why(narrows, opening(narrows), tied).working[-1]


def test_why_adds_up_a_volley(narrows):
    volley = e.VolleyFired(
        "widow", "widow", "cinder", 6, (6, 5, 1), 1, "port", "round", 7.5, (0, 0), 4, 5,
        (("raking", 2), ("crippled", -3)), (("shaken", 1),),
    )  # fmt: skip
    reason = why(narrows, opening(narrows), volley)
    assert reason.working == (
        "The port battery has 4 dice, +2 for raking, -3 for being at half hull: 3 dice.",
        'At 7.5" it needs 5+, 1 worse for being shaken: 6.',
        "Rolled 6 5 1 for 1 hit; the average is 0.5.",
    )
    assert {"hitting", "raking", "damage", "shaken"} <= {rule.id for rule in reason.rules}


def test_every_hazard_has_a_tip(moments):
    marked = [(battle, state, ev.hazard) for battle, state, ev in moments if ev.type == "hazard_marked"]
    assert {hazard.kind for *_, hazard in marked} == set(SEA_EVENTS) - {"wind_shift", "calm", "gale"}
    for battle, state, hazard in marked:
        text = hazard_tip(battle, state, hazard).text
        assert (f"Acts in round {hazard.due}" in text) == SEA_EVENTS[hazard.kind].wakes


@pytest.mark.parametrize(
    ("turn", "when"),
    [
        (
            Turn("bag", filled=BAG, bag={"special": 1}),
            "when a violet cube is drawn, or else in the end phase",
        ),
        (Turn("bag", filled=BAG, bag={"special": 0}), "this round, in the end phase"),
        (Turn("command"), "this round, in the end phase"),
    ],
)
def test_a_tip_says_when_a_monster_strikes(narrows, turn, when):
    kraken = Hazard("kraken:x", "kraken", (9, 9), 1, 2, None, True, hull=17, full_hull=30, points=9)
    text = hazard_tip(narrows, replace(opening(narrows), round=2, turn=turn), kraken).text
    assert when in text
    assert "Hull 17 of 30, 9 points." in text
