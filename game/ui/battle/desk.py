"""Where a person's decisions are made: it opens the right mode, and brings it the mouse and the keys."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

import pygame

from game.engine.helm import fan
from game.geometry.legs import Legs
from game.model.numbers import Shot
from game.model.requests import AskActivate, AskBoard, AskChallenge, AskNominate, AskOrders
from game.rules.units import vessels_of
from game.ui.battle.guard import Guard
from game.ui.battle.modes.boarding import Boarding
from game.ui.battle.modes.challenging import Challenging
from game.ui.battle.modes.choosing import Activating, Nominating
from game.ui.battle.modes.mode import Mode, Scope, Spot
from game.ui.battle.modes.orders import Ordering
from game.ui.widgets.controls import pressed

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT
_SOUNDINGS = 3  # paths a frame
_NOTHING: Iterator[Legs] = iter(())


class Desk:
    def __init__(self, screen: "BattleScreen") -> None:
        self.mode: Mode | None = None
        self._screen = screen
        self._guard = Guard()
        self._by_keys = False
        self._pressed: Spot | None = None
        self._grabbed = False
        self._pointed: object = None
        self._loaded: tuple[object, Shot] = None, "round"
        self._rehearsal: tuple[object, Iterator[Legs]] = None, _NOTHING

    def rehearse(self) -> None:
        """While a unit's orders wait for an animation, sound its waters, which remember what was found."""
        battle, state = self._screen.battle, self._screen.match.state
        if state is not self._rehearsal[0]:
            ask, paths = state.awaiting, _NOTHING
            if isinstance(ask, AskOrders) and ask.may_move:
                paths = fan(battle, state, vessels_of(battle, state, ask.unit)[0].id)
            self._rehearsal = state, paths
        deque(islice(self._rehearsal[1], _SOUNDINGS), 0)

    def open(self) -> None:
        screen, state = self._screen, self._screen.match.state
        if self.mode is not None and self.mode.state is state:
            return
        scope = Scope(screen.battle, state, screen.sea, screen.submit, screen.app.refuse, self._by_keys)
        match ask := state.awaiting:
            case AskNominate():
                self.mode = Nominating(scope, ask)
            case AskActivate():
                self.mode = Activating(scope, ask)
            case AskChallenge():
                self.mode = Challenging(scope, ask)
            case AskBoard():
                self.mode = Boarding(scope, ask)
            case AskOrders():
                self.mode = Ordering(
                    scope, ask, self._loaded[1] if self._loaded[0] == (ask.unit, state.round) else "round"
                )
        if self.mode is not None:
            screen.sea.camera.keep_in_view(self.mode.subjects())
        self._pointed = None

    def close(self) -> None:
        if isinstance(self.mode, Ordering):
            self._loaded = (self.mode.ask.unit, self.mode.state.round), self.mode.guns.shot
        self.mode, self._pressed, self._grabbed = None, None, False

    def _where(self) -> tuple[int, int] | None:
        """Where the input in hand was made; None for a key."""
        return None if self._by_keys else self._screen.app.pointer

    def decided(self, fleet: str) -> None:
        self._guard.note(self._screen.clock, fleet, self._where())

    def _echo(self) -> bool:
        ask = self._screen.match.state.awaiting
        return ask is None or self._guard.stops(self._screen.clock, ask.fleet, self._where())

    def guarded(self, run: Callable[[], object]) -> Callable[[], None]:
        """An action of the present mode, deaf to echoes."""
        mode = self.mode

        def work() -> None:
            self._note_device()
            if self.mode is mode and not self._echo():
                run()

        return work

    def _note_device(self) -> None:
        """A control has been worked: by its key, unless the pointer is on something to click."""
        controls = self._screen.controls
        under = controls.at(self._screen.app.pointer)
        self._by_keys = controls.focus_visible or under is None or under.action is None

    def skip(self) -> None:
        """Skip takes the place of the button just clicked, so a double click must not reach it."""
        self._note_device()
        if not self._guard.repeats(self._screen.clock, self._where()):
            self.decided("")
            self._screen.skip()

    def choose(self, unit: str) -> None:
        if (mode := self.mode) is not None:
            self.guarded(lambda: mode.choose(unit))()

    def follow_pointer(self) -> None:
        """Tell the mode if the pointer, or the sea under it, has moved."""
        screen, camera = self._screen, self._screen.sea.camera
        where = screen.app.pointer, tuple(camera.origin), camera.scale
        if self.mode and where != self._pointed and not (self._by_keys or screen.lookout.panning):
            self.mode.point(screen.lookout.spot(screen.shown))
        self._pointed = where

    def handle(self, event: pygame.Event, look: Callable[[pygame.Event], bool]) -> bool:
        """`look` takes the events that move the camera."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._by_keys = False
        if event.type == pygame.KEYDOWN:
            return look(event) or self._key(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT and self._grabbed:
            return self._cancel()
        used = not self._grabbed and look(event)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.follow_pointer()
            spot, self._pressed, self._grabbed = self._pressed, None, False
            if spot is not None and self.mode is not None and not used:
                self.mode.click(spot)
                self._pointed = None
                return True
        return used

    def _press(self) -> None:
        spot = self._screen.lookout.spot(self._screen.shown)
        if self.mode is not None and spot is not None and not self._echo():
            self._pressed, self._grabbed = spot, self.mode.grab(spot)

    def _cancel(self) -> bool:
        self._pressed, self._grabbed = None, False
        return self.mode is not None and self.mode.cancel()

    def _key(self, event: pygame.Event) -> bool:
        if pressed(event, "Esc"):
            return self._cancel()
        if self.mode is None or event.mod & _MODIFIERS:
            return False
        was, self._by_keys = self._by_keys, True
        used = (pressed(event, "Enter") and self._echo()) or self.mode.key(event)
        self._by_keys = used or was
        return used
