"""What the booth's host and guard ask of it."""

from typing import Protocol

from game.ui.battle.screen import BattleScreen


class Kiosk(Protocol):
    #: Battles shown to their end.
    battles: int

    @property
    def screen(self) -> BattleScreen | None:
        """The battle that is on show or being played, other than a lesson."""

    @property
    def playing_itself(self) -> bool: ...

    def reset(self) -> None:
        """Clear away whatever is going on, and bill the next battle."""

    def close(self) -> None:
        """Go back to the title."""

    def invite(self, title: str = ..., words: str = ...) -> None:
        """Ask a visitor what they would like."""
