"""What the admiral would do, and why, in a line."""

from random import Random

from game.ai import tempo
from game.ai.admiral import Admiral
from game.ai.attack import best_attack
from game.ai.goals import escort_of
from game.ai.survey import Survey
from game.ai.worth import alongside
from game.engine.helm import preview_move
from game.engine.odds import boarding_odds, volley_odds
from game.geometry.capsule import gap
from game.model.battle import Battle, Hold
from game.model.inputs import Activate, Board, Challenge, Decision, Fire, Ignite, Move, Nominate
from game.model.numbers import SHOTS
from game.model.requests import AskActivate, AskBoard, AskChallenge
from game.model.state import State, Vessel
from game.rules.gunnery import aim
from game.rules.objectives import inside
from game.rules.sea_events import SEA_EVENTS
from game.sequencers.odds import challenge_odds, hand_odds


def hint(battle: Battle, state: State) -> tuple[Decision, str]:
    """The same position always gets the same hint."""
    decision = Admiral()(battle, state, Random(0))
    return decision, explain(battle, state, decision)


def explain(battle: Battle, state: State, decision: Decision) -> str:
    ask, name = state.awaiting, battle.name_of
    assert ask is not None
    match decision:
        case Nominate(units):
            hands = hand_odds(state.turn.bag, ask.fleet, len(units))
            acts = float(sum(chance for hand, chance in hands.items() if hand.own + hand.half))
            halved = float(sum(chance for hand, chance in hands.items() if hand.half))
            odds = f"{acts:.0%} to act at once, {halved:.0%} for a half cube"
            return f"Nominate {', '.join(map(name, units))}: {odds}."
        case Activate(unit, half=True):
            return f"Give {name(unit)} the half cube: that unit can best spare a move or a volley."
        case Activate(unit):
            urgent = tempo.haste_of(battle, state, ask.fleet)[unit].urgency > 0
            why = "best to strike before being struck" if urgent else "the others gain more by waiting"
            if not urgent and isinstance(ask, AskActivate) and ask.may_stop:
                keeps = tempo.stopping_gain(battle, state, ask) < 0
                why = "stopping now would give away next round's initiative" if keeps else why
            return f"Activate {name(unit)}: {why}."
        case Challenge() if isinstance(ask, AskChallenge):
            chance = float(challenge_odds(ask.command, ask.holder_command, ask.bonus))
            return f"Challenge: going first pays this round, and you win it {chance:.0%} of the time."
        case Move():
            return _explain_move(battle, state, decision)
        case Fire():
            return (
                f"Fire {decision.shot} shot at {name(decision.target)}: {_effect(battle, state, decision)}."
            )
        case Ignite(vessel):
            return f"Set {name(vessel)} alight: the blast is worth more than the ship."
        case Board(vessel, target):
            fight = boarding_odds(battle, state, decision)
            risk = f"{fight.target_falls:.0%} to clear its decks, {fight.boarder_falls:.0%} to lose yours"
            return f"Board {name(target)} with {name(vessel)}: {risk}."
    if isinstance(ask, AskChallenge):
        return "Do not challenge: let the enemy move first, and answer it."
    if isinstance(ask, AskActivate):
        return "End the turn: make the enemy move, and keep your other units to answer."
    if isinstance(ask, AskBoard):
        return "Do not board: you would stand to lose more than they."
    return "Give no order: no move or volley would better your position."


def _effect(battle: Battle, state: State, fire: Fire) -> str:
    odds = volley_odds(battle, state, aim(battle, state, fire))
    if fire.shot == "chain":
        return "torn rigging slows it and makes it easier to hit"
    if fire.shot == "grape":
        return "a thinner crew is easier to board"
    return f"{odds.expected:.1f} hull expected" + (
        f", {odds.sink:.0%} to sink it" if odds.sink >= 0.01 else ""
    )


def _explain_move(battle: Battle, state: State, move: Move) -> str:
    sailed, after = preview_move(battle, state, move)
    was, now = state.vessels[sailed[0].vessel], after.vessels[sailed[0].vessel]
    reasons = [f"it rams {battle.name_of(p.stopped_by)}" for p in sailed if p.rams]
    attack = best_attack(battle, after, SHOTS).first
    if isinstance(attack, Fire):
        volley = aim(battle, after, attack)
        verb = "rakes" if "raking" in dict(volley.dice_modifiers) else "bears on"
        gauge = " from windward" * ("weather_gauge" in dict(volley.needs_modifiers))
        reasons.append(f"it {verb} {battle.name_of(attack.target)}{gauge}")
    elif attack:
        reasons.append("its blast reaches the enemy")
    foes = (
        other for other in after.afloat() if battle.hostile(now.fleet, other.fleet) and other.crew < now.crew
    )
    reasons += [f"it can board {battle.name_of(foe.id)}" for foe in foes if alongside(battle, now, foe)]
    escaped = [name for name in _dangers(battle, state, was) if name not in _dangers(battle, after, now)]
    reasons += [f"it gets clear of {name}" for name in escaped]
    if any(isinstance(each, Hold) and inside(each, now) for each in battle.objectives):
        reasons.append("it holds the objective")
    if escort_of(battle, now):
        reasons.append("it makes for its edge")
    if _return_fire(battle, after, now) < 0.7 * _return_fire(battle, state, was):
        reasons.append("it draws less fire")
    why = " and ".join(reasons[:2]) or "it is better placed for next round"
    return f"Move {battle.name_of(now.unit)} as shown: {why}."


def _dangers(battle: Battle, state: State, vessel: Vessel) -> list[str]:
    hull = battle.hull(vessel.id, vessel.pose)
    threats = {
        name: SEA_EVENTS[each.kind].danger(battle, state, each, vessel)
        for name, each in state.hazards.items()
    }
    return [
        battle.name_of(name) for name, (area, hits) in threats.items() if hits > 0 and gap(area, hull) <= 0
    ]


def _return_fire(battle: Battle, state: State, vessel: Vessel) -> float:
    survey = Survey(battle, state, vessel)
    return float(survey.harm[:, survey.row(vessel)].sum())
