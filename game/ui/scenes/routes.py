"""The ways from one screen to another. Each imports its screen late, so that the title opens quickly."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.problems import FileError
from game.ui.scene import Scene
from game.ui.widgets.dialog import Dialog

if TYPE_CHECKING:
    from game.match.match import Match
    from game.model.battle import Battle
    from game.ui.app import App


def new_match(battle: "Battle", seats: tuple[str, ...], referee: bool) -> "Match":
    from game.match.match import Match

    return Match(battle, seats, secrets.randbelow(10**9), referee=referee)


def battle_screen(app: "App", match: "Match", *, briefed: bool = False) -> Scene:
    """The battle, or its result if it is over. Players who are `briefed` are not shown the briefing again."""
    from game.ui.battle.hooks import Options
    from game.ui.battle.screen import BattleScreen
    from game.ui.scenes.result import ResultScreen

    return ResultScreen(app, match) if match.over else BattleScreen(app, match, Options(briefing=not briefed))


def play(app: "App", match: "Match", *, briefed: bool = False) -> None:
    """Open a battle straight above the title."""
    app.unwind(then=battle_screen(app, match, briefed=briefed))


def watch(app: "App", match: "Match", at: int = 0) -> None:
    from game.ui.battle.replay import ReplayScreen

    app.push(ReplayScreen(app, match, at=at))


def open_save(app: "App", path: Path, *, replay: bool = False) -> None:
    from game.files.saves import read_save
    from game.match.match import Match

    try:
        match = Match.resume(read_save(path))
    except FileError as error:
        app.push(Dialog(app, "This save cannot be opened", str(error)))
    else:
        if replay:
            watch(app, match)
        else:
            play(app, match)


def resume(app: "App") -> None:
    """Continue from the latest autosave that opens."""
    from game.files import autosave
    from game.match.match import Match

    try:
        record, warnings = autosave.resume()
    except FileError as error:
        app.push(Dialog(app, "The battle cannot be continued", str(error)))
        return
    play(app, Match.resume(record))
    for warning in warnings:
        app.warn(warning)


def setup(app: "App", dropped: Path | None = None) -> None:
    from game.ui.scenes.setup.screen import SetupScreen

    app.push(screen := SetupScreen(app))
    if dropped is not None:
        screen.dropped(dropped)


def load(app: "App", *, examples: bool = False) -> None:
    from game.ui.scenes.load import LoadScreen

    app.push(LoadScreen(app, examples=examples))


def lessons(app: "App") -> None:
    from game.ui.lessons.menu import LessonMenu

    app.push(LessonMenu(app))


def demo(app: "App") -> None:
    from game.ui.demo.booth import Booth

    app.push(Booth(app))


def table(app: "App", battle: "Battle | None" = None) -> None:
    from game.ui.table.entry import EntryScreen

    app.push(EntryScreen(app, battle))


def rulebook(app: "App") -> None:
    from game.ui.scenes.rulebook import RulebookScreen

    app.push(RulebookScreen(app))


def settings(app: "App") -> None:
    from game.ui.scenes.settings import SettingsScreen

    app.push(SettingsScreen(app))
