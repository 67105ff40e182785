"""Allies and reinforcements."""

from dataclasses import replace

import pytest

import game
from game.engine.targets import volleys
from game.files.scenario.loading import parse_scenario
from game.files.scenario.writing import scenario_text
from game.geometry.capsule import gap
from game.geometry.legs import Leg
from game.model.battle import Hold, Sink
from game.model.inputs import Course, Fire, Ignite, IllegalInput, Move, Pass, SinkVessel
from game.rules.boarding import boardings
from game.rules.victory import scores
from tests.support import Bench, ship, table

SCENARIO = """
name = "Company"
rounds = 5
rules = { special_cubes = 0 }
sea = { width = 90, height = 60, wind_from = "N" }
zones = [
  { id = "w", area = [2, 2, 14, 30], heading = "S" },
  { id = "e", area = [76, 2, 88, 30], heading = "S", initiative = true },
  { id = "m", area = [40, 2, 52, 30], heading = "S" },
]
[[fleets]]
id = "red"
zone = "w"
team = "The League"
units = [{ name = "A", class = "frigate" }]
[[fleets]]
id = "blue"
zone = "e"
team = "the league"
units = [{ name = "B", class = "galleon", arrives = 3 }]
[[fleets]]
id = "black"
zone = "m"
units = [{ name = "Y", class = "frigate", speed = 0 }, { name = "Z", class = "sloop", arrives = 2 }]
"""


def allies(red=None, white=None, black=None, **more):
    fleets = {
        "red": red or {"a": ship("frigate", 10, 10)},
        "white": white or {"b": ship("frigate", 11.6, 10)},
        "black": black or {"z": ship("galleon", 50, 30)},
    }
    battle = table(**fleets, **more)
    return Bench(
        replace(battle, fleets=tuple(replace(f, team="" if f.id == "black" else "x") for f in battle.fleets))
    )


def idler(battle, state, rng):
    return Pass() if state.awaiting.type == "orders" else game.choices(battle, state)[0]


def test_allies_never_fire_on_board_ram_or_blow_up_for_each_other():
    bench = allies(red={"a": ship("frigate", 10, 10, traits=("fireship",))}).activate("a")
    assert (volleys(bench.battle, bench.state), boardings(bench.battle, bench.state, "red")) == ([], ())
    for order, reason in ((Fire("a", "starboard", "b"), "own side"), (Ignite("a"), "No enemy")):
        with pytest.raises(IllegalInput, match=reason):
            bench.give(order)
    bench = allies(red={"a": ship("frigate", 3, 10, 90, traits=("ram",))}).activate("a")
    assert bench.give(Move((Course("a", (Leg(9),)),))).seen("activation_ended")
    assert gap(*(bench.battle.hull(each, bench[each].pose) for each in "ab")) >= 1


def test_a_blast_that_sinks_an_ally_scores_for_the_enemy():
    red, black = {"a": ship("frigate", 10, 10, traits=("fireship",))}, {"z": ship("galleon", 7, 10)}
    bench = (
        allies(red=red, black=black).set("b", hull=1).activate("a").give(Ignite("a"), dice=(6,) + (1,) * 11)
    )
    assert scores(bench.battle, bench.state) == {"red": 0, "white": 0, "black": 14}


def test_allies_add_their_points_in_a_ring_and_at_the_end():
    bench = allies(black={"z": ship("galleon", 16, 10)}, objectives=(Hold((12, 10), 6, 2),), rounds=1)
    bench.state = replace(bench.state, scored={"white": 3, "black": 4})
    (ended,) = bench.end_phase().seen("battle_ended")
    assert (ended.scores, ended.winner, ended.winners) == (
        {"red": 2, "white": 3, "black": 4},
        "white",
        ("red", "white"),
    )
    assert bench.state.result.winners == ended.winners


def test_an_ally_that_has_withdrawn_still_wins_by_its_objective():
    bench = allies(
        black={"z": ship("galleon", 50, 30), "y": ship("galleon", 40, 30)},
        objectives=(Sink("red", "z", 1, True),),
    )
    assert not bench.set("a", fate="sunk").end_phase().state.over
    result = bench.set("z", fate="sunk").end_phase().state.result
    assert (result.reason, result.winners) == ("objective", ("red", "white"))


@pytest.mark.parametrize("sequencer", ["bag", "command", "classic", "alternate", "draw"])
def test_a_reinforcement_has_no_cube_until_its_round(sequencer, tmp_path):
    match = game.Match(replace(parse_scenario(SCENARIO), sequencer=sequencer), [idler] * 3)
    match.play_out()
    rounds = [dict(event.units) for event in match.events if event.type == "round_started"]
    assert [(each["blue"], each["black"]) for each in rounds[:3]] == [
        ((), ("y",)),
        ((), ("y", "z")),
        (("b",), ("y", "z")),
    ]
    bags = [event.cubes.get("blue", 0) for event in match.events if event.type == "bag_filled"]
    assert bags == ([0, 0, 1, 1, 1] if sequencer in ("bag", "draw") else [])
    challenges = [{e.challenger, e.holder} for e in match.events if e.type == "challenge_rolled"]
    assert {"red", "blue"} not in challenges
    assert bool(challenges) == (sequencer == "command")
    game.save_match(match, tmp_path / "a")
    assert game.load_match(tmp_path / "a").events == match.events


@pytest.mark.parametrize("sequencer", ["bag", "command", "classic", "alternate", "draw"])
def test_a_fleet_with_units_to_come_stays_in_play_even_on_an_empty_sea(sequencer):
    text = SCENARIO.replace("arrives = 2", "arrives = 4")
    match = game.Match(replace(parse_scenario(text), sequencer=sequencer), ["human"] * 3, referee=True)
    for vessel in "ay":
        match.submit(SinkVessel(vessel))
    assert (match.state.round, match.state.in_play) == (3, ("blue", "black"))


def test_a_reinforcement_whose_place_is_taken_comes_on_beside_it():
    text = SCENARIO.replace("speed = 0", "speed = 0, at = [46, 9]").replace(
        "arrives = 2", "arrives = 2, at = [46, 9]"
    )
    match = game.Match(parse_scenario(text), [idler] * 3)
    match.play_out()
    arrived = next(event for event in match.events if event.type == "unit_arrived")
    there = match.battle.hull("y", match.state.vessels["y"].pose)
    assert (
        0
        <= min(
            gap(match.battle.hull(*each), there) for each in zip(arrived.vessels, arrived.poses, strict=True)
        )
        < 1
    )


def test_teams_and_arrivals_are_written_as_they_were_read():
    battle = parse_scenario(SCENARIO)
    assert battle.teams == (("red", "blue"), ("black",))
    assert parse_scenario(scenario_text(battle)) == battle


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('zone = "m"', 'zone = "m"\nteam = "THE LEAGUE"', "every fleet is in one team"),
        ("arrives = 3", "arrives = 6", "B would arrive in round 6, but the last is round 5"),
        ("arrives = 3", "arrives = 0", "must be at least 1"),
        (
            "rounds = 5",
            'objectives = [{ kind = "sink", fleet = "red", unit = "B", points = 1 }]',
            "enemy unit",
        ),
    ],
)
def test_a_mistake_in_company_is_named(old, new, cause):
    with pytest.raises(game.FileError, match=cause):
        parse_scenario(SCENARIO.replace(old, new))
