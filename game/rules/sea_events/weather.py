"""Wind shifts, calms, gales, fog and squalls."""

from typing import ClassVar

from game.geometry.capsule import Capsule
from game.geometry.pose import Point, offset
from game.model import events as e
from game.model.battle import Battle
from game.model.state import Hazard, State, Vessel, Weather
from game.rules import damage
from game.rules.play import Play
from game.rules.sea_events.base import SeaEvent, vessels_in
from game.rules.sea_events.placing import at_sea, near_fighting


class WindShift(SeaEvent):
    name = "wind_shift"
    family = "weather"

    def arrive(self, play: Play) -> None:
        """It backs on 1 to 3, and veers on 4 to 6."""
        (die,) = play.chance.roll(1, "wind")
        was = play.state.wind_from
        turn = self.numbers(play.battle).turn
        play.emit(e.WindChanged((was + (turn if die > 3 else -turn)) % 360, was))


class _Spell(SeaEvent):
    """Weather that lasts to the end of next round."""

    family = "weather"
    weather: ClassVar[Weather]

    def arrive(self, play: Play) -> None:
        play.emit(e.WeatherChanged(self.weather, play.state.round + 1))


class Calm(_Spell):
    name = weather = "calm"


class Gale(_Spell):
    name = weather = "gale"


def end_spell(play: Play) -> None:
    if play.state.weather != "fair" and play.state.round >= play.state.weather_until:
        play.emit(e.WeatherChanged("fair", 0))


class _Drifting(SeaEvent):
    family = "weather"

    def drifted(self, play: Play, point: Point, moves: float = 1) -> Point:
        return offset(point, play.state.wind_from + 180, self.numbers(play.battle).speed * moves)


class Fog(_Drifting):
    name = "fog"
    can_start = True
    wakes = False

    def arrive(self, play: Play) -> None:
        """The banks lie side by side across the wind, upwind of the fighting."""
        numbers = self.numbers(play.battle)
        centre = self.drifted(play, near_fighting(play), -1)
        for i in range(numbers.count):
            aside = (i - (numbers.count - 1) / 2) * numbers.radius * 2.5
            at = at_sea(play.battle, offset(centre, play.state.wind_from + 90, aside), 1)
            bank = self.hazard(play, at, f"-{i + 1}", risen=True, due=play.state.round)
            play.emit(e.HazardMarked(bank))

    def act(self, play: Play, hazard: Hazard) -> None:
        x, y = self.drifted(play, hazard.at)
        if hazard.acts_left is None:
            # A scenario's own fog never thins: what blows off one edge comes in at the other.
            x, y = x % play.battle.sea.width, y % play.battle.sea.height
        self.advance(play, hazard, at=(x, y))


class Squall(_Drifting):
    name = "squall"

    def arrive(self, play: Play) -> None:
        at = at_sea(play.battle, self.drifted(play, near_fighting(play), -0.5), 1)
        play.emit(e.HazardMarked(self.hazard(play, at)))

    def act(self, play: Play, hazard: Hazard) -> None:
        """It strikes where it was marked, and then drifts."""
        for vessel in vessels_in(play.battle, play.state, self.area(play.battle, play.state, hazard)):
            damage.tear_rigging(play, vessel.id, self.strike(play, hazard, vessel.id), "event")
            damage.end(play, vessel.id, "fire")
        self.advance(play, hazard, at=self.drifted(play, hazard.at))

    def danger(self, battle: Battle, state: State, hazard: Hazard, vessel: Vessel) -> tuple[Capsule, float]:
        area, hits = super().danger(battle, state, hazard, vessel)
        return area, hits / 2 - 2 * ("fire" in vessel.conditions)
