import signal
from collections import Counter
from random import Random

import pygame
import pytest

from game.ai import BOTS
from game.files import paths
from game.ui.battle.referee import RefereePanel
from game.ui.battle.screen import BattleScreen
from game.ui.demo import kiosk_guard
from game.ui.demo.booth import Booth
from game.ui.demo.invitation import Invitation
from game.ui.demo.programme import Programme
from game.ui.lessons.menu import LessonMenu
from game.ui.pages.settings import SettingsScreen
from game.ui.shell.scene import Scene
from tests.ui.driver import Driver


@pytest.fixture
def driver():
    """A booth with a battle on show, above a stand-in for the title."""
    with Driver(Scene) as driver:
        driver.booth = Booth(driver.app, seed=1, rush=1)
        driver.app.push(driver.booth)
        driver.until(lambda: isinstance(driver.scene, BattleScreen))
        yield driver


def test_every_scenario_on_the_bill_comes_under_both_sequencers_by_turns():
    programme = Programme(1)
    shown = [programme.next_match().battle for _ in range(2 * len(programme.battles))]
    assert [battle.sequencer for battle in shown[:3]] == ["bag", "command", "bag"]
    assert set(Counter((battle.id, battle.sequencer) for battle in shown).values()) == {1}


def test_a_visitor_takes_over_and_is_warned_before_the_demo_resumes(driver):
    match = driver.scene.match
    driver.key("J")
    assert isinstance(driver.scene, Invitation) and not driver.layout_faults()
    driver.click("offer.red")
    driver.key("Esc")  # the briefing
    assert driver.scene.match is match and match.seats == ("captain", "human")

    driver.app.configure(demo_idle_seconds=30)
    driver.wait(19, dt=1)
    assert not driver.booth.kiosk_guard.warning
    driver.wait(3, dt=1)
    assert driver.booth.kiosk_guard.warning
    events = len(match.events)
    driver.key("X")
    assert not driver.booth.kiosk_guard.warning and len(match.events) == events
    driver.wait(29, dt=1)
    assert driver.scene.match is match
    driver.wait(2, dt=1)
    assert driver.scene is driver.booth


def test_a_visitor_plays_the_short_battle_to_its_end_and_nothing_is_saved(driver):
    driver.click((5, 5))
    driver.key("1", "Esc", "Ctrl+S")
    screen = driver.scene
    assert (screen.battle.id, screen.match.seats) == ("first-blood", ("human", "ensign"))
    while not screen.match.over:
        screen.controller.play(BOTS["ensign"](screen.battle, screen.match.state, Random(1)))
    driver.frame()
    driver.key("Space")
    driver.until(lambda: isinstance(driver.scene, Invitation))
    assert driver.scene.title.startswith(("Victory to", "A draw"))
    driver.key("Esc")
    assert driver.scene is driver.booth
    assert not list(paths.saves_dir().glob("*"))


def test_one_key_resets_from_anywhere(driver):
    driver.key("J", "2")
    assert isinstance(driver.scene, LessonMenu)
    driver.key("Enter", "F1", kiosk_guard.RESET)
    assert driver.scene is driver.booth


def test_only_chords_reach_the_settings_the_referee_and_the_way_out(driver):
    app = driver.app
    driver.post(pygame.QUIT)
    driver.key("J", "Ctrl+Q", "F11", "Esc")
    assert app.running and isinstance(driver.scene, BattleScreen)
    driver.key(kiosk_guard.SETTINGS)
    assert isinstance(driver.scene, SettingsScreen) and "demo_idle_seconds" in driver.controls
    driver.key("Esc")
    assert app.locked
    driver.key(kiosk_guard.REFEREE)
    assert isinstance(driver.scene, RefereePanel)
    driver.key(kiosk_guard.TITLE)
    assert (len(app.scenes), app.locked, app.supervisor, app.magnify) == (1, False, None, 1)
    app.push(Booth(app, rush=1))
    driver.key(kiosk_guard.QUIT)
    assert not app.running
    app.running = True
    signal.raise_signal(signal.SIGTERM)
    assert not app.running
