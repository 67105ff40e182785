"""What each mark says, and whose names are shown."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from game.model.battle import Battle
from game.model.state import Hazard, State
from game.model.turn import HALF
from game.rules.units import vessels_of
from game.ui.art.halos import HALOS
from game.ui.art.palette import IVORY
from game.ui.art.unit_marks import UnitMark
from game.ui.sea.highlights import Highlights

_MOST_SIGNS = 4
_HAZARD_NAMES = {"st_elmos_fire": "St Elmo’s fire"}
_THREAT, _WARNING = "#ffa090", "#ffe07a"


class Name(NamedTuple):
    """It stands by the mark of `subject`, a vessel or a hazard."""

    subject: str
    words: str
    colour: str
    #: Its fleet's colour, whose emblem goes with it in case it must lie on another ship.
    fleet: str = ""


def marks_of(
    battle: Battle, state: State, lit: Highlights, in_flight: Collection[str], badges: Mapping[str, str]
) -> dict[str, UnitMark]:
    """By the id of each hazard but fog, each command ship, and each of its mates that has come to harm."""
    found = {}
    for key, hazard in state.hazards.items():
        if hazard.kind != "fog":
            hull, token = ((hazard.hull, hazard.full_hull), "") if hazard.solid else ((0, 0), hazard.kind)
            signs = (badges[key],) if key in badges and hazard.solid else ()
            found[key] = UnitMark("special", hull, token=token, signs=signs)
    for key, unit in battle.units.items():
        colour, ship = battle.fleet(unit.fleet).colour, unit.ship
        for rank, vessel in enumerate(vessels_of(battle, state, key)):
            troubles = tuple(dict.fromkeys(vessel.conditions))
            mark = UnitMark(colour, (vessel.hull, ship.hull), (vessel.crew, ship.crew))
            if rank == 0:
                cube = "" if key in in_flight else state.turn.marks.get(key, "")
                first = ["threat"] * (key in lit.threatening) + ([badges[key]] if key in badges else [])
                found[vessel.id] = mark._replace(
                    token=cube if cube in ("", HALF) else colour,
                    pennant=not state.turn.bagged,
                    signs=(*first, *troubles)[:_MOST_SIGNS],
                    rim=HALOS[kind].colour if (kind := lit.of_unit(key)) else "",
                )
            elif troubles or vessel.hull < ship.hull or vessel.crew < ship.crew:
                found[vessel.id] = mark._replace(signs=troubles[:_MOST_SIGNS], mate=True)
    return found


def names_of(
    battle: Battle, state: State, lit: Highlights, fighting: Iterable[str], *, every: bool
) -> list[Name]:
    """The most important first. `fighting` are the vessels and monsters of a fight that is being shown."""
    warnings = [key for key, hazard in state.hazards.items() if not hazard.risen]
    concerned = [lit.hovered, lit.targeted, *fighting, lit.selected, *sorted(lit.nominated)]
    concerned += [*sorted(lit.threatening), *sorted(lit.named), *warnings]
    concerned += [*battle.units, *state.hazards] if every else []
    names = {}
    for key in filter(None, concerned):
        unit = state.vessels[key].unit if key in state.vessels else key
        if (hazard := state.hazards.get(key)) and hazard.kind != "fog":
            names[key] = Name(key, _hazard_name(hazard), IVORY if hazard.risen else _WARNING)
        elif unit in battle.units and (vessels := vessels_of(battle, state, unit)):
            kind = lit.of_unit(unit)
            colour = HALOS[kind].colour if kind in ("selected", "nominated") else IVORY
            colour = _THREAT if unit in lit.threatening else colour
            names[unit] = Name(
                vessels[0].id, battle.name_of(unit), colour, battle.fleet(vessels[0].fleet).colour
            )
    return list(names.values())


def _hazard_name(hazard: Hazard) -> str:
    name = _HAZARD_NAMES.get(hazard.kind) or hazard.kind.replace("_", " ").capitalize()
    return f"{name} rising" if hazard.full_hull and not hazard.risen else name
