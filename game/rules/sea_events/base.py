"""What the eleven events have in common."""

import math
from dataclasses import replace
from typing import Any, ClassVar

from game.geometry.capsule import Capsule, circle, gap
from game.geometry.pose import Point, bearing, offset
from game.model import events as e
from game.model.battle import Battle, Presence
from game.model.numbers import EventNumbers
from game.model.state import Hazard, State, Vessel
from game.rules.damage import damage_hull, strike
from game.rules.layout import layout_of
from game.rules.movement import Passage
from game.rules.play import Play


class SeaEvent:
    """One kind of event. A hazard acts at most once a round, and never in the round it was marked."""

    name: ClassVar[str]
    family: ClassVar[e.Family]
    #: A scenario may put it on the table from the start.
    can_start: ClassVar[bool] = False
    #: A special cube makes it act; otherwise it waits for the end phase.
    wakes: ClassVar[bool] = True

    def numbers(self, battle: Battle) -> EventNumbers:
        return battle.numbers.events[self.name]

    def arrive(self, play: Play) -> None:
        """The event has been drawn."""
        raise NotImplementedError

    def act(self, play: Play, hazard: Hazard) -> None:
        """Its hazard is due. It must call `advance` once."""
        self.advance(play, hazard)

    def mark_next(self, battle: Battle, state: State, hazard: Hazard) -> Hazard:
        """The hazard with what it threatens next."""
        return hazard

    def passed(self, play: Play, hazard: Hazard, passage: Passage) -> None:
        """A vessel has just moved."""

    def area(self, battle: Battle, state: State, hazard: Hazard) -> Capsule:
        """What is marked on the sea."""
        if hazard.length:
            end = offset(hazard.at, hazard.heading, hazard.length)
            return Capsule(*hazard.at, *end, self.numbers(battle).reach)
        return circle(hazard.at, hazard.radius)

    def danger(self, battle: Battle, state: State, hazard: Hazard, vessel: Vessel) -> tuple[Capsule, float]:
        """Where a vessel would be struck, and the hits it could expect there. Negative is a boon."""
        numbers = self.numbers(battle)
        return self.area(battle, state, hazard), numbers.dice * (7 - numbers.needs) / 6

    def hazard(self, play: Play, at: Point, suffix: str = "", **more: Any) -> Hazard:
        """A new hazard of this kind, due next round."""
        numbers, state = self.numbers(play.battle), play.state
        name = f"{self.name}:r{state.round}t{state.triggers}{suffix}"
        made = Hazard(name, self.name, at, numbers.radius, state.round + 1, numbers.acts)
        return replace(made, hull=numbers.hull, full_hull=numbers.hull, points=numbers.points, **more)

    def present(self, battle: Battle, state: State, presence: Presence) -> Hazard:
        """A hazard that is there from the start. Round 1 is its warning."""
        numbers = self.numbers(battle)
        hull = numbers.hull if presence.hull is None else presence.hull
        points = numbers.points if presence.points is None else presence.points
        due = 2 if self.wakes else 1
        made = Hazard(presence.id, self.name, presence.at, numbers.radius, due, None, risen=True)
        return self.mark_next(battle, state, replace(made, hull=hull, full_hull=hull, points=points))

    def advance(self, play: Play, hazard: Hazard, **changes: Any) -> None:
        """Record one act, and where it leaves the hazard."""
        left = None if hazard.acts_left is None else hazard.acts_left - 1
        changes = {"risen": True, "due": play.state.round + 1, "acts_left": left} | changes
        play.emit(e.HazardActed(replace(hazard, **changes), hazard.at))

    def maul(self, play: Play, hazard: Hazard, vessel: str) -> int:
        """Roll its dice against a vessel's hull."""
        hits = self.strike(play, hazard, vessel)
        damage_hull(play, vessel, hits, "event")
        return hits

    def strike(self, play: Play, hazard: Hazard, vessel: str) -> int:
        numbers = self.numbers(play.battle)
        return strike(play, vessel, numbers.dice, numbers.needs, "event", hazard.id)


class Charger(SeaEvent):
    """It runs down a lane, and then marks another towards the nearest vessel."""

    def mark_next(self, battle: Battle, state: State, hazard: Hazard) -> Hazard:
        prey = nearest(list(state.afloat()), hazard.at)
        return self.with_lane(battle, hazard, bearing(hazard.at, prey.pose.point)) if prey else hazard

    def with_lane(self, battle: Battle, hazard: Hazard, heading: float) -> Hazard:
        raise NotImplementedError


def vessels_in(battle: Battle, state: State, area: Capsule) -> list[Vessel]:
    """The vessels that touch an area, deepest in first."""
    near = layout_of(battle, state).around(area)
    gaps = {name: gap(area, hull) for name, hull in near if name in state.vessels}
    return [state.vessels[name] for name in sorted(gaps, key=gaps.__getitem__) if gaps[name] <= 0]


def nearest(vessels: list[Vessel], point: Point) -> Vessel | None:
    return min(vessels, key=lambda vessel: math.dist(vessel.pose.point, point), default=None)
