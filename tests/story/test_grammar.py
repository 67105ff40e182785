"""Nothing may agree with the name of a fleet or a squadron, since its number is not known."""

import re
from dataclasses import replace

import pytest

from game.engine.readout import readout_of
from game.model import events as e
from game.model.battle import Sink
from game.story.recap import recap
from game.story.standing import fleet_standing, progress
from game.story.telling import tell
from game.story.undone import tell_undone
from game.story.why import why
from game.ui.battle.presenter.dice import ContestEvent, contest
from tests.grammar import NAMES, faults, renamed
from tests.story.watching import moments_of


@pytest.mark.parametrize(
    "words",
    [
        "Corsairs acts", "Corsairs's turn", "Corsairs’s turn", "Corsairs is next.", "Corsairs has scored",
        "Corsairs are allies", "Taken from the The Crown", "It sank. the Reavers won.", "a Corsairs cube",
    ],
)  # fmt: skip
def test_the_check_knows_a_fault(words):
    assert faults(words, ("Corsairs", "The Crown", "the Reavers"))


@pytest.mark.parametrize("names", NAMES)
def test_a_battle_is_told_grammatically_under_any_names(matches, names):
    for match in matches:
        battle, said = renamed(match.battle, names), set()
        past = moments_of(match.record().opening, match.events)
        for index, moment in enumerate(past):
            state, event = moment.before, moment.event
            told = tell(battle, state, event)
            said |= {told.line, told.caption, tell_undone(battle, [event])}
            if isinstance(event, ContestEvent):
                shown = contest(battle, event)
                said |= {shown.verdict, *(f"For {battle.name_of(b.fleet)} {b.role}" for b in shown.bids)}
                said |= {f"So {step}" for step in why(battle, state, event).working}
            if isinstance(event, e.ActivationEnded) and index % 5 == 0:
                said |= {recap(battle, past[:index], fleet) for fleet in battle.team_of}
        hunt = replace(battle, objectives=(Sink("red", "crows", 5),))
        for state in (past[0].before, match.state):
            readout = readout_of(battle, state)
            said |= {fleet_standing(battle, state, fleet, each) for fleet, each in readout.fleets.items()}
            said.add(progress(hunt, state, readout, 0).told)
        assert all(any(re.search(name, words) for words in said) for name in names)
        assert [words for words in said if faults(words, names)] == []
