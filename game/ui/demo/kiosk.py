"""What the booth's host and guard ask of it."""

from typing import Protocol

from game.ui.battle.screen import BattleScreen
from game.ui.demo.show import Show


class Kiosk(Protocol):
    #: Battles shown to their end.
    battles: int

    @property
    def screen(self) -> BattleScreen | Show | None:
        """The battle that is on show or being played, other than a lesson."""

    @property
    def playing_itself(self) -> bool: ...

    def reset(self) -> None:
        """Clear away whatever is going on, and bill the next battle."""

    def skip(self) -> None:
        """As `reset`; but if a battle is already billed, bill the one after."""

    def compare(self) -> None:
        """Show the present battle's hottest round under three systems."""

    def close(self) -> None:
        """Go back to the title."""

    def invite(self, title: str = ..., words: str = ...) -> None:
        """Ask a visitor what they would like."""
