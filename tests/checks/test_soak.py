import pytest

from game.checks.soak import Day, SoakFailure, soak
from game.ui.demo.booth import Booth
from tests.ui.driver import Driver


def test_a_short_soak():
    report = soak(1, seed=1)
    assert report.visits and report.inputs["clicks"] and report.inputs["keys"]
    assert report.memory[0] > 0


def test_the_soak_notices_a_stuck_screen(monkeypatch):
    monkeypatch.setattr(Booth, "update", lambda self, dt: None)
    monkeypatch.setattr(Booth, "draw", lambda self, ui: None)
    with Driver() as driver, pytest.raises(SoakFailure, match="Booth has been stuck"):
        day = Day(driver.app, 0)
        for _ in range(1000):
            day.frame()
