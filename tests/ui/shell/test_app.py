import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.files import paths
from game.files.settings import load_settings
from game.ui.audio import synth
from game.ui.audio.sound import Sound
from game.ui.launch import live_app
from game.ui.shell import display
from game.ui.shell.crash import guarded
from game.ui.shell.scene import Scene
from tests.ui.driver import Driver


class Probe(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.time, self.left, self.greedy = 0, False, False

    def update(self, dt):
        self.time += dt

    def draw(self, ui):
        self.room = ui.rect.size

    def handle(self, event):
        return self.greedy

    def leave(self):
        self.left = True


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160), (3440, 1440)])
@pytest.mark.parametrize("wanted", [0, 0.75, 1, 2])
def test_the_scale_always_leaves_room_for_the_layout(size, wanted):
    scale = display.scale_for(size, wanted, magnify=1.5)
    assert size[0] / scale >= 1280 and size[1] / scale >= 720


def test_the_scale_follows_the_window_or_the_setting():
    assert [display.scale_for((1920, 1080), wanted) for wanted in (0, 1.25, 2)] == [1, 1.25, 1.5]
    assert [display.scale_for((3840, 2160), wanted) for wanted in (0, 1, 2)] == [2, 1, 2]


def test_the_wheel_never_clicks():
    with Driver(Probe) as driver:
        seen = []
        driver.scene.handle = lambda event: seen.append(getattr(event, "button", None))
        for button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN, pygame.BUTTON_RIGHT):
            driver.click((5, 5), button)
        assert set(seen) - {None} == {pygame.BUTTON_RIGHT}


def test_a_minimised_game_does_no_work():
    with Driver(Probe) as driver:
        driver.post(pygame.WINDOWMINIMIZED)
        before = driver.scene.time
        driver.wait(1)
        assert driver.scene.time == before
        driver.post(pygame.WINDOWRESTORED)
        driver.wait(1)
        assert driver.scene.time == pytest.approx(before + 1)


def test_closing_lets_scenes_leave_and_keeps_the_settings():
    with Driver(Probe) as driver:
        scene = driver.scene
        driver.key("Ctrl+M")
        driver.post(pygame.QUIT)
        driver.frame()
        assert not driver.app.running
    assert scene.left
    assert load_settings()[0].muted


def test_a_locked_game_cannot_be_closed_or_changed():
    with Driver(Probe) as driver:
        settings, driver.app.locked = driver.app.settings, True
        driver.post(pygame.QUIT)
        driver.key("Ctrl+Q", "F11", "Ctrl+M")
        assert driver.app.running
        assert driver.app.settings == settings


def test_a_supervisor_sees_input_first():
    with Driver(Probe) as driver:
        driver.app.supervisor = Probe(driver.app)
        driver.app.supervisor.greedy = True
        driver.key("Ctrl+Q")
        assert driver.app.running
        assert driver.app.supervisor.time > 0


def test_f12_saves_a_screenshot_or_says_why_not(home):
    with Driver(Probe) as driver:
        home.mkdir()
        paths.screenshots_dir().touch()
        driver.key("F12")
        assert "could not be saved" in driver.toasts[-1]
        paths.screenshots_dir().unlink()
        driver.key("F12", "F12")
    assert [pygame.image.load(path).size for path in paths.screenshots_dir().iterdir()] == [(1280, 720)] * 2


def test_a_crash_saves_and_logs_and_says_where(capsys, tmp_path):
    class Doomed(Scene):
        def update(self, dt):
            raise KeyError("the mainmast")

        def rescue(self):
            return tmp_path / "rescued"

    assert guarded(live_app((1280, 720)), lambda app: app.push(Doomed(app))) == 1
    (log,) = paths.logs_dir().iterdir()
    said = capsys.readouterr().err
    assert str(log) in said and str(tmp_path / "rescued") in said and "Traceback" not in said
    assert "the mainmast" in log.read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_no_display_is_an_error():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    code = "from game.ui.shell.display import open_window; open_window((1280, 720))"
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert "NoDisplayError: There is no display" in done.stderr


@pytest.mark.parametrize("driver", ["x11", "cocoa", "wayland", "windows"])
def test_only_x11_is_asked_for_a_plain_framebuffer(driver, monkeypatch):
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0"})  # XQuartz sets it on a Mac too
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    display.open_window((64, 64)).destroy()
    assert ("SDL_FRAMEBUFFER_ACCELERATION" in os.environ) == (driver == "x11")


def test_no_audio_device_is_silent(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sound = Sound()
    sound.start()
    sound.play("cannon")
    sound.close()
    assert pygame.mixer.get_init() is None
    assert capfd.readouterr().err == ""


def test_sounds_play_unless_muted():
    sound = Sound()
    sound.start()
    sound._maker.join()
    sound.set_volume(0)
    sound.play("bell")
    assert not pygame.mixer.Channel(1).get_busy()
    sound.set_volume(0.5)
    sound.play("bell")
    assert pygame.mixer.Channel(1).get_sound().get_volume() == 0.5
    sound.close()


@pytest.mark.parametrize("name", sorted(set(synth.RECIPES) - {"sea"}))
def test_a_sound_is_audible_and_ends_without_a_pop(name):
    wave = synth.synthesise(name)
    assert 0.1 < np.abs(wave).max() < 1
    assert abs(wave[0]) < 0.01 and abs(wave[-1]) < 0.01
