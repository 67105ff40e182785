"""Boarding."""

from game.geometry.capsule import gap
from game.model import events as e
from game.model.battle import Battle
from game.model.inputs import Board
from game.model.state import State, Vessel
from game.rules.damage import lose_vessel, thin_crew
from game.rules.layout import layout_of
from game.rules.play import Play, count_hits
from game.rules.units import crippled


def crew_at_stake(battle: Battle, state: State, vessel: Vessel) -> int:
    """The most crew that a fight can cost. A sound vessel loses its last only after a round's warning."""
    last = battle.numbers.last_crew
    warned = vessel.crew <= last and not any(vessel.id in pair for pair in state.fought)
    return (
        vessel.crew
        if warned or crippled(battle.ships[vessel.id], vessel.hull)
        else max(0, vessel.crew - last)
    )


def boardings(battle: Battle, state: State, fleet: str) -> tuple[Board, ...]:
    """The fights that a fleet could start: one for each pair in a round, where there is crew to beat."""
    layout, question = layout_of(battle, state), ("alongside", fleet)
    if (pairs := layout.answers.get(question)) is None:
        pairs = layout.keep(question, _alongside(battle, state, fleet))
    fought = set(state.fought)
    return tuple(
        Board(one, other)
        for one, other in pairs
        if fought.isdisjoint([(one, other), (other, one)])
        and crew_at_stake(battle, state, state.vessels[other])
    )


def _alongside(battle: Battle, state: State, fleet: str) -> list[tuple[str, str]]:
    """Each of a fleet's vessels with each enemy in reach of its boarders."""
    reach, team, layout = battle.numbers.boarding_range, battle.team_of[fleet], layout_of(battle, state)
    return [
        (vessel.id, other)
        for vessel in state.afloat()
        if vessel.fleet == fleet
        for other, solid in layout.near(*vessel.pose.point, reach + battle.ships[vessel.id].length / 2 + 0.01)
        if other in state.vessels
        and state.vessels[other].fleet not in team
        and gap(battle.hull(vessel.id, vessel.pose), solid) <= reach
    ]


def fight(play: Play, board: Board) -> None:
    """Both crews roll at once. A vessel left with none is a prize if the other still has some."""
    needs = play.battle.numbers.boarding_needs
    boarder, target = play.state.vessels[board.vessel], play.state.vessels[board.target]
    dice = play.chance.roll(boarder.crew, "boarding", boarder.fleet)
    target_dice = play.chance.roll(target.crew, "boarding", target.fleet)
    hits, target_hits = count_hits(dice, needs), count_hits(target_dice, needs)
    target_losses = min(hits, crew_at_stake(play.battle, play.state, target))
    losses = min(target_hits, crew_at_stake(play.battle, play.state, boarder))
    play.emit(e.BoardingFought(boarder.id, target.id, needs, dice, target_dice, hits, target_hits))
    thin_crew(play, target.id, target_losses, "boarding", boarder.fleet, least=0)
    thin_crew(play, boarder.id, losses, "boarding", target.fleet, least=0)
    for one, other in ((target.id, boarder.id), (boarder.id, target.id)):
        if play.state.vessels[one].crew == 0:
            lose_vessel(play, one, "taken" if play.state.vessels[other].crew else "sunk")
