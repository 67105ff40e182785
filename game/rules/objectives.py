"""Objectives, which score in the end phase."""

import math
from collections.abc import Iterable, Mapping

from game.geometry.capsule import Capsule
from game.model import events as e
from game.model.battle import Battle, Edge, Escort, Hold, Sink, Slay
from game.model.state import State, Vessel
from game.rules.damage import lose_vessel
from game.rules.play import Play


def inside(hold: Hold, vessel: Vessel) -> bool:
    return math.dist(vessel.pose.point, hold.at) <= hold.radius


def presence(battle: Battle, state: State, hold: Hold) -> dict[str, int]:
    """Each fleet's points of vessels with their centres inside the area."""
    points = dict.fromkeys(state.in_play, 0)
    for vessel in state.afloat():
        if vessel.fleet in points and inside(hold, vessel):
            points[vessel.fleet] += battle.ships[vessel.id].points
    return points


def leading_team(battle: Battle, points: Mapping[str, int], fleets: Iterable[str]) -> tuple[str, ...]:
    """Of these fleets' teams, the one with most points, unless that is shared."""
    teams = {battle.team_of[fleet] for fleet in fleets}
    totals = {team: total for team, total in battle.by_team(points).items() if team in teams}
    best = [team for team in totals if totals[team] == max(totals.values())]
    return best[0] if len(best) == 1 else ()


def holder_of(battle: Battle, points: Mapping[str, int]) -> str:
    """Who scores an area with these points inside: the leading team's strongest fleet there, if any."""
    fleet = max(leading_team(battle, points, points), key=lambda each: points.get(each, 0), default="")
    return fleet if points.get(fleet) else ""


def shared_out(points: int, wounds: Mapping[str, int]) -> dict[str, int]:
    """Whole points in proportion to wounds. What is left over goes by remainder, and then to first blood.

    >>> shared_out(5, {"red": 3, "black": 3})
    {'red': 3, 'black': 2}
    """
    total = sum(wounds.values())
    shares = {fleet: points * amount // total for fleet, amount in wounds.items()}
    by_remainder = sorted(wounds, key=lambda fleet: -(points * wounds[fleet] % total))
    for fleet in by_remainder[: points - sum(shares.values())]:
        shares[fleet] += 1
    return shares


def edge_distance(battle: Battle, hull: Capsule, edge: Edge) -> float:
    xs, ys = (hull.ax, hull.bx), (hull.ay, hull.by)
    sea = battle.sea
    return {"N": min(ys), "S": sea.height - max(ys), "W": min(xs), "E": sea.width - max(xs)}[
        edge
    ] - hull.radius


def escaped(state: State, escort: Escort) -> int:
    return sum(v.fate == "escaped" and v.unit in escort.units for v in state.vessels.values())


def slain(state: State, slay: Slay) -> bool:
    return slay.monster not in state.hazards and slay.monster in state.wounds


def score_objectives(play: Play) -> None:
    for index, objective in enumerate(play.battle.objectives):
        match objective:
            case Hold():
                if fleet := holder_of(play.battle, presence(play.battle, play.state, objective)):
                    play.emit(e.PointsScored(fleet, objective.points, "hold", index))
            case Escort():
                _escort(play, objective, index)
            case Sink() if index not in play.state.achieved:
                berths = play.battle.units[objective.unit].berths
                if all(play.state.vessels[berth.id].fate in ("sunk", "taken") for berth in berths):
                    play.emit(e.PointsScored(objective.fleet, objective.points, "sink", index))
            case Slay() if index not in play.state.achieved and slain(play.state, objective):
                shares = shared_out(objective.points, play.state.wounds[objective.monster])
                for fleet, share in shares.items():
                    play.emit(e.PointsScored(fleet, share, "slay", index))


def _escort(play: Play, escort: Escort, index: int) -> None:
    battle = play.battle
    for vessel in list(play.state.afloat()):
        hull = battle.hull(vessel.id, vessel.pose)
        if (
            vessel.unit in escort.units
            and edge_distance(battle, hull, escort.edge) <= battle.numbers.escape_range
        ):
            lose_vessel(play, vessel.id, "escaped")
            play.emit(e.PointsScored(escort.fleet, escort.points, "escort", index))


def deciders(battle: Battle, state: State) -> list[str]:
    """The fleets among which an objective has just decided the battle; usually one, or none."""
    fleets: list[str] = []
    for index, objective in enumerate(battle.objectives):
        match objective:
            case Escort() if 0 < objective.needed <= escaped(state, objective):
                fleets.append(objective.fleet)
            case Sink(decisive=True) if index in state.achieved:
                fleets.append(objective.fleet)
            case Slay(decisive=True) if index in state.achieved:
                fleets += state.in_play
    return [fleet for fleet in state.in_play if any(ally in fleets for ally in battle.team_of[fleet])]
