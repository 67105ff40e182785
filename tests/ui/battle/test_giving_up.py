from dataclasses import replace

import pytest

from game.files.problems import FileError
from game.files.save.headers import list_saves
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.match.saving import latest_match, load_match
from game.ui.battle.menus import PauseMenu
from game.ui.battle.screen import BattleScreen
from game.ui.menus.result import ResultScreen
from tests.ui.battle.players import black_draws, by_keyboard, catch_up, narrows, seated


def choose(driver, id, mouse):
    driver.wait(0.6)
    (driver.click if mouse else driver.press)(id)


@pytest.mark.parametrize("mouse", [True, False])
def test_conceding_asks_first_and_leads_to_the_result(mouse):
    with seated(black_draws("black", seats=("human", "ensign"))) as (driver, screen):
        by_keyboard(driver, screen)
        catch_up(driver, screen)
        driver.key("M")
        choose(driver, "menu.concede", mouse)
        driver.key("Enter")
        assert isinstance(driver.scene, PauseMenu) and not screen.match.over
        choose(driver, "menu.concede", mouse)
        assert "confirm.red" not in driver.controls
        choose(driver, "confirm.black", mouse)
        driver.until(lambda: isinstance(driver.scene, ResultScreen))
        assert [fleet.id for fleet in driver.scene.winners] == ["red"]


def test_in_hot_seat_any_fleet_still_in_play_may_concede():
    battle = replace(load_battle("four-winds"), sequencer="command")
    with seated(Match(battle, ["human"] * 4, 1)) as (driver, screen):
        fleet = screen.match.state.awaiting.fleet
        driver.key("M")
        driver.click("menu.concede")
        assert not driver.layout_faults()
        choose(driver, f"confirm.{fleet}", True)
        catch_up(driver, screen)
        assert screen.mode and fleet not in screen.shown.in_play
        driver.key("M")
        driver.click("menu.concede")
        assert [each.id for each in battle.fleets if f"confirm.{each.id}" not in driver.controls] == [fleet]


def test_onlookers_are_offered_neither():
    with seated(narrows()) as (driver, screen):
        for fleet in ("black", "red"):
            screen.match.set_seat(fleet, "ensign")
        driver.app.push(PauseMenu(driver.app, screen.controller, screen.open_referee))
        driver.frame()
        assert "menu.leave" in driver.controls
        assert "menu.concede" not in driver.controls and "menu.restart" not in driver.controls


@pytest.mark.parametrize("mouse", [True, False])
def test_restarting_keeps_the_last_attempt_and_continue_opens_the_new_one(mouse):
    with seated(black_draws("black"), saving=True) as (driver, screen):
        by_keyboard(driver, screen)
        driver.key("M")
        choose(driver, "menu.restart", mouse)
        choose(driver, "confirm.restart", mouse)
        assert isinstance(driver.scene, BattleScreen) and driver.scene is not screen
        old, new = screen.match.record(), driver.scene.match.record()
        assert (new.battle, new.seats) == (old.battle, old.seats) and new.luck.seed != old.luck.seed
        driver.scene.controller.close()
        assert latest_match()[0].record().luck.seed == new.luck.seed
        (by_hand,) = (save for save in list_saves() if not save.autosave)
        assert load_match(by_hand.path).state == old.state


def test_a_battle_that_cannot_be_saved_is_not_restarted(monkeypatch):
    def full():
        raise FileError("", "the disk is full")

    with seated(black_draws("black"), saving=True) as (driver, screen):
        by_keyboard(driver, screen)
        monkeypatch.setattr(screen.controller.saver, "save", full)
        driver.key("M")
        choose(driver, "menu.restart", True)
        choose(driver, "confirm.restart", True)
        assert screen in driver.app.scenes
