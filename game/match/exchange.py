"""What changes, and what stays, when a scenario's fleet gives its place to another."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.files.scenario.building_fleets import RESERVED, fresh_id
from game.files.scenario.catalogue import ship_classes
from game.model.battle import Battle, Escort, Objective, Sink
from game.model.ships import Unit
from game.rules.fleet_lists import FleetList, cost


@dataclass(frozen=True, slots=True)
class Vacancy:
    """A fleet's place in a scenario."""

    fleet: str
    #: Forts, reinforcements, and the ships that objectives name, but for the `flagship`.
    staying: tuple[Unit, ...]
    leaving: tuple[Unit, ...]
    #: The flagship that an objective names, whose part the new one takes.
    flagship: Unit | None
    #: The round in which the fleet's first ships are on the table.
    arrives: int

    @property
    def budget(self) -> int:
        return cost([unit.ship for unit in self.leaving])


def vacancy(scenario: Battle, fleet: str) -> Vacancy:
    units = scenario.fleet(fleet).units
    named = {goal.unit for goal in scenario.objectives if isinstance(goal, Sink)}
    named |= {unit for goal in scenario.objectives if isinstance(goal, Escort) for unit in goal.units}
    afloat = [unit for unit in units if not unit.ship.anchored]
    arrives = min(unit.arrives for unit in afloat or units)
    first = [unit for unit in afloat if unit.arrives == arrives]
    flagship = next((unit for unit in first if unit.id in named and unit.ship.role == "flagship"), None)
    leaving = tuple(unit for unit in first if unit.id not in named or unit is flagship)
    return Vacancy(fleet, tuple(unit for unit in units if unit not in leaving), leaving, flagship, arrives)


def enlisted(place: Vacancy, chosen: FleetList, taken: set[str]) -> list[Unit]:
    """A list's units, with ids that are not `taken`."""
    ids, units = {*taken, *RESERVED}, []
    for each in chosen.units:
        unit = each.id if each.id and each.id not in ids else fresh_id(each.name, place.fleet, ids)
        ids.add(unit)
        units.append(Unit(unit, each.name, place.fleet, each.ship, arrives=max(each.arrives, place.arrives)))
    if place.flagship:
        # A scenario that toughens a hunted flagship is balanced on it.
        was, heir = place.flagship.ship, leader(units)
        extra = max(0, was.hull - ship_classes().get(was.id, was).hull)
        units[units.index(heir)] = replace(
            heir, ship=replace(heir.ship, hull=min(200, heir.ship.hull + extra))
        )
    return units


def leader(units: list[Unit]) -> Unit:
    """The flagship or, without one, the dearest unit."""
    return max(units, key=lambda unit: (unit.ship.role == "flagship", cost([unit.ship])))


def with_heirs(battle: Battle, scenario: Battle, heirs: Mapping[str, Unit]) -> Battle:
    """`battle` with the scenario's objectives and words, where each heir stands for the unit of its key."""

    def now(unit: str) -> str:
        return heirs[unit].id if unit in heirs else unit

    def followed(goal: Objective) -> Objective:
        if isinstance(goal, Escort):
            return replace(goal, units=tuple(map(now, goal.units)))
        return replace(goal, unit=now(goal.unit)) if isinstance(goal, Sink) else goal

    names = {scenario.units[unit].name: heir.name for unit, heir in heirs.items()}

    def retold(words: str) -> str:
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
        return re.sub(pattern, lambda found: names[found[0]], words) if names else words

    goals = tuple(map(followed, scenario.objectives))
    return replace(
        battle, objectives=goals, briefing=retold(scenario.briefing), summary=retold(scenario.summary)
    )
