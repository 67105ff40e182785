import shlex
import time

import pytest

import game
from game.cli import window
from game.files.code_files import load_code
from game.match.saving import latest_match
from game.match.thinker import Thinker
from game.ui.battle.screen import BattleScreen
from game.ui.battle.sheets import WhySheet
from game.ui.menus.result import ResultScreen
from game.ui.menus.title import TitleScreen
from game.ui.shell.dialog import Dialog
from tests.own_code.examples import SURGE, Chaos, sequencer_from, written
from tests.ui.battle.players import SMALL, by_mouse, catch_up, seated
from tests.ui.driver import Driver


def bot_from(folder, body):
    return load_code(
        written(folder, f"import game, os\ndef bad(*given):\n    {body}", "bad", "bot.py"), "bot"
    )


def test_a_person_plays_an_own_bot_under_an_own_sequencer(tmp_path):
    bot = bot_from(tmp_path, "return game.bot('captain')(*given)")
    match = game.Match(game.load_battle("first-blood", sequencer=Chaos), ["human", bot], 2)
    with seated(match, SMALL) as (driver, screen):
        driver.app.push(sheet := WhySheet(driver.app, match.battle, log := screen.playback.log, log[-1]))
        assert sheet.why.rules[0].text == Chaos.__doc__
        driver.app.pop()
        driver.app.navigator.rulebook(match.battle)
        driver.frame()
        driver.click("chapter.examples.py:Chaos")
        driver.app.pop()
        catch_up(driver, screen)
        while driver.scene is screen:
            assert match.state.awaiting.fleet == match.battle.fleets[0].id
            by_mouse(driver, screen)
            catch_up(driver, screen)
        assert isinstance(driver.scene, ResultScreen)
        driver.click("swap")
        assert driver.scene.match.seats == (bot, "human")


@pytest.mark.parametrize(("answer", "seat"), [("dialog.0", "captain"), ("dialog.1", "human")])
def test_a_failing_bot_gets_a_dialog_and_can_be_replaced(answer, seat, tmp_path):
    match = game.Match(game.load_battle("first-blood"), [bot_from(tmp_path, "1 / 0"), "random"], 5)
    with seated(match, SMALL, saving=True) as (driver, screen):
        assert "at line 3 of bot.py, raised ZeroDivisionError" in driver.scene.message
        assert "seed 5" in driver.scene.message
        save, _, seats = shlex.split(driver.scene.message.rpartition("blindtide play")[2], posix=False)
        assert window.match_for(save.strip('"'), seats, None, None, None, False).seats == match.seats
        driver.click(answer)
        assert (match.seats[0], screen.controller.paused) == (seat, False)
    assert latest_match()[0].state == match.state


def test_a_failing_sequencer_gets_a_dialog_and_the_battle_can_be_continued(tmp_path):
    text = SURGE.replace("turn = draft.turn", "turn = draft.turn; assert len(turn.marks) < 2")
    own = sequencer_from(tmp_path, text, "Surge")
    match = game.Match(game.load_battle("first-blood", sequencer=own), ["random"] * 2)
    with Driver(TitleScreen, SMALL) as driver:
        driver.app.navigator.play(match, briefed=True)
        driver.scene.controller.thinker.in_process = True
        driver.until(lambda: isinstance(driver.scene, Dialog), dt=2)
        assert "mine.py:Surge, at line 9 of mine.py, raised AssertionError" in driver.scene.message
        driver.key("Enter")
        assert isinstance(driver.scene, TitleScreen)
        driver.app.navigator.resume()
        assert isinstance(driver.scene, BattleScreen)
        assert driver.scene.match.state == match.state
    with Driver(TitleScreen, SMALL) as driver:
        driver.app.navigator.resume()
        assert "--sequencer" in driver.scene.message
    assert latest_match(sequencer_from(tmp_path, SURGE, "Surge"))[0].play_out()


def test_a_bot_that_fails_or_dies_in_the_worker_is_never_run_in_the_window(tmp_path):
    thinker, battle = Thinker(), game.load_battle("first-blood")
    for body, cause in (("1 / 0", "ZeroDivisionError"), ("os._exit(1)", "ended the process")):
        thought = thinker.think(game.Match(battle, [bot_from(tmp_path, body)] * 2).question())
        while not thought.ready:
            time.sleep(0.02)
        with pytest.raises(game.CodeError, match=cause):
            thought.result()
    thinker.close()
    assert not thinker.in_process
