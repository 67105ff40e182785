from dataclasses import replace
from functools import reduce

import pytest

from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.match.saving import load_match, save_match
from game.model.apply import apply
from game.model.battle import Escort
from game.model.inputs import Challenge, Concede, IllegalInput, SinkVessel
from game.model.state import with_place_of
from game.rules.units import ready_units
from game.story.telling import tell
from game.story.why import why
from tests.kept import kept, two_against_two
from tests.story.watching import moments_of
from tests.support import Bench, ship, table


def test_the_conceder_loses_though_ahead_and_no_referee_is_named(tmp_path):
    match = Match(kept("narrows"), ["human"] * 2, 1)
    match.submit(SinkVessel("cinder"))
    before, events = match.state, match.submit(Concede("black"))
    assert events[-1].scores["black"] > events[-1].scores["red"]
    assert (match.result.winner, match.result.reason) == ("red", "withdrawal")
    told = [tell(match.battle, each.before, each.event) for each in moments_of(before, events)]
    assert [each.line for each in told if not each.minor] == [
        "Black fleet conceded, and left the battle.",
        "Victory to Red fleet. Black fleet conceded.",
    ]
    assert "may concede" in why(match.battle, before, events[0]).working[0]
    save_match(match, tmp_path / "over.blindtide")
    assert load_match(tmp_path / "over.blindtide").record() == match.record()
    match.rewind()
    assert match.state.in_play == before.in_play and not match.state.conceded


@pytest.mark.parametrize("sequencer", ["bag", "command", "classic", "alternate", "draw"])
def test_a_battle_goes_on_whenever_a_third_fleet_concedes(sequencer, tmp_path):
    battle = replace(load_battle("three-crowns"), sequencer=sequencer, rounds=2)
    played = Match(battle, ["random"] * 3, 1)
    for step in range(21):
        match = Match.resume(played.record())
        fleet = match.state.awaiting.fleet if step % 2 else battle.fleets[step % 3].id
        match.submit(Concede(fleet))
        if step % 5 == 0:
            save_match(match, tmp_path / "on.blindtide")
            saved, match = match, load_match(tmp_path / "on.blindtide")
            assert match.state == saved.state
        while not match.over:
            state = match.state
            assert state.awaiting.fleet != fleet
            if state.awaiting.type == "nominate":
                assert all(state.turn.bag[f] >= len(ready_units(battle, state, f)) for f in state.in_play)
            match.submit(match.question().answer())
        assert fleet not in match.result.winners
        assert with_place_of(reduce(apply, match.events, match.record().opening), match.state) == match.state
        played.submit(played.question().answer())


def test_the_initiative_passes_from_a_holder_that_concedes():
    match = Match(replace(load_battle("three-crowns"), sequencer="command"), ["human"] * 3, 1)
    holder, heir = match.state.turn.holder, match.state.awaiting.fleet
    match.submit(Challenge())
    match.submit(Concede(holder))
    assert match.state.awaiting.holder == heir != match.state.awaiting.fleet
    rolls = [event for event in match.submit(Challenge()) if event.type == "challenge_rolled"]
    assert [roll.holder for roll in rolls] == [heir]


def test_an_ally_fights_on_and_the_conceders_reinforcements_never_come():
    battle = two_against_two(widow=2)
    match, fleet = Match(battle, ["random"] * 4, 1), battle.units["widow"].fleet
    match.submit(Concede(fleet))
    assert not match.over
    for wrong in (fleet, "nobody"):
        with pytest.raises(IllegalInput):
            match.submit(Concede(wrong))
    match.play_out()
    assert match.state.round > 1 and not any(event.type == "unit_arrived" for event in match.events)


def test_a_fleet_that_got_ships_away_and_then_conceded_cannot_win_on_points():
    battle = table(
        red={"a": ship("frigate", 10, 3), "b": ship("frigate", 10, 20)},
        black={"x": ship("frigate", 30, 20)},
        white={"y": ship("frigate", 50, 20)},
        objectives=(Escort("red", ("a",), "N", 5),),
        rounds=2,
    )
    state = Bench(battle).end_phase().give(Concede("red")).end_phase().state
    assert state.scored == {"red": 5} and state.over and "red" not in state.result.winners
