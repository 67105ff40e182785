"""A battle as the players are changing it. Every change either leaves a playable battle or is refused."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from game.files import limits
from game.files.fleet.reading import ready_made_list
from game.files.scenario.catalogue import ready_made_fleets
from game.files.scenario.crowding import why_no_room
from game.files.values import key_of
from game.geometry.pose import Pose
from game.match.exchange import enlisted, leader, vacancy, with_heirs
from game.model.battle import Battle, Sink
from game.model.inputs import IllegalInput
from game.model.ships import Colour, Fleet, Unit
from game.rules.deployment import DeploymentError, deploy, rearrange, zone_of
from game.rules.fleet_lists import FleetList
from game.story.words import sentence


def _poses(battle: Battle) -> dict[str, Pose]:
    return {unit.id: unit.berths[0].pose for unit in battle.units.values()}


def _recoloured(name: str, was: Colour, now: Colour) -> str:
    """A fleet that is named for its colour follows it."""
    first, space, rest = name.partition(" ")
    return now.title() + space + rest if first == was.title() else name


def _checked(battle: Battle) -> Battle:
    last = max(battle.units.values(), key=lambda unit: unit.arrives)
    if last.arrives > battle.rounds:
        raise IllegalInput(
            f"{last.name} will arrive in round {last.arrives}, so the battle cannot end sooner."
        )
    if len(battle.teams) < 2:
        raise IllegalInput("That would put every fleet in one team, and leave no enemy.")
    for goal in battle.objectives:
        if isinstance(goal, Sink) and not battle.hostile(goal.fleet, owner := battle.units[goal.unit].fleet):
            hunter, quarry = battle.name_of(goal.fleet), battle.name_of(goal.unit)
            raise IllegalInput(
                f"{hunter} must sink {quarry}, and so cannot side with {battle.name_of(owner)}."
            )
    return battle


class Plan:
    """Changes that cannot be made raise IllegalInput."""

    def __init__(self, scenario: Battle) -> None:
        self.scenario = self.battle = scenario
        self.ready_made: dict[str, str] = {}
        """The ready-made fleet that stands in for a fleet of the scenario, by that fleet's id."""
        self.lists: dict[str, FleetList] = {}
        """Likewise every list that stands in, ready-made or built."""
        self.vacancies = {fleet.id: vacancy(scenario, fleet.id) for fleet in scenario.fleets}
        self._heirs: dict[str, str] = {}

    def change(self, key: str, value: Any) -> None:
        """Change what does not bear on where ships stand: the sequencer, the rules or the rounds."""
        self.battle = _checked(replace(self.battle, **{key: value}))

    def set_colour(self, fleet: str, colour: Colour) -> None:
        """Give a fleet a colour, changing colours with any fleet that has it."""
        was = self.battle.fleet(fleet).colour
        swap = {was: colour, colour: was}
        fleets = (
            replace(each, colour=now, name=_recoloured(each.name, each.colour, now))
            for each in self.battle.fleets
            for now in (swap.get(each.colour, each.colour),)
        )
        self.change("fleets", tuple(fleets))

    def ally(self, fleet: str, other: str) -> None:
        """Put a fleet in another's team or, with no `other`, leave it to fight alone."""
        teams = {each.id: each.team for each in self.battle.fleets}
        if other:
            taken = {key_of(team) for team in teams.values()}
            fresh = next(name for n in count(1) if key_of(name := f"Team {n}") not in taken)
            teams[other] = teams[other] or fresh
        teams[fleet] = teams[other] if other else ""
        members = Counter(teams.values())
        fleets = (
            replace(each, team=teams[each.id] if members[teams[each.id]] > 1 else "")
            for each in self.battle.fleets
        )
        self.change("fleets", tuple(fleets))

    def rename(self, subject: str, name: str) -> None:
        """Rename a fleet or a unit."""
        fleets = []
        for fleet in self.battle.fleets:
            units = tuple(replace(unit, name=name) if unit.id == subject else unit for unit in fleet.units)
            fleets.append(replace(fleet, name=name if fleet.id == subject else fleet.name, units=units))
        self._deploy({fleet.id: fleet for fleet in fleets}, _poses(self.battle))

    def nameless(self) -> str:
        """A fleet or unit whose name has been emptied, if there is one."""
        subjects: list[Fleet | Unit] = [*self.battle.fleets, *self.battle.units.values()]
        return next((each.id for each in subjects if not each.name.strip()), "")

    def use_fleet(self, fleet: str, key: str) -> None:
        """Give a fleet the ships of a ready-made one or, with no `key`, the scenario's own again."""
        now, first = self.battle.fleet(fleet), self.scenario.fleet(fleet)
        chosen = ready_made_list(key) if key else None
        # A fleet that goes by the name of its ships takes the name of the new ones.
        name = chosen.name if chosen else _recoloured(first.name, first.colour, now.colour)
        given = {each.name for each in ready_made_fleets().values()}
        given |= {each.name for each in self.lists.values()}
        follows = now.name in given and all(name != each.name for each in self.battle.fleets)
        self._exchange(fleet, chosen, name if follows else now.name)
        self.ready_made[fleet] = key

    def use_list(self, fleet: str, chosen: FleetList) -> None:
        """Give a fleet a list's name and ships, whatever they cost. Its `Vacancy` says which ships stay."""
        self._exchange(fleet, chosen, chosen.name)
        self.ready_made.pop(fleet, None)

    def _exchange(self, fleet: str, chosen: FleetList | None, name: str) -> None:
        place, units = self.vacancies[fleet], list(self.scenario.fleet(fleet).units)
        before = self.lists, self._heirs
        lists = {each: made for each, made in self.lists.items() if each != fleet}
        heirs = self._heirs | ({place.flagship.id: place.flagship.id} if place.flagship else {})
        others = [unit for unit in self.battle.units.values() if unit.fleet != fleet]
        if chosen:
            # The scenario's own ships may come back, so their ids stay theirs.
            reserved = [unit for unit in self.scenario.units.values() if unit not in place.leaving]
            taken = {each.id for each in others + reserved} | {each.id for each in self.battle.fleets}
            units, lists[fleet] = enlisted(place, chosen, taken), chosen
            heirs |= {place.flagship.id: leader(units).id} if place.flagship else {}
            units += [self.battle.units[unit.id] for unit in place.staying]
        if (vessels := sum(unit.ship.vessels for unit in others + units)) > limits.VESSELS:
            raise IllegalInput(f"That makes {vessels} vessels, and the limit is {limits.VESSELS}.")
        self.lists, self._heirs = lists, heirs
        try:
            self._redeploy({fleet: replace(self.battle.fleet(fleet), name=name, units=tuple(units))})
        except IllegalInput:
            self.lists, self._heirs = before
            raise

    def set_zone(self, fleet: str, zone: str) -> None:
        """Move a fleet to a zone, changing places with any fleet that is there."""
        mover = self.battle.fleet(fleet)
        others = {each.id: replace(each, zone=mover.zone) for each in self.battle.fleets if each.zone == zone}
        self._redeploy(others | {fleet: replace(mover, zone=zone)})

    def set_initiative(self, zone: str) -> None:
        """Mark the zone that carries the initiative; with none, it is rolled for."""
        self.change("zones", tuple(replace(each, initiative=each.id == zone) for each in self.battle.zones))

    def _is_fixture(self, unit: Unit) -> bool:
        """Whether the scenario has anchored it ashore or outside its zone, where it then always stands."""
        first = self.scenario.units.get(unit.id)
        if first is None or (first.fleet, first.ship) != (unit.fleet, unit.ship) or not unit.ship.anchored:
            return False
        (left, top, right, bottom), (x, y, _) = zone_of(self.scenario, unit.fleet).area, first.berths[0].pose
        return "ashore" in unit.ship.traits or not (left <= x <= right and top <= y <= bottom)

    def place(self, unit: str, pose: Pose) -> None:
        if self._is_fixture(self.battle.units[unit]):
            raise IllegalInput(f"{self.battle.name_of(unit)} must stay where the scenario anchors it.")
        self.battle = rearrange(self.battle, unit, pose)

    def draw_up(self) -> None:
        """Undo all rearranging."""
        self._deploy({}, self._as_in_scenario(self.battle.fleets))

    def _as_in_scenario(self, fleets: tuple[Fleet, ...]) -> dict[str, Pose]:
        """The scenario's places, for fixtures and for the fleets that have its ships and its zone."""
        poses = {
            unit.id: self.scenario.units[unit.id].berths[0].pose
            for fleet in fleets
            for unit in fleet.units
            if self._is_fixture(unit)
        }
        for fleet in fleets:
            first = self.scenario.fleet(fleet.id)
            if (fleet.zone, [u.ship for u in fleet.units]) == (first.zone, [u.ship for u in first.units]):
                poses |= {
                    now.id: was.berths[0].pose for now, was in zip(fleet.units, first.units, strict=True)
                }
            elif fleet.zone == first.zone:
                poses |= {unit.id: unit.berths[0].pose for unit in self.vacancies[fleet.id].staying}
        return poses

    def _redeploy(self, fleets: Mapping[str, Fleet]) -> None:
        """Draw up the fleets that differ from now, and leave the rest where they stand."""
        moved = tuple(fleet for fleet in fleets.values() if fleet not in self.battle.fleets)
        staying = {
            u: p
            for u, p in _poses(self.battle).items()
            if all(self.battle.units[u].fleet != f.id for f in moved)
        }
        self._deploy(fleets, staying | self._as_in_scenario(moved))

    def _deploy(self, fleets: Mapping[str, Fleet], placed: Mapping[str, Pose]) -> None:
        changed = tuple(fleets.get(each.id, each) for each in self.battle.fleets)
        battle = replace(self.battle, fleets=changed)
        if self._heirs:
            heirs = {was: battle.units[now] for was, now in self._heirs.items()}
            battle = with_heirs(battle, self.scenario, heirs)
        try:
            self.battle = _checked(deploy(battle, placed, self.lists))
        except DeploymentError as error:
            fleet, unit, reason = error.problems[0]
            if fleet and not unit:
                reason, _ = why_no_room(battle, placed, fleet, reason)
            raise IllegalInput(sentence(f"{reason}.")) from None
