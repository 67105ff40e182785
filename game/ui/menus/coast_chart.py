"""A file's land as a chart, which moves under the box that is being chosen."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import shapely
from pygame import FRect, Rect, Surface, transform

from game.files.coast.frame import LEAST_SPAN, CoastFrame, wrapped
from game.files.coast.geojson import Atlas, polygons_in
from game.ui.art import svg
from game.ui.art.palette import IVORY

SEA = "#1a6c95"
_SHALLOWS = ((22, "#1f86a6", 0.5), (12, "#27a0b2", 0.5), (5, "#45c4c0", 0.6))
_LAND, _SAND = "#6a9a4c", "#f3e3b2"
#: The share of the chart that the box fills.
_FILL = 0.72
_MOST_ASPECT = 5


class Extent(NamedTuple):
    """The degrees that a picture covers."""

    west: float
    south: float
    east: float
    north: float


@dataclass(frozen=True, slots=True)
class Viewfinder:
    """The box as the eye sees it: its middle, its `tall` degrees of latitude, and its width over height."""

    longitude: float
    latitude: float
    tall: float
    aspect: float

    @classmethod
    def of(cls, frame: CoastFrame) -> Self:
        tall = frame.north - frame.south
        return cls(*frame.middle, tall, (frame.east - frame.west) * frame.squeeze / tall)

    @classmethod
    def around(cls, atlas: Atlas) -> Self:
        """All the file's land, with sea to fight in."""
        west, south, east, north = map(float, shapely.total_bounds(atlas.polygons.geometries))
        view = cls((west + east) / 2, (south + north) / 2, 1, 1.5)
        tall = max(north - south, (east - west) * view.squeeze / view.aspect)
        return view.changed(tall=min(tall * 2, 120))

    @property
    def squeeze(self) -> float:
        return math.cos(math.radians(self.latitude))

    @property
    def wide(self) -> float:
        return self.tall * self.aspect / self.squeeze

    def changed(self, **changes: float) -> Self:
        """Kept on the globe."""
        view = replace(self, **changes)
        tall = min(max(view.tall, 20 * LEAST_SPAN), 170)
        latitude = min(max(view.latitude, tall / 2 - 89), 89 - tall / 2)
        aspect = min(max(view.aspect, 1 / _MOST_ASPECT), _MOST_ASPECT)
        view = replace(view, longitude=wrapped(view.longitude), latitude=latitude, tall=tall, aspect=aspect)
        return replace(view, tall=tall * min(1, 179 / view.wide))

    def moved(self, east: float, north: float) -> Self:
        """By heights of the box."""
        longitude = self.longitude + east * self.tall / self.squeeze
        return self.changed(longitude=longitude, latitude=self.latitude + north * self.tall)

    def typed(self) -> list[str]:
        """West, south, east and north, to no more places than show."""
        places = max(0, 2 - math.floor(math.log10(self.tall)))
        sides = self.spread(self.aspect, 1)
        sides = sides._replace(west=wrapped(sides.west), east=wrapped(sides.east))
        return [f"{round(side, places) + 0.0:.{places}f}" for side in sides]

    def box_in(self, chart: FRect) -> FRect:
        height = _FILL * min(chart.h, chart.w / self.aspect)
        return FRect(0, 0, height * self.aspect, height).move_to(center=chart.center)

    def spread(self, wide: float, tall: float) -> Extent:
        """Round the middle, by heights of the box."""
        across, up = wide * self.tall / self.squeeze / 2, tall * self.tall / 2
        return Extent(
            self.longitude - across, self.latitude - up, self.longitude + across, self.latitude + up
        )


def chart_picture(atlas: Atlas, spread: Extent, size: tuple[int, int]) -> Surface:
    west, south, east, north = spread
    scale = size[0] / (east - west), size[1] / (south - north)
    shapes = shapely.transform(atlas.within(*spread), lambda degrees: (degrees - (west, north)) * scale)
    shapes = shapely.simplify(shapes[shapely.length(shapes) > 3], 0.5, preserve_topology=False)
    parts = polygons_in(shapely.clip_by_rect(shapes, -20, -20, size[0] + 20, size[1] + 20))
    # Holes run the other way round, which is what leaves them unfilled.
    rings = shapely.get_rings(shapely.orient_polygons(parts)) if parts else ()
    land = "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in ring.coords) + "Z" for ring in rings)
    pen = size[1] / 700
    # From far off, shallows as wide as these would fill the seas.
    shelf = pen * min(1, max(0.3, 12 / (north - south)))
    body = svg.box((0, 0, *size), SEA)
    body += "".join(
        svg.path(land, "none", colour, width * shelf, alpha) for width, colour, alpha in _SHALLOWS
    )
    body += svg.path(land, "none", _SAND, 1.2 * pen + 1.6 * shelf) + svg.path(land, _LAND)
    step = next((each for each in (0.01, 0.05, 0.2, 1, 5, 10) if (north - south) / each < 9), 30)
    for line in range(math.ceil(west / step), math.floor(east / step) + 1)[:80]:
        x = (line * step - west) * scale[0]
        body += svg.line([(x, 0), (x, size[1])], IVORY, 1, 0.16)
    for line in range(math.ceil(max(south, -90) / step), math.floor(min(north, 90) / step) + 1):
        y = (line * step - north) * scale[1]
        body += svg.line([(0, y), (size[0], y)], IVORY, 1, 0.16)
    return svg.render(body, size)


def show_picture(surface: Surface, area: Rect, view: Extent, picture: Surface, covers: Extent) -> None:
    """A picture of other degrees is stretched to fit, until the right one is ready."""
    if covers == view and picture.size == area.size:
        surface.blit(picture, area)
        return
    shift = 360 * round((view.west + view.east - covers.west - covers.east) / 720)
    across, down = area.w / (view.east - view.west), area.h / (view.north - view.south)
    whole = FRect(
        area.x + (covers.west + shift - view.west) * across,
        area.y + (view.north - covers.north) * down,
        (covers.east - covers.west) * across,
        (covers.north - covers.south) * down,
    )
    seen = whole.clip(area)
    if min(seen.size) >= 1:
        x, y = picture.width / whole.w, picture.height / whole.h
        part = Rect((seen.x - whole.x) * x, (seen.y - whole.y) * y, seen.w * x + 1, seen.h * y + 1)
        surface.blit(transform.scale(picture.subsurface(part.clip(picture.get_rect())), seen.size), seen)
