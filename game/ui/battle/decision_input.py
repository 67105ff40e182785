"""Where a person's decisions are made: it opens the right mode, and brings it the mouse and the keys."""

from collections.abc import Callable, Iterator

import pygame

from game.engine.helm import fan
from game.geometry.legs import Legs
from game.match.controller import Controller
from game.match.seats import HUMAN
from game.match.standing_order import StandingOrder
from game.model.inputs import Decision
from game.model.numbers import Shot
from game.model.requests import AskActivate, AskBoard, AskChallenge, AskNominate, AskOrders
from game.model.state import State
from game.rules.units import vessels_of
from game.story.recap import recap
from game.ui.battle.camera_controls import CameraControls
from game.ui.battle.guard import Guard
from game.ui.battle.modes.boarding import Boarding
from game.ui.battle.modes.challenging import Challenging
from game.ui.battle.modes.choosing import Activating, Nominating
from game.ui.battle.modes.mode import Mode, Scope, Spot
from game.ui.battle.modes.orders import Ordering
from game.ui.battle.modes.stakes import Prospects, on_offer
from game.ui.battle.playback import Playback
from game.ui.battle.take_back import TakeBack
from game.ui.sea.render.errands import PRESSING, Errands
from game.ui.shell.app import App
from game.ui.widgets.controls import Controls, pressed

_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT
_NOTHING: Iterator[Legs] = iter(())


class DecisionInput:
    """`controls` are those of the screen that it is part of."""

    def __init__(
        self,
        app: App,
        controls: Controls,
        controller: Controller,
        playback: Playback,
        camera: CameraControls,
        *,
        undo: bool,
    ) -> None:
        #: What the player is being asked, if anything.
        self.mode: Mode | None = None
        self._app, self._controls, self._camera = app, controls, camera
        self._controller, self._match, self._playback = controller, controller.match, playback
        self.take_back = TakeBack(controller, playback)
        #: Whether a key has been used in this decision.
        self.keyed = False
        self._guard = Guard()
        self._prospects = Prospects(self._match.battle, camera.sea.errands)
        self._undo, self._by_keys = undo, False
        self._pressed: Spot | None = None
        self._grabbed = False
        self._pointed: object = None
        self._loaded: tuple[object, Shot] = None, "round"
        self._paths: tuple[object, Iterator[Legs]] = None, _NOTHING

    def update(self, *, on_top: bool) -> None:
        """Ask a person once they have seen every event, unless another screen is over this one."""
        if on_top and self._playback.idle and self._controller.seat_asked == HUMAN:
            self._playback.hurrying = False
            self._open()
        else:
            self.close()
            if self._match.seat_to_act == HUMAN and (errands := self._camera.sea.errands):
                self._work_ahead(errands)

    def _work_ahead(self, errands: Errands) -> None:
        """While a person's decision waits for an animation. A unit's waters remember the paths found."""
        battle, state = self._match.battle, self._match.state
        if state is not self._paths[0]:
            ask, paths = state.awaiting, _NOTHING
            if isinstance(ask, AskOrders) and ask.may_move:
                paths = fan(battle, state, vessels_of(battle, state, ask.unit)[0].id)
            self._paths = state, paths
        errands.offer(
            self._trace_a_path, PRESSING
        )  # what is left is done at once when the order is asked for
        if on_offer(state):
            self._prospects.work(state)

    def _trace_a_path(self) -> bool:
        return next(self._paths[1], None) is not None

    def _open(self) -> None:
        state, sea = self._match.state, self._camera.sea
        if self.mode is not None and self.mode.state is state:
            return
        news = recap(self._match.battle, self._playback.past, state.awaiting.fleet) if state.awaiting else ""
        scope = Scope(
            self._match.battle, state, sea, self.submit, self._app.refuse, self._by_keys,
            self._stand, self._switch, self._controller.guide.strict, news, self._prospects,
        )  # fmt: skip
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
            sea.camera.keep_in_view(self.mode.subjects())
        self._pointed = None

    def _switch(self, mode: Mode | None) -> None:
        self.mode, self._pointed = mode, None
        if mode is None:
            self._open()
        else:
            mode.by_keys = self._by_keys

    def _stand(self, order: StandingOrder) -> None:
        self._guard.note(self._playback.clock, order.fleet, self._where())
        self._controller.stand(order)
        self.close()

    def close(self) -> None:
        if isinstance(self.mode, Ordering):
            self._loaded = (self.mode.ask.unit, self.mode.state.round), self.mode.guns.shot
        self.mode, self._pressed, self._grabbed, self.keyed = None, None, False, False

    def _where(self) -> tuple[int, int] | None:
        """Where the input in hand was made; None for a key."""
        return None if self._by_keys else self._app.pointer

    def submit(self, decision: Decision, then: Callable[[State], Decision | None] | None = None) -> bool:
        """As `Controller.submit`, but a refusal is shown. Says whether any decision was taken."""
        ask = self._match.state.awaiting
        self._app.notices.drop_refusal()
        self._app.attempt(self._controller.submit, decision, then)
        taken = self._match.state.awaiting is not ask
        if taken and ask is not None:
            self._guard.note(self._playback.clock, ask.fleet, self._where())
            if self._undo:
                self.take_back.offer()
        return taken

    def _echo(self) -> bool:
        ask = self._match.state.awaiting
        return ask is None or self._guard.stops(self._playback.clock, ask.fleet, self._where())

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
        controls = self._controls
        under = controls.at(self._app.pointer)
        self._by_keys = controls.focus_visible or under is None or under.action is None

    def skip(self) -> None:
        """Show the results at once, up to the next decision that a person makes.

        Skip takes the place of the button just clicked, so a double click must not reach it.
        """
        self._note_device()
        if not self._guard.repeats(self._playback.clock, self._where()):
            self._guard.note(self._playback.clock, "", self._where())
            self._playback.hurrying = HUMAN in self._match.seats
            self.take_back.drop()
            self._playback.skip()

    def choose(self, unit: str) -> None:
        if (mode := self.mode) is not None:
            self.guarded(lambda: mode.choose(unit))()

    def follow_pointer(self) -> None:
        """Tell the mode if the pointer, or the sea under it, has moved."""
        camera = self._camera.sea.camera
        where = self._app.pointer, tuple(camera.origin), camera.scale
        if self.mode and where != self._pointed and not (self._by_keys or self._camera.panning):
            self.mode.point(self._camera.spot(self._playback.state))
        self._pointed = where
        if self.mode:
            control = self._controls.focused or (
                None if self._by_keys else self._controls.at(self._app.pointer)
            )
            self.mode.focused = control.id if control else ""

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
        spot = self._camera.spot(self._playback.state)
        if self.mode is not None and spot is not None and not self._echo():
            self._pressed, self._grabbed = spot, self.mode.grab(spot)

    def let_go(self) -> None:
        if self._grabbed:
            self._cancel()
        self._pressed = None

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
        self._by_keys, self.keyed = used or was, self.mode is not None and (used or self.keyed)
        return used
