import json
import time

import pygame
import pytest

from game.files.scenario.loading import parse_scenario
from game.ui.menus.coast import CoastPicker
from game.ui.menus.title import TitleScreen
from tests.ui.driver import Driver

ISLE = {"type": "Polygon", "coordinates": [[[-1, -0.2], [-0.6, -0.2], [-0.6, 0.2], [-1, 0.2], [-1, -0.2]]]}


@pytest.fixture
def picking(tmp_path):
    with Driver(TitleScreen) as driver:

        def open_picker(document=ISLE, threads=False):
            path, driver.accepted = tmp_path / "isle.geojson", []
            path.write_text(json.dumps(document))
            driver.app.timer = driver.app.timer if threads else None

            def accept(text):
                assert isinstance(driver.scene, TitleScreen)
                driver.accepted.append(parse_scenario(text))

            driver.app.push(CoastPicker(driver.app, path, accept))
            driver.frame()
            return driver

        yield open_picker


def box(driver):
    return pytest.approx([float(side) for side in driver.scene.typed[:4]], abs=0.006)


def test_the_mouse_alone_chooses_a_box(picking):
    driver = picking()
    assert box(driver) == [-1.4, -0.4, -0.2, 0.4] and driver.layout_faults() == []
    frame = driver.scene.view.box_in(pygame.FRect(driver.controls["chart"].rect))
    driver.drag(frame.center, (frame.centerx + frame.w / 4, frame.centery))
    assert box(driver) == [-1.7, -0.4, -0.5, 0.4]
    driver.drag(frame.topleft, (frame.left + frame.w / 4, frame.top))
    assert box(driver) == [-1.4, -0.4, -0.5, 0.4]
    driver.click("out")
    assert box(driver) == [-1.58, -0.56, -0.32, 0.56]
    frame = driver.scene.view.box_in(pygame.FRect(driver.controls["chart"].rect))
    driver.wheel(frame.topleft, 1)
    assert box(driver) == [-1.58, -0.24, -0.68, 0.56]
    driver.click("wider")
    driver.click("use")
    (battle,) = driver.accepted
    assert battle.sea.width == 66 and battle.sea.height == pytest.approx(66 * 0.8 / 0.9, abs=0.5)


def test_a_double_click_closes_in_on_a_place(picking):
    driver = picking()
    frame = driver.scene.view.box_in(pygame.FRect(driver.controls["chart"].rect))
    driver.click(frame.midright, times=2)
    assert box(driver) == [-0.506, -0.204, 0.106, 0.204]


def test_the_keyboard_alone_chooses_a_box(picking):
    driver = picking()
    driver.key("Right", "Up")
    assert box(driver) == [-1.32, -0.32, -0.12, 0.48]
    driver.key("Shift+Right", "-")
    assert box(driver) == [-1.644, -0.48, 0.204, 0.64]
    for field, text in {"west": "-2", "south": "-1", "east": "1", "north": "1", "width": "72"}.items():
        driver.focus(field)
        driver.type(text)
    driver.wait(0.4)
    assert driver.scene.typed == ("-2", "-1", "1", "1", "72") and driver.scene.view.longitude == -0.5
    driver.press("use")
    (battle,) = driver.accepted
    assert (battle.sea.width, battle.sea.height, battle.sea.islands[0][0]) == (72, 48, (24, 19.2))


def test_a_box_that_gives_no_battle_says_why_and_stays_open(picking):
    driver = picking()
    driver.key(*["Up"] * 9, "Enter")
    assert "no land" in driver.controls["use"].refusal
    driver.focus("north")
    driver.type("x")
    driver.wait(0.4)
    assert "north must be a number" in driver.controls["use"].refusal
    driver.key("Esc")
    assert isinstance(driver.scene, TitleScreen) and driver.accepted == []


def test_a_file_with_no_land_says_so(picking):
    driver = picking({"type": "Point", "coordinates": [0, 0]})
    assert list(driver.controls) == ["back"] and "no polygons" in driver.scene.unreadable


def test_what_is_accepted_is_the_latest_box_though_an_earlier_is_being_worked_out(picking):
    driver = picking(threads=True)
    driver.until(lambda: time.sleep(0.005) or driver.scene.typed[0] == "-1.400")
    driver.click("wider")
    driver.click("use")
    driver.until(lambda: time.sleep(0.005) or driver.accepted)
    assert [battle.sea.width for battle in driver.accepted] == [66]
