"""What the command line calls. Each opens the window, runs until it closes, and returns the exit status.

All raise `NoDisplayError` when there is nowhere to open it. The title screen lies under whatever is opened,
so leaving a battle leads there.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.ui.menus.title import TitleScreen
from game.ui.routes import Routes
from game.ui.shell.app import App
from game.ui.shell.crash import guarded

if TYPE_CHECKING:
    from game.editing.manuscript import Manuscript
    from game.files.booth import BoothPlan
    from game.match.match import Match
    from game.model.battle import Battle
    from game.model.record import Record


def live_app(size: tuple[int, int] | None = None) -> App:
    """The window as players have it: it keeps frames short, by the real clock."""
    return App(Routes, size, time.perf_counter)


def _run(then: Callable[[App], object]) -> int:
    def start(app: App) -> None:
        app.push(TitleScreen(app))
        then(app)

    return guarded(live_app(), start)


def title() -> int:
    return _run(lambda app: None)


def play(match: "Match") -> int:
    return _run(lambda app: app.navigator.play(match))


def replay(record: "Record") -> int:
    return _run(lambda app: app.navigator.watch(record))


def demo(plan: "BoothPlan | None" = None) -> int:
    return _run(lambda app: app.navigator.demo(plan))


def table(battle: "Battle | None" = None) -> int:
    return _run(lambda app: app.navigator.table(battle))


def editor(manuscript: "Manuscript | None" = None, coast: Path | None = None) -> int:
    return _run(lambda app: app.navigator.editor(manuscript, coast))


def run_campaign(path: Path | None = None) -> int:
    from game.ui.campaign.opening import open_campaign

    return _run(lambda app: open_campaign(app, path))
