"""Search: a shortlist of choices, each played out against the enemy's replies.

The budget is a number of imagined activations, never a time, so its battles repeat.
"""

from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from game.ai import tempo
from game.ai.captain import Captain
from game.ai.foresight import foresee
from game.ai.orders import Planner
from game.ai.scatter import scattered
from game.ai.style import Style
from game.model.battle import Battle
from game.model.inputs import Challenge, Decision, Move, Pass
from game.model.numbers import SHOTS
from game.model.requests import AskActivate, AskChallenge, AskNominate, AskOrders
from game.model.state import State

#: Choices with their worth at first sight, in points.
Shortlist = list[tuple[float, Decision]]
# Each activation costs more to imagine on a fuller table.
_USUAL_VESSELS = 20
_OWN_TURN = 2


@dataclass(frozen=True)
class Admiral:
    style: Style = field(default_factory=lambda: Style(fineness=4, checks=3, planned_shots=SHOTS))
    #: Choices looked into, activations imagined after each, and futures imagined for each.
    breadth: int = 4
    depth: int = 2
    futures: int = 2
    #: How far it trusts what it foresees over its first sight.
    trust: float = 0.5

    def __call__(self, battle: Battle, state: State, rng: Random) -> Decision:
        shortlist = self._shortlist(battle, state, rng)
        if len(shortlist) == 1:
            return shortlist[0][1]
        crowd = max(1.0, sum(1 for _ in state.afloat()) / _USUAL_VESSELS)
        # The rest of its own player turn comes before any reply, so it looks that much further.
        depth = self.depth + min(_OWN_TURN, max(0, state.turn.allowance - state.turn.used))
        first = rng.getrandbits(30)
        seeds = [first + 7 * i for i in range(max(1, round(self.futures / crowd)))]

        def worth(choice: tuple[float, Decision]) -> float:
            foreseen = fmean(foresee(battle, state, choice[1], depth, seed) for seed in seeds)
            return (1 - self.trust) * choice[0] + self.trust * foreseen

        return max(shortlist, key=worth)[1]

    def _shortlist(self, battle: Battle, state: State, rng: Random) -> Shortlist:
        ask = state.awaiting
        if isinstance(ask, AskOrders) and ask.may_move and (orders := self._orders(battle, state, ask, rng)):
            return orders
        if isinstance(ask, AskNominate):
            return [*tempo.nominations(state, ask, tempo.haste_of(battle, state, ask.fleet))[: self.breadth]]
        if isinstance(ask, AskActivate):
            return self._activations(battle, state, ask)
        usual = Captain(self.style)(battle, state, rng)
        if isinstance(ask, AskChallenge):
            return [(0.3, usual), (0.0, Challenge() if isinstance(usual, Pass) else Pass())]
        return [(0.0, usual)]

    def _orders(self, battle: Battle, state: State, ask: AskOrders, rng: Random) -> Shortlist:
        assert state.activation is not None
        if state.activation.fired and not isinstance(Captain(self.style)(battle, state, rng), Move | Pass):
            return []
        planner = Planner(battle, state, ask, self.style, rng)
        plans = planner.plans(self.breadth) + scattered(planner, self.breadth)
        best: dict[Decision, float] = {}
        for plan in sorted(plans, key=lambda plan: -plan.value):
            best.setdefault(planner.first_order(plan), plan.value)
        return [(value, order) for order, value in best.items()][: self.breadth]

    def _activations(self, battle: Battle, state: State, ask: AskActivate) -> Shortlist:
        haste = tempo.haste_of(battle, state, ask.fleet)
        options = tempo.activations(state, ask, haste)[: self.breadth - ask.may_stop]
        shortlist: Shortlist = []
        for option in options:
            # Keep the captain's order, in which it has already shared out the half cubes.
            shortlist.append((min([haste[option.unit].urgency, *(v - 0.1 for v, _ in shortlist)]), option))
        if ask.may_stop:
            shortlist.append((tempo.stopping_gain(battle, state, ask), Pass()))
        return sorted(shortlist, key=lambda choice: -choice[0])
