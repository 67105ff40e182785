"""The sequencer's decisions, judged by what each unit gains from acting sooner."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.ai.fan import Floats
from game.ai.style import Style
from game.ai.survey import Survey
from game.geometry.capsule import gap
from game.model.battle import Battle
from game.model.inputs import Activate, Challenge, Decision, Nominate, Pass
from game.model.requests import AskActivate, AskChallenge, AskNominate
from game.model.state import Hazard, State, Vessel
from game.model.turn import HALF
from game.rules.layout import layout_of
from game.rules.sea_events import SEA_EVENTS
from game.rules.units import fleet_command, ready_units
from game.sequencers.odds import Hand, challenge_odds, hand_odds
from game.sequencers.protocol import rotate

_USUAL = Style()


class Haste(NamedTuple):
    #: What the unit gains by acting now rather than after the enemy; negative if it would rather wait.
    urgency: float
    #: What a half cube would cost it.
    half_cost: float


def haste_of(battle: Battle, state: State, fleet: str, style: Style = _USUAL) -> dict[str, Haste]:
    """For each of a fleet's ready units, the most urgent first."""
    survey = Survey(battle, state)
    pairs, ready, worth = survey.pairs, survey.ready, survey.worth

    def most(rows: np.ndarray, values: Floats) -> Floats:
        greatest = np.zeros(len(ready), np.float32)
        np.maximum.at(greatest, rows, values)
        return greatest

    harm = survey.losses(pairs.moving)
    strike = most(pairs.firer, harm)
    # Striking a ready enemy spoils its own strike, and a ready enemy can spoil ours.
    spoils = most(pairs.firer, harm * (ready * (0.55 + strike / (worth + 1)))[pairs.target])
    threat = most(pairs.target, harm * ready[pairs.firer])
    at_risk = np.minimum(1, threat / (worth + 1e-3) * 2 + 0.3 * (threat > 0.3))
    urgency = (spoils + 0.6 * strike * at_risk + 0.45 * threat).tolist()
    by_moving = (strike - most(pairs.firer, survey.losses(pairs.standing))).tolist()
    strikes, marks = strike.tolist(), state.turn.marks
    mine = [(i, v) for i, v in enumerate(survey.vessels) if v.fleet == fleet and v.unit not in marks]
    perils = _perils(battle, state, mine[0][1]) if mine else {}
    totals: dict[str, tuple[float, float]] = {}
    for i, vessel in mine:
        points = battle.ships[vessel.id].points
        hurry, cost = totals.get(vessel.unit, (0.0, 0.0))
        hurry += urgency[i] - style.patience * points
        for hazard in perils.get(vessel.id, ()):
            _, hits = SEA_EVENTS[hazard.kind].danger(battle, state, hazard, vessel)
            if hits > 0:
                hurry += 0.3 * float(worth[i]) * min(1, hits / vessel.hull)
        totals[vessel.unit] = hurry, cost + min(strikes[i], by_moving[i] + 0.04 * points)
    return {unit: Haste._make(totals[unit]) for unit in sorted(totals, key=lambda unit: -totals[unit][0])}


def _perils(battle: Battle, state: State, anyone: Vessel) -> dict[str, list[Hazard]]:
    """The hazards due on the water where each vessel lies. A hazard strikes the same water for all."""
    perils: dict[str, list[Hazard]] = {}
    for hazard in state.hazards.values():
        if hazard.due <= state.round:
            area, _ = SEA_EVENTS[hazard.kind].danger(battle, state, hazard, anyone)
            for name, hull in layout_of(battle, state).around(area):
                if gap(area, hull) < 0:
                    perils.setdefault(name, []).append(hazard)
    return perils


@lru_cache(maxsize=512)
def _chances(bag: tuple[tuple[str, int], ...], fleet: str, count: int) -> list[tuple[Hand, float]]:
    return [(hand, float(chance)) for hand, chance in hand_odds(dict(bag), fleet, count).items()]


def nominations(state: State, ask: AskNominate, haste: dict[str, Haste]) -> list[tuple[float, Nominate]]:
    """For each number of nominees, the best of them and the draw's expected gain, by the exact odds.

    The drawer's cubes resolve before the enemy's in the same hand, but the half cubes are its too.
    """
    units = list(haste)
    options = []
    for count in range(1, ask.most + 1):
        teams = [units[:count]]
        if 1 < count < len(units):
            teams.append(
                [*units[: count - 1], min(units[count - 1 :], key=lambda unit: haste[unit].half_cost)]
            )
        odds = _chances(tuple(state.turn.bag.items()), ask.fleet, count)
        for team in teams:
            costs = sorted(haste[unit].half_cost for unit in team)
            urgencies = [haste[unit].urgency for unit in team]
            gain = 0.0
            for hand, chance in odds:
                sooner = sum(urgencies[: hand.own + hand.half])
                gain += chance * (0.3 * sooner * (hand.enemy + hand.half) - sum(costs[: hand.half]))
            options.append((gain, Nominate(tuple(team))))
    return sorted(options, key=lambda option: -option[0])


def nominate(battle: Battle, state: State, ask: AskNominate, style: Style) -> Decision:
    haste = haste_of(battle, state, ask.fleet, style)
    if style.habit in ("fewest", "most"):
        return Nominate(tuple(haste)[: 1 if style.habit == "fewest" else ask.most])
    return nominations(state, ask, haste)[0][1]


def activations(state: State, ask: AskActivate, haste: dict[str, Haste]) -> list[Activate]:
    """The options, best first: half cubes go where they cost least, and the most urgent acts first."""
    offered = {option.unit for option in ask.options}
    units = [unit for unit in haste if unit in offered]
    if ask.why != "hand":
        places = {unit: place for place, unit in enumerate(units)}
        return sorted(ask.options, key=lambda option: (option.half, places[option.unit]))
    hand = state.turn.hand
    own, halves = hand.count(ask.fleet), hand.count(HALF)
    halved = sorted(units, key=lambda unit: haste[unit].half_cost - 0.2 * haste[unit].urgency)[:halves]
    served = [unit for unit in units if unit not in halved][:own] + halved
    planned = [Activate(unit, unit in halved) for unit in units if unit in served]
    planned = [option for option in planned if option in ask.options]
    return planned + [option for option in ask.options if option not in planned]


def stopping_gain(battle: Battle, state: State, ask: AskActivate, style: Style = _USUAL) -> float:
    """What ending the player turn now does to next round's initiative, if all then activate all they may."""
    if state.round >= battle.rounds:
        return 0.0
    turn = state.turn
    order = rotate(turn.order, ask.fleet, skip=1)
    allowances = {f: battle.rules.allowance(fleet_command(battle, state, f)) for f in order}

    def holds(more: int) -> bool:
        ready = {fleet: len(ready_units(battle, state, fleet)) for fleet in order}
        ready[ask.fleet] -= more
        # Whoever needs most player turns, and among those the latest in rotation, activates last.
        last = max(reversed(order), key=lambda fleet: math.ceil(ready[fleet] / allowances[fleet]))
        return rotate(order, last, skip=1)[0] == ask.fleet

    return style.initiative * (holds(0) - holds(turn.allowance - turn.used))


def activate(battle: Battle, state: State, ask: AskActivate, style: Style) -> Decision:
    if ask.may_stop and style.habit == "fewest":
        return Pass()
    haste = haste_of(battle, state, ask.fleet, style)
    best = activations(state, ask, haste)[0]
    if (
        ask.may_stop
        and style.habit != "most"
        and stopping_gain(battle, state, ask, style) > haste[best.unit].urgency
    ):
        return Pass()
    return best


def challenge(battle: Battle, state: State, ask: AskChallenge) -> Decision:
    """Going first is worth a try when its first units are in a hurry, and failing costs little."""
    haste = list(haste_of(battle, state, ask.fleet).values())
    allowance = battle.rules.allowance(ask.command)
    gain = sum(each.urgency for each in haste[:allowance])
    if state.round < battle.rounds:
        # The fleet that starts a round tends to finish first, and so to keep the initiative.
        gain += _USUAL.initiative / 2
    chance = float(challenge_odds(ask.command, ask.holder_command, ask.bonus))
    lost = allowance - battle.rules.allowance(ask.command - battle.rules.failed_challenge_penalty)
    return Challenge() if chance * gain > (1 - chance) * lost * 0.15 * abs(gain) else Pass()
