"""Today's rules' readout of a state."""

from game.model.battle import Battle, Hold
from game.model.readout import Holding, Readout, Standing
from game.model.state import State
from game.rules.objectives import holder_of, presence
from game.rules.sea_events import marked_area
from game.rules.units import fleet_command
from game.rules.victory import damage_points, points_lost, scores, withdraws_at


def readout_of(battle: Battle, state: State, events: int = 0) -> Readout:
    prizes, crippled = damage_points(battle, state)
    fleets = {
        fleet: Standing(
            score,
            points_lost(battle, state, fleet),
            withdraws_at(battle, fleet),
            fleet_command(battle, state, fleet),
            prizes[fleet],
            crippled[fleet],
        )
        for fleet, score in scores(battle, state).items()
    }
    areas = {key: marked_area(battle, state, hazard) for key, hazard in state.hazards.items()}
    holds = {
        index: _holding(battle, state, goal)
        for index, goal in enumerate(battle.objectives)
        if isinstance(goal, Hold)
    }
    # Once play is under way, the challenge that matters is the next round's.
    return Readout(
        events, fleets, areas, battle.rules.holder_bonus(state.round + bool(state.turn.order)), holds
    )


def _holding(battle: Battle, state: State, hold: Hold) -> Holding:
    inside = presence(battle, state, hold)
    return Holding(holder_of(battle, inside), {fleet: points for fleet, points in inside.items() if points})
