"""The real program in a real window, driven from outside."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from game.files import paths
from game.files.save.saves import read_save
from game.files.settings import Settings, save_settings
from tests.ui.menus.visitors import at_title

SIZE = (1280, 720)


@pytest.fixture
def display():
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{' and '.join(missing)} not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SIZE), "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def test_from_the_title_into_a_battle(display):
    with at_title(SIZE) as driver:
        new = driver.controls["new"].rect.center
        driver.click("new")
        start = driver.controls["start"].rect.center
    save_settings(Settings(window_size=SIZE, lessons_offered=True))
    env = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
    env |= {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words)], env=env, check=True, timeout=60, capture_output=True)

    def until(found):
        deadline = time.monotonic() + 60
        while not (result := found()):
            assert game.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        return result

    def saves():
        return list(paths.saves_dir().glob("the-narrows*.blindtide"))

    with subprocess.Popen([sys.executable, "-m", "game"], env=env, stderr=subprocess.PIPE, text=True) as game:
        try:
            xdotool("search", "--sync", "--onlyvisible", "--class", ".")
            xdotool("mousemove", *new, "key", "F12")
            until(lambda: list(paths.screenshots_dir().glob("*.png")))
            xdotool("click", 1, "mousemove", *start, "click", 1, "key", "ctrl+s")
            save = until(saves)[0]
            xdotool("key", "ctrl+q")
            assert (game.wait(60), game.stderr.read()) == (0, "")
        finally:
            game.kill()
    assert read_save(save).seats == ("human", "captain")
