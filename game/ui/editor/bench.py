"""What the editor's parts share: the manuscript, what is wrong with it, and what is being typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.editing.manuscript import Manuscript
from game.editing.patching import Change
from game.editing.pieces import Piece
from game.editing.sketch import Sketch
from game.files.problems import Place, Problem
from game.files.scenario.warnings import scenario_warnings
from game.ui.sea.render.baker import Baker
from game.ui.shell.app import App
from game.ui.widgets.controls import Controls

_PAUSE = 0.6  # seconds without a key before what is typed is written
_LONGEST_WAIT = 3  # and the most that typing with no pause stays out of the draft
_CALM = 0.2  # seconds without a change before looking for warnings


@dataclass(slots=True)
class _Typed:
    id: str
    text: str
    #: Takes the text, and whether the typing is finished.
    write: Callable[[str, bool], object]
    due: float | None = _PAUSE
    waited: float = 0


class Bench:
    def __init__(self, app: App, controls: Controls, manuscript: Manuscript) -> None:
        self.app, self.controls, self.manuscript = app, controls, manuscript
        self.tab = "map"
        #: The point of the selected piece that is in hand.
        self.handle: int | None = None
        self.warnings: list[Problem] = []
        self._typed: _Typed | None = None
        self._clicked: str | None = None
        self._baker = Baker()
        self._seen = self._warned = ""
        self._calm = 0.0
        self._trouble = ""

    @property
    def sketch(self) -> Sketch:
        return self.manuscript.sketch

    @property
    def selected(self) -> Piece | None:
        return self.sketch.piece(self.manuscript.selected)

    @property
    def point(self) -> int | None:
        """`handle`, if the selected piece still has it."""
        piece = self.selected
        return self.handle if piece and self.handle is not None and self.handle < len(piece.handles) else None

    def select(self, piece: Piece | None, handle: int | None = None) -> None:
        self.settle()
        self.manuscript.selected, self.handle = piece.place if piece else (), handle
        if piece:
            self.tab = "map"

    def do(self, operation: Callable[..., Sequence[Change]], *arguments: object, run: object = None) -> bool:
        """Make the changes that an operation gives for the sketch, or say why not."""
        return self.app.attempt(lambda: self.manuscript.change(operation(self.sketch, *arguments), run))

    def put(self, place: Place, value: object) -> None:
        self.app.attempt(self.manuscript.change, [(place, value)], place)

    def putter(self, *place: str | int, usual: object = None) -> Callable[[object], None]:
        """The `usual` value is left unwritten, unless the file gives the key already."""

        def put(value: object) -> None:
            self.put(place, None if value == usual and not self.manuscript.was_typed(place) else value)

        return put

    def typed(self, id: str, value: str) -> str:
        """What a field shows: the keys so far, which may not yet make a value."""
        return self._typed.text if self._typed and self._typed.id == id else value

    def type(self, id: str, write: Callable[[str, bool], object], text: str) -> None:
        if self._typed and self._typed.id != id:
            self.settle()
        waited = self._typed.waited if self._typed and self._typed.due is not None else 0
        self._typed = _Typed(id, text, write, waited=waited)

    def settle(self) -> None:
        """Write what is being typed."""
        typed, self._typed = self._typed, None
        if typed:
            typed.write(typed.text, True)

    def accept(self) -> None:
        """Enter in a field writes it and, if the field was clicked, gives the keys back to the map."""
        self.settle()
        if self._clicked == self.controls.focus:
            self.controls.set_focus(None)

    def prepare(self) -> None:
        if self.controls.held or self._clicked != self.controls.focus:
            self._clicked = self.controls.held
        if self._typed and self._typed.id != self.controls.focus:
            self.settle()

    def update(self, dt: float) -> None:
        if (typed := self._typed) and typed.due is not None:
            typed.due, typed.waited = typed.due - dt, typed.waited + dt
            if typed.due <= 0 or typed.waited > _LONGEST_WAIT:
                typed.due = None
                typed.write(typed.text, False)
        if self.manuscript.trouble not in ("", self._trouble):
            self._trouble = self.manuscript.trouble
            self.app.warn(self._trouble)
        self._look_for_warnings(dt)

    def _look_for_warnings(self, dt: float) -> None:
        sketch = self.sketch
        self._calm, self._seen = self._calm + dt if sketch.text == self._seen else 0, sketch.text
        self._baker.collect()
        if sketch.mistakes:
            self.warnings, self._warned = [], ""
        elif sketch.text != self._warned and self._calm > _CALM:
            # The thread gets a battle of its own, since a battle's pymunk spaces are not for sharing.
            look = partial(scenario_warnings, sketch.text, replace(sketch.battle))
            self._baker.ask("warnings", look, partial(self._warn, sketch.text))

    def _warn(self, text: str, warnings: list[Problem]) -> None:
        if text == self.sketch.text:
            self.warnings, self._warned = warnings, text

    def close(self) -> None:
        self.settle()
        self._baker.drop()
