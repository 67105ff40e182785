"""Lessons as they are written in assets/lessons."""

import tomllib
from dataclasses import dataclass
from typing import Any

from game.data import ASSETS
from game.geometry.pose import Point

FOLDER = ASSETS / "lessons"


@dataclass(frozen=True, slots=True)
class Order:
    """One thing to do, written as "nominate widow crows", "activate widow", "move 18 12" or "fire"."""

    verb: str
    words: tuple[str, ...]
    #: False for the enemy's, which the lesson plays.
    yours: bool

    @property
    def spot(self) -> Point:
        return float(self.words[0]), float(self.words[1])


@dataclass(frozen=True, slots=True)
class Step:
    say: str
    orders: tuple[Order, ...] = ()
    #: The type of event that it interrupts; otherwise it waits until all have been shown.
    after: str = ""
    #: A control, a unit or a kind of hazard to point at while it is read.
    point: str = ""

    @property
    def reading(self) -> bool:
        """It asks nothing of the player but to go on."""
        return not any(order.yours for order in self.orders)


@dataclass(frozen=True, slots=True)
class Exercise:
    """Steps on one sea, with the cubes and dice that will come. Rounds before `round` pass idly."""

    sea: str
    steps: tuple[Step, ...]
    sequencer: str | None = None
    round: int = 1
    seed: int = 0
    cubes: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(order for step in self.steps for order in step.orders)


@dataclass(frozen=True, slots=True)
class Lesson:
    id: str
    title: str
    summary: str
    #: What it teaches: "naval", or a sequencer.
    system: str
    #: For the menu: "boat", "bag", "die" or a cube's colour.
    picture: str
    exercises: tuple[Exercise, ...]
    #: Said at the end, if the last step is something to do.
    close: str = ""

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for exercise in self.exercises for step in exercise.steps)


def load_lessons() -> tuple[Lesson, ...]:
    """In the order of their files' names, which start with a number."""
    lessons = []
    for path in sorted(FOLDER.glob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        exercises = tuple(_exercise(**each) for each in table.pop("exercises"))
        lessons.append(Lesson(path.stem.partition("-")[2], exercises=exercises, **table))
    return tuple(lessons)


def _exercise(steps: list[dict[str, Any]], **rest: Any) -> Exercise:
    frozen: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in rest.items()}
    return Exercise(steps=tuple(_step(**step) for step in steps), **frozen)


def _step(you: tuple[str, ...] = (), enemy: tuple[str, ...] = (), **rest: Any) -> Step:
    written = [(text.split(), yours) for texts, yours in ((you, True), (enemy, False)) for text in texts]
    return Step(orders=tuple(Order(verb, tuple(words), yours) for (verb, *words), yours in written), **rest)
