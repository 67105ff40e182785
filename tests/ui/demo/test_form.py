import numpy as np
import pygame
import pytest
import segno
from PIL import Image

from game.data import MAPS
from game.files.booth import load_booth, own_booth, read_booth
from game.ui.demo.booth import Booth
from game.ui.demo.branding import draw_code
from game.ui.demo.form import BoothForm
from game.ui.shell.dialog import Dialog
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import Canvas
from tests.ui.driver import Driver


@pytest.fixture
def driver():
    with Driver(Scene) as driver:
        yield driver


def opened(driver):
    driver.app.push(BoothForm(driver.app))
    driver.frame()


def test_a_booth_is_made_by_keyboard_and_is_there_next_time(driver, tmp_path):
    Image.new("RGB", (30, 20), "red").save(logo := tmp_path / "logo.jpg")
    opened(driver)
    assert not driver.layout_faults()
    for field, words in (("title", "Our <club>"), ("link", "example.org/a"), ("logo", str(logo))):
        driver.press(f"booth.{field}")
        driver.type(words)
    driver.press("booth.sequencer.bag")
    driver.press("booth.sequencer.command")  # refused: it is the last
    driver.press("booth.scenario.narrows")
    driver.press("booth.start")
    assert isinstance(driver.scene, Booth)
    for plan in (driver.scene.plan, load_booth()):
        assert (plan.title, plan.link, plan.sequencers) == (
            "Our <club>",
            "https://example.org/a",
            ("command",),
        )
        assert plan.logo.size == (30, 20) and "narrows" not in [battle.id for battle in plan.battles]


def test_dropped_files_become_the_logo_and_a_scenario(driver, tmp_path):
    Image.new("RGB", (8, 8)).save(logo := tmp_path / "logo.png")
    (mine := tmp_path / "mine.toml").write_bytes((MAPS / "first-blood.toml").read_bytes())
    opened(driver)
    driver.drop(logo)
    driver.drop(mine)
    driver.click("back")
    plan = load_booth()
    assert plan.logo and plan.battles[-1].id == "mine"


def test_a_mistake_stops_the_start_and_loses_nothing(driver):
    opened(driver)
    driver.press("booth.logo")
    driver.type("nowhere.png")
    driver.click("booth.start")
    assert isinstance(driver.scene, Dialog) and "no such file" in driver.scene.message
    driver.key("Esc")
    driver.click("back")
    assert read_booth(own_booth()).logo == "nowhere.png"


def test_a_broken_booth_is_reported_and_never_written_over(driver):
    own_booth().parent.mkdir(parents=True, exist_ok=True)
    own_booth().write_text("title = [")
    opened(driver)
    assert isinstance(driver.scene, Dialog)
    driver.key("Esc")
    driver.click("booth.sequencer.classic")
    driver.click("back")
    assert own_booth().read_text() == "title = ["


def test_the_code_on_screen_is_the_links_module_for_module():
    link = "https://example.org/" + "x" * 100
    wanted = np.array(segno.make_qr(link, error="L").matrix, dtype=bool)
    canvas = Canvas(pygame.Surface((122, 122)), 1)
    draw_code(canvas, link, canvas.rect)
    dark = pygame.surfarray.array_red(canvas.surface).T == 0
    code = dark[np.ix_(dark.any(axis=1), dark.any(axis=0))]
    assert np.array_equal(code, wanted.repeat(2, 0).repeat(2, 1))
