"""A battle's events, and how to pick one with six-sided dice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, product

from game.engine.step import opening
from game.model.battle import Battle
from game.model.state import Hazard
from game.rules.sea_events import SEA_EVENTS
from game.story.rulebook import Rule, rule


@dataclass(frozen=True, slots=True)
class DieTable:
    """A roll is the dice read in order as digits. `rows` has each entry's rolls, and `again` the rest."""

    dice: int
    rows: dict[str, tuple[str, ...]]
    again: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SeaPaper:
    table: DieTable
    #: On the table from the start.
    present: tuple[Hazard, ...]
    #: Of those and of the table's events, by kind.
    rules: dict[str, Rule]
    #: The kinds that put something on the sea; of those, the ones that wait a round, and the monsters.
    placed: tuple[str, ...]
    dangers: tuple[str, ...]
    monsters: tuple[str, ...]


def die_table(entries: Sequence[str]) -> DieTable:
    """Each entry is exactly as likely as any other, so one that is listed twice has twice the rolls.

    >>> die_table(["fog", "gale"]).rows
    {'fog': ('1', '2', '3'), 'gale': ('4', '5', '6')}
    """
    weights = Counter(entries)
    if len(weights) < 2:
        return DieTable(0, dict.fromkeys(weights, ()), ())
    dice = next(dice for dice in count(1) if 6**dice >= len(entries))
    rolls = map("".join, product("123456", repeat=dice))
    each = 6**dice // len(entries)
    rows = {name: tuple(next(rolls) for _ in range(each * weight)) for name, weight in weights.items()}
    return DieTable(dice, rows, tuple(rolls))


def _drawable(battle: Battle) -> tuple[str, ...]:
    return battle.sea.possible_events if battle.rules.special_cubes else ()


def kinds_in(battle: Battle) -> tuple[str, ...]:
    """The events that can be drawn, and those that the scenario starts with."""
    return tuple(dict.fromkeys((*_drawable(battle), *(each.kind for each in battle.sea.presences))))


def events_of(battle: Battle) -> SeaPaper:
    kinds, numbers = kinds_in(battle), battle.numbers.events
    placed = tuple(kind for kind in kinds if numbers[kind].radius)
    return SeaPaper(
        die_table(_drawable(battle)),
        tuple(opening(battle).hazards.values()),
        {kind: rule(kind, battle.numbers, battle.rules) for kind in kinds},
        placed,
        tuple(kind for kind in placed if SEA_EVENTS[kind].wakes),
        tuple(kind for kind in placed if SEA_EVENTS[kind].family == "monster"),
    )
