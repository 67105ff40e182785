"""Steering each vessel of a squadron to its own best place."""

import math

import numpy as np

from game.ai.courses import Courses
from game.ai.obstacles import spine_distance
from game.ai.orders import OrderPlan, Planner
from game.ai.seamanship import Seamanship
from game.geometry.pose import Pose
from game.model.inputs import Course, IllegalInput, Move
from game.rules.movement import sail

# The share of its fire that a vessel too far from its command ship keeps.
_STRAGGLER = 0.6


def scattered(planner: Planner, wanted: int) -> list[OrderPlan]:
    """Plans in which each vessel in turn takes the best pose that its mates have left it."""
    if len(planner.mine) < 2:
        return []
    battle, state = planner.battle, planner.state
    options = []
    for vessel in planner.mine:
        judge = Seamanship(planner.survey, [vessel], planner.style)
        courses = Courses(battle, state, vessel, judge)
        x, y, heading = (part[None] for part in courses.poses)
        fire = judge.gunnery(x, y, heading) * planner.fires_after
        options.append((courses, judge.position(x, y, heading) + courses.extras, fire))

    plans = []
    lead_scores = options[0][1] + options[0][2]
    for _ in range(wanted):
        ends: list[Pose] = []
        orders: list[Course] = []
        try:
            for courses, position, fire in options:
                scores = _beside(planner, courses, ends, position, fire) if ends else lead_scores
                orders.append(courses.course(int(scores.argmax())))
                ends.append(sail(battle, state, orders[-1]).end)
            plans.append(planner.weigh(Move(tuple(orders))))
        except IllegalInput:
            pass
        x, y, _ = options[0][0].poses
        best = lead_scores.argmax()
        lead_scores = np.where(np.hypot(x - x[best], y - y[best]) < 2, -np.inf, lead_scores)
    return plans


def _beside(
    planner: Planner, courses: Courses, mates: list[Pose], position: np.ndarray, fire: np.ndarray
) -> np.ndarray:
    """A follower's scores, given where its command ship and earlier mates end."""
    x, y, heading = courses.poses
    spine, radius = planner.judge.spine, planner.judge.radius
    straggles = np.hypot(x - mates[0].x, y - mates[0].y) > planner.battle.numbers.command_range - 0.05
    scores = position + fire * np.where(straggles, _STRAGGLER, 1) - 0.1 * straggles
    for mate in mates:
        for end in (-spine, 0, spine):
            px, py = x + end * np.sin(heading), y - end * np.cos(heading)
            away = spine_distance(px, py, mate.x, mate.y, np.array(math.radians(mate.heading)), spine)
            scores = np.where(away < 2 * radius + 0.15, -np.inf, scores)
    return np.asarray(scores)
