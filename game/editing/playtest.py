"""A scenario fought many times by the computer, in other processes: who wins, and where the fighting is."""

import os
from collections import Counter
from dataclasses import dataclass

from game.geometry.pose import Point
from game.match.match import Match
from game.match.thinker import Thinker, Thought
from game.model.battle import Battle
from game.model.events import VesselLost, VolleyFired

BATTLES = 50
LEVEL = "captain"
_MOST_WORKERS = 6


@dataclass(frozen=True, slots=True)
class _Fought:
    winners: tuple[str, ...] = ()
    rounds: int = 0
    volleys: tuple[Point, ...] = ()
    wrecks: tuple[Point, ...] = ()
    error: str = ""


@dataclass(frozen=True, slots=True)
class _Bout:
    battle: Battle
    seed: int

    def answer(self) -> _Fought:
        try:
            match = Match(self.battle, [LEVEL] * len(self.battle.fleets), self.seed)
            result = match.play_out()
        except Exception as error:  # one bad battle must not lose the rest, or the editor
            return _Fought(error=f"{type(error).__name__}: {error}")
        volleys = tuple(event.at for event in match.events if isinstance(event, VolleyFired))
        lost = (event for event in match.events if isinstance(event, VesselLost))
        wrecks = tuple(event.at for event in lost if event.fate in ("sunk", "taken"))
        return _Fought(result.winners if result else (), match.state.round, volleys, wrecks)


class Playtest:
    """Call `poll` now and then. The seeds are the same each time, so only a change changes the figures."""

    def __init__(self, battle: Battle, battles: int = BATTLES) -> None:
        self.battle, self.battles = battle, battles
        #: By team. Draws are under the empty one.
        self.wins: Counter[tuple[str, ...]] = Counter()
        self.rounds = 0
        self.volleys: list[Point] = []
        self.wrecks: list[Point] = []
        self.errors: list[str] = []
        self._seeds = iter(range(battles))
        # One core is left to the window.
        workers = min(max(1, (os.cpu_count() or 1) - 1), _MOST_WORKERS, battles)
        self._busy: dict[Thinker, Thought[_Fought]] = {}
        for _ in range(workers):
            self._employ(Thinker())

    @property
    def fought(self) -> int:
        return self.wins.total()

    @property
    def running(self) -> bool:
        return bool(self._busy)

    def poll(self) -> None:
        for thinker, thought in list(self._busy.items()):
            if thought.ready:
                self._count(thought.result())
                self._employ(thinker)

    def _count(self, fought: _Fought) -> None:
        if fought.error:
            self.errors.append(fought.error)
            return
        self.wins[self.battle.team_of[fought.winners[0]] if fought.winners else ()] += 1
        self.rounds += fought.rounds
        self.volleys += fought.volleys
        self.wrecks += fought.wrecks

    def _employ(self, thinker: Thinker) -> None:
        if (seed := next(self._seeds, None)) is None:
            del self._busy[thinker]
            thinker.close()
        else:
            self._busy[thinker] = thinker.think(_Bout(self.battle, seed))

    def stop(self) -> None:
        """End the workers now. What has been counted stays."""
        while self._busy:
            self._busy.popitem()[0].close()
