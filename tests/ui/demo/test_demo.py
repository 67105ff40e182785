import signal
from collections import Counter
from dataclasses import replace
from itertools import groupby
from random import Random

import pygame
import pytest

from game.ai import BOTS
from game.files import paths
from game.files.booth import load_booth
from game.model.turn_events import BagFilled
from game.ui.battle.referee import RefereePanel
from game.ui.battle.screen import BattleScreen
from game.ui.battle.sheets import WhySheet
from game.ui.demo import kiosk_guard
from game.ui.demo.booth import Booth
from game.ui.demo.invitation import Invitation
from game.ui.demo.programme import Programme
from game.ui.demo.show import Show
from game.ui.demo.side_by_side import SideBySide
from game.ui.lessons.menu import LessonMenu
from game.ui.pages.settings import SettingsScreen
from game.ui.shell.scene import Scene
from game.ui.widgets.controls import parse_key
from tests.ui.driver import Driver


@pytest.fixture
def driver():
    """A booth with a battle on show, above a stand-in for the title."""
    with Driver(Scene) as driver:
        driver.booth = Booth(driver.app, seed=1, rush=1)
        driver.app.push(driver.booth)
        driver.until(lambda: isinstance(driver.scene, Show))
        yield driver


@pytest.mark.parametrize("sequencers", [("bag", "command"), ("command",), ("bag", "command", "classic")])
@pytest.mark.parametrize("scenarios", [1, 2, 3, 6])
def test_every_scenario_on_the_bill_comes_under_every_sequencer(scenarios, sequencers):
    plan = load_booth()
    programme = Programme(replace(plan, battles=plan.battles[:scenarios], sequencers=sequencers), 1)
    shown = [programme.next_match().battle for _ in range(scenarios * len(sequencers))]
    assert shown[0].sequencer == sequencers[0]
    assert set(Counter((battle.id, battle.sequencer) for battle in shown).values()) == {1}


def test_a_battle_opens_by_filling_the_bag(driver):
    driver.frame()
    assert isinstance(driver.scene.playback.beat.entry.event, BagFilled)
    assert driver.scene.caption.startswith("Into the bag") and not driver.scene.shown.turn.marks


def test_f5_on_the_bill_skips_a_battle_and_a_visitor_plays_the_system_on_show(driver):
    driver.key("F5")
    assert driver.scene is driver.booth
    driver.key("F5", "F5")
    driver.until(lambda: isinstance(driver.scene, Show))
    battle = driver.scene.match.battle
    assert (battle.id, battle.sequencer) == (driver.booth.plan.battles[3].id, "command")
    driver.key("J", "1", "Esc")
    assert (driver.scene.battle.id, driver.scene.battle.sequencer) == ("first-blood", "command")


def test_the_referee_leaves_the_bag_in_view_holds_off_the_reset_and_is_not_captioned(driver):
    show = driver.scene
    driver.app.configure(demo_idle_seconds=30)
    driver.key(kiosk_guard.REFEREE)
    assert not driver.layout_faults()
    assert max(control.rect.right for control in driver.scene.controls) <= show.stands.board.left
    driver.click("referee.cube.half")
    driver.click("referee.cubes")
    driver.wait(40, dt=2)
    assert isinstance(driver.scene, RefereePanel) and "referee" not in show.caption.lower()
    driver.key("R")
    assert driver.scene is show and show.controller.paused
    driver.key("Space")
    driver.until(lambda: show.shown.turn.drawn)
    assert show.shown.turn.drawn[0] == "half"


def test_a_fleet_that_the_referee_gives_to_a_person_is_played_on_the_battle_screen(driver):
    match = driver.scene.match
    driver.key(kiosk_guard.REFEREE)
    while match.seats[0] != "human":
        driver.press("referee.seat.black")
    driver.key("Esc")
    assert isinstance(driver.scene, BattleScreen) and driver.scene.match is match


def test_a_chord_that_is_held_down_works_once(driver):
    code, mod = parse_key(kiosk_guard.COMPARE)
    for _ in range(2):
        driver.post(pygame.KEYDOWN, key=code, mod=mod, unicode="", scancode=0)
    driver.frame()
    assert isinstance(driver.scene, SideBySide) and not driver.toasts


def test_the_systems_are_compared_in_round_1_too(driver):
    record = driver.booth.programme.next_match().record()
    act = SideBySide.of(driver.app, record, ("draw",), driver.booth.reset)
    assert [(lane.sequencer, lane.round) for lane in act.lanes] == [("classic", 1), ("draw", 1), ("bag", 1)]


def test_the_side_by_side_act_plays_one_position_under_three_systems(driver):
    driver.key(kiosk_guard.COMPARE)
    act = driver.scene
    assert [lane.sequencer for lane in act.lanes] == ["classic", "bag", "command"]
    first, *others = (lane.playback.state.vessels for lane in act.lanes)
    assert others == [first, first]
    driver.until(lambda: driver.scene is driver.booth, dt=0.5)
    classic, _, command = act.lanes
    assert len(list(groupby(each.fleet for each in classic.order))) == 2
    assert command.longest_run < classic.longest_run == 5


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
    assert app.running and isinstance(driver.scene, Show)
    driver.key(kiosk_guard.SETTINGS)
    assert isinstance(driver.scene, SettingsScreen) and "demo_idle_seconds" in driver.controls
    driver.key("Esc")
    assert app.locked
    driver.key(kiosk_guard.WHY)
    assert isinstance(driver.scene, WhySheet)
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
