from contextlib import contextmanager
from functools import partial

import pytest

from game.files import paths
from game.files.fleet.reading import ready_made_list, saved_fleets
from game.files.fleet.writing import save_fleet
from game.ui.menus.builder.screen import BuilderScreen
from game.ui.menus.title import TitleScreen
from tests.ui.menus.visitors import at_setup, at_title, both_ways, match_of


@contextmanager
def at_builder():
    with at_title() as driver:
        driver.click("fleets")
        yield driver, driver.scene


def saved():
    return {each.path.stem: [unit.ship.id for unit in each.fleet.units] for each in saved_fleets()}


@both_ways
def test_a_fleet_is_built_named_saved_copied_and_deleted(work):
    with at_builder() as (driver, screen):
        use = partial(work, driver)
        for id in ("add.sloop", "add.frigate", "people.dragon", "add.turtle", "remove.1", "name"):
            use(id)
        driver.type("Mine")
        use("unit.0")
        driver.type("Rex")
        use("save")
        assert saved() == {"mine": ["turtle", "frigate"]}
        assert saved_fleets()[0].fleet.units[0].name == "Rex"
        for id in ("copy", "finish", "share"):
            use(id)
        assert str(paths.fleets_dir() / "mine-copy.toml") in driver.scene.message
        assert 35 <= saved_fleets()[1].fleet.points <= 40
        for id in ("dialog.1", "open", "pick.file.mine.toml", "delete", "dialog.1"):
            use(id)
        assert screen.draft.fleet.name == "Mine"
        assert len(saved()) == 2
        for id in ("delete", "dialog.0", "back"):
            use(id)
        assert list(saved()) == ["mine-copy"]
        assert isinstance(driver.scene, TitleScreen)


def test_a_limit_is_refused_with_its_reason(monkeypatch):
    with at_builder() as (driver, screen):
        monkeypatch.setattr(driver.app.notices, "refuse", (reasons := []).append)
        for key in ("galleon", "galleon", "ketch", "ketch", "frigate", "frigate", "frigate"):
            driver.click(f"add.{key}")
        assert screen.draft.fleet.points == 34
        assert reasons == [
            "A fleet has only one flagship.",
            "Bomb ketch: at most 1 in a fleet of 40 points.",
            "Frigate costs 7 points, and you have 6 left.",
        ]


def test_leaving_asks_and_closing_the_window_keeps_both_versions():
    path = save_fleet(ready_made_list("crown"))
    with at_title() as driver:
        for answer in ("dialog.1", "dialog.2"):
            driver.drop(path)
            for id in ("remove.0", "back", answer):
                driver.click(id)
        assert isinstance(driver.scene, BuilderScreen)
        assert len(saved()) == 1
    assert {name: len(units) for name, units in saved().items()} == {"crown-navy": 5, "crown-navy-2": 4}


def test_a_fleet_that_cannot_be_saved_stays_on_the_screen():
    with at_builder() as (driver, screen):
        paths.data_dir().mkdir(exist_ok=True)
        paths.fleets_dir().write_text("in the way")
        for id in ("add.sloop", "back", "dialog.0"):
            driver.click(id)
        assert "could not be saved" in driver.scene.message
        driver.click("dialog.0")
        assert driver.scene is screen


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_large_fleet_fits(size):
    with at_builder() as (driver, screen):
        driver.resize(size)
        screen.draft.set_budget(150)
        driver.click("finish")
        for people in ("crown", "corsairs", "dragon", "tideborn"):
            driver.click(f"people.{people}")
            assert driver.layout_faults() == []


def test_a_saved_fleet_is_trimmed_to_a_scenario_and_its_file_is_spared():
    save_fleet(ready_made_list("crown"))
    with at_setup() as (driver, screen):
        for id in ("scenario.the-teeth", "tab.fleets", "ships.green", "pick.file.crown-navy.toml"):
            driver.click(id)
        assert driver.scene.message == "It costs 40 points, and the budget is 39."
        for id in ("dialog.0", "use"):
            driver.click(id)
        assert isinstance(driver.scene, BuilderScreen)
        assert driver.layout_faults() == []
        for id in ("remove.0", "use", "ships.white", "pick.computer"):
            driver.click(id)
        plan = screen.selection.plan
        assert plan.battle.fleet("green").points == 34
        assert plan.battle.fleet("white").name == plan.lists["white"].name != "Crown Navy"
        assert sorted(map(len, saved().values())) == [4, 5]


@both_ways
@pytest.mark.parametrize("pick", ["computer", "file.tideborn.toml"])
def test_a_quick_battle_is_two_steps_from_the_title(work, pick):
    save_fleet(ready_made_list("tideborn"))
    with at_title() as driver:
        work(driver, "quick")
        work(driver, f"pick.{pick}")
        assert (match_of(driver).battle.fleets[0].name == "Tideborn") == (pick != "computer")
