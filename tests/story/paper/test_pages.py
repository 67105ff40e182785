"""The set-up, rules, cards and take-aways."""

import re
from dataclasses import replace

import pytest

from game.engine.step import opening
from game.files.scenario.loading import list_scenarios, load_battle
from game.match.match import Match
from game.model.numbers import HouseRules
from game.rules.damage import CRITICALS, tear_rigging
from game.rules.play import Play
from game.sequencers import SEQUENCERS
from game.story.paper.example import any_game, worked
from game.story.paper.layout import tags
from game.story.paper.sheet import TAKEAWAYS, sheet_html, takeaway_html
from game.story.rulebook import credits, rule
from tests.story.paper.reading import having, part, printed, read, text

ODD_RULES = (
    HouseRules(0, 1, 0),
    HouseRules(20, 5, 1, True, True, True, True, 3),
)


def test_every_vessel_has_its_place_and_its_boxes():
    for listed in list_scenarios():
        battle = listed.battle
        page = printed(battle, "setup", "cards")
        places = text(part(page, "measurements"))
        for vessel, ship in battle.ships.items():
            x, y, heading = battle.berths[vessel].pose
            assert f"{round(x, 1):g} {round(y, 1):g} {round(heading)}°" in places
            card = page.find(f".//*[@data-vessel='{tags(battle)[vessel]}']")
            assert (len(having(card, "hull")), len(having(card, "crew"))) == (ship.hull, ship.crew)
            assert len(having(card, "low")) == (ship.hull + 1) // 2
            assert "fire leak rudder guns shaken" in text(card)


@pytest.mark.parametrize("speed", [1, 7, 7.5, 10])
def test_a_speed_track_is_what_chain_shot_leaves(narrows, speed):
    first, second = narrows.fleets
    unit = replace(narrows.units["widow"], ship=replace(narrows.units["widow"].ship, speed=speed))
    battle = replace(narrows, fleets=(replace(first, units=(unit,)), second))
    play, left = Play(battle, opening(battle)), [speed]
    for _ in range(10):
        tear_rigging(play, unit.berths[0].id, 1, "gunnery")
        left.append(play.state.vessels[unit.berths[0].id].speed)
    track = having(printed(battle, "cards").find(".//*[@data-vessel='1']"), "speed")
    assert [float(box.text) for box in track] == list(dict.fromkeys(left))


def test_old_damage_is_crossed_off_already(narrows):
    first, second = narrows.fleets
    unit = replace(
        narrows.units["widow"], berths=(replace(narrows.units["widow"].berths[0], damage=3, casualties=1),)
    )
    page = printed(replace(narrows, fleets=(replace(first, units=(unit,)), second)), "cards")
    assert [box.get("class").split()[0] for box in having(page, "lost")] == ["hull"] * 3 + ["crew"]


@pytest.mark.parametrize("rules", [{}, {"special_cubes": 3, "units_per_half_cube": 2}])
@pytest.mark.parametrize("scenario", ["first-blood", "hold-until-dawn", "two-flags"])
def test_the_bag_is_the_engines(scenario, rules):
    battle = load_battle(scenario, rules=rules)
    match = Match(battle, ["human"] * len(battle.fleets), 1)
    filled = next(event.cubes for event in match.events if event.type == "bag_filled")
    names = {f.id: f.colour for f in battle.fleets} | {"half": "yellow (half)", "special": "violet (special)"}
    heaps = having(printed(battle, "rules"), "heaps")[0]
    assert [heap.find("b").text for heap in heaps] == [
        f"{n} {names[cube]}" for cube, n in filled.items() if n
    ]


def test_reinforcements_and_allies_are_given_only_where_there_are_some(narrows):
    dawn, flags = (text(printed(load_battle(name))) for name in ("hold-until-dawn", "two-flags"))
    assert "if no unit has been lost" in dawn and "Reinforcements." in dawn and "Allies." not in dawn
    assert (
        "Allies. Blue squadron (blue) and White squadron (white)" in flags and "Reinforcements" not in flags
    )


@pytest.mark.parametrize(("sequencer", "there", "absent"), [("bag", "B19", "C6"), ("command", "C13", "B5")])
def test_only_the_rules_in_force_are_printed(sequencer, there, absent):
    words = text(printed(load_battle("narrows", sequencer=sequencer)))
    assert f" {there} " in words and f" {absent} " not in words
    assert ("Fill the bag" in words, "Acted" in words) == (sequencer == "bag", sequencer != "bag")


def test_a_house_rule_is_marked():
    battle = load_battle("narrows", rules={"max_nominations": 2})
    changed = rule("B5", battle.numbers, battle.rules)
    assert f"◆ {changed.heading}. {changed.text}" in text(printed(battle, "rules"))


def test_the_gunnery_tables_are_the_battles_own(narrows):
    numbers = replace(narrows.numbers, range_bands=((4, 3), (12, 6)))
    page = printed(replace(narrows, numbers=numbers), "rules")
    assert text(part(page, "ranges")) == 'Range up to 4" 15" A die hits on 3+ 6'
    rows = part(page, "criticals")
    assert [len(row.findall(".//circle")) for row in rows] == [1, 2, 3, 4, 5, 6]
    assert all(name in text(row[1]).lower() for name, row in zip(CRITICALS, rows, strict=True))


def test_the_worked_draw():
    _, first, second = worked(any_game(), "bag", HouseRules())
    assert (first.cubes, second.cubes) == (["red", "blue", "half"], ["special", "blue", "blue"])
    assert first.lines[1:] == [
        "Red gives its own cube to the General: move and fire.",
        "The yellow cube goes to the Knights: move or fire.",
        "Blue gives its cube to any ready unit, here the Chief: move and fire.",
        "Ready again, with no cube: the Archers.",
    ]


def test_the_worked_draw_follows_house_rules():
    _, first, second = worked(any_game(), "bag", HouseRules(enemy_acts_first=True, redraw_specials=True))
    assert first.lines[1].startswith("Blue") and len(second.cubes) == 4
    assert worked(any_game(), "bag", HouseRules(max_nominations=1))[1].cubes == ["blue"]


def test_the_worked_round_of_command_has_a_tied_challenge():
    _, _, challenge, red, blue, end = worked(any_game(), "command", HouseRules())
    assert challenge.lines[:2] == ["Blue 5 + Command 3 = 8.", "Red 3 + Command 4 + bonus 1 = 8."]
    assert (red.acted, blue.acted) == (["red"] * 4, ["blue"] * 3)
    assert end.acted == ["blue"] and end.lines[-1].startswith("Red then holds")


@pytest.mark.parametrize("sequencer", SEQUENCERS)
@pytest.mark.parametrize("rules", [HouseRules(), *ODD_RULES])
def test_any_rules_give_whole_sentences(sequencer, rules):
    battle = replace(load_battle("three-crowns"), sequencer=sequencer, rules=rules)
    page = printed(battle, "setup", "rules", *TAKEAWAYS)
    for words in ("".join(each.itertext()) for tag in ("p", "li") for each in page.iter(tag)):
        assert not re.search(r"[a-z]\.[A-Z]|None\b(?! are)|[{}]", words)


def test_fleets_that_all_come_late_still_get_an_example(narrows):
    late = [replace(f, units=tuple(replace(u, arrives=2) for u in f.units)) for f in narrows.fleets]
    assert "Red nominates the General" in text(printed(replace(narrows, fleets=tuple(late)), "rules"))


@pytest.mark.parametrize("system", TAKEAWAYS)
def test_a_takeaway_is_for_any_game_and_has_its_credit(system):
    (section,) = read(takeaway_html([system], HouseRules())).iter("section")
    assert credits() in text(section)
    assert not re.search("ship|fleet|vessel|boarding|afloat", text(section).replace(credits(), ""), re.I)


@pytest.mark.parametrize("rules", [HouseRules(), *ODD_RULES])
def test_a_takeaway_marks_each_rule_as_the_rulebook_does(narrows, rules):
    signs, seen = {"●": "source", "○": "ruling", "◆": "house"}, set()
    words = text(read(takeaway_html(["bag", "command"], rules)))
    for sign, ids in re.findall(r"([●○◆])[^●○◆]*?((?:[BC]\d+(?:, )?)+)", words):
        kinds = {rule(name, narrows.numbers, rules).kind for name in ids.split(", ")}
        assert {signs[sign]} == ({"house"} if "house" in kinds else kinds), ids
        seen |= set(ids.split(", "))
    assert {f"B{n}" for n in range(1, 19)} | {f"C{n}" for n in range(1, 14)} <= seen | {"B17"}


def test_names_stay_text_and_nothing_is_fetched(narrows):
    words = '<script>"{{ 7*7 }}'
    fleets = tuple(
        replace(
            fleet, name=words, team=words + fleet.id,
            units=tuple(replace(u, name=words, ship=replace(u.ship, name=words)) for u in fleet.units),
        )
        for fleet in narrows.fleets
    )  # fmt: skip
    html = sheet_html(replace(narrows, name=words, briefing=words, credit=words, fleets=fleets))
    assert "<script" not in html
    assert all(words in text(card) for card in having(read(html), "card")[:10])
    assert not re.search(r"\s(src|href)=|url\((?!data:|#)|@import", html)
