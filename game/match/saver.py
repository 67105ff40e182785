"""Keeping a battle safe: autosaves, saves by hand, and the rescue after a crash."""

from collections.abc import Callable
from pathlib import Path

from game.files.save.autosave import Autosaver
from game.files.save.saves import save_battle
from game.match.match import Match

#: It may be called on any thread.
PngMaker = Callable[[], bytes | None]


class BattleSaver:
    """`picture` gives the picture for a save of this moment."""

    def __init__(self, match: Match, picture: Callable[[], PngMaker] = lambda: lambda: None) -> None:
        self._match, self._picture = match, picture
        self._autosaver = Autosaver()
        self._autosaver.prepare(match.record())
        self._saved: object = None

    def autosave(self) -> None:
        if self._saved is not self._match.state:
            self._saved = self._match.state
            self._autosaver.save(self._match.record(), self._picture())

    def save(self) -> Path:
        """Raises FileError."""
        return save_battle(self._match.record(), self._picture()())

    def rescue(self) -> Path:
        return save_battle(self._match.record())

    def warnings(self) -> list[str]:
        """What has gone wrong with autosaves since the last call."""
        return self._autosaver.warnings()

    def close(self) -> None:
        self.autosave()
        self._autosaver.close()
