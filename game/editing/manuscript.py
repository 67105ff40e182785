"""The scenario being edited: its text, every earlier text for undo, its file and its draft."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tomlkit.exceptions import TOMLKitError

from game.data import MAPS
from game.editing import drafts
from game.editing.patching import Change, patched, tables_of, value_at
from game.editing.sketch import Sketch
from game.files import paths, toml_text
from game.files.atomic import real_path, write_atomic
from game.files.problems import FileError, Place, why_not
from game.files.scenario.loading import find_scenario, id_of, read_typed
from game.model.inputs import IllegalInput

BLANK = """\
format = 1
name = "New scenario"
rounds = 8

# Inches from the top left corner: x runs east, y runs south.
[sea]
width = 54
height = 38
wind_from = "N"

[[zones]]
id = "west"
area = [3, 5, 14, 33]
heading = "E"

[[zones]]
id = "east"
area = [40, 5, 51, 33]
heading = "W"

[[fleets]]
id = "black"
name = "Black fleet"
colour = "black"
zone = "west"
units = [
  { name = "Raven", class = "frigate" },
]

[[fleets]]
id = "red"
name = "Red fleet"
colour = "red"
zone = "east"
units = [
  { name = "Cinder", class = "frigate" },
]
"""
_MOST_UNDONE = 50_000_000  # characters in all the earlier texts


def is_coast(path: Path) -> bool:
    """Whether a file is named as GeoJSON."""
    return path.suffix.lower() in (".geojson", ".json")


class Manuscript:
    """`saved` is what its file held when last read or written. Raises FileError for what is not TOML."""

    def __init__(self, text: str = BLANK, path: Path | None = None, saved: str = BLANK) -> None:
        self.path, self._saved = path, saved
        self._clean = toml_text.parse(saved, str(path or ""))[1]
        self.sketch = Sketch(toml_text.parse(text, str(path or ""))[1])
        #: Why the draft could not be kept, if it could not.
        self.trouble = ""
        self._draft = drafts.new_draft_path()
        # Each text, with what was selected in it.
        self._past: list[tuple[str, Place]] = []
        self._future: list[tuple[str, Place]] = []
        self._run: object = None
        self._discarded: str | None = None
        self.selected: Place = ()
        self._keep()

    @classmethod
    def open(cls, scenario: str | Path) -> Self:
        """A scenario by its id or path, with its mistakes, so long as it has a sea to draw."""
        path = find_scenario(scenario)
        text = read_typed(path)
        opened = cls(text, path.absolute(), text)
        if not opened.sketch.readable:
            raise FileError(path, opened.sketch.mistakes)
        return opened

    @classmethod
    def recover(cls, where: Path, draft: drafts.KeptDraft) -> Self:
        recovered = cls(draft.text, Path(draft.path) if draft.path else None, draft.saved)
        recovered._past.append((recovered._clean, ()))
        if not recovered.trouble:
            drafts.drop_draft(where)
        return recovered

    @property
    def text(self) -> str:
        return self.sketch.text

    @property
    def unsaved(self) -> bool:
        return self.text != self._clean

    @property
    def shipped(self) -> bool:
        return self.path is not None and real_path(self.path).parent == real_path(MAPS)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def was_typed(self, place: Place) -> bool:
        """Whether the saved file gives a key."""
        return value_at(tables_of(self._clean), place) is not None

    def change(self, changes: Sequence[Change], run: object = None) -> None:
        """Changes of one `run`, such as the letters of a name, are undone together.

        What they add becomes the selection. Raises `IllegalInput`, and then changes nothing.
        """
        before = self.sketch
        touched = dict.fromkeys(place[:2] for place, _ in changes if place[2:3] == ("units",))
        listing = [change for fleet in touched for change in before.listing.get(fleet, ())]
        try:
            text = patched(self.text, [*listing, *changes])
            if text.rstrip("\n") == self.text.rstrip("\n"):
                return
            sketch = Sketch(text)
        except FileError as error:
            raise IllegalInput(f"That cannot be written: {error.problems[0].cause}.") from None
        except (TOMLKitError, LookupError):
            raise IllegalInput(
                "That part of the file is typed in a way that the editor cannot change."
            ) from None
        if not sketch.readable:
            raise IllegalInput(f"That cannot be written: {sketch.mistakes[0].cause}.")
        if run is None or run != self._run:
            self._past.append((self.text, self.selected))
            del self._past[: -max(1, _MOST_UNDONE // len(text))]
        elif self._past[-1][0] == text:  # the run has come back to where it began
            self._past.pop()
            run = None
        self._run, self._future, self.sketch = run, [], sketch
        place, value = changes[-1]
        if isinstance(value, dict):
            self.selected = place
        elif value is None and isinstance(place[-1], int):
            self.selected = ()
        self._keep()

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: list[tuple[str, Place]], other: list[tuple[str, Place]]) -> None:
        if source:
            other.append((self.text, self.selected))
            text, self.selected = source.pop()
            self.sketch, self._run = Sketch(text), None
            self._keep()

    def changed_outside(self) -> bool:
        """Whether saving would replace what someone else has written to its file."""
        try:
            return self.path is not None and not self.shipped and read_typed(self.path) != self._saved
        except FileError:
            return self.path is not None and self.path.exists()

    def save(self, *, copy: bool = False) -> Path:
        """A new or shipped scenario, or a `copy`, becomes a new file among the player's. Raises FileError."""
        path = self.path
        if path is None or copy or self.shipped:
            name = id_of(path) if path and not self._renamed() else self.sketch.file.name
            path = paths.unused_path(paths.scenarios_dir(), name, ".toml")
        text = self.text.replace("\n", "\r\n") if "\r\n" in self._saved else self.text
        try:
            write_atomic(path, text.encode())
        except OSError as error:
            raise FileError(path, f"the scenario could not be saved: {why_not(error)}") from None
        self.path, self._saved, self._clean, self._run = path, text, self.text, None
        self._keep()
        return path

    def _renamed(self) -> bool:
        return bool(tables_of(self._clean).get("name") != self.sketch.tables.get("name"))

    def discard(self) -> None:
        """The designer has chosen to lose what is unsaved."""
        self._discarded = self.text
        self._keep()

    def close(self) -> Path | None:
        """Leave what is unsaved for the next editor to offer, and say where it is."""
        self._keep(in_use=False)
        return self._draft if self.unsaved and not self.trouble else None

    def _keep(self, *, in_use: bool = True) -> None:
        self.trouble = ""
        try:
            if self.unsaved and self.text != self._discarded:
                draft = drafts.KeptDraft(self.sketch.file.name, self.text, str(self.path or ""), self._saved)
                drafts.keep_draft(self._draft, draft, in_use=in_use)
            else:
                drafts.drop_draft(self._draft)
        except OSError as error:
            self.trouble = f"A draft cannot be kept, so save often: {why_not(error)}."
