"""Command's house rules and the baselines, in the engine and in every kind of words."""

import re
from dataclasses import replace

import pytest

from game import Match
from game.engine.readout import readout_of
from game.model.numbers import HouseRules
from game.model.turn_events import TurnEvent
from game.story.commentary import comment
from game.story.paper.sheet import sheet_html, takeaway_html
from game.story.rulebook import rule, rulebook
from game.story.statistics import summarise
from game.story.telling import tell
from game.story.why import why
from tests.kept import kept
from tests.story.watching import moments_of

HOUSE = HouseRules(round_bonus=0, late_round_bonus=4, late_round=2, least_allowance=5)


def played(sequencer, rules=HOUSE):
    battle = replace(kept("first-blood", sequencer=sequencer), rules=rules, rounds=3)
    match = Match(battle, ["captain", "captain"], 2)
    match.play_out()
    return battle, match.record()


def test_command_plays_and_explains_by_its_house_rules():
    battle, record = played("command")
    bonuses = {}
    for moment in moments_of(record.opening, record.events):
        event, before = moment.event, moment.before
        if event.type == "challenge_rolled":
            bonuses[before.round] = event.bonus
            assert readout_of(battle, before).bonus == event.bonus
            assert "adds nothing in round 1, and 4 from round 2" in why(battle, before, event).rules[1].text
        if event.type == "player_turn_started":
            assert event.allowance == 5
            assert why(battle, before, event).working[0].startswith("The higher of 5 and")
    assert bonuses == {1: 0, 2: 4, 3: 4}


def test_the_rulebook_and_the_paper_have_them_and_mark_them():
    battle = replace(kept("first-blood", sequencer="command"), rules=HOUSE)
    marked = [
        each.id
        for chapter in rulebook(battle.numbers, HOUSE)
        for each in chapter.rules
        if each.kind == "house"
    ]
    assert marked == ["C2", "C7", "C8"]
    assert rule("C2", battle.numbers, HOUSE).text.endswith("gets to activate five.")
    assert "5 units a turn" in sheet_html(battle)
    page = takeaway_html(["command"], HOUSE)
    assert "adds nothing in round 1, and 4 from round 2" in page and "you get five" in page
    assert "round 7" not in page + sheet_html(battle)


@pytest.mark.parametrize("sequencer", ["alternate", "draw"])
def test_a_baseline_is_never_told_in_another_system_s_terms(sequencer):
    battle, record = played(sequencer, HouseRules(special_cubes=2))
    own = next(chapter for chapter in rulebook(battle.numbers) if chapter.id == sequencer)
    cited = set()
    for moment in moments_of(record.opening, record.events):
        if isinstance(moment.event, TurnEvent):
            seen = battle, moment.before, moment.event
            told, reasons = tell(*seen), why(*seen)
            words = " ".join((told.line, told.caption, comment(*seen), *reasons.working))
            assert not re.search("nomin|half cube|out of turn|classic|only unit", words), words
            cited |= {each.id for each in reasons.rules}
    assert len(cited - {"phases"}) > 1 and cited <= {"phases", *(each.id for each in own.rules)}
    assert summarise(battle, record.opening, record.events).headline
    assert not re.search("nominees|nominates|yellow", sheet_html(battle, ["rules"]).partition("</head>")[2])
