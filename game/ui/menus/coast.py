"""Choosing the part of a GeoJSON file that becomes a scenario."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import pygame
from pygame import FRect, Surface, Vector2
from pygame.typing import Point

from game.files import limits
from game.files.coast.frame import SIDES, CoastError, CoastFrame, number_of
from game.files.coast.geojson import Atlas, read_atlas
from game.files.coast.importing import coast_scenario
from game.files.problems import FileError, printable
from game.files.scenario.loading import parse_scenario
from game.model.battle import Battle
from game.story.words import counted
from game.ui.art.palette import BRASS, INK, IVORY, ON_PAPER, PAPER, RULE
from game.ui.art.thumbnail import thumbnail
from game.ui.menus.coast_chart import SEA, Extent, Viewfinder, chart_picture, show_picture
from game.ui.pages.page import BAR, GAP, Page
from game.ui.sea.render.baker import Baker
from game.ui.shell.app import App
from game.ui.widgets.canvas import Canvas, columns
from game.ui.widgets.controls import ARROWS, notches, pressed
from game.ui.widgets.ui import Ui

T = TypeVar("T")

_PANEL = 340
_ZOOM = 1.4
_WIDTH_STEP = 6
#: Seconds for which the box must rest before its battle is worked out.
_REST = 0.25
_CORNERS = ("topleft", "topright", "bottomleft", "bottomright")


class _Draft(NamedTuple):
    """What the typed numbers come to: a scenario, or why there is none."""

    typed: tuple[str, ...] = ()
    text: str = ""
    battle: Battle | None = None
    refusal: str = ""


def _frame_of(typed: tuple[str, ...]) -> CoastFrame:
    *box, width = (number_of(text, what) for text, what in zip(typed, (*SIDES, "width"), strict=True))
    return CoastFrame.checked(tuple(box), width)


def _draft(atlas: Atlas, typed: tuple[str, ...]) -> _Draft:
    try:
        text = coast_scenario(atlas, _frame_of(typed))
    except CoastError as error:
        return _Draft(typed, refusal=str(error))
    return _Draft(typed, text, parse_scenario(text))


def _read(path: Path) -> Atlas | str:
    try:
        return read_atlas(path)
    except FileError as error:
        return str(FileError(path.name, error.problems))


def _handle(box: FRect, corner: str) -> FRect:
    return FRect(0, 0, 30, 30).move_to(center=getattr(box, corner))


class CoastPicker(Page):
    """It closes, and then calls `accept` with a whole scenario. A file that cannot be used says why here."""

    def __init__(self, app: App, path: Path, accept: Callable[[str], object]) -> None:
        super().__init__(app)
        self._path, self._accept = path, accept
        self._painter, self._planner = Baker(), Baker()
        self._atlas: Atlas | None = None
        self.unreadable = ""
        self.view = Viewfinder(0, 0, 1, 1)
        #: The box's four sides, and the table's width.
        self.typed: tuple[str, ...] = (*self.view.typed(), "60")
        self.draft = _Draft()
        self._rested = _REST
        self._wanted = False
        self._chart = FRect(0, 0, 1, 1)
        self._picture: tuple[Surface, Extent] | None = None
        self._preview: tuple[object, Surface] | None = None
        #: Where the chart is held, and the box while a corner is: the chart keeps its scale until then.
        self._grip: Vector2 | None = None
        self._corner = ""
        self._pulled: FRect | None = None
        self._work(self._planner, "read", partial(_read, path), self._opened)

    def _work(
        self, baker: Baker, key: Hashable, make: Callable[[], T], deliver: Callable[[T], object]
    ) -> None:
        if self.app.timer is None:
            deliver(make())
        elif not baker.busy:
            baker.ask(key, make, deliver)

    def _opened(self, atlas: Atlas | str) -> None:
        if isinstance(atlas, str):
            self.unreadable = atlas
        else:
            self._atlas = atlas
            self._look(Viewfinder.around(atlas))
            self._rested = _REST
            self.controls.set_focus("chart")

    def _look(self, view: Viewfinder) -> None:
        self.view, self.typed = view, (*view.typed(), self.typed[-1])
        self._rested, self._wanted = 0, False

    def _type(self, index: int, text: str) -> None:
        self.typed = (*self.typed[:index], text, *self.typed[index + 1 :])
        self._rested, self._wanted = 0, False

    def _widen(self, by: float) -> None:
        try:
            width = number_of(self.typed[-1], "width") + by
        except CoastError:
            width = 60
        self._type(len(SIDES), f"{min(max(width, limits.TABLE_SIDE[0]), limits.TABLE_SIDE[1]):g}")

    def _zoom(self, steps: float, about: Point | None = None) -> None:
        """The place under `about` stays there."""
        box, factor = self.view.box_in(self._chart), _ZOOM**-steps
        zoomed = self.view.changed(tall=self.view.tall * factor)
        away = (Vector2(about or box.center) - box.center) / box.h * (self.view.tall / zoomed.tall - 1)
        self._look(zoomed.moved(away.x, -away.y))

    def _drag(self, point: Point) -> None:
        box = self.view.box_in(self._chart)
        if self.controls.double_click:
            self.controls.double_click = False
            away = (Vector2(point) - box.center) / box.h
            self._look(self.view.moved(away.x, -away.y))
            self._zoom(2)
            self._corner = ""
        elif self._grip is None:
            self._corner = next((each for each in _CORNERS if _handle(box, each).collidepoint(point)), "")
        elif self._corner:
            fixed = Vector2(getattr(box, _CORNERS[-1 - _CORNERS.index(self._corner)]))
            loose = Vector2(FRect(point, (0, 0)).clamp(self._chart).topleft)
            wide, tall = (max(24, abs(side)) for side in loose - fixed)
            self._pulled = FRect(min(fixed.x, loose.x), min(fixed.y, loose.y), wide, tall)
        elif by := (self._grip - point) / box.h:
            self._look(self.view.moved(by.x, -by.y))
        self._grip = Vector2(point)

    def _let_go(self, pulled: FRect) -> None:
        box = self.view.box_in(self._chart)
        by = (Vector2(pulled.center) - box.center) / box.h
        view = self.view.moved(by.x, -by.y)
        self._look(view.changed(tall=view.tall * pulled.h / box.h, aspect=pulled.w / pulled.h))

    def _steer(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.key in ARROWS:
            (east, south), view = ARROWS[event.key], self.view
            if event.mod & pygame.KMOD_SHIFT:
                tall, aspect = view.tall * 1.1**-south, view.aspect * 1.1 ** (east + south)
                self._look(view.changed(tall=tall, aspect=aspect))
            else:
                self._look(view.moved(east / 10, -south / 10))
        elif steps := any(pressed(event, key) for key in ("=", "[+]")) - pressed(event, "[-]"):
            self._zoom(steps)
        else:
            return False
        return True

    def handle(self, event: pygame.Event) -> bool:
        pointer = Vector2(self.app.pointer) / self.app.scale
        if event.type == pygame.MOUSEWHEEL and self._atlas and self._chart.collidepoint(pointer):
            self._zoom(notches(event), pointer)
            return True
        return False

    def _use(self) -> None:
        self._wanted, self._rested = True, _REST

    def update(self, dt: float) -> None:
        super().update(dt)
        self._painter.collect()
        self._planner.collect()
        if self.controls.held is None:
            self._rested += dt
            pulled, self._grip, self._pulled = self._pulled, None, None
            if pulled:
                self._let_go(pulled)
        if self._atlas and self.draft.typed != self.typed and self._rested >= _REST:
            self._work(self._planner, self.typed, partial(_draft, self._atlas, self.typed), self._drafted)
        if self._wanted and self.draft.typed == self.typed:
            self._wanted = False
            if self.draft.refusal:
                self.app.refuse(self.draft.refusal)
            else:
                self.app.pop()
                self._accept(self.draft.text)

    def _drafted(self, draft: _Draft) -> None:
        self.draft = draft
        if draft.typed == self.typed and list(draft.typed[:-1]) != self.view.typed():
            try:
                self.view = Viewfinder.of(_frame_of(draft.typed))
            except CoastError:
                return  # the chart stays where it was, and the draft says why

    def _layout(self, window: FRect) -> tuple[FRect, FRect]:
        body = FRect(0, 0, window.w - 2 * GAP, window.h - 2 * (BAR + GAP)).move_to(center=window.center)
        return body.move_to(w=body.w - _PANEL - GAP), body.move_to(w=_PANEL).move_to(right=body.right)

    def _spread(self) -> Extent:
        box = self.view.box_in(self._chart)
        return self.view.spread(self._chart.w / box.h, self._chart.h / box.h)

    def prepare(self) -> None:
        canvas = Canvas(self.app.surface, self.app.scale_of(self))
        self._chart, _ = self._layout(canvas.rect)
        spread, size = self._spread(), canvas.pixels(self._chart).size
        if self._atlas and not (
            self._picture and (self._picture[0].size, self._picture[1]) == (size, spread)
        ):

            def hang(picture: Surface) -> None:
                self._picture = picture, spread

            self._work(self._painter, spread, partial(chart_picture, self._atlas, spread, size), hang)

    def draw(self, ui: Ui) -> None:
        note = "Drag the chart or use the arrows. Pull a corner, or hold Shift, to shape the box."
        self.frame(ui, printable(self._path.name), note if self._atlas else "")
        if self._atlas is None:
            sheet = FRect(0, 0, 680, 190).move_to(center=ui.rect.center)
            ui.paper(sheet, framed=True)
            title = "This file cannot be used" if self.unreadable else "Reading the file…"
            y = ui.heading(title, (sheet.x + GAP, sheet.y + 16), sheet.w - 2 * GAP)
            ui.paragraph(self.unreadable, (sheet.x + GAP, y), sheet.w - 2 * GAP, lines=4)
        else:
            self._draw_chart(ui, self._chart)
            self._draw_panel(ui, self._layout(ui.rect)[1])
            refusal = self.draft.refusal if self.draft.typed == self.typed else ""
            self.action(ui, "use", "Use this coast", self._use, key="Enter", style="primary", refusal=refusal)
            self.action(ui, "in", "Zoom in", partial(self._zoom, 1), key="+")
            self.action(ui, "out", "Zoom out", partial(self._zoom, -1), key="-")
        self.back(ui)

    def _draw_chart(self, ui: Ui, chart: FRect) -> None:
        ui.panel(chart.inflate(10, 10), framed=True)
        ui.box(chart, SEA)
        if self._picture:
            show_picture(ui.surface, ui.pixels(chart), self._spread(), *self._picture)
        box = self._pulled or self.view.box_in(chart)
        for outside in (
            (chart.x, chart.y, chart.w, box.top - chart.y),
            (chart.x, box.bottom, chart.w, chart.bottom - box.bottom),
            (chart.x, box.y, box.left - chart.x, box.h),
            (box.right, box.y, chart.right - box.right, box.h),
        ):
            ui.box(outside, INK, alpha=0.45)
        ui.box(box, edge=BRASS, line=2)
        ui.hotspot("chart", chart, keys=self._steer, drag=self._drag)
        for corner in _CORNERS:
            handle = _handle(box, corner)
            ui.box(
                handle.inflate(-14, -14), IVORY if handle.collidepoint(ui.pointer) else BRASS, INK, radius=3
            )

    def _draw_panel(self, ui: Ui, panel: FRect) -> None:
        ui.paper(panel, framed=True)
        x, width = panel.x + 18, panel.w - 36
        y = ui.heading("The box", (x, panel.y + 8), width, "degrees")
        cells = [cell for row in (0, 44) for cell in columns((x, y + row, width, 36), 2, 14)]
        for index, (side, cell) in enumerate(zip(SIDES, cells, strict=True)):
            ui.text(side[0].upper(), (cell.x + 10, cell.centery), 18, ui.faint, "bold", anchor="center")
            field = FRect(cell.x + 26, cell.y, cell.w - 26, cell.h)
            ui.field(side, field, self.typed[index], partial(self._type, index), limit=14)
        y += 92
        ui.text("Table width", (x, y + 18))
        right = x + width
        ui.button("narrower", (right - 160, y, 36, 36), "−", partial(self._widen, -_WIDTH_STEP))
        change = partial(self._type, len(SIDES))
        ui.field("width", (right - 118, y, 76, 36), self.typed[-1], change, limit=6)
        ui.button("wider", (right - 36, y, 36, 36), "+", partial(self._widen, _WIDTH_STEP))
        self._draw_draft(ui, FRect(x, y + 50, width, panel.bottom - y - 66))

    def _draw_draft(self, ui: Ui, area: FRect) -> None:
        battle, fresh = self.draft.battle, self.draft.typed == self.typed
        note = f'{battle.sea.width:g}" by {battle.sea.height:g}"' if battle and fresh else ""
        y = ui.heading("The battle", area.topleft, area.w, note)
        if battle is None:
            colour = ON_PAPER["red"] if fresh else RULE
            ui.paragraph(self.draft.refusal, (area.x, y), area.w, colour=colour, lines=8)
            return
        size = ui.px(area.w), ui.px(min(area.w, area.bottom - y - 28))
        if self._preview is None or self._preview[0] != (self.draft.typed, size):
            self._preview = (self.draft.typed, size), thumbnail(battle, size)
        shown = ui.image(self._preview[1], (area.centerx, y), "midtop")
        if fresh:
            fleets = f"{counted(len(battle.fleets[0].units), 'unit')} a side"
            fleets += ". A wider table holds more." * (len(battle.fleets[0].units) < 3)
            ui.text(fleets, (area.centerx, shown.bottom + 18), 16, ui.faint, anchor="center", width=area.w)
        else:
            ui.box(shown, PAPER, alpha=0.6)
