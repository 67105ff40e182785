"""Checks the battle inside a save: the bounds of a scenario, with no deployment and no shipped numbers."""

from dataclasses import asdict, replace
from typing import Any

import shapely

from game.files import limits
from game.files.problems import shown
from game.files.save.value_checker import Inconsistent, require
from game.files.scenario.building_fleets import RESERVED
from game.files.scenario.validation import validate
from game.files.scenario.writing import document_of
from game.model.battle import Battle, Escort, Sink, Slay
from game.model.numbers import SHOTS, NavalRules
from game.model.own_code import is_own
from game.rules.sea_events import SEA_EVENTS


def check_battle(battle: Battle) -> None:
    least, most = limits.FLEETS
    require(least <= len(battle.fleets) <= most, f"it does not have {least} to {most} fleets")
    require(len(battle.ships) <= limits.VESSELS, f"it has over {limits.VESSELS} vessels")
    _check_ids(battle)
    require(len(battle.teams) > 1, "all its fleets are allies")
    # A save may name a player's own sequencer, which a scenario may not.
    scenario = replace(battle, sequencer="classic") if is_own(battle.sequencer) else battle
    for problem in validate(document_of(scenario)).problems:
        raise Inconsistent(f"in its scenario, {problem}")
    for outline in (*battle.sea.islands, *battle.sea.reefs):
        require(len(set(outline)) >= 3 and shapely.Polygon(outline).is_valid, "an outline crosses itself")
    for name in (*battle.sea.events, *(presence.kind for presence in battle.sea.presences)):
        require(name in SEA_EVENTS and name in battle.numbers.events, f"there is no event {shown(name)}")
    _check_objectives(battle)
    _check_numbers(battle.numbers)


def _check_ids(battle: Battle) -> None:
    ids = [fleet.id for fleet in battle.fleets] + [presence.id for presence in battle.sea.presences]
    for fleet in battle.fleets:
        zoned = any(zone.id == fleet.zone for zone in battle.zones)
        require(zoned and bool(fleet.units), f"the fleet {shown(fleet.id)} lacks its zone or its units")
        for unit in fleet.units:
            whole = unit.fleet == fleet.id and 1 <= len(unit.berths) <= unit.ship.vessels
            require(whole, f"the unit {shown(unit.id)} has the wrong fleet or vessels")
            fit = all(
                0 <= b.damage < unit.ship.hull and 0 <= b.casualties < unit.ship.crew for b in unit.berths
            )
            require(fit, f"the unit {shown(unit.id)} starts with impossible damage")
            ids += [unit.id, *(berth.id for berth in unit.berths if unit.ship.vessels > 1)]
            require(unit.ship.vessels > 1 or unit.berths[0].id == unit.id, "a ship's ids differ")
    require(len({*ids, *RESERVED, ""}) == len(ids) + len(RESERVED) + 1, "its ids are not unique")
    require(len({fleet.colour for fleet in battle.fleets}) == len(battle.fleets), "two fleets share a colour")


def _check_objectives(battle: Battle) -> None:
    fleets = [fleet.id for fleet in battle.fleets]
    for number, goal in enumerate(battle.objectives, 1):
        match goal:
            case Escort():
                sound = goal.fleet in fleets and all(unit in battle.units for unit in goal.units)
            case Sink():
                sound = goal.fleet in fleets and goal.unit in battle.units
            case Slay():
                sound = any(presence.id == goal.monster for presence in battle.sea.presences)
            case _:
                sound = True
        require(sound, f"objective {number} names something that is not in the battle")


def _check_numbers(numbers: NavalRules) -> None:
    sails, bands = numbers.points_of_sail, numbers.range_bands
    whole = bool(sails and bands) and sails[-1][0] >= 180 and set(numbers.shot_reach) == set(SHOTS)
    whole = whole and numbers.way <= 1 and bool(numbers.events)
    divisors = (numbers.reef_length_per_die, *numbers.withdraw_share)
    require(whole and min(divisors) >= 0.1 and _in_range(asdict(numbers)), "its naval numbers are impossible")


def _in_range(value: Any) -> bool:
    if isinstance(value, dict | tuple):
        return all(map(_in_range, value.values() if isinstance(value, dict) else value))
    return bool(0 <= value <= 360)
