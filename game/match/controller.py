"""The one authority over a match that is on screen: whose turn it is, when the bots act, when to save."""

from collections.abc import Callable

from game.match.match import Match
from game.match.saver import BattleSaver
from game.match.seats import HUMAN, Question
from game.match.standing_order import StandingOrder
from game.match.thinker import Thinker, Thought
from game.match.winding_up import idle_answer, nothing_to_fight
from game.model import events as e
from game.model.inputs import Decision, IllegalInput
from game.model.own_code import CodeError
from game.model.state import State

_WORTH_SAVING = e.ActivationEnded | e.RefereeIntervened | e.FleetWithdrew | e.BattleEnded


class Guide:
    """Keeps a match to a course, as a lesson does. This one never interferes: override what you need."""

    #: It expects each order just as it is pointed out, so the screen takes no shortcuts for the player.
    strict = False

    def veto(self, decision: Decision) -> str:
        """Why the player may not make this decision; empty if they may."""
        return ""

    def holding(self) -> bool:
        """While true, no further event is shown and nobody is asked to decide."""
        return False

    def scripted(self, fleet: str) -> bool:
        """Whether the guide decides for this fleet, through `Controller.play`, in place of its seat."""
        return False


class Controller:
    """Every change to the match goes through it. What the rules or the guide refuse raises `IllegalInput`."""

    def __init__(
        self, match: Match, thinker: Thinker, saver: BattleSaver | None = None, guide: Guide | None = None
    ) -> None:
        self.match, self.thinker, self.saver = match, thinker, saver
        self.guide = guide or Guide()
        self.paused = False
        #: How a bot or sequencer of the player's own has just failed, until the screen has said so.
        self.failure: CodeError | None = None
        #: Called after each change.
        self.watchers: list[Callable[[], object]] = []
        #: By fleet.
        self.standing: dict[str, StandingOrder] = {}
        self._ordered: tuple[State, Decision | None] | None = None
        self._winds_up = not self.guide.strict
        self._steps = 0
        self._thinking: tuple[Question, Thought[Decision]] | None = None

    @property
    def computers(self) -> list[str]:
        """The fleets that no person plays."""
        seats = zip(self.match.battle.fleets, self.match.seats, strict=True)
        return [fleet.id for fleet, seat in seats if seat != HUMAN]

    @property
    def seat_asked(self) -> str | None:
        """The seat that is to decide now; None if the battle is over, or a guide or an order has charge."""
        ask = self.match.state.awaiting
        if ask is None or self.guide.holding() or self.guide.scripted(ask.fleet):
            return None
        return None if self._order_answers() else self.match.seat_to_act

    def stand(self, order: StandingOrder) -> None:
        self.standing[order.fleet], self._ordered = order, None

    def halt(self) -> None:
        self.standing.clear()
        self._ordered = None

    def _order_answers(self) -> Decision | None:
        """For a person who has given a standing order, or has nothing left to fight."""
        state = self.match.state
        if self.match.seat_to_act != HUMAN or state.awaiting is None:
            return None
        if self._ordered is None or self._ordered[0] is not state:
            order, battle = self.standing.get(state.awaiting.fleet), self.match.battle
            idle = idle_answer(battle, state) if self._winds_up and not self.paused else None
            self._ordered = state, idle or (order.answer(battle, state) if order else None)
        return self._ordered[1]

    def submit(self, decision: Decision, then: Callable[[State], Decision | None] | None = None) -> None:
        """A person's decision, and any that `then` finds to follow it."""
        following: Decision | None = decision
        while following is not None:
            if reason := self.guide.veto(following):
                raise IllegalInput(reason)
            self.play(following)
            following = then(self.match.state) if then and not self.failure else None

    def play(self, decision: Decision) -> None:
        """A decision that the guide does not vet."""
        self._change(lambda: self.match.submit(decision))

    def change(self, act: Callable[[], object]) -> None:
        """Do anything else to the match, such as an undo or a referee's act. It ends any standing order."""
        self.halt()
        self._change(act)
        # Whoever goes back into the battle's last moments wants to play them.
        self._winds_up = not (self.guide.strict or nothing_to_fight(self.match.battle, self.match.state))

    def _change(self, act: Callable[[], object]) -> None:
        known = len(self.match.events)
        try:
            act()
        except CodeError as error:
            self._fail(error)
        self.standing = {key: order for key, order in self.standing.items() if order.stands(self.match.state)}
        self._ordered = None
        for watcher in self.watchers:
            watcher()
        now = self.match.events
        # After a rewind the events are fewer, and end with the referee's mark.
        if self.saver and any(isinstance(event, _WORTH_SAVING) for event in now[known:] or now[-1:]):
            self.saver.autosave()

    def _fail(self, error: CodeError) -> None:
        """The match is as it was. The computer waits, or it would only fail again."""
        self.failure = self.match.dated(error)
        self.halt()
        self._winds_up = False
        if self.match.seat_to_act != HUMAN:
            self.pause(True)
        if self.saver:
            self.saver.autosave()

    def pause(self, on: bool, steps: int = 0) -> None:
        """The referee's pause, in which the computer makes only so many more decisions."""
        self.paused, self._steps, self._ordered = on, steps, None

    def update(self, *, caught_up: bool) -> None:
        """Let the computer think ahead, and decide once the players have `caught_up` with the events.

        A question that the match has left behind is dropped, and its answer with it.
        """
        if caught_up and not self.paused and (ordered := self._order_answers()):
            self.play(ordered)
            return
        if self.seat_asked in (HUMAN, None):
            return
        if self._thinking is None or self._thinking[0].state is not self.match.state:
            question = self.match.question()
            self._thinking = question, self.thinker.think(question)
        question, thought = self._thinking
        if caught_up and (self._steps or not self.paused) and thought.ready:
            self._thinking, self._steps = None, max(0, self._steps - 1)
            self._change(lambda: self.match.accept(question, thought.result()))

    def close(self) -> None:
        self.thinker.close()
        if self.saver:
            self.saver.close()
