"""The rest of a round in which the last enemy has gone. The rules play it out, but nobody need."""

from game.engine.danger.risk import endangers
from game.model.battle import Battle, Escort, Hold, Slay
from game.model.inputs import Decision, Nominate, Pass
from game.model.requests import AskActivate, AskNominate, AskOrders
from game.model.state import State
from game.rules.unit_moves import drift
from game.rules.units import to_come
from game.rules.victory import beaten


def nothing_to_fight(battle: Battle, state: State) -> bool:
    """One side is alone on the sea, with no monster to shoot, and no order can change who wins."""
    if state.phase != "activations":
        return False
    fleets = {vessel.fleet for vessel in state.afloat()}
    if len({battle.team_of[fleet] for fleet in fleets}) != 1:
        return False
    enemies = [battle.fleet(fleet) for fleet in state.in_play if battle.hostile(fleet, next(iter(fleets)))]
    return not (
        any(to_come(state, unit) for fleet in enemies for unit in fleet.units)
        or any(hazard.solid for hazard in state.hazards.values())
        or _ground_matters(battle, state, fleets)
    )


def _ground_matters(battle: Battle, state: State, fleets: set[str]) -> bool:
    """Whether points will decide after all, and some may yet be won by sailing."""
    return any(isinstance(goal, Hold | Escort) for goal in battle.objectives) and (
        all(beaten(battle, state, fleet) for fleet in fleets)
        or any(each.fate == "escaped" and each.fleet not in fleets for each in state.vessels.values())
        or any(isinstance(goal, Slay) and goal.decisive for goal in battle.objectives)
    )


def idle_answer(battle: Battle, state: State) -> Decision | None:
    """None leaves the decision to the person, as for a ship that would drift into harm."""
    if not nothing_to_fight(battle, state):
        return None
    match ask := state.awaiting:
        case AskNominate():
            return Nominate(ask.ready[: ask.most])
        case AskActivate():
            return ask.options[0]
        case AskOrders() if not (ask.may_move and _drifts_into_harm(battle, state, ask.unit)):
            return Pass()
    return None


def _drifts_into_harm(battle: Battle, state: State, unit: str) -> bool:
    passages = drift(battle, state, unit)
    if not passages:  # it would lie where it is
        return bool(state.hazards)
    return any(
        passage.reef or any(endangers(battle, state, hazard, passage) for hazard in state.hazards.values())
        for passage in passages
    )
