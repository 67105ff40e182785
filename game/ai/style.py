"""How a bot weighs things."""

from dataclasses import dataclass
from typing import Literal

from game.model.numbers import SHOTS, Shot

#: A fixed habit in place of judgement, for measuring whether the rules reward one.
Habit = Literal["", "fewest", "most", "wait", "never_board"]


@dataclass(frozen=True)
class Style:
    #: Weights of return fire, of its own next volley, of marked dangers and of objectives.
    caution: float = 0.5
    ambition: float = 0.45
    dread: float = 1.0
    duty: float = 0.8
    #: How much a threat counts if it must wait for next round.
    later: float = 0.6
    #: What a unit of ten points gives for each inch nearer its goal.
    drive: float = 0.085
    #: What a unit gives, for each of its points, to keep moving, and to keep clear water ahead.
    way: float = 0.1
    offing: float = 0.08
    #: What waiting is worth to a unit, for each of its points: it sees where the enemy goes first.
    patience: float = 0.05
    #: What holding the initiative next round is worth.
    initiative: float = 2.5
    #: How finely it fans out its courses, and how many of the best it checks with the engine.
    fineness: int = 1
    checks: int = 3
    #: The spread of its errors in judging a course, in points.
    blur: float = 0.0
    #: When it steers, a shot worth this share of the best one seems as good.
    aim: float = 1.0
    boards: bool = True
    #: The shot that it fires, and the shot that it counts on when it compares courses.
    shots: tuple[Shot, ...] = SHOTS
    planned_shots: tuple[Shot, ...] = ("round",)
    #: It thinks of firing before it moves.
    cunning: bool = True
    habit: Habit = ""
