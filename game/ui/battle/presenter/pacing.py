"""How long each event holds play up, in seconds at normal speed."""

from collections.abc import Collection

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.turn import SPECIAL
from game.story.skips import skipped_in_battle
from game.ui.battle.playback import Entry

SHAKE, TUMBLE, NEXT_CUBE, EXIT = 0.42, 0.48, 0.3, 0.28
ROLL = 0.6
_FLIGHT = 0.42
_LETTERS_A_SECOND = 24
_COMPUTER, _FAMILIAR, _FAMILIAR_FROM = 1.8, 1.4, 3

#: What happens in every activation, and the ceremonies of every round. All else keeps its full time.
_MOVES = e.UnitMoved | e.VesselMoved | e.VesselCarried
_ROUTINE = t.UnitsNominated | t.UnitActivated | _MOVES | e.VolleyFired | e.HullDamaged
_CEREMONY = t.CubesDrawn | t.InitiativeRolled | t.SpecialsRolled | t.CubeSetAside | t.PlayerTurnStarted

#: When the result comes out, and how long it then stays.
_BEATS: dict[type, tuple[float, float]] = {
    t.RoundStarted: (0, 1.1),
    t.InitiativeRolled: (ROLL, 1.5),
    t.SpecialsRolled: (ROLL, 0.9),
    t.ChallengeRolled: (2 * ROLL, 1.9),
    t.InitiativeHeld: (0, 0.7),
    t.ChallengeDeclined: (0, 0.8),
    t.UnitsNominated: (0, 0.15),
    t.CubeSetAside: (0, 1.1),
    t.PlayerTurnStarted: (0, 0.5),
    t.FleetTurnStarted: (0, 0.5),
    t.PlayerTurnStopped: (0, 0.7),
    t.UnitActivated: (_FLIGHT, 0.05),
    e.SpecialTriggered: (0, 2.2),
    e.CriticalRolled: (0, 1.0),
    e.RepairRolled: (0, 0.4),
    e.PointsScored: (0, 1.0),
    e.FleetWithdrew: (0, 1.8),
    e.BattleEnded: (0, 2.6),
}


def briskness(battle: Battle, entry: Entry, computers: Collection[str]) -> float:
    """How much faster an event is shown to people who are playing, and so waiting for their turn."""
    event, before = entry.event, entry.before
    if isinstance(event, _CEREMONY):
        return _FAMILIAR if before.round >= _FAMILIAR_FROM else 1.0
    actor = battle.units[before.activation.unit].fleet if before.activation else getattr(event, "fleet", "")
    return _COMPUTER if isinstance(event, _ROUTINE) and actor in computers else 1.0


def reading_time(caption: str) -> float:
    return min(4.0, len(caption) / _LETTERS_A_SECOND)


def timing(entry: Entry, on_the_sea: float, *, leisurely: bool) -> tuple[float, float]:
    """(reveal, length) for an event that takes `on_the_sea` seconds to animate there.

    A `leisurely` caption stays until it can have been read.
    """
    match event := entry.event:
        case t.CubesDrawn():
            reveal, stay = (
                SHAKE + NEXT_CUBE * (len(event.cubes) - 1) + TUMBLE,
                0.4 + 0.12 * len(event.cubes) + EXIT,
            )
        case t.CubeSetAside() if event.cube == SPECIAL:
            reveal, stay = 0, 0
        case t.FleetTurnStarted(allowance=1):
            reveal, stay = 0, 0.2
        case e.VolleyFired() | e.VesselStruck():
            reveal, stay = max(on_the_sea, 0.35), 0.25 if event.hits else 0.5
        case e.BoardingFought():
            reveal, stay = max(on_the_sea * 0.7, ROLL), 1.0
        case _:
            reveal, stay = _BEATS.get(type(event), (0, 0))
    if skipped_in_battle(entry.before, event):
        stay = max(stay, 1.4)  # or the next fleet's caption would replace the notice unread
    if leisurely:
        stay = max(stay, reading_time(entry.caption))
    return reveal, max(reveal + stay, on_the_sea)
