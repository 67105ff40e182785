import pygame
import pytest
from pygame import Rect

from game.files.settings import Settings, load_settings, save_settings
from game.ui.shell import display
from game.ui.shell.desktop import Desktop
from game.ui.shell.scene import Scene
from tests.ui.driver import Driver


def windows(width, height, density=1):
    """With a taskbar, and a window's frame, as Windows 11 has them."""
    edge, title, taskbar = (round(points * density) for points in (8, 31, 48))
    return Desktop(Rect(edge, title, width - 2 * edge, height - title - edge - taskbar), density)


LAPTOPS = [(1024, 600), (1366, 768), (1600, 900), (1920, 1080), (1920, 1080, 1.5), (2880, 1800, 2)]


@pytest.mark.parametrize("screen", LAPTOPS, ids=str)
@pytest.mark.parametrize("stored", [(0, 0), (320, 320), (1600, 900), (3840, 2160)], ids=str)
def test_the_whole_window_is_on_the_desktop_and_can_shrink(screen, stored):
    desktop = windows(*screen)
    place, least = display.place_for(stored, desktop), display.least_size(desktop)
    assert desktop.room.contains(place)
    assert least[0] <= place.w and least[1] <= place.h
    assert least[0] < desktop.room.w * 0.9 and least[1] < desktop.room.h * 0.9


def test_the_first_window_grows_with_the_desktop_and_a_chosen_one_with_its_scaling():
    assert display.place_for((0, 0), windows(1920, 1080)).size == (1600, 900)
    assert display.place_for((0, 0), windows(3840, 2160, 2)).size == (3200, 1800)
    assert display.place_for((0, 0), windows(3840, 2160)).size == (3109, 1749)
    assert display.place_for((1200, 700), windows(3840, 2160, 2)).size == (2400, 1400)


def test_a_window_opens_on_its_own_display():
    second = Desktop(Rect(-1920, 200, 1920, 1000))
    assert display.place_for((1200, 700), second).center == second.room.center


def test_only_a_small_desktop_is_filled():
    cramped = [screen for screen in LAPTOPS if display.is_cramped(windows(*screen))]
    assert cramped == [(1024, 600), (1366, 768), (1920, 1080, 1.5)]


@pytest.fixture
def laptop(monkeypatch):
    monkeypatch.setattr(display, "desktop_of", lambda _: windows(2880, 1800, 2))


def test_text_is_as_large_at_200_percent_as_at_100(laptop):
    with Driver(Scene, size=None) as driver:
        assert driver.app.scale == 2 * display.scale_for((1440, 900), 0)


def test_only_a_size_that_the_player_chose_is_kept_and_in_points(laptop):
    save_settings(Settings(window_size=(2000, 1200)))
    with Driver(Scene, size=None) as driver:
        driver.post(pygame.WINDOWSIZECHANGED)
        driver.wait(1)
    assert load_settings()[0].window_size == (2000, 1200)
    with Driver(Scene, size=None) as driver:
        driver.resize((2200, 1300))
    assert load_settings()[0].window_size == (1100, 650)


def test_a_maximised_size_is_not_kept_though_the_news_comes_late(laptop, monkeypatch):
    with Driver(Scene, size=None) as driver:
        driver.resize((2200, 1300))
        driver.wait(1)
        driver.resize((2880, 1660))
        monkeypatch.setattr(display, "is_maximised", lambda _: True)
        driver.post(pygame.WINDOWMAXIMIZED)
        driver.wait(1)
    assert load_settings()[0] == Settings(window_size=(1100, 650), maximised=True)
