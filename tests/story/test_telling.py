import re
from dataclasses import replace
from typing import get_args

import pytest

from game.engine.step import opening
from game.geometry.pose import Pose
from game.model import events as e
from game.model import turn_events as t
from game.model.apply import apply
from game.model.inputs import Pass
from game.model.numbers import HouseRules
from game.model.state import Condition, Hazard
from game.model.turn import Turn
from game.rules.sea_events import SEA_EVENTS
from game.story.telling import tell
from game.story.tips import hazard_tip
from game.story.turn_telling import tell_turn
from game.story.why import why
from tests.kept import kept, two_against_two
from tests.support import Bench, ship, table

BAG = {"black": 5, "red": 5, "half": 2, "special": 0}


@pytest.fixture(scope="module")
def pinned():
    return kept("narrows")


def rare_events():
    """What the played battles cannot be relied on to bring."""
    yield t.CubesRemoved("red", 1)
    yield t.CubeSetAside("red")
    yield t.ChallengeDeclined("red")
    yield t.ChallengeRolled("red", "black", 3, 2, 3, 3, 1, False)
    yield t.PlayerTurnStopped("red", 1)
    yield e.UnitArrived("black", "widow", ("widow",), (Pose(1, 1, 0),))
    yield e.VesselCarried("widow", "widow", Pose(1, 1, 0), Pose(2, 1, 0), "land")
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
def everything(moments, pinned):
    kraken = Hazard("kraken:x", "kraken", (9, 9), 1, 2, 3, hull=8, full_hull=8)
    state = replace(opening(pinned), hazards={kraken.id: kraken})
    return [*moments, *((pinned, state, event) for event in rare_events())]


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


@pytest.mark.parametrize(
    ("sunk", "gift"),
    [(0, "Red may act with two units"), (1, "Red may act with the last unit"), (2, "no red unit is ready")],
)
def test_a_draw_promises_no_more_units_than_are_ready(sunk, gift):
    red = {"ash": ship("frigate", 30, 9), "coal": ship("frigate", 30, 20)}
    bench = Bench(table(black={"widow": ship("frigate", 9, 9)}, red=red))
    for id in list(red)[:sunk]:
        bench.set(id, fate="sunk")
    assert tell(bench.battle, bench.state, t.CubesDrawn("black", ("red", "red"), BAG)).caption.endswith(
        f": {gift}."
    )


def test_dice_are_never_written_as_one_number(moments):
    lines = [tell(*moment).line for moment in moments if isinstance(moment[2], e.VolleyFired)]
    assert any(re.search(r"rolled \d, \d", line) for line in lines)
    assert not [line for line in lines if re.search(r"\d \d", line)]


def test_a_draw_is_explained_cube_by_cube(pinned):
    drawn = t.CubesDrawn("black", ("black", "red", "half"), BAG)
    assert tell(pinned, opening(pinned), drawn).caption == (
        "Black fleet drew black, red and yellow: one nominee may move and fire; "
        "one may only move or fire; Red fleet may act with one unit."
    )
    reason = why(pinned, opening(pinned), drawn)
    assert [rule.id for rule in reason.rules] == ["B6", "B8", "B7", "B13"]
    pair = replace(drawn, cubes=("red", "black", "red"))
    assert tell(pinned, opening(pinned), pair).line == "Black fleet drew two red and one black."
    assert "50 in 220" in reason.working[1]  # 5/22


def test_a_tied_challenge_shows_both_sums(pinned):
    tied = t.ChallengeRolled("red", "black", 4, 3, 3, 3, 1, False)
    caption = tell_turn(str.title, Turn("command"), tied, HouseRules(), {}).caption
    assert "4 + Command 3 = 7, against 3 + 3 + bonus 1 = 7. A tie goes to the holder, Black." in caption
    assert "10 times in 36" in why(pinned, opening(pinned), tied).working[-1]


def test_why_adds_up_a_volley(pinned):
    volley = e.VolleyFired(
        "widow", "widow", "cinder", 6, (6, 5, 1), 1, "port", "round", 7.5, (0, 0), 4, 5,
        (("raking", 2), ("crippled", -3)), (("shaken", 1),),
    )  # fmt: skip
    reason = why(pinned, opening(pinned), volley)
    assert reason.working == (
        "The port battery has 4 dice, +2 for raking, -3 for being at half hull: 3 dice.",
        'At 7.5" it needs 5+, 1 worse for being shaken: 6.',
        "Rolled 6, 5 and 1 for 1 hit; the average is 0.5.",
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
def test_a_tip_says_when_a_monster_strikes(pinned, turn, when):
    kraken = Hazard("kraken:x", "kraken", (9, 9), 1, 2, None, True, hull=17, full_hull=30, points=9)
    text = hazard_tip(pinned, replace(opening(pinned), round=2, turn=turn), kraken).text
    assert when in text
    assert "Hull 17 of 30, 9 points." in text


def told_of_a_pass(battle, unit):
    bench = Bench(battle).activate(unit)
    state, tellings = bench.state, []
    for event in bench.give(Pass()).events:
        if state.activation is None:
            break
        tellings.append(tell(battle, state, event))
        state = apply(state, event)
    return [told.line for told in tellings if not told.minor]


@pytest.mark.parametrize(
    ("fleet", "stop"), [("black", "keeping sea room from Raven"), ("red", "up against Raven")]
)
def test_a_stop_for_sea_room_is_no_collision(fleet, stop):
    fleets = {"black": {"widow": ship("frigate", 10, 10, 90)}, "red": {"cinder": ship("frigate", 50, 30)}}
    fleets[fleet]["raven"] = ship("frigate", 16, 10)
    line = told_of_a_pass(table(**fleets), "widow")[0]
    assert line.startswith("The sea carried Widow on") and line.endswith(f", {stop}.")


def test_a_squadron_that_is_carried_takes_one_line():
    battle = table(black={"crows": ship("sloop", 10, 10, 90)}, red={"cinder": ship("frigate", 50, 30)})
    assert told_of_a_pass(battle, "crows") == ['The sea carried Crows on 5".', "Crows had no orders."]


@pytest.mark.parametrize("half", [False, True])
def test_an_anchored_ship_is_not_told_that_it_may_move(half):
    hulk = ship("galleon", 10, 10, traits=("anchored",))
    battle = table(black={"hulk": hulk}, red={"cinder": ship("frigate", 10, 16)})
    told = tell(battle, opening(battle), replace(t.UnitActivated("black", "hulk", half), drawer="black"))
    assert "may fire" in told.caption and "move" not in told.caption + told.line


@pytest.mark.parametrize(
    ("amount", "hull", "ending"),
    [(3, 10, ""), (4, 10, "take her next round."), (4, 5, "take her."), (5, 5, "")],
)
def test_a_ship_that_is_down_to_its_last_crew_is_warned_of(amount, hull, ending):
    bench = Bench(two_against_two()).set("widow", hull=hull)
    caption = tell(bench.battle, bench.state, e.CrewLost("widow", amount, "boarding")).caption
    assert caption.endswith(ending) and bool(caption) == bool(ending)


@pytest.mark.parametrize(("hull", "worth"), [(5, ", half hull included"), (6, "")])
def test_a_loss_counts_the_points_already_scored(hull, worth):
    bench = Bench(table(black={"widow": ship("frigate", 9, 9)}, red={"cinder": ship("frigate", 30, 9)}))
    lost = e.VesselLost("black", "widow", "widow", "taken", (9, 9), "red")
    assert tell(bench.battle, bench.set("widow", hull=hull).state, lost).line.endswith(
        f"worth 7 points to Red{worth}."
    )


def test_a_fort_has_no_port_side_and_does_not_sink():
    fort = ship("galleon", 9, 9, traits=("ashore",))
    battle = table(black={"tower": fort}, red={"cinder": ship("frigate", 30, 9)})
    volley = e.VolleyFired("tower", "tower", "cinder", 4, (6,), 1, "port", "round", 3, (0, 0), 1, 4)
    assert why(battle, opening(battle), volley).working[0] == "The fort's battery has 1 die."
    lost = e.VesselLost("black", "tower", "tower", "sunk", (9, 9))
    assert tell(battle, opening(battle), lost).line == "Tower was destroyed."


@pytest.mark.parametrize(("amount", "told"), [(4, False), (5, True), (9, True), (10, False)])
def test_the_points_for_half_hull_are_announced(amount, told):
    bench = Bench(table(red={"a": ship("frigate", 10, 10)}, black={"b": ship("frigate", 30, 10)}))
    caption = tell(bench.battle, bench.state, e.HullDamaged("a", amount, "gunnery", "black")).caption
    assert caption == "A is down to half hull or less, worth 4 points." * told
