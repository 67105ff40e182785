"""The scenario editor: tools on the left, the sea in the middle, and a panel on the right."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from game.editing.manuscript import Manuscript
from game.editing.playtest import BATTLES, Playtest
from game.files.problems import Problem
from game.ui.art.palette import BRASS, MIST
from game.ui.editor import inspector, tabs
from game.ui.editor.bench import Bench
from game.ui.editor.deeds import PieceAction
from game.ui.editor.filing import Filing
from game.ui.editor.findings import PlaytestView, draw_problems
from game.ui.editor.hand import ZOOM, MapHand
from game.ui.editor.map_view import MapView
from game.ui.editor.playing import PLAY_KEY, play
from game.ui.editor.rows import Rows
from game.ui.editor.strips import draw_hint, draw_tools
from game.ui.pages.page import chart_edge, describe
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Action, pressed
from game.ui.widgets.ui import Style, Ui

_TABS = {"map": "Map", "sea": "Sea", "fleets": "Fleets", "rules": "Rules", "story": "Story"}
_BAR, _STRIP, _HINT = 58, 84, 40


class _Places(NamedTuple):
    tools: FRect
    sea: FRect
    hint: FRect
    panel: FRect


def _places(window: FRect) -> _Places:
    panel = FRect(0, _BAR, 350 if window.w < 1600 else 390, window.h - _BAR).move_to(right=window.right)
    sea = FRect(_STRIP, _BAR, panel.x - _STRIP, panel.h - _HINT)
    return _Places(FRect(0, _BAR, _STRIP, panel.h), sea, FRect(sea.bottomleft, (sea.w, _HINT + 1)), panel)


def open_editor(app: App, manuscript: Manuscript | None, dropped: Path | None) -> None:
    app.push(screen := EditorScreen(app, manuscript or Manuscript()))
    if dropped is None:
        screen.filing.offer_draft()
    else:
        screen.dropped(dropped)


class EditorScreen(Scene):
    keeps_focus = False

    def __init__(self, app: App, manuscript: Manuscript) -> None:
        super().__init__(app)
        self.playtest: PlaytestView | None = None
        #: The fleet that the designer sails. None is the first, and the empty one is for watching.
        self._sails: str | None = None
        # As they were last drawn: each tab's height, and where the panel's foot began.
        self._tall: dict[str, float] = {}
        self._foot_top = 0.0
        self._problem = -1
        self._quitting: object = None
        self._set_out(manuscript)

    def _set_out(self, manuscript: Manuscript) -> None:
        self.bench = Bench(self.app, self.controls, manuscript)
        self.map = MapView(self.bench)
        self.hand = MapHand(self.bench, lambda: self.map.sea.camera)
        self.filing = Filing(self.bench, self._take)

    def _take(self, manuscript: Manuscript) -> None:
        self.leave()
        self.playtest, self._sails = None, None
        self._set_out(manuscript)

    def leave(self) -> None:
        self.bench.close()
        self.bench.manuscript.close()
        self.map.sea.leave()
        if self.playtest:
            self.playtest.playtest.stop()

    def rescue(self) -> Path | None:
        self.bench.settle()
        return self.bench.manuscript.close()

    def enter(self) -> None:
        self.hand.let_go()

    def asks_before_quitting(self) -> bool:
        """Asked twice, as by the system shutting down, it gives way: the draft is on disk."""
        self.bench.settle()
        if not self.bench.manuscript.unsaved or self.app.scene is self._quitting:
            return False
        self.filing.after_asking(self.app.quit)
        self._quitting = self.app.scene
        return True

    def dropped(self, path: Path) -> bool:
        if self.app.scene is self:
            self.filing.dropped(path)
        return True

    # Deeds

    def _undo(self, *, back: bool) -> None:
        self.bench.settle()
        self.hand.let_go()
        if back and self.hand.stroke:
            self.hand.stroke.pop()
        else:
            (self.bench.manuscript.undo if back else self.bench.manuscript.redo)()

    def _sound(self) -> bool:
        """Whether it can be fought. If not, the first mistake is shown."""
        self.bench.settle()
        if mistakes := self.bench.sketch.mistakes:
            self._show(mistakes[0])
            self.app.refuse("Mend the mistakes first. They are listed at the foot of the panel.")
        return not mistakes

    def _seat(self) -> str:
        fleets = list(self.bench.sketch.places)
        return next((each for each in ("", *fleets) if each == self._sails), next(iter(fleets), ""))

    def _play(self) -> None:
        if self._sound():
            play(self.app, self.bench.sketch.battle, self._seat())

    def _test(self) -> None:
        """Start the battles, or stop them."""
        if self.playtest and self.playtest.playtest.running:
            self.playtest.playtest.stop()
        elif self._sound():
            self.playtest = PlaytestView(Playtest(self.bench.sketch.battle), self.bench.sketch.text)

    def _close_test(self) -> None:
        if self.playtest and self.playtest.playtest.running:
            self.playtest.playtest.stop()
        else:
            self.playtest = None

    def _show(self, problem: Problem) -> None:
        """Go to what a mistake is about. What the editor has no control for, it offers to remove."""
        bench, place = self.bench, problem.place
        pieces = bench.sketch.blamed(problem)
        if pieces:
            self.hand.take("select")
            bench.select(pieces[0])
            self.hand.look_at(pieces[0].centre)
        if misread := bench.sketch.misread(problem):
            answers = {"Remove it": partial(bench.put, misread, None), "Leave it": None}
            self.app.push(Dialog(self.app, "This cannot be read", str(problem), answers))
        elif not pieces and place and place[0] in _TABS:
            bench.tab = str(place[0])

    def let_go(self) -> None:
        super().let_go()
        self.hand.let_go()

    def handle(self, event: pygame.Event) -> bool:
        bench = self.bench
        if self.hand.handle(event):
            return True
        tab = next((tab for key, tab in enumerate(_TABS, 1) if pressed(event, str(key))), None)
        problems = [*bench.sketch.mistakes, *bench.warnings]
        if tab:
            bench.tab = tab
            self.controls.set_focus(f"tab.{tab}")
            self.controls.focus_visible = True
        elif pressed(event, "P") and problems:
            self._problem += 1
            self._show(problems[self._problem % len(problems)])
        elif pressed(event, "="):
            self.hand.zoom(ZOOM)
        elif pressed(event, "Ctrl+Shift+Z"):
            self._undo(back=False)
        elif pressed(event, "Ctrl+Shift+S"):
            self.filing.save(copy=True)
        elif pressed(event, "Esc"):
            self.filing.after_asking(self.app.pop)
        else:
            return False
        return True

    # Time

    def update(self, dt: float) -> None:
        self.bench.update(dt)
        self.update_covered(dt)

    def update_covered(self, dt: float) -> None:
        self.map.update(dt)
        if self.playtest:
            self.playtest.playtest.poll()

    def prepare(self) -> None:
        canvas = Canvas(self.app.surface, self.app.scale_of(self))
        self.bench.prepare()
        self.map.prepare(canvas.pixels(_places(canvas.rect).sea), canvas.scale)
        if self.playtest:
            self.playtest.prepare(self.map.sea.camera)

    def do_errands(self) -> None:
        self.map.sea.do_errands()

    # Drawing

    def draw(self, ui: Ui) -> None:
        places = _places(ui.rect)
        self.map.draw(
            ui, self.hand, partial(self.playtest.paint, self.map.sea.camera) if self.playtest else None
        )
        self._panel(ui, places.panel)
        self._top_bar(ui)
        draw_tools(ui, places.tools, self.hand)
        draw_hint(ui, places.hint, self.bench, self.hand, self.map.sea.camera)

    def _top_bar(self, ui: Ui) -> None:
        manuscript, filing = self.bench.manuscript, self.filing
        ui.panel((0, 0, ui.rect.w, _BAR))
        chart_edge(ui, FRect(0, _BAR - 4, ui.rect.w, 3))
        ui.button(
            "leave", (8, 8, _STRIP - 16, 38), "Leave", partial(filing.after_asking, self.app.pop), size=16
        )
        running = self.playtest is not None and self.playtest.playtest.running
        may_undo = manuscript.can_undo or self.hand.stroke or self.controls.typing
        buttons: list[tuple[str, str, str, Action, str]] = [
            ("open", "Open", "Ctrl+O", filing.choose, ""),
            ("save", "Save", "Ctrl+S", filing.save, ""),
            (
                "undo",
                "Undo",
                "Ctrl+Z",
                partial(self._undo, back=True),
                "" if may_undo else "Nothing to undo.",
            ),
            (
                "redo",
                "Redo",
                "Ctrl+Y",
                partial(self._undo, back=False),
                "Nothing to redo." * (not manuscript.can_redo),
            ),
            ("playtest", "Stop" if running else f"{BATTLES} battles", "T", self._test, ""),
            ("play", "Play", PLAY_KEY, self._play, ""),
        ]
        widths = [68, 68, 68, 68, 150, 130]
        left = x = ui.rect.right - 8 - sum(widths) - 6 * len(widths) - 16
        for (id, label, key, action, refusal), width in zip(buttons, widths, strict=True):
            x += 6 + 8 * (id in ("undo", "playtest"))
            style: Style = "primary" if id == "play" else "plain"
            ui.button(id, (x, 8, width, 38), label, action, key=key, refusal=refusal, style=style, size=16)
            x += width
        room = left - _STRIP - 24
        name = ui.text(manuscript.sketch.file.name, (_STRIP + 8, 27), 30, BRASS, "title", width=room * 0.6)
        path = manuscript.path
        file = "" if path is None else "saves as your own copy" if manuscript.shipped else path.name
        status = " · ".join(filter(None, ("Not saved" * manuscript.unsaved, file)))
        status = status if path and not manuscript.shipped else status[:1].upper() + status[1:]
        place = ui.text(status, (name.right + 14, 30), 16, MIST, width=room - name.w - 14)
        ui.hotspot("file", place, tip=describe(path) if path and not manuscript.shipped else "")

    def _panel(self, ui: Ui, panel: FRect) -> None:
        bench = self.bench
        ui.paper(panel)
        ui.choice(
            "tab",
            (panel.x + 10, panel.y + 10, panel.w - 20, 36),
            _TABS,
            bench.tab,
            partial(setattr, bench, "tab"),
            size=16,
        )
        foot = self._foot_top or panel.bottom
        view = FRect(panel.x + 10, panel.y + 52, panel.w - 12, foot - panel.y - 56)
        with ui.scroll(f"form.{bench.tab}", view, self._tall.get(bench.tab, 0)) as area:
            rows = Rows(ui, bench, area.move_to(w=area.w + 4))
            if bench.tab == "map":
                inspector.draw(rows, self.hand)
            else:
                getattr(tabs, bench.tab)(rows)
            self._own_rows(rows)
        self._tall[bench.tab] = rows.y - area.y
        self._foot_top = self._foot(ui, panel)

    def _own_rows(self, rows: Rows) -> None:
        bench = self.bench
        if bench.tab == "map" and self.hand.tool == "select" and not bench.selected:
            seats = {fleet.id: fleet.name for fleet in bench.sketch.battle.fleets} | {"": "Only watch"}
            rows.choice("seat", "Play as", seats, self._seat(), partial(setattr, self, "_sails"))
        elif bench.tab == "story":
            rows.buttons(
                "file", [PieceAction("copy", "Save a copy", "", partial(self.filing.save, copy=True))]
            )

    def _foot(self, ui: Ui, panel: FRect) -> float:
        top = draw_problems(ui, panel, self.bench, self._show)
        if self.playtest:
            top = self.playtest.draw(ui, panel.move_to(bottom=top), self.bench.sketch.text, self._close_test)
        return top
