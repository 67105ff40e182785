"""How lessons and demo mode shape a battle screen."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from game.geometry.pose import Point
from game.match.controller import Controller, Guide
from game.model.events import Event
from game.model.state import State
from game.ui.battle.decision_input import DecisionInput
from game.ui.battle.layout import Layout
from game.ui.battle.playback import Playback
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui


@dataclass(frozen=True, slots=True)
class Options:
    #: Autosave, and offer Save.
    saving: bool = True
    #: Open with the scenario's briefing.
    briefing: bool = True
    #: Large type, and captions that stay long enough to be read across a room.
    large: bool = False
    #: False sends Esc and the menu button to `BattleHooks.menu`.
    menu: bool = True
    #: The AI thinks in this process, and so answers within a frame.
    in_process: bool = False
    undo: bool = True
    hints: bool = True
    #: The height of a strip above the sea, `layout.banner`, that the hooks paint.
    banner: float = 0
    #: In place of the player's animation speed.
    speed: float | None = None


@dataclass(frozen=True, slots=True)
class Pointer:
    """Something to draw the eye to: a control by its id, a unit or hazard, or a spot on the sea."""

    control: str = ""
    unit: str = ""
    spot: Point | None = None


class BattleHooks(Guide):
    """Watches over a battle screen. These never interfere: override what you need."""

    def attach(
        self, controller: Controller, playback: Playback, decisions: DecisionInput, sea: SeaView
    ) -> None:
        self.controller, self.playback, self.decisions = controller, playback, decisions

    def pointing(self) -> Pointer | None:
        return None

    def luring(self) -> Pointer | None:
        """A wrong answer, to be pointed out just as the right one is."""
        return None

    def shown(self, event: Event, state: State) -> None:
        """An event's result has just been shown; `state` is the state after it."""

    def ended(self) -> bool:
        """The end of the battle has been shown. True keeps the result screen away."""
        return False

    def menu(self) -> None:
        """The player asked for the menu, and `Options.menu` is off."""

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass."""

    def draw(self, ui: Ui, layout: Layout) -> FRect | None:
        """Paint a card or banner. Return the space it takes, and clicks there will not reach the sea."""
        return None

    def handle(self, event: pygame.Event) -> bool:
        """Take an event before the screen does."""
        return False
