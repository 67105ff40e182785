import re

import pygame
import pytest

from game.files import paths
from game.files.scenario.loading import load_battle
from tests.ui.menus.visitors import at_title, both_ways


@pytest.fixture
def copy(monkeypatch):
    return lambda text: monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)


def roster(driver):
    return driver.app.scenes[1].lineup.roster


def names(driver, index):
    fleet = roster(driver).fleets[index]
    return [fleet.name, *(unit.name for unit in fleet.units)]


def saved(driver):
    return [army.name for _, army in driver.scene.shelf.listed()]


def test_enter_goes_from_name_to_name_and_removes_nothing():
    with at_title() as driver:
        for id in ("table", "add_fleet", "name.fleet1"):
            driver.click(id)
        driver.type("Orcs")
        driver.key("Enter", "Enter")
        driver.type("Trolls")
        driver.key(*["Enter"] * 5)
        driver.type("Boyz")
        assert names(driver, 0) == ["Orcs", "Black 1", "Trolls", "Black 3", "Black 4", "Black 5", "Boyz"]
        driver.press("remove.unit1")
        driver.key("Enter")
        driver.click("remove.unit3", times=2)
        assert names(driver, 0) == ["Orcs", "Trolls", "Black 4", "Black 5", "Boyz"]


@both_ways
def test_what_is_typed_outlasts_removing_leaving_a_scenario_and_quitting(work):
    with at_title() as driver:
        for id in ("table", "add_fleet", "name.fleet1"):
            work(driver, id)
        driver.type("Orcs")
        for id in ("remove.fleet1", "undo", "clear", "undo", "back", "table", "name.unit1"):
            work(driver, id)
        driver.type("Boss")
    with at_title() as driver:
        driver.app.navigator.table(load_battle("narrows"))
        driver.frame()
        assert roster(driver).naval and "Kraken" in roster(driver).event_table
        work(driver, "undo")
        assert names(driver, 0)[:2] == ["Orcs", "Boss"]
        driver.key("Ctrl+Z")
        assert names(driver, 0)[:2] == ["Orcs", "Black 1"]
        work(driver, "redo")
        assert names(driver, 0)[1] == "Boss"


def test_typing_is_stored_within_seconds_and_a_damaged_file_is_set_aside():
    (stored := paths.data_dir() / "table-entry.json").parent.mkdir()
    stored.write_text("{")
    with at_title() as driver:
        driver.click("table")
        assert "table-entry.damaged" in driver.toasts[0] and stored.with_suffix(".damaged").read_text() == "{"
        driver.click("name.fleet1")
        driver.type("Orcs" * 16)
        assert "60 characters" in driver.toasts[-1]
        driver.wait(1.5)
        assert '"' + "Orcs" * 15 + '"' in stored.read_text()


@both_ways
def test_a_list_is_pasted_and_replaces_nothing_unasked(work, copy):
    with at_title() as driver:
        copy("# Orcs\n- Boss (Command 4)\n- 2x Boyz")
        for id in ("table", "paste.fleet2"):
            work(driver, id)
        assert names(driver, 1) == ["Orcs", "Boss", "Boyz 1", "Boyz 2"]
        copy("Trolls\nGiant")
        work(driver, "name.fleet2")
        driver.key("Ctrl+V")
        work(driver, "dialog.0")
        assert names(driver, 1) == ["Orcs", "Boss", "Boyz 1", "Boyz 2", "Trolls", "Giant"]
        copy("500x Rat")
        work(driver, "paste.fleet2")
        assert "400" in driver.scene.message and len(names(driver, 1)) == 6


def test_dropped_lists_fill_the_armies_in_turn_and_then_ask(tmp_path):
    with at_title() as driver:
        driver.click("table")
        for name in ("Elves", "Dwarfs", "Men"):
            (path := tmp_path / f"{name}.txt").write_text(f"{name} with bows\r\n")
            driver.drop(path)
        for id in ("pick.fleet2", "dialog.1"):
            driver.click(id)
        assert (names(driver, 0), names(driver, 1)) == (
            ["Elves", "Elves with bows"],
            ["Dwarfs", "Men with bows"],
        )
        driver.drop(tmp_path / "list.pdf")
        assert "plain text" in driver.scene.message


@both_ways
def test_an_army_is_saved_renamed_deleted_brought_back_and_reused(work, copy):
    with at_title() as driver:
        copy("Orcs:\nBoss Cmd 4")
        for id in (
            "table",
            "paste.fleet1",
            "colour.fleet1",
            "pick.brown",
            "saved.fleet1",
            "save",
            "dialog.0",
        ):
            work(driver, id)
        work(driver, "name.fleet1")
        driver.type("Goblins")
        for id in ("saved.fleet1", "rename"):
            work(driver, id)
        assert saved(driver) == ["Goblins"] and not driver.layout_faults()
        work(driver, "delete.orcs")
        assert not list((paths.data_dir() / "armies").iterdir())
        for id in ("undo", "dialog.0", "command.unit11", "saved.fleet1"):
            work(driver, id)
        driver.key("Enter")  # closes the card, and does not save over it
        work(driver, "clear")
    (paths.data_dir() / "armies" / "bad.json").write_text("[]")
    with at_title() as driver:
        for id in ("table", "saved.fleet2"):
            work(driver, id)
        assert "bad.json" in driver.toasts[0]
        work(driver, "load.orcs")
        army = roster(driver).fleets[1]
        assert (army.name, army.colour, [(u.name, u.command) for u in army.units]) == (
            "Goblins",
            "brown",
            [("Boss", 4)],
        )


@both_ways
def test_a_colour_in_use_is_swapped_and_only_stand_in_names_follow(work):
    with at_title() as driver:
        for id in ("table", "add.fleet2"):
            work(driver, id)
        driver.type("Red Rover")
        for id in ("colour.fleet2", "pick.yellow", "tab.options", "colour.special", "pick.black"):
            work(driver, id)
        colours = {"fleet1": "violet", "fleet2": "yellow", "half": "red", "special": "black"}
        assert roster(driver).colours == colours
        assert (names(driver, 1)[:2], names(driver, 1)[-1]) == (["Yellow army", "Yellow 1"], "Red Rover")


@pytest.mark.parametrize(("text", "commands"), [("Boss\nBoyz", [3, 1]), ("Boss Command 1\nBoyz", [1, 1])])
def test_a_list_with_no_command_is_level_with_its_rival_and_says_so(copy, text, commands):
    with at_title() as driver:
        copy(text)
        for id in ("table", "paste.fleet1"):
            driver.click(id)
        assert [unit.command for unit in roster(driver).fleets[0].units] == commands
        assert ("gives no Command" in driver.toasts[-1]) == (commands[0] == 3)


@pytest.mark.parametrize(
    ("text", "message"), [(" ", "The clipboard has no text."), ("---", "in it. Nothing")]
)
def test_pasting_nothing_says_why(copy, text, message):
    with at_title() as driver:
        copy(text)
        for id in ("table", "paste.fleet1"):
            driver.click(id)
        assert message in driver.scene.message


@both_ways
def test_start_asks_before_it_leaves_a_game_of_the_same_armies(work):
    with at_title() as driver:
        for id in ("table", "start", "back", "start", "loss.unit1", "back", "start", "dialog.0"):
            work(driver, id)
        assert driver.scene.table.state.lost == {"unit1"}
        for id in ("back", "start", "dialog.1", "back", "resume"):
            work(driver, id)
        rows = driver.scene.options.values()
        assert len(rows) == 2 and all(re.search(r"round 1, 0 units acted .* \d\d:\d\d", row) for row in rows)
