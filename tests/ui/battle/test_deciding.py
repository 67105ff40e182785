"""Drawing cubes, handing over, challenging and undoing."""

from fractions import Fraction

import pygame
import pytest

from game.geometry.pose import offset
from game.model.turn_events import ChallengeRolled, CubesDrawn, PlayerTurnStopped
from game.sequencers.odds import hand_odds
from game.story.words import percent
from game.ui.battle.modes.choosing import Activating, Nominating
from game.ui.battle.panels.bag import chance_of_any
from tests.ui.battle.players import SMALL, black_draws, catch_up, narrows, pixel, seated, ship


@pytest.mark.parametrize("drawn", [1, 2, 3])
def test_the_panel_s_odds_agree_with_those_of_the_hands(drawn):
    hands = hand_odds({"red": 4, "black": 5, "half": 2, "special": 1}, "red", drawn)
    assert chance_of_any(4, 12, drawn) == sum(odds for hand, odds in hands.items() if hand.own)
    assert chance_of_any(1, 12, drawn) == Fraction(drawn, 12)


def test_a_chance_is_never_rounded_to_nothing_or_to_a_certainty():
    assert [percent(share) for share in (0, 0.001, 0.416, 0.999, 1)] == ["0%", "<1%", "42%", ">99%", "100%"]


def test_nominating_says_why_it_refuses():
    with seated(black_draws(), SMALL) as (driver, screen):
        driver.click("act.draw")
        assert "at least one" in driver.toasts[-1]
        driver.click(ship(screen, "cinder"))
        assert "Cinder cannot act for Black fleet, only for Red fleet" in driver.toasts[-1]
        for unit in ("crows", "widow", "raven", "shrikes"):
            driver.click(ship(screen, unit))
        assert "at most 3" in driver.toasts[-1]
        driver.click(ship(screen, "widow"))
        assert screen.mode.nominees == ["crows", "raven"]


def test_no_panel_shows_a_draw_before_its_cubes_are_out():
    with seated(black_draws("red"), SMALL) as (driver, screen):
        driver.click(ship(screen, "widow"))
        driver.click("act.draw", times=2)
        driver.until(lambda: isinstance(screen.playback.beat.entry.event, CubesDrawn), dt=0.05)
        assert screen.match.state.turn.bag["red"] == 4
        assert screen.shown.turn.bag["red"] == 5
        assert "drew" not in screen.playback.log[-1].line + screen.presenter.caption
        assert screen.prompt().colour == "black"

        catch_up(driver, screen)
        assert screen.shown.turn.bag["red"] == 4
        assert screen.prompt().colour == "red"
        assert "drew a red cube" in screen.mode.caption()


def test_the_drawer_chooses_who_takes_which_cube():
    with seated(black_draws("black", "half"), SMALL) as (driver, screen):
        driver.click(ship(screen, "widow"))
        driver.click(ship(screen, "raven"))
        driver.key("D")
        catch_up(driver, screen)
        driver.click(ship(screen, "crows"))
        assert "did not nominate" in driver.toasts[-1]
        driver.click("act.cube")
        driver.click(ship(screen, "raven"))
        assert screen.match.state.turn.marks == {"raven": "half"}


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_a_double_click_cannot_spend_the_other_player_s_activation(device):
    with seated(black_draws("black", "red"), SMALL, speed=1000) as (driver, screen):
        driver.key("Enter", "Enter", "Tab", "Enter", "D")
        catch_up(driver, screen)
        driver.key("Enter")
        catch_up(driver, screen)
        again = (
            (lambda: driver.key("Enter"))
            if device == "keyboard"
            else lambda: driver.click(ship(screen, "cinder"))
        )
        driver.key("X") if device == "keyboard" else driver.click("act.end")
        driver.wait(0.2)
        assert isinstance(screen.mode, Activating)
        assert screen.mode.fleet == "red"

        handed_over = screen.match.state
        again()
        assert screen.match.state is handed_over
        driver.wait(1)
        again()
        assert "red" in screen.match.state.turn.marks.values()


def test_a_double_click_answers_only_one_of_a_player_s_own_questions():
    with seated(black_draws("black"), SMALL, speed=1000) as (driver, screen):
        driver.click(ship(screen, "widow"))
        spot = driver.controls["act.draw"].rect.midright - pygame.Vector2(8, 0)
        driver.click(spot)
        driver.wait(0.2)
        assert driver.controls["act.end"].rect.collidepoint(spot)
        driver.click(spot)
        assert screen.match.state.activation.unit == "widow"


def test_a_challenge_and_a_turn_ended_early():
    with seated(narrows("command", forced_dice=[1, 6, 1]), SMALL) as (driver, screen):
        assert screen.mode.odds == Fraction(10, 36)
        driver.click("act.challenge")
        assert next(event for event in screen.match.events if isinstance(event, ChallengeRolled)).won
        catch_up(driver, screen)
        assert "act.stop" not in driver.controls
        for step in (lambda: driver.click(ship(screen, "cinder")), lambda: driver.click("act.end")):
            step()
            catch_up(driver, screen)
        driver.click("act.stop")
        assert PlayerTurnStopped("red", 1) in screen.match.events


def test_undo_and_redo_go_back_to_the_draw_and_no_further():
    with seated(black_draws("black", "black"), SMALL) as (driver, screen):
        driver.click(ship(screen, "widow"))
        driver.click(ship(screen, "raven"))
        driver.click("act.draw")
        catch_up(driver, screen)
        drawn, lines = screen.shown, len(screen.playback.log)
        driver.click(ship(screen, "widow"))
        catch_up(driver, screen)
        driver.click(pixel(screen, offset(drawn.vessels["widow"].pose.point, 90, 5)))
        catch_up(driver, screen)
        moved = screen.shown
        assert moved.vessels["widow"].pose != drawn.vessels["widow"].pose

        driver.key("Ctrl+Z")
        driver.click("tool.undo")
        assert (screen.shown, screen.sea.state, len(screen.playback.log)) == (drawn, drawn, lines)
        driver.key("Ctrl+Z")
        assert "last draw" in driver.toasts[-1]
        assert not isinstance(screen.mode, Nominating)

        for _ in range(2):
            driver.key("Ctrl+Y")
            catch_up(driver, screen)
        assert screen.shown == moved


def test_skipping_shows_the_same_battle():
    shown = []
    for skips in (False, True):
        with seated(black_draws("red", "red", "red", seats=("human", "captain")), SMALL) as (driver, screen):
            driver.key("Enter", "Enter", "Tab", "Enter", "Tab", "Enter", "D")
            if skips:
                driver.key("Space")
                driver.until(lambda: screen.mode, frames=60, dt=0.001)
            catch_up(driver, screen)
            shown.append((screen.shown, screen.sea.state, screen.playback.log))
    assert shown[0] == shown[1]


def test_a_pointer_left_lying_on_a_ship_does_not_take_over_from_the_keyboard():
    with seated(black_draws("black", "black"), SMALL) as (driver, screen):
        driver.move(ship(screen, "cinder"))
        driver.key("Tab", "Enter", "Tab", "Enter", "D")
        catch_up(driver, screen)
        assert screen.mode.hovered in screen.mode.units
