import multiprocessing
import subprocess
import sys
import time
from functools import partial

from PIL import Image

from game.files import paths
from game.ui.battle.replay import ReplayScreen
from game.ui.menus.result import ResultScreen
from tests.ui.driver import Driver


def wait_for(driver, condition):
    driver.until(lambda: condition() or time.sleep(0.02), frames=4000, dt=0)


def written():
    return sorted(path.name for path in paths.exports_dir().glob("*"))


def test_a_picture_of_this_moment_by_keyboard_alone(narrows, monkeypatch):
    monkeypatch.setattr("typer.launch", (opened := []).append)
    with Driver(partial(ReplayScreen, record=narrows, at=200)) as driver:
        replay = driver.scene
        driver.key("E")
        assert not (replay.playing or driver.layout_faults())
        driver.press("export.png")
        driver.press("export.start")
        wait_for(driver, lambda: hasattr(driver.scene, "message"))
        assert written() == ["the-narrows-this-moment.png"]
        path = paths.exports_dir() / written()[0]
        assert path.name in driver.scene.message
        assert Image.open(path).size == (1920, 1080)
        driver.key("Enter")
        assert (opened, driver.scene) == ([str(path)], replay)


def test_opening_the_dialog_loads_nothing_that_paints_or_encodes():
    script = "import sys, game.ui.export.dialog; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "game.ui.export.exporter" in loaded
    assert not {"jinja2", "PIL", "game.ui.battle", "game.ui.export.film"}.intersection(loaded)


def test_a_clip_cancelled_by_mouse_leaves_nothing(narrows):
    with Driver(partial(ResultScreen, record=narrows)) as driver:
        for control in ("export", "export.gif", "export.part.less", "export.start"):
            driver.click(control)
        wait_for(driver, written)
        driver.click("export.cancel")
        wait_for(driver, lambda: driver.toasts)
        assert driver.toasts == ["Cancelled. Nothing was written."]
        assert not (written() or multiprocessing.active_children())
        driver.click("export.close")
        assert isinstance(driver.scene, ResultScreen)


def test_a_folder_that_cannot_be_written_is_named(narrows, home):
    home.mkdir()
    paths.exports_dir().write_text("in the way")
    with Driver(partial(ResultScreen, record=narrows)) as driver:
        driver.key("E", "Enter")
        wait_for(driver, lambda: hasattr(driver.scene, "message"))
        assert "the-narrows.html: it cannot be written" in driver.scene.message


def test_mp4_without_the_extra_says_what_to_install(narrows, monkeypatch):
    monkeypatch.setattr("game.ui.export.kinds.find_spec", lambda name: None)
    with Driver(partial(ResultScreen, record=narrows)) as driver:
        driver.click("export")
        driver.click("export.mp4")
        assert "blindtide[video]" in driver.controls["export.start"].refusal


def test_the_kiosk_offers_no_export(narrows):
    for screen, control in ((ResultScreen, "export"), (ReplayScreen, "tool.export")):
        with Driver(partial(screen, record=narrows)) as driver:
            assert control in driver.controls
            driver.app.locked = True
            driver.frame()
            assert control not in driver.controls
