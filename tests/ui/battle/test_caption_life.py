from game.model.inputs import Nominate, Pass, RepairVessel
from tests.ui.battle.players import SMALL, black_draws, catch_up, seated
from tests.ui.battle.test_presenter import alongside


def test_a_volley_s_caption_stays_for_its_activation_and_then_goes():
    with seated(alongside("black"), SMALL) as (driver, screen):
        driver.key("F")
        catch_up(driver, screen)
        driver.wait(10, dt=1)
        assert "Cinder" in screen.presenter.caption
        screen.presenter.say("News.")
        screen.controller.play(Pass())
        catch_up(driver, screen)
        driver.wait(6, dt=1)
        assert not screen.presenter.caption


def test_the_referee_s_doings_are_said_briefly_and_cues_never():
    with seated(black_draws(referee=True), SMALL) as (driver, screen):
        screen.controller.change(lambda: screen.match.submit(RepairVessel("widow")))
        driver.wait(1)
        assert screen.presenter.caption == "The referee repaired Widow."
        driver.wait(3)
        assert not screen.presenter.caption
        screen.controller.change(lambda: screen.match.force_cubes(["half"]))
        driver.wait(1)
        screen.recap()
        assert "chose the next cubes" in screen.playback.log[-1].line
        assert not screen.presenter.caption


def test_a_player_is_told_what_an_undo_took_back():
    with seated(black_draws("black", "black"), SMALL) as (driver, screen):
        screen.controller.play(Nominate(("widow", "raven")))
        catch_up(driver, screen)
        driver.click("roster.widow")
        catch_up(driver, screen)
        driver.key("Ctrl+Z")
        assert driver.toasts == ["Took back the activation of Widow."]
