"""What the rules make of a state, for the screen to show beside it.

It is recorded with the events, so that a change to the rules does not rewrite an old battle's replay.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class Readout:
    """As it is after so many `events`. In a record, all but the first hold only what has changed."""

    events: int
    fleets: Mapping[str, Standing]
    areas: Areas
    #: The holder's, in the next challenge for the initiative.
    bonus: int

    def changes_since(self, before: "Readout") -> "Readout | None":
        fleets = {key: each for key, each in self.fleets.items() if each != before.fleets[key]}
        areas = {key: each for key, each in self.areas.items() if each != before.areas.get(key)}
        differs = fleets or areas or self.bonus != before.bonus
        return Readout(self.events, fleets, areas, self.bonus) if differs else None

    def updated(self, recorded: Sequence["Readout"], events: int, state: State) -> "Readout":
        """The whole readout of a later `state`, which is the one after so many `events`."""
        first, last = (
            bisect_left(recorded, n + 1, key=lambda each: each.events) for n in (self.events, events)
        )
        if first == last and self.areas.keys() == state.hazards.keys():
            return self
        fleets, areas = dict(self.fleets), dict(self.areas)
        for change in recorded[first:last]:
            fleets |= change.fleets
            areas |= change.areas
        return Readout(events, fleets, {key: areas[key] for key in state.hazards}, recorded[last - 1].bonus)
