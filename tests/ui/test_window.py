"""The real program in a real window, driven from outside."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from pygame import Rect

from game.files import paths
from game.files.save.saves import read_save
from game.files.settings import Settings, load_settings, save_settings
from tests.ui.menus.visitors import at_title

SIZE = (1280, 720)


def need(*tools):
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        needed = os.environ.get("CI") and sys.platform == "linux"
        (pytest.fail if needed else pytest.skip)(f"{' and '.join(missing)} not installed")


@pytest.fixture
def display():
    need("Xvfb", "xdotool")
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


#: Prints where the window is, at first and after each of its arguments.
MOVER = """
import json, sys, time
from game.ui.launch import live_app
from game.ui.shell.scene import Scene

app = live_app()
app.push(Scene(app))
for step in ["pass", *sys.argv[1:]]:
    exec(step)
    for _ in range(12):
        time.sleep(0.04)
        app.frame(0.04, draw=False)
    print(json.dumps([*app.window.position, *app.window.size]))
app.close()
"""


def test_a_window_keeps_its_place_under_a_window_manager(display, tmp_path):
    need("openbox")
    env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    (config := tmp_path / "rc.xml").write_text(
        '<openbox_config xmlns="http://openbox.org/3.4/rc">'
        "<margins><bottom>40</bottom></margins></openbox_config>"
    )

    def places(*steps):
        output = subprocess.check_output([sys.executable, "-c", MOVER, *steps], env=env, timeout=60)
        return [Rect(json.loads(line)) for line in output.splitlines()]

    f11 = "app.set_fullscreen(not app.fullscreen)"
    save_settings(Settings(window_size=(1000, 900)))
    command = ["openbox", "--config-file", config, "--startup", "echo ready"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as manager:
        try:
            while manager.stdout.readline() not in (b"ready\n", b""):
                pass
            first, full, back, large = places(f11, f11, "app.window.maximize()")
            assert load_settings()[0] == Settings(window_size=(1000, 900), maximised=True)
            again = places(f11, f11, "app.window.restore()")
        finally:
            manager.kill()
    assert first.top > 10 and first.bottom < SIZE[1] - 40 and first.w == 1000
    assert (full.size, back, large.w) == (SIZE, first, SIZE[0])
    assert again == [large, full, large, first]
