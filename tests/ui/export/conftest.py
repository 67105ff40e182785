import pytest

from game.data import EXAMPLE_SAVES
from game.files.save.saves import read_save


@pytest.fixture(scope="session")
def narrows():
    return read_save(EXAMPLE_SAVES / "narrows-under-the-bag.blindtide")
