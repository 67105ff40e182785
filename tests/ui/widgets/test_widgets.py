from functools import partial

import pygame
import pytest

from game.ui.shell.dialog import Dialog, TextDialog
from game.ui.shell.scene import Scene
from tests.ui.driver import Driver


class Form(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.done, self.unused = [], []
        self.shot, self.count, self.on, self.level, self.name = "round", 1, False, 0.5, "Widow"

    def draw(self, ui):
        def setter(name):
            return partial(setattr, self, name)

        ui.panel(ui.rect)
        if "once" not in self.done:
            ui.button("once", (20, 20, 200, 40), "Once", partial(self.done.append, "once"))
        ui.button("fire", (20, 70, 200, 40), "Fire", partial(self.done.append, "fire"), key="F", tip="Bang")
        ui.button("no", (20, 120, 200, 40), "No", partial(self.done.append, "no"), refusal="Out of range")
        ui.choice("shot", (20, 170, 200, 40), {"round": "Round", "chain": "Chain"}, self.shot, setter("shot"))
        ui.stepper("count", (20, 220, 200, 40), {1: "1", 2: "2", 3: "3"}, self.count, setter("count"))
        ui.toggle("on", (20, 270, 200, 40), "On", self.on, setter("on"))
        ui.slider("level", (20, 320, 200, 40), self.level, setter("level"))
        ui.field("name", (20, 370, 200, 40), self.name, setter("name"), limit=8)
        with ui.scroll("list", (300, 20, 300, 200), 30 * 40) as area:
            for index in range(30):
                ui.row(
                    f"row.{index}",
                    (area.x, area.y + index * 40, area.w, 38),
                    partial(self.done.append, index),
                )

    def handle(self, event):
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.unused.append(event)
        return False


@pytest.fixture
def driver():
    with Driver(Form) as driver:
        yield driver


def values(form):
    return form.done, form.shot, form.count, form.on, form.level


def test_every_widget_works_by_mouse(driver):
    for id in ("fire", "no", "shot.chain", "count.more", "count.more", "count.more", "on", "row.29"):
        driver.click(id)
    driver.drag("level", (900, 600))
    assert values(driver.scene) == (["fire", 29], "chain", 3, True, 1)
    assert driver.toasts == ["Out of range"]
    assert not driver.scene.unused


def test_every_widget_works_by_keyboard(driver):
    driver.key("F")
    for id in ("no", "shot.chain", "on", "row.29"):
        driver.press(id)
    row = driver.controls["row.29"]
    assert row.clip.contains(row.rect)
    for id in ("count", "level"):
        driver.focus(id)
        driver.key("Right", "Right", "Right", "Left")
    assert values(driver.scene) == (["fire", 29], "chain", 2, True, 0.6)


def test_arrows_move_to_the_neighbour_and_the_focus_shows(driver):
    before = pygame.image.tobytes(driver.app.surface, "RGB")
    driver.key("Down", "Down", "Down", "Right")
    assert driver.scene.controls.focus == "shot.chain"
    assert pygame.image.tobytes(driver.app.surface, "RGB") != before


def test_typing_edits_a_field_and_sets_off_no_hotkey(driver):
    driver.click("name")
    driver.type("Fär\0f")
    driver.key("Left", "Backspace", "End")
    driver.type("123456789")
    assert driver.scene.name == "Fäf12345"
    assert driver.scene.done == []


def test_a_second_click_in_one_frame_meets_the_new_controls(driver):
    driver.click("once", times=2)
    assert driver.scene.done == ["once"]


def test_a_held_key_acts_once(driver):
    for key in (pygame.K_f, pygame.K_RETURN):
        for _ in range(3):
            driver.post(pygame.KEYDOWN, key=key, mod=0, unicode="", scancode=0)
    driver.frame()
    assert driver.scene.done == ["fire", "once"]


def test_releasing_elsewhere_cancels_a_click(driver):
    driver.drag("fire", (900, 600))
    assert driver.scene.done == []


def test_a_tooltip_shows_for_the_pointer_and_for_the_focus(driver):
    driver.move("fire")
    assert driver.app.notices.tip == ""
    driver.wait(0.6)
    assert driver.app.notices.tip == "Bang"
    driver.focus("no")
    driver.wait(0.6)
    assert driver.app.notices.tip == "Out of range"


def test_a_dialog_takes_all_input_until_it_is_answered(driver):
    form = driver.scene
    fire = driver.controls["fire"].rect.center
    for key, done in (("Esc", []), ("Enter", ["yes"])):
        driver.app.push(
            Dialog(driver.app, "Sure?", "", {"Yes": partial(form.done.append, "yes"), "No": None})
        )
        driver.click(fire)
        driver.key("F", key)
        assert (driver.scene, form.done) == (form, done)


def test_a_prompt_returns_what_was_typed(driver):
    form = driver.scene
    driver.app.push(TextDialog(driver.app, "Name", "", "old", "Save", form.done.append))
    driver.type("new one ")
    driver.key("Enter")
    assert form.done == ["new one"]


def test_the_layout_check_finds_faults():
    class Broken(Scene):
        def draw(self, ui):
            for id, x in (("a", 0), ("b", 50), ("c", ui.rect.right - 50)):
                ui.button(id, (x, 0, 100, 40), id, print)

    with Driver(Broken) as driver:
        assert [fault.split()[:2] for fault in driver.layout_faults()] == [["c", "at"], ["a", "overlaps"]]
