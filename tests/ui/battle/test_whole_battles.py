from itertools import product

import pytest

from game.match.match import Match
from game.model.inputs import Activate, Fire, Move, Nominate
from game.ui.menus.result import ResultScreen
from tests.kept import kept
from tests.ui.battle.players import SMALL, by_keyboard, by_mouse, catch_up, seated


@pytest.mark.parametrize(
    ("sequencer", "player"),
    [*product(["bag", "command"], [by_mouse, by_keyboard]), ("draw", by_mouse), ("alternate", by_keyboard)],
)
@pytest.mark.usefixtures("seldom_painted_sea")
def test_a_whole_battle_is_played_through_the_event_queue(sequencer, player):
    battle = kept("first-blood", sequencer=sequencer)
    match = Match(battle, ("human", "captain" if player is by_mouse else "human"), 2)
    made = set()
    with seated(match, SMALL) as (driver, screen):
        screen.hooks.veto = lambda decision: made.add(type(decision)) or ""
        while driver.scene is screen:
            before = match.state
            assert (screen.shown.vessels, screen.shown.turn.marks) == (before.vessels, before.turn.marks)
            player(driver, screen)
            assert match.state is not before, driver.toasts
            catch_up(driver, screen)
        assert isinstance(driver.scene, ResultScreen)
    assert match.over
    assert made >= {Move, Fire, Nominate if sequencer == "bag" else Activate}
