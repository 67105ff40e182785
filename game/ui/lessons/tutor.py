"""Leads a player through one exercise of a lesson, on the ordinary battle screen."""

from pygame import FRect

from game.match.controller import Controller
from game.model.events import Event
from game.model.inputs import Activate, Board, Challenge, Decision, Fire, Move, Nominate
from game.model.requests import AskBoard
from game.model.state import State
from game.ui.battle.decision_input import DecisionInput
from game.ui.battle.hooks import BattleHooks, Options, Pointer
from game.ui.battle.layout import Layout
from game.ui.battle.modes.choosing import Nominating
from game.ui.battle.modes.orders import Ordering
from game.ui.battle.playback import Playback
from game.ui.battle.screen import BattleScreen
from game.ui.lessons.card import HEIGHT, Button, draw_card
from game.ui.lessons.rails import Rails
from game.ui.lessons.script import Lesson, Step
from game.ui.sea.view import SeaView
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.ui import Ui

_OPTIONS = Options(saving=False, briefing=False, menu=False, undo=False, hints=False, banner=HEIGHT)


def lesson_screen(app: App, lesson: Lesson, finish: Button, exercise: int = 0) -> BattleScreen:
    """`finish` is offered at the lesson's end."""
    tutor = Tutor(app, lesson, finish, exercise)
    return BattleScreen(app, tutor.rails.match, _OPTIONS, tutor)


class Tutor(BattleHooks):
    """A step's card appears when play has caught up. If it is only to be read, play waits for Next."""

    strict = True

    def __init__(self, app: App, lesson: Lesson, finish: Button, exercise: int) -> None:
        self.app = app
        self.lesson = lesson
        self.rails = Rails(lesson.exercises[exercise])
        self._finish = finish
        self._exercise = exercise
        self._steps = lesson.exercises[exercise].steps
        self._earlier = sum(len(each.steps) for each in lesson.exercises[:exercise])
        self._index = -1
        self._unread = False
        self._answer: tuple[State, Decision] | None = None

    def attach(
        self, controller: Controller, playback: Playback, decisions: DecisionInput, sea: SeaView
    ) -> None:
        super().attach(controller, playback, decisions, sea)
        marks = [order.spot for order in self.rails.orders if order.moves]
        sea.camera.frame([*marks, *(vessel.pose.point for vessel in playback.state.afloat())], margin=6)
        sea.camera.arrive()

    @property
    def step(self) -> Step:
        return self._steps[max(self._index, 0)]

    @property
    def finished(self) -> bool:
        """The lesson's last step has been reached, and asks for nothing more."""
        last = self._earlier + self._index == len(self.lesson.steps) - 1
        return last and self.rails.order is None and (self.step.reading or self.playback.idle)

    @property
    def _orders_left(self) -> bool:
        return self.rails.done < sum(len(step.orders) for step in self._steps[: self._index + 1])

    @property
    def _coming(self) -> Step | None:
        """The next step, once the present one is done with."""
        self.rails.catch_up()
        more = self._index + 1 < len(self._steps)
        return self._steps[self._index + 1] if more and not (self._unread or self._orders_left) else None

    @property
    def _your_move(self) -> bool:
        order = self.rails.order
        return self._orders_left and order is not None and order.yours

    def _begin(self) -> None:
        self._index += 1
        self._unread = self.step.reading

    def update(self, dt: float) -> None:
        coming = self._coming
        if not self.playback.idle or self._unread:
            return
        if coming:
            self._begin()
        elif self._orders_left and not self._your_move:
            self.controller.play(self.rails.model_answer())

    def shown(self, event: Event, state: State) -> None:
        if (coming := self._coming) and coming.after == event.type:
            self._begin()

    def holding(self) -> bool:
        return self._unread

    def scripted(self, fleet: str) -> bool:
        self.rails.catch_up()
        return not self._your_move

    def veto(self, decision: Decision) -> str:
        self.rails.catch_up()
        return self.rails.objection(decision) if self._your_move else "Read the lesson above, then go on."

    def ended(self) -> bool:
        return True

    def menu(self) -> None:
        answers = {"Leave": self.app.pop, "Stay": None}
        self.app.push(
            Dialog(self.app, "Leave this lesson?", "It starts from the beginning next time.", answers)
        )

    def _go_on(self) -> None:
        if self._index + 1 < len(self._steps):
            self._unread = False
        else:
            self.app.replace(lesson_screen(self.app, self.lesson, self._finish, self._exercise + 1))

    def _model_answer(self) -> Decision:
        state = self.rails.match.state
        if self._answer is None or self._answer[0] is not state:
            self._answer = state, self.rails.model_answer()
        return self._answer[1]

    def _show_me(self) -> None:
        if self.decisions.mode is not None:
            self.decisions.submit(self._model_answer())

    def _button(self) -> Button | None:
        if self.finished:
            return self._finish
        if self._unread:
            return Button("Next", self._go_on)
        return Button("Show me", self._show_me, primary=False) if self.decisions.mode else None

    def _wrong_nominees(self) -> list[str]:
        mode, order = self.decisions.mode, self.rails.order
        if not isinstance(mode, Nominating) or order is None or order.verb != "nominate":
            return []
        return [unit for unit in mode.nominees if unit not in order.words]

    def pointing(self) -> Pointer | None:
        if self._unread and (name := self.step.point):
            hazard = next((each.id for each in self.playback.state.hazards.values() if each.kind == name), "")
            return Pointer(control=name) if "." in name else Pointer(unit=hazard or name)
        mode, order = self.decisions.mode, self.rails.order
        if mode is None or order is None or mode.state is not self.rails.match.state:
            return None
        match self._model_answer():
            case Nominate(units=units) if isinstance(mode, Nominating):
                todo = self._wrong_nominees() or [unit for unit in units if unit not in mode.nominees]
                return Pointer(unit=todo[0]) if todo else Pointer(control="act.draw")
            case Activate(unit=unit):
                return Pointer(unit=unit)
            case Move() if isinstance(mode, Ordering) and mode.helm.warp != (order.verb == "warp"):
                return Pointer(control="act.warp")
            case Fire() if isinstance(mode, Ordering) and mode.guns.shot != order.shot:
                return Pointer(control="act.shot")
            case Move():
                return Pointer(spot=order.spot)
            case Fire(vessel=vessel, target=target):
                squadron = len(mode.battle.units[mode.state.vessels[vessel].unit].berths) > 1
                return Pointer(control="act.fire_all") if squadron else Pointer(unit=target)
            case Challenge():
                return Pointer(control="act.challenge")
            case Board():
                return Pointer(control="act.board")
        return Pointer(control="act.decline" if isinstance(mode.state.awaiting, AskBoard) else "act.end")

    def luring(self) -> Pointer | None:
        order = self.rails.order
        if order is None or order.lure is None or self.pointing() != Pointer(spot=order.spot):
            return None
        return Pointer(spot=order.lure.at)

    def draw(self, ui: Ui, layout: Layout) -> FRect | None:
        started = self._index >= 0
        words = self.step.say if started else self.lesson.summary
        if self.finished and not self.step.reading:
            words = self.lesson.close
        if wrong := self._wrong_nominees():
            name = self.rails.match.battle.name_of(wrong[0])
            words = f"This lesson does not need {name} yet. Choose {name} again to take that back."
        live = self._unread or self.finished or self.decisions.mode is not None
        draw_card(
            ui, layout.banner, self.lesson, self._earlier + self._index + 1,
            words, self._button(), live=live,
        )  # fmt: skip
        return None
