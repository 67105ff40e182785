from dataclasses import replace

import pytest
import shapely

from game.geometry.legs import Leg
from game.match.match import Match
from game.model.battle import Presence
from game.model.inputs import Course, Move, Rolled, TriggerEvent
from game.model.requests import Roll
from game.model.state import Chore, Hazard
from game.rules.movement import allowance
from game.rules.sea_events import SEA_EVENTS
from game.story.rulebook import rule
from tests.support import Bench, ship, square, table

LASTING = [name for name in SEA_EVENTS if name not in ("wind_shift", "calm", "gale")]


def sea(round=2, **setting):
    return Bench(
        table(red={"a": ship("galleon", 20, 18)}, black={"z": ship("galleon", 44, 18)}, **setting), round
    )


def put(bench, kind, at, **more):
    numbers = bench.battle.numbers.events[kind]
    hazard = Hazard(f"{kind}:1", kind, at, numbers.radius, 2, 3, hull=numbers.hull, full_hull=numbers.hull)
    bench.state = replace(bench.state, hazards={hazard.id: replace(hazard, **more)})
    return bench


def always(bench, face):
    """Roll one face until somebody must decide."""
    events = bench.events
    while isinstance(roll := bench.state.awaiting, Roll):
        events = events + bench.give(Rolled((min(face, roll.sides),) * roll.count)).events
    bench.events = events
    return bench


def dice(bench, kind):
    return bench.battle.numbers.events[kind].dice


@pytest.mark.parametrize(("die", "wind"), [(3, 315), (4, 45)])
def test_the_wind_backs_or_veers(die, wind):
    assert sea().activate("a").give(TriggerEvent("wind_shift"), dice=(die,)).state.wind_from == wind


@pytest.mark.parametrize("weather", ["calm", "gale"])
def test_weather_lasts_to_the_end_of_next_round(weather):
    bench = sea().activate("a").give(TriggerEvent(weather))
    assert bench.end_phase().state.weather == weather
    assert bench.end_phase().state.weather == "fair"


@pytest.mark.parametrize("kind", LASTING)
def test_a_hazard_is_harmless_in_its_first_round_and_leaves_after_three_acts(kind):
    bench = Bench(
        table(red={"a": ship("galleon", 28, 18, hull=99)}, black={"z": ship("galleon", 32, 18, hull=99)})
    )
    always(bench.activate("a").give(TriggerEvent(kind)), 1)
    assert bench.state.hazards
    assert not always(bench.end_phase(), 6).seen("vessel_struck")
    acts = [bool(bench.seen("hazard_acted"))]
    for _ in range(3):
        acts.append(bool(always(bench.end_phase(), 6).seen("hazard_acted")))
    assert sum(acts) == 3
    assert not bench.state.hazards


def test_the_kraken_crushes_and_holds_what_is_in_reach():
    bench = always(put(sea(), "kraken", (25, 18)).end_phase(), 4)
    assert (bench["a"].hull, bench["z"].hull) == (15 - dice(bench, "kraken"), 15)
    assert bench.state.hazards["kraken:1"].solid
    assert allowance(bench.battle, bench.state, "a") == pytest.approx(7 * 0.5 / 2)


def test_a_kraken_with_nothing_in_reach_dives_and_marks_new_water():
    kraken = put(sea(), "kraken", (31, 18), risen=True).end_phase().state.hazards["kraken:1"]
    assert not kraken.risen
    assert kraken.at[0] < 31


def test_the_serpent_marks_a_damaged_vessel_and_bites_only_its_mark():
    bench = always(put(sea(), "serpent", (26, 18), quarry="z").set("z", hull=14).end_phase(), 6)
    assert (bench["a"].hull, bench["z"].hull, bench.state.hazards["serpent:1"].quarry) == (15, 14, "z")
    assert always(bench.end_phase(), 6)["z"].hull == 14 - dice(bench, "serpent")


def test_the_leviathan_shoves_hulls_aside_but_not_onto_land():
    bench = put(sea(sea={"islands": (square(22, 10, 24, 26),)}), "leviathan", (19, 5), heading=180, length=22)
    assert always(bench.end_phase(), 5)["a"].hull == 15 - dice(bench, "leviathan")
    assert bench["a"].pose.x == pytest.approx(21.1, abs=0.03)


def test_the_maelstrom_drags_and_turns_and_harms_only_in_its_eye():
    bench = put(sea(), "maelstrom", (26, 18)).end_phase()
    assert (bench["a"].pose, bench["a"].hull) == (pytest.approx((22, 18, 30)), 15)
    assert always(put(sea(), "maelstrom", (22, 18)).end_phase(), 6)["a"].hull < 15


def test_a_squall_tears_rigging_puts_out_fires_and_drifts():
    bench = always(
        put(sea(), "squall", (20, 18))
        .set("a", conditions=("fire",))
        .run(Chore("hazard", "squall:1"), Chore("sequence")),
        6,
    )
    assert (bench["a"].speed, bench["a"].conditions) == (4, ())
    assert bench.state.hazards["squall:1"].at == pytest.approx((20, 22))


def test_the_ghost_ship_frightens_crews():
    bench = always(put(sea(), "ghost_ship", (10, 18), heading=90, length=16).end_phase(), 6)
    assert (bench["a"].hull, bench["a"].crew, bench["a"].conditions) == (15, 6, ("shaken",))


def test_st_elmos_fire_blesses_whoever_reaches_it():
    bench = (
        put(sea(), "st_elmos_fire", (20, 11), risen=True)
        .activate("a")
        .give(Move((Course("a", (Leg(2.5),)),)))
    )
    assert (bench["a"].conditions, bench.state.hazards) == (("blessed",), {})


@pytest.mark.parametrize(("sequencer", "phase"), [("bag", "activations"), ("command", "end")])
def test_a_special_cube_wakes_a_monster_but_under_command_it_waits_for_the_end(sequencer, phase):
    battle = sea(sea={"presences": (Presence("kraken:1", "kraken", (32, 5)),)}, rounds=2).battle
    battle = replace(battle, sequencer=sequencer, rules=replace(battle.rules, special_cubes=20))
    match = Match(battle, ["random", "random"], seed=1)
    match.play_out()
    now, acts = None, []
    for event in match.events:
        now = event.phase if event.type == "phase_started" else now
        acts += [now] * (event.type == "hazard_acted")
    assert acts == [phase]


@pytest.mark.parametrize("name", LASTING)
def test_events_appear_on_open_water(name):
    # The glow must keep clear of hulls too, and so makes do with its own radius.
    island, offing = square(25, 8, 39, 28), 2 if name == "st_elmos_fire" else 4
    for seed in range(6):
        match = Match(sea(sea={"islands": (island,)}).battle, ["human"] * 2, seed, referee=True)
        marked = [event.hazard for event in match.submit(TriggerEvent(name)) if event.type == "hazard_marked"]
        assert min(shapely.Polygon(island).distance(shapely.Point(each.at)) for each in marked) >= offing


def test_an_empty_list_of_events_shifts_the_wind_as_the_rule_says():
    bench = sea(sea={"events": ()}).run(Chore("event"), Chore("sequence"), dice=(6,))
    assert bench.state.wind_from == 45
    assert "if that is empty, the wind shifts" in rule("triggers", bench.battle.numbers).text
