"""Whether `threats` names, beforehand, the units that captains then attack with."""

from collections.abc import Callable

from game.checks.targets import Row, share_row
from game.data import MAPS
from game.engine.danger.threats import threats
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.model import events as e
from game.model.apply import apply
from game.model.record import Record
from game.model.turn_events import UnitActivated

_TARGET = 0.95


def named_beforehand(record: Record) -> list[bool]:
    """For each volley at a vessel, and each ram: whether its unit was named just before it acted."""
    state = before = record.opening
    unit, named, found = "", dict[str, bool](), []
    for event in record.events:
        target = ""
        match event:
            case UnitActivated():
                before, unit, named = state, event.unit, {}
            case e.VolleyFired() if event.target in state.vessels:
                target = event.target
            case e.VesselStruck(cause="ram"):
                target = event.vessel
        if target:
            if target not in named:
                named[target] = any(each.unit == unit for each in threats(record.battle, before, target))
            found.append(named[target])
        state = apply(state, event)
    return found


def measure_forewarning(games: int, seed: int, advance: Callable[[], None]) -> Row:
    """The shipped scenarios in turn, each under its own sequencer."""
    battles, found = [load_battle(path) for path in sorted(MAPS.glob("*.toml"))], []
    for number in range(games):
        battle = battles[number % len(battles)]
        match = Match(battle, ["captain"] * len(battle.fleets), seed * games + number)
        match.play_out()
        found += named_beforehand(match.record())
        advance()
    return share_row(f"Named beforehand, of {len(found)} volleys and rams", sum(found), len(found), _TARGET)
