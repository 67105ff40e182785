from fractions import Fraction
from itertools import product

import pytest

from game.model.inputs import Activate, Challenge, IllegalInput, Pass
from game.model.requests import AskChallenge, Roll
from game.sequencers.odds import challenge_odds
from game.sequencers.protocol import Cue
from tests.sequencers.club import Club


def unchallenged(**setting):
    club = Club("command", **setting)
    while isinstance(club.now, AskChallenge):
        club.decide(Pass())
    return club


def play_round(club):
    """Everyone activates all they may. Returns the fleets in the order of their activations."""
    while club.now is not Cue.DONE:
        if club.now is Cue.ACT:
            club.go()
        else:
            club.decide(Pass() if isinstance(club.now, AskChallenge) else club.now.options[0])
    return "".join(unit[0] for unit, _ in club.acted())


def test_c1_c11_c13_events_come_before_the_challenge():
    club = Club("command", rules={"special_cubes": 3}, a=2, b=2)
    assert club.now == Roll(3, "specials")
    assert club.roll(2, 1, 6).now is Cue.TRIGGER
    assert club.go().now is Cue.TRIGGER
    assert club.go().now == AskChallenge("b", "a", 3, 3, 1)
    assert not club.seen("initiative_set")


def test_c2_c3_example_command_4_activates_four_before_the_other_fleet():
    assert play_round(unchallenged(command={"a": 4, "b": 2}, a=6, b=5)) == "aaaabbaabbb"


@pytest.mark.parametrize(("command", "allowance"), [(0, 2), (1, 2), (2, 2), (5, 5)])
def test_c2_c8_the_allowance_is_at_least_two(command, allowance):
    (started,) = unchallenged(command={"a": command}, a=6, b=6).seen("player_turn_started")
    assert (started.command, started.allowance) == (command, allowance)


def test_c4_the_last_activator_hands_over_the_initiative():
    for units, holder in (({"a": 3, "b": 1}, "a"), ({"a": 4, "b": 1}, "b")):
        club = unchallenged(**units)
        play_round(club)
        assert club.next_round().now.holder == holder
        assert club.decide(Pass()).turn.order[0] == holder


def test_c5_c10_round_1_goes_by_zone_or_else_by_roll():
    assert Club("command", holder="b", a=2, b=2).now.holder == "b"
    assert Club("command", holder="", a=2, b=2).roll(3, 3, 2, 5).now.holder == "b"


@pytest.mark.parametrize(("dice", "first"), [((5, 4), "a"), ((6, 4), "b"), ((1, 6), "a")])
def test_c6_the_holder_wins_ties(dice, first):
    club = Club("command", a=2, b=2).decide(Challenge()).roll(*dice)
    assert club.now.fleet == club.turn.order[0] == first
    assert club.seen("challenge_rolled")[0].won is (first == "b")


@pytest.mark.parametrize(
    ("round", "wins"),
    [
        (1, (0, 1, 3, 6, 10, 15, 21, 26, 30)),
        (6, (0, 1, 3, 6, 10, 15, 21, 26, 30)),
        (7, (0, 0, 1, 3, 6, 10, 15, 21, 26)),
    ],
)
def test_c7_challenges_won_out_of_36(round, wins):
    for difference, expected in zip(range(-4, 5), wins, strict=True):
        won = 0
        for dice in product(range(1, 7), repeat=2):
            club = Club("command", command={"a": 5, "b": 5 + difference}, a=2, b=2).next_round(round)
            ask = club.now
            won += club.decide(Challenge()).roll(*dice).turn.order[0] == "b"
        assert won == expected
        assert challenge_odds(ask.command, ask.holder_command, ask.bonus) == Fraction(expected, 36)


def test_c8_a_fleet_may_stop_after_one_but_may_not_pass():
    club = unchallenged(a=4, b=4)
    with pytest.raises(IllegalInput, match="cannot end yet"):
        club.decide(Pass())
    with pytest.raises(IllegalInput, match="no half cube"):
        club.decide(Activate("a1", half=True))
    assert club.act("a1").decide(Pass()).now.fleet == "b"


def test_c8_the_allowance_is_fixed_at_the_start_of_the_player_turn():
    club = unchallenged(command={"a": 4}, a=6, b=2).act("a1")
    club.sides[0] = type(club.sides[0])("a", 1, club.sides[0].units)
    assert play_round(club) == "aaaabbaa"


def test_c9_a_fleet_with_no_ready_unit_is_skipped():
    club = unchallenged(command={"a": 2}, a=5, b=1)
    assert play_round(club) == "aabaaa"
    assert [event.fleet for event in club.seen("player_turn_started")] == list("abaa")


def test_c11_a_failed_challenge_is_free_and_offered_once():
    club = Club("command", a=4, b=4).decide(Challenge()).roll(1, 6)
    assert play_round(club) == "aaabbbab"
    assert len(club.seen("challenge_rolled")) == 1


def test_c12_play_rotates_and_the_initiative_passes_to_the_next_in_play():
    club = unchallenged(command=dict.fromkeys("abcd", 2), holder="c", a=2, b=2, c=2, d=2)
    assert play_round(club) == "ccddaabb"
    assert club.sink("c1", "c2").next_round().now.holder == "d"


@pytest.mark.parametrize(("dice", "order"), [((5, 5, 2), "cab"), ((5, 6, 2), "abc"), ((4, 4, 3), "bca")])
def test_c12_the_holder_rolls_once_and_ties_go_to_the_earlier_challenger(dice, order):
    club = Club("command", holder="b", a=2, b=2, c=2)
    assert club.now.fleet == "c"
    club.decide(Challenge()).decide(Challenge()).roll(*dice)
    assert "".join(club.turn.order) == order
    rolled = club.seen("challenge_rolled")
    assert {event.holder_die for event in rolled} == {dice[2]}
    assert [event.challenger for event in rolled if event.won] == ([] if order[0] == "b" else [order[0]])


def test_must_activate_two():
    club = unchallenged(rules={"must_activate_two": True}, a=4, b=4).act("a1")
    assert not club.now.may_stop
    assert club.act("a2").now.may_stop


def test_failed_challenge_penalty_lasts_the_round():
    club = Club("command", command={"b": 4}, rules={"failed_challenge_penalty": 1}, a=1, b=5)
    play_round(club.decide(Challenge()).roll(1, 6))
    assert {e.allowance for e in club.seen("player_turn_started") if e.fleet == "b"} == {3}
    play_round(club.next_round())
    assert {e.allowance for e in club.seen("player_turn_started") if e.fleet == "b"} == {4}


def test_classic_plays_whole_fleets_in_a_fixed_order():
    club = Club("classic", holder="b", a=3, b=4)
    assert play_round(club) == "bbbbaaa"
    assert play_round(club.next_round()) == "bbbbaaa"
    assert not club.seen("player_turn_started")
