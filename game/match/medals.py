"""Medals: for each shipped scenario, the best level of the computer that a person has beaten."""

import zlib
from collections.abc import Sequence

from game.data import EXAMPLE_SAVES
from game.files.problems import FileError
from game.files.remembered import PROGRESS, part, recall, remember
from game.files.save.headers import list_saves
from game.files.save.saves import read_save
from game.files.scenario.loading import load_battle
from game.files.scenario.rating import suggested
from game.match.seats import HUMAN
from game.model.battle import Battle
from game.model.inputs import Intervention
from game.model.own_code import is_own
from game.model.record import Record
from game.model.ships import Fleet

LEVELS = ("ensign", "captain", "admiral")
_ENDINGS_KEPT = 500


def medals() -> dict[str, str]:
    """The level beaten, by scenario."""
    stored: dict[str, str] = part(recall(PROGRESS), "medals", {})
    return {id: level for id, level in stored.items() if level in LEVELS}


def at_stake(scenario: Battle, battle: Battle, seats: Sequence[str]) -> str:
    """The medal that a win would earn, if any, when a scenario is set up as `battle`."""
    if scenario.id not in suggested() or seats.count(HUMAN) != 1 or is_own(battle.sequencer):
        return ""
    player = battle.fleets[seats.index(HUMAN)]
    levels = [s for f, s in zip(battle.fleets, seats, strict=True) if battle.hostile(player.id, f.id)]
    if not set(levels) <= set(LEVELS) or _terms(battle, player.id) != _terms(scenario, player.id):
        return ""
    if player.points > scenario.fleet(player.id).points:
        return ""
    return min(levels, key=LEVELS.index)


def _terms(battle: Battle, player: str) -> object:
    """What must be as shipped. The sequencer and the house rules bind both sides, so they are free."""

    def ships(fleet: Fleet) -> object:
        # Rounded, since a save may come from a system whose trigonometry differs in the last digit.
        return [
            (unit.ship, unit.arrives, [[round(n, 3) for n in berth.pose] for berth in unit.berths])
            for unit in fleet.units
        ]

    fleets = [(each.id, each.zone, each.id == player or ships(each)) for each in battle.fleets]
    return battle.rounds, battle.numbers, battle.sea, battle.zones, battle.teams, battle.objectives, fleets


def _identity(record: Record) -> str:
    """The same for every save, replay and continuation of one battle."""
    start = record.checkpoints[0].luck
    return f"{zlib.crc32(ascii((record.battle.id, start.seed, start.ai_seed)).encode()):08x}"


def _ending(record: Record) -> str:
    return f"{_identity(record)}-{len(record.events)}"


def _earned(record: Record) -> str:
    battle, result, start = record.battle, record.state.result, record.checkpoints[0].luck
    winners = result.winners if result else ()
    if not any(f.id in winners and s == HUMAN for f, s in zip(battle.fleets, record.seats, strict=True)):
        return ""
    if start.forced_cubes or start.forced_dice or any(isinstance(i, Intervention) for i in record.inputs):
        return ""
    try:
        examples = (read_save(each.path) for each in list_saves(EXAMPLE_SAVES) if each.name == battle.name)
        if _identity(record) in map(_identity, examples):
            return ""
        return at_stake(load_battle(battle.id), battle, record.seats)
    except FileError:
        return ""


def record_ending(record: Record) -> str:
    """Note that a battle is over, and award its medal. Returns a warning if that cannot be stored.

    Only its first ending counts: after that the dice are known, and a replay can be played on from.
    """
    stored, id = recall(PROGRESS), record.battle.id
    ended: list[object] = part(stored, "ended", [])
    if id not in suggested() or _identity(record) in ended:
        return ""
    changes: dict[str, object] = {"ended": [*ended, _identity(record)][-_ENDINGS_KEPT:]}
    ranks, level = ("", *LEVELS), _earned(record)
    if ranks.index(level) > ranks.index(medals().get(id, "")):
        changes |= {"medals": {**part(stored, "medals", {}), id: level}, "newest": _ending(record)}
    return remember(PROGRESS, changes)


def new_medal(record: Record) -> str:
    """The level of the newest medal, if this battle won it."""
    return medals().get(record.battle.id, "") if recall(PROGRESS).get("newest") == _ending(record) else ""
