"""A fleet gives up, at any decision."""

from game.engine.round import sides_of
from game.model import events as e
from game.model.copying import changed
from game.model.inputs import IllegalInput
from game.model.turn_events import InitiativeHeld, without
from game.rules.damage import lose_vessel
from game.rules.play import Play
from game.rules.victory import end_battle, points_lost, sailed_clear
from game.sequencers.forecast import heir_of


def concede(play: Play, fleet: str) -> None:
    """To a sequencer its units are simply lost, so its cubes stay in the bag (B18) and the round ends."""
    battle = play.battle
    if fleet not in battle.team_of:
        raise IllegalInput(f"There is no fleet '{fleet}'.")
    if fleet not in play.state.in_play:
        raise IllegalInput(f"{battle.name_of(fleet)} withdrew already.")
    lost = points_lost(battle, play.state, fleet)
    play.emit(e.FleetWithdrew(fleet, lost, battle.fleet(fleet).points, conceded=True))
    for vessel in [vessel for vessel in play.state.afloat() if vessel.fleet == fleet]:
        lose_vessel(play, vessel.id, "withdrawn")
    state = play.state
    if len({battle.team_of[each] for each in state.in_play}) <= 1:
        end_battle(play, [*state.in_play, *sailed_clear(battle, state)], "withdrawal")
    elif state.turn.holder and not state.turn.order:
        _leave_challenges(play, fleet)


def _leave_challenges(play: Play, fleet: str) -> None:
    """A fleet that has gone neither holds the initiative nor rolls for it."""
    battle = play.battle
    if play.state.turn.holder == fleet and (heir := heir_of(sides_of(battle, play.state), fleet)):
        play.emit(InitiativeHeld(heir, "conceded"))
    turn = play.state.turn
    rivals = tuple(each for each in without(turn.challengers, fleet) if battle.hostile(each, turn.holder))
    turn = changed(turn, challengers=rivals, waiting=without(turn.waiting, turn.holder))
    play.state = changed(play.state, turn=turn)
