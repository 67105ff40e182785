"""Opening, saving and leaving, with the questions that keep work from being lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.editing import drafts
from game.editing.manuscript import Manuscript, is_coast
from game.files.problems import FileError
from game.files.scenario.loading import is_scenario, list_scenarios
from game.story.words import counted
from game.ui.editor.bench import Bench
from game.ui.menus.coast import CoastPicker
from game.ui.pages.page import describe
from game.ui.shell.dialog import Dialog, Picker
from game.ui.widgets.controls import Action


class Filing:
    """`take` puts another manuscript in the editor."""

    def __init__(self, bench: Bench, take: Callable[[Manuscript], object]) -> None:
        self._bench, self._app, self._take = bench, bench.app, take

    def save(self, then: Action | None = None, *, copy: bool = False) -> None:
        self._bench.settle()
        if copy or not self._bench.manuscript.changed_outside():
            self._write(then, copy=copy)
            return
        message = (
            f"{describe(self._bench.manuscript.path or Path())} has been changed since it was opened here."
        )
        answers = {
            "Save a copy": partial(self._write, then, copy=True),
            "Replace it": partial(self._write, then),
        }
        self._app.push(Dialog(self._app, "The file has changed", message, {**answers, "Cancel": None}))

    def _write(self, then: Action | None, *, copy: bool = False) -> None:
        manuscript = self._bench.manuscript
        try:
            path = manuscript.save(copy=copy)
        except FileError as error:
            answers: dict[str, Action | None] = {
                "Save among my scenarios": partial(self._write, then, copy=True),
                "Cancel": None,
            }
            self._app.push(
                Dialog(self._app, "The scenario was not saved", str(error), None if copy else answers)
            )
            return
        mistakes = len(manuscript.sketch.mistakes)
        self._app.toast(
            f"Saved as {describe(path)}" + f", with {counted(mistakes, 'mistake')}" * bool(mistakes)
        )
        if then:
            then()

    def after_asking(self, then: Action) -> None:
        """Go on, once whatever is unsaved has been saved or given up."""
        self._bench.settle()
        manuscript = self._bench.manuscript

        def discard() -> None:
            manuscript.discard()
            then()

        if manuscript.unsaved:
            answers: dict[str, Action | None] = {
                "Save": partial(self.save, then),
                "Discard": discard,
                "Keep editing": None,
            }
            message = f"{manuscript.sketch.file.name} has changes that are not saved."
            self._app.push(Dialog(self._app, "Save your changes?", message, answers))
        else:
            then()

    def choose(self) -> None:
        """A picker of every scenario, and of unsaved work that was left."""
        offers: list[tuple[str, Callable[[], Manuscript]]] = [
            ("New scenario\nOpen sea, and two fleets.", Manuscript)
        ]
        for where, draft in drafts.abandoned_drafts().items():
            offers.append((f"{draft.name}\nUnsaved work", partial(Manuscript.recover, where, draft)))
        for each in sorted(list_scenarios(), key=lambda each: each.shipped):
            note = each.battle.summary if each.shipped and each.battle else each.path.name
            label = f"{each.battle.name}\n{note}" if each.battle else f"{note}\nHas mistakes"
            offers.append((label, partial(Manuscript.open, each.path)))
        options = {str(index): label for index, (label, _) in enumerate(offers)}
        self._app.push(Picker(self._app, "Open", options, lambda key: self.open(offers[int(key)][1])))

    def open(self, make: Callable[[], Manuscript]) -> None:
        def go() -> None:
            try:
                self._take(make())
            except FileError as error:
                self._app.push(Dialog(self._app, "This cannot be opened", str(error)))

        self.after_asking(go)

    def dropped(self, path: Path) -> None:
        if is_coast(path):
            self._app.push(CoastPicker(self._app, path, lambda text: self.open(partial(Manuscript, text))))
        elif is_scenario(path):
            self.open(partial(Manuscript.open, path))
        else:
            self._app.warn("Drop a scenario, or a GeoJSON file of a coast.")

    def offer_draft(self) -> None:
        """The latest unsaved work that a crash or a kill left behind."""
        for where, draft in drafts.abandoned_drafts().items():
            answers: dict[str, Action | None] = {
                "Carry on with it": partial(self.open, partial(Manuscript.recover, where, draft)),
                "Discard it": partial(drafts.drop_draft, where),
                "Not now": None,
            }
            message = (
                f"The editor closed before your changes to {draft.name} were saved. They have been kept."
            )
            self._app.push(Dialog(self._app, "Unsaved work", message, answers))
            return
