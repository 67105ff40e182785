"""Finds saves that are well formed but contradict themselves, before they can crash a battle.

Nothing here depends on the naval rules as they are today, so a save outlives changes to them.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from itertools import pairwise
from typing import Any

from game.engine.step import deployed, step
from game.files.consistent_battle import Inconsistent, check_battle, require
from game.files.problems import printable, shown
from game.model import events as e
from game.model.apply import apply
from game.model.battle import Battle
from game.model.inputs import Remark
from game.model.record import Luck, Record
from game.model.requests import Ask, AskBoard, AskOrders
from game.model.state import Hazard, State, Vessel
from game.model.turn import HALF, SPECIAL
from game.rules.sea_events import SEA_EVENTS
from game.sequencers import SEQUENCERS

__all__ = ["Inconsistent", "check_record"]

SEATS = ("human", "random", "ensign", "captain", "admiral")
_LARGEST = 1e6
_ENGINE_NOTES = ("awaiting", "agenda", "pending", "outcomes")
_SEQUENCER_NOTES: dict[str, Any] = {"stage": "", "waiting": (), "challengers": (), "counted": {}}
_AGENDA = re.compile(r"(orders )?sequence|(board )+end")


def check_record(record: Record) -> None:
    """Raises Inconsistent, with the cause."""
    battle = record.battle
    _Walk({}).check(battle, "the battle")
    check_battle(battle)
    require(len(record.seats) == len(battle.fleets), "it does not have one seat for each fleet")
    for seat in record.seats:
        require(seat in SEATS, f"there is no seat {shown(seat)}")
    points = record.checkpoints
    require(bool(points) and points[0].events == points[0].inputs == 0, "its opening position is missing")
    marks = [(point.events, point.inputs) for point in points] + [(len(record.events), len(record.inputs))]
    require(all(a <= c and b <= d for (a, b), (c, d) in pairwise(marks)), "its checkpoints are out of order")

    walk = _Walk(_known_names(battle))
    for number, given in enumerate(record.inputs, 1):
        walk.check(given, f"input {number}")
    for luck in (*(point.luck for point in points), record.luck):
        _check_luck(luck)
    state = points[0].state
    walk.check(state, "the opening position")
    _check_opening(battle, state)
    seen = 0
    for count, stored in [
        *((point.events, point.state) for point in points[1:]),
        (marks[-1][0], record.state),
    ]:
        for index in range(seen, count):
            walk.check(record.events[index], f"event {index + 1}")
            state = _after(battle, state, record.events[index], f"event {index + 1}")
        seen, where = count, f"the position after event {count}"
        walk.check(stored, where)
        _check_same(state, stored, where)
        _check_awaiting(battle, stored, where)


def _known_names(battle: Battle) -> dict[str, Callable[[str], bool]]:
    """What the text in a field must be, by the field's name."""
    fleets = {fleet.id for fleet in battle.fleets}

    def hazard(name: str) -> bool:
        return name.partition(":")[0] in SEA_EVENTS

    tests: dict[str, Callable[[str], bool]] = {
        "vessel vessels": lambda name: name in battle.ships,
        "quarry": lambda name: name in battle.ships or not name,
        "unit nominees unserved ready": lambda name: name in battle.units,
        "units marks": lambda name: name in battle.units or name in fleets or name == HALF,
        "order in_play failed waiting challengers challenger winner scores scored rolls": (
            lambda name: name in fleets
        ),
        "fleet by hit_by drawer holder last_activator": lambda name: name in fleets or not name,
        "cube cubes bag filled drawn hand counted": lambda name: name in fleets or name in (HALF, SPECIAL),
        "target": lambda name: name in battle.ships or hazard(name),
        "monster hazard hazards": hazard,
        "sequencer": lambda name: name in SEQUENCERS,
        "next_sequencer": lambda name: name in SEQUENCERS or not name,
    }
    return {field: test for names, test in tests.items() for field in names.split()}


class _Walk:
    """Checks every number and every name inside a value."""

    def __init__(self, names: Mapping[str, Callable[[str], bool]]) -> None:
        self._names = names

    def check(self, value: object, where: str, field: str = "") -> None:
        if isinstance(value, str):
            known = self._names.get(field)
            plain = value.replace("\n", "") if field == "briefing" else value
            if (known and not known(value)) or len(value) > 20_000 or printable(plain) != plain:
                raise Inconsistent(f"{where} has the unknown {field.replace('_', ' ')} {shown(value)}")
        elif isinstance(value, int | float):
            dice = field in ("dice", "target_dice", "die", "challenger_die", "holder_die") and self._names
            signed = isinstance(value, float) or field.endswith("modifiers")
            least, most = (1, 6) if dice else (-_LARGEST if signed else 0, _LARGEST)
            if not least <= value <= most:
                raise Inconsistent(f"{where} has an impossible {field.replace('_', ' ')}: {shown(value)}")
        elif isinstance(value, tuple):
            for item in value:
                self.check(item, where, field)
        elif isinstance(value, dict):
            self.check((*value, *value.values()), where, field)
        elif is_dataclass(value):
            for each in fields(value):
                self.check(getattr(value, each.name), where, each.name)


def _check_luck(luck: Luck) -> None:
    numbers = (luck.seed, luck.ai_seed, *luck.counters.values())
    require(all(abs(number) < 2**256 for number in numbers), "its seed is impossible")
    require(all(1 <= face <= 6 for face in luck.forced_dice), "a chosen die does not show 1 to 6")
    _Walk({}).check(luck.forced_cubes, "the position", "cube")


def _check_opening(battle: Battle, state: State) -> None:
    vessels, fleets = deployed(battle), tuple(fleet.id for fleet in battle.fleets)
    fresh = state.vessels == vessels and state.in_play == fleets and state.round == 0 and not state.result
    require(fresh, "its opening position does not match its scenario")
    for key, hazard in state.hazards.items():
        require(key == hazard.id and _is_sound(hazard), "its opening position has an impossible hazard")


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
    except LookupError:
        sound = False
    else:
        vessel = after.vessels.get(getattr(event, "vessel", ""))
        sound &= after.round <= battle.rounds and (vessel is None or _is_afloat_sanely(battle, vessel))
    require(sound, f"{where}, {event.type}, cannot have happened")
    return after


def _is_afloat_sanely(battle: Battle, vessel: Vessel) -> bool:
    ship, (x, y, _) = battle.ships[vessel.id], vessel.pose
    numbers = 0 <= vessel.hull <= ship.hull and 0 <= vessel.crew <= ship.crew and vessel.speed >= 0
    return numbers and 0 <= x <= battle.sea.width and 0 <= y <= battle.sea.height


def _check_same(expected: State, stored: State, where: str) -> None:
    """A stored state must be what the events before it lead to."""
    stored = replace(stored, turn=replace(stored.turn, **_SEQUENCER_NOTES))
    for name in (field.name for field in fields(State) if field.name not in _ENGINE_NOTES):
        same = getattr(expected, name) == getattr(stored, name)
        require(same, f"{where} does not follow from the events, in its {name.replace('_', ' ')}")


def _check_awaiting(battle: Battle, state: State, where: str) -> None:
    ask = state.awaiting
    if state.result:
        require(ask is None, f"{where} awaits a decision, though the battle is over")
        return
    sound = isinstance(ask, Ask) and state.pending is None and not state.outcomes
    sound = sound and bool(_AGENDA.fullmatch(" ".join(chore.name for chore in state.agenda)))
    sound = sound and all(
        chore.subject in state.turn.order for chore in state.agenda if chore.name == "board"
    )
    require(sound and _asks_again(battle, state), f"{where} awaits a decision that cannot come next")


def _asks_again(battle: Battle, state: State) -> bool:
    ask, acting = state.awaiting, state.activation
    if isinstance(ask, AskOrders):
        active = acting is not None and (acting.unit, acting.half) == (ask.unit, ask.half)
        return active and battle.units[ask.unit].fleet == ask.fleet and state.agenda[0].name == "orders"
    if isinstance(ask, AskBoard):
        pairs = all(option.target in state.vessels for option in ask.options)
        return pairs and bool(ask.options) and state.agenda[0].subject == ask.fleet
    try:
        return acting is None and step(battle, state, Remark("check"))[0].awaiting == ask
    except Exception:  # the engine trusts its states, and may fail in any way on a false one
        return False
