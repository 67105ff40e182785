from dataclasses import fields, replace
from pathlib import Path
from typing import get_args

import pytest

from game.files.scenario.catalogue import fleet_limits, naval_numbers, ship_classes
from game.model.battle import Escort, Hold, Sink, Slay
from game.model.numbers import HouseRules
from game.model.ships import Trait
from game.model.state import Condition
from game.rules.sea_events import SEA_EVENTS
from game.sequencers import SEQUENCERS
from game.story.manual import rules_page
from game.story.rulebook import credits, house_rule_lines, rule, rulebook, sequencer_lines
from game.story.tips import event_tip, objective_tip


def rules_of(house):
    return [each for chapter in rulebook(naval_numbers(), house) for each in chapter.rules]


def test_each_rule_stands_once_and_is_of_its_kind():
    rules = rules_of(HouseRules())
    kinds = {each.id: each.kind for each in rules}
    assert len(kinds) == len(rules)
    assert [kinds[f"B{n}"] for n in range(1, 20)] == ["source"] * 10 + ["ruling"] * 9
    assert [kinds[f"C{n}"] for n in range(1, 14)] == ["source"] * 7 + ["ruling"] * 6
    assert {kinds[name] for name in (*SEA_EVENTS, *get_args(Trait), *get_args(Condition))} == {"ours"}


@pytest.mark.parametrize("key", [field.name for field in fields(HouseRules)])
def test_a_house_rule_changes_the_text_and_says_so(key):
    usual = getattr(HouseRules(), key)
    values = [not usual] if isinstance(usual, bool) else [usual + 1, *[usual - 1] * (usual > 0)]
    for value in values:
        pairs = zip(rules_of(HouseRules()), rules_of(HouseRules(**{key: value})), strict=True)
        changed = [(was, now) for was, now in pairs if was != now]
        assert changed
        assert all(now.label == "House rule in force" and now.text != was.text for was, now in changed)


def test_text_follows_the_battles_numbers(narrows):
    events = {**narrows.numbers.events, "kraken": replace(narrows.numbers.events["kraken"], dice=11)}
    numbers = replace(narrows.numbers, events=events, range_bands=((7, 3), (12, 6)))
    assert '3+ within 7" and 6 within 15"' in rule("hitting", numbers).text
    assert "11 dice" in event_tip(replace(narrows, numbers=numbers), "kraken").text


def test_objectives_name_what_they_are_about(narrows):
    objectives = {
        Hold((1, 1), 8, 2): "2 points",
        Escort("red", ("cinder", "foxes"), "W", 3, needed=2): "Cinder and Foxes to the west edge",
        Sink("red", "widow", 5, decisive=True): "Widow wins Red fleet 5 points, and the battle",
        Slay("kraken:old", 12): "share 12 points",
    }
    assert all(words in objective_tip(narrows, each).text for each, words in objectives.items())


def test_every_choice_has_a_line():
    assert list(house_rule_lines()) == [field.name for field in fields(HouseRules)]
    assert set(sequencer_lines()) == set(SEQUENCERS)
    assert all(words in credits() for words in ("GRAVETIDES", "Faeit 212", "unofficial"))


@pytest.mark.parametrize("name", SEQUENCERS)
def test_every_sequencer_has_its_chapter(name):
    (chapter,) = (each for each in rulebook(naval_numbers()) if each.id == name)
    assert name in ("bag", "command") or name in [each.id for each in chapter.rules]


def test_the_manual_is_current():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == rules_page(naval_numbers(), ship_classes(), fleet_limits()), (
        "run: python tools/write_rules.py"
    )
