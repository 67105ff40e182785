"""A person's order to advance, which answers for their fleet until the round's activations are over."""

from dataclasses import dataclass
from itertools import islice

from game.engine.advance import leap
from game.geometry.pose import Point
from game.model.battle import Battle
from game.model.inputs import Decision, Nominate
from game.model.requests import AskActivate, AskNominate, AskOrders
from game.model.state import State


@dataclass(frozen=True, slots=True)
class StandingOrder:
    """`goals` are by unit, in the order in which they should go."""

    fleet: str
    round: int
    goals: dict[str, Point]

    def stands(self, state: State) -> bool:
        acting = state.activation and not state.activation.moved and state.activation.unit
        waiting = any(unit == acting or unit not in state.turn.marks for unit in self.goals)
        return waiting and state.round == self.round and state.phase == "activations"

    def answer(self, battle: Battle, state: State) -> Decision | None:
        """None leaves the decision to the person: a shot, or a unit that can no longer sail in safety."""

        def safe(unit: str) -> bool:
            return leap(battle, state, unit, self.goals[unit]).move is not None

        match ask := state.awaiting:
            case AskNominate():
                going = (unit for unit in self.goals if unit in ask.ready and safe(unit))
                units = tuple(islice(going, ask.most))
                return Nominate(units) if units else None
            case AskActivate():
                options = (each for unit in self.goals for each in ask.options if each.unit == unit)
                return next((each for each in options if safe(each.unit)), None)
            case AskOrders() if ask.may_move and ask.unit in self.goals:
                return leap(battle, state, ask.unit, self.goals[ask.unit]).move
        return None
