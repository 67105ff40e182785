"""Allies and reinforcements in words."""

from game.model.battle import Battle
from game.model.ships import Unit
from game.model.state import State
from game.story.telling import team_name
from game.story.words import listed


def allies_of(battle: Battle, fleet: str) -> tuple[str, ...]:
    return tuple(each for each in battle.team_of[fleet] if each != fleet)


def alliances(battle: Battle) -> str:
    return " ".join(f"{team_name(battle, team)} are allies." for team in battle.teams if len(team) > 1)


def arrival_round(state: State, unit: Unit) -> int:
    """Of a unit still to come. One that found no room tries again each round."""
    return max(unit.arrives, state.round + 1)


def reinforcements(battle: Battle) -> str:
    waves: dict[tuple[int, str], list[str]] = {}
    for unit in sorted(battle.units.values(), key=lambda unit: unit.arrives):
        if unit.arrives > 1:
            waves.setdefault((unit.arrives, unit.fleet), []).append(battle.name_of(unit.id))
    return " ".join(
        f"Round {round} brings {listed(names)} to {battle.name_of(fleet)}."
        for (round, fleet), names in waves.items()
    )
