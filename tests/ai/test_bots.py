from dataclasses import replace
from random import Random
from typing import get_args

import numpy as np
import pytest

from game.ai import BOTS
from game.ai.distances import sailing_to
from game.ai.foresight import Imagined
from game.ai.hint import explain, hint
from game.ai.routes import Goal
from game.engine.targets import best_volley
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import load_battle
from game.geometry.capsule import gap
from game.match.match import Match
from game.model.battle import Escort, Hold
from game.model.inputs import Board, Fire, Move, Pass
from game.model.requests import Roll
from game.model.ships import Trait
from game.model.state import Chore, Hazard
from game.rules.sea_events import marked_area
from tests.support import Bench, ship, square, table

THINKERS = ["captain", "admiral"]


def decide(bench, level):
    return BOTS[level](bench.battle, bench.state, Random(1))


@pytest.mark.parametrize("level", ["ensign", *THINKERS])
def test_it_brings_a_broadside_to_bear(level):
    bench = Bench(table(red={"a": ship("frigate", 20, 18, 90)}, black={"z": ship("frigate", 31, 18)}))
    bench.acted("z").activate("a")
    bench.give(decide(bench, level))
    assert best_volley(bench.battle, bench.state).fire.battery != "bow"


@pytest.mark.parametrize("level", THINKERS)
def test_it_rakes_when_it_can(level):
    hulk = ship("galleon", 30, 17, speed=0, broadside=0, bow=0)
    bench = Bench(table(red={"a": ship("frigate", 24, 24, 90)}, black={"z": hulk}))
    bench.acted("z").activate("a")
    bench.give(decide(bench, level))
    assert "raking" in dict(best_volley(bench.battle, bench.state).dice_modifiers)


@pytest.mark.parametrize("level", THINKERS)
def test_it_gets_clear_of_a_marked_danger(level):
    fleets = {"red": {"a": ship("frigate", 20, 18, 90)}, "black": {"z": ship("frigate", 57, 33)}}
    bench = Bench(table(**fleets, objectives=(Hold((21, 18), 3, 1),)), round=2)
    kraken = Hazard("kraken:1", "kraken", (21, 18), 1.6, 2, 3, hull=8, full_hull=8)
    bench.state = replace(bench.state, hazards={kraken.id: kraken})
    bench.activate("a").give(decide(bench, level))
    assert gap(marked_area(bench.battle, bench.state, kraken), bench.battle.hull("a", bench["a"].pose)) > 0


@pytest.mark.parametrize(("crew", "boards"), [(1, True), (9, False)])
def test_the_captain_boards_only_the_weaker(crew, boards):
    bench = Bench(
        table(red={"a": ship("frigate", 20, 18)}, black={"z": ship("frigate", 21.6, 18, crew=crew)})
    )
    assert decide(bench.run(Chore("board", "red")), "captain") == (Board("a", "z") if boards else Pass())


def test_the_captain_finds_its_way_out_of_a_bay():
    bay = ((14, 8), (30, 8), (30, 28), (14, 28), (14, 25), (27, 25), (27, 11), (14, 11))
    fleets = {
        "red": {"a": ship("frigate", 20, 18, 90)},
        "black": {"z": ship("frigate", 3, 3, speed=0, broadside=0, bow=0)},
    }
    battle = table(
        **fleets, rounds=16, sea={"islands": (bay,)}, objectives=(Escort("red", ("a",), "E", 5, 1),)
    )
    assert Match(battle, ["captain", lambda *_: Pass()]).play_out().reason == "objective"


@pytest.mark.parametrize("level", ["ensign", *THINKERS])
def test_it_rounds_a_thin_spit_to_reach_an_enemy_just_beyond(level):
    fleets = {"red": {"a": ship("frigate", 24, 6, 90)}, "black": {"z": ship("frigate", 34, 6, 270, speed=0)}}
    match = Match(table(**fleets, rounds=9, sea={"islands": (square(30, 0, 30.6, 28),)}), [level] * 2)
    match.play_out()
    assert any(event.type == "volley_fired" and event.vessel == "a" for event in match.events)


@pytest.mark.parametrize("level", ["ensign", *THINKERS])
def test_it_goes_round_a_reef_and_stays_in_the_ring(level):
    fleets = {"red": {"a": ship("galleon", 8, 18, 90)}, "black": {"z": ship("frigate", 55, 3, speed=0)}}
    battle = table(**fleets, sea={"reefs": (square(17, 15, 20, 21),)}, objectives=(Hold((30, 18), 6, 2),))
    match = Match(battle, [level] * 2)
    match.play_out()
    assert match.state.scored["red"] >= (6 if level == "ensign" else 8)
    assert not any(event.type == "vessel_struck" for event in match.events)


def test_a_route_costs_more_against_the_wind_and_facing_away():
    bench = Bench(table(red={"a": ship("frigate", 30, 18)}, black={"z": ship("frigate", 3, 3)}))

    def cost(edge, heading):
        pose = (np.array([part], np.float32) for part in (30, 18, heading))
        return sailing_to(bench.battle, bench.state, bench["a"], Goal(edge, 3), *pose)[0]

    assert cost("S", 180) == pytest.approx(15, abs=2)
    assert cost("N", 45) > cost("S", 135) + 2
    assert cost("S", 0) > cost("S", 180) + 10


def test_the_captain_goes_round_an_island_to_fight():
    fleets = {"red": {"a": ship("frigate", 14, 14, 90)}, "black": {"z": ship("frigate", 46, 14, 270)}}
    match = Match(table(**fleets, sea={"islands": (square(24, 0, 36, 24),)}), ["captain"] * 2)
    match.play_out()
    assert any(event.type == "volley_fired" for event in match.events)


@pytest.mark.parametrize("battle", [lambda: load_battle("real-coast"), lambda: generate_battle(7, 3)])
def test_captains_come_to_blows_on_any_coast(battle):
    battle = battle()
    match = Match(battle, ["captain"] * len(battle.fleets), seed=2)
    match.play_out()
    assert sum(event.type == "volley_fired" for event in match.events) > 20


@pytest.mark.parametrize("sequencer", ["bag", "command"])
def test_the_captain_beats_random(sequencer):
    battle = load_battle("first-blood", sequencer=sequencer)
    assert [Match(battle, ["random", "captain"], seed).play_out().winner for seed in range(3)] == [
        "black"
    ] * 3


_LEAST = {
    "length": 0.5,
    "beam": 0.2,
    "speed": 0,
    "turn_radius": 0.5,
    "hull": 1,
    "crew": 1,
    "broadside": 0,
    "bow": 0,
    "points": 0,
}
_MOST = {
    "length": 9,
    "beam": 9,
    "speed": 60,
    "turn_radius": 60,
    "hull": 200,
    "crew": 60,
    "broadside": 40,
    "bow": 40,
    "points": 1000,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(8))
def test_every_level_copes_with_the_most_extreme_classes(seed):
    rng = Random(seed)

    def odd(kind, x, y):
        numbers = {key: rng.choice((_LEAST, _MOST))[key] for key in _LEAST}
        numbers["length"] = 1 if kind == "sloop" else numbers["length"]
        numbers["beam"] = min(numbers["beam"], numbers["length"])
        return ship(kind, x, y, rng.uniform(0, 360), traits=tuple(rng.sample(get_args(Trait), 2)), **numbers)

    red = {"a": odd("frigate", 22, 9), "b": odd("sloop", 22, 22)}
    black = {"z": odd("frigate", 33, 9), "y": odd("sloop", 30, 22)}
    battle = replace(table(red=red, black=black, rounds=2), sequencer=("bag", "command")[seed // 4])
    assert Match(battle, [list(BOTS)[seed % 4], "captain"], seed).play_out()


def test_imagined_dice_run_evenly_through_their_faces():
    assert sorted(Imagined(3).outcome(Roll(6, "volley")).faces) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("sequencer", ["bag", "command"])
def test_every_decision_of_a_battle_can_be_explained_in_a_line(sequencer):
    match, kinds = Match(load_battle("first-blood", sequencer=sequencer), ["captain"] * 2, seed=3), set()
    while not match.over:
        decision = match.question().answer()
        line = explain(match.battle, match.state, decision)
        assert line.endswith(".") and ": " in line and len(line) < 150
        kinds.add(type(decision))
        match.submit(decision)
    assert kinds >= {Move, Fire}


def test_a_hint_is_legal_and_leaves_the_dice_alone():
    match = Match(load_battle("first-blood"), ["human"] * 2, seed=1)
    before = match.record()
    decision, _ = hint(match.battle, match.state)
    assert (hint(match.battle, match.state)[0], match.record()) == (decision, before)
    assert match.submit(decision)


@pytest.mark.parametrize("level", ["ensign", *THINKERS])
def test_a_scattered_squadron_gets_its_orders_in_a_large_battle(level):
    bench = Bench(load_battle("grand-battle"))
    lead, _, stray = next(unit for unit in bench.battle.units.values() if len(unit.berths) == 3).berths
    bench.set(stray.id, pose=stray.pose._replace(x=lead.pose.x + 35)).activate(bench[lead.id].unit)
    assert bench.give(decide(bench, level)).events
