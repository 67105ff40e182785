"""Drives an App through pygame's event queue, as a player would.

with Driver(lambda app: TitleScreen(app)) as driver:
    driver.click("new")
    driver.key("Enter")
"""

import itertools

import pygame

from game.ui.launch import live_app
from game.ui.widgets.controls import parse_key


class Driver:
    def __init__(self, make_scene=None, size=(1280, 720)):
        self.app = live_app(size)
        # Each reading is a little after the last, so errands take as many steps on any machine.
        self.app.timer = itertools.count(0, 0.0005).__next__
        pygame.event.clear()
        if make_scene is not None:
            self.app.push(make_scene(self.app))
            self.frame()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    @property
    def scene(self):
        return self.app.scene

    @property
    def controls(self):
        """The controls on screen, by id."""
        boss = self.app.supervisor
        return {**self.scene.controls.by_id, **(boss.controls.by_id if boss else {})}

    @property
    def toasts(self):
        return [toast.words for toast in self.app.notices.toasts]

    def frame(self, dt=1 / 60):
        self.app.frame(dt, present=False)

    def wait(self, seconds, dt=0.1):
        """Let time pass quickly; only the last frame is drawn."""
        for _ in range(round(seconds / dt)):
            self.app.frame(dt, draw=False)
        self.frame(0)

    def until(self, condition, frames=2000, dt=0.1):
        for _ in range(frames):
            if condition():
                return self.frame(0)
            self.app.frame(dt, draw=False)
        raise AssertionError(f"still waiting after {frames} frames in {type(self.scene).__name__}")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def _point(self, target):
        """The pixel to aim at: a point as it is, or a control's middle, scrolled into view by the wheel."""
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        for _ in range(200):
            assert target in self.controls, f"no control {target!r} among {list(self.controls)}"
            control = self.controls[target]
            if control.covers(control.rect.center):
                return control.rect.center
            assert control.scroll, f"{target} is off the screen"
            area = self.scene.controls.scrolls[control.scroll].rect
            self.wheel(area.center, 1 if control.rect.centery < area.top else -1)
        raise AssertionError(f"{target} cannot be scrolled into view")

    def move(self, target, held=False):
        self.post(pygame.MOUSEMOTION, pos=self._point(target), rel=(0, 0), buttons=(held, False, False))
        self.frame()

    def click(self, target, button=pygame.BUTTON_LEFT, times=1):
        """Click a control by its id, or a pixel. Several `times` arrive within one frame."""
        at = self._point(target)
        self.post(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(False, False, False))
        for count in range(1, times + 1):
            self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=button, clicks=count)
            self.post(pygame.MOUSEBUTTONUP, pos=at, button=button, clicks=count)
        self.frame()

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        start, end = self._point(start), self._point(end)
        self.move(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button, clicks=1)
        held = tuple(button == number for number in (1, 2, 3))
        self.post(pygame.MOUSEMOTION, pos=end, rel=(end[0] - start[0], end[1] - start[1]), buttons=held)
        self.frame()
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button, clicks=1)
        self.frame()

    def wheel(self, target, clicks):
        self.post(pygame.MOUSEMOTION, pos=self._point(target), rel=(0, 0), buttons=(False, False, False))
        self.post(pygame.MOUSEWHEEL, x=0, y=clicks, precise_x=0.0, precise_y=float(clicks), flipped=False)
        self.frame()

    def key(self, *keys):
        """Press keys by their caps: "Enter", "Tab", "Shift+Tab", "Ctrl+Z", "F", "Left"."""
        for key in keys:
            self._strike(key)
            self.frame()

    def _strike(self, key):
        code, mod = parse_key(key)
        self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=key.lower() * (len(key) == 1), scancode=0)
        self.post(pygame.KEYUP, key=code, mod=mod, unicode="", scancode=0)

    def type(self, words):
        for character in words:
            code = ord(character.lower()[0])
            self.post(pygame.KEYDOWN, key=code, mod=0, unicode=character, scancode=0)
            self.post(pygame.TEXTINPUT, text=character)
            self.post(pygame.KEYUP, key=code, mod=0, unicode="", scancode=0)
        self.frame()

    def focus(self, id):
        """Reach a control by keyboard alone."""
        controls = self.scene.controls
        if controls.focus is None:
            self.key("F6")
        order = [control.id for control in controls if control.focusable]
        assert id in order, f"the keyboard cannot reach {id!r} among {order}"
        for _ in range((order.index(id) - order.index(controls.focus)) % len(order) or len(order)):
            self._strike("Tab")
        self.frame()
        assert (controls.focus, controls.focus_visible) == (id, True), f"Tab does not reach {id!r}"

    def press(self, id):
        """Work a control by keyboard alone. A text field is only entered, as by a click."""
        self.focus(id)
        if not self.scene.controls.typing:
            self.key("Enter")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()

    def resize(self, size):
        self.app.window.size = size
        self.frame()
        assert self.app.surface.size == size

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)

    def layout_faults(self):
        """Every control of the top scene that is clipped or overlaps another, in words."""
        window, faults, shown = self.app.surface.get_rect(), [], []
        for control in self.scene.controls:
            if not (control.action or control.drag or control.keys):
                continue  # only a place to point at
            room = control.clip.clip(window)
            if control.scroll:
                area = self.scene.controls.scrolls[control.scroll]
                if not window.contains(area.rect):
                    faults.append(f"{control.scroll} leaves the window")
                room = pygame.Rect(
                    area.rect.x, area.rect.y - area.offset, area.rect.w, area.rect.h + area.limit
                )
            if not room.inflate(2, 2).contains(control.rect) or min(control.rect.size) < 8:
                faults.append(f"{control.id} at {control.rect} is clipped by {room}")
            shown.append((control.id, control.rect.clip(control.clip)))
        for (one, here), (other, there) in itertools.combinations(shown, 2):
            if min(here.clip(there).size) > 1:
                faults.append(f"{one} overlaps {other}")
        return faults
