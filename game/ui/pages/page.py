"""The frame that the menus share: the living sea between two bars of ink."""

from pathlib import Path

from pygame import FRect
from pygame.typing import Point

from game.ui.art import icons
from game.ui.art.palette import BRASS, INK, IVORY, MIST, SLATE
from game.ui.pages.backdrop import Backdrop
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Style, Ui

BAR = 64
GAP = 24


class Page(Scene):
    """A menu screen. Call `frame` first in `draw`, then lay sheets in the room it returns, then `action`s."""

    magnify = 1.2

    def __init__(self, app: App) -> None:
        super().__init__(app)
        below = [scene.backdrop for scene in app.scenes if isinstance(scene, Page)]
        self.backdrop: Backdrop = below[0] if below else Backdrop(app)
        self.actions_end = 0.0

    def hide(self) -> None:
        if not any(isinstance(scene, Page) for scene in self.app.in_view()):
            self.backdrop.release()

    def update(self, dt: float) -> None:
        self.backdrop.update(dt)

    def update_covered(self, dt: float) -> None:
        self.backdrop.update(dt)

    def frame(self, ui: Ui, title: str, note: str = "", size: Point = (1520, 900)) -> FRect:
        """Draw the sea and the bars. Returns the room between them, no larger than `size`."""
        window = ui.rect
        self.backdrop.draw_behind(ui)
        bars(ui)
        name = ui.text("Blindtide", (GAP, BAR / 2), 40, BRASS, "title")
        ui.arrow((name.right + 22, BAR / 2 + 2), "right", MIST, 5)
        name = ui.text(title, (name.right + 42, BAR / 2 + 1), 32, IVORY, "title", width=window.w / 2)
        room = window.right - name.right - 3 * GAP
        ui.text(note, (window.right - GAP, BAR / 2 + 2), 18, MIST, anchor="midright", width=room)
        self.start_actions(ui)
        body = FRect(0, 0, min(size[0], window.w - 2 * GAP), min(size[1], window.h - 2 * BAR - 2 * GAP))
        body.center = window.center
        return body

    def start_actions(self, ui: Ui) -> None:
        """Empty the lower bar, as `frame` does. `actions_end` is where its free room ends."""
        self.actions_end = ui.rect.right - GAP

    def back(self, ui: Ui, action: Action | None = None, label: str = "Back") -> None:
        """The button at the left of the lower bar."""
        ui.dark = True
        rect = (GAP, ui.rect.bottom - BAR + 11, ui.button_width(label, "Esc") + 12, 44)
        ui.button("back", rect, label, action or self.app.pop, key="Esc")

    def action(
        self,
        ui: Ui,
        id: str,
        label: str,
        action: Action,
        *,
        key: str = "",
        tip: str = "",
        refusal: str = "",
        style: Style = "plain",
    ) -> None:
        """A button in the lower bar; they fill it from the right."""
        ui.dark = True
        width = ui.button_width(label, key) + (48 if style == "primary" else 4)
        self.actions_end -= width
        rect = (self.actions_end, ui.rect.bottom - BAR + 11, width, 44)
        ui.button(id, rect, label, action, key=key, tip=tip, refusal=refusal, style=style)
        self.actions_end -= 12


def bars(ui: Ui) -> None:
    """Ink above and below."""
    window = ui.rect
    for top, edge in ((0, BAR - 3), (window.bottom - BAR, window.bottom - BAR)):
        ui.panel((0, top, window.w, BAR))
        chart_edge(ui, FRect(0, edge, window.w, 3))


def chart_edge(ui: Ui, strip: FRect) -> None:
    """A strip chequered like the scale round a chart, lying or standing."""
    ui.box(strip.inflate(2, 2), BRASS)
    ui.box(strip, INK)
    for along in range(28, int(max(strip.size)), 80):
        mark = (along, 0, 40, strip.h) if strip.w > strip.h else (0, along, strip.w, 40)
        ui.box(FRect(mark).move(strip.topleft), "#8c7648")


def fleet_name(ui: Ui, name: str, colour: str, at: Point, width: float, size: float = 18) -> FRect:
    """A fleet's cube and name, from the middle of their left edge."""
    cube = ui.image(icons.cube(colour, ui.px(size * 1.4)), at, "midleft")
    return ui.text(name, (cube.right + 8, at[1]), size, role="bold", width=width - cube.w - 8, least=size - 2)


def rule_line(ui: Ui, left: float, y: float, width: float) -> None:
    """A hairline between rows."""
    ui.box((left, y, width, 1), SLATE if ui.dark else "#d9c9a3")


def describe(path: Path) -> str:
    """A path as short as it can be told."""
    try:
        return str("~" / path.relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return str(path)
