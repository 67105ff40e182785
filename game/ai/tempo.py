"""The sequencer's decisions, judged by what each unit gains from acting sooner."""

import math
from dataclasses import dataclass

import numpy as np

from game.ai.style import Style
from game.ai.survey import Survey
from game.geometry.capsule import gap
from game.model.battle import Battle
from game.model.inputs import Activate, Challenge, Decision, Nominate, Pass
from game.model.requests import AskActivate, AskChallenge, AskNominate
from game.model.state import State
from game.model.turn import HALF
from game.rules.sea_events import SEA_EVENTS
from game.rules.units import fleet_command, ready_units
from game.sequencers.odds import challenge_odds, hand_odds
from game.sequencers.protocol import rotate

_USUAL = Style()


@dataclass(frozen=True)
class Haste:
    #: What the unit gains by acting now rather than after the enemy; negative if it would rather wait.
    urgency: float
    #: What a half cube would cost it.
    half_cost: float


def haste_of(battle: Battle, state: State, fleet: str, style: Style = _USUAL) -> dict[str, Haste]:
    """For each of a fleet's ready units, the most urgent first."""
    survey = Survey(battle, state)
    n = len(survey.vessels)
    ready = survey.ready[:n]
    strike = survey.harm.max(1)
    # Striking a ready enemy spoils its own strike, and a ready enemy can spoil ours.
    spoils = (survey.harm[:, :n] * ready * (0.55 + strike / (survey.worth[:n] + 1))).max(1)
    threat = (survey.harm[:, :n] * ready[:, None]).max(0)
    at_risk = np.minimum(1, threat / (survey.worth[:n] + 1e-3) * 2 + 0.3 * (threat > 0.3))
    urgency = spoils + 0.6 * strike * at_risk + 0.45 * threat
    standing = survey.harm_standing.max(1)
    totals: dict[str, list[float]] = {}
    for i, vessel in enumerate(survey.vessels):
        if vessel.fleet != fleet or not ready[i]:
            continue
        points = battle.ships[vessel.id].points
        total = totals.setdefault(vessel.unit, [0.0, 0.0])
        total[0] += float(urgency[i]) - style.patience * points
        total[1] += min(float(strike[i]), float(strike[i] - standing[i]) + 0.04 * points)
        for hazard in state.hazards.values():
            area, hits = SEA_EVENTS[hazard.kind].danger(battle, state, hazard, vessel)
            if hits > 0 and hazard.due <= state.round and gap(area, battle.hull(vessel.id, vessel.pose)) < 0:
                total[0] += 0.3 * float(survey.worth[i]) * min(1, hits / vessel.hull)
    return {unit: Haste(*totals[unit]) for unit in sorted(totals, key=lambda unit: -totals[unit][0])}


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
        odds = [(hand, float(chance)) for hand, chance in hand_odds(state.turn.bag, ask.fleet, count).items()]
        for team in teams:
            costs = sorted(haste[unit].half_cost for unit in team)
            gain = 0.0
            for hand, chance in odds:
                sooner = sum(haste[unit].urgency for unit in team[: hand.own + hand.half])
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
    units = [unit for unit in haste if any(option.unit == unit for option in ask.options)]
    if ask.why != "hand":
        return sorted(ask.options, key=lambda option: (option.half, units.index(option.unit)))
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
