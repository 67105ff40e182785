"""Where a unit should be heading, and what the objectives pay for a pose."""

import math
from collections.abc import Iterator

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


def hold_leads(survey: Survey, fleet: str, without: list[Vessel]) -> list[float]:
    """In each area, a side's lead over its best rival, counting ready vessels that could get in as half."""
    battle, marks, absent = survey.battle, survey.state.turn.marks, {vessel.id for vessel in without}
    points = {team: [0.0] * len(survey.ledger.holds) for team in battle.teams}
    for vessel, _, areas in survey.entries:
        if areas and vessel.id not in absent:
            totals, weight = points[battle.team_of[vessel.fleet]], battle.ships[vessel.id].points
            for index, inside in areas:
                totals[index] += weight if inside else 0.5 * weight * (vessel.unit not in marks)
    ours = points.pop(battle.team_of[fleet])
    return [own - max(rivals) for own, *rivals in zip(ours, *points.values(), strict=True)]


def escort_of(battle: Battle, vessel: Vessel) -> Escort | None:
    return next((e for e in battle.objectives if isinstance(e, Escort) and vessel.unit in e.units), None)


def exit_of(battle: Battle, vessel: Vessel, escort: Escort) -> Goal:
    return Goal(escort.edge, battle.numbers.escape_range + battle.ships[vessel.id].length / 2 - 0.5)


def _goals(
    battle: Battle, state: State, mine: list[Vessel], leads: Iterator[float]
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
            ahead = next(leads)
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
    least, nearest = math.inf, None
    for other in state.afloat():
        strength[other.fleet in team] += battle.ships[other.id].points
        if other.fleet not in team:
            far = math.dist(here, other.pose[:2]) * (0.5 if other.unit in hunted else 1.0)
            if far < least:
                least, nearest = far, other
    if nearest:
        lobs = "lob" in ship.traits
        # A fort's own shore is no obstacle to seeing it.
        hidden = lobs or "ashore" in battle.ships[nearest.id].traits
        yield least, Goal(nearest.pose.point, lobbing if lobs else fighting, hidden)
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
        holds = survey.ledger.holds
        leads = hold_leads(survey, lead.fleet, mine) if holds else []
        self._leads = np.array(leads)[:, None]
        areas = [
            (*hold.at, hold.radius, hold.radius - 0.01, ahead)
            for hold, ahead in zip(holds, leads, strict=True)
        ]
        self._areas = np.array(areas, np.float32).reshape(-1, 5).T[..., None]
        self._duties = np.array([style.duty * hold.points for hold in holds])[:, None]
        self._routes = routes_of(pilot_of(battle), handling_of(battle.ships[lead.id]))
        if self._escort:
            self._goal: Goal | None = exit_of(battle, lead, self._escort)
        else:
            goals = _goals(battle, state, mine, iter(leads))
            self._goal = min(goals, key=lambda each: each[0], default=(0, None))[1]

    def scores(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """Progress towards its goal, room to sail on, and any area that it helps to hold."""
        battle, state, style, lead = self._battle, self._state, self._style, self._mine[0]
        ship = battle.ships[lead.id]
        points, pose = ship.points * len(self._mine), (x[0], y[0], np.degrees(heading[0]))
        score = -style.offing * points * self._routes.trouble.take(self._routes.index(*pose))
        if self._goal and self._escort:
            left = sailing_to(battle, state, lead, self._goal, *pose)
            prize = style.duty * prize_of(battle, lead) * len(self._mine)
            score = np.where(self._leaves(self._escort, *pose), 0.5 * prize, score - 0.055 * prize * left)
        elif self._waits:
            berth = battle.units[lead.unit].berths[0].pose
            return np.asarray(score - np.hypot(x[0] - berth.x, y[0] - berth.y))
        elif self._goal:
            # The later it gets, the less a unit may hang back.
            drive = style.drive * points / 10 * (1 + 2 * state.round / battle.rounds)
            score -= drive * sailing_to(battle, state, lead, self._goal, *pose)
        if len(self._leads):
            self._add_areas(score, x, y, pose[2])
        return np.asarray(score, np.float32)

    def _add_areas(self, score: Floats, x: Floats, y: Floats, degrees: Floats) -> None:
        """Arrays are [area, pose]."""
        battle, ship = self._battle, self._battle.ships[self._mine[0].id]
        at_x, at_y, _, within, leads = self._areas
        dx, dy = at_x[:, None] - x, at_y[:, None] - y
        inside = (np.hypot(dx, dy) < within[:, None]).sum(1) * ship.points
        gains = [self._duties * hold_share(self._leads + inside)]
        if battle.numbers.way and self._state.round < battle.rounds:
            staying = self._can_stay(dx[:, 0], dy[:, 0], degrees) * (ship.points * len(self._mine))
            gains.append((self._duties * _NEXT_ROUND).astype(np.float32) * hold_share(leads + staying))
        for area in range(len(leads)):
            for gain in gains:
                score += gain[area]

    def _can_stay(self, dx: Floats, dy: Floats, degrees: Floats) -> Floats:
        """From 0 to 1: how well it could circle inside each area, since it cannot stop."""
        radius, angle = self._battle.ships[self._mine[0].id].turn_radius, np.radians(degrees)
        sin, cos = np.sin(angle), np.cos(angle)
        ahead, aside = dx * sin - dy * cos, np.abs(dx * cos + dy * sin)
        outside = np.hypot(ahead, aside - radius) + radius - self._areas[2]
        return np.asarray(np.minimum(np.maximum(1 - outside / (2 * radius), 0), 1))

    def _leaves(self, escort: Escort, x: Floats, y: Floats, degrees: Floats) -> np.ndarray:
        ship = self._battle.ships[self._mine[0].id]
        away = pilot_of(self._battle).to_edge(escort.edge, x, y)
        along = np.abs((np.cos if escort.edge in "NS" else np.sin)(np.radians(degrees)))
        gap = away - along * (ship.length - ship.beam) / 2 - ship.beam / 2
        return np.asarray(gap < self._battle.numbers.escape_range - 0.01)
