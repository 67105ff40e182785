"""Keeping a battle safe: autosaves, saves by hand, its medal, and the rescue after a crash."""

from collections.abc import Callable
from pathlib import Path

from game.files.save.autosave import Autosaver
from game.files.save.saves import save_battle
from game.match.match import Match
from game.match.medals import record_ending

#: It may be called on any thread.
PngMaker = Callable[[], bytes | None]


class BattleSaver:
    """`picture` gives the picture for a save of this moment."""

    def __init__(self, match: Match, picture: Callable[[], PngMaker] = lambda: lambda: None) -> None:
        self._match, self._picture = match, picture
        self._autosaver = Autosaver()
        self._autosaver.prepare(match.record())
        self._saved: object = None
        self._warning = ""

    def autosave(self) -> None:
        if self._saved is not self._match.state:
            self._saved = self._match.state
            self._autosaver.save(self._match.record(), self._picture())
            if self._match.over:
                self._warning = record_ending(self._match.record())

    def save(self) -> Path:
        """Raises FileError."""
        return save_battle(self._match.record(), self._picture()())

    def rescue(self) -> Path:
        return save_battle(self._match.record())

    def warnings(self) -> list[str]:
        """What has gone wrong since the last call."""
        warning, self._warning = self._warning, ""
        return self._autosaver.warnings() + [warning] * bool(warning)

    def close(self) -> None:
        self.autosave()
        self._autosaver.close()
