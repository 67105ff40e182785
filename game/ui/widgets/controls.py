"""The controls that a scene declared in its last frame, and how input reaches them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import pygame
from pygame import Rect
from pygame.typing import Point

from game.ui.art.text import clean

Action = Callable[[], object]

_KEY_NAMES = {
    "Esc": "escape",
    "Enter": "return",
    "Del": "delete",
    "PgUp": "page up",
    "PgDn": "page down",
    "←": "left",
    "→": "right",
    "↑": "up",
    "↓": "down",
}
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PRESS = (pygame.K_RETURN, pygame.K_SPACE)


@cache
def parse_key(key: str) -> tuple[int, int]:
    """The key code and modifiers of a key cap's text, such as "F", "Esc" or "Ctrl+Z"."""
    modifiers = 0
    for prefix, modifier in (("Ctrl+", pygame.KMOD_CTRL), ("Shift+", pygame.KMOD_SHIFT)):
        if key.startswith(prefix):
            key, modifiers = key.removeprefix(prefix), modifiers | modifier
    return pygame.key.key_code(_KEY_NAMES.get(key, key.lower())), modifiers


def with_ctrl(event: pygame.Event) -> bool:
    """Windows types with Ctrl+Alt as with AltGr, so that is no chord."""
    return bool(event.mod & pygame.KMOD_CTRL) and not event.mod & pygame.KMOD_ALT


def pressed(event: pygame.Event, key: str) -> bool:
    """Whether the event is a press of the key with this cap."""
    if event.type != pygame.KEYDOWN:
        return False
    code, modifiers = parse_key(key)
    if event.unicode == key and not key.isalpha():
        return not with_ctrl(event)  # signs and digits need Shift or AltGr in some layouts
    if event.key != code or event.mod & pygame.KMOD_ALT:
        return False
    held = (
        bool(event.mod & each) == bool(modifiers & each) for each in (pygame.KMOD_CTRL, pygame.KMOD_SHIFT)
    )
    return all(held)


def notches(event: pygame.Event) -> int:
    """How far the wheel has turned.

    SDL adds up a trackpad's small steps, and gives the sum's whole part as `y`. pygame drops each event
    in which that is 0, so `precise_y` holds only the last small step of each notch.
    """
    return max(-5, min(int(event.y), 5))


@dataclass(slots=True)
class Control:
    """One control as last drawn. Rectangles and points are in pixels."""

    id: str
    rect: Rect
    clip: Rect
    scroll: str | None = None  # the scrolling area it is in
    label: str = ""
    action: Action | None = None
    key: str = ""
    tip: str = ""
    refusal: str = ""
    focusable: bool = True
    keys: Callable[[pygame.Event], bool] | None = None  # keys and typing, while it has the focus
    drag: Callable[[Point], object] | None = None  # the pointer, from press to release
    typing: bool = False
    cursor: Rect | None = None  # where a field's text will go, while it has the focus

    def covers(self, point: Point) -> bool:
        return self.rect.collidepoint(point) and self.clip.collidepoint(point)


@dataclass(slots=True)
class Scroll:
    """A scrolling area, in pixels."""

    rect: Rect
    offset: float = 0
    limit: float = 0

    def move(self, by: float) -> None:
        self.offset = min(max(self.offset + by, 0), self.limit)


class Controls:
    """A scene's controls by id, in Tab order, with the focus and what else outlives a frame."""

    def __init__(
        self, refuse: Callable[[str], object], play: Callable[[str], object], *, keeps_focus: bool
    ) -> None:
        self.by_id: dict[str, Control] = {}
        self.focus: str | None = None
        self.focus_visible = False
        self.held: str | None = None
        self.double_click = False  # whether the latest input repeats a click in the same place
        self.was_focused = False  # whether the held control had the focus before it was pressed
        self.caret: tuple[str, int] | None = None  # a field and a place in it; None selects all its text
        self.composition = ""  # what an input method is putting together in the focused field
        self.scrolls: dict[str, Scroll] = {}
        self.shown_scrolls: list[str] = []
        self._reveal: str | None = None
        self._keeps_focus = keeps_focus
        self.refuse = refuse
        self._play = play

    def __iter__(self) -> Iterator[Control]:
        return iter(self.by_id.values())

    @property
    def focused(self) -> Control | None:
        return self.by_id.get(self.focus or "")

    @property
    def typing(self) -> bool:
        """Whether a text field has the keyboard."""
        return self.focused is not None and self.focused.typing

    def at(self, point: Point) -> Control | None:
        """The control under a point."""
        return next((control for control in reversed(self.by_id.values()) if control.covers(point)), None)

    def set_focus(self, id: str | None) -> None:
        """Give a control the focus and scroll to it, even one that the next frame will declare."""
        if id != self.focus:
            self.caret, self.composition = None, ""
        self.focus = self._reveal = id

    def reveal(self, id: str) -> None:
        """Scroll to a control, leaving the focus where it is."""
        self._reveal = id

    def begin(self) -> None:
        self.by_id = {}
        self.shown_scrolls = []

    def end(self) -> None:
        self.scrolls = {id: self.scrolls[id] for id in self.shown_scrolls}
        if self.focused is None:
            first = next((c.id for c in self if c.focusable and not c.refusal), None)
            self.focus = first if self._keeps_focus else None
        control, self._reveal = self.by_id.get(self._reveal or ""), None
        if control is not None and control.scroll is not None:
            area = self.scrolls[control.scroll]
            wanted = control.rect.inflate(0, 16)
            area.move(min(wanted.top - area.rect.top, max(0, wanted.bottom - area.rect.bottom)))

    def handle(self, event: pygame.Event, pointer: Point) -> bool:
        """Offer an event to the controls, before the scene sees it."""
        if event.type == pygame.TEXTEDITING:
            self.composition = clean(event.text) if self.typing else ""
            return self.typing
        if event.type == pygame.KEYDOWN and self.composition and self.typing:
            return True  # Enter, Escape and the rest are the input method's until it has finished
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            self.double_click, self.composition = False, ""
            return self._key(event)
        if event.type == pygame.MOUSEWHEEL:
            areas = [area for area in self.scrolls.values() if area.rect.collidepoint(pointer)]
            if areas:
                areas[-1].move(-event.y * max(40, areas[-1].rect.h / 7))
            return bool(areas)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.double_click = getattr(event, "clicks", 1) > 1
            return self._press(event.pos)
        if self.held is None:
            return False
        control = self.by_id.get(self.held)
        if event.type == pygame.MOUSEMOTION and control is not None and control.drag is not None:
            control.drag(event.pos)
            return True
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.held = None
            if control is not None and control.covers(event.pos):
                self._activate(control)
            return True
        return False

    def navigate(self, event: pygame.Event) -> bool:
        """Move the focus for Tab, F6 and the arrows."""
        order = [control for control in self if control.focusable]
        if event.type != pygame.KEYDOWN or not order:
            return False
        here = self.focused
        if event.key in (pygame.K_TAB, pygame.K_F6):
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            index = order.index(here) + step if here in order else min(step, 0)
            self.set_focus(order[index % len(order)].id)
        elif event.key in ARROWS and here is not None:
            self.set_focus(_neighbour(here, order, ARROWS[event.key]).id)
        else:
            return False
        self.focus_visible = True
        return True

    def next_field(self) -> None:
        """Move on to the next text field, if any: never to a button, which Enter again would press."""
        fields = [control.id for control in self if control.typing]
        self.set_focus(dict(pairwise(fields)).get(self.focus or "", self.focus))

    def _press(self, point: Point) -> bool:
        control = self.at(point)
        self.focus_visible = False
        self.held = None
        self.was_focused = control is not None and control.id == self.focus
        if not self._keeps_focus and not (self.was_focused and self.typing):
            self.set_focus(None)
        if control is None or not (control.action or control.drag or control.refusal):
            return False
        self.held = control.id
        if control.focusable and (self._keeps_focus or control.typing):
            self.set_focus(control.id)
            self._reveal = None  # scrolling now would move it from under the pointer
        if control.drag is not None and not control.refusal:
            control.drag(point)
        return True

    def _activate(self, control: Control) -> None:
        if control.refusal:
            self.refuse(control.refusal)
        elif control.action is not None:
            self._play("click")
            control.action()

    def _key(self, event: pygame.Event) -> bool:
        here = self.focused
        if here is not None and here.keys is not None and not here.refusal and here.keys(event):
            self.focus_visible = True
            return True
        if event.type != pygame.KEYDOWN:
            return False
        hot = next((control for control in self if control.key and pressed(event, control.key)), None)
        # A key printed on a button belongs to that button, until the player moves the focus by keyboard.
        if here is not None and here.action and event.key in _PRESS and (self.focus_visible or not hot):
            hot = here
        elif here is not None and event.key == pygame.K_ESCAPE and not self._keeps_focus:
            self.set_focus(None)
            return True
        elif (here is not None or event.key == pygame.K_F6) and not hot and self.navigate(event):
            return True
        if hot is not None:
            if not getattr(event, "repeat", False):
                self._activate(hot)
            return True
        return self._page(event)

    def _page(self, event: pygame.Event) -> bool:
        if event.key not in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            return False
        # Text to read comes first, since the arrows already scroll a list of controls.
        here = self.focused
        reading = [id for id in self.scrolls if id in self.by_id and self.by_id[id].focusable]
        choices = [self.focus, *reading[::-1], here.scroll if here else None, *list(self.scrolls)[::-1]]
        area = next(
            (self.scrolls[id] for id in choices if id in self.scrolls and self.scrolls[id].limit), None
        )
        if area is not None:
            area.move(area.rect.h * (0.85 if event.key == pygame.K_PAGEDOWN else -0.85))
        return area is not None


def _neighbour(here: Control, order: list[Control], direction: tuple[int, int]) -> Control:
    """The nearest control that way, preferring one in line and in the same scrolling area."""
    axis = 0 if direction[0] else 1

    def gap(other: Control, axis: int) -> float:
        apart = abs(other.rect.center[axis] - here.rect.center[axis])
        return apart - (other.rect.size[axis] + here.rect.size[axis]) / 2

    def cost(other: Control) -> tuple[bool, float]:
        aside = abs(other.rect.topleft[1 - axis] - here.rect.topleft[1 - axis])
        distance = gap(other, axis) + 4 * max(0, gap(other, 1 - axis)) + aside / 100
        return axis == 1 and here.scroll is not None and other.scroll != here.scroll, distance

    ahead = [
        other
        for other in order
        if (other.rect.center[axis] - here.rect.center[axis]) * direction[axis] > 0
        and gap(other, axis) > -2
        and (other.scroll == here.scroll or other.rect.colliderect(other.clip))
    ]
    return min(ahead, key=cost, default=here)
