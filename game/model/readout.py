"""What the rules make of a state, for the screen to show beside it.

It is recorded with the events, so that a change to the rules does not rewrite an old battle's replay.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.geometry.capsule import Capsule
from game.model.state import State

#: The water that each hazard has marked, by its id.
Areas = Mapping[str, Capsule]


@dataclass(frozen=True, slots=True)
class Standing:
    """A fleet has `lost` so many of its own points, and withdraws when that reaches `withdraws_at`."""

    score: int
    lost: int
    withdraws_at: int
    command: int
    #: The parts of its score that no event announces: for vessels sunk or taken, and for those at half hull.
    prizes: int = 0
    crippled: int = 0


@dataclass(frozen=True, slots=True)
class Holding:
    """Who would score a Hold objective now, if anyone, and the points of the `fleets` that are inside it."""

    holder: str
    fleets: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Readout:
    """As it is after so many `events`. In a record, all but the first hold only what has changed."""

    events: int
    fleets: Mapping[str, Standing]
    areas: Areas
    #: The holder's, in the next challenge for the initiative.
    bonus: int
    #: By the objective's place among the battle's.
    holds: Mapping[int, Holding] = field(default_factory=dict)

    def changes_since(self, before: "Readout") -> "Readout | None":
        fleets = {key: each for key, each in self.fleets.items() if each != before.fleets[key]}
        areas = {key: each for key, each in self.areas.items() if each != before.areas.get(key)}
        holds = {key: each for key, each in self.holds.items() if each != before.holds.get(key)}
        differs = fleets or areas or holds or self.bonus != before.bonus
        return Readout(self.events, fleets, areas, self.bonus, holds) if differs else None

    def updated(self, recorded: Sequence["Readout"], events: int, state: State) -> "Readout":
        """The whole readout of a later `state`, which is the one after so many `events`."""
        first, last = (
            bisect_left(recorded, n + 1, key=lambda each: each.events) for n in (self.events, events)
        )
        if first == last and self.areas.keys() == state.hazards.keys():
            return self
        fleets, areas, holds = dict(self.fleets), dict(self.areas), dict(self.holds)
        for change in recorded[first:last]:
            fleets |= change.fleets
            areas |= change.areas
            holds |= change.holds
        areas = {key: areas[key] for key in state.hazards}
        return Readout(events, fleets, areas, recorded[last - 1].bonus, holds)
