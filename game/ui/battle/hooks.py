"""How lessons and demo mode shape a battle screen."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.geometry.pose import Point
from game.model.events import Event
from game.model.inputs import Decision
from game.model.state import State
from game.ui.widgets.ui import Ui

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


@dataclass(frozen=True, slots=True)
class Options:
    #: Autosave, and offer Save.
    saving: bool = True
    #: Open with the scenario's briefing.
    briefing: bool = True
    #: Large type, and captions that stay long enough to be read across a room.
    large: bool = False
    #: False sends Esc and the menu button to `Director.menu`.
    menu: bool = True
    #: The AI thinks in this process, and so answers within a frame.
    in_process: bool = False
    undo: bool = True
    hints: bool = True
    #: The height of a strip above the sea, `screen.layout.banner`, that the director paints.
    banner: float = 0
    #: In place of the player's animation speed.
    speed: float | None = None


@dataclass(frozen=True, slots=True)
class Pointer:
    """Something to draw the eye to: a control by its id, a unit or hazard, or a spot on the sea."""

    control: str = ""
    unit: str = ""
    spot: Point | None = None


class Director:
    """Watches over a battle screen. This one never interferes: override what you need."""

    screen: "BattleScreen"

    def attach(self, screen: "BattleScreen") -> None:
        self.screen = screen

    def veto(self, decision: Decision) -> str:
        """Why the player may not make this decision; empty if they may."""
        return ""

    def pointing(self) -> Pointer | None:
        return None

    def holding(self) -> bool:
        """While true, no further event is shown and nobody is asked to decide."""
        return False

    def scripted(self, fleet: str) -> bool:
        """Whether the director decides for this fleet, through `screen.play`, in place of its seat."""
        return False

    def shown(self, event: Event, state: State) -> None:
        """An event's result has just been shown; `state` is the state after it."""

    def ended(self) -> bool:
        """The end of the battle has been shown. True keeps the result screen away."""
        return False

    def menu(self) -> None:
        """The player asked for the menu, and `Options.menu` is off."""

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass."""

    def draw(self, ui: Ui, sea: FRect) -> FRect | None:
        """Paint a card or banner. Return the space it takes, and clicks there will not reach the sea."""
        return None

    def handle(self, event: pygame.Event) -> bool:
        """Take an event before the screen does."""
        return False
