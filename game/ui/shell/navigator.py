"""How a screen opens another without importing it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # slow to import, and the title needs none of them
    from game.editing.manuscript import Manuscript
    from game.files.booth import BoothPlan
    from game.match.match import Match
    from game.model.battle import Battle
    from game.model.record import Record


class Navigator(Protocol):
    def start(
        self, battle: "Battle", seats: Sequence[str], *, referee: bool = False, briefed: bool = False
    ) -> None:
        """`play` a new match, with a seed of its own."""

    def restart(self, record: "Record") -> None:
        """`play` a record's battle from its beginning, with the same seats and new dice."""

    def play(self, match: "Match", *, briefed: bool = False) -> None:
        """Open a battle, or its result if it is over, straight above the title.

        Players who are `briefed` are not shown the briefing again.
        """

    def result(self, record: "Record") -> None:
        """Put a finished battle's result in the place of the top screen."""

    def watch(self, record: "Record", at: int = 0) -> None:
        """Replay from the event of that index."""

    def export(self, record: "Record", at: int | None = None) -> None:
        """Offer a report, a picture or a clip. A replay says how many events it has shown."""

    def open_save(self, path: Path, *, replay: bool = False) -> None: ...

    def resume(self) -> None:
        """Continue from the latest autosave that opens."""

    def setup(self, dropped: Path | None = None) -> None: ...

    def quick_battle(self) -> None:
        """Ask for the player's fleet, and `start` on a fresh map."""

    def campaign(self) -> None: ...

    def fleets(self, dropped: Path | None = None) -> None: ...

    def editor(self, manuscript: "Manuscript | None" = None, dropped: Path | None = None) -> None:
        """With neither, a new scenario."""

    def load(self, *, examples: bool = False) -> None: ...

    def lessons(self) -> None: ...

    def demo(self, plan: "BoothPlan | None" = None) -> None:
        """With no `plan`, the player's own booth or the standard one."""

    def booth(self, dropped: Path | None = None) -> None:
        """The form that makes a booth, and starts it."""

    def table(self, battle: "Battle | None" = None) -> None:
        """With a `battle`, its fleets are entered already."""

    def rulebook(self, battle: "Battle | None" = None) -> None:
        """With a `battle`, it gives that battle's numbers."""

    def settings(self) -> None: ...
