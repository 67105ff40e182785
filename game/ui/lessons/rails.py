"""Keeps a real match on a lesson's course."""

import math
from collections.abc import Sequence
from copy import copy

from game.engine.helm import course_to, plan_move, preview_move, warp_to
from game.engine.targets import best_volley, volleys
from game.files.scenario.loading import load_battle
from game.geometry.pose import Point
from game.match.match import Match
from game.match.seats import HUMAN
from game.model import events as e
from game.model import turn_events as t
from game.model.inputs import Activate, Board, Challenge, Decision, Fire, IllegalInput, Move, Nominate, Pass
from game.model.requests import AskActivate, AskBoard, AskNominate, AskOrders
from game.rules.gunnery import Volley
from game.rules.units import vessels_of
from game.story.words import listed
from game.ui.lessons.script import FOLDER, Exercise, Order

RING = 1.3
"""A move may end this many inches from its mark."""


class Rails:
    """The player is the first fleet. `done` counts the exercise's orders that have been carried out."""

    def __init__(self, exercise: Exercise) -> None:
        battle = load_battle(FOLDER / "seas" / f"{exercise.sea}.toml", sequencer=exercise.sequencer)
        self.match = Match(
            battle, [HUMAN] * len(battle.fleets), exercise.seed,
            forced_cubes=exercise.cubes, forced_dice=exercise.dice,
        )  # fmt: skip
        while self.match.state.round < exercise.round:
            self.match.submit(self._idle())
        self.orders, self.done = exercise.orders, 0
        self._exact = exercise.exact
        self._seen = self.match.state
        self._story = self._rehearse()

    @property
    def order(self) -> Order | None:
        return self.orders[self.done] if self.done < len(self.orders) else None

    def catch_up(self) -> None:
        """Count the order that the match has just taken. Firing goes on while any gun bears."""
        before, self._seen = self._seen, self.match.state
        if before is self._seen or self.order is None:
            return
        was, now = before.activation, self._seen.activation
        same_unit = was and now and was.unit == now.unit and before.round == self._seen.round
        if not (self.order.verb == "fire" and same_unit and self._volley(self.order)):
            self.done += 1

    def _volley(self, order: Order) -> Volley | None:
        """At the target that the order names, or else the best."""
        battle, state = self.match.battle, self.match.state
        if not order.words:
            return best_volley(battle, state, order.shot)
        return next((v for v in volleys(battle, state, (order.shot,)) if _aimed(order, v.fire)), None)

    def model_answer(self) -> Decision:
        """The present order, carried out exactly."""
        battle, state, order = self.match.battle, self.match.state, self.order
        assert order is not None
        match order.verb:
            case "nominate":
                return Nominate(order.words)
            case "activate":
                return Activate(order.words[0], half=order.words[1:] == ("half",))
            case "challenge":
                return Challenge()
            case "pass":
                return Pass()
            case "move" if isinstance(state.awaiting, AskOrders):
                lead = vessels_of(battle, state, state.awaiting.unit)[0]
                return plan_move(battle, state, course_to(battle, state, lead.id, order.spot))
            case "warp" if isinstance(state.awaiting, AskOrders):
                lead = vessels_of(battle, state, state.awaiting.unit)[0]
                return plan_move(battle, state, warp_to(battle, state, lead.id, order.spot))
            case "board" if isinstance(state.awaiting, AskBoard):
                for fight in state.awaiting.options:
                    if fight.target in order.words:
                        return fight
            case "fire" if volley := self._volley(order):
                return volley.fire
        raise IllegalInput(f"The lesson cannot {order.verb} here.")

    def objection(self, decision: Decision) -> str:
        """Why the player may not do this. It is rehearsed to the end, so what is allowed cannot derail."""
        order = self.order
        if order is None or not order.yours:
            return "Read the card, then go on."
        if order.lure and isinstance(decision, Move) and self._ends_at(decision, order.lure.at):
            return order.lure.why
        if not self._follows(order, decision):
            return self._instruction(order)
        try:
            if self._rehearse(decision) == self._story:
                return ""
        except IllegalInput:
            pass
        if order.moves:
            return "That would leave her badly placed for what comes next. Click the middle of the ring."
        return self._instruction(order)

    def _follows(self, order: Order, decision: Decision) -> bool:
        match decision:
            case Nominate():
                return order.verb == "nominate" and set(decision.units) == set(order.words)
            case Fire():
                return order.verb == "fire" and decision.shot == order.shot and _aimed(order, decision)
            case Move() if order.moves:
                warps = decision.courses[0].warp is not None
                return warps == (order.verb == "warp") and self._ends_at(decision, order.spot)
        return decision == self.model_answer()

    def _ends_at(self, move: Move, ring: Point) -> bool:
        passages, _ = preview_move(self.match.battle, self.match.state, move)
        return any(math.dist(each.end.point, ring) <= RING for each in passages)

    def _instruction(self, order: Order) -> str:
        name_of = self.match.battle.name_of
        match self.model_answer():
            case Nominate(units=units):
                what = f"nominate just {listed(map(name_of, units))}. Click a nominee again to drop it"
            case Activate(unit=unit, half=half):
                own = ", with your own cube" if self.match.state.turn.hand and not half else ""
                what = f"choose {name_of(unit)}{own}"
            case Move() if order.verb == "warp":
                what = "choose Warp, then click inside the ring"
            case Move():
                what = f"click inside {'a' if order.lure else 'the'} ring to sail there"
            case Fire(target=target):
                what = f"fire {order.shot} shot at {name_of(target)}"
            case Board(target=target):
                what = f"board {name_of(target)}"
            case Challenge():
                what = "challenge"
            case _:
                what = "hold back" if isinstance(self.match.state.awaiting, AskBoard) else "choose Done"
        return f"For this lesson, {what}."

    def _rehearse(self, first: Decision | None = None) -> list[object]:
        """What happens from the start if `first` is played now, and then every order exactly."""
        trial = copy(self)
        trial.match = Match.resume(self.match.record())
        while trial.order is not None:
            ask = trial.match.state.awaiting
            if ask is None or (ask.fleet == self.match.battle.fleets[0].id) != trial.order.yours:
                raise IllegalInput(f"The wrong fleet is to {trial.order.verb}.")
            decision = first or trial.model_answer()
            if trial.order.yours and not trial._follows(trial.order, decision):
                raise IllegalInput("A ring is out of reach.")
            trial.match.submit(decision)
            trial.catch_up()
            first = None
        return _landmarks(trial.match.events, self._exact)

    def _idle(self) -> Decision:
        ask = self.match.state.awaiting
        if isinstance(ask, AskNominate):
            return Nominate(ask.ready[:1])
        return ask.options[0] if isinstance(ask, AskActivate) and not ask.may_stop else Pass()


def _aimed(order: Order, fire: Fire) -> bool:
    """A monster is named by its kind, with which its id begins."""
    return not order.words or fire.target.startswith(order.words)


def _landmarks(events: Sequence[e.Event], exact: bool) -> list[object]:
    """The facts that a lesson's words may rely on."""
    facts: list[object] = []
    for event in events:
        match event:
            case t.UnitActivated() | t.CubesDrawn() | t.ChallengeRolled() | e.SpecialTriggered():
                facts.append(event)
            case e.VesselLost() | e.VesselStruck():
                facts.append((event.type, event.vessel))
            case e.VolleyFired() if exact:
                facts.append((event.target, event.dice, event.hits))
    return facts
