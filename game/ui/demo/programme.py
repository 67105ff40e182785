"""Which battles the demo shows, and in what order."""

import math
from dataclasses import replace
from random import Random

from game.files.booth import BoothPlan
from game.match.match import Match
from game.match.seats import HUMAN
from game.model.events import VolleyFired

SEAT, VISITORS_ENEMY = "captain", "ensign"
_LATEST_START = 3


class Programme:
    """The booth's scenarios in turn, and its sequencers in turn, so that in time each meets each."""

    def __init__(self, plan: BoothPlan, seed: int | None = None) -> None:
        self._plan = plan
        self._shown = 0
        self._rng = Random(seed)

    def _seed(self) -> int:
        return self._rng.randrange(10**9)

    def next_match(self) -> Match:
        battles, sequencers, shown = self._plan.battles, self._plan.sequencers, self._shown
        slip = shown // math.lcm(len(battles), len(sequencers))
        battle = replace(
            battles[shown % len(battles)], sequencer=sequencers[(shown + slip) % len(sequencers)]
        )
        self._shown += 1
        return Match(battle, [SEAT] * len(battle.fleets), self._seed())

    def visitors_match(self, sequencer: str) -> Match:
        battle = replace(self._plan.visitor_battle, sequencer=sequencer)
        return Match(battle, [HUMAN, *[VISITORS_ENEMY] * (len(battle.fleets) - 1)], self._seed())


def close_in(match: Match) -> bool:
    """Play one decision of the approach, which nobody would stop to watch. False once guns have fired."""
    if match.over or match.state.round >= _LATEST_START:
        return False
    if any(isinstance(event, VolleyFired) for event in match.events):
        return False
    match.submit(match.question().answer())
    return True


def from_the_top(match: Match) -> Match:
    """The match as it was when its present round began."""
    checkpoints = match.record().checkpoints
    return match.branch(checkpoints[-1].events) if len(checkpoints) > 1 else match
