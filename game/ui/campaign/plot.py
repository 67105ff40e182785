"""Where a voyage's stops and routes lie on the chart."""

from itertools import pairwise

from pygame import Vector2

from game.campaign.state import HOME, Voyage
from game.geometry.pose import Point
from game.ui.art.coast import Coast
from game.ui.campaign.archipelago import Course, archipelago, course

WIDTH = 76.0  # inches
START = ""  # the id of the home port, which is no stop
_WEST, _EAST, _NORTH, _SOUTH = 4.2, 7.0, 3.4, 3.6


class Plot:
    """In inches, on a chart `height` tall whose stops keep to the top `clear` inches."""

    def __init__(self, voyage: Voyage, height: float, clear: float) -> None:
        self._seed, self._height = voyage.seed, height
        shares = {START: HOME} | {id: (stop.x, stop.y) for id, stop in voyage.stops.items()}
        west, east = (most(x for x, _ in shares.values()) for most in (min, max))
        self.places: dict[str, Point] = {
            id: (
                _WEST + (x - west) / (east - west) * (WIDTH - _WEST - _EAST),
                _NORTH + y * (clear - _NORTH - _SOUTH),
            )
            for id, (x, y) in shares.items()
        }
        links = [(START, id) for id, stop in voyage.stops.items() if stop.leg == 1]
        links += [(id, onward) for id, stop in voyage.stops.items() for onward in stop.links]
        self.courses: dict[tuple[str, str], Course] = {
            (a, b): course(self.places[a], self.places[b]) for a, b in links
        }
        self._harbours = [START, *(id for id, stop in voyage.stops.items() if stop.then == "port")]
        self._lair = max(self.places.values())

    def coast(self) -> Coast:
        harbours = [self.places[id] for id in self._harbours]
        size = WIDTH, self._height
        return archipelago(self._seed, size, list(self.courses.values()), harbours, self._lair)

    def wake(self, path: tuple[str, ...], sailed: float) -> list[Vector2]:
        """The way from home, with the share `sailed` of its last leg. The flagship is at its end."""
        points = [Vector2(self.places[START])]
        for link in pairwise((START, *path)):
            points += map(Vector2, self.courses[link][1:])
        if path and sailed < 1:
            short = (1 - sailed) * (len(self.courses[link]) - 1)
            del points[len(points) - int(short) :]
            points[-1] = points[-1].lerp(points[max(-2, -len(points))], short % 1)
        return points


def reachable(voyage: Voyage) -> set[str]:
    """The stops that the voyage may yet come to."""
    found = set() if voyage.over else set(voyage.onward)
    for stop in sorted(voyage.stops.values(), key=lambda stop: stop.leg):
        if stop.id in found:
            found.update(stop.links)
    return found
