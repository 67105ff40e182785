"""What the app asks of a scene."""

from pathlib import Path

import pygame

from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui


class BaseScene:
    """Only the top scene is updated and gets input.

    The interface is immediate: `draw` paints the scene and declares its controls afresh each frame, so
    there is no layout to keep up to date. Time passes in `update`, and planning is done in `prepare`.
    `draw` does neither, and may run more than once a frame.
    """

    overlay = False
    """Whether the scene below is still drawn."""

    keeps_focus = True
    """True for menus, where some control always has the focus. False for a scene that wants Tab, Enter
    and the arrows itself: there F6 (or an unused Tab) moves into the controls and Escape leaves them."""

    magnify = 1.0
    """Draw this much larger than the player's UI scale, as far as the window allows."""

    controls: Controls

    def enter(self) -> None:
        """The scene has come to the top of the stack, for the first time or again."""

    def hide(self) -> None:
        """Another scene has covered this one wholly: release what is large and can be made again."""

    def leave(self) -> None:
        """The scene has been taken off the stack, or the game is closing: save, and release what it holds."""

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass."""

    def update_covered(self, dt: float) -> None:
        """Let `dt` seconds pass while the scene is in view under an overlay."""

    def prepare(self) -> None:
        """Work out what `draw` will show, from the window's size and the pointer."""

    def draw(self, ui: Ui) -> None:
        """Paint the scene and declare its controls."""

    def handle(self, event: pygame.Event) -> bool:
        """Take an event that no control wanted (positions are in pixels). Returns whether it was used."""
        return False

    def let_go(self) -> None:
        """The window or the scene has lost the input, and will hear of no release: end any drag or hold."""
        self.controls.held, self.controls.composition = None, ""

    def dropped(self, path: Path) -> bool:
        """A file was dropped on the window. Returns whether it was used; if not, the scene below is asked."""
        return False

    def asks_before_quitting(self) -> bool:
        """The window is being closed. True keeps it open, since the scene has a question first."""
        return False

    def rescue(self) -> Path | None:
        """The game has crashed: save what the player would lose, at once, and return where it is."""
        return None
