"""Today's rules' readout of a state."""

from game.model.battle import Battle
from game.model.readout import Readout, Standing
from game.model.state import State
from game.rules.sea_events import marked_area
from game.rules.units import fleet_command
from game.rules.victory import points_lost, scores, withdraws_at
from game.sequencers.command import holder_bonus


def readout_of(battle: Battle, state: State, events: int = 0) -> Readout:
    fleets = {
        fleet: Standing(
            score,
            points_lost(battle, state, fleet),
            withdraws_at(battle, fleet),
            fleet_command(battle, state, fleet),
        )
        for fleet, score in scores(battle, state).items()
    }
    areas = {key: marked_area(battle, state, hazard) for key, hazard in state.hazards.items()}
    # Once play is under way, the challenge that matters is the next round's.
    return Readout(events, fleets, areas, holder_bonus(state.round + bool(state.turn.order)))
