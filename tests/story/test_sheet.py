from dataclasses import replace

import pytest

from game.files.scenario.loading import list_scenarios, load_battle
from game.story.sheet import sheet_html


def test_every_vessel_has_a_box_for_each_point_of_hull():
    for listed in list_scenarios():
        html = sheet_html(listed.battle)
        assert html.count('<i class="hull') == sum(ship.hull for ship in listed.battle.ships.values())


@pytest.mark.parametrize(("sequencer", "there", "absent"), [("bag", "B19", "C6"), ("command", "C13", "B5")])
def test_only_the_rules_in_force_are_printed(sequencer, there, absent):
    html = sheet_html(load_battle("narrows", sequencer=sequencer))
    assert f"<b>{there} " in html and f"<b>{absent} " not in html
    assert "<b>Kraken." in html and "<b>Leviathan." not in html


def test_a_house_rule_is_marked():
    html = sheet_html(load_battle("narrows", rules={"max_nominations": 2}))
    assert "◆</span> <b>B5 Nominate and draw.</b> In your player turn, nominate up to two ready" in html


def test_names_stay_text(narrows):
    words = '<script>"{{ 7*7 }}'
    fleets = tuple(
        replace(fleet, name=words, units=tuple(replace(unit, name=words) for unit in fleet.units))
        for fleet in narrows.fleets
    )
    html = sheet_html(replace(narrows, name=words, briefing=words, credit=words, fleets=fleets))
    assert "<script" not in html
    assert html.count("&lt;script&gt;&#34;{{ 7*7 }}") == 16
