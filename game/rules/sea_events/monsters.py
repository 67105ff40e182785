"""The kraken, the serpent and the leviathan."""

import math
from dataclasses import replace

from game.geometry.capsule import Capsule, circle, gap
from game.geometry.pose import Point, Pose, bearing, offset, to_local
from game.model import events as e
from game.model.battle import Battle
from game.model.state import Hazard, State, Vessel
from game.rules import damage
from game.rules.movement import push
from game.rules.play import Play
from game.rules.sea_events.base import Charger, SeaEvent, nearest, vessels_in
from game.rules.sea_events.placing import at_sea, near_fighting, open_water, run_of_water


class Monster(SeaEvent):
    family = "monster"
    can_start = True

    def arrive(self, play: Play) -> None:
        hazard = self.hazard(play, at_sea(play.battle, near_fighting(play), self.numbers(play.battle).radius))
        play.emit(e.HazardMarked(self.mark_next(play.battle, play.state, hazard)))

    def surface(self, play: Play, hazard: Hazard, point: Point) -> None:
        """It comes up in the nearest open water; with none, it stays under."""
        at = open_water(play.battle, point, hazard.radius, play.state, hazard.id)
        self.advance(play, hazard, at=at or hazard.at, risen=at is not None)


class Kraken(Monster):
    name = "kraken"

    def area(self, battle: Battle, state: State, hazard: Hazard) -> Capsule:
        return circle(hazard.at, self.numbers(battle).reach)

    def act(self, play: Play, hazard: Hazard) -> None:
        """It crushes and holds the nearest vessels. Once up, with none in reach, it dives after one."""
        battle, numbers = play.battle, self.numbers(play.battle)
        victims = vessels_in(battle, play.state, self.area(battle, play.state, hazard))[: numbers.victims]
        prey = nearest(list(play.state.afloat()), hazard.at)
        if hazard.risen and prey and not victims:
            swim = min(numbers.speed, math.dist(hazard.at, prey.pose.point))
            goal = offset(hazard.at, bearing(hazard.at, prey.pose.point), swim)
            self.advance(play, hazard, at=open_water(battle, goal, hazard.radius) or hazard.at, risen=False)
            return
        self.surface(play, hazard, hazard.at)
        for vessel in victims:
            if self.maul(play, hazard, vessel.id):
                damage.gain(play, vessel.id, "held")


class Serpent(Monster):
    name = "serpent"

    def mark_next(self, battle: Battle, state: State, hazard: Hazard) -> Hazard:
        """Its quarry is the nearest damaged vessel, or failing that the nearest."""
        afloat = list(state.afloat())
        damaged = [vessel for vessel in afloat if vessel.hull < battle.ships[vessel.id].hull]
        quarry = nearest(damaged or afloat, hazard.at)
        if quarry is None:
            return replace(hazard, quarry="")
        return replace(hazard, quarry=quarry.id, heading=bearing(hazard.at, quarry.pose.point))

    def area(self, battle: Battle, state: State, hazard: Hazard) -> Capsule:
        quarry = state.vessels.get(hazard.quarry)
        if quarry is None or not quarry.afloat:
            return circle(hazard.at, hazard.radius)
        return circle(quarry.pose.point, battle.ships[quarry.id].length / 2 + 0.5)

    def lunge(self, battle: Battle, hazard: Hazard) -> Capsule:
        """A quarry that touches this is bitten."""
        numbers = self.numbers(battle)
        return circle(hazard.at, numbers.speed + numbers.reach)

    def danger(self, battle: Battle, state: State, hazard: Hazard, vessel: Vessel) -> tuple[Capsule, float]:
        _, hits = super().danger(battle, state, hazard, vessel)
        return self.lunge(battle, hazard), hits if vessel.id == hazard.quarry else 0.0

    def act(self, play: Play, hazard: Hazard) -> None:
        battle = play.battle
        quarry = play.state.vessels.get(hazard.quarry)
        if quarry is None or not quarry.afloat:
            self.surface(play, hazard, hazard.at)
            return
        heading = bearing(hazard.at, quarry.pose.point)
        swim = min(self.numbers(battle).speed, max(0.0, math.dist(hazard.at, quarry.pose.point) - 2))
        self.surface(play, replace(hazard, heading=heading), offset(hazard.at, heading, swim))
        if gap(self.lunge(battle, hazard), battle.hull(quarry.id, quarry.pose)) <= 0:
            self.maul(play, hazard, quarry.id)


class Leviathan(Charger, Monster):
    name = "leviathan"

    def arrive(self, play: Play) -> None:
        """Its first lane crosses the fighting."""
        battle, numbers = play.battle, self.numbers(play.battle)
        middle = at_sea(play.battle, near_fighting(play), numbers.radius)
        heading = play.chance.roll(1, "scatter")[0] * 60.0
        back = run_of_water(battle, middle, heading + 180, numbers.speed / 2, numbers.radius)
        hazard = self.hazard(play, at_sea(battle, offset(middle, heading + 180, back), numbers.radius))
        play.emit(e.HazardMarked(self.with_lane(battle, hazard, heading % 360)))

    def with_lane(self, battle: Battle, hazard: Hazard, heading: float) -> Hazard:
        length = run_of_water(battle, hazard.at, heading, self.numbers(battle).speed, hazard.radius)
        return replace(hazard, heading=heading, length=length)

    def act(self, play: Play, hazard: Hazard) -> None:
        battle = play.battle
        in_lane = vessels_in(battle, play.state, self.area(battle, play.state, hazard))
        self.surface(play, hazard, offset(hazard.at, hazard.heading, hazard.length))
        course = Pose(*hazard.at, hazard.heading)
        for vessel in sorted(in_lane, key=lambda each: to_local(course, each.pose.point)[0]):
            self.maul(play, hazard, vessel.id)
            if play.state.vessels[vessel.id].afloat:
                aside = hazard.heading + math.copysign(90, to_local(course, vessel.pose.point)[1])
                push(
                    play, vessel.id, offset(vessel.pose.point, aside, self.numbers(battle).push), 0, hazard.id
                )
