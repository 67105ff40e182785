"""Which battles the demo shows, and in what order."""

from dataclasses import replace
from random import Random

from game.data import MAPS
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.model.events import VolleyFired

SEAT = "captain"
_OPENER = "narrows"
_SEQUENCERS = ("bag", "command")
#: A round of more units than this is too long to follow in passing.
_MOST_UNITS = 16
_LATEST_START = 3


class Programme:
    """The shipped scenarios in turn. The sequencer alternates, and each scenario gets both in two laps."""

    def __init__(self, seed: int | None = None) -> None:
        paths = sorted(MAPS.glob("*.toml"), key=lambda path: (path.stem != _OPENER, path.stem))
        self.battles = [battle for battle in map(load_battle, paths) if len(battle.units) <= _MOST_UNITS]
        self._shown = 0
        self._rng = Random(seed)

    def seed(self) -> int:
        return self._rng.randrange(10**9)

    def next_match(self) -> Match:
        lap, place = divmod(self._shown, len(self.battles))
        turn = self._shown + (lap if len(self.battles) % 2 == 0 else 0)
        battle = replace(self.battles[place], sequencer=_SEQUENCERS[turn % 2])
        self._shown += 1
        return Match(battle, [SEAT] * len(battle.fleets), self.seed())


def close_in(match: Match) -> bool:
    """Play one decision of the approach, which nobody would stop to watch. False once guns have fired."""
    if match.over or match.state.round >= _LATEST_START:
        return False
    if any(isinstance(event, VolleyFired) for event in match.events):
        return False
    match.submit(match.question().answer())
    return True
