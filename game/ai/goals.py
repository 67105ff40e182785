"""Where a unit should be heading, and what the objectives pay for a pose."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from game.ai.distances import sailing_to
from game.ai.fan import Floats
from game.ai.pilot import pilot_of
from game.ai.routes import Goal, handling_of, routes_of
from game.ai.style import Style
from game.ai.survey import Survey
from game.ai.worth import prize_of
from game.model.battle import Battle, Escort, Hold, Sink, Slay
from game.model.state import State, Vessel

# The lead, in points of vessels, that makes an area about three times in four ours.
_HOLD_MARGIN = 7
_NEXT_ROUND = 0.6
#: How far off a mortar likes to lie, if its range allows.
_LOBBING_RANGE = 6 * 1.8


def hold_share(lead: Floats | float) -> Floats:
    """From -1 to 1: who is likely to score an area, by the lead in points inside it."""
    return np.asarray(np.tanh(lead / (2 * _HOLD_MARGIN)))


def hold_lead(battle: Battle, state: State, hold: Hold, fleet: str, without: list[Vessel]) -> float:
    """A side's lead over its best rival, counting ready vessels that could still get in as half."""
    points = dict.fromkeys(battle.teams, 0.0)
    for vessel in state.afloat():
        outside = math.dist(vessel.pose[:2], hold.at) - hold.radius
        if outside <= vessel.speed * 0.8 and all(vessel is not each for each in without):
            weight = 1.0 if outside <= 0 else 0.5 * (vessel.unit not in state.turn.marks)
            points[battle.team_of[vessel.fleet]] += weight * battle.ships[vessel.id].points
    return points.pop(battle.team_of[fleet]) - max(points.values())


def escort_of(battle: Battle, vessel: Vessel) -> Escort | None:
    return next((e for e in battle.objectives if isinstance(e, Escort) and vessel.unit in e.units), None)


def exit_of(battle: Battle, vessel: Vessel, escort: Escort) -> Goal:
    return Goal(escort.edge, battle.numbers.escape_range + battle.ships[vessel.id].length / 2 - 0.5)


def _goals(
    battle: Battle, state: State, mine: list[Vessel], leads: Mapping[Hold, float]
) -> Iterator[tuple[float, Goal]]:
    """What a unit might make for, each with how far off it seems. Objectives draw more than plain enemies."""
    lead, team = mine[0], battle.team_of[mine[0].fleet]
    here, ship = lead.pose.point, battle.ships[lead.id]
    numbers = battle.numbers
    # From centre to centre, so an inch more than the best range band.
    fighting = numbers.bands_to(numbers.shot_reach["round"])[0][0] + 1
    lobbing = min(max(_LOBBING_RANGE, numbers.lob_range[0] + 3), numbers.lob_range[1])
    hunted: list[str] = []
    for objective in battle.objectives:
        if isinstance(objective, Hold):
            # Water that is safely held, or hopeless, needs nobody more.
            ahead = leads[objective]
            spare = max(0.0, ahead - 3, (-ahead - ship.points * len(mine) - 7) / 2)
            far = 0.5 * math.dist(here, objective.at) + spare - objective.points
            yield far, Goal(objective.at, objective.radius * 0.7)
        elif isinstance(objective, Slay) and (monster := state.hazards.get(objective.monster)):
            yield 0.3 * math.dist(here, monster.at), Goal(monster.at, fighting + 1)
        elif isinstance(objective, Sink) and objective.fleet in team:
            hunted.append(objective.unit)
        elif isinstance(objective, Escort):
            hunted += objective.units
    strength = {True: 0, False: 0}
    for other in state.afloat():
        strength[other.fleet in team] += battle.ships[other.id].points
        if other.fleet not in team:
            far = math.dist(here, other.pose[:2]) * (0.5 if other.unit in hunted else 1.0)
            lobs = "lob" in ship.traits
            # A fort's own shore is no obstacle to seeing it.
            hidden = lobs or "ashore" in battle.ships[other.id].traits
            yield far, Goal(other.pose.point, lobbing if lobs else fighting, hidden)
    if strength[True] < 0.7 * strength[False]:
        # The weaker side falls back on the help that is coming.
        for other in state.vessels.values():
            if other.fate == "to_come" and other.fleet in team:
                yield 0.25 * math.dist(here, other.pose[:2]), Goal(other.pose.point, 2 * fighting)


class Purpose:
    """What a unit is trying to do in this activation."""

    def __init__(self, survey: Survey, mine: list[Vessel], style: Style) -> None:
        battle, state, lead = survey.battle, survey.state, mine[0]
        self._battle, self._state, self._mine, self._style = battle, state, mine, style
        self._escort = escort_of(battle, lead)
        self._waits = style.habit == "wait" and float(survey.harm.max()) < 1
        holds = (each for each in battle.objectives if isinstance(each, Hold))
        self._holds = [(hold, hold_lead(battle, state, hold, lead.fleet, mine)) for hold in holds]
        if self._escort:
            self._goal: Goal | None = exit_of(battle, lead, self._escort)
        else:
            goals = _goals(battle, state, mine, dict(self._holds))
            self._goal = min(goals, key=lambda each: each[0], default=(0, None))[1]

    def scores(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """Progress towards its goal, room to sail on, and any area that it helps to hold."""
        battle, state, style, lead = self._battle, self._state, self._style, self._mine[0]
        ship = battle.ships[lead.id]
        points, pose = ship.points * len(self._mine), (x[:, 0], y[:, 0], np.degrees(heading[:, 0]))
        routes = routes_of(pilot_of(battle.sea), handling_of(ship))
        score = -style.offing * points * routes.trouble[routes.index(*pose)]
        if self._goal and self._escort:
            left = sailing_to(battle, state, lead, self._goal, *pose)
            prize = style.duty * prize_of(battle, lead) * len(self._mine)
            score = np.where(self._leaves(self._escort, *pose), 0.5 * prize, score - 0.055 * prize * left)
        elif self._waits:
            berth = battle.units[lead.unit].berths[0].pose
            return np.asarray(score - np.hypot(x[:, 0] - berth.x, y[:, 0] - berth.y))
        elif self._goal:
            # The later it gets, the less a unit may hang back.
            drive = style.drive * points / 10 * (1 + 2 * state.round / battle.rounds)
            score -= drive * sailing_to(battle, state, lead, self._goal, *pose)
        for hold, ahead in self._holds:
            inside = (np.hypot(x - hold.at[0], y - hold.at[1]) < hold.radius - 0.01).sum(1) * ship.points
            score += style.duty * hold.points * hold_share(ahead + inside)
            if battle.numbers.way and state.round < battle.rounds:
                staying = self._can_stay(hold, *pose) * points
                score += style.duty * hold.points * _NEXT_ROUND * hold_share(ahead + staying)
        return np.asarray(score, np.float32)

    def _can_stay(self, hold: Hold, x: Floats, y: Floats, degrees: Floats) -> Floats:
        """From 0 to 1: how well it could circle inside, since it cannot stop."""
        radius, angle = self._battle.ships[self._mine[0].id].turn_radius, np.radians(degrees)
        dx, dy = hold.at[0] - x, hold.at[1] - y
        ahead, aside = (
            dx * np.sin(angle) - dy * np.cos(angle),
            np.abs(dx * np.cos(angle) + dy * np.sin(angle)),
        )
        outside = np.hypot(ahead, aside - radius) + radius - hold.radius
        return np.asarray(np.clip(1 - outside / (2 * radius), 0, 1))

    def _leaves(self, escort: Escort, x: Floats, y: Floats, degrees: Floats) -> np.ndarray:
        ship = self._battle.ships[self._mine[0].id]
        away = pilot_of(self._battle.sea).to_edge(escort.edge, x, y)
        along = np.abs((np.cos if escort.edge in "NS" else np.sin)(np.radians(degrees)))
        gap = away - along * (ship.length - ship.beam) / 2 - ship.beam / 2
        return np.asarray(gap < self._battle.numbers.escape_range - 0.01)
