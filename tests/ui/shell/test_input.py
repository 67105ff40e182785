"""Trackpads, Alt-Tab and input methods."""

from functools import partial

import pygame
import pytest

from game.ui.editor.prose import prose_field
from game.ui.shell.scene import Scene
from tests.ui.battle.players import SMALL, black_draws, catch_up, pixel, seated, ship
from tests.ui.driver import Driver
from tests.ui.widgets.test_widgets import Form


def stroke(driver, at, notches):
    """What pygame lets through of a trackpad's steps of an eighth: the last of each eight."""
    driver.move(at)
    for _ in range(notches):
        driver.post(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.0, precise_y=0.125, flipped=False)
    driver.wait(2)


def pull(driver, start, end, button=pygame.BUTTON_LEFT):
    driver.move(start)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.app.pointer, button=button, clicks=1)
    driver.move(end, held=True)


def switch_away(driver, back_at):
    """The release is lost, and SDL goes on saying that the button is down, until the next click."""
    driver.post(pygame.WINDOWFOCUSLOST)
    driver.post(pygame.WINDOWFOCUSGAINED)
    driver.move(back_at, held=True)
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.app.pointer, button=pygame.BUTTON_LEFT, clicks=1)
    driver.frame()


@pytest.fixture
def editor():
    with Driver(size=SMALL) as driver:
        driver.app.navigator.editor()
        driver.frame()
        yield driver


def test_a_trackpad_zooms_a_battle_as_far_as_a_wheel():
    with seated(black_draws(), SMALL) as (driver, screen):
        driver.wait(2)
        before = screen.sea.camera.scale
        stroke(driver, screen.sea.camera.rect.center, 2)
        assert screen.sea.camera.scale == pytest.approx(before * 1.25**2, rel=0.01)


def test_a_trackpad_zooms_the_editor_as_far_as_a_wheel(editor):
    camera = editor.scene.hand._camera()
    before = camera.scale
    stroke(editor, camera.rect.center, 2)
    assert camera.scale == pytest.approx(before * 1.25**2, rel=0.01)


def test_switching_away_lets_go_of_a_control():
    with Driver(Form) as driver:
        pull(driver, "level", (900, 0))
        switch_away(driver, (0, 0))
        pull(driver, "fire", "fire")
        switch_away(driver, "fire")
        assert (driver.scene.level, driver.scene.done) == (1, [])


def test_switching_away_lets_go_of_keys():
    with Driver(Form) as driver:
        driver.post(pygame.KEYDOWN, key=pygame.K_f, mod=0, unicode="f", scancode=0)
        driver.post(pygame.WINDOWFOCUSLOST)
        driver.key("F")
        assert driver.scene.done == ["fire", "fire"]


def test_switching_away_ends_a_pan_and_the_names():
    with seated(black_draws(), SMALL) as (driver, screen):
        camera = screen.sea.camera
        stroke(driver, camera.rect.center, 4)
        driver.post(pygame.KEYDOWN, key=pygame.K_n, mod=0, unicode="n", scancode=0)
        pull(driver, (200, 200), (240, 200), pygame.BUTTON_RIGHT)
        driver.wait(1)
        origin = tuple(camera.origin)
        assert screen.camera_controls.panning and screen.sea.show_all_names
        switch_away(driver, (300, 250))
        assert tuple(camera.origin) == pytest.approx(origin) and not screen.sea.show_all_names


@pytest.mark.parametrize("by_a_sheet", [False, True])
def test_an_interrupted_drag_gives_no_order(by_a_sheet):
    with seated(black_draws("black"), SMALL) as (driver, screen):
        driver.click(ship(screen, "widow"))
        driver.key("D")
        catch_up(driver, screen)
        driver.key("Up")
        state, goal = screen.match.state, pixel(screen, screen.mode.helm.goal)
        pull(driver, goal, (goal[0] + 30, goal[1]))
        assert screen.mode.helm.heading is not None
        if by_a_sheet:
            driver.key("F1", "Esc")
            driver.post(pygame.MOUSEBUTTONUP, pos=driver.app.pointer, button=pygame.BUTTON_LEFT, clicks=1)
            driver.frame()
        else:
            switch_away(driver, goal)
        assert screen.match.state is state and screen.mode.helm.heading is None


def test_switching_away_drops_a_stroke_in_the_editor(editor):
    editor.key("I")
    hand, pieces = editor.scene.hand, editor.scene.bench.sketch.pieces
    x, y = hand._camera().rect.center
    pull(editor, (x, y), (x + 50, y))
    editor.move((x + 50, y + 50), held=True)
    assert hand.stroke
    switch_away(editor, (x, y + 50))
    assert not hand.stroke and editor.scene.bench.sketch.pieces == pieces


class Writing(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.line, self.prose, self.accepted = "Sea", "Sea", False

    def draw(self, ui):
        ui.paper(ui.rect)
        ui.button("button", (20, 20, 200, 40), "Button", print)
        accept = partial(setattr, self, "accepted", True)
        ui.field("line", (20, 80, 300, 40), self.line, partial(setattr, self, "line"), accept=accept)
        prose_field(
            ui, "prose", pygame.FRect(20, 140, 300, 80), self.prose, partial(setattr, self, "prose"), 3
        )


@pytest.fixture
def sdl(monkeypatch):
    state = {"on": True}
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: state.update(on=True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: state.update(on=False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda rect: state.update(rect=rect))
    return state


def compose(driver, text):
    driver.post(pygame.TEXTEDITING, text=text, start=len(text), length=0)
    driver.frame()


@pytest.mark.parametrize("id", ["line", "prose"])
def test_an_input_method_works_in_a_field_and_nowhere_else(id, sdl):
    with Driver(Writing) as driver:
        assert not sdl["on"]
        driver.focus(id)
        driver.key("End")
        field = driver.controls[id].rect
        assert sdl["on"] and field.contains(sdl["rect"])

        def picture():
            return pygame.image.tobytes(driver.app.surface.subsurface(field), "RGB")

        plain = picture()
        compose(driver, "umi")
        assert picture() != plain
        driver.key("Backspace", "Enter", "Tab")
        assert (getattr(driver.scene, id), driver.scene.accepted) == ("Sea", False)
        compose(driver, "")
        assert picture() == plain
        compose(driver, "umi")
        driver.post(pygame.TEXTINPUT, text="海")
        driver.frame()
        assert getattr(driver.scene, id) == "Sea海"
        driver.key("Backspace")
        assert picture() == plain

        compose(driver, "umi")
        driver.click("button")
        assert not sdl["on"] and driver.scene.controls.composition == ""
