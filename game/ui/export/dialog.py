"""Choosing what to take home, waiting for it, and being told where it is."""

from functools import partial
from pathlib import Path

import typer
from pygame import FRect

from game.files import paths
from game.model.record import Record
from game.story.statistics import summarise
from game.ui.art.palette import BRASS, RULE, SEPIA
from game.ui.export.excerpts import Excerpt, rounds_of, turning_points, whole_battle
from game.ui.export.exporter import Exporter
from game.ui.export.kinds import USUAL_SIZES, Export, why_unavailable
from game.ui.pages.page import describe
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, card
from game.ui.shell.scene import Scene
from game.ui.widgets.ui import Ui

_WIDTH, _HEIGHT = 600, 264
_KINDS = {
    ".html": ("Report", "One web page: maps, cubes, turning points and luck."),
    ".png": ("Picture", "The sea with a caption, {size}."),
    ".gif": ("GIF", "A clip that plays anywhere, {size}."),
    ".webp": ("WebP", "A sharper clip for the web, {size}."),
    ".mp4": ("MP4", "A smooth video on the moving sea, {size}."),
}


class ExportDialog(Scene):
    """From a replay, `at` is how many events have been shown."""

    overlay = True

    def __init__(self, app: App, record: Record, at: int | None = None) -> None:
        super().__init__(app)
        self.record = record
        summary = summarise(record.battle, record.opening, record.events)
        whole, rounds = whole_battle(record, summary), list(rounds_of(record).values())
        self._parts = [whole, *turning_points(record, summary).values(), *rounds]
        self._moment = None if at is None else Excerpt("This moment", range(at, at))
        self.suffix = ".html"
        #: Each of the three sorts of export keeps a choice of its own.
        watched = next((each for each in rounds if at is not None and at - 1 in each.events), whole)
        self._chosen = {"report": whole, "picture": self._moment or whole, "clip": watched}
        self._path = paths.exports_dir()
        self._exporter: Exporter | None = None
        self._cancelled = False
        self.controls.set_focus("export.start")

    @property
    def _sort(self) -> str:
        return {".html": "report", ".png": "picture"}.get(self.suffix, "clip")

    def update(self, dt: float) -> None:
        exporter, app = self._exporter, self.app
        if exporter is None or not exporter.finished:
            return
        self._exporter = None
        self.controls.set_focus("export.start")
        if not exporter.problem:
            show, folder = partial(self._open, self._path), partial(self._open, self._path.parent)
            answers = {"Open it": show, "Open the folder": folder, "Close": None}
            app.replace(Dialog(app, "Ready to take home", f"It is saved as\n{describe(self._path)}", answers))
        elif self._cancelled:
            app.toast("Cancelled. Nothing was written.")
        else:
            app.push(Dialog(app, "It could not be exported", exporter.problem))

    def leave(self) -> None:
        self._cancel()

    def _start(self) -> None:
        excerpt = self._chosen[self._sort]
        part = "" if excerpt is self._parts[0] else excerpt.name
        self._path = paths.unused_path(
            paths.exports_dir(), f"{self.record.battle.name[:30]} {part}", self.suffix
        )
        self._exporter, self._cancelled = Exporter(Export(self.record, excerpt, self._path)), False
        self.controls.set_focus("export.cancel")

    def _cancel(self) -> None:
        if self._exporter is not None:
            self._cancelled = True
            self._exporter.cancel()

    def _open(self, path: Path) -> None:
        if typer.launch(str(path)):
            self.app.warn(f"Nothing on this computer opens it. It is saved as {describe(self._path)}")

    def draw(self, ui: Ui) -> None:
        inside = card(ui, "Take it home", _WIDTH, _HEIGHT)
        cancel = FRect(inside.right - 136, inside.bottom - 44, 136, 44)
        if self._exporter is None:
            self._choices(ui, inside)
            refusal = why_unavailable(self.suffix)
            start = FRect(cancel.x - 172, cancel.y, 160, 44)
            ui.button("export.start", start, "Export", self._start, key="E", style="primary", refusal=refusal)
            ui.button("export.close", cancel, "Close", self.app.pop, key="Esc")
        else:
            self._progress(ui, inside, self._exporter.done)
            ui.button("export.cancel", cancel, "Cancel", self._cancel, key="Esc")

    def _choices(self, ui: Ui, inside: FRect) -> None:
        row = FRect(inside.x, inside.y, inside.w, 44)
        kinds = {suffix[1:]: name for suffix, (name, _) in _KINDS.items()}
        ui.choice("export", row, kinds, self.suffix[1:], lambda kind: setattr(self, "suffix", f".{kind}"))
        about = _KINDS[self.suffix][1].format(size="{} by {}".format(*USUAL_SIZES[self.suffix]))
        ui.paragraph(why_unavailable(self.suffix) or about, (row.x, row.bottom + 10), row.w, 16, SEPIA)
        parts = [self._moment] if self._moment and self._sort == "picture" else []
        options = {each: each.name for each in parts + self._parts}
        chosen, row = self._chosen[self._sort], row.move(0, 106)
        ui.stepper(
            "export.part", row, options, chosen, partial(self._chosen.__setitem__, self._sort), wrap=True
        )
        if chosen.at_the_blow:
            ui.paragraph(chosen.caption, (row.x, row.bottom + 10), row.w, 16, SEPIA, align="centre", lines=2)

    def _progress(self, ui: Ui, inside: FRect, done: float) -> None:
        bar = FRect(inside.x, inside.y + 100, inside.w, 14)
        words = "Cancelling…" if self._cancelled else f"Making {self._path.name}"
        ui.text(words, (bar.x, bar.y - 24), width=bar.w - 70)
        ui.text(f"{done:.0%}", (bar.right, bar.y - 24), role="bold", anchor="midright")
        ui.box(bar, RULE)
        ui.box((bar.topleft, (bar.w * done, bar.h)), BRASS)
        ui.box(bar, edge=SEPIA)
