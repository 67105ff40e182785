import pytest

from game.files.campaign.loading import load_campaign
from tests.campaign.voyaging import shipped


@pytest.fixture(autouse=True)
def campaign_read_once(monkeypatch):
    monkeypatch.setattr(
        "game.ui.campaign.opening.load_campaign", lambda path: load_campaign(path) if path else shipped()
    )


@pytest.fixture
def plain_waters(monkeypatch):
    """For tests of what is kept and chosen. The land under the chart is slow to paint."""
    monkeypatch.setattr("game.ui.campaign.waters.SeaPicture.prepare", lambda *_: None)
