"""Lessons as they are written in assets/lessons."""

import tomllib
from dataclasses import dataclass, replace
from typing import Any

from game.data import ASSETS
from game.files.scenario.catalogue import naval_numbers
from game.geometry.pose import Point
from game.model.numbers import SHOTS, HouseRules, Shot
from game.story.figures import figures
from game.ui.widgets.player_keys import KEY

FOLDER = ASSETS / "lessons"


@dataclass(frozen=True, slots=True)
class Lure:
    """A second ring, which looks like the right one. `why` is said to a player who sails there."""

    at: Point
    why: str


@dataclass(frozen=True, slots=True)
class Order:
    """One thing to do, written as "nominate widow crows", "activate widow", "move 18 12" or "fire"."""

    verb: str
    words: tuple[str, ...]
    #: False for the enemy's, which the lesson plays.
    yours: bool
    shot: Shot = "round"
    lure: Lure | None = None

    @property
    def moves(self) -> bool:
        return self.verb in ("move", "warp")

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
    #: Its words count dice and hits, so a move that would change any volley is refused.
    exact: bool = False

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(order for step in self.steps for order in step.orders)


@dataclass(frozen=True, slots=True)
class Lesson:
    id: str
    title: str
    summary: str
    #: For the menu: "boat", "bag", "die", "wind" or a cube's colour.
    picture: str
    exercises: tuple[Exercise, ...]
    #: Said at the end, if the last step is something to do.
    close: str = ""
    #: A newcomer needs it before a first battle.
    essential: bool = False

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


def _step(
    say: str,
    you: tuple[str, ...] = (),
    enemy: tuple[str, ...] = (),
    lure: dict[str, Any] | None = None,
    **rest: Any,
) -> Step:
    other_ring = Lure(tuple(lure["at"]), lure["why"]) if lure else None
    orders = *(_order(text, True, other_ring) for text in you), *(_order(text, False) for text in enemy)
    return Step(say.format(key=KEY, **figures(naval_numbers(), HouseRules())), orders, **rest)


def _order(text: str, yours: bool, lure: Lure | None = None) -> Order:
    verb, *words = text.split()
    shot = next((shot for shot in SHOTS if shot in words), SHOTS[0])
    order = Order(verb, tuple(word for word in words if word != shot), yours, shot)
    return replace(order, lure=lure) if order.moves else order
