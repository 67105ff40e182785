from dataclasses import replace

import pytest

from game.match.match import Match
from game.model import inputs as i
from game.model.requests import AskBoard
from game.story.undone import events_undone, tell_undone
from tests.story.watching import decisions

OPENINGS = {
    i.Nominate: ("the draw of",),
    i.Activate: ("the activation of",),
    i.Move: ("the move by",),
    i.Fire: ("the volley from",),
    i.Ignite: ("the blowing up of",),
    i.Board: ("the boarding of",),
    i.Challenge: ("the challenge",),
    i.Pass: ("the end of the", "the choice by"),
}


def rewound(match):
    before = tuple(match.events)
    match.rewind()
    return tell_undone(match.battle, events_undone(before, match.events))


@pytest.mark.parametrize("sequencer", ["bag", "command"])
def test_every_decision_of_a_battle_is_named(narrows, sequencer):
    known, asked, kinds = 0, None, set()
    for match, _ in decisions(replace(narrows, sequencer=sequencer), 2):
        if asked:
            given = next(each for each in reversed(match.record().inputs) if isinstance(each, i.Decision))
            declined = isinstance(asked, AskBoard) and isinstance(given, i.Pass)
            openings = ("the last decision",) if declined else OPENINGS[type(given)]
            words = tell_undone(match.battle, match.events[known:])
            assert words.removeprefix("Took back ").startswith(openings), (given, words)
            assert len(words.split()) <= 24
            kinds.add(type(given))
        known, asked = len(match.events), match.state.awaiting
    assert kinds >= {i.Activate, i.Move, i.Fire}


def test_rewinds_in_a_row_each_say_their_own(narrows):
    match = Match(narrows, ["human"] * 2, 1, True, forced_dice=[6, 1], forced_cubes=["black"])
    for given in (i.Nominate(("widow",)), i.SinkVessel("cinder"), i.TriggerEvent("kraken"), i.SetWind(90)):
        match.submit(given)
    match.force_dice([6])
    assert [rewound(match) for _ in range(4)] == [
        "Took back the change of wind.",
        "Took back the calling up of the kraken.",
        "Took back the sinking of Cinder.",
        "Took back the draw of one cube by Black fleet.",
    ]


def test_a_ship_that_comes_back_is_named(matches):
    match = matches[0]
    loss = next(index for index, each in enumerate(match.events) if getattr(each, "fate", "") == "sunk")
    words = tell_undone(match.battle, match.events[loss - 2 : loss + 1])
    assert words.endswith(f", and the loss of {match.battle.name_of(match.events[loss].vessel)}.")
