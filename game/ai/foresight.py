"""Playing a few activations ahead with imagined cubes and dice, and judging where that leads."""

import math
from random import Random

import numpy as np

from game.ai.captain import Captain
from game.ai.distances import sailing_to
from game.ai.goals import escort_of, exit_of, hold_leads, hold_share
from game.ai.style import Style
from game.ai.survey import Survey
from game.ai.worth import alongside, boarding_value, prize_of, worth_of
from game.engine.step import step
from game.model.battle import Battle
from game.model.inputs import Decision, Drawn, Outcome, Rolled
from game.model.requests import AskOrders, Chance, Draw
from game.model.state import State
from game.model.turn_events import UnitActivated

_QUICK = Captain(Style(checks=1, shots=("round",)))
_VICTORY = 12
# What is left of a threat with land in its way.
_SCREENED = 0.2


class Imagined:
    """One imagined future. Every choice that is compared meets the same one."""

    def __init__(self, seed: int) -> None:
        self._cubes, self._dice = Random(seed), Random(seed + 1)
        self._face = seed % 6

    def outcome(self, request: Chance) -> Outcome:
        if isinstance(request, Draw):
            pile = [cube for cube, count in request.bag for _ in range(count)]
            return Drawn(tuple(pile.pop(int(self._cubes.random() * len(pile))) for _ in range(request.count)))
        if request.purpose not in ("volley", "boarding", "event", "ram", "blast", "reef"):
            return Rolled(tuple(self._dice.randint(1, request.sides) for _ in range(request.count)))
        # Dice that run evenly through their faces give near average damage, so few futures are needed.
        faces = tuple((6, 1, 4, 3, 5, 2)[(self._face + i) % 6] for i in range(request.count))
        self._face += request.count
        return Rolled(faces)


def foresee(battle: Battle, state: State, decision: Decision, depth: int, seed: int) -> float:
    """How the deciding fleet stands after a decision, and up to `depth` more activations by captains."""
    assert state.awaiting is not None
    fleet = state.awaiting.fleet
    future, rng = Imagined(seed), Random(seed)
    state, events = step(battle, state, decision, future.outcome)
    while (ask := state.awaiting) is not None:
        depth -= sum(isinstance(event, UnitActivated) for event in events)
        if depth < 0 and isinstance(ask, AskOrders):
            break
        state, events = step(battle, state, _QUICK(battle, state, rng), future.outcome)
    return standing(battle, state, fleet)


def standing(battle: Battle, state: State, fleet: str) -> float:
    """The strength, points and threats of a fleet and its allies, less their rivals'."""
    totals = {each.id: float(state.scored.get(each.id, 0)) for each in battle.fleets}
    for vessel in state.vessels.values():
        if vessel.fate in ("sunk", "taken"):
            continue
        ship = battle.ships[vessel.id]
        wear = 0.1 * (vessel.speed < ship.speed) + 0.15 * (1 - vessel.crew / ship.crew)
        wear += 1.2 * (vessel.conditions.count("fire") + vessel.conditions.count("leak")) / ship.hull
        totals[vessel.fleet] += worth_of(battle, vessel) * (1 - wear)
        if vessel.afloat and (escort := escort_of(battle, vessel)):
            x, y, degrees = (np.array([part], np.float32) for part in vessel.pose)
            left = sailing_to(battle, state, vessel, exit_of(battle, vessel, escort), x, y, degrees)
            totals[vessel.fleet] -= 0.02 * prize_of(battle, vessel) * float(left[0])
    if state.result:
        if state.result.winner:
            totals[state.result.winner] += _VICTORY
    elif any(state.afloat()):
        survey = Survey(battle, state)
        _add_prospects(survey, totals)
        for hold, lead in zip(survey.ledger.holds, hold_leads(survey, fleet, []), strict=True):
            totals[fleet] += hold.points * float(hold_share(lead))
    sides = battle.by_team(totals)
    ours = sides.pop(battle.team_of[fleet])
    return ours - sum(sides.values()) / len(sides)


def _add_prospects(survey: Survey, totals: dict[str, float]) -> None:
    battle, state = survey.battle, survey.state
    acting = state.activation.unit if state.activation else ""
    later = 0.45 * (state.round < battle.rounds)
    for i, vessel in enumerate(survey.vessels):
        target = int(survey.harm[i].argmax())
        harm = float(survey.harm[i, target]) * (
            _SCREENED if survey.screened(i, target) and not survey.lobs[i] else 1
        )
        # A ready vessel has this round's volley to come as well as the next.
        totals[vessel.fleet] += harm * (
            later + 0.6 * (vessel.unit == acting or vessel.unit not in state.turn.marks)
        )
        for other in survey.vessels[:i]:
            if (
                battle.hostile(vessel.fleet, other.fleet)
                and math.dist(vessel.pose[:2], other.pose[:2]) < 6.5 + battle.numbers.boarding_range
                and alongside(battle, vessel, other)
            ):
                gain = boarding_value(battle, state, vessel, other)
                loser = other if gain > 0 else vessel
                totals[vessel.fleet] += gain * (0.9 if loser.unit in state.turn.marks else 0.25)
