"""One hazard as it is shown, and the pictures kept for it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import Vector2

from game.model.state import Hazard
from game.ui.art.picture import Picture
from game.ui.sea.render.pen import Pen

Painter = Callable[[float], Picture]
"""Paints at so many pixels an inch."""


class SlowPicture:
    """A picture that is slow to paint, so that the last one serves until there is time for the next."""

    def __init__(self, look: object, scale: float, paint: Painter) -> None:
        self.wanted, self.paint = (look, scale), paint
        #: For how many frames it has been out of date.
        self.due = 0
        self.repaint()

    def repaint(self) -> None:
        self.painted, self.picture, self.due = self.wanted, self.paint(self.wanted[1]), 0


@dataclass
class HazardSprite:
    """`hazard` is the state to show; animations move the rest."""

    hazard: Hazard
    at: Vector2
    #: Degrees clockwise from east.
    facing: float
    alpha: float = 1
    #: How far out of the water it is, from 0 to 1.
    risen: float = 0
    #: How far it has lunged toward `prey`, from 0 to 1.
    lunge: float = 0
    prey: Vector2 = field(default_factory=Vector2)
    #: While it charges or swims, its warning is not shown.
    acting: bool = False
    parts: dict[int, SlowPicture] = field(default_factory=dict)

    def part(self, index: int, pen: Pen, look: object, paint: Painter, urgent: bool = False) -> Picture:
        """The latest picture of a part. A new `look` is painted as an errand, or at once if `urgent`."""
        camera = pen.camera
        if index not in self.parts:
            self.parts[index] = SlowPicture(look, camera.goal_scale, paint)
        part = self.parts[index]
        part.wanted, part.paint = (look, camera.goal_scale), paint
        part.due = part.due + 1 if part.wanted != part.painted else 0
        if (urgent or pen.patient) and part.due:
            part.repaint()
        zoom = camera.scale / part.painted[1]
        return part.picture if zoom == 1 else part.picture.scaled(zoom, smooth=False)
