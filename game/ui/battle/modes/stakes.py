"""What each ready unit gains by acting now, and risks by waiting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.engine.advance import ready_enemies
from game.engine.danger.risk import Risk, risk_of, threats_by, threats_to
from game.engine.danger.threats import Threat
from game.model.battle import Battle
from game.model.state import State


@dataclass(frozen=True, slots=True)
class Prospect:
    unit: str
    best: Threat | None
    risk: Risk


def prospects(battle: Battle, state: State, units: Sequence[str]) -> Iterator[Prospect | None]:
    """With a None for each step of the search."""
    for unit in units:
        enemies = ready_enemies(battle, state, battle.units[unit].fleet)
        attacks: list[Threat] = []
        threats: list[Threat] = []
        for found, search in (
            (attacks, threats_by(battle, state, unit)),
            (threats, threats_to(battle, state, unit, enemies)),
        ):
            for each in search:
                found += [each] if each else []
                yield None
        yield Prospect(
            unit, max(attacks, key=lambda each: each.losses.expected, default=None), risk_of(threats)
        )
