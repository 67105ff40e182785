"""What the command line calls. Each opens the window, runs until it closes, and returns the exit status.

All raise `NoDisplayError` when there is nowhere to open it. The title screen lies under whatever is opened,
so leaving a battle leads there.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.ui.app import App
from game.ui.crash import guarded
from game.ui.scenes import routes
from game.ui.scenes.title import TitleScreen

if TYPE_CHECKING:
    from game.match.match import Match
    from game.model.battle import Battle


def _run(then: Callable[[App], object]) -> int:
    def start(app: App) -> None:
        app.push(TitleScreen(app))
        then(app)

    return guarded(App(), start)


def title() -> int:
    return _run(lambda app: None)


def play(match: "Match") -> int:
    return _run(lambda app: routes.play(app, match))


def replay(match: "Match") -> int:
    return _run(lambda app: routes.watch(app, match))


def demo() -> int:
    return _run(routes.demo)


def table(battle: "Battle | None" = None) -> int:
    """With a `battle`, its fleets are entered already."""
    return _run(lambda app: routes.table(app, battle))
