"""The ways from one screen to another. Each imports its screen late, so that the title opens quickly."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.problems import FileError
from game.model.own_code import CodeError, OwnCode
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.shell.navigator import Navigator

if TYPE_CHECKING:
    from game.editing.manuscript import Manuscript
    from game.files.booth import BoothPlan
    from game.match.match import Match
    from game.model.battle import Battle
    from game.model.record import Record


class Routes(Navigator):
    def __init__(self, app: App) -> None:
        self._app = app
        #: The sequencer that the command line gave, for as long as the window is open.
        self._own: OwnCode | None = None

    def start(
        self, battle: "Battle", seats: Sequence[str], *, referee: bool = False, briefed: bool = False
    ) -> None:
        from game.match.match import Match

        self._begin(partial(Match, battle, seats, secrets.randbelow(10**9), referee), briefed)

    def restart(self, record: "Record") -> None:
        from game.match.match import Match

        # Autosaves know a battle by its AI's seed. With that kept, restarts push out no other battle's.
        same = record.luck.ai_seed if isinstance(record.luck.ai_seed, int) else None
        seed = secrets.randbelow(10**9)
        self._begin(partial(Match, record.battle, record.seats, seed, record.referee, ai_seed=same), True)

    def _begin(self, make: Callable[[], "Match"], briefed: bool) -> None:
        try:
            match = make()
        except CodeError as error:
            self._app.push(Dialog(self._app, "The battle cannot start", f"{error}."))
        else:
            self.play(match, briefed=briefed)

    def play(self, match: "Match", *, briefed: bool = False) -> None:
        from game.ui.battle.hooks import Options
        from game.ui.battle.screen import BattleScreen
        from game.ui.menus.result import ResultScreen

        app = self._app
        if isinstance(match.battle.sequencer, OwnCode):
            self._own = match.battle.sequencer
        if match.over:
            app.unwind(then=ResultScreen(app, match.record()))
        else:
            app.unwind(then=BattleScreen(app, match, Options(briefing=not briefed)))

    def result(self, record: "Record") -> None:
        from game.ui.menus.result import ResultScreen

        self._app.replace(ResultScreen(self._app, record))

    def watch(self, record: "Record", at: int = 0) -> None:
        from game.ui.battle.replay import ReplayScreen

        self._app.push(ReplayScreen(self._app, record, at))

    def export(self, record: "Record", at: int | None = None) -> None:
        from game.ui.export.dialog import ExportDialog

        self._app.push(ExportDialog(self._app, record, at))

    def open_save(self, path: Path, *, replay: bool = False) -> None:
        from game.files.save.saves import read_save
        from game.match.saving import load_match

        try:
            if replay:
                self.watch(read_save(path))
            else:
                self.play(load_match(path, sequencer=self._own))
        except FileError as error:
            self._app.push(Dialog(self._app, "This save cannot be opened", str(error)))

    def resume(self) -> None:
        from game.match.saving import latest_match

        try:
            match, warnings = latest_match(self._own)
        except FileError as error:
            self._app.push(Dialog(self._app, "The battle cannot be continued", str(error)))
            return
        self.play(match)
        for warning in warnings:
            self._app.warn(warning)

    def setup(self, dropped: Path | None = None) -> None:
        from game.ui.menus.setup.screen import SetupScreen

        self._app.push(screen := SetupScreen(self._app))
        if dropped is not None:
            screen.dropped(dropped)

    def quick_battle(self) -> None:
        from game.ui.menus.builder.choosing import offer_quick_battle

        offer_quick_battle(self._app)

    def campaign(self) -> None:
        from game.ui.campaign.opening import open_campaign

        open_campaign(self._app)

    def fleets(self, dropped: Path | None = None) -> None:
        from game.ui.menus.builder.screen import BuilderScreen

        self._app.push(screen := BuilderScreen(self._app))
        if dropped is not None:
            screen.dropped(dropped)

    def editor(self, manuscript: "Manuscript | None" = None, dropped: Path | None = None) -> None:
        from game.ui.editor.screen import open_editor

        open_editor(self._app, manuscript, dropped)

    def load(self, *, examples: bool = False) -> None:
        from game.ui.menus.load import LoadScreen

        self._app.push(LoadScreen(self._app, examples=examples))

    def lessons(self) -> None:
        from game.ui.lessons.menu import LessonMenu

        self._app.push(LessonMenu(self._app))

    def demo(self, plan: "BoothPlan | None" = None) -> None:
        from game.ui.demo.booth import Booth

        self._app.push(Booth(self._app, plan))

    def booth(self, dropped: Path | None = None) -> None:
        from game.ui.demo.form import BoothForm

        self._app.push(form := BoothForm(self._app))
        if dropped is not None:
            form.open(dropped)

    def table(self, battle: "Battle | None" = None) -> None:
        from game.ui.table.entry import EntryScreen

        self._app.push(EntryScreen(self._app, battle))

    def rulebook(self, battle: "Battle | None" = None) -> None:
        from game.ui.pages.rulebook import RulebookScreen

        self._app.push(RulebookScreen(self._app, battle))

    def settings(self) -> None:
        from game.ui.pages.settings import SettingsScreen

        self._app.push(SettingsScreen(self._app))
