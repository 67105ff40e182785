"""What every mode has in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect, Surface

from game.geometry.pose import Point
from game.match.standing_order import StandingOrder
from game.model.battle import Battle
from game.model.inputs import Decision
from game.model.state import State
from game.ui.battle.modes.stakes import Prospects
from game.ui.battle.panels.choice import ShipChoice
from game.ui.battle.panels.prompt import BarAction
from game.ui.sea.highlights import Highlights
from game.ui.sea.view import SeaView
from game.ui.widgets.controls import ARROWS
from game.ui.widgets.ui import Ui

SLOP = 7
"""A press that wanders fewer design units than this is still a click."""


@dataclass(frozen=True, slots=True)
class Spot:
    """A place on the sea, and what is there."""

    pixel: tuple[int, int]
    at: Point
    vessel: str = ""
    unit: str = ""
    hazard: str = ""
    objective: int | None = None


@dataclass(frozen=True, slots=True)
class Scope:
    """What a mode works with. `submit` says whether the decision was taken; if not, it has said why."""

    battle: Battle
    state: State
    sea: SeaView
    submit: Callable[..., bool]
    refuse: Callable[[str], None]
    #: Whether the player's last input was a key.
    by_keys: bool
    stand: Callable[[StandingOrder], None]
    #: Puts another mode in this one's place, for the same decision; with None, the usual one.
    switch: Callable[["Mode | None"], None]
    #: No shortcut may be taken for the player, as in a lesson.
    strict: bool
    #: What has happened since the player last decided.
    recap: str
    prospects: Prospects


class Mode:
    """Lives for one decision. `hovered` is the unit that the pointer or the keyboard is on."""

    verb = "to act"

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.battle, self.state, self.sea = scope.battle, scope.state, scope.sea
        self.name = scope.battle.name_of
        self.by_keys = scope.by_keys
        self.hovered = ""
        #: The id of the control that has the keyboard's focus, or else the pointer, if any has.
        self.focused = ""
        self._hulls: tuple[object, list[FRect]] = None, []

    def words(self) -> str:
        raise NotImplementedError

    def actions(self) -> list[BarAction]:
        raise NotImplementedError

    def caption(self) -> str:
        """Words that stay under the sea for as long as the decision is open."""
        return ""

    def remark(self, unit: str) -> str:
        """What there is to say of a unit that is pointed at, in place of what it could do."""
        return ""

    def threatening(self, unit: str) -> frozenset[str]:
        """The enemies to pick out while a unit is pointed at."""
        return frozenset()

    def choice(self) -> ShipChoice | None:
        """What the side panel shows of the decision."""
        return None

    def prepare(self) -> None:
        """Work out all that is to be drawn. Drawing itself plans nothing."""

    def highlights(self) -> Highlights:
        return Highlights(hovered=self.hovered)

    def subjects(self) -> list[Point]:
        """What the camera should have in view."""
        return []

    def point(self, spot: Spot | None) -> None:
        """The pointer has moved, off the sea if to None."""
        self.by_keys = False
        self.hovered = spot.unit if spot else ""

    def grab(self, spot: Spot) -> bool:
        """The button went down. True takes the drag, which would otherwise pan the chart."""
        return False

    def click(self, spot: Spot) -> None:
        """The button came up where it went down, or at the end of a drag that this mode took."""
        if spot.unit:
            self.choose(spot.unit)

    def choose(self, unit: str) -> None:
        """A unit was clicked, on the sea or in the roster."""
        self.scope.refuse(self.words())

    def key(self, event: pygame.Event) -> bool:
        return False

    def cancel(self) -> bool:
        """Take back whatever is half done, and say whether there was anything."""
        return False

    def underlay(self, surface: Surface, scale: float) -> None:
        """Paint on the water, under the ships."""

    def overlay(self, surface: Surface, scale: float) -> None:
        """Paint over the ships, under their marks."""

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect]) -> list[FRect]:
        """Paint cards over the sea, clear of what is `taken`. Returns the space that they take."""
        return []

    def hulls(self, ui: Ui) -> list[FRect]:
        """The space that ships and monsters take. None moves while a decision is open."""
        camera = self.sea.camera
        if self._hulls[0] != (view := (*camera.origin, camera.scale, ui.scale)):
            ids = [vessel.id for vessel in self.state.afloat()]
            ids += [hazard.id for hazard in self.state.hazards.values() if hazard.solid]
            self._hulls = view, [ui.units(self.sea.rect_of(id)) for id in ids]
        return self._hulls[1]

    def _submits(self, decision: Decision) -> Callable[[], bool]:
        return lambda: self.scope.submit(decision)

    def _places(self, units: Sequence[str]) -> list[Point]:
        return [vessel.pose.point for vessel in self.state.afloat() if vessel.unit in units]


def step_of(event: pygame.Event, *, arrows: bool = True) -> int:
    """1 or -1 for a key that walks through a list, else 0."""
    if event.key == pygame.K_TAB:
        return -1 if event.mod & pygame.KMOD_SHIFT else 1
    return sum(ARROWS.get(event.key, ())) if arrows else 0


def stepped(items: Sequence[object], current: object, step: int) -> int:
    """The index `step` on from `current`, going round; from nothing, the first or the last."""
    return (items.index(current) + step if current in items else min(step, 0)) % len(items)
