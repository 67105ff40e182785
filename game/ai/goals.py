"""Where a unit should be heading, and what the objectives pay for a pose."""

import math

import numpy as np

from game.ai.fan import Floats
from game.ai.pilot import pilot_of
from game.ai.style import Style
from game.ai.survey import Survey
from game.ai.worth import prize_of
from game.geometry.capsule import Capsule
from game.geometry.pose import Point
from game.model.battle import Battle, Edge, Escort, Hold, Sink, Slay
from game.model.state import State, Vessel

# The lead, in points of vessels, that makes an area about three times in four ours.
_HOLD_MARGIN = 7
_FIGHTING_RANGE = 6


def hold_share(lead: Floats | float) -> Floats:
    """From -1 to 1: who is likely to score an area, by the lead in points inside it."""
    return np.asarray(np.tanh(lead / (2 * _HOLD_MARGIN)))


def hold_lead(battle: Battle, state: State, hold: Hold, fleet: str, without: list[Vessel]) -> float:
    """A fleet's lead over its best rival, counting ready vessels that could still get in as half."""
    points = dict.fromkeys(state.in_play, 0.0)
    for vessel in state.afloat():
        outside = math.dist(vessel.pose[:2], hold.at) - hold.radius
        if outside < vessel.speed * 0.8 and all(vessel is not each for each in without):
            weight = 1.0 if outside <= 0 else 0.5 * (vessel.unit not in state.turn.marks)
            points[vessel.fleet] += weight * battle.ships[vessel.id].points
    return points.pop(fleet, 0.0) - max(points.values(), default=0.0)


def escort_of(battle: Battle, vessel: Vessel) -> Escort | None:
    return next((e for e in battle.objectives if isinstance(e, Escort) and vessel.unit in e.units), None)


def _destination(battle: Battle, state: State, vessel: Vessel) -> tuple[Point, float] | None:
    """The point to make for, and how near is near enough. Objectives draw more than plain enemies."""
    here = vessel.pose.point
    options: list[tuple[float, Point, float]] = []
    hunted: list[str] = []
    for objective in battle.objectives:
        if isinstance(objective, Hold):
            options.append((0.5 * math.dist(here, objective.at), objective.at, objective.radius * 0.5))
        elif isinstance(objective, Slay) and (monster := state.hazards.get(objective.monster)):
            options.append((0.5 * math.dist(here, monster.at), monster.at, _FIGHTING_RANGE + 2))
        elif isinstance(objective, Sink) and objective.fleet == vessel.fleet:
            hunted.append(objective.unit)
        elif isinstance(objective, Escort):
            hunted += objective.units
    for other in state.afloat():
        if other.fleet != vessel.fleet:
            pull = 0.6 if other.unit in hunted else 1.0
            options.append((pull * math.dist(here, other.pose[:2]), other.pose.point, _FIGHTING_RANGE))
    return min(options)[1:] if options else None


def distances(battle: Battle, vessel: Vessel, goal: Point | Edge, x: Floats, y: Floats) -> Floats:
    """By water, which in sight of the goal is as the crow flies."""
    beam = battle.ships[vessel.id].beam
    if isinstance(goal, str) or battle.land.touches(Capsule(*vessel.pose.point, *goal, beam)):
        return pilot_of(battle.sea).by_water(goal, beam, x, y)
    return np.asarray(np.hypot(x - goal[0], y - goal[1]))


def goal_scores(
    survey: Survey, mine: list[Vessel], style: Style, x: Floats, y: Floats, heading: Floats
) -> Floats:
    """Progress towards the unit's goal, room to sail on, and any area that it helps to hold."""
    battle, state, lead = survey.battle, survey.state, mine[0]
    ship, sea = battle.ships[lead.id], battle.sea
    points = ship.points * len(mine)
    pilot = pilot_of(sea)
    # A pose is judged also by a point ahead of its bow, since that is where the next move goes.
    run = np.array([[0], [ship.length / 2 + lead.speed * 0.3]], np.float32)
    px, py = x[:, 0] + run * np.sin(heading[:, 0]), y[:, 0] - run * np.cos(heading[:, 0])
    room = np.minimum(np.minimum(px[1], sea.width - px[1]), np.minimum(py[1], sea.height - py[1]))
    score = np.zeros(len(x), np.float32)
    if escort := escort_of(battle, lead):
        left = distances(battle, lead, escort.edge, px, py)
        there = left[0] < battle.numbers.escape_range + ship.length / 2 - 0.5
        prize = prize_of(battle, lead) * len(mine)
        score += style.duty * prize * (0.5 * there - 0.035 * (left[0] * 0.7 + left[1] * 0.3))
        room = np.where(there, 9, room)
    elif style.habit == "wait" and float(survey.harm.max()) < 1:
        return np.asarray(-np.hypot(x[:, 0] - lead.pose.x, y[:, 0] - lead.pose.y))
    elif destination := _destination(battle, state, lead):
        goal, enough = destination
        left = np.maximum(distances(battle, lead, goal, px, py) - enough, 0)
        # The later it gets, the less a unit may hang back.
        drive = style.drive * points / 10 * (1 + 2 * state.round / battle.rounds)
        score -= drive * (left[0] * 0.7 + np.minimum(left[1], left[0] + 2 * run[1]) * 0.3)
    if pilot.has_land:
        room = np.minimum(room, pilot.read(pilot.shore, px[1], py[1]))
    score -= (room < ship.beam / 2) * np.float32(0.04 * points)
    for hold in battle.objectives:
        if isinstance(hold, Hold):
            inside = (np.hypot(x - hold.at[0], y - hold.at[1]) < hold.radius - 0.01).sum(1) * ship.points
            score += (
                style.duty
                * hold.points
                * hold_share(hold_lead(battle, state, hold, lead.fleet, mine) + inside)
            )
    return score
