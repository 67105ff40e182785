"""Who could harm a vessel, and the odds of several blows together."""

import math
from dataclasses import replace
from itertools import product, takewhile
from random import Random

import pytest

import game
from game.checks.forewarning import named_beforehand
from game.engine.danger.chart import CELL, blank_chart, charting
from game.engine.danger.risk import risk_of, threats_to
from game.engine.danger.threats import enemies_of
from game.engine.losses import volley_losses
from game.engine.odds import volley_odds
from game.engine.step import ask_afresh, step
from game.engine.targets import volleys
from game.geometry.pose import Pose
from game.model.battle import Presence
from game.model.inputs import Board, IllegalInput, Move, Rolled
from game.model.requests import Roll
from game.model.state import Activation, Chore
from game.rules.boarding import boardings
from tests.kept import kept, two_against_two
from tests.support import Bench, ship, square, states_of, table

RAM = {"traits": ("oared", "ram"), "broadside": 0, "bow": 0}


def duel(foe, me=None, sea=None, **more):
    me = me or ship("frigate", 30, 18, 0)
    return Bench(table(sea=sea, black={"me": me}, red={"foe": foe, **more}))


def named(bench, pose=None):
    return {each.unit: each for each in game.threats(bench.battle, bench.state, "me", pose)}


def played(battle, state, threat, orders, face):
    """The orders given to the real engine, with every die showing one face."""
    marks = {**(state.turn.marks if threat.ready else {}), threat.unit: "cube"}
    state = replace(
        state,
        turn=replace(state.turn, marks=marks),
        activation=Activation(threat.unit, False),
        agenda=(Chore("orders"), Chore("judge")),
    )
    state, events = ask_afresh(battle, state)
    for order in orders:
        state, more = step(battle, state, order)
        while isinstance(state.awaiting, Roll) and state.activation:
            state, rolled = step(battle, state, Rolled((face,) * state.awaiting.count))
            more += rolled
        events += more
    return state, list(takewhile(lambda event: event.type != "activation_ended", events))


@pytest.fixture(scope="module", params=["narrows", "grey-veil", "harbour-raid", "four-winds"])
def record(request):
    battle = game.load_battle(request.param)
    match = game.Match(battle, ["captain"] * len(battle.fleets), 7)
    while not match.over and match.state.round < 5:
        match.submit(match.question().answer())
    return match.record()


def test_every_threat_is_backed_by_orders_that_the_engine_takes(record):
    battle, rng, seen = record.battle, Random(1), 0
    moments = [
        s
        for s, event in zip(states_of(record), record.events, strict=False)
        if event.type == "unit_activated"
    ]
    for state in rng.sample(moments, 14):
        vessel = rng.choice(list(state.afloat()))
        for threat in game.threats(battle, state, vessel.id):
            seen += 1
            assert threat.expected_damage > 0
            assert threat.ready == (threat.unit not in state.turn.marks)
            if threat.means:
                _, events = played(battle, state, threat, threat.orders, 1)
                blows = [each for each in events if each.type in ("volley_fired", "vessel_struck")]
                blows = [each for each in blows if getattr(each, "target", each.vessel) == vessel.id]
                hits = sum(len(each.dice) * (7 - each.needs) / 6 for each in blows)
                # St Elmo's fire, met on the way, is not allowed for.
                blessed = any(
                    each.type == "condition_gained" and each.condition == "blessed" for each in events
                )
                assert (
                    hits * (0.5 if blessed else 0.99)
                    <= replace(threat.losses, most=math.inf).expected
                    <= hits * 1.2
                )
            if threat.boarding and isinstance(threat.boarding[0], Move):
                after, _ = played(battle, state, threat, threat.boarding[:1], 1)
                assert threat.boarding[1] in boardings(battle, after, battle.units[threat.unit].fleet)
    assert seen > 10


def test_it_names_the_units_that_then_fire_or_ram(record):
    blows = named_beforehand(record)
    assert len(blows) > 15
    assert sum(blows) / len(blows) >= 0.95


def test_a_broadside_at_close_range():
    threat = named(duel(ship("frigate", 34, 18, 0, speed=0, traits=("anchored",))))["foe"]
    # Four dice on 3+, since the target is yet to act, and now and then a magazine.
    assert threat.expected_damage == pytest.approx(4 * 2 / 3, abs=0.06)
    assert (threat.ready, threat.means, threat.boarding) == (True, ("fire",), ())


def test_out_of_reach_behind_land_and_in_fog_there_is_none():
    foe = ship("frigate", 45, 18, 0)
    assert "foe" in named(duel(foe))
    assert not named(duel(foe), (8, 18, 0))
    assert not named(duel(foe, sea={"islands": (square(36, 0, 39, 36),)}))
    assert not named(duel(foe, sea={"presences": (Presence("fog:1", "fog", (30, 18)),)}))


def test_a_pose_asks_about_another_place_and_changes_nothing():
    bench = duel(ship("frigate", 55, 4, 0), ship("frigate", 5, 30, 0))
    before = bench.state
    assert not named(bench) and "foe" in named(bench, Pose(48, 6, 0))
    assert bench.state == before


@pytest.mark.parametrize("pose", [(1, 2), "abc", (1, math.nan, 0), (math.inf, 0, 0), 7])
def test_a_bad_pose_or_vessel_is_refused(pose):
    bench = duel(ship("frigate", 40, 18))
    with pytest.raises(IllegalInput, match="three numbers"):
        named(bench, pose)
    with pytest.raises(IllegalInput, match="no vessel 'you'"):
        game.threats(bench.battle, bench.state, "you")


def test_a_ram_needs_its_run_and_a_ship_that_it_can_turn_to():
    threat = named(duel(ship("frigate", 40, 18, 270, **RAM)))["foe"]
    assert (threat.means, threat.expected_damage) == (("ram",), 2.5)
    assert isinstance(threat.boarding[-1], Board)
    assert not named(duel(ship("frigate", 40, 18, 90, **RAM)))


def test_a_ship_that_can_only_board_is_counted_in_crew():
    threat = named(duel(ship("frigate", 40, 18, 270, broadside=0, bow=0)))["foe"]
    assert threat.means == () and threat.losses.expected == 0 and 2 < threat.expected_damage < 2.5


def test_a_fireship_threatens_with_its_blast():
    threat = named(duel(ship("frigate", 42, 18, 270, broadside=0, bow=0, traits=("fireship",))))["foe"]
    assert (threat.means, threat.expected_damage) == (("blast",), 3)


def test_one_that_has_acted_is_for_the_next_round_if_there_is_one():
    bench = duel(ship("frigate", 31.5, 18, 0), other=ship("frigate", 30, 28, 90)).acted("foe", "me")
    assert [(each.unit, each.ready, each.alongside) for each in named(bench).values()] == [
        ("other", True, False),
        ("foe", False, True),
    ]
    bench.state = replace(bench.acted("other").state, round=bench.battle.rounds)
    assert [(each.unit, each.means) for each in named(bench).values()] == [("foe", ())]


def test_allies_and_ships_that_are_gone_are_no_threat():
    match = game.Match(two_against_two(), ["captain"] * 4, 1)
    battle, state = match.battle, match.state
    vessel = next(state.afloat())
    found = game.threats(battle, state, vessel.id, (battle.sea.width / 2, battle.sea.height / 2, 0))
    assert all(battle.hostile(vessel.fleet, battle.units[each.unit].fleet) for each in found) and found
    assert not named(duel(ship("frigate", 34, 18)).set("foe", fate="sunk"))
    assert not named(duel(ship("frigate", 34, 18)).set("me", fate="sunk"))


def test_enemies_share_a_squadron_out_between_them():
    foes = {"a": ship("galleon", 36, 14, 0), "b": ship("galleon", 24, 22, 180)}
    bench = Bench(table(black={"me": ship("sloop", 30, 18, 0)}, red=foes))
    risk = risk_of([each for each in threats_to(bench.battle, bench.state, "me") if each])
    assert len({each.target for each in risk.threats}) == 2
    assert 3.5 < risk.expected <= 4


@pytest.mark.parametrize(("shot", "blessed"), [("round", False), ("chain", False), ("grape", True)])
def test_a_salvo_s_odds_are_those_of_every_way_the_dice_can_fall(shot, blessed):
    firer = ship("frigate", 27, 14, 90, broadside=1, bow=2)
    bench = duel(ship("galleon", 31, 18, 45, hull=3, crew=3, speed=4), firer).acted("foe")
    bench.set("me", conditions=("blessed",) * blessed).activate("me")
    battle, salvo = bench.battle, volleys(bench.battle, bench.state, (shot,))
    assert len(salvo) == 2
    part = {"round": "hull", "chain": "speed", "grape": "crew"}[shot]

    def left(state, fires):
        if isinstance(roll := state.awaiting, Roll) and roll.purpose in ("volley", "critical"):
            falls = list(product(range(1, 7), repeat=roll.count))
            return sum(left(step(battle, state, Rolled(each))[0], fires) for each in falls) / len(falls)
        if fires and state.vessels["foe"].afloat:
            return left(step(battle, state, fires[0])[0], fires[1:])
        return getattr(state.vessels["foe"], part)

    salvo.reverse()  # the bow's dice first, so that a mast may fall before the broadside
    lost = getattr(bench["foe"], part) - left(bench.state, [each.fire for each in salvo])
    assert volley_losses(battle, bench.state, "foe", salvo).expected == pytest.approx(lost)
    one = volley_losses(battle, bench.state, "foe", salvo[:1])
    assert one.expected == pytest.approx(volley_odds(battle, bench.state, salvo[0]).expected)


def test_the_shaded_sea_agrees_with_the_query():
    battle, rng = kept("narrows"), Random(2)
    match = game.Match(battle, ["captain"] * 2, 3)
    while match.state.round < 2:
        match.submit(match.question().answer())
    state, chart = match.state, blank_chart(battle)
    for _ in charting(battle, state, enemies_of(battle, state, "black"), "widow", chart):
        pass
    pairs = []
    while len(pairs) < 60:
        column, row = (rng.randrange(2, size - 2) for size in chart.shape)
        pose = Pose((column + 0.5) * CELL, (row + 0.5) * CELL, state.vessels["widow"].pose.heading)
        clear = all(math.dist(pose.point, each.pose.point) > 5 for each in state.afloat())
        if clear and not battle.land.touches(battle.hull("widow", pose)):
            found = game.threats(battle, state, "widow", pose)
            pairs.append((chart[column, row], sum(replace(t.losses, most=99).expected for t in found)))
    assert 5 < sum(not exact for _, exact in pairs) < 55
    assert sum(bool(shaded) == bool(exact) for shaded, exact in pairs) >= 56
    assert sum(abs(shaded - exact) for shaded, exact in pairs) < 0.25 * sum(exact for _, exact in pairs)
