import math

import pytest


@pytest.fixture(autouse=True)
def still_menus(monkeypatch):
    """The sea behind the menus is slow to bake, and has a test of its own."""
    monkeypatch.setattr("game.ui.pages.backdrop._DELAY", math.inf)
