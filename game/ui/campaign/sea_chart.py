"""The chart of a voyage: its sea, routes and stops, the flagship and the monster."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.campaign.state import Stop, Voyage
from game.ui.art import svg
from game.ui.art.palette import BRASS, FOAM, INK, IVORY
from game.ui.campaign import figures
from game.ui.campaign.plot import START, WIDTH, Plot, reachable
from game.ui.campaign.waters import SeaPicture
from game.ui.widgets.ui import Ui

_PASSAGE = 1.5  # seconds


class SeaChart:
    def __init__(self) -> None:
        self.waters = SeaPicture()
        self.clock = 0.0
        #: How much of the last leg the flagship has sailed.
        self.sailed = 1.0
        self._area, self._scale = Rect(), 1.0
        self._plot: Plot | None = None
        self._routes: tuple[object, Surface] | None = None
        self._ahead: set[str] = set()
        self._wake: list[Vector2] = []

    def update(self, dt: float, still: bool) -> None:
        self.clock += 0 if still else dt
        self.sailed = 1 if still else min(1, self.sailed + dt / _PASSAGE)

    def prepare(self, voyage: Voyage, area: Rect, covered: int) -> None:
        """Cards lie over the lowest `covered` pixels of `area`."""
        if self._plot is None or area != self._area:
            self._area, self._scale = area, area.w / WIDTH
            self._plot = Plot(voyage, area.h / self._scale, (area.h - covered) / self._scale)
        plot = self._plot
        self.waters.prepare(area.size, plot.coast)
        key = plot, voyage.path, voyage.stage, self.sailed < 1
        if self._routes is None or self._routes[0] != key:
            self._ahead = reachable(voyage)
            self._routes = key, self._paint_routes(voyage, plot, (area.w, area.h - covered))
        self._wake = plot.wake(voyage.path, self.sailed * self.sailed * (3 - 2 * self.sailed))

    def _paint_routes(self, voyage: Voyage, plot: Plot, size: tuple[int, int]) -> Surface:
        sailed = list(pairwise((START, *voyage.path)))[: -1 if self.sailed < 1 else None]
        here, body = voyage.path[-1] if voyage.path else START, ""
        for (start, end), points in plot.courses.items():
            if (start, end) in sailed:
                body += svg.line(points, FOAM, 1.0, 0.22) + svg.line(points, INK, 0.42, 0.5)
                body += svg.line(points, BRASS, 0.26)
            elif end in self._ahead and (start == here or start in self._ahead):
                radius, alpha = (0.21, 1.0) if start == here and voyage.stage != "battle" else (0.14, 0.95)
                last = Vector2(points[0])
                for point in points:
                    if last.distance_to(point) > 0.55:
                        body += svg.circle(point, radius, IVORY, INK, 0.04, alpha)
                        last = Vector2(point)
        return svg.render(body, size, (0, 0), self._scale)

    def draw(self, ui: Ui, voyage: Voyage, pointed: str, inspect: Callable[[Stop], object] | None) -> None:
        """The `pointed` stop is ringed. Without `inspect`, the chart is only a background."""
        if self._plot is None or self._routes is None:
            return
        self.waters.draw(ui.surface, self._area, self.clock)
        ui.surface.blit(self._routes[1], self._area)
        ui.dark = True
        outcomes = {entry.stop: entry.outcome for entry in voyage.log if entry.outcome}
        for stop in voyage.stops.values():
            at = self._pixel(self._plot.places[stop.id]) / ui.scale
            place = FRect(0, 0, 36, 36).move_to(center=at)
            hot, shown = stop.id == pointed, stop.id in self._ahead or stop.id in voyage.path
            if inspect and shown:
                tip = ": ".join(dict.fromkeys((stop.name, stop.title)))
                hot |= ui.hotspot(f"stop.{stop.id}", place, partial(inspect, stop), label=stop.name, tip=tip)
            self._stop(ui, voyage, stop, at, outcomes.get(stop.id, ""), hot)
        self._flagship(ui, voyage)

    def _pixel(self, point: svg.Point) -> Vector2:
        return Vector2(point[0], point[1]) * self._scale + self._area.topleft

    def _stop(self, ui: Ui, voyage: Voyage, stop: Stop, at: Vector2, outcome: str, hot: bool) -> None:
        next_up = voyage.stage not in ("battle", "over") and stop.id in voyage.onward
        state = (
            "open" if next_up or stop.id in voyage.path else "ahead" if stop.id in self._ahead else "missed"
        )
        state = "visited" if outcome else state
        if hot:
            pygame.draw.aacircle(ui.surface, IVORY, at * ui.scale, ui.px(28), ui.px(3))
        if not stop.links and outcome != "won" and (beast := figures.monster_at(voyage, stop)):
            ui.image(figures.monster(beast, round(self._scale * 17)), at)
            ui.text(
                stop.name,
                at + Vector2(0, self._scale * 5.6 / ui.scale),
                20,
                IVORY,
                "title",
                anchor="center",
                width=160,
                halo=True,
            )
            return
        size = {"open": 50, "missed": 26}.get(state, 38)
        ui.image(figures.token(outcome or stop.icon, ui.px(size), state), at)
        if stop.then and stop.id in self._ahead:
            ui.image(figures.token(stop.then, ui.px(23)), at + Vector2(0.38, 0.32) * size)
        if next_up or state == "open":
            label = f"{voyage.onward.index(stop.id) + 1}  {stop.name}" if next_up else stop.name
            ui.text(label, at - (0, 33), 16, IVORY, "bold", anchor="center", width=170, halo=True)

    def _flagship(self, ui: Ui, voyage: Voyage) -> None:
        if not voyage.ships:
            return
        wake = [self._pixel(point) for point in self._wake[-25:]]
        heading = 90.0
        if self.sailed < 1 and len(wake) > 2:
            heading += (wake[-1] - wake[-3]).as_polar()[1]
            pygame.draw.lines(ui.surface, FOAM, False, wake, max(1, ui.px(3)))
        length = round(self._scale * 4.6)
        picture = figures.under_sail(
            voyage.ships[0].ship, figures.ours(voyage), round(heading / 6) * 6, length
        )
        # At the end of the voyage she lies short of the last stop, to leave its sign in view.
        picture.draw(ui.surface, wake[max(-len(wake), -9)] if voyage.over else wake[-1])
