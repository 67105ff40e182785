import zlib
from pathlib import Path

import pygame
import pytest

from game.files import paths
from game.files.save.saves import read_save
from game.ui.battle.replay import ReplayScreen
from game.ui.routes import Routes
from game.ui.shell.app import App
from game.ui.shell.memory import release_memory
from tests.other_rules import change_the_rules
from tests.support import states_of
from tests.ui.battle.players import SMALL, narrows
from tests.ui.driver import Driver


def test_a_replay_steps_scrubs_and_plays_on():
    match = narrows(seats=("ensign", "ensign"))
    match.play_out()
    states = states_of(match.record())
    with Driver(lambda app: ReplayScreen(app, match.record(), at=40), SMALL) as driver:
        screen = driver.scene
        driver.wait(3)
        assert screen.playback.position > 40
        driver.key("Right")
        lines, position = len(screen.playback.log), screen.playback.position
        driver.key("Right", "Right", "Left")
        assert len(screen.playback.log) == lines + 1
        driver.key("Left")
        driver.wait(3)
        assert screen.playback.position == position
        assert driver.layout_faults() == []

        driver.key("End")
        assert screen.shown.result == match.result
        driver.click("replay.timeline")
        assert screen.playback.position == pytest.approx(len(match.events) / 2, rel=0.1)
        assert screen.shown.vessels == states[screen.playback.position].vessels
        driver.key("P")
        driver.click("dialog.1")
        assert driver.scene.match.seats == ("ensign", "human")
        assert 0 < driver.scene.shown.round <= screen.shown.round
        assert match.over


def filmed(record, at, frames, *, draws=1):
    """A checksum of each frame of a replay, at a fixed step and with no real clock."""
    app, sums = App(Routes, SMALL), []
    try:
        app.navigator.watch(record, at)
        for _ in range(frames):
            app.frame(0.25, present=False)
            for _ in range(draws - 1):
                app.draw()
            sums.append(zlib.crc32(pygame.image.tobytes(app.surface, "RGB")))
    finally:
        app.close()
    return sums


def released(name):
    return read_save(Path(__file__).parents[2] / "releases" / "d1defd4" / "saves" / f"{name}.blindtide")


@pytest.mark.cold_charts
def test_a_picture_depends_only_on_the_record_and_the_clock():
    record = released("with-referees-acts")
    at = max(index for index, event in enumerate(record.events) if event.type == "volley_fired") - 3
    release_memory()
    first = filmed(record, at, 30)
    assert len(set(first)) == 30
    assert list((paths.cache_dir() / "charts").iterdir())
    assert filmed(record, at, 30, draws=2) == first


@pytest.mark.parametrize("name", ["bag-in-mid-hand", "command-at-a-challenge"])
def test_a_replay_looks_the_same_under_other_rules(name, monkeypatch):
    at = max(index for index, event in enumerate(released(name).events) if event.type == "round_started")
    before = filmed(released(name), at, 6)
    change_the_rules(monkeypatch)
    assert filmed(released(name), at, 6) == before
