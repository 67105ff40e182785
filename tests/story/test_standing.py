"""Who is winning, and the score taken apart."""

from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from game.data import EXAMPLE_SAVES
from game.engine.readout import readout_of
from game.engine.step import opening
from game.files.save.saves import read_save
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.model import events as e
from game.model.apply import apply
from game.model.battle import Escort, Hold, Sink
from game.story.reckoning import reckon
from game.story.standing import fate, goal_name, leaders, progress, ring_words, why_withdrawn
from tests.kept import two_against_two
from tests.support import states_of

TESTS = Path(__file__).parents[1]
OLD = [*sorted(TESTS.glob("releases/*/saves/*")), TESTS / "files/save/fixtures/format-1.blindtide"]
SOURCES = [
    "narrows",
    "two-flags",
    "four-winds",
    "convoy",
    "leviathan-hunt",
    *OLD,
    *sorted(EXAMPLE_SAVES.iterdir()),
]
every_record = pytest.mark.parametrize("source", SOURCES, ids=lambda source: Path(source).stem)


@cache
def record_of(source):
    if isinstance(source, Path):
        return read_save(source)
    battle = load_battle(source)
    match = Match(battle, ["ensign"] * len(battle.fleets), 2)
    match.play_out()
    return match.record()


@every_record
def test_the_parts_of_a_score_add_up_to_it(source):
    record = record_of(source)
    reckoning, last, prizes = reckon(record), record.events[-1], Counter()
    for event in record.events:
        if isinstance(event, e.VesselLost) and event.fate in ("sunk", "taken"):
            prizes[event.by] += record.battle.ships[event.vessel].points
    for fleet, total in reckoning.totals.items():
        assert sum(part.points[fleet] for part in reckoning.parts) == total
        assert reckoning.parts[0].points[fleet] == prizes[fleet]
        assert len(reckoning.lost[fleet]) == record.state.round + 1
    if isinstance(last, e.BattleEnded):
        assert reckoning.totals == last.scores
    for event in record.events:
        if isinstance(event, e.FleetWithdrew):
            assert reckoning.lost[event.fleet][-1] == event.lost


@every_record
def test_a_ring_is_scored_by_the_fleet_shown_to_hold_it(source):
    record = record_of(source)
    readout = record.readouts[0]
    for count, (state, event) in enumerate(zip(states_of(record), record.events, strict=False)):
        readout = readout.updated(record.readouts, count, state)
        assert readout.holds == readout_of(record.battle, state).holds
        if isinstance(event, e.PointsScored) and event.kind == "hold":
            assert readout.holds[event.objective].holder == event.fleet


def test_allies_hold_a_ring_together_and_a_tie_gives_it_to_nobody():
    rings = Hold((14, 16), 7, 2), Hold((14, 19), 4, 2), Hold((40, 5), 3, 1), Hold((14, 28), 2, 3)
    battle = replace(two_against_two(), objectives=rings)
    holds = readout_of(battle, opening(battle)).holds
    each = battle.ships["widow"].points
    assert [ring_words(battle, ring, holds[index]) for index, ring in enumerate(rings)] == [
        ("Black holds: 2 a round", f"{2 * each} v {each}"),
        ("Contested", f"{each} v {each}"),
        ("Hold: 1 a round", ""),
        ("Green holds: 3 a round", ""),
    ]
    assert len({goal_name(battle, index) for index in range(4)}) == 4


def test_an_escort_and_a_hunt_are_followed():
    goals = Escort("black", ("widow", "swan"), "E", 5), Sink("black", "cinder", 6), Sink("red", "widow", 6)
    battle = replace(two_against_two(), objectives=goals)
    state = opening(battle)

    def shown():
        return [progress(battle, state, readout_of(battle, state), n).wordings[0] for n in range(3)]

    assert shown() == ["0 of 2 safe", "bounty 6", "bounty 6"]
    state = apply(state, e.VesselLost("black", "widow", "widow", "escaped", (0, 0), ""))
    state = apply(state, e.VesselLost("red", "cinder", "cinder", "sunk", (0, 0), "black"))
    assert shown() == ["1 of 2 safe", "sunk", "got away"]


def test_a_fleet_that_concedes_is_not_ahead_and_is_not_said_to_be_beaten(narrows):
    state = opening(narrows)
    assert leaders(narrows, state, readout_of(narrows, state)) == ()
    state = replace(state, scored={"red": 9})
    readout, event = readout_of(narrows, state), e.FleetWithdrew("red", 0, 38, conceded=True)
    red = readout.fleets["red"]
    assert leaders(narrows, state, readout) == ("red",)
    assert why_withdrawn(event, red) == "The fight is given up"
    assert why_withdrawn(replace(event, lost=30, conceded=False), red) == "With 30 of 38 points lost"
    state = apply(apply(state, event), e.VesselLost("red", "cinder", "cinder", "withdrawn", (0, 0), ""))
    assert leaders(narrows, state, readout) == ("black",)
    assert (fate(state, "red", red), fate(state, "red", replace(red, lost=30))) == ("conceded", "conceded")
