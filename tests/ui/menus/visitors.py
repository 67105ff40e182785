import shutil
from contextlib import contextmanager
from functools import cache

import pytest

from game.files import paths
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.ui.menus.title import TitleScreen
from tests.kept import KEPT
from tests.ui.driver import Driver

#: Runs a test twice: `work(driver, id)` works a control by mouse alone, then by keyboard alone.
both_ways = pytest.mark.parametrize("work", [Driver.click, Driver.press], ids=["mouse", "keyboard"])


@contextmanager
def at_title(size=(1280, 720)):
    """A player who has been offered the lessons before."""
    with Driver(size=size) as driver:
        driver.app.configure(lessons_offered=True)
        driver.app.push(TitleScreen(driver.app))
        driver.frame(0)
        driver.frame(0)
        yield driver


@contextmanager
def at_setup(kept=""):
    """With one of the tests' own maps chosen, if it is named."""
    if kept:
        paths.scenarios_dir().mkdir(parents=True, exist_ok=True)
        shutil.copy(KEPT / f"{kept}.toml", paths.scenarios_dir() / "kept.toml")
    with at_title() as driver:
        driver.click("new")
        if kept:
            driver.click("scenario.kept")
        yield driver, driver.scene


def showing(driver):
    return type(driver.scene).__name__


def match_of(driver):
    """The match on screen, which may be under its briefing."""
    assert type(driver.app.scenes[1]).__name__ == "BattleScreen"
    return driver.app.scenes[1].match


@cache
def _record(name):
    battle = load_battle(name)
    match = Match(battle, ["ensign", *["captain"] * (len(battle.fleets) - 1)], 3)
    match.play_out()
    return match.record()


def finished(name="first-blood"):
    return Match.resume(_record(name))
