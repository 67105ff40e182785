"""The maelstrom, the ghost ship and St Elmo's fire."""

import math
from dataclasses import replace

from game.geometry.capsule import Capsule, circle, gap
from game.geometry.pose import bearing, offset
from game.model import events as e
from game.model.battle import Battle
from game.model.state import Hazard, State, Vessel
from game.rules import damage
from game.rules.movement import Passage, push
from game.rules.play import Play
from game.rules.sea_events.base import Charger, SeaEvent, vessels_in
from game.rules.sea_events.placing import at_sea, near_fighting, on_table, open_water


class Maelstrom(SeaEvent):
    name = "maelstrom"
    family = "phenomenon"

    def arrive(self, play: Play) -> None:
        at = at_sea(play.battle, near_fighting(play), self.numbers(play.battle).reach)
        play.emit(e.HazardMarked(self.hazard(play, at)))

    def eye(self, battle: Battle, hazard: Hazard) -> Capsule:
        return circle(hazard.at, self.numbers(battle).reach)

    def danger(self, battle: Battle, state: State, hazard: Hazard, vessel: Vessel) -> tuple[Capsule, float]:
        return self.eye(battle, hazard), super().danger(battle, state, hazard, vessel)[1]

    def act(self, play: Play, hazard: Hazard) -> None:
        """What is in its eye takes hits; then everything in it is dragged inwards and turned."""
        battle, numbers = play.battle, self.numbers(play.battle)
        self.advance(play, hazard)
        for vessel in vessels_in(battle, play.state, self.eye(battle, hazard)):
            self.maul(play, hazard, vessel.id)
        for vessel in vessels_in(battle, play.state, self.area(battle, play.state, hazard)):
            point = vessel.pose.point
            drag = min(numbers.push, math.dist(point, hazard.at))
            push(play, vessel.id, offset(point, bearing(point, hazard.at), drag), numbers.turn, hazard.id)


class GhostShip(Charger):
    name = "ghost_ship"
    family = "phenomenon"

    def arrive(self, play: Play) -> None:
        middle = near_fighting(play)
        heading = play.chance.roll(1, "scatter")[0] * 60.0
        start = at_sea(play.battle, offset(middle, heading + 180, self.numbers(play.battle).speed / 2), 1)
        hazard = self.hazard(play, start, risen=True)
        play.emit(e.HazardMarked(self.with_lane(play.battle, hazard, bearing(start, middle))))

    def with_lane(self, battle: Battle, hazard: Hazard, heading: float) -> Hazard:
        """Nothing but the table's edge stops it."""
        end = on_table(battle, offset(hazard.at, heading, self.numbers(battle).speed), 1)
        return replace(hazard, heading=bearing(hazard.at, end), length=math.dist(hazard.at, end))

    def danger(self, battle: Battle, state: State, hazard: Hazard, vessel: Vessel) -> tuple[Capsule, float]:
        area, hits = super().danger(battle, state, hazard, vessel)
        return area, hits / 2

    def act(self, play: Play, hazard: Hazard) -> None:
        in_lane = vessels_in(play.battle, play.state, self.area(play.battle, play.state, hazard))
        self.advance(play, hazard, at=offset(hazard.at, hazard.heading, hazard.length))
        for vessel in in_lane:
            damage.thin_crew(play, vessel.id, self.strike(play, hazard, vessel.id), "event")
            damage.gain(play, vessel.id, "shaken")


class StElmosFire(SeaEvent):
    name = "st_elmos_fire"
    family = "phenomenon"
    wakes = False

    def arrive(self, play: Play) -> None:
        point, radius = near_fighting(play), self.numbers(play.battle).radius
        at = open_water(play.battle, point, radius, play.state) or at_sea(play.battle, point, radius)
        play.emit(e.HazardMarked(self.hazard(play, at, risen=True, due=play.state.round)))

    def danger(self, battle: Battle, state: State, hazard: Hazard, vessel: Vessel) -> tuple[Capsule, float]:
        return self.area(battle, state, hazard), -battle.ships[vessel.id].broadside / 6

    def passed(self, play: Play, hazard: Hazard, passage: Passage) -> None:
        vessel, glow = play.state.vessels[passage.vessel], circle(hazard.at, hazard.radius)
        if vessel.afloat and any(gap(glow, play.battle.hull(vessel.id, p)) <= 0 for p in passage.poses()):
            play.emit(e.HazardLeft(hazard.id, "claimed", vessel.fleet))
            damage.gain(play, vessel.id, "blessed")
