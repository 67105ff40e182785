"""A fleet as it is being built, by a player or by the computer."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from pydantic import TypeAdapter

from game.ai.drafting import draft_fleet, finish_fleet
from game.ai.naming import PEOPLES, classes_of, name_fleet, name_units, people_of
from game.files.scenario.catalogue import fleet_limits, ship_classes
from game.files.values import Line
from game.model.inputs import IllegalInput
from game.model.ships import FleetLimits, ShipClass
from game.rules.fleet_lists import FLAGSHIP_FROM, FleetList, Recruit, limits_at, refusal

#: The share of a budget that a computer's fleet spends, if any people's can.
_FULL = 0.92
_LINE: TypeAdapter[str] = TypeAdapter(Line)


def computer_fleet(budget: int, rng: Random, *, unlike: Iterable[Recruit] = ()) -> FleetList:
    """A named fleet of one people, which shares no name with the units it is `unlike`, nor a people if it
    can. Raises IllegalInput if the budget buys nothing."""
    others = list(unlike)
    met = {people_of(unit.ship) for unit in others}
    # Or else every small fleet would be a flagship alone.
    led = budget >= FLAGSHIP_FROM or rng.random() < 0.5
    classes, drafts = [ship for ship in ship_classes().values() if led or ship.role != "flagship"], []
    for people in sorted(PEOPLES, key=lambda each: (each in met, rng.random())):
        ships = draft_fleet(classes_of(people, classes), budget, fleet_limits(), rng)
        names = name_units(ships, rng, (unit.name for unit in others))
        drafts.append(FleetList(name_fleet(people, rng), tuple(map(Recruit, names, ships)), budget))
    best = max(drafts, key=lambda each: min(each.points, _FULL * budget))
    if not best.units:
        raise IllegalInput(f"No ship can be had for {budget} points.")
    return best


class FleetDraft:
    """Changes that the limits forbid raise IllegalInput. `path` is the file that it is saved in."""

    def __init__(self, fleet: FleetList, rng: Random, path: Path | None = None) -> None:
        self.fleet, self.path, self._rng = fleet, path, rng
        self._saved = fleet if path else None

    @property
    def limits(self) -> FleetLimits:
        return limits_at(fleet_limits(), self.fleet.budget)

    @property
    def unsaved(self) -> bool:
        return bool(self.fleet.units) and self.fleet != self._saved

    def set_name(self, name: str) -> None:
        self.fleet = replace(self.fleet, name=name)

    def set_budget(self, budget: int) -> None:
        self.fleet = replace(self.fleet, budget=budget)

    def rename(self, index: int, name: str) -> None:
        units = (unit.named(name) if place == index else unit for place, unit in enumerate(self.fleet.units))
        self.fleet = replace(self.fleet, units=tuple(units))

    def add(self, ship: ShipClass) -> int:
        """Returns its place in the list, where the flagship comes first."""
        units = list(self.fleet.units)
        if reason := refusal(self.limits, self.fleet.ships, ship):
            raise IllegalInput(reason)
        (name,) = name_units([ship], self._rng, (unit.name for unit in units))
        place = 0 if ship.role == "flagship" else len(units)
        units.insert(place, Recruit(name, ship))
        name = self.fleet.name or name_fleet(people_of(ship), self._rng)
        self.fleet = replace(self.fleet, name=name, units=tuple(units))
        return place

    def remove(self, index: int) -> None:
        self.fleet = replace(self.fleet, units=self.fleet.units[:index] + self.fleet.units[index + 1 :])

    def finish(self, people: str) -> None:
        """Spend what is left on one people's ships, and then on any."""
        before, classes = self.fleet, list(ship_classes().values())
        for offered in (classes_of(people, classes), classes):
            for ship in finish_fleet(self.fleet.ships, offered, before.budget, fleet_limits(), self._rng):
                self.add(ship)
            if self.fleet != before:
                return
        raise IllegalInput("The points that are left would buy no ship.")

    def tidied(self) -> FleetList:
        """As a file would give it back: a name that has been emptied becomes its class's."""
        units = tuple(
            unit.named(_LINE.validate_python(unit.name) or unit.ship.name) for unit in self.fleet.units
        )
        return replace(self.fleet, name=_LINE.validate_python(self.fleet.name) or "Fleet", units=units)

    def save(self, *, copy: bool = False) -> Path:
        """With `copy`, as a new file, which is the one that it is saved in from then on. Raises FileError."""
        from game.files.fleet.writing import save_fleet  # tomlkit is slow to import

        fleet = self.tidied()
        self.path = save_fleet(fleet, self.path, copy=copy)
        self.fleet = self._saved = fleet
        return self.path
