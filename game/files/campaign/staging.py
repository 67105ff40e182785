"""From a kind of battle and the ships that come to it, to a battle, by way of a scenario's document."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.files.campaign.schema import FLAGSHIP, PLAYER, BattleKind, sides_of
from game.files.scenario.building import build_battle
from game.files.scenario.building_fleets import id_for
from game.files.scenario.schema import ShipNumbers
from game.files.values import key_of
from game.model.battle import Battle
from game.model.ships import ShipClass

_MARGIN, _DEPTH = 2, 9


class Comer(NamedTuple):
    """A unit that the kind of battle does not itself list."""

    id: str
    name: str
    ship: ShipClass
    arrives: int = 1


def stage(kind: BattleKind, comers: Mapping[str, Sequence[Comer]], *, anywhere: bool = False) -> Battle:
    """`comers` are by fleet. `anywhere` makes every zone the whole table. Raises FileError."""
    document = kind.model_dump(
        include={"name", "rounds", "rules", "sea", "objectives", "zones"}, exclude_none=True
    )
    width, height = kind.sea.width, kind.sea.height
    document["zones"] = document["zones"] or [
        {"id": "west", "area": (_MARGIN, _MARGIN, _MARGIN + _DEPTH, height - _MARGIN), "heading": 90},
        {
            "id": "east",
            "area": (width - _MARGIN - _DEPTH, _MARGIN, width - _MARGIN, height - _MARGIN),
            "heading": 270,
            "initiative": True,
        },
    ]
    for zone in document["zones"] if anywhere else ():
        zone["area"] = (0, 0, width, height)
    # Objectives go by ids, since a prize or a drafted ship may have the name of one of the battle's own.
    ids = {key_of(unit.name): unit.id or id_for(unit.name) for side in kind.fleets for unit in side.units}
    ids[FLAGSHIP] = comers[PLAYER][0].id
    for goal in document["objectives"]:
        if "unit" in goal:
            goal["unit"] = ids.get(key_of(goal["unit"]), goal["unit"])
        if "units" in goal:
            goal["units"] = [ids.get(key_of(unit), unit) for unit in goal["units"]]
    document["fleets"] = [
        side.model_dump(include={"id", "zone", "name", "team"}, exclude_none=True)
        | {
            "units": [unit.model_dump(by_alias=True, exclude_none=True) for unit in side.units]
            + _in_line([_table(each) for each in comers.get(side.id, ())])
        }
        for side in sides_of(kind)
    ]
    battle = build_battle(document | {"summary": kind.objective, "briefing": kind.text}, "voyage")
    changes = kind.beast.model_dump(exclude_none=True)
    beasts = {each.kind for each in battle.sea.presences if each.kind != "fog"}
    events = {
        name: replace(numbers, **changes) if name in beasts else numbers
        for name, numbers in battle.numbers.events.items()
    }
    return replace(battle, numbers=replace(battle.numbers, events=events))


def _in_line(units: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The first takes the middle."""
    return units[1::2][::-1] + units[::2]


def _table(comer: Comer) -> dict[str, Any]:
    numbers = {key: getattr(comer.ship, key) for key in ShipNumbers.model_fields}
    return {"id": comer.id, "name": comer.name, "class": comer.ship.id, "arrives": comer.arrives, **numbers}
