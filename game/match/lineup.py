"""A table game's roster while it is being entered. Every change can be undone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, get_args

from game.files import limits
from game.model.battle import Battle
from game.model.inputs import IllegalInput
from game.model.numbers import HouseRules
from game.model.table import CubeColour, Roster, TableFleet, TableUnit, roster_of
from game.model.turn import HALF, SPECIAL
from game.story.rulebook import rule

COLOURS: tuple[CubeColour, ...] = get_args(CubeColour)
_UNDO_STEPS = 100


def is_stand_in(name: str, colour: str) -> bool:
    """Whether a name only tells the colour, as those do that nobody has typed."""
    first, _, rest = name.partition(" ")
    return first == colour.title() and (rest in ("army", "fleet") or rest.isdigit())


def own_units(fleet: TableFleet) -> list[TableUnit]:
    return [unit for unit in fleet.units if not is_stand_in(unit.name, fleet.colour)]


def _unused(roster: Roster, kind: str) -> Iterator[str]:
    return (f"{kind}{n}" for n in count(1) if f"{kind}{n}" not in roster.names)


def _stand_in(roster: Roster, colour: str) -> str:
    return f"{colour.title()} {'fleet' if roster.naval else 'army'}"


def _with_fleet(roster: Roster, fleet: TableFleet) -> Roster:
    return replace(roster, fleets=tuple(fleet if each.id == fleet.id else each for each in roster.fleets))


def _with_another_fleet(roster: Roster) -> Roster:
    colour = next(each for each in COLOURS if each not in roster.colours.values())
    ids = _unused(roster, "unit")
    units = (
        TableUnit(next(ids), f"{colour.title()} {n}", command) for n, command in enumerate((3, 2, 2, 1, 1), 1)
    )
    fleet = TableFleet(next(_unused(roster, "fleet")), _stand_in(roster, colour), colour, tuple(units))
    return replace(roster, fleets=(*roster.fleets, fleet))


def _painted(roster: Roster, cube: str, colour: CubeColour) -> Roster:
    """Names that only told the old colour follow it."""
    if cube == HALF:
        return replace(roster, half_colour=colour)
    if cube == SPECIAL:
        return replace(roster, special_colour=colour)
    fleet = next(each for each in roster.fleets if each.id == cube)

    def renamed(name: str) -> str:
        return f"{colour.title()} {name.partition(' ')[2]}" if is_stand_in(name, fleet.colour) else name

    units = tuple(replace(unit, name=renamed(unit.name)) for unit in fleet.units)
    return _with_fleet(roster, TableFleet(fleet.id, renamed(fleet.name), colour, units))


def _recoloured(roster: Roster, cube: str, colour: CubeColour) -> Roster:
    for other, theirs in roster.colours.items():
        if theirs == colour:
            return _painted(_painted(roster, other, roster.colour_of(cube)), cube, colour)
    return _painted(roster, cube, colour)


def _blank() -> Roster:
    """Most games have no events, so none come unless they are asked for."""
    return _with_another_fleet(_with_another_fleet(Roster((), rules=HouseRules(special_cubes=0))))


class Lineup:
    """`rosters` ends with the present one; undo leads back through the rest."""

    def __init__(self, rosters: Sequence[Roster] = ()) -> None:
        self.rosters = list(rosters) or [_blank()]
        self.undone: list[Roster] = []
        self._editing = ""

    @property
    def roster(self) -> Roster:
        return self.rosters[-1]

    def fleet(self, id: str) -> TableFleet:
        return next(fleet for fleet in self.roster.fleets if fleet.id == id)

    def rival_command(self, id: str) -> int:
        """The highest in any other fleet."""
        return max(unit.command for fleet in self.roster.fleets if fleet.id != id for unit in fleet.units)

    def _put(self, roster: Roster, editing: str = "") -> None:
        """Changes in a row to the same thing, which is `editing`, are undone as one."""
        if roster == self.roster:
            return
        earlier = self.rosters[:-1] if editing and editing == self._editing else self.rosters[-_UNDO_STEPS:]
        self.rosters, self.undone, self._editing = [*earlier, roster], [], editing

    def undo(self) -> None:
        self.undone.append(self.rosters.pop())
        self._editing = ""

    def redo(self) -> None:
        self.rosters.append(self.undone.pop())

    def change(self, **changes: Any) -> None:
        self._put(replace(self.roster, **changes))

    def clear(self) -> None:
        self._put(_blank())

    def take_scenario(self, battle: Battle) -> None:
        titles = (rule(name, battle.numbers).title for name in battle.sea.possible_events)
        self._put(replace(roster_of(battle), event_table=tuple(titles)[: limits.TABLE_EVENTS]))

    def set_naval(self, naval: bool) -> None:
        roster = replace(self.roster, naval=naval)
        for fleet in roster.fleets:
            if fleet.name == _stand_in(self.roster, fleet.colour):
                roster = _with_fleet(roster, replace(fleet, name=_stand_in(roster, fleet.colour)))
        self._put(roster)

    def recolour(self, cube: str, colour: CubeColour) -> None:
        """Whatever had the colour takes this cube's old one."""
        self._put(_recoloured(self.roster, cube, colour))

    def add_fleet(self) -> None:
        self._put(_with_another_fleet(self.roster))

    def remove_fleet(self, id: str) -> None:
        fleets = tuple(fleet for fleet in self.roster.fleets if fleet.id != id)
        self.change(fleets=fleets, initiative="" if self.roster.initiative == id else self.roster.initiative)

    def rename_fleet(self, id: str, name: str) -> None:
        self._put(_with_fleet(self.roster, replace(self.fleet(id), name=name)), id)

    def add_unit(self, id: str) -> str:
        """Returns the unit's id."""
        fleet = self.fleet(id)
        names = (f"{fleet.colour.title()} {n}" for n in count(len(fleet.units) + 1))
        name = next(name for name in names if name not in self.roster.names.values())
        unit = TableUnit(next(_unused(self.roster, "unit")), name, 1)
        self._put(_with_fleet(self.roster, replace(fleet, units=(*fleet.units, unit))))
        return unit.id

    def edit_unit(self, id: str, unit: str, key: str, value: Any) -> None:
        fleet = self.fleet(id)
        units = tuple(replace(each, **{key: value}) if each.id == unit else each for each in fleet.units)
        self._put(_with_fleet(self.roster, replace(fleet, units=units)), f"{unit}.{key}")

    def remove_unit(self, id: str, unit: str) -> None:
        fleet = self.fleet(id)
        self._put(
            _with_fleet(self.roster, replace(fleet, units=tuple(u for u in fleet.units if u.id != unit)))
        )

    def _filled(
        self, id: str, units: Sequence[tuple[str, int]], kept: Sequence[TableUnit] = ()
    ) -> TableFleet:
        if len(kept) + len(units) > limits.VESSELS:
            raise IllegalInput(
                f"That would make {len(kept) + len(units)} units, and the limit is {limits.VESSELS}."
            )
        ids = _unused(self.roster, "unit")
        return replace(self.fleet(id), units=(*kept, *(TableUnit(next(ids), *unit) for unit in units)))

    def take_list(self, id: str, units: Sequence[tuple[str, int]], title: str, *, add: bool) -> None:
        """The title is taken only by a fleet that has no name of its own. Raises `IllegalInput`."""
        fleet = self._filled(id, units, own_units(self.fleet(id)) if add else ())
        if title and is_stand_in(fleet.name, fleet.colour):
            fleet = replace(fleet, name=title)
        self._put(_with_fleet(self.roster, fleet))

    def take_army(self, id: str, army: TableFleet) -> None:
        """It keeps its colour, unless a fleet that has been entered has that."""
        fleet = self._filled(id, [(unit.name, unit.command) for unit in army.units])
        roster = _with_fleet(self.roster, replace(fleet, name=army.name))
        if not any(each.colour == army.colour and own_units(each) for each in roster.fleets):
            roster = _recoloured(roster, id, army.colour)
        self._put(roster)

    def set_events(self, events: Sequence[str], editing: int | None = None) -> None:
        """A first event brings a special cube with it, or it could never happen."""
        rules = self.roster.rules
        if events and not self.roster.event_table and not rules.special_cubes:
            rules = replace(rules, special_cubes=1)
        roster = replace(self.roster, event_table=tuple(events), rules=rules)
        self._put(roster, "" if editing is None else f"event {editing}")
