import math
from functools import cache
from itertools import cycle
from pathlib import Path

import pytest

from game.data import MAPS
from game.files.scenario.loading import parse_scenario
from game.ui.sea.view import SeaView
from tests.kept import KEPT


@pytest.fixture(autouse=True)
def still_menus(monkeypatch):
    """The sea behind the menus is slow to bake, and has a test of its own."""
    monkeypatch.setattr("game.ui.pages.backdrop._DELAY", math.inf)


@pytest.fixture(autouse=True)
def garbage_left(request, monkeypatch):
    """A battle collects garbage as it opens, which is slow among all that pytest holds."""
    if not request.node.get_closest_marker("collects_garbage"):
        monkeypatch.setattr("game.ui.shell.memory.Collector.restrain", lambda _: None)


@pytest.fixture(autouse=True)
def warm_charts(request, monkeypatch, tmp_path_factory):
    """Tests share the chart's cache on disk, as a player's battles do."""
    if not request.node.get_closest_marker("cold_charts"):
        monkeypatch.setattr("game.ui.sea.render.chart.cache_dir", tmp_path_factory.getbasetemp)


@pytest.fixture(scope="session")
def parse_once():
    yield (parse := cache(parse_scenario))
    parse.cache_clear()  # at exit, pymunk would be gone before the battles' land is freed


@pytest.fixture(autouse=True)
def maps_read_once(monkeypatch, parse_once):
    """Each visit to set-up reads every shipped map. Files that a test writes are still read afresh."""

    def parse(text, **names):
        fixed = Path(names.get("source", "")).parent in (MAPS, KEPT)
        return (parse_once if fixed else parse_scenario)(text, **names)

    monkeypatch.setattr("game.files.scenario.loading.parse_scenario", parse)


@pytest.fixture
def seldom_painted_sea(monkeypatch):
    """For long tests of input and panels. The sea is laid out in each frame, but painted in one of seven."""
    paint, due = SeaView.paint, cycle([True] + 6 * [False])
    monkeypatch.setattr(SeaView, "paint", lambda *given: next(due) and paint(*given))
