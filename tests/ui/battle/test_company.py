"""Allies and reinforcements on the battle screen."""

from dataclasses import replace

import pytest
from pygame import Surface

from game.engine.readout import readout_of
from game.engine.step import opening
from game.match.match import Match
from game.model.events import UnitArrived
from game.ui.battle.panels.top_bar import draw_top_bar
from game.ui.battle.replay import ReplayScreen
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui
from tests.kept import kept, two_against_two
from tests.ui.battle.players import SMALL, by_keyboard, by_mouse, catch_up, seated, ship
from tests.ui.driver import Driver


def test_an_ally_is_no_target():
    with seated(Match(two_against_two(), ["human"] * 4, 1), SMALL) as (driver, screen):
        while screen.match.state.awaiting.type != "orders":
            driver.key("J")
            catch_up(driver, screen)
        before = screen.match.state
        driver.move(ship(screen, "swan"))
        assert screen.mode.target == ""
        driver.click("roster.swan")
        assert screen.match.state is before and "First finish" in driver.toasts[-1]
        driver.move(ship(screen, "cinder"))
        assert screen.mode.target == "cinder"


def test_the_top_bar_adds_up_each_team(written):
    battle = two_against_two()
    state = replace(opening(battle), scored={"black": 3, "white": 4, "red": 10, "green": 1})
    ui = Ui(Surface((1100, 54)), 1, Controls(print, print, keeps_focus=False), None)
    draw_top_bar(ui, ui.rect, battle, state, readout_of(battle, state))
    assert {words for words in written if words.isdigit()} == {"7", "11"}


@pytest.mark.parametrize(("player", "sequencer"), [(by_mouse, "bag"), (by_keyboard, "command")])
@pytest.mark.usefixtures("seldom_painted_sea")
def test_four_people_play_two_against_two_from_an_empty_sea(player, sequencer):
    battle = replace(two_against_two(4, widow=2, cinder=2, swan=2, adder=3), sequencer=sequencer)
    asked = set()
    with seated(Match(battle, ["human"] * 4, 1), SMALL) as (driver, screen):
        while driver.scene is screen:
            asked.add(fleet := screen.match.state.awaiting.fleet)
            assert screen.prompt().colour == fleet
            player(driver, screen)
            catch_up(driver, screen)
        assert type(driver.scene).__name__ == "ResultScreen"
    assert asked == {"black", "red", "white", "green"}


def test_a_unit_to_come_says_when(written):
    with seated(Match(kept("company", sequencer="command"), ["human"] * 4, 1), (1366, 768)) as (
        driver,
        screen,
    ):
        driver.move("roster.adders")
        assert {"round 2", "round 3", "to come", "Due round 3", "none afloat"} <= written.keys()
        assert not any("to_come" in words for words in written)
        assert [unit.id for unit in screen.sea.arrivals.due(screen.shown)] == ["raven"]
        driver.key("J")
        catch_up(driver, screen)
        driver.click("roster.raven")
        assert driver.toasts[-1] == "Raven will arrive in round 2."


def test_a_replay_seeks_across_an_arrival():
    match = Match(two_against_two(adder=2), ["ensign"] * 4, 1)
    match.play_out()
    at = next(index for index, event in enumerate(match.events) if isinstance(event, UnitArrived))
    with Driver(lambda app: ReplayScreen(app, match.record(), at=at), SMALL) as driver:
        screen = driver.scene
        sprite = screen.sea._actors.fleet.sprites["adder"]
        driver.until(lambda: 0 < sprite.alpha < 1, dt=0.05)
        assert "Adder arrived" in screen.presenter.caption
        screen.seek(at)
        assert not sprite.shown and screen.sea.arrivals.due(screen.shown)
        screen.seek(at + 1)
        assert (sprite.shown, sprite.alpha, sprite.pose) == (True, 1, match.events[at].poses[0])
        assert not screen.sea.arrivals.due(screen.shown)
