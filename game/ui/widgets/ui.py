"""The widgets. Each call paints one and declares it under an id that is unique in its scene.

A widget holds no value: you pass the value in, and it calls you back with the new one. `tip` is a tooltip.
A `refusal` greys a control and is shown as the reason when someone tries it.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, TypeVar

import pygame
from pygame import FRect, Surface
from pygame.typing import ColorLike, Point, RectLike

from game.ui.art.palette import BRASS, INK, IVORY, MOVE, RULE, SEPIA, SLATE
from game.ui.widgets.canvas import Canvas, columns
from game.ui.widgets.controls import ARROWS, Action, Control, Controls, Scroll, pressed
from game.ui.widgets.editing import composed, edit, is_list

T = TypeVar("T")
Style = Literal["plain", "primary", "quiet"]

_BAR = 14  # the room a scroll bar takes
SCROLL_MARGIN = _BAR + 10
_FOCUS_ON_PAPER = "#0b6a8f"


class Ui(Canvas):
    """A canvas with widgets. `pointer` is in units, and far off the window for a scene under an overlay."""

    def __init__(self, surface: Surface, scale: float, controls: Controls, pointer: Point | None) -> None:
        super().__init__(surface, scale)
        self.controls = controls
        self._on_top = pointer is not None
        self._pointer = (-1e6, -1e6) if pointer is None else pointer
        self.pointer = pygame.Vector2(self._pointer) / scale
        self._scroll: str | None = None

    def hotspot(
        self,
        id: str,
        rect: RectLike,
        action: Action | None = None,
        *,
        label: str = "",
        key: str = "",
        tip: str = "",
        refusal: str = "",
        focusable: bool | None = None,
        keys: Callable[[pygame.Event], bool] | None = None,
        drag: Callable[[Point], object] | None = None,
    ) -> bool:
        """A control that you paint yourself; only its focus ring is drawn. With only a `tip`, it is a
        place to point at. `keys` gets keys while it has the focus and `drag` the held pointer, in units.
        Returns whether to paint it highlighted."""
        if id in self.controls.by_id:
            raise ValueError(f"two controls have the id {id!r}")
        scale = self.scale
        control = Control(id, self.pixels(rect), self.surface.get_clip(), self._scroll, label, action, key)
        control.tip, control.refusal, control.keys = tip, refusal, keys
        control.focusable = bool(action or keys) if focusable is None else focusable
        if drag is not None:
            control.drag = lambda point: drag((point[0] / scale, point[1] / scale))
        self.controls.by_id[id] = control
        focused = self.has_focus(id)
        if focused:
            self.box(FRect(rect).inflate(8, 8), edge=MOVE if self.dark else _FOCUS_ON_PAPER, radius=8, line=3)
        return focused or control.covers(self._pointer)

    def has_focus(self, id: str) -> bool:
        """Whether this control is showing the keyboard focus."""
        return self._on_top and self.controls.focus == id and self.controls.focus_visible

    def _face(self, rect: RectLike, hot: bool, selected: bool = False, style: Style = "plain") -> ColorLike:
        """Paint a control's ground, and return the colour to write on it."""
        if style == "primary":
            self.box(rect, "#efcb80" if hot else BRASS, BRASS if self.dark else SEPIA, radius=5)
            return INK
        if selected:
            self.box(rect, IVORY if self.dark else INK, radius=5)
            return INK if self.dark else IVORY
        if self.dark and (hot or style == "plain"):
            self.box(rect, SLATE if hot else "#1a2c3d", BRASS if hot else "#3f586d", radius=5)
        elif hot or style == "plain":
            self.box(rect, IVORY if hot else "#f6ecd3", SEPIA if hot else "#b5a177", radius=5)
        return self.strong

    def row(self, id: str, rect: RectLike, action: Action, *, selected: bool = False, tip: str = "") -> bool:
        """A list's row, to write on. Returns whether its ground is dark."""
        self._face(rect, self.hotspot(id, rect, action, tip=tip), selected, "quiet")
        return self.dark != selected

    def button_width(self, label: str, key: str = "", size: float = 18) -> float:
        """The width at which a button shows its whole label."""
        return self.measure(label, size, "bold") + 28 + (self.cap_width(key) + 6 if key else 0)

    def button(
        self,
        id: str,
        rect: RectLike,
        label: str,
        action: Action,
        *,
        key: str = "",
        tip: str = "",
        refusal: str = "",
        style: Style = "plain",
        selected: bool = False,
        size: float = 18,
    ) -> None:
        """A button. `key` ("F", "Esc", "Ctrl+Z") works it, and shows as a key cap where there is room."""
        area = FRect(rect)
        cap = self.cap_width(key) + 8 if key and self.button_width(label, key, size) <= area.w + 8 else 0
        role: Literal["bold", "body"] = "bold" if style == "primary" or selected else "body"
        wanted = self.measure(label, size, role)
        width = min(wanted, area.w - cap - 10)
        if (key and not cap) or width < wanted:
            tip = f"{tip or label} ({key})" if key else tip or label
        hot = self.hotspot(id, area, action, label=label, key=key, tip=tip, refusal=refusal)
        if refusal:
            self.box(area, edge=SLATE if self.dark else RULE, radius=5)
            colour: ColorLike = "#7d909c" if self.dark else "#8f7f5c"
        else:
            colour = self._face(area, hot, selected, style)
        left = area.centerx - (width + cap - (0 if label else 8)) / 2
        if cap:
            self.key_cap(key, (left, area.centery))
        self.text(label, (left + cap, area.centery), size, colour, role, width=width)

    def choice(
        self,
        id: str,
        rect: RectLike,
        options: Mapping[T, str],
        value: T,
        change: Callable[[T], object],
        *,
        tips: Mapping[T, str] | None = None,
        size: float = 18,
    ) -> None:
        """A few options side by side, as buttons with the ids "ID.OPTION"."""
        for (option, label), cell in zip(options.items(), columns(rect, len(options), 5), strict=True):

            def choose(option: T = option) -> None:
                change(option)

            tip = (tips or {}).get(option, "")
            self.button(f"{id}.{option}", cell, label, choose, selected=option == value, tip=tip, size=size)

    def stepper(
        self,
        id: str,
        rect: RectLike,
        options: Mapping[T, str],
        value: T,
        change: Callable[[T], object],
        *,
        tip: str = "",
        wrap: bool = False,
        size: float = 18,
    ) -> None:
        """One of several options, stepped by the left and right keys or by its arrows ("ID.less", "ID.more").

        Clicking the middle, or Enter, takes the next option and goes round.
        """
        area, order = FRect(rect), list(options)
        index = order.index(value) if value in options else 0

        def step(by: int, wrap: bool = wrap) -> None:
            if wrap or 0 <= index + by < len(order):
                change(order[(index + by) % len(order)])

        side = min(34, area.w / 4)
        middle = area.inflate(-2 * side, 0)
        self._face(area, area.collidepoint(self.pointer))
        label = options.get(value, str(value))
        self.hotspot(id, middle, lambda: step(1, True), label=label, tip=tip, keys=_sideways(step))
        self.text(label, area.center, size, anchor="center", width=middle.w)
        for name, by, left in (("less", -1, area.left), ("more", 1, middle.right)):
            end = FRect(left, area.y, side, area.h)

            def press(by: int = by) -> None:
                step(by)

            hot = self.hotspot(f"{id}.{name}", end, press, focusable=False, tip=tip)
            live, spent = (BRASS, SLATE) if self.dark else (SEPIA, RULE)
            colour = (self.strong if hot else live) if wrap or 0 <= index + by < len(order) else spent
            self.arrow(end.center, "left" if by < 0 else "right", colour)

    def toggle(
        self,
        id: str,
        rect: RectLike,
        label: str,
        on: bool,
        change: Callable[[bool], object],
        *,
        tip: str = "",
    ) -> None:
        """A switch, with its label to the right."""
        area = FRect(rect)
        hot = self.hotspot(id, area, lambda: change(not on), label=label, tip=tip)
        self._face(area, hot, style="quiet")
        track = FRect(area.x + 6, area.centery - 12, 46, 24)
        lit, unlit = (BRASS, SLATE) if self.dark else (INK, RULE)
        self.box(track, lit if on else unlit, None if on else self.faint, radius=12)
        knob = (track.right - 12 if on else track.left + 12, track.centery)
        self._knob(knob, 9, (INK if self.dark else BRASS) if on else self.faint)
        self.text(label, (track.right + 12, area.centery), width=area.right - track.right - 16)

    def _knob(self, at: Point, radius: float, colour: ColorLike) -> None:
        pygame.draw.aacircle(self.surface, colour, (self.px(at[0]), self.px(at[1])), self.px(radius))

    def slider(
        self, id: str, rect: RectLike, value: float, change: Callable[[float], object], *, step: float = 0.05
    ) -> None:
        """A value from 0 to 1, dragged or moved by the left and right keys."""
        area = FRect(rect)
        track = FRect(area.x + 12, area.centery - 3, area.w - 24, 6)

        def put(new: float) -> None:
            change(min(max(round(round(new / step) * step, 6), 0), 1))

        keys = _sideways(lambda by: put(value + by * step))
        self.hotspot(id, area, keys=keys, drag=lambda point: put((point[0] - track.x) / track.w))
        self.box(track, SLATE if self.dark else RULE, radius=3)
        self.box((track.x, track.y, track.w * value, track.h), self.strong, radius=3)
        self._knob((track.x + track.w * value, track.centery), 11, INK)
        self._knob((track.x + track.w * value, track.centery), 9, BRASS)

    def field(
        self,
        id: str,
        rect: RectLike,
        value: str,
        change: Callable[[str], object],
        *,
        limit: int = 40,
        hint: str = "",
        tip: str = "",
        accept: Action | None = None,
        paste_list: Action | None = None,
    ) -> None:
        """A line of text to edit. Taking the focus selects it all; `hint` shows while it is empty.

        Enter calls `accept`, or else moves on to the next field. Pasting several lines or a
        spreadsheet's cells calls `paste_list`, if there is one.
        """
        area, controls = FRect(rect), self.controls
        active = self._on_top and controls.focus == id
        caret = min(controls.caret[1], len(value)) if active and controls.caret else None
        shown, start, end = composed(value, caret, controls.composition if active else "")
        cursor = self.measure(shown[:end])
        left = area.x + 10 - (max(0, cursor - area.w + 22) if active else 0)

        def keys(event: pygame.Event) -> bool:
            if pressed(event, "Enter"):
                (accept or controls.next_field)()
                return True
            if paste_list and pressed(event, "Ctrl+V") and is_list(pygame.scrap.get_text()):
                paste_list()
                return True
            if (result := edit(value, caret, event, limit)) is None:
                return False
            if result != edit(value, caret, event, limit + 1):
                controls.refuse(f"There is room here for {limit} characters.")
            controls.caret = None if result[1] is None else (id, result[1])
            if result[0] != value:
                change(result[0])
            return True

        def point_at(point: Point) -> None:
            if active and controls.was_focused:
                places = range(len(value) + 1)
                controls.caret = id, min(places, key=lambda i: abs(left + self.measure(value[:i]) - point[0]))

        hot = self.hotspot(id, area, label=value, tip=tip, keys=keys, drag=point_at)
        controls.by_id[id].typing = True
        self.box(area, "#08121c" if self.dark else "#fffaf0", self.faint if hot or active else RULE, radius=5)
        with self.clipped(area.inflate(-8, 0)):
            if active and caret is None and value and start == end:
                self.box((left, area.centery - 12, cursor, 24), SLATE if self.dark else "#f0d9a0")
            colour = self.strong if shown else self.faint
            self.text(shown or hint, (left, area.centery), 18, colour, width=None if active else area.w - 20)
            if active:
                self.box((left + cursor, area.centery - 11, 2, 22), self.strong)
                begun = self.measure(shown[:start])
                if start < end:
                    self.box((left + begun, area.centery + 11, cursor - begun, 2), self.strong)
                controls.by_id[id].cursor = self.pixels((max(left + begun, area.x), area.y, 2, area.h))

    @contextmanager
    def clipped(self, rect: RectLike) -> Iterator[None]:
        """Draw, and declare controls, only inside a rectangle."""
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(rect)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def scroll(self, id: str, rect: RectLike, height: float, *, follow: bool = False) -> Iterator[FRect]:
        """A scrolling area with content `height` tall. Yields the rectangle to lay the content out in,
        which is `SCROLL_MARGIN` narrower than `rect`. With `follow`, it stays at the end as content grows."""
        view = FRect(rect)
        state = self.controls.scrolls.setdefault(id, Scroll(self.pixels(view)))
        self.controls.shown_scrolls.append(id)
        at_end = follow and state.offset >= state.limit - 1
        state.rect, state.limit = self.pixels(view), max(0, self.px(height + 8 - view.h))
        state.move(state.limit if at_end else 0)
        outer, self._scroll, dark = self._scroll, id, self.dark
        declared = len(self.controls.by_id)
        with self.clipped(view):
            top = view.y + 4 - round(state.offset) / self.scale
            yield FRect(view.x + 4, top, view.w - SCROLL_MARGIN, height)
        self._scroll, self.dark = outer, dark
        if state.limit:
            has_stops = any(control.focusable for control in list(self.controls)[declared:])
            self._scroll_bar(id, view, state, focusable=not has_stops)

    def _scroll_bar(self, id: str, view: FRect, state: Scroll, *, focusable: bool) -> None:
        bar = FRect(view.right - _BAR, view.y, _BAR, view.h)
        length = min(bar.h - 4, max(32, bar.h * state.rect.h / (state.rect.h + state.limit)))

        def drag(point: Point) -> None:
            state.move((point[1] - bar.y - length / 2) / (bar.h - length) * state.limit - state.offset)

        def keys(event: pygame.Event) -> bool:
            before = state.offset
            if event.type == pygame.KEYDOWN and event.key in ARROWS:
                state.move(ARROWS[event.key][1] * self.px(48))
            return state.offset != before

        hot = self.hotspot(id, bar, keys=keys, drag=drag, focusable=focusable)
        self.box((bar.centerx - 1, bar.y, 2, bar.h), SLATE if self.dark else RULE)
        top = bar.y + (bar.h - length) * state.offset / state.limit
        self.box((bar.centerx - 4, top, 8, length), self.strong if hot else self.faint, radius=4)


def _sideways(step: Callable[[int], object]) -> Callable[[pygame.Event], bool]:
    def keys(event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in (pygame.K_LEFT, pygame.K_RIGHT):
            return False
        step(ARROWS[event.key][0])
        return True

    return keys
