"""Finds saves that are well formed but contradict themselves, before they can crash a battle.

It checks a save's structure, and that its events lead to its states. It runs no rule and no sequencer.
"""

import math
import re
from dataclasses import fields
from itertools import pairwise

from game.files.problems import shown
from game.files.save.consistent_battle import check_battle
from game.files.save.value_checker import Inconsistent, ValueChecker, check_notes, require
from game.model import events as e
from game.model.apply import apply
from game.model.battle import Battle
from game.model.record import Checkpoint, Record
from game.model.state import Hazard, State, Vessel, with_place_of
from game.rules.sea_events import SEA_EVENTS

SEATS = ("human", "random", "ensign", "captain", "admiral")
_AGENDA = re.compile(r"(orders )?sequence|(board )+end")


def check_record(record: Record) -> None:
    """Raises Inconsistent, with the cause."""
    battle, points = record.battle, record.checkpoints
    ValueChecker().check(battle, "the battle")
    check_battle(battle)
    require(len(record.seats) == len(battle.fleets), "it does not have one seat for each fleet")
    for seat in record.seats:
        require(seat in SEATS, f"there is no seat {shown(seat)}")
    require(bool(points) and points[0].events == points[0].inputs == 0, "its opening position is missing")
    points += (Checkpoint(len(record.events), len(record.inputs), record.state, record.luck),)
    require(all(a.reached_by(b) for a, b in pairwise(points)), "its checkpoints are out of order")

    values = ValueChecker([fleet.id for fleet in battle.fleets], battle.units, battle.ships)
    for what, items in ("input", record.inputs), ("event", record.events), ("readout", record.readouts):
        for number, item in enumerate(items, 1):
            values.check(item, f"{what} {number}")
    for point in points:
        values.check(point, f"the position after event {point.events}")
    _check_opening(battle, record.opening)
    _check_readouts(record)
    state, readout = record.opening, record.readouts[0]
    for before, point in pairwise(points):
        for number in range(before.events + 1, point.events + 1):
            state = _after(battle, state, record.events[number - 1], f"event {number}")
            try:
                readout = readout.updated(record.readouts, number, state)
            except KeyError:
                raise Inconsistent(f"the hazard of event {number} has no marked area") from None
        where = f"the position after event {point.events}"
        _check_position(state, point.state, where)
        check_notes(point.state.turn, battle.rules, where)


def _check_opening(battle: Battle, state: State) -> None:
    owners = {(b.id, b.id, unit.id, unit.fleet) for unit in battle.units.values() for b in unit.berths}
    sound = owners == {(key, each.id, each.unit, each.fleet) for key, each in state.vessels.items()}
    sound = sound and all(_is_afloat_sanely(battle, vessel) for vessel in state.vessels.values())
    sound = sound and all(key == hazard.id and _is_sound(hazard) for key, hazard in state.hazards.items())
    fresh = state.in_play and not (state.round or state.result or state.activation)
    require(bool(sound and fresh), "its opening position does not match its scenario")


def _is_sound(hazard: Hazard) -> bool:
    sizes = 0 <= hazard.radius <= 100 and 0 <= hazard.length <= 2000 and hazard.hull <= hazard.full_hull
    return sizes and hazard.kind in SEA_EVENTS and hazard.id.startswith(f"{hazard.kind}:")


def _after(battle: Battle, state: State, event: e.Event, where: str) -> State:
    sound = state.result is None
    match event:
        case e.HazardMarked() | e.HazardActed():
            sound &= _is_sound(event.hazard)
        case e.HazardLeft():
            sound &= event.hazard in state.hazards
        case e.SpecialTriggered():
            sound &= event.name in SEA_EVENTS
        case e.VolleyFired():
            sound &= event.target in state.vessels or event.target in state.hazards
        case e.PointsScored():
            sound &= bool(event.fleet) and (
                event.objective is None or event.objective < len(battle.objectives)
            )
        case e.VesselMoved():
            sound &= all(0 <= leg.length <= 1000 and abs(leg.turn) <= 36_000 for leg in event.legs)
    try:
        after = apply(state, event)
    except (LookupError, ValueError):
        sound = False
    else:
        changed = event.vessels if isinstance(event, e.UnitArrived) else [getattr(event, "vessel", "")]
        sound &= all(_is_afloat_sanely(battle, after.vessels[each]) for each in changed if each)
        sound &= after.round <= battle.rounds
    require(sound, f"{where}, {event.type}, cannot have happened")
    return after


def _is_afloat_sanely(battle: Battle, vessel: Vessel) -> bool:
    ship, (x, y, _) = battle.ships[vessel.id], vessel.pose
    numbers = 0 <= vessel.hull <= ship.hull and 0 <= vessel.crew <= ship.crew and vessel.speed >= 0
    return numbers and 0 <= x <= battle.sea.width and 0 <= y <= battle.sea.height


def _check_position(expected: State, stored: State, where: str) -> None:
    expected = with_place_of(expected, stored)
    for name in (field.name for field in fields(State)):
        same = getattr(expected, name) == getattr(stored, name)
        require(same, f"{where} does not follow from the events, in its {name.replace('_', ' ')}")
    chores = " ".join(chore.name for chore in stored.agenda)
    sound = _AGENDA.fullmatch(chores) and chores.startswith("orders") == bool(stored.activation)
    require(stored.over or bool(sound), f"{where} has work in hand that cannot come next")


def _check_readouts(record: Record) -> None:
    counts = [*(each.events for each in record.readouts), len(record.events) + 1]
    require(counts[0] == 0 and all(a < b for a, b in pairwise(counts)), "its readouts are out of order")
    first, areas = record.readouts[0], (area for each in record.readouts for area in each.areas.values())
    whole = (
        len(first.fleets) == len(record.battle.fleets) and first.areas.keys() == record.opening.hazards.keys()
    )
    require(whole, "its first readout is incomplete")
    sane = all(0 <= area.radius <= 360 and math.dist(area[:2], area[2:4]) <= 2001 for area in areas)
    require(sane, "it marks an impossible area")
