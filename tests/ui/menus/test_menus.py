import os
import subprocess
import sys
import time
import weakref

import pytest

from game.campaign.logbook import Logbook
from game.files import paths
from game.files.save.autosave import Autosaver
from game.files.save.saves import save_battle
from game.files.scenario.loading import load_battle
from game.files.settings import load_settings
from game.match.match import Match
from game.ui.menus.title import TitleScreen
from game.ui.pages.rulebook import RulebookScreen
from tests.campaign.voyaging import fresh
from tests.kept import kept
from tests.ui.driver import Driver
from tests.ui.menus.visitors import at_title, both_ways, finished, match_of, showing


def begun():
    return Match(kept("narrows"), ["human", "human"], 5)


def test_only_the_first_launch_offers_the_lessons():
    with Driver(TitleScreen) as driver:
        driver.frame()
        backdrop = driver.app.scenes[0].backdrop
        driver.wait(1)
        assert backdrop._age > 0.9, "the sea must come to life behind the offer"
        driver.key("Enter")
        assert showing(driver) == "LessonMenu"
    with Driver(TitleScreen) as driver:
        driver.frame()
        assert showing(driver) == "TitleScreen"


def test_the_title_is_drawn_before_the_rules_are_imported():
    code = (
        "import sys; from game.ui.launch import live_app, TitleScreen; app = live_app(); "
        "app.push(TitleScreen(app)); "
        "app.frame(0); print([name for name in ('pydantic', 'pymunk', 'shapely') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1] == "[]"


@both_ways
def test_every_menu_opens_and_leads_back(work):
    screens = {
        "new": "SetupScreen",
        "load": "LoadScreen",
        "pick.examples": "LoadScreen",
        "table": "EntryScreen",
    }
    screens |= {
        "pick.demo": "BoothForm",
        "pick.rulebook": "RulebookScreen",
        "settings": "SettingsScreen",
        "lessons": "LessonMenu",
    }
    with at_title() as driver:
        for entry, screen in screens.items():
            if entry.startswith("pick."):
                work(driver, "more")
            work(driver, entry)
            assert showing(driver) == screen
            work(driver, "back")
        work(driver, "quit")
        assert not driver.app.running


def test_a_double_click_stops_at_the_screen_that_it_opened():
    with at_title() as driver:
        driver.click("new", times=2)
        assert driver.scene.selection.chosen == "narrows"


def test_the_fleets_behind_the_title_keep_their_circles(monkeypatch):
    monkeypatch.setattr("game.ui.pages.backdrop._DELAY", 0)
    with at_title() as driver:
        backdrop = driver.scene.backdrop
        driver.wait(0.3)
        backdrop._coming.result()
        driver.frame()
        view = backdrop.regatta.view
        start = view.state
        driver.wait(45, dt=0.5)
        kraken = complex(*view.battle.sea.presences[0].at)
        for vessel in view.state.afloat():
            now, then = (complex(*each.pose.point) for each in (vessel, start.vessels[vessel.id]))
            assert abs(now - then) > 5
            assert abs(now - kraken) == pytest.approx(abs(then - kraken), abs=0.1)


def test_the_sea_behind_the_menus_is_given_up_for_a_battle_and_comes_back(monkeypatch):
    monkeypatch.setattr("game.ui.pages.backdrop._DELAY", 0)
    with at_title() as driver:
        backdrop = driver.scene.backdrop
        driver.until(lambda: backdrop._coming and backdrop._coming.result() and backdrop.regatta)
        regatta = weakref.ref(backdrop.regatta)
        driver.click("new")
        assert regatta() is backdrop.regatta is not None
        driver.key("Enter")
        assert match_of(driver)
        assert regatta() is None
        driver.app.unwind()
        driver.until(lambda: backdrop._coming and backdrop._coming.result() and backdrop.regatta)


@both_ways
def test_continue_resumes_the_autosave(work):
    with at_title() as driver:
        assert "continue" not in driver.controls
    match, saver = begun(), Autosaver()
    saver.save(match.record())
    saver.close()
    with at_title() as driver:
        work(driver, "continue")
        assert match_of(driver).state == match.state


def test_continue_takes_the_voyage_or_the_battle_that_was_played_last():
    saver = Autosaver()
    saver.save(begun().record())
    saver.close()
    folder = Logbook.start(fresh()).folder
    for later, screen in ((60, "VoyageScreen"), (-60, "BriefingSheet")):
        os.utime(folder, (time.time() + later,) * 2)
        with at_title() as driver:
            driver.click("continue")
            assert showing(driver) == screen


@both_ways
def test_saves_are_resumed_or_watched_and_a_damaged_one_is_named(work):
    match = begun()
    save_battle(match.record())
    (paths.saves_dir() / "cut.blindtide").write_bytes(b"PK")
    with at_title() as driver:
        work(driver, "load")
        cut, good = sorted(range(2), key=lambda index: not driver.scene.saves[index].error)
        work(driver, f"why.{cut}")
        assert "cut.blindtide" in driver.scene.message
        work(driver, "dialog.0")
        work(driver, f"watch.{good}")
        assert showing(driver) == "ReplayScreen"
        driver.app.pop()
        driver.frame()
        work(driver, f"resume.{good}")
        assert match_of(driver).state == match.state
    assert (paths.saves_dir() / "cut.blindtide").read_bytes() == b"PK"


def test_a_dropped_save_opens_and_any_other_file_is_explained(tmp_path):
    (junk := tmp_path / "holiday.jpg").write_bytes(b"\xff\xd8")
    with at_title() as driver:
        for path in (junk, tmp_path):
            driver.drop(path)
            assert path.name in driver.scene.message
            driver.key("Esc")
        driver.drop(save_battle(begun().record()))
        battle = driver.scene
        driver.drop(junk)
        assert match_of(driver) and driver.scene is battle


@both_ways
def test_settings_take_effect_and_are_kept(work):
    with at_title((1920, 1080)) as driver:
        work(driver, "settings")
        for id in ("muted", "reduced_motion", "animation_speed", "demo_idle_seconds", "ui_scale", "back"):
            work(driver, id)
        kept = load_settings()[0]
        assert (kept.muted, kept.reduced_motion, kept.animation_speed) == (True, True, 1.5)
        assert (kept.demo_idle_seconds, kept.ui_scale) == (120, 0.75)
        assert driver.app.scale == pytest.approx(0.75 * driver.scene.magnify)


def test_the_rulebook_opens_at_a_rule_and_can_be_searched():
    with Driver(lambda app: RulebookScreen(app, load_battle("narrows"), "B17")) as driver:
        driver.frame()
        rule = driver.controls["rule.B17"]
        assert rule.clip.contains(rule.rect)
        driver.key("PgUp")
        assert driver.controls["rule.B17"].rect.y > rule.rect.y
        driver.click("search")
        driver.type("c7 BONUS")
        assert "C7" in [rule.id for rule in driver.scene.shown().rules]
        driver.type(" zzz")
        assert not driver.scene.shown().rules


@both_ways
def test_the_result_leads_to_the_replay_and_to_a_rematch(work):
    match = finished()
    with at_title() as driver:
        driver.app.navigator.play(match)
        result = driver.scene
        driver.key("Enter", "Space")
        assert driver.scene is result
        moment = result.summary.turning_points[-1]
        work(driver, f"moment.{len(result.summary.turning_points) - 1}")
        assert showing(driver) == "ReplayScreen"
        assert driver.scene.shown.round == moment.round
        driver.app.pop()
        driver.frame()
        work(driver, "swap")
        again = match_of(driver)
        assert (again.battle, again.seats, again.state.round) == (match.battle, ("captain", "ensign"), 1)
