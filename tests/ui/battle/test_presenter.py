import pytest

from game.geometry.pose import Pose
from game.model.inputs import Nominate, PlaceVessel
from game.model.turn_events import CubesDrawn
from game.ui.battle.presenter.pacing import briskness
from tests.ui.battle.players import SMALL, black_draws, narrows, seated, ship


@pytest.mark.parametrize(("x", "y"), [(44, 3), (30, 18), (16, 34)])
def test_a_caption_keeps_off_the_ship_that_is_acting(x, y, written):
    match = black_draws("black")
    match.submit(PlaceVessel("widow", Pose(x, y, 90)))
    match.submit(Nominate(("widow",)))
    with seated(match) as (driver, screen):
        screen.sea.camera.fit()
        screen.sea.camera.arrive()
        driver.frame()
        assert not written[screen.presenter.caption].colliderect(screen.sea.rect_of("widow").scale_by(0.7))
        assert (written[screen.presenter.caption].y < 200) == (y > 30)


def test_only_the_computer_s_routine_and_familiar_ceremonies_are_hurried():
    match = narrows(seats=("ensign", "ensign"))
    match.play_out()
    with seated(narrows(), SMALL) as (_, screen):
        screen.playback.load(match.record())
        entries = [screen.playback.entry(index) for index in range(len(match.events))]
    hurried = {entry.index for entry in entries if briskness(match.battle, entry, ["red"]) > 1}
    for entry in entries:
        event = entry.event
        if event.type in ("vessel_moved", "volley_fired"):
            assert (entry.index in hurried) == (entry.before.vessels[event.vessel].fleet == "red")
        elif isinstance(event, CubesDrawn):
            assert (entry.index in hurried) == (entry.before.round > 2)
        elif event.type in ("vessel_lost", "special_triggered", "battle_ended"):
            assert entry.index not in hurried


def test_words_that_have_stopped_being_true_leave_the_screen():
    with seated(black_draws("black"), SMALL) as (driver, screen):
        driver.app.warn("The disk is full.")
        driver.key("D")
        driver.click(ship(screen, "cinder"))
        assert [words.split()[0] for words in driver.toasts] == ["The", "Cinder"]
        driver.key("Tab", "Enter", "D")
        assert driver.toasts == ["The disk is full."]
        driver.key("Space", "Space")
        driver.until(lambda: screen.mode)
        driver.wait(1)
        assert "may move and fire" in screen.presenter.caption
        driver.key("X")
        driver.until(lambda: screen.mode)
        assert "may move" not in screen.presenter.caption
