import pytest

from game.model.events import RefereeIntervened
from tests.ui.battle.players import SMALL, black_draws, pixel, seated, ship


def test_the_referee_s_tools():
    with seated(black_draws(referee=True), SMALL) as (driver, screen):
        match = screen.match
        driver.key("R")
        for id in ("referee.cube.special", "referee.cube.special", "referee.cubes"):
            driver.click(id)
        assert "only 1 special" in driver.toasts[-1]
        for id in ("cube.half", "cubes", "die.6", "dice", "trigger", "wind.more", "sequencer.command"):
            driver.click(f"referee.{id}")
        driver.until(lambda: screen.playback.idle)
        driver.click(ship(screen, "widow"))
        driver.click("referee.move")
        driver.click(pixel(screen, (30, 2)))
        assert "would lie on" in driver.toasts[-1]
        driver.click(pixel(screen, (20, 18)))
        driver.click("referee.repair")
        assert match.state.vessels["widow"].pose.point == pytest.approx((20, 18), abs=0.2)

        driver.click("referee.seat.black.more")
        driver.wait(20, dt=1)
        assert not match.state.turn.drawn
        driver.click("referee.step")
        driver.wait(20, dt=1)
        assert screen.shown.turn.drawn[0] == "half"
        driver.click("referee.rewind")
        driver.wait(20, dt=1)
        assert not screen.shown.turn.drawn
        marks = [
            entry.event.action for entry in screen.playback.log if isinstance(entry.event, RefereeIntervened)
        ]
        assert marks == [
            "force_cubes", "force_dice", "trigger_event", "set_wind", "switch_sequencer",
            "place_vessel", "repair_vessel", "set_seat", "rewind",
        ]  # fmt: skip
        assert any(
            entry.line.startswith("The referee gave Black fleet to the") for entry in screen.playback.log
        )


def test_the_referee_s_pause_holds_with_the_tools_hidden():
    with seated(black_draws(referee=True), SMALL) as (driver, screen):
        driver.key("R")
        driver.click("referee.seat.black.more")
        driver.key("R")
        driver.wait(20, dt=1)
        assert driver.scene is screen
        assert screen.prompt().who == "Paused"
        assert not screen.match.state.turn.drawn
        driver.key(".")
        driver.wait(20, dt=1)
        stepped = screen.match.state
        assert stepped.turn.drawn
        driver.key("P")
        driver.until(lambda: screen.match.state is not stepped)
