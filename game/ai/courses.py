"""One vessel's candidate courses on this table."""

import math

import numpy as np

from game.ai.fan import Fan, Floats, fan_of
from game.ai.seamanship import Seamanship
from game.ai.style import Style
from game.ai.worth import alongside, boarding_value, prize_of, share_lost
from game.engine.helm import course_to
from game.geometry.pose import Pose, to_world
from game.model.battle import Battle
from game.model.copying import changed
from game.model.inputs import Course
from game.model.state import State, Vessel
from game.rules.movement import Passage, allowance, may_warp, reef_dice, sail, turn_radius


def passage_value(battle: Battle, state: State, passage: Passage) -> float:
    """A ram's gain and a reef's cost."""

    def cost(vessel: Vessel, dice: int, needs: int) -> float:
        return prize_of(battle, vessel) * share_lost(dice, needs, vessel.hull, battle.ships[vessel.id].hull)

    numbers, value = battle.numbers, 0.0
    if passage.rams:
        value += cost(state.vessels[passage.stopped_by], numbers.ram_dice, numbers.ram_needs)
    if passage.reef:
        value -= cost(state.vessels[passage.vessel], reef_dice(battle, passage.vessel), numbers.reef_needs)
    return value


def idling_cost(judge: Seamanship) -> float:
    """A ship that has lost her way is slow to get anywhere again."""
    return judge.style.way * judge.ship.points * len(judge.mine) * bool(judge.battle.numbers.way)


def contact_value(battle: Battle, state: State, vessel: Vessel, foe: Vessel, style: Style) -> float:
    """Lying alongside an enemy, which gets away if it is still ready and would lose."""
    value = boarding_value(battle, state, vessel, foe)
    if value <= 0:
        return value
    return value * style.boards * (1.0 if foe.unit in state.turn.marks else 0.25)


class Courses:
    """One vessel's candidates: runs at enemies, its fan, and last of all staying put.

    `extras` is what each gains or costs on the way, and minus infinity where it is blocked.
    """

    def __init__(self, battle: Battle, state: State, vessel: Vessel, judge: Seamanship) -> None:
        numbers, start = battle.numbers, vessel.pose
        limit = allowance(battle, state, vessel.id)
        self._vessel = vessel
        self._fan: Fan = fan_of(
            turn_radius(battle, vessel),
            limit,
            numbers.way,
            numbers.warp_distance,
            numbers.warp_pivot,
            judge.style.fineness,
        )
        fan, angle = self._fan, math.radians(start.heading)
        x = start.x + fan.ahead * math.sin(angle) + fan.aside * math.cos(angle)
        y = start.y - fan.ahead * math.cos(angle) + fan.aside * math.sin(angle)
        heading = np.radians(fan.turn) + np.float32(angle)
        (blocked, crowded), reef = judge.blocked(x, y, heading), judge.on_reef(x, y)
        for flags in (blocked, reef):
            paths = flags[: len(fan.legs)].reshape(fan.paths, fan.steps)
            np.logical_or.accumulate(paths, 1, out=paths)
        sailed = len(fan.legs)
        blocked[:sailed] |= crowded[:sailed]
        blocked[: sailed : fan.steps] |= numbers.way > 0
        blocked[sailed:] |= not may_warp(battle, state, vessel)
        blocked[-1] = numbers.way > 0
        reef_cost = judge.worth * math.tanh(reef_dice(battle, vessel.id) / 2 / vessel.hull) * (not reef[-1])
        extras = np.where(blocked, -np.inf, -reef_cost * reef).astype(np.float32)

        extras[sailed:] -= idling_cost(judge)

        self._runs: list[Course] = []
        ends, gains = [], []
        for row in judge.gunners[judge.away[judge.gunners] < limit + judge.ship.length / 2 + 3].tolist():
            foe = judge.survey.vessels[row]
            boarding = contact_value(battle, state, vessel, foe, judge.style)
            if boarding > 0.2 or "ram" in judge.ship.traits:
                course = course_to(battle, state, vessel.id, foe.pose.point)
                passage = sail(battle, state, course)
                if passage.legs and alongside(battle, changed(vessel, pose=passage.end), foe):
                    self._runs.append(course)
                    ends.append((passage.end.x, passage.end.y, math.radians(passage.end.heading)))
                    gains.append(boarding + passage_value(battle, state, passage))
        self.poses: Floats = np.array([x, y, heading])
        self.extras: Floats = extras
        if ends:
            self.poses = np.concatenate([np.array(ends, np.float32).T, self.poses], 1)
            self.extras = np.concatenate([np.array(gains, np.float32), extras])

    def course(self, index: int) -> Course:
        if index < len(self._runs):
            return self._runs[index]
        fan, vessel, index = self._fan, self._vessel, index - len(self._runs)
        if index < len(fan.legs):
            return Course(vessel.id, fan.legs[index])
        end = to_world(vessel.pose, float(fan.ahead[index]), float(fan.aside[index]))
        return Course(vessel.id, warp=Pose(*end, (vessel.pose.heading + float(fan.turn[index])) % 360))
