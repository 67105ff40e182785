"""Medals, set-up's last choices, the whole table in deployment, and saves' names."""

import json
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from game.files.remembered import PROGRESS, SET_UP, recall, remember
from game.files.save.naming import name_save
from game.files.save.saves import list_saves, read_save, save_battle
from game.files.scenario.loading import list_scenarios, load_battle
from game.files.scenario.rating import difficulty, length, suggested
from game.match.match import Match
from game.match.medals import at_stake, medals, new_medal, record_ending
from game.match.plan import Plan
from game.match.saver import BattleSaver
from game.model.inputs import Rewound
from game.ui.lessons.menu import LessonMenu
from game.ui.menus.load import LoadScreen
from game.ui.menus.result import ResultScreen
from game.ui.menus.setup.screen import SetupScreen
from game.ui.menus.setup.selection import GENERATED, Selection
from tests.ui.battle.players import narrows, seated
from tests.ui.driver import Driver

FIXTURES = Path(__file__).parents[2] / "files" / "fixtures"
hands = pytest.mark.parametrize("hand", ["click", "press"])


@cache
def won():
    matches = (Match(load_battle("first-blood"), ["captain", "ensign"], seed) for seed in range(2, 12))
    match = next(each for each in matches if each.play_out().winner == each.battle.fleets[0].id)
    return replace(match.record(), seats=("human", "ensign"))


def launch():
    return Selection(lambda _: None)


def test_a_win_earns_a_medal_as_it_ends_even_after_a_save_and_the_result_says_so():
    saver = BattleSaver(Match.resume(read_save(save_battle(won()))))
    saver.close()
    assert medals() == {"first-blood": "ensign"}
    with Driver(lambda app: ResultScreen(app, won())) as driver:
        assert driver.scene.medal == "ensign"


@pytest.mark.parametrize("seats", ["human human", "human random", "ensign human", "captain ensign"])
def test_only_a_lone_persons_win_over_a_real_level_counts(seats):
    record_ending(replace(won(), seats=tuple(seats.split())))
    assert not medals()


def test_a_refereed_battle_earns_nothing_and_nor_does_ending_it_again():
    record_ending(replace(won(), inputs=(*won().inputs, Rewound())))
    record_ending(won())
    assert not medals()


def test_a_lesser_medal_is_not_new():
    remember(PROGRESS, {"medals": {"first-blood": "captain"}})
    record_ending(won())
    assert (medals(), new_medal(won())) == ({"first-blood": "captain"}, "")


def test_the_weakest_enemy_counts_and_only_in_the_scenario_as_shipped():
    plan, seats = Plan(load_battle("three-crowns")), ["admiral", "human", "captain"]
    plan.change("sequencer", "command")
    plan.set_colour(plan.battle.fleets[1].id, "blue")
    assert at_stake(plan.scenario, plan.battle, seats) == "captain"
    assert not at_stake(plan.scenario, replace(plan.battle, rounds=2), seats)
    first, *rest = plan.battle.fleets
    weakened = replace(plan.battle, fleets=(replace(first, units=first.units[1:]), *rest))
    assert not at_stake(plan.scenario, weakened, seats)


def test_every_scenario_is_rated():
    assert set(suggested()) == {each.id for each in list_scenarios()}
    assert [length(load_battle(id)) for id in ("first-blood", "narrows", "four-winds")] == [
        "short",
        "medium",
        "long",
    ]
    assert [difficulty(replace(load_battle(id), id="mine")) for id in ("narrows", "four-winds")] == [
        "fair",
        "hard",
    ]


@hands
def test_choices_follow_to_other_scenarios_and_launches_until_reset(hand):
    with Driver(SetupScreen) as driver:
        driver.scene.selection.plan.change("sequencer", "command")
        driver.scene.selection.seats[1] = "admiral"
        getattr(driver, hand)("scenario.grey-veil")
        getattr(driver, hand)("scenario.convoy")
    with Driver(SetupScreen) as driver:
        now = driver.scene.selection
        assert (now.chosen, now.plan.battle.sequencer, now.seats[1]) == ("convoy", "command", "admiral")
        assert not driver.layout_faults()
        getattr(driver, hand)("reset")
    assert launch().plan.battle.sequencer == "bag"


def test_the_list_opens_at_the_remembered_scenario():
    remember(SET_UP, {"scenario": "grand-battle"})
    with Driver(SetupScreen) as driver:
        for _ in range(3):
            driver.frame()
        row = driver.controls["scenario.grand-battle"]
        assert row.covers(row.rect.center)


def test_a_scenarios_own_rule_stands_and_the_player_keeps_a_seat():
    remember(SET_UP, {"carried_rules": {"sequencer": "bag"}, "seats": ["ensign"] * 3 + ["human"]})
    (selection := launch()).choose("grey-veil")
    assert (selection.plan.battle.sequencer, selection.seats[:2]) == ("command", ["human", "ensign"])


def test_the_first_formats_open_whole(home):
    home.mkdir(exist_ok=True)
    for name in (PROGRESS, SET_UP):
        shutil.copy(FIXTURES / name.replace(".", "-1."), home / name)
    now = launch()
    assert (now.chosen, now.seats[0], now.referee, now.seed) == ("convoy", "admiral", True, "12")
    assert (now.plan.battle.rules.special_cubes, medals()["narrows"]) == (3, "captain")
    with Driver(LessonMenu) as driver:
        assert driver.scene.taken == {"wind"}


@pytest.mark.parametrize(
    "junk", [None, -1, "x", [[]], {"sequencer": [], "special_cubes": 999, "narrows": {}}]
)
def test_odd_values_fall_back_and_unknown_keys_are_kept(junk):
    for name in (PROGRESS, SET_UP):
        keys = json.loads((FIXTURES / name.replace(".", "-1.")).read_text())
        remember(name, dict.fromkeys(keys, junk) | {"later": 1})
    now = launch()
    assert now.plan.battle == now.plan.scenario
    record_ending(won())
    assert (medals(), recall(PROGRESS)["later"]) == ({"first-blood": "ensign"}, 1)


def test_a_damaged_file_is_set_aside(home):
    home.mkdir(exist_ok=True)
    (home / PROGRESS).write_text("{oops")
    record_ending(won())
    assert medals()
    assert (home / "progress.damaged").read_text() == "{oops"


@pytest.mark.parametrize("id", [GENERATED, "grand-battle", "real-coast"])
def test_deployment_shows_the_whole_table(id):
    remember(SET_UP, {"scenario": id, "seed": "7", "generated_fleets": 4})
    with Driver(SetupScreen) as driver:
        driver.scene.tab = "deployment"
        driver.frame()
        camera = driver.scene.deployment.view.camera
        assert all(camera.rect.collidepoint(camera.to_screen(corner)) for corner in ((0, 0), camera.table))
        assert not driver.layout_faults()


@pytest.mark.parametrize("title", ["CON", '../a:b*?"', "autosave", "海" * 40, "..."])
def test_any_name_is_kept_and_replaces_nothing(title):
    for _ in range(3):
        assert read_save(name_save(save_battle(won()), title)).events == won().events
    assert [(each.title, each.autosave) for each in list_saves()] == [(title, False)] * 3


@hands
def test_a_save_is_named_renamed_and_deleted(hand):
    with seated(narrows(), saving=True) as (driver, _):
        driver.key("Esc")
        getattr(driver, hand)("menu.save_as")
        driver.type("Mine")
        getattr(driver, hand)("dialog.0")
    assert "Mine" in [each.title for each in list_saves()]
    with Driver(LoadScreen) as driver:
        use, row = getattr(driver, hand), [each.autosave for each in driver.scene.saves].index(True)
        use(f"rename.{row}")
        use("dialog.0")
        assert driver.scene.title == "The save was not renamed"
        use("dialog.0")
        use(f"rename.{row}")
        driver.type("Kept")
        use("dialog.0")
        for answer, left in (("dialog.1", {"Mine", "Kept"}), ("dialog.0", {"Mine"})):
            use(f"delete.{row}")
            use(answer)
            assert {each.title for each in driver.scene.saves} == left


def test_the_examples_cannot_be_changed():
    with Driver(lambda app: LoadScreen(app, examples=True)) as driver:
        assert {id.partition(".")[0] for id in driver.controls}.isdisjoint({"rename", "delete"})
